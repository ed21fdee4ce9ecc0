//! Aiming and firing.

use std::collections::VecDeque;

use super::keys::Action;
use super::parts::crosshair::Crosshair;
use super::{Context, Job};
use crate::coach::{Advice, HintRequest};
use crate::game::{Game, ImpossibleReport, Side, Square, Turn, notation};
use crate::session::{Session, Stage};

#[derive(Debug)]
pub(crate) struct Battle {
    /// The side whose view of the game is shown.
    pub(crate) side: Side,
    pub(crate) crosshair: Crosshair,
    pub(crate) hint: Option<Hint>,
    /// Whether a hint was asked for that would mark the game as assisted. Asking again takes it.
    pub(crate) is_hint_offered: bool,

    /// While the player's own board is shown in place of the enemy's, the square of it to keep in
    /// view.
    pub(crate) own_view: Option<Square>,
    /// Shots that the player fired before the computer or the disk had answered. They wait here, so
    /// that no key is lost.
    queued: VecDeque<Square>,
    was_aiming: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Hint {
    /// The latest advice, which stays on the screen while the next is worked out.
    pub(crate) advice: Option<Advice>,
    asked_for: Option<HintRequest>,
    working: Job<Option<Advice>>,
}

impl Battle {
    pub(super) fn new(side: Side, game: &Game) -> Self {
        let crosshair = Crosshair::in_the_middle_of(game.chart(side.other()));
        Self {
            side,
            crosshair,
            hint: None,
            is_hint_offered: false,

            own_view: None,
            queued: VecDeque::new(),
            was_aiming: false,
        }
    }

    pub(super) fn has_fired_ahead(&self) -> bool {
        !self.queued.is_empty()
    }

    pub(super) fn act(&mut self, action: Action, session: &mut Session) {
        let was_hint_offered = std::mem::take(&mut self.is_hint_offered);
        if self.view_own_board(action, session.game()) {
            return;
        }
        let has_volleys = session.game().rules().turn() == Turn::Volley;
        if self.change_volley(action, session) || (has_volleys && self.pick_typed(action, session))
        {
            return;
        }
        let chart = session.game().chart(self.side.other());
        match (self.crosshair.act(action, chart), action) {
            // In a volley, Enter again on the same square is what fires it.
            (Some(square), _) if self.queued.contains(&square) && !has_volleys => {
                self.crosshair.complaint = Some(ImpossibleReport::AlreadyFired(square).to_string());
            }
            (Some(square), _) if session.network().is_none() => self.queued.push_back(square),
            (Some(square), _) => self.fire(square, session),
            (None, Action::Mark) if !chart.is_tried(self.crosshair.square) => {
                session.toggle_mark(self.crosshair.square);
            }
            (None, Action::Hint) if !was_hint_offered && !session.record().assisted[self.side] => {
                self.is_hint_offered = true;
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
        // A "wait for your friend" message is out of date once it is the player's turn.
        if is_aiming && !self.was_aiming && session.record().remote().is_some() {
            self.crosshair.complaint = None;
        }
        self.was_aiming = is_aiming;
        let Some(hint) = &mut self.hint else { return };
        let chart = session.game().chart(self.side.other()).clone();
        let request = HintRequest { chart, chosen: session.volley.squares().to_vec() };
        if hint.asked_for.as_ref() != Some(&request) {
            hint.asked_for = Some(request.clone());
            hint.working = context.think(move || request.answer().ok());
        }
    }

    pub(super) fn poll(&mut self) {
        let Some(hint) = &mut self.hint else { return };
        let Some(advice) = hint.working.take() else { return };
        hint.advice = advice;
        if hint.advice.is_none() {
            self.hint = None;
            self.crosshair.complaint =
                Some("no hint: found no fleet that fits these reports".into());
        }
    }

    /// Swaps the boards, or moves over the player's own board. Returns whether that used up the
    /// action. Any other action brings the enemy's board back, so that no shot is fired at a board
    /// that is not shown.
    fn view_own_board(&mut self, action: Action, game: &Game) -> bool {
        self.own_view = match (self.own_view.take(), action) {
            (None, Action::NextView) => {
                let last_shot = game.chart(self.side).reports().last();
                Some(last_shot.map_or(Square::A1, |report| report.square))
            }
            (Some(square), Action::Move(direction)) => {
                game.rules().size().step(square, direction).or(Some(square))
            }
            (Some(_), Action::Hover(square)) => Some(square),
            (Some(_), Action::NextView | Action::Confirm | Action::Mark) => None,
            _ => return false,
        };
        true
    }

    /// Adds a line of several squares to the volley. Returns whether the action was to do that.
    fn pick_typed(&mut self, action: Action, session: &mut Session) -> bool {
        let squares = notation::squares(self.crosshair.typed.text()).unwrap_or_default();
        let (Action::Confirm, &[_, .., last]) = (action, &squares[..]) else { return false };
        match session.choose(&squares) {
            Ok(_) => self.crosshair = Crosshair::at(last),
            Err(error) => self.crosshair.complaint = Some(error.to_string()),
        }
        true
    }

    /// Fires a full volley, or takes a shot out of one. Returns whether the action did either.
    fn change_volley(&mut self, action: Action, session: &mut Session) -> bool {
        if session.volley.squares().is_empty() || !self.crosshair.typed.is_empty() {
            return false;
        }
        match action {
            Action::Confirm if session.volley.is_full(session.game()) => {
                self.crosshair.complaint = session.fire(&[]).err().map(|error| error.to_string());
            }
            Action::Erase => {
                self.crosshair.complaint = None;
                session.volley.take_back_last();
            }
            Action::Mark => return session.volley.take_back(self.crosshair.square),
            _ => return false,
        }
        true
    }

    /// Fires at the square, or if the turn has several shots at once, chooses or unchooses it.
    fn fire(&mut self, square: Square, session: &mut Session) {
        let is_choosing =
            session.stage() == Stage::Aiming(self.side) && session.game().shots_at_once() > 1;
        let outcome = if !is_choosing {
            session.fire(&[square])
        } else if session.volley.is_full(session.game())
            && session.volley.squares().last() == Some(&square)
        {
            session.fire(&[])
        } else if session.volley.take_back(square) {
            Ok(())
        } else {
            session.choose(&[square]).map(drop)
        };
        if let Err(error) = outcome {
            self.crosshair.complaint = Some(error.to_string());
        }
    }
}
