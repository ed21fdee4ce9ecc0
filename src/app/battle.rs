//! One player's side of a battle: aiming, firing, choosing a volley and asking for hints.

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
    /// Whether it was this player's turn at the last sync.
    was_aiming: bool,
}

/// The odds and the best shot, which are kept up to date while the player has them switched on.
#[derive(Debug, Default)]
pub(crate) struct Hint {
    /// The latest advice, which stays on the screen while the next is worked out.
    pub(crate) advice: Option<Advice>,
    /// The position that the latest advice was asked for.
    asked_for: Option<HintRequest>,
    working: Job<Option<Advice>>,
}

impl Battle {
    pub(super) fn new(side: Side, game: &Game) -> Self {
        Self {
            side,
            crosshair: Crosshair::in_the_middle_of(game.chart(side.other())),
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
        if self.view_own_board(action, session.game()) || self.edit_volley(action, session) {
            return;
        }
        let has_volleys = session.game().rules().turn() == Turn::Volley;
        let chart = session.game().chart(self.side.other());
        match (self.crosshair.act(action, chart), action) {
            // A volley may have a square queued twice: the first Enter picks it, and the second fires.
            (Some(square), _) if self.queued.contains(&square) && !has_volleys => {
                self.crosshair.complaint = Some(ImpossibleReport::AlreadyFired(square).to_string());
            }
            // Against a friend elsewhere, a shot out of turn is refused and not queued.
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

    /// Fires the queued shots whose turn has come, and asks for a new hint if the position has changed.
    pub(super) fn sync(&mut self, session: &mut Session, context: &mut Context) {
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
            hint.working = context.compute(move || request.answer().ok());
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
            (Some(square), Action::Move(_) | Action::Hover(_)) => {
                Some(action.moves(square, game.rules().size()))
            }
            (Some(_), Action::NextView | Action::Confirm | Action::Mark) => None,
            _ => return false,
        };
        true
    }

    /// Adds a typed line of several squares to the volley, fires a full volley, or takes a shot out
    /// of one. Returns whether the action did any of these.
    fn edit_volley(&mut self, action: Action, session: &mut Session) -> bool {
        let has_volleys = session.game().rules().turn() == Turn::Volley;
        let typed = notation::squares(self.crosshair.typed.text()).unwrap_or_default();
        match (action, &typed[..]) {
            (Action::Confirm, &[_, .., last]) if has_volleys => match session.choose(&typed) {
                Ok(_) => self.crosshair = Crosshair::at(last),
                Err(error) => self.crosshair.complaint = Some(error.to_string()),
            },
            _ if session.volley.squares().is_empty() || !self.crosshair.typed.is_empty() => {
                return false;
            }
            (Action::Confirm, _) if session.volley.is_full(session.game()) => {
                self.crosshair.complaint = session.fire(&[]).err().map(|error| error.to_string());
            }
            (Action::Erase, _) => {
                self.crosshair.complaint = None;
                session.volley.take_back_last();
            }
            (Action::Mark, _) => return session.volley.take_back(self.crosshair.square),
            _ => return false,
        }
        true
    }

    /// Fires at the square. If the turn has several shots at once, this adds the square to the volley
    /// or takes it out again, except that repeating the last square of a full volley fires it.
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
