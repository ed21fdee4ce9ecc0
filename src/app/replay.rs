//! Stepping through a finished game, with its review.

use std::time::Duration;

use super::message::{ChartOdds, Effect};
use crate::app::context::Context;
use crate::app::controls::{Controls, Transition};
use crate::app::keys::{Action, Scene, Typing};
use crate::app::parts::crosshair::Crosshair;
use crate::game::{Chart, Direction, Game, Square};
use crate::play::record::Record;
use crate::play::review::{Review, Verdict};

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
    pub(crate) retry: Option<Retry>,
    /// While it plays by itself, the time to the next shot.
    until_step: Option<Duration>,
}

/// A second try at the shot in view, before the answer is shown.
#[derive(Debug)]
pub(crate) struct Retry {
    pub(crate) crosshair: Crosshair,
    pub(crate) answer: Option<Square>,
}

impl Replay {
    pub(super) fn new(record: Record, context: &mut Context) -> Self {
        let (review, game) = (Review::new(&record.game), record.game.rewound(0));
        let replay = Self {
            record,
            review,
            game,
            before: None,
            shows_odds: false,
            retry: None,
            until_step: None,
        };
        replay.ask_for_odds(context);
        replay
    }

    /// How many shots have been fired.
    pub(crate) fn at(&self) -> usize {
        self.game.shots().len()
    }

    pub(crate) fn verdict(&self) -> Option<&Verdict> {
        self.review.verdict(self.at().checked_sub(1)?)
    }

    /// The player's costliest shots, once every shot is judged.
    pub(crate) fn costliest(&self) -> Vec<&Verdict> {
        if self.review.progress().is_some() {
            Vec::new()
        } else {
            self.review.costliest(self.record.you())
        }
    }

    pub(super) fn take_odds(
        &mut self,
        ChartOdds { chart, odds }: ChartOdds,
        context: &mut Context,
    ) {
        if self.review.next_chart() == Some(chart) {
            self.review.judge(odds);
            self.ask_for_odds(context);
        }
    }

    /// One position at a time, so that closing the replay leaves no work queued.
    fn ask_for_odds(&self, context: &mut Context) {
        if let Some(chart) = self.review.next_chart() {
            context.emit(Effect::Review(Box::new(chart)));
        }
    }

    fn seek(&mut self, shots: usize) {
        self.game = self.record.game.rewound(shots);
        self.before = self.at().checked_sub(1).and_then(|last| self.game.chart_before(last));
        self.until_step = None;
    }

    fn is_at_end(&self) -> bool {
        self.at() == self.record.game.shots().len()
    }

    fn play(&mut self) {
        self.seek(if self.is_at_end() { 1 } else { self.at() + 1 });
        self.until_step = (!self.is_at_end()).then_some(STEP);
    }

    fn start_retry(&mut self, rank: usize) {
        let Some(verdict) = self.costliest().get(rank).copied() else { return };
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
            *answer = crosshair.act(action, chart);
            return Transition::Stay;
        }
        let was_retrying = self.retry.take().is_some();
        match action {
            Action::Back if !was_retrying => return Transition::CloseLayer,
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
