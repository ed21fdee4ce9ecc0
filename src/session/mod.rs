//! A game in progress against any opponent, for any front end, with no I/O.
//!
//! ```text
//!   the player's moves ──►┌─────────┐──► Requests: save, ask the bot, send a line
//!                         │ Session │
//!   Replies to requests ─►└─────────┘──► SessionEvents: a game began, a shot, an end
//! ```
//!
//! [`Session::stage`] says what a session is waiting for. This file holds what every game has in
//! common. Each kind of opponent has a module that implements [`Versus`], and adds the methods of
//! [`Session`] that only that kind has: `versus_bot`, `hot_seat`, `remote`, `on_paper` and `solo`.
//!
//! Throughout, a "hot seat" is two players at one keyboard, and a "try" is one game against the
//! fleet of a daily or a challenge.

mod hot_seat;
mod live_game;
mod message;
mod on_paper;
pub(crate) mod par;
pub(crate) mod preferences;
pub(crate) mod record;
mod remote;
pub(crate) mod solo;
pub(crate) mod text_board;
mod versus_bot;
pub(crate) mod wording;

use std::any::Any;
use std::fmt::Debug;
use std::time::Duration;

use rand::Rng;
use thiserror::Error;

pub(crate) use message::{BotReply, DiskReply, Plan, Reply, Request, SessionEvent};
pub(crate) use on_paper::PaperChange;
pub(crate) use remote::{Delay, LinkStatus, Network, Rematch};

use crate::game::{Fleet, Game, Refusal, Side, Square, Volley};
use crate::layout::{LayoutError, Mode};
use crate::rng::SeededRng;
use hot_seat::HotSeat;
use live_game::LiveGame;
use on_paper::OnPaper;
use preferences::Preferences;
use record::{Name, Opponent, Record};
use solo::{Challenge, Solo};
use versus_bot::VersusBot;

/// If a save has taken this long, the game goes on unsaved.
pub(crate) const DISK_WAIT: Duration = Duration::from_secs(1);

/// One game being played, and any rematches after it.
#[derive(Debug)]
pub(crate) struct Session {
    live: LiveGame,
    versus: Box<dyn Versus>,
    /// How fleets are laid out for players who chose to skip placement.
    layout: Option<Mode>,
    /// Whether a fleet has been requested, and has not arrived yet.
    is_suggesting: bool,
    /// The suggested fleet, until the front end takes it.
    suggestion: Option<Result<Fleet, LayoutError>>,
    /// The shots chosen so far, in a turn that has several at once.
    pub(crate) volley: Volley,
    /// Decides the suggested fleets, and the seeds of the bots in later games.
    rng: SeededRng,
}

/// The behaviour that differs between kinds of opponent. The defaults suit two sides that are both
/// played at this keyboard.
trait Versus: Any + Debug + Send {
    /// The side of the person at the keyboard.
    fn player(&self, record: &Record) -> Side {
        record.side()
    }

    /// Adjusts the stage that the record alone gives.
    fn stage(&self, by_the_record: Stage, _: &LiveGame) -> Stage {
        by_the_record
    }

    /// Fires the shot or the volley of the player at the keyboard.
    fn fire(&mut self, side: Side, squares: &[Square], live: &mut LiveGame) -> Result<(), Refusal> {
        live.play(|game| game.fire_all(side, squares).map(drop))
    }

    /// Called when the player has placed their fleet.
    fn on_placed(&mut self, _: &mut LiveGame) {}

    /// Called when the player looks at the odds for the first time in a game.
    fn on_first_hint(&mut self, _: &mut LiveGame) {}

    /// Called when the player has resigned.
    fn on_resigned(&mut self, _: &mut LiveGame) {}

    /// Takes a reply to one of this opponent's own requests.
    fn receive(&mut self, _: Reply, _: &mut LiveGame) {}

    /// Begins the next game, or asks for it. `seed` is for a bot.
    fn rematch(&mut self, seed: u64, preferences: &Preferences, live: &mut LiveGame);

    /// Called after every change, with the stage that it led to.
    fn follow_up(&mut self, _: Stage, _: &mut LiveGame) {}
}

/// What a session is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// A fleet from the player at the keyboard.
    Placing(Side),
    /// A shot from the player at the keyboard.
    Aiming(Side),
    /// This side's player to take the keyboard. No fleet may be shown until then.
    Handover(Side),
    /// The player's decision on whether to trust the moves that a resumed save lacks.
    CatchingUp,
    /// The player's decision on whether to run the bot's command that a save names.
    Approving,
    /// Something that does not come from the keyboard.
    Waiting(Wait),
    /// Nothing more. The player has placed a fleet for a friend to sink, and this is its code.
    ChallengeMade(Challenge),
    Over,
}

/// What a session is waiting for, when that does not come from the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wait {
    /// The first connection to the other machine.
    Meeting,
    /// A suggested fleet, for a player who skips placement.
    Layout,
    /// The save of the last shots.
    Save,
    /// The opponent's fleet.
    Fleet,
    /// The opponent's shot.
    Shot,
    /// The other machine's answer to our shot.
    Report,
    /// A lost link to be restored.
    Link,
    /// The other machine's fleet, against which its reports are checked.
    Reveal,
}

impl Stage {
    /// The stage as far as the record alone can tell.
    fn of(record: &Record) -> Self {
        let game = &record.game;
        if let Some(challenge) = record.challenge_made() {
            return Self::ChallengeMade(challenge);
        }
        if record.is_finished() {
            return Self::Over;
        }
        if game.ending().is_some() {
            return Self::Waiting(Wait::Reveal);
        }
        // Whether this side is played at this keyboard.
        let is_here = |side: Side| record.you().is_none_or(|you| you == side);
        let unplaced = Side::BOTH.into_iter().find(|&side| is_here(side) && !game.is_placed(side));
        match (unplaced, game.turn()) {
            (Some(side), _) => Self::Placing(side),
            (None, None) => Self::Waiting(Wait::Fleet),
            (None, Some(side)) if is_here(side) => Self::Aiming(side),
            (None, Some(_)) => Self::Waiting(Wait::Shot),
        }
    }
}

/// Why a shot was not fired.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum FireError {
    #[error("wait for {0}")]
    Waiting(Name),
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl Session {
    pub(crate) fn new(
        Plan { record, file, layout, port, is_open, hides_odds }: Plan,
        preferences: &Preferences,
        rng: SeededRng,
    ) -> Self {
        let is_saved = file.is_some();
        let mut live = LiveGame::open(record, file);
        let versus: Box<dyn Versus> = match live.record.opponent {
            Opponent::Computer(_) => Box::new(VersusBot::open(is_saved, preferences, &mut live)),
            Opponent::HotSeat => Box::new(HotSeat::FIRST_SEATED),
            Opponent::Remote(_) => Box::new(Network::connect(port, is_open, &mut live)),
            Opponent::Paper(_) => Box::new(OnPaper::start(is_saved, hides_odds, &mut live)),
            Opponent::Solo(_) | Opponent::Challenged | Opponent::Target => {
                Box::new(Solo::start(&mut live))
            }
        };
        let (suggestion, volley) = (None, Volley::default());
        let mut session =
            Self { live, versus, layout, is_suggesting: false, suggestion, volley, rng };
        session.follow_up();
        session
    }

    /// The game as it may be shown, which is without any shots that are still being saved.
    pub(crate) fn record(&self) -> &Record {
        self.live.last_saved.as_ref().unwrap_or(&self.live.record)
    }

    pub(crate) fn game(&self) -> &Game {
        &self.record().game
    }

    /// Gives back the random generator, so that one seed also decides the games after this session.
    pub(crate) fn into_rng(self) -> SeededRng {
        self.rng
    }

    /// The opponent's state, if the opponent is of this kind.
    fn versus<Kind: Versus>(&self) -> Option<&Kind> {
        (&*self.versus as &dyn Any).downcast_ref()
    }

    /// Runs `act` and then follows up on it, if the opponent is of this kind. Otherwise returns
    /// `None`.
    fn against<Kind: Versus, T>(
        &mut self,
        act: impl FnOnce(&mut Kind, &mut LiveGame) -> T,
    ) -> Option<T> {
        let outcome = act((&mut *self.versus as &mut dyn Any).downcast_mut()?, &mut self.live);
        self.follow_up();
        Some(outcome)
    }

    /// The side of the person at the keyboard.
    pub(crate) fn player(&self) -> Side {
        self.versus.player(self.record())
    }

    pub(crate) fn stage(&self) -> Stage {
        if self.is_saving() { Stage::Waiting(Wait::Save) } else { self.stage_once_saved() }
    }

    /// The stage that the session will be at once the last shots are saved.
    fn stage_once_saved(&self) -> Stage {
        let by_the_record = match Stage::of(&self.live.record) {
            Stage::Placing(_) if self.layout.is_some() => Stage::Waiting(Wait::Layout),
            stage => stage,
        };
        self.versus.stage(by_the_record, &self.live)
    }

    /// Whether the last try at saving failed.
    pub(crate) fn is_unsaved(&self) -> bool {
        self.live.is_unsaved
    }

    /// Whether leaving now would lose the game or its last moves, so that the player must be asked.
    pub(crate) fn would_be_lost(&self) -> bool {
        self.live.is_unsaved && self.live.record.is_worth_saving()
    }

    pub(crate) fn save_again(&mut self) {
        self.live.save();
    }

    /// The player has chosen to leave although the game is not saved.
    pub(crate) fn accept_loss(&mut self) {
        self.live.is_unsaved = false;
    }

    /// Whether shots are being kept from view until the disk has them.
    pub(crate) fn is_saving(&self) -> bool {
        self.live.last_saved.is_some()
    }

    /// Lets the game go on unsaved. A front end calls this once it has waited [`DISK_WAIT`] for a
    /// save.
    pub(crate) fn give_up_on_disk(&mut self) {
        self.receive(Reply::Disk(DiskReply::Failed("the disk does not answer".into())));
    }

    pub(crate) fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.live.requests)
    }

    /// The events since the last call. They are held back while shots are being saved.
    pub(crate) fn take_events(&mut self) -> Vec<SessionEvent> {
        if self.is_saving() { Vec::new() } else { std::mem::take(&mut self.live.events) }
    }

    /// Takes the fleet that [`Stage::Placing`] asks for.
    pub(crate) fn place(&mut self, fleet: Fleet) {
        if let Stage::Placing(side) = Stage::of(self.record())
            && self.live.play(|game| game.place(side, fleet)).is_ok()
        {
            self.versus.on_placed(&mut self.live);
        }
        self.follow_up();
    }

    /// Asks for a fleet, which [`Self::take_suggestion`] gives once it has been found.
    pub(crate) fn suggest(&mut self, mode: Mode) {
        (self.is_suggesting, self.suggestion) = (true, None);
        let (rules, rng) = (self.game().rules().clone(), self.rng.clone());
        self.live.request(Request::Suggest { rules, mode, rng });
    }

    pub(crate) fn is_suggesting(&self) -> bool {
        self.is_suggesting
    }

    pub(crate) fn take_suggestion(&mut self) -> Option<Result<Fleet, LayoutError>> {
        self.suggestion.take()
    }

    /// Keeps a suggested fleet for the front end, or places it for a player who skips placement. If
    /// a host's rules allow no fleet in the layout that a guest asked for, the guest places by
    /// hand.
    fn receive_suggestion(&mut self, fleet: Result<Fleet, LayoutError>) {
        self.is_suggesting = false;
        match fleet {
            _ if self.layout.is_none() => self.suggestion = Some(fleet),
            Ok(fleet) => self.place(fleet),
            Err(error) => {
                self.layout = None;
                self.live.tell(SessionEvent::Notice(error.to_string()));
            }
        }
    }

    /// The player's shots that have been fired, and whose results cannot be shown yet.
    pub(crate) fn shots_in_flight(&self) -> impl Iterator<Item = Square> {
        let unsaved = &self.live.game().shots()[self.game().shots().len()..];
        let unsaved = unsaved.iter().filter(|shot| shot.by == self.player());
        let unanswered = self.live.record.remote().into_iter().flat_map(|remote| &remote.aimed);
        unsaved.map(|shot| shot.report.square).chain(unanswered.copied())
    }

    /// Adds all of these shots to the volley, or none. Returns the side that is aiming.
    pub(crate) fn choose(&mut self, squares: &[Square]) -> Result<Side, FireError> {
        let Stage::Aiming(side) = self.stage() else {
            return Err(FireError::Waiting(self.record().opponent_name().clone()));
        };
        let mut volley = self.volley.clone();
        squares.iter().try_for_each(|&square| volley.add(square, self.game()))?;
        self.volley = volley;
        Ok(side)
    }

    /// Chooses these shots, and fires if that makes as many as the turn has at once.
    pub(crate) fn fire(&mut self, squares: &[Square]) -> Result<(), FireError> {
        let side = self.choose(squares)?;
        if !self.volley.is_full(self.game()) {
            return Ok(());
        }
        let volley = std::mem::take(&mut self.volley);
        self.versus.fire(side, volley.squares(), &mut self.live)?;
        self.follow_up();
        Ok(())
    }

    pub(crate) fn can_resign(&self) -> bool {
        let is_blank_paper = self.record().is_on_paper() && self.game().shots().is_empty();
        self.game().turn().is_some() && !is_blank_paper
    }

    pub(crate) fn resign(&mut self) {
        let side = self.player();
        if self.can_resign() && self.live.play(|game| game.resign(side)).is_ok() {
            self.versus.on_resigned(&mut self.live);
        }
        self.follow_up();
    }

    /// Puts a pencil mark on a square of the enemy's sea, or rubs it out.
    pub(crate) fn toggle_mark(&mut self, square: Square) {
        let side = self.player();
        self.live.record.marks[side].toggle(square);
        self.live.save();
    }

    /// Marks the game as assisted.
    pub(crate) fn note_hint(&mut self) {
        if self.live.note_assisted(self.player()) {
            self.versus.on_first_hint(&mut self.live);
        }
    }

    pub(crate) fn can_rematch(&self) -> bool {
        let is_closed = |network: &Network| network.status() == LinkStatus::Closed;
        self.stage() == Stage::Over && !self.network().is_some_and(is_closed)
    }

    /// Starts another game between the same players; over a network, once both have asked.
    pub(crate) fn rematch(&mut self, preferences: &Preferences) {
        if self.can_rematch() {
            self.versus.rematch(self.rng.next_u64(), preferences, &mut self.live);
        }
        self.follow_up();
    }

    pub(crate) fn receive(&mut self, reply: impl Into<Reply>) {
        match reply.into() {
            Reply::Disk(reply) => self.live.receive_disk_reply(reply),
            Reply::Suggestion { fleet, rng } => {
                self.rng = rng;
                self.receive_suggestion(fleet);
            }
            Reply::Failed(cause) => self.live.tell(SessionEvent::Failed(cause)),
            reply => self.versus.receive(reply, &mut self.live),
        }
        self.follow_up();
    }

    /// Called after every change, to start whatever the new stage calls for, such as a search for a
    /// fleet or a time limit.
    fn follow_up(&mut self) {
        let stage = self.stage_once_saved();
        if self.live.game().turn().is_none() {
            self.volley = Volley::default();
        }
        if let (Stage::Waiting(Wait::Layout), Some(mode)) = (stage, self.layout)
            && !self.is_suggesting()
        {
            self.suggest(mode);
        }
        self.versus.follow_up(stage, &mut self.live);
    }
}

#[cfg(test)]
mod tests;
