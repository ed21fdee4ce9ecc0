//! Stepping through a finished game, with its review.

use std::time::Duration;

use super::context::Context;
use super::controls::{Controls, Transition};
use super::job::{Job, JobAnswer};
use super::keys::{Action, Scene, Typing};
use super::parts::crosshair::Crosshair;
use crate::coach::review::{Finding, Review, Verdict};
use crate::coach::{Decision, Lesson};
use crate::game::{Chart, Direction, Game, Side, Square};
use crate::session::record::Record;

const STEP: Duration = Duration::from_millis(700);

#[derive(Debug)]
pub(crate) struct Replay {
    pub(crate) record: Record,
    pub(crate) review: Review,
    /// The game up to and including the shot in view.
    pub(crate) game: Game,
    /// The sea that shot was fired into, as it stood before.
    pub(crate) before: Option<Chart>,
    pub(crate) shows_odds: bool,
    /// How often the overview's page has been turned, in a window that shows one at a time.
    pub(crate) page: usize,
    pub(crate) retry: Option<Retry>,
    /// While it plays by itself, the time to the next shot.
    until_step: Option<Duration>,
    judging: Job<Finding>,
}

/// A second try at the shot in view, before the answer is shown.
#[derive(Debug)]
pub(crate) struct Retry {
    pub(crate) crosshair: Crosshair,
    pub(crate) answer: Option<Answer>,
}

#[derive(Debug)]
pub(crate) struct Answer {
    pub(crate) square: Square,
    /// There is one if this was a mistake too.
    pub(crate) lesson: Option<Lesson>,
}

impl Replay {
    pub(super) fn new(record: Record, context: &mut Context) -> Self {
        let (review, game) = (Review::new(&record.game), record.game.rewound(0));
        let tasks_for = |side: Side| match record.you() == Some(side.other()) {
            true => review.shot_tasks(side),
            false => review.tasks(side),
        };
        let tasks = record.shooters().flat_map(tasks_for);
        let judging = context.think_each(tasks.map(|task| || task.run()).collect());
        Self {
            record,
            review,
            game,
            before: None,
            shows_odds: false,
            page: 0,
            retry: None,
            until_step: None,
            judging,
        }
    }

    /// How many shots have been fired.
    pub(crate) fn at(&self) -> usize {
        self.game.shots().len()
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.at() == self.record.game.shots().len()
    }

    /// The share of the players' shots judged so far, until all are.
    pub(crate) fn progress(&self) -> Option<f64> {
        self.record.players().into_iter().find_map(|side| self.review.progress(side))
    }

    /// The shots on offer for another try.
    pub(crate) fn worst_lessons(&self) -> Vec<(&Verdict, &Lesson)> {
        match self.progress() {
            Some(_) => Vec::new(),
            None => self.review.worst_lessons(&self.record.players()),
        }
    }

    /// A fleet that a player fired at stays hidden until the end, or it would spoil the retries.
    pub(crate) fn shows_fleet(&self, owner: Side) -> bool {
        !self.record.players().contains(&owner.other())
            || (self.is_at_end() && self.retry.is_none())
    }

    pub(crate) fn verdict(&self) -> Option<&Verdict> {
        self.review.verdict(self.at().checked_sub(1)?)
    }

    /// The answer to a retry, or else the shot of the game.
    pub(crate) fn square_in_view(&self) -> Option<Square> {
        let played = self.game.shots().last().map(|shot| shot.report.square);
        self.answer().map(|answer| answer.square).or(played)
    }

    pub(crate) fn is_mistake_in_view(&self) -> bool {
        self.answer().map_or(self.lesson().is_some(), |answer| answer.lesson.is_some())
    }

    /// The lesson of a wrong answer to a retry, or else that of a player's shot in view.
    pub(crate) fn lesson(&self) -> Option<&Lesson> {
        let verdict =
            self.verdict().filter(|verdict| self.record.players().contains(&verdict.shot.by))?;
        self.answer().and_then(|answer| answer.lesson.as_ref()).or(verdict.lesson.as_ref())
    }

    fn answer(&self) -> Option<&Answer> {
        self.retry.as_ref()?.answer.as_ref()
    }

    fn seek(&mut self, shots: usize) {
        self.game = self.record.game.rewound(shots);
        self.before = self.at().checked_sub(1).and_then(|last| self.game.chart_before(last));
        self.until_step = None;
    }

    fn play(&mut self) {
        self.seek(if self.is_at_end() { 1 } else { self.at() + 1 });
        self.until_step = (!self.is_at_end()).then_some(STEP);
    }

    fn start_retry(&mut self, rank: usize) {
        let Some((verdict, _)) = self.worst_lessons().get(rank).copied() else { return };
        let crosshair = Crosshair::at(verdict.square());
        self.seek(verdict.index + 1);
        self.retry = Some(Retry { crosshair, answer: None });
    }
}

impl Controls for Replay {
    fn scene(&self) -> Scene {
        match self.retry {
            Some(Retry { answer: None, .. }) => Scene::Retry,
            _ => Scene::Replay,
        }
    }

    fn receive(&mut self, answer: &mut JobAnswer, _: &mut Context) -> Transition {
        if let Some(finding) = self.judging.take(answer) {
            self.review.take(finding);
        }
        Transition::Stay
    }

    fn typing(&self) -> Typing {
        match &self.retry {
            Some(Retry { crosshair, answer: None }) => {
                crosshair.typed.typing(self.game.rules().size())
            }
            _ => Typing::Nothing,
        }
    }

    fn next_tick(&self) -> Option<Duration> {
        self.until_step
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Transition {
        if let (Some(Retry { crosshair, answer: answer @ None }), Some(chart)) =
            (&mut self.retry, &self.before)
            && action != Action::Back
        {
            let verdict = self.review.verdict(self.game.shots().len() - 1);
            if let (Some(played), Some(Verdict { odds, advice, .. })) =
                (crosshair.act(action, chart), verdict)
            {
                let lesson = Decision { chart, odds, played, advice: *advice }.lesson();
                *answer = Some(Answer { square: played, lesson });
            }
            return Transition::Stay;
        }
        if action == Action::Hint && self.retry.is_some() {
            self.shows_odds = !self.shows_odds;
            return Transition::Stay;
        }
        let was_retrying = self.retry.take().is_some();
        match action {
            Action::Back if was_retrying => self.seek(0),
            Action::Back => return Transition::CloseLayer,
            Action::Move(Direction::Left) => self.seek(self.at().saturating_sub(1)),
            Action::Move(Direction::Right) => self.seek(self.at() + 1),
            Action::ToStart => self.seek(0),
            Action::ToEnd => self.seek(usize::MAX),
            Action::PlayOrPause if self.until_step.is_some() => self.until_step = None,
            Action::PlayOrPause => self.play(),
            Action::Hint => {
                self.shows_odds = !self.shows_odds;
                if self.at() == 0 {
                    self.seek(1);
                }
            }
            Action::NextView => self.page += 1,
            Action::Retry(rank) => self.start_retry(rank),
            _ => {}
        }
        Transition::Stay
    }

    fn tick(&mut self, elapsed: Duration, _: &mut Context) -> Transition {
        self.until_step = self.until_step.map(|left| left.saturating_sub(elapsed));
        if self.until_step == Some(Duration::ZERO) {
            self.play();
        }
        Transition::Stay
    }
}
