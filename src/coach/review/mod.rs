//! Judging each shot of a game by what its shooter knew, and a fleet by how well it is hidden.
//! `docs/reference/coach.md` defines the measures.

pub mod figures;
mod verdict;

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, mpsc};

pub(crate) use verdict::Verdict;

use super::estimate::StillNeeded;
use super::{Lesson, aim, price};
use crate::coach::mean;
use crate::game::{Chart, Fleet, Game, Rules, Side};
use crate::session::par;
use crate::session::record::Record;
use crate::system::pool;

/// How many of a side's worst shots are picked out.
const WORST: usize = 3;
/// A shot within this much of the best chance is not listed among the least likely.
const NEGLIGIBLE_CHANCE: f64 = 0.005;

/// The verdicts on a game. They take a while, so the caller runs the [`ReviewStep`]s, on any
/// threads, and hands what they find to [`Self::take`] in any order.
#[derive(Clone, Debug)]
pub(crate) struct Review {
    game: Arc<Game>,
    /// One for each shot of the game.
    shots: Vec<Judgement>,
    pub(super) background: Option<Background>,
}

/// How far the judging of one shot has got.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Judgement {
    Awaited,
    Given(Arc<Verdict>),
    /// No fleet agrees with the reports before the shot, so someone had lied.
    NoOdds,
}

/// What a game's story needs to know besides the verdicts.
#[derive(Clone, Debug)]
pub(crate) struct Background {
    /// The shots that a good player needs, before the first is fired.
    pub(super) usual: f64,
    /// What the Admiral knew of the player, if that helped it.
    pub(super) noticed: Option<String>,
}

/// A slow part of a review, which can run on any thread.
pub(crate) type ReviewStep = Box<dyn FnOnce() -> Finding + Send>;

/// The result of a [`ReviewStep`].
#[derive(Debug)]
pub(crate) enum Finding {
    /// The judgement of the shot at this index.
    Shot(usize, Judgement),
    Background(Background),
}

impl Review {
    pub(crate) fn new(game: &Game) -> Self {
        let shots = vec![Judgement::Awaited; game.shots().len()];
        Self { game: Arc::new(game.clone()), shots, background: None }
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
    fn shot_steps(&self, side: Side) -> Vec<ReviewStep> {
        let step = |index: usize| -> ReviewStep {
            let game = Arc::clone(&self.game);
            Box::new(move || {
                let verdict = Verdict::of(&game, index).map(Arc::new);
                Finding::Shot(index, verdict.map_or(Judgement::NoOdds, Judgement::Given))
            })
        };
        self.awaited(side).map(step).collect()
    }

    /// All the work that is left to do on this record's game.
    pub(crate) fn steps(&self, record: &Record) -> Vec<ReviewStep> {
        let background = self.background.is_none().then(|| Background::step(record.clone()));
        let shots = record.shooters().flat_map(|side| self.shot_steps(side));
        background.into_iter().chain(shots).collect()
    }

    /// Does the work that is left on all cores, and waits for it. Without `judges_shots`, only the
    /// background is worked out, which is quick. The work stops early if `goes_on` returns false.
    pub(crate) fn complete(
        &mut self,
        record: &Record,
        judges_shots: bool,
        goes_on: impl FnMut() -> bool,
    ) {
        let steps =
            if judges_shots { self.steps(record) } else { vec![Background::step(record.clone())] };
        run_in_pool(steps, goes_on).into_iter().for_each(|finding| self.take(finding));
    }

    /// Records what a step found.
    pub(crate) fn take(&mut self, finding: Finding) {
        match finding {
            Finding::Shot(index, judgement) => self.shots[index] = judgement,
            Finding::Background(background) => self.background = Some(background),
        }
    }

    /// The sea that a shot was fired into, as its shooter knew it.
    pub(crate) fn chart_before(&self, verdict: &Verdict) -> Option<Chart> {
        self.game.chart_before(verdict.index)
    }

    /// The share of the shots judged so far, until the review is complete.
    pub(crate) fn progress(&self) -> Option<f64> {
        let awaited = Side::BOTH.into_iter().flat_map(|side| self.awaited(side)).count();
        let is_working = awaited > 0 || self.background.is_none();
        is_working.then(|| 1.0 - awaited as f64 / self.shots.len().max(1) as f64)
    }

    pub(crate) fn verdict(&self, index: usize) -> Option<&Verdict> {
        match self.shots.get(index)? {
            Judgement::Given(verdict) => Some(verdict),
            Judgement::Awaited | Judgement::NoOdds => None,
        }
    }

    /// Both sides' verdicts, in the order that the shots were fired.
    pub(super) fn all_verdicts(&self) -> impl Iterator<Item = &Verdict> {
        (0..self.shots.len()).filter_map(|index| self.verdict(index))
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

    /// The side's aim score. It is `None` until every one of the side's shots has a verdict, and
    /// also if the side fired too few.
    pub(crate) fn aim(&self, side: Side) -> Option<f64> {
        let verdicts: Vec<&Verdict> = self.verdicts(side).collect();
        let is_whole = verdicts.len() == self.game.chart(side.other()).reports().len();
        aim::score(&verdicts, self.game.rules()).filter(|_| is_whole)
    }

    pub(crate) fn lessons(&self, side: Side) -> impl Iterator<Item = (&Verdict, &Lesson)> {
        self.verdicts(side).filter_map(|verdict| Some((verdict, verdict.lesson()?)))
    }

    /// The side's lessons, the costliest first.
    pub(crate) fn lessons_by_cost(&self, side: Side) -> Vec<(&Verdict, &Lesson)> {
        let mut lessons: Vec<_> = self.lessons(side).collect();
        lessons.sort_by(|(one, _), (other, _)| other.cost().total_cmp(&one.cost()));
        lessons
    }

    /// The few costliest lessons.
    pub(crate) fn worst(&self, side: Side) -> Vec<(&Verdict, &Lesson)> {
        self.lessons_by_cost(side).into_iter().take(WORST).collect()
    }

    /// The mean of each shot's chance as a share of the best chance.
    pub(crate) fn accuracy(&self, side: Side) -> Option<f64> {
        let share = |own: f64, best: f64| if best > 0.0 { own / best } else { 1.0 };
        let shares =
            Vec::from_iter(self.verdicts(side).map(|it| share(it.chance(), it.best_chance())));
        (!shares.is_empty()).then(|| mean(&shares))
    }

    /// The side's hits, less the number that its shots' chances would give on average.
    pub(crate) fn lucky_hits(&self, side: Side) -> f64 {
        let extra = |it: &Verdict| f64::from(it.shot.report.outcome.is_hit()) - it.chance();
        self.verdicts(side).fold(0.0, |hits, verdict| hits + extra(verdict))
    }

    /// The shots that gave up the most chance of a hit, worst first.
    pub(crate) fn least_likely(&self, side: Side) -> Vec<&Verdict> {
        let mut shots: Vec<_> = self.verdicts(side).collect();
        shots.retain(|verdict| verdict.chance_given_up() >= NEGLIGIBLE_CHANCE);
        shots.sort_by(|one, other| other.chance_given_up().total_cmp(&one.chance_given_up()));
        shots.truncate(WORST);
        shots
    }

    /// The indices of the side's shots that can be judged. Two kinds cannot be. A game on paper may
    /// begin from a grid, which does not tell what was known at each of its shots. And a player who
    /// was given a wrong answer saw a different chart until it was corrected.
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

impl Background {
    fn step(record: Record) -> ReviewStep {
        Box::new(move || {
            let (game, side) = (&record.game, record.side());
            let known = record.computer().zip(game.fleet(side));
            let noticed =
                known.and_then(|(bot, fleet)| bot.dossier.noticed(fleet, game.chart(side)));
            let usual = StillNeeded::on(&Chart::new(record.rules())).shots;
            Finding::Background(Self { usual, noticed })
        })
    }
}

/// How well a fleet is hidden: the mean shots that the Admiral needs for it, meeting its owner as a
/// stranger. Under some rules one game takes minutes, so the games are played side by side a turn
/// at a time, and are given up if `goes_on` returns false.
pub(crate) fn hiding(fleet: &Fleet, mut goes_on: impl FnMut() -> bool) -> Option<f64> {
    let mut admirals = par::admirals(fleet.rules());
    if fleet.rules().size().area() > price::LARGE_BOARD {
        admirals.truncate(1);
    }
    let (count, mut shots) = (admirals.len(), 0);
    let mut games =
        Vec::from_iter(admirals.into_iter().map(|bot| (bot, Game::solo(fleet.clone()))));
    while !games.is_empty() {
        let turns = games.into_iter().map(|(bot, mut game)| {
            move || {
                par::take_turn(&mut game, &bot);
                (bot, game)
            }
        });
        games = run_in_pool(turns.collect(), &mut goes_on);
        let finished = games.extract_if(.., |(_, game)| game.turn().is_none());
        shots += finished.map(|(_, game)| game.shots().len()).sum::<usize>();
    }
    goes_on().then(|| shots as f64 / count as f64)
}

/// Runs steps on all cores, and returns their results in any order. The steps that are left are
/// skipped once `goes_on` returns false. A panic in a step is passed on to the caller.
fn run_in_pool<T: Send + 'static>(
    steps: Vec<impl FnOnce() -> T + Send + 'static>,
    mut goes_on: impl FnMut() -> bool,
) -> Vec<T> {
    let (sender, results) = mpsc::channel();
    // The steps hold the only sender weakly, so those that are left are skipped once it is gone.
    let (count, sender) = (steps.len(), Arc::new(sender));
    let tasks = steps.into_iter().map(|step| -> pool::Task {
        let sender = Arc::downgrade(&sender);
        let run = || panic::catch_unwind(AssertUnwindSafe(step));
        Box::new(move || drop(sender.upgrade().map(|sender| sender.send(run()))))
    });
    pool::spawn_steps(tasks.collect());
    let results = results.iter().take(count).take_while(|_| goes_on());
    results.map(|result| result.unwrap_or_else(|panic| panic::resume_unwind(panic))).collect()
}

#[cfg(test)]
mod tests;
