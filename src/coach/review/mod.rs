//! Judging each shot of a game by what its shooter knew. `docs/reference/coach.md` defines the
//! measures.

pub mod figures;
pub(crate) mod report;
mod summary;
mod verdict;

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, OnceLock, mpsc};

pub(crate) use summary::Summary;
pub(crate) use verdict::Verdict;

use strum::VariantArray;

use super::aim::ShotTotals;
use super::hiding::Trials;
use super::{Aim, HidingVerdict, Lesson, Mistake};
use crate::game::{Chart, Game, PerSide, Rules, Side};
use crate::system::pool;

/// How many of a side's worst shots are picked out.
const WORST: usize = 3;
/// A shot that gave up less chance than this gave up none.
const NEGLIGIBLE_CHANCE: f64 = 0.005;

/// One kind of mistake, over a whole game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BadHabit {
    pub(crate) mistake: Mistake,
    pub(crate) times: usize,
    /// In shots.
    pub(crate) cost: f64,
}

/// The verdicts on a game. They take a while, so the caller runs the [`ReviewStep`]s, on any
/// threads, and hands what they find to [`Self::take`] in any order.
#[derive(Clone, Debug)]
pub(crate) struct Review {
    game: Arc<Game>,
    /// One for each shot of the game.
    shots: Vec<Judgement>,
    hidings: PerSide<Option<HidingVerdict>>,
    /// What the steps have worked out. Clones share it, so that none judges a shot again.
    worked_out: Arc<[OnceLock<Judgement>]>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Judgement {
    Awaited,
    Given(Arc<Verdict>),
    /// No fleet agrees with the reports before the shot, so someone had lied.
    NoOdds,
}

/// A slow part of a review.
pub(crate) type ReviewStep = Box<dyn FnOnce() -> Finding + Send>;

#[derive(Debug)]
pub(crate) enum Finding {
    /// Of the shot at this index.
    Shot(usize, Judgement),
    /// There is none until the step that ends the Admiral's games against it.
    Fleet(Side, Option<HidingVerdict>),
}

impl Review {
    pub(crate) fn new(game: &Game) -> Self {
        Self {
            game: Arc::new(game.clone()),
            shots: vec![Judgement::Awaited; game.shots().len()],
            hidings: PerSide::default(),
            worked_out: game.shots().iter().map(|_| OnceLock::new()).collect(),
        }
    }

    /// One side's shots, judged on this thread. It suits a caller that is itself in the pool.
    pub(crate) fn of_shots(game: &Game, side: Side) -> Self {
        let mut review = Self::new(game);
        review.shot_steps(side).into_iter().for_each(|step| review.take(step()));
        review
    }

    /// Whether a game's shots are judged without a wait that a player would mind.
    pub(crate) fn is_quick(rules: &Rules) -> bool {
        let classic = Rules::classic();
        rules.size().area() <= classic.size().area() && rules.ships().len() <= classic.ships().len()
    }

    /// The work of judging those of a side's shots that are still awaited, earliest first.
    pub(crate) fn shot_steps(&self, side: Side) -> Vec<ReviewStep> {
        let step = |index: usize| -> ReviewStep {
            let (game, worked_out) = (Arc::clone(&self.game), Arc::clone(&self.worked_out));
            let judge = move || {
                Verdict::of(&game, index).map(Arc::new).map_or(Judgement::NoOdds, Judgement::Given)
            };
            Box::new(move || Finding::Shot(index, worked_out[index].get_or_init(judge).clone()))
        };
        self.awaited(side).map(step).collect()
    }

    /// The same, and then that of judging how its fleet was hidden.
    pub(crate) fn steps(&self, side: Side) -> Vec<ReviewStep> {
        let mut steps = self.shot_steps(side);
        if let Some(fleet) = self.game.fleet(side).filter(|_| self.hidings[side].is_none()) {
            let trials = Trials::new(fleet);
            let (count, trials) = (trials.steps(), Arc::new(Mutex::new(trials)));
            for trials in vec![trials; count] {
                let play = move || trials.lock().ok()?.step();
                steps.push(Box::new(move || Finding::Fleet(side, play())));
            }
        }
        steps
    }

    /// Runs the steps on all cores and waits. `goes_on` is asked after each whether to bother with
    /// more.
    pub(crate) fn complete(&mut self, steps: Vec<ReviewStep>, mut goes_on: impl FnMut() -> bool) {
        let (sender, findings) = mpsc::channel();
        // The steps hold the only sender weakly, so those that are left are skipped once it is gone.
        let (count, sender) = (steps.len(), Arc::new(sender));
        let tasks = steps.into_iter().map(|step| -> pool::Task {
            let sender = Arc::downgrade(&sender);
            let judge = || panic::catch_unwind(AssertUnwindSafe(step));
            Box::new(move || drop(sender.upgrade().map(|sender| sender.send(judge()))))
        });
        pool::spawn_steps(tasks.collect());
        for finding in findings.iter().take(count).take_while(|_| goes_on()) {
            self.take(finding.unwrap_or_else(|panic| panic::resume_unwind(panic)));
        }
    }

    pub(crate) fn take(&mut self, finding: Finding) {
        match finding {
            Finding::Shot(index, judgement) => self.shots[index] = judgement,
            Finding::Fleet(_, None) => {}
            Finding::Fleet(side, hiding) => self.hidings[side] = hiding,
        }
    }

    /// The sea that a shot was fired into, as its shooter knew it.
    pub(crate) fn chart_before(&self, verdict: &Verdict) -> Option<Chart> {
        self.game.chart_before(verdict.index)
    }

    /// The share of a side's shots judged so far, until all are.
    pub(crate) fn progress(&self, side: Side) -> Option<f64> {
        let awaited = self.awaited(side).count();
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

    /// There is none until every one of the side's shots has a verdict, or if it fired too few.
    pub(crate) fn aim(&self, side: Side) -> Option<Aim> {
        let verdicts: Vec<&Verdict> = self.verdicts(side).collect();
        let is_whole = verdicts.len() == self.game.chart(side.other()).reports().len();
        aim_over(&verdicts, self.game.rules()).filter(|_| is_whole)
    }

    pub(crate) fn hiding(&self, side: Side) -> Option<&HidingVerdict> {
        self.hidings[side].as_ref()
    }

    pub(crate) fn lessons(&self, side: Side) -> impl Iterator<Item = (&Verdict, &Lesson)> {
        self.verdicts(side).filter_map(|verdict| Some((verdict, verdict.lesson()?)))
    }

    /// The same, the costliest first.
    pub(crate) fn lessons_by_cost(&self, side: Side) -> Vec<(&Verdict, &Lesson)> {
        let mut lessons: Vec<_> = self.lessons(side).collect();
        lessons.sort_by(|(one, _), (other, _)| other.cost().total_cmp(&one.cost()));
        lessons
    }

    /// The first few of those.
    pub(crate) fn worst(&self, side: Side) -> Vec<(&Verdict, &Lesson)> {
        self.lessons_by_cost(side).into_iter().take(WORST).collect()
    }

    /// The kind of mistake that cost most in sum, with the shots too cheap for a lesson.
    pub(crate) fn costliest_habit(&self, side: Side) -> Option<BadHabit> {
        let habit = |mistake: Mistake| {
            let is_of_kind =
                |verdict: &&Verdict| verdict.flaw.as_ref().is_some_and(|it| it.mistake == mistake);
            let costs: Vec<f64> =
                self.verdicts(side).filter(is_of_kind).map(Verdict::cost).collect();
            BadHabit { mistake, times: costs.len(), cost: costs.iter().sum() }
        };
        let habits = Mistake::VARIANTS.iter().copied().map(habit);
        let worst = habits.max_by(|one, other| one.cost.total_cmp(&other.cost))?;
        (worst.cost >= verdict::WORTH_A_LESSON).then_some(worst)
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
    pub(crate) fn least_likely(&self, side: Side) -> Vec<&Verdict> {
        let mut shots: Vec<_> = self.verdicts(side).collect();
        shots.retain(|verdict| verdict.chance_given_up() >= NEGLIGIBLE_CHANCE);
        shots.sort_by(|one, other| other.chance_given_up().total_cmp(&one.chance_given_up()));
        shots.truncate(WORST);
        shots
    }

    /// The side's shots that can be judged. A grid does not tell what was known at each of its
    /// shots, and a player who was given a wrong answer saw another chart than this one.
    fn shots_by(&self, side: Side) -> impl Iterator<Item = usize> {
        let in_order = self.game.unordered_shots()..self.shots.len();
        in_order.filter(move |&index| {
            let shot = &self.game.shots()[index];
            shot.by == side && !self.game.misled.contains(shot.report.square)
        })
    }

    fn awaited(&self, side: Side) -> impl Iterator<Item = usize> {
        self.shots_by(side).filter(|&index| matches!(self.shots[index], Judgement::Awaited))
    }
}

/// The aim of a shooter whose game ended after these shots.
fn aim_over(verdicts: &[&Verdict], rules: &Rules) -> Option<Aim> {
    let luck = verdicts.iter().map(|verdict| verdict.luck).sum();
    let lost = verdicts.iter().map(|verdict| verdict.loss()).sum();
    let good_player_needs = verdicts.last()?.remaining.shots;
    Aim::new(rules, ShotTotals { fired: verdicts.len(), luck, lost }, good_player_needs)
}

#[cfg(test)]
mod tests;
