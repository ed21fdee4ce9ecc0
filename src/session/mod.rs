//! A game in progress against any opponent, for any front end, with no I/O.
//!
//! ```text
//!   the player's moves ──►┌─────────┐──► Requests: save, ask the bot, send a line
//!                         │ Session │
//!   Replies to requests ─►└─────────┘──► SessionEvents: a game began, a shot, an end
//! ```
//!
//! [`Session::stage`] says what it is waiting for. Each kind of opponent keeps its own state, in
//! `versus_bot`, `hot_seat`, `on_paper`, `remote` or `solo`, and changes the game through a `live_game`.

mod hot_seat;
mod live_game;
mod message;
mod on_paper;
pub(crate) mod par;
mod plan;
pub(crate) mod preferences;
pub(crate) mod record;
mod remote;
pub(crate) mod solo;
mod stage;
pub(crate) mod text_board;
mod versus_bot;
pub(crate) mod wording;

use std::time::Duration;

use rand::Rng;
use thiserror::Error;

pub(crate) use message::{BotReply, Clash, DiskReply, NetworkReply, Reply, Request, SessionEvent};
pub(crate) use on_paper::PaperChange;
pub(crate) use plan::{NewGame, Plan};
pub(crate) use remote::{Delay, LinkStatus, Network, Outage, Rematch};
pub(crate) use stage::{Stage, Wait};

use crate::bot::Level;
use crate::game::{Fleet, Game, Refusal, Side, Square, Volley};
use crate::layout::{LayoutError, Mode};
use crate::network::ChatLine;
use crate::rng::SeededRng;
use hot_seat::HotSeat;
use live_game::LiveGame;
use on_paper::OnPaper;
use preferences::Preferences;
use record::{Name, Opponent, Record};
use versus_bot::VersusBot;

/// After this long without a word from the disk, a game goes on unsaved.
pub(crate) const DISK_WAIT: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub(crate) struct Session {
    live: LiveGame,
    versus: Versus,
    /// How fleets are laid out for players who chose to skip placement.
    layout: Option<Mode>,
    suggestion: Suggestion,
    /// The shots chosen so far, in a turn that has several at once.
    volley: Volley,
    /// Decides the suggested fleets, and the seeds of the bots in later games.
    rng: SeededRng,
}

#[derive(Debug)]
enum Suggestion {
    Unasked,
    Awaited,
    Given(Result<Fleet, LayoutError>),
}

#[derive(Debug)]
enum Versus {
    Bot(VersusBot),
    HotSeat(HotSeat),
    Network(Box<Network>),
    Paper(OnPaper),
    /// Nobody fires back.
    Nobody,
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
        let start_bot = if file.is_some() { VersusBot::resume } else { VersusBot::start };
        let is_saved = file.is_some();
        let mut live = LiveGame::open(record, file);
        let versus = match live.record.opponent {
            Opponent::Paper(_) => Versus::Paper(OnPaper::start(is_saved, hides_odds, &mut live)),
            Opponent::Computer(_) => Versus::Bot(start_bot(&mut live, preferences)),
            Opponent::HotSeat => Versus::HotSeat(HotSeat::default()),
            Opponent::Remote(_) => {
                Versus::Network(Box::new(Network::connect(port, is_open, &mut live)))
            }
            Opponent::Solo(_) | Opponent::Challenged | Opponent::Target => {
                solo::play::start(&mut live);
                Versus::Nobody
            }
        };
        let mut session = Self {
            live,
            versus,
            layout,
            suggestion: Suggestion::Unasked,
            volley: Volley::default(),
            rng,
        };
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

    /// The generator, for whatever is played after this session.
    pub(crate) fn into_rng(self) -> SeededRng {
        self.rng
    }

    pub(crate) fn network(&self) -> Option<&Network> {
        match &self.versus {
            Versus::Network(network) => Some(network),
            Versus::Bot(_) | Versus::HotSeat(_) | Versus::Paper(_) | Versus::Nobody => None,
        }
    }

    /// The side of the person at the keyboard.
    pub(crate) fn player(&self) -> Side {
        match &self.versus {
            Versus::HotSeat(hot_seat) => hot_seat.player(self.game()),
            Versus::Bot(_) | Versus::Network(_) | Versus::Paper(_) | Versus::Nobody => {
                self.record().side()
            }
        }
    }

    pub(crate) fn stage(&self) -> Stage {
        if self.is_saving() { Stage::Waiting(Wait::Save) } else { self.stage_once_saved() }
    }

    fn stage_once_saved(&self) -> Stage {
        let by_the_game = match Stage::of(&self.live.record) {
            Stage::Placing(_) if self.layout.is_some() => Stage::Waiting(Wait::Layout),
            stage => stage,
        };
        match &self.versus {
            Versus::Bot(VersusBot::Unapproved) if by_the_game != Stage::Over => Stage::Approving,
            Versus::Bot(_) | Versus::Paper(_) | Versus::Nobody => by_the_game,
            Versus::HotSeat(hot_seat) => hot_seat.stage(by_the_game),
            Versus::Network(network) => network.stage(by_the_game, &self.live),
        }
    }

    /// Whether the last try at saving failed.
    pub(crate) fn is_unsaved(&self) -> bool {
        self.live.is_unsaved
    }

    /// Whether shots are being kept from view until the disk has them.
    pub(crate) fn is_saving(&self) -> bool {
        self.live.last_saved.is_some()
    }

    /// For a front end that has waited [`DISK_WAIT`] for that.
    pub(crate) fn give_up_on_disk(&mut self) {
        self.receive(Reply::Disk(DiskReply::Failed("the disk does not answer".into())));
    }

    pub(crate) fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.live.requests)
    }

    pub(crate) fn take_events(&mut self) -> Vec<SessionEvent> {
        if self.is_saving() { Vec::new() } else { std::mem::take(&mut self.live.events) }
    }

    /// Takes the fleet that [`Stage::Placing`] asks for.
    pub(crate) fn place(&mut self, fleet: Fleet) {
        if let Stage::Placing(side) = Stage::of(self.record())
            && self.live.play(|game| game.place(side, fleet)).is_ok()
        {
            if self.network().is_some() {
                self.live.request(Request::DrawSalt);
            }
            self.live
                .requests
                .extend(self.live.record.challenge_made().map(Request::KeepChallenge));
        }
        self.follow_up();
    }

    /// Asks for a fleet, which [`Self::take_suggestion`] gives once it has been found.
    pub(crate) fn suggest(&mut self, mode: Mode) {
        self.suggestion = Suggestion::Awaited;
        let (rules, rng) = (self.game().rules().clone(), self.rng.clone());
        self.live.request(Request::Suggest { rules, mode, rng });
    }

    pub(crate) fn is_suggesting(&self) -> bool {
        matches!(self.suggestion, Suggestion::Awaited)
    }

    pub(crate) fn take_suggestion(&mut self) -> Option<Result<Fleet, LayoutError>> {
        let Suggestion::Given(fleet) = &self.suggestion else { return None };
        let fleet = fleet.clone();
        self.suggestion = Suggestion::Unasked;
        Some(fleet)
    }

    /// If there is no fleet for a player who skips placement, as a host's rules may cause, it is
    /// left to the player after all.
    fn receive_suggestion(&mut self, fleet: Result<Fleet, LayoutError>) {
        self.suggestion = Suggestion::Unasked;
        match fleet {
            _ if self.layout.is_none() => self.suggestion = Suggestion::Given(fleet),
            Ok(fleet) => self.place(fleet),
            Err(error) => {
                self.layout = None;
                self.live.tell(SessionEvent::Notice(error.to_string()));
            }
        }
    }

    /// Ends a [`Stage::Handover`]: the other player now has the keyboard.
    pub(crate) fn take_seat(&mut self) {
        if let (Stage::Handover(_), Versus::HotSeat(hot_seat)) = (self.stage(), &mut self.versus) {
            hot_seat.take_seat();
        }
        self.follow_up();
    }

    pub(crate) fn volley(&self) -> &Volley {
        &self.volley
    }

    /// For taking shots back.
    pub(crate) fn volley_mut(&mut self) -> &mut Volley {
        &mut self.volley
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
        let squares = volley.squares();
        match &mut self.versus {
            Versus::Bot(_) => versus_bot::fire(side, squares, &mut self.live)?,
            Versus::HotSeat(_) | Versus::Paper(_) | Versus::Nobody => {
                self.live.play(|game| game.fire_all(side, squares).map(drop))?
            }
            Versus::Network(network) => network.fire(squares, &mut self.live)?,
        }
        self.follow_up();
        Ok(())
    }

    /// Changes a game on paper. Returns what there is to say of that, or why nothing changed.
    pub(crate) fn change_paper(&mut self, change: PaperChange) -> Result<Option<String>, String> {
        let Versus::Paper(paper) = &mut self.versus else { return Ok(None) };
        Ok(paper.change(change, &mut self.live)?)
    }

    /// Whether undoing would bring the last game on paper back.
    pub(crate) fn is_new_paper_game(&self) -> bool {
        matches!(&self.versus, Versus::Paper(paper) if paper.is_just_begun())
    }

    pub(crate) fn can_resign(&self) -> bool {
        let is_blank = self.record().is_on_paper() && self.game().shots().is_empty();
        self.game().turn().is_some() && !is_blank
    }

    pub(crate) fn resign(&mut self) {
        let side = self.player();
        if !self.can_resign() || self.live.play(|game| game.resign(side)).is_err() {
            return;
        }
        match &mut self.versus {
            Versus::Bot(_) => versus_bot::prompt(&mut self.live),
            Versus::HotSeat(_) | Versus::Paper(_) | Versus::Nobody => {}
            Versus::Network(network) => network.announce_resignation(&mut self.live),
        }
        self.follow_up();
    }

    /// Whether the other machine has been gone long enough for the game to be claimed.
    pub(crate) fn can_claim(&self) -> bool {
        // Someone who is here with another game open has abandoned nothing.
        let is_gone = |network: &Network| {
            network.delay() == Delay::Gone && network.status() != LinkStatus::DifferentGame
        };
        let is_open = self.game().turn().is_some() && self.record().claimed_by().is_none();
        is_open && self.network().is_some_and(is_gone)
    }

    pub(crate) fn claim(&mut self) {
        if self.can_claim()
            && let Versus::Network(network) = &mut self.versus
        {
            network.claim_abandoned(&mut self.live);
        }
        self.follow_up();
    }

    /// Accepts what [`Stage::CatchingUp`] offers. To decline it is just to leave.
    pub(crate) fn catch_up(&mut self) {
        if let Versus::Network(network) = &mut self.versus {
            network.catch_up(&mut self.live);
        }
        self.follow_up();
    }

    /// Says yes at [`Stage::Approving`]. To say no is just to leave.
    pub(crate) fn approve(&mut self) {
        if let Versus::Bot(bot) = &mut self.versus {
            bot.approve(&mut self.live);
        }
    }

    pub(crate) fn toggle_mark(&mut self, square: Square) {
        let side = self.player();
        self.live.record.marks[side].toggle(square);
        self.live.save();
    }

    /// Marks the game as assisted.
    pub(crate) fn note_hint(&mut self) {
        let side = self.player();
        if !self.live.note_assisted(side) {
            return;
        }
        match &self.versus {
            Versus::Network(network) => network.announce_hint(&mut self.live),
            Versus::HotSeat(_) => self.live.tell(SessionEvent::TookHint(side)),
            Versus::Bot(_) | Versus::Paper(_) | Versus::Nobody => {}
        }
    }

    pub(crate) fn can_chat(&self) -> bool {
        self.network().is_some_and(Network::can_chat)
    }

    pub(crate) fn say(&mut self, line: ChatLine) {
        if let Versus::Network(network) = &mut self.versus {
            network.say(line, &mut self.live);
        }
    }

    pub(crate) fn can_rematch(&self) -> bool {
        let is_closed = |network: &Network| network.status() == LinkStatus::Closed;
        self.stage() == Stage::Over && !self.network().is_some_and(is_closed)
    }

    /// Who has asked for a rematch over the network, while there can be one.
    pub(crate) fn rematch_offer(&self) -> Rematch {
        self.network().filter(|_| self.can_rematch()).map_or(Rematch::Unasked, Network::rematch)
    }

    /// Starts another game between the same players; over a network, once both have asked.
    pub(crate) fn rematch(&mut self, preferences: &Preferences) {
        if !self.can_rematch() {
            return;
        }
        let seed = self.rng.next_u64();
        match &mut self.versus {
            Versus::Bot(bot) => *bot = VersusBot::rematch(None, seed, &mut self.live, preferences),
            Versus::HotSeat(hot_seat) => *hot_seat = HotSeat::rematch(&mut self.live),
            Versus::Network(network) => network.offer_rematch(&mut self.live),
            Versus::Paper(paper) => paper.begin_another(&mut self.live),
            Versus::Nobody => solo::play::rematch(&mut self.live),
        }
        self.follow_up();
    }

    /// After a game against the computer, starts one against this level.
    pub(crate) fn take_on(&mut self, level: Level, preferences: &Preferences) {
        if let Versus::Bot(bot) = &mut self.versus {
            *bot =
                VersusBot::rematch(Some(level), self.rng.next_u64(), &mut self.live, preferences);
        }
        self.follow_up();
    }

    pub(crate) fn receive(&mut self, reply: impl Into<Reply>) {
        match (reply.into(), &mut self.versus) {
            (Reply::Bot(reply), Versus::Bot(bot)) => bot.receive(reply, &mut self.live),
            (Reply::Network(reply), Versus::Network(network)) => {
                network.receive(reply, &mut self.live)
            }
            (Reply::Bot(_) | Reply::Network(_), _) => {
                unreachable!("only an opponent asks for these")
            }
            (Reply::Disk(reply), _) => self.live.hear_from_disk(reply),
            (Reply::Suggestion { fleet, rng }, _) => {
                self.rng = rng;
                self.receive_suggestion(fleet);
            }
            (Reply::Par(par), _) => solo::play::take_par(par, &mut self.live),
            (Reply::Failed(cause), _) => self.live.tell(SessionEvent::Failed(cause)),
        }
        self.follow_up();
    }

    /// Starts whatever the stage now calls for: a layout or a time limit.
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
        match &mut self.versus {
            Versus::Bot(_) | Versus::HotSeat(_) | Versus::Paper(_) | Versus::Nobody => {}
            Versus::Network(network) => network.time(stage, &mut self.live),
        }
    }
}

#[cfg(test)]
mod tests;
