//! Aiming and firing.

use std::collections::VecDeque;

use super::context::Context;
use super::message::{ChartOdds, Effect};
use crate::app::keys::Action;
use crate::app::parts::crosshair::Crosshair;
use crate::game::{Chart, Game, ImpossibleReport, Side, Square};
use crate::odds::Odds;
use crate::play::session::{Session, Stage};

#[derive(Debug)]
pub(crate) struct Battle {
    /// Whose eyes the screen is for.
    pub(crate) side: Side,
    pub(crate) crosshair: Crosshair,
    pub(crate) hint: Option<Hint>,
    /// Shots fired before the computer has answered, so that no key is swallowed.
    queued: VecDeque<Square>,
    was_aiming: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Hint {
    /// The latest odds, which stay up while the next are worked out.
    pub(crate) odds: Option<Odds>,
    asked_for: Option<Chart>,
}

impl Battle {
    pub(super) fn new(side: Side, game: &Game) -> Self {
        let last_shot = game.chart(side.other()).reports().last();
        let crosshair = Crosshair::at(last_shot.map_or(Square::A1, |report| report.square));
        Self { side, crosshair, hint: None, queued: VecDeque::new(), was_aiming: false }
    }

    pub(super) fn has_fired_ahead(&self) -> bool {
        !self.queued.is_empty()
    }

    pub(super) fn act(&mut self, action: Action, session: &mut Session) {
        // The space in `e 5` is no pencil mark.
        if action == Action::Mark && self.crosshair.typed.is_half_a_square() {
            return;
        }
        let chart = session.game().chart(self.side.other());
        match (self.crosshair.act(action, chart), action) {
            (Some(square), _) if self.queued.contains(&square) => {
                self.crosshair.complaint = Some(ImpossibleReport::AlreadyFired(square).to_string());
            }
            (Some(square), _) if session.record().computer().is_some() => {
                self.queued.push_back(square)
            }
            (Some(square), _) => self.fire(square, session),
            (None, Action::Mark) if !chart.is_tried(self.crosshair.square) => {
                session.toggle_mark(self.crosshair.square);
            }
            (None, Action::Hint) => {
                self.hint = self.hint.is_none().then(Hint::default);
                session.note_hint();
            }
            (None, _) => {}
        }
    }

    pub(super) fn follow(&mut self, session: &mut Session, context: &mut Context) {
        while session.stage() == Stage::Aiming(self.side)
            && let Some(square) = self.queued.pop_front()
        {
            self.fire(square, session);
        }
        let is_aiming = session.stage() == Stage::Aiming(self.side);
        // Being told to wait is stale once the wait is over.
        if is_aiming && !self.was_aiming && session.record().remote().is_some() {
            self.crosshair.complaint = None;
        }
        self.was_aiming = is_aiming;
        let chart = session.game().chart(self.side.other());
        if let Some(hint) = self.hint.as_mut().filter(|hint| hint.asked_for.as_ref() != Some(chart))
        {
            hint.asked_for = Some(chart.clone());
            context.emit(Effect::Hint(Box::new(chart.clone())));
        }
    }

    pub(super) fn take_hint(&mut self, ChartOdds { chart, odds }: ChartOdds) {
        let Some(hint) = self.hint.as_mut().filter(|hint| hint.asked_for.as_ref() == Some(&chart))
        else {
            return;
        };
        hint.odds = odds;
        if hint.odds.is_none() {
            self.hint = None;
            self.crosshair.complaint =
                Some("no hint: found no fleet that fits these reports".into());
        }
    }

    fn fire(&mut self, square: Square, session: &mut Session) {
        if let Err(error) = session.fire(&[square]) {
            self.crosshair.complaint = Some(error.to_string());
        }
    }
}
