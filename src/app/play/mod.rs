//! A game on the screen: a [`Session`], and the phase that shows what it is waiting for.

pub(crate) mod battle;
pub(crate) mod flash;
pub(crate) mod game_over;
mod guard;
pub(crate) mod placement;
mod tempo;

use std::time::Duration;

use super::friends::Friends;
use super::{Controls, Effect, Go, Msg, Screen, Shared};
use crate::app::keys::{Action, Scene, Typing};
use crate::game::Side;
use crate::play::session::{Plan, Session, Stage};
use crate::play::wording;
use battle::Battle;
use flash::Flash;
use game_over::GameOver;
use guard::{Guard, Stop};
use placement::Placement;
use tempo::Tempo;

#[derive(Debug)]
pub(crate) struct Play {
    pub(crate) session: Session,
    pub(crate) phase: Phase,
    tempo: Tempo,
    /// Over a phase that a held Enter must not skip.
    guard: Guard,
    /// A game begun from the command line has nowhere to go back to, and fails as a command does.
    retreat: Option<Retreat>,
}

#[derive(Debug)]
pub(crate) enum Phase {
    /// The other machine has not been heard from yet.
    Lobby,
    Placement(Placement),
    /// Nothing secret is shown until this side has the keyboard.
    Handover(Side),
    Battle(Box<Battle>),
    GameOver(GameOver),
}

/// Where to go if the game cannot go on.
#[derive(Debug)]
pub(super) enum Retreat {
    Menu,
    Friends(Box<Friends>),
}

impl Play {
    pub(super) fn open(plan: Plan, retreat: Option<Retreat>, shared: &mut Shared) -> Screen {
        let session = Session::new(plan, &shared.preferences);
        let tempo = Tempo::new(&session);
        let mut play =
            Self { session, phase: Phase::Lobby, tempo, guard: Guard::default(), retreat };
        play.follow(shared);
        Screen::Play(Box::new(play))
    }

    pub(crate) fn flashes(&self) -> &[Flash] {
        self.tempo.flashes()
    }

    pub(super) fn can_resign(&self) -> bool {
        matches!(self.phase, Phase::Battle(_)) && self.session.can_resign()
    }

    pub(super) fn resign(&mut self, shared: &mut Shared) {
        if let Phase::Battle(battle) = &self.phase {
            self.session.resign(battle.side);
        }
        self.follow(shared);
    }

    /// Brings the screen into line with the session, after anything has happened to either.
    fn follow(&mut self, shared: &mut Shared) -> Go {
        self.enter_phase(shared);
        let is_hurried = matches!(&self.phase, Phase::Battle(battle) if battle.has_queued());
        self.tempo.release(&mut self.session, is_hurried);
        if let Phase::Battle(battle) = &mut self.phase {
            battle.follow(&mut self.session, shared);
        }
        self.tempo.follow(&self.session, shared.preferences.pace);
        self.enter_phase(shared);
        self.guard.follow(self.stop());
        shared.effects.extend(self.session.take_requests().into_iter().map(Effect::Session));
        match self.session.failure() {
            Some(cause) => self.retreat(cause.to_owned(), shared),
            None => Go::Nowhere,
        }
    }

    fn enter_phase(&mut self, shared: &mut Shared) {
        if let Err(error) = self.session.lay_out(&mut shared.rng) {
            shared.notice = Some(wording::sentence(&error));
        }
        let (stage, record) = (self.session.stage(), self.session.record());
        let has_secrets = record.is_hot_seat() && record.game.is_placed(Side::First);
        self.phase = match (stage, &self.phase) {
            (Stage::Meeting, _)
            | (Stage::Placing(_) | Stage::Aiming(_), Phase::Handover(_))
            | (Stage::Aiming(_) | Stage::Waiting, Phase::Battle(_))
            | (Stage::Verifying | Stage::Over, Phase::GameOver(_)) => return,
            (Stage::Placing(side), Phase::Placement(placement)) if placement.side == side => return,
            (Stage::Verifying | Stage::Over, _) => Phase::GameOver(GameOver::new()),
            (Stage::Placing(to) | Stage::Aiming(to), _) if has_secrets => Phase::Handover(to),
            _ => self.seat(self.session.record().side()),
        };
    }

    fn seat(&self, side: Side) -> Phase {
        match self.session.stage() {
            Stage::Placing(_) => {
                Phase::Placement(Placement::new(side, self.session.game().rules()))
            }
            _ => Phase::Battle(Box::new(Battle::new(side, self.session.game()))),
        }
    }

    fn retreat(&mut self, cause: String, shared: &mut Shared) -> Go {
        match self.retreat.take() {
            None => {
                shared.emit(Effect::Fail(cause));
                Go::Nowhere
            }
            Some(Retreat::Friends(form)) => {
                Go::To(Screen::Friends(Friends { complaint: Some(cause), ..*form }))
            }
            Some(Retreat::Menu) => {
                shared.notice = Some(wording::sentence(&cause));
                Go::Menu
            }
        }
    }

    fn stop(&self) -> Option<Stop> {
        match &self.phase {
            Phase::Battle(battle) if battle.is_passing => Some(Stop::TurnOver),
            Phase::Handover(_) => Some(Stop::Handover),
            Phase::GameOver(_) => Some(Stop::GameOver),
            Phase::Lobby | Phase::Placement(_) | Phase::Battle(_) => None,
        }
    }
}

impl Controls for Play {
    fn scene(&self) -> Scene {
        match &self.phase {
            Phase::Lobby => Scene::Lobby,
            Phase::Placement(placement) if placement.hand.is_none() => Scene::Ready,
            Phase::Placement(_) => Scene::Placement,
            Phase::Handover(_) => Scene::Handover,
            Phase::Battle(battle) if battle.is_passing => Scene::Handover,
            Phase::Battle(_) => Scene::Battle,
            Phase::GameOver(_) => Scene::GameOver,
        }
    }

    fn typing(&self) -> Typing {
        let size = self.session.game().rules().size();
        match &self.phase {
            Phase::Placement(placement) => placement.spelling.typing(size),
            Phase::Battle(battle) => battle.crosshair.spelling.typing(size),
            // Squares typed ahead of the last shot are ignored, not taken for commands.
            Phase::Handover(_) | Phase::GameOver(_) => {
                Typing::Squares { columns: size.width(), started: false }
            }
            Phase::Lobby => Typing::Nothing,
        }
    }

    fn next_tick(&self) -> Option<Duration> {
        self.guard.next_tick().into_iter().chain(self.tempo.next_tick()).min()
    }

    fn act(&mut self, action: Action, shared: &mut Shared) -> Go {
        if self.guard.blocks(action) {
            return Go::Nowhere;
        }
        let mut go = Go::Nowhere;
        match (&mut self.phase, action) {
            (Phase::Lobby, Action::Back) => return Go::Menu,
            (_, Action::Back) => return Go::Pause,
            (Phase::Handover(to), Action::Confirm) => {
                let to = *to;
                self.phase = self.seat(to);
            }
            (Phase::Battle(battle), Action::Confirm) if battle.is_passing => {
                self.phase = Phase::Handover(battle.side.other());
            }
            (Phase::Battle(battle), _) if battle.is_passing => {}
            (Phase::Lobby | Phase::Handover(_), _) => {}
            (Phase::Placement(placement), _) => {
                if let Some(fleet) = placement.act(action, &mut shared.rng) {
                    self.session.place(fleet);
                }
            }
            (Phase::Battle(battle), _) => battle.act(action, &mut self.session),
            (Phase::GameOver(game_over), _) => {
                go = game_over.act(action, &mut self.session, shared)
            }
        }
        match self.follow(shared) {
            Go::Nowhere => go,
            retreat => retreat,
        }
    }

    fn hear(&mut self, news: &Msg, shared: &mut Shared) -> Go {
        match (news, &mut self.phase) {
            (Msg::Reply(reply), _) => self.tempo.receive(reply.clone(), &mut self.session),
            (Msg::Odds { chart, odds }, Phase::Battle(battle)) => {
                battle.take_odds(chart, odds.as_ref())
            }
            (Msg::Tick(elapsed), _) => {
                self.tempo.tick(*elapsed);
                self.guard.tick(*elapsed);
            }
            _ => {}
        }
        self.follow(shared)
    }
}
