//! Judging each shot of a game by what its shooter knew. `docs/review.md` defines the measures.

pub(crate) mod report;

pub(crate) mod summary;
mod task;
mod verdict;

use std::sync::Arc;

pub(crate) use task::{Finding, Task};
pub(crate) use verdict::Verdict;

use super::{Aim, Concealment, Lesson, Mistake};
use crate::game::{Game, PerSide, Side};
use crate::io::pool;
use task::Subject;

/// How many of a side's worst shots are picked out.
const WORST: usize = 3;

/// The verdicts on a game. They take a while, so the caller runs the [`Task`]s, on any threads, and
/// hands what they find to [`Self::take`] in any order.
#[derive(Debug)]
pub(crate) struct Review {
    game: Arc<Game>,

    /// One for each shot of the game.
    shots: Vec<Judgement>,
    concealments: PerSide<Option<Concealment>>,
    /// The shots that each side still needed at the end, once that is worked out.
    left: PerSide<Option<f64>>,
}

#[derive(Clone, Debug, PartialEq)]
enum Judgement {
    Awaited,
    Given(Box<Verdict>),
    /// No fleet agrees with the reports before the shot, so someone had lied.
    NoOdds,
}

impl Review {
    pub(crate) fn new(game: &Game) -> Self {
        Self {
            game: Arc::new(game.clone()),

            shots: vec![Judgement::Awaited; game.shots().len()],
            concealments: PerSide::default(),
            left: PerSide::default(),
        }
    }

    /// The work of judging a side's shots, earliest first.
    pub(crate) fn shot_tasks(&self, side: Side) -> Vec<Task> {
        let subjects = self.shots_by(side).map(Subject::Shot).chain([Subject::Rest(side)]);
        subjects.map(|subject| self.task(subject)).collect()
    }

    /// The same, and that of judging how its fleet was hidden.
    pub(crate) fn tasks(&self, side: Side) -> Vec<Task> {
        let mut tasks = self.shot_tasks(side);
        // It is the longest, so it should not be the last to start.
        tasks.insert(0, self.task(Subject::Fleet(side)));
        tasks
    }

    /// Runs the tasks on all cores and waits. `goes_on` is asked after each whether to bother with more.
    pub(crate) fn complete(&mut self, tasks: Vec<Task>, mut goes_on: impl FnMut() -> bool) {
        let findings = pool::map(tasks.into_iter(), Task::run);
        findings.take_while(|_| goes_on()).for_each(|finding| self.take(finding));
    }

    pub(crate) fn take(&mut self, finding: Finding) {
        match finding {
            Finding::Shot(index, verdict) => {
                self.shots[index] = verdict.map_or(Judgement::NoOdds, Judgement::Given);
            }
            Finding::Rest(side, shots) => self.left[side] = Some(shots),
            Finding::Fleet(side, concealment) => self.concealments[side] = concealment,
        }
    }

    /// The share of a side's shots judged so far, until all are.
    pub(crate) fn progress(&self, side: Side) -> Option<f64> {
        let awaited =
            self.shots_by(side).filter(|&at| self.shots[at] == Judgement::Awaited).count();
        (awaited > 0).then(|| 1.0 - awaited as f64 / self.shots_by(side).count() as f64)
    }

    pub(crate) fn verdict(&self, index: usize) -> Option<&Verdict> {
        match self.shots.get(index)? {
            Judgement::Given(verdict) => Some(verdict),
            Judgement::Awaited | Judgement::NoOdds => None,
        }
    }

    pub(crate) fn verdicts(&self, side: Side) -> impl Iterator<Item = &Verdict> {
        self.shots_by(side).filter_map(|index| self.verdict(index))
    }

    /// The numbers of the side's shots that have no verdict because the reports were false.
    pub(crate) fn unjudged(&self, side: Side) -> Vec<usize> {
        let shots = (1..).zip(self.shots_by(side));
        let unjudged = shots.filter(|&(_, index)| self.shots[index] == Judgement::NoOdds);
        unjudged.map(|(number, _)| number).collect()
    }

    /// There is none until the side has fired, and every one of its shots has a verdict.
    pub(crate) fn aim(&self, side: Side) -> Option<Aim> {
        let (fired, left) = (self.shots_by(side).count(), self.left[side]?);
        let luck = self.verdicts(side).map(|verdict| verdict.shots_saved).sum();
        (fired > 0 && self.verdicts(side).count() == fired).then_some(Aim { fired, left, luck })
    }

    pub(crate) fn concealment(&self, side: Side) -> Option<&Concealment> {
        self.concealments[side].as_ref()
    }

    pub(crate) fn lessons(&self, side: Side) -> impl Iterator<Item = (&Verdict, &Lesson)> {
        self.verdicts(side).filter_map(|verdict| Some((verdict, verdict.lesson.as_ref()?)))
    }

    /// The shots most worth another try, of any of these sides: the worst of each kind of mistake
    /// before a second of any.
    pub(crate) fn worst_lessons(&self, sides: &[Side]) -> Vec<(&Verdict, &Lesson)> {
        let mut lessons: Vec<_> = sides.iter().flat_map(|&side| self.lessons(side)).collect();
        lessons.sort_by(|(_, one), (_, other)| other.waste.total_cmp(&one.waste));
        let (mut worst, mut repeats) = (Vec::<(&Verdict, &Lesson)>::new(), Vec::new());
        for (verdict, lesson) in lessons {
            let is_new = worst.iter().all(|(_, other)| other.mistake != lesson.mistake);
            if is_new { &mut worst } else { &mut repeats }.push((verdict, lesson));
        }
        worst.into_iter().chain(repeats).take(WORST).collect()
    }

    /// The kind of mistake that threw away the most, and how often it was made.
    pub(crate) fn costliest_habit(&self, side: Side) -> Option<(Mistake, usize)> {
        let wastes = |mistake: Mistake| {
            let lessons = self.lessons(side).filter(move |(_, lesson)| lesson.mistake == mistake);
            lessons.map(|(_, lesson)| lesson.waste)
        };
        let made = Mistake::ALL.into_iter().filter(|&mistake| wastes(mistake).count() > 0);
        let worst =
            made.max_by(|&one, &other| wastes(one).sum::<f64>().total_cmp(&wastes(other).sum()))?;
        Some((worst, wastes(worst).count()))
    }

    pub(crate) fn accuracy(&self, side: Side) -> Option<f64> {
        let shots = self.verdicts(side).count();
        (shots > 0).then(|| self.verdicts(side).map(Verdict::accuracy).sum::<f64>() / shots as f64)
    }

    /// The side's hits, less those that its chances promised.
    pub(crate) fn lucky_hits(&self, side: Side) -> f64 {
        self.verdicts(side).fold(0.0, |hits, verdict| hits + verdict.lucky_hits())
    }

    /// The shots that gave up the most chance of a hit, worst first.
    pub(crate) fn costliest(&self, side: Side) -> Vec<&Verdict> {
        let mut shots: Vec<_> = self.verdicts(side).filter(|verdict| verdict.has_cost()).collect();
        shots.sort_by(|one, other| other.cost().total_cmp(&one.cost()));
        shots.truncate(WORST);
        shots
    }

    fn shots_by(&self, side: Side) -> impl Iterator<Item = usize> {
        (0..self.shots.len()).filter(move |&index| self.game.shots()[index].by == side)
    }

    fn task(&self, subject: Subject) -> Task {
        Task { game: Arc::clone(&self.game), subject }
    }
}

#[cfg(test)]
mod tests;
