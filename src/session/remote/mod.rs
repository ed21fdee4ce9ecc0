//! Playing someone on another machine, who need not be trusted.
//!
//! On every connection each side says which game it is in and repeats everything it has said in
//! that game. Repeats are ignored, so wherever the link was cut, nothing is lost or doubled.
//!
//! This file follows the connection. `greeting` works out which game the other side is in, `moves`
//! plays that game, `catch_up` mends a save that is behind, `time_limits` decides how long to wait,
//! and `chat` carries the players' own words.

mod catch_up;
mod chat;
mod greeting;
mod moves;
mod time_limits;

pub(crate) use time_limits::Delay;

use super::preferences::Preferences;
use super::record::{Opponent, Record, Remote};
use super::{
    LiveGame, PlayerAction, Reply, Request, Session, SessionEvent, Stage, Versus, Wait, wording,
};
use crate::game::notation::RulesDraft;
use crate::game::{Ending, Refusal, Rules, Side, Square, text};
use crate::network::{
    Call, Code, Connection, Directions, Invitation, LinkEvent, Message, PlayerId, Route, Seat,
    ServerNote,
};
use catch_up::History;
use chat::ChatQueue;
use time_limits::{Awaited, Timer};

/// Several times what the longest game takes.
const MAX_LINES_PER_GAME: usize = 10_000;

/// How the other machine broke the protocol, in words that follow its player's name.
type Breach = String;

/// What a session knows about the other machine, beyond what is saved.
#[derive(Debug)]
pub(crate) struct Network {
    connection: Option<Connection>,
    topic: Topic,
    /// Why the last connection ended. The player is shown this until the next greeting is over.
    outage: Outage,
    /// On this connection, in this game.
    lines_heard: usize,
    /// The host's rules, while their lines arrive.
    hosts_rules: Option<RulesDraft>,
    meeting: Meeting,
    history: History,
    rematch: Rematch,
    /// Their shots so far in a volley that is not complete.
    incoming: Vec<Square>,
    timer: Timer,
    chat: ChatQueue,
    /// The join code. A settled game's save drops it, but a rematch needs it again.
    code: Option<Code>,
    /// The lines that a server is keeping for the absent player.
    word_left: Option<Vec<String>>,
    /// The last value sent in [`ServerNote::AwaitFriend`].
    awaited_friend: Option<PlayerId>,
    witness: Witness,
    is_resumable: bool,
    /// The last value sent in [`Request::NoteWaiting`].
    is_waiting: bool,
}

/// What the other side's lines are about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Topic {
    /// Its name and the rules, up to its first `start`. Every connection begins here.
    Greeting,
    ThisGame,
    /// The game before ours, until the other side hears of the rematch.
    LastGame,
    OtherGame,
    /// Nothing any more: we have hung up for good.
    Closed,
}

/// What a server has seen since this player connected. Only a player who stayed while the other
/// left may claim a win, or a loser could leave, and come back to claim when the winner is away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Witness {
    Nothing,
    SawSeats,
    /// Both players were here, with this game open.
    SawGame,
}

/// Why there is no connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outage {
    /// There has not been one yet.
    Opening,
    Dropped,
    /// The other side closed the game, and may resume it.
    Left,
}

/// The link as a player is told of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LinkStatus {
    Down(Outage),
    InStep,
    /// The other side has opened some other game, or has no save of this one.
    DifferentGame,
    Closed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Meeting {
    Pending,
    /// The host is waiting for a guest.
    Invited(Directions),
    /// A host has resumed on another port, and will ask its guest to follow.
    Moving,
    Met,
}

/// Who has asked for another game. Once both have, it begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rematch {
    Unasked,
    WeAsked,
    TheyAsked,
}

impl Session {
    pub(crate) fn network(&self) -> Option<&Network> {
        self.versus()
    }

    /// Whether the other machine has been gone long enough for the game to be claimed.
    pub(crate) fn can_claim(&self) -> bool {
        // Someone who is here with another game open has abandoned nothing.
        let is_gone =
            |network: &Network| network.delay() == Delay::Gone && network.topic != Topic::OtherGame;
        let is_open = self.game().turn().is_some() && self.record().claimed_by().is_none();
        is_open && self.network().is_some_and(is_gone)
    }

    /// Whether a server saw the other player leave in the middle of this battle.
    pub(crate) fn has_been_left(&self) -> bool {
        let saw_leave = |it: &Network| it.witness == Witness::SawGame && it.connection.is_none();
        self.game().turn().is_some() && self.network().is_some_and(saw_leave)
    }

    pub(crate) fn can_claim_win(&self) -> bool {
        self.can_claim() && self.has_been_left()
    }

    /// Claims the game as abandoned. Unless that is a win, the game is then unsettled until the
    /// other side is heard from.
    pub(crate) fn claim(&mut self) {
        if self.can_claim_win() {
            self.against(|network: &mut Network, live| {
                live.request(Request::TellServer(ServerNote::Claim(live.remote().number)));
                live.remote_mut().invitation.code = None;
                live.forfeit(Remote::LEFT.into());
                network.hang_up(live);
            });
        } else if self.can_claim() {
            self.live.remote_mut().claimed_by = Some(self.player());
            self.live.save();
            self.follow_up();
        }
    }

    /// Accepts what [`Stage::CatchingUp`] offers. To decline it is just to leave.
    pub(crate) fn catch_up(&mut self) {
        self.against(Network::catch_up);
    }

    /// Who has asked for a rematch over the network, while there can be one.
    pub(crate) fn rematch_offer(&self) -> Rematch {
        self.network().filter(|_| self.can_rematch()).map_or(Rematch::Unasked, |it| it.rematch)
    }
}

impl Versus for Network {
    fn stage(&self, by_the_record: Stage, live: &LiveGame) -> Stage {
        let is_ready = self.status() == LinkStatus::InStep && !self.history.is_listening();
        match by_the_record {
            _ if !self.has_met() => Stage::Waiting(Wait::Meeting),
            _ if !self.missed().is_empty() && live.game().ending().is_none() => Stage::CatchingUp,
            Stage::Aiming(_) | Stage::Waiting(Wait::Fleet | Wait::Shot) if !is_ready => {
                Stage::Waiting(Wait::Link)
            }
            // A shot must not overtake our commitment, or the report on our last shot.
            Stage::Aiming(_) if live.remote().salt.is_none() => Stage::Waiting(Wait::Fleet),
            Stage::Aiming(_) if !live.remote().aimed.is_empty() => Stage::Waiting(Wait::Report),
            other => other,
        }
    }

    fn fire(&mut self, side: Side, squares: &[Square], live: &mut LiveGame) -> Result<(), Refusal> {
        live.game().check_shots(side, squares)?;
        self.history.note_shot();
        live.remote_mut().aimed = squares.to_vec();
        live.save();
        self.send(moves::unanswered_shots(live), live);
        Ok(())
    }

    fn notify(&mut self, action: PlayerAction, live: &mut LiveGame) {
        match action {
            PlayerAction::Placed => live.request(Request::DrawSalt),
            PlayerAction::TookFirstHint => self.send([Message::Assisted], live),
            PlayerAction::Resigned => self.announce_resignation(live),
        }
    }

    fn receive(&mut self, reply: Reply, live: &mut LiveGame) {
        match reply {
            Reply::Link(_) if self.topic == Topic::Closed => {}
            Reply::Link(event) => self.follow(event, live),
            Reply::RulesDoNotFit(error) => {
                self.refuse_host(&format!("sent rules under which {error}"), live)
            }
            Reply::Salt(salt) => {
                live.remote_mut().salt = Some(salt);
                live.save();
                self.send(moves::commitment(live), live);
            }
            Reply::Rang(alarm) => {
                let awaited = self.timer.time_out(alarm, live);
                if awaited == Some(Awaited::Repeat) {
                    self.history.stop_listening();
                }
            }
            _ => {}
        }
    }

    fn rematch(&mut self, _: u64, _: &Preferences, live: &mut LiveGame) {
        if self.rematch != Rematch::WeAsked && !live.record.awaits_receipt() {
            self.send([Message::Rematch], live);
        }
        self.note_rematch(Rematch::WeAsked, live);
    }

    /// Rings the bell, starts a time limit, or leaves word for an absent player.
    fn follow_up(&mut self, stage: Stage, live: &mut LiveGame) {
        self.timer.ring_bell_if_due(stage, live);
        self.timer.time(self.awaited(stage, live), live);
        let is_waiting = matches!(stage, Stage::Waiting(_)) || self.rematch == Rematch::WeAsked;
        if std::mem::replace(&mut self.is_waiting, is_waiting) != is_waiting {
            live.request(Request::NoteWaiting(is_waiting));
        }
        if (self.connection, self.topic) == (None, Topic::Greeting)
            && let Some(word) = greeting::parting_word(live)
            && self.word_left.as_ref() != Some(&word)
        {
            self.word_left = Some(word.clone());
            live.request(Request::TellServer(ServerNote::KeepForAbsentPlayer(word)));
        }
        let is_unfinished = !live.record.is_finished() && !live.remote().is_open_to_newcomers();
        let friend = live.remote().opponent.filter(|_| is_unfinished);
        if std::mem::replace(&mut self.awaited_friend, friend) != friend {
            live.request(Request::TellServer(ServerNote::AwaitFriend(friend)));
        }
    }
}

impl Network {
    pub(crate) fn status(&self) -> LinkStatus {
        match self.topic {
            Topic::Greeting => LinkStatus::Down(self.outage),
            Topic::ThisGame | Topic::LastGame => LinkStatus::InStep,
            Topic::OtherGame => LinkStatus::DifferentGame,
            Topic::Closed => LinkStatus::Closed,
        }
    }

    pub(crate) fn delay(&self) -> Delay {
        self.timer.delay
    }

    /// Whether both players can come back to the game after they have left.
    pub(crate) fn is_resumable(&self) -> bool {
        self.is_resumable
    }

    /// How a guest gets here, until one has come.
    pub(crate) fn directions(&self) -> Option<&Directions> {
        if let Meeting::Invited(directions) = &self.meeting { Some(directions) } else { None }
    }

    /// What the other side says has happened since our save.
    pub(crate) fn missed(&self) -> &[Message] {
        self.history.missed()
    }

    /// Opens the link, on another port than the record's if one is given.
    pub(super) fn connect(port: Option<u16>, is_open: bool, live: &mut LiveGame) -> Self {
        let is_resumed = live.remote().is_under_way();
        // Saving makes this the newest game, so `resume` in a second window takes the other seat.
        if !live.record.is_finished() {
            live.save();
        }
        let mut network = Self {
            connection: None,
            topic: Topic::Greeting,
            outage: Outage::Opening,
            lines_heard: 0,
            hosts_rules: None,
            meeting: if is_resumed { Meeting::Met } else { Meeting::Pending },
            history: if is_resumed { History::resumed() } else { History::Whole },
            rematch: Rematch::Unasked,
            incoming: Vec::new(),
            timer: Timer::default(),
            chat: ChatQueue::default(),
            code: live.remote().invitation.code,
            word_left: None,
            awaited_friend: None,
            witness: Witness::Nothing,
            is_resumable: true,
            is_waiting: false,
        };
        if let (Some(port), Route::Tcp(address)) = (port, &mut live.remote_mut().invitation.route) {
            address.port = port;
            network.meeting = Meeting::Moving;
        }
        let is_forfeit = matches!(live.game().ending(), Some(Ending::Forfeit { .. }));
        if is_forfeit || (is_resumed && network.code.is_none()) {
            network.topic = Topic::Closed;
        } else {
            live.request(Request::Connect(Call {
                invitation: live.remote().invitation.clone(),
                is_resumed,
                name: live.record.names[live.record.side()].to_string(),
                open_rules: is_open.then(|| wording::rules_title(live.record.rules())),
            }));
            if !live.remote().is_open_to_newcomers() {
                live.request(Request::TellServer(ServerNote::CloseInvitation));
            }
        }
        network
    }

    /// Our request for a rematch, if it is due. It is held back while our save holds the join code,
    /// so that no finished save admits anyone to a later game.
    fn rematch_request(&self, live: &LiveGame) -> Option<Message> {
        let is_due = self.rematch == Rematch::WeAsked && !live.record.awaits_receipt();
        is_due.then_some(Message::Rematch)
    }

    fn awaited(&self, stage: Stage, live: &LiveGame) -> Option<Awaited> {
        let is_guest = live.remote().invitation.seat == Seat::Guest;
        match stage {
            _ if self.history.is_listening() => Some(Awaited::Repeat),
            Stage::Waiting(Wait::Reveal | Wait::Report | Wait::Link) => Some(Awaited::Machine),
            Stage::Waiting(Wait::Meeting) if is_guest => Some(Awaited::Machine),
            Stage::Waiting(Wait::Fleet | Wait::Shot) => Some(Awaited::Player),
            Stage::Over if live.record.awaits_receipt() => Some(Awaited::Machine),
            Stage::Over if self.rematch == Rematch::WeAsked => match self.status() {
                LinkStatus::InStep => Some(Awaited::Player),
                _ => Some(Awaited::Machine),
            },
            _ => None,
        }
    }

    fn note_rematch(&mut self, offer: Rematch, live: &mut LiveGame) {
        if (self.rematch, offer) == (Rematch::Unasked, Rematch::TheyAsked) {
            live.tell(SessionEvent::RematchOffered);
        }
        if [Rematch::Unasked, offer].contains(&self.rematch) {
            self.rematch = offer;
        } else {
            self.start_next_game(live);
            self.topic = Topic::LastGame;
        }
    }

    /// Without a connection nothing is sent, since the whole game is repeated on the next one.
    fn send(&self, messages: impl IntoIterator<Item = impl ToString>, live: &mut LiveGame) {
        if let Some(connection) = self.connection {
            let lines = messages.into_iter().map(|message| message.to_string()).collect();
            live.request(Request::Send { connection, lines });
        }
    }

    fn hang_up(&mut self, live: &mut LiveGame) {
        (self.connection, self.topic) = (None, Topic::Closed);
        live.request(Request::HangUp);
    }

    fn has_met(&self) -> bool {
        matches!(self.meeting, Meeting::Met | Meeting::Moving)
    }

    fn follow(&mut self, event: LinkEvent, live: &mut LiveGame) {
        match event {
            LinkEvent::Listening { bound, directions } => {
                self.note_address(bound, directions, live)
            }
            LinkEvent::Seated { opponent, is_resumable } => {
                self.witness = self.witness.max(Witness::SawSeats);
                self.is_resumable = is_resumable;
                let remote = live.remote_mut();
                if remote.opponent.is_none() || remote.is_open_to_newcomers() {
                    remote.opponent = Some(opponent);
                }
            }
            LinkEvent::Up(connection) => self.greet(connection, live),
            // Two honest players can reach the limit by chatting, so it decides no game.
            LinkEvent::Line(_) if self.lines_heard >= MAX_LINES_PER_GAME => {
                let advice = "the link carried too many lines, and is closed; both resume the game";
                live.tell(SessionEvent::Notice(advice.into()));
                self.hang_up(live);
            }
            LinkEvent::Line(line) => {
                if let Err(breach) = self.hear(&line, live) {
                    self.handle_breach(breach, live);
                }
            }
            LinkEvent::Garbled(fault) => self.handle_breach(format!("sent rubbish: {fault}"), live),
            LinkEvent::Dropped => self.lose_link(Outage::Dropped, live),
            LinkEvent::Left => self.lose_link(Outage::Left, live),
            LinkEvent::Notice(cause) => live.tell(SessionEvent::Notice(cause)),
            LinkEvent::Failed(_) if live.record.is_finished() => self.hang_up(live),
            LinkEvent::Failed(reason) => live.tell(SessionEvent::Failed(reason)),
        }
    }

    fn lose_link(&mut self, outage: Outage, live: &mut LiveGame) {
        (self.connection, self.topic, self.outage) = (None, Topic::Greeting, outage);
        // Accepting their offer now would begin a game that they know nothing of. If the offer
        // stands, they repeat it on the next connection.
        if self.rematch == Rematch::TheyAsked {
            self.rematch = Rematch::Unasked;
        }
        // As in `connect`, the newest save must be that of the seat that is still taken.
        if !live.record.is_finished() {
            live.save();
        }
    }

    fn note_address(&mut self, bound: Route, directions: Directions, live: &mut LiveGame) {
        let code = directions.code;
        match (&self.meeting, &bound) {
            (Meeting::Pending | Meeting::Invited(_), _) => {
                self.meeting = Meeting::Invited(directions)
            }
            (Meeting::Moving, Route::Tcp(address)) => {
                let (name, port) = (live.record.opponent_name(), address.port);
                let advice = format!("{name} can follow with \"battleship resume --port {port}\"");
                live.tell(SessionEvent::Notice(advice));
            }
            (Meeting::Moving | Meeting::Met, _) => {}
        }
        let invitation = &mut live.remote_mut().invitation;
        invitation.route = bound;
        invitation.code = Some(code);
        self.code = Some(code);
    }

    fn hear(&mut self, line: &str, live: &mut LiveGame) -> Result<(), Breach> {
        if self.connection.is_none() {
            return Ok(());
        }
        self.lines_heard += 1;
        let message = Message::parse(line, live.record.rules());
        let message =
            message.ok_or_else(|| format!("sent rubbish: \"{}\"", text::excerpt(line)))?;
        match (self.topic, message) {
            (Topic::Greeting, message) => {
                self.hear_greeting(message, live)?;
                self.send_chat(live);
            }
            (_, Message::Heard(count)) => self.chat.take_receipt(count),
            (_, Message::Say(line)) => self.hear_chat(line, live),
            (Topic::ThisGame, message) => {
                if let Some(message) = self.history.set_aside(message, &live.record) {
                    self.hear_move(message, live)?;
                }
            }
            (Topic::LastGame, Message::Start { number, .. }) if number == live.remote().number => {
                self.topic = Topic::ThisGame;
            }
            (Topic::LastGame | Topic::OtherGame | Topic::Closed, _) => {}
        }
        Ok(())
    }

    /// Ends the game against a peer that broke the protocol, unless its result already stands.
    fn handle_breach(&mut self, breach: Breach, live: &mut LiveGame) {
        match (self.has_met(), live.remote().invitation.seat) {
            // Whoever this is, the real guest may still come.
            (false, Seat::Host) => self.topic = Topic::OtherGame,
            (false, Seat::Guest) => self.refuse_host(&breach, live),
            (true, _) => {
                if !live.record.is_finished() {
                    live.forfeit(breach);
                }
                live.close_save();
                self.hang_up(live);
            }
        }
    }

    fn refuse_host(&mut self, breach: &str, live: &mut LiveGame) {
        live.tell(SessionEvent::Failed(format!("the other side {breach}")));
        self.hang_up(live);
    }

    fn start_next_game(&mut self, live: &mut LiveGame) {
        live.close_save();
        self.start_game(live.remote().number.wrapping_add(1), &live.record.rules().clone(), live);
    }

    /// Begins and announces a fresh game with this number on the same invitation.
    fn start_game(&mut self, number: u32, rules: &Rules, live: &mut LiveGame) {
        let invitation = Invitation { code: self.code, ..live.remote().invitation.clone() };
        let remote = Remote { opponent: live.remote().opponent, ..Remote::new(invitation, number) };
        let (mut names, mut earlier_wins) = (live.record.names.clone(), live.record.wins());
        if remote.side() != live.record.side() {
            (names, earlier_wins) = (names.swapped(), earlier_wins.swapped());
        }
        live.begin(Record { earlier_wins, ..Record::new(rules, names, Opponent::Remote(remote)) });
        if self.has_met() {
            live.save();
        }
        self.history = History::Whole;
        self.incoming.clear();
        self.rematch = Rematch::Unasked;
        self.lines_heard = 0;
        self.repeat_everything(live);
    }
}

/// Only this module calls these, and only on a network game.
impl LiveGame {
    /// Once nothing is left to settle, the save drops the join code, so that it is safe to share.
    fn close_save(&mut self) {
        let remote = self.remote_mut();
        (remote.awaits_receipt, remote.claimed_by) = (false, None);
        if remote.invitation.code.take().is_some() {
            self.save();
        }
    }

    fn remote(&self) -> &Remote {
        self.record.remote().expect("a network game has a remote opponent")
    }

    fn remote_mut(&mut self) -> &mut Remote {
        self.record.remote_mut().expect("a network game has a remote opponent")
    }
}

#[cfg(test)]
mod tests;
