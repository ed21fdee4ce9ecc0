//! The battle: aiming, firing, choosing a volley and asking for hints. A [`Battle`] is one player's
//! side of it, and a hot seat has two, [`SideBySide`].

use std::collections::VecDeque;

use super::keys::Action;
use super::parts::crosshair::Crosshair;
use super::parts::enter_guard::EnterGuard;
use super::{Context, Job};
use crate::coach::{Advice, HintRequest};
use crate::game::{Game, ImpossibleReport, PerSide, Side, Square, Turn, notation};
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
            // A volley may have a square queued twice: the first Enter picks it, and the second
            // fires.
            (Some(square), _) if self.queued.contains(&square) && !has_volleys => {
                self.crosshair.error = Some(ImpossibleReport::AlreadyFired(square).to_string());
            }
            // Shots are queued, and `sync` fires them. Against a friend elsewhere there is no
            // queue, so a shot out of turn is refused.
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

    /// Fires the queued shots whose turn has come, and asks for a new hint if the position has
    /// changed.
    pub(super) fn sync(&mut self, session: &mut Session, context: &mut Context) {
        while session.stage() == Stage::Aiming(self.side)
            && let Some(square) = self.queued.pop_front()
        {
            self.fire(square, session);
        }
        let is_aiming = session.stage() == Stage::Aiming(self.side);
        // A "wait for your friend" message is out of date once it is the player's turn.
        if is_aiming && !self.was_aiming && session.record().remote().is_some() {
            self.crosshair.error = None;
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
            self.crosshair.error = Some("no hint: found no fleet that fits these reports".into());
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
                Err(error) => self.crosshair.error = Some(error.to_string()),
            },
            _ if session.volley.squares().is_empty() || !self.crosshair.typed.is_empty() => {
                return false;
            }
            (Action::Confirm, _) if session.volley.is_full(session.game()) => {
                self.crosshair.error = session.fire(&[]).err().map(|error| error.to_string());
            }
            (Action::Erase, _) => {
                self.crosshair.error = None;
                session.volley.take_back_last();
            }
            (Action::Mark, _) => return session.volley.take_back(self.crosshair.square),
            _ => return false,
        }
        true
    }

    /// Fires at the square. If the turn has several shots at once, this adds the square to the
    /// volley or takes it out again, except that repeating the last square of a full volley fires
    /// it.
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
            self.crosshair.error = Some(error.to_string());
        }
    }
}

/// The battle in a hot seat. Both players watch, and the crosshair passes from board to board.
#[derive(Debug)]
pub(crate) struct SideBySide {
    /// Each player's crosshair and hint.
    battles: PerSide<Battle>,
    turn: Side,
    /// Whether the shot that ended the last turn has only just landed.
    pub(crate) is_landing: bool,
    pub(crate) peek: Option<Peek>,
}

/// A look at their own fleet, by the player whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Peek {
    /// The other player has been asked to look away.
    Asked,
    /// The fleet is shown, scrolled to keep this square in view.
    Shown(Square),
}

impl SideBySide {
    pub(super) fn new(turn: Side, game: &Game) -> Self {
        let battles = PerSide::from_fn(|side| Battle::new(side, game));
        Self { battles, turn, is_landing: false, peek: None }
    }

    /// The battle of the player whose turn it is.
    pub(crate) fn battle(&self) -> &Battle {
        &self.battles[self.turn]
    }

    pub(super) fn act(&mut self, action: Action, session: &mut Session, guard: &mut EnterGuard) {
        let Some(peek) = self.peek else { return self.battles[self.turn].act(action, session) };
        self.peek = match (peek, action) {
            (Peek::Asked, Action::Confirm) => Some(Peek::Shown(Square::A1)),
            (Peek::Shown(_), Action::Confirm) | (_, Action::Back) => {
                // If the Enter that hides the fleet is doubled, the second must not fire.
                guard.hand_over();
                None
            }
            (Peek::Shown(square), _) => {
                Some(Peek::Shown(action.moves(square, session.game().rules().size())))
            }
            (Peek::Asked, _) => Some(peek),
        };
    }

    /// Fires the player's shots, and passes the crosshair to the other player once the turn ends.
    pub(super) fn sync(
        &mut self,
        session: &mut Session,
        guard: &mut EnterGuard,
        context: &mut Context,
    ) {
        self.battles[self.turn].sync(session, context);
        self.is_landing &= guard.is_handing_over();
        if session.stage() == Stage::Aiming(self.turn.other()) {
            (self.turn, self.is_landing) = (self.turn.other(), true);
            guard.hand_over();
            self.battles[self.turn].sync(session, context);
        }
    }

    pub(super) fn poll(&mut self) {
        Side::BOTH.into_iter().for_each(|side| self.battles[side].poll());
    }
}
