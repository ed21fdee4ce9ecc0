//! Playing someone on another machine, who need not be trusted.
//!
//! On every connection, each side says which game it is in and repeats everything that it has said
//! in that game. Repeats are ignored, so wherever the link was cut, no move is lost or doubled.
//!
//! This file opens the link, and passes each of its events to the module that deals with it:
//!
//! - `greeting` works out which game the other side is in, and starts each game of a match.
//! - `moves` plays that game.
//! - `catch_up` mends a save that lacks the last moves.
//! - `time_limits` times the waits for the other side, and lets a player claim an abandoned game.
//! - `chat` carries what the players say to each other.

mod catch_up;
mod chat;
mod greeting;
mod moves;
mod time_limits;

pub(crate) use time_limits::Delay;

use super::preferences::Preferences;
use super::record::Remote;
use super::{LiveGame, Reply, Request, Session, SessionEvent, Stage, Versus, Wait, wording};
use crate::game::notation::RulesDraft;
use crate::game::{Ending, Refusal, Side, Square, text};
use crate::network::{
    Call, Code, Connection, Directions, LinkEvent, Message, PlayerId, Route, ServerNote,
};
use catch_up::History;
use chat::ChatQueue;
use time_limits::Timer;

/// The most lines that are read in one game on one connection. It is several times as many as the
/// longest game needs.
const MAX_LINES_PER_GAME: usize = 10_000;

/// How the other machine broke the protocol. It is worded to follow the name of that machine's
/// player, as in "sent rubbish".
type Breach = String;

/// What a session knows about the other machine, beyond what is saved in the [`Remote`].
#[derive(Debug, Default)]
pub(crate) struct Network {
    connection: Option<Connection>,
    status: LinkStatus,
    /// Whether the two players have ever agreed on a game, in this session or before it was saved.
    has_met: bool,
    /// How a guest can reach this host. It is kept until the players have met.
    directions: Option<Directions>,
    /// Whether a host has resumed on another port, which the guest has yet to follow.
    has_moved_port: bool,
    /// The join code. A settled game's record drops the code, but a rematch needs it again.
    code: Option<Code>,
    /// The lines read on this connection, in this game.
    lines_heard: usize,
    /// The host's rules, while their lines are arriving.
    hosts_rules: Option<RulesDraft>,
    /// Who has asked for another game.
    rematch: Rematch,
    /// Whether we have begun a rematch that the other side has yet to hear of. Until it does, its
    /// moves belong to the previous game, and are ignored.
    is_one_game_ahead: bool,
    /// The other side's shots so far, in a volley that is not complete.
    incoming: Vec<Square>,
    /// Whether our record could lack moves that the other side has.
    history: History,
    /// The other side's lines that are set aside, because they follow from moves that our save
    /// lacks.
    missed: Vec<Message>,
    timer: Timer,
    chat: ChatQueue,
    /// Whether a server has seated both players since this player connected.
    is_seated: bool,
    /// Whether both players then had this game open. Only a player who stayed while the other left
    /// may claim a win. Otherwise a loser could leave, and come back to claim while the winner is
    /// away.
    has_server_seen_both: bool,
    /// Whether either player is a [`PlayerId::Guest`], for whom the server keeps no saves.
    has_server_guest: bool,
    /// The last value sent in [`ServerNote::AwaitFriend`].
    awaited_friend: Option<PlayerId>,
    /// The last value sent in [`Request::NoteWaiting`].
    is_waiting: bool,
}

/// The state of the link. The first three say why it is down, and last until the greeting on the
/// next connection is over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum LinkStatus {
    /// There has been no connection yet.
    #[default]
    Opening,
    Dropped,
    /// The other side closed the game, and may resume it.
    Left,
    /// Both sides are connected, and are in the same match.
    InStep,
    /// The other side has opened some other game, or has no save of this one.
    DifferentGame,
    /// We have hung up for good.
    Closed,
}

/// Who has asked for another game. Once both players have, it begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Rematch {
    #[default]
    Unasked,
    WeAsked,
    TheyAsked,
}

impl Session {
    pub(crate) fn network(&self) -> Option<&Network> {
        self.versus()
    }

    /// Who has asked for a rematch over the network, as long as there can be one.
    pub(crate) fn rematch_offer(&self) -> Rematch {
        self.network().filter(|_| self.can_rematch()).map_or(Rematch::Unasked, |it| it.rematch)
    }
}

impl Versus for Network {
    fn stage(&self, by_the_record: Stage, live: &LiveGame) -> Stage {
        let is_ready = self.status == LinkStatus::InStep && self.history != History::Listening;
        match by_the_record {
            _ if !self.has_met => Stage::Waiting(Wait::Meeting),
            _ if !self.missed().is_empty() && live.game().ending().is_none() => Stage::CatchingUp,
            Stage::Aiming(_) | Stage::Waiting(Wait::Fleet | Wait::Shot) if !is_ready => {
                Stage::Waiting(Wait::Link)
            }
            // A shot must not be sent before our commitment, or before our last shot is answered.
            Stage::Aiming(_) if live.remote().salt.is_none() => Stage::Waiting(Wait::Fleet),
            Stage::Aiming(_) if !live.remote().aimed.is_empty() => Stage::Waiting(Wait::Report),
            other => other,
        }
    }

    fn fire(&mut self, side: Side, squares: &[Square], live: &mut LiveGame) -> Result<(), Refusal> {
        live.game().check_shots(side, squares)?;
        self.history = self.history.after_firing();
        live.remote_mut().aimed = squares.to_vec();
        live.save();
        self.send(moves::unanswered_shots(live), live);
        Ok(())
    }

    /// The fleet's commitment is sent once the salt has been drawn.
    fn on_placed(&mut self, live: &mut LiveGame) {
        live.request(Request::DrawSalt);
    }

    fn on_first_hint(&mut self, live: &mut LiveGame) {
        self.send([Message::Assisted], live);
    }

    fn on_resigned(&mut self, live: &mut LiveGame) {
        self.announce_resignation(live);
        // The missed shots no longer count, but the other side's fleet may be among the lines that
        // were set aside.
        if self.history != History::Whole {
            self.catch_up(live);
        }
    }

    fn receive(&mut self, reply: Reply, live: &mut LiveGame) {
        match reply {
            Reply::Link(event) if self.status != LinkStatus::Closed => self.on_event(event, live),
            Reply::RulesDoNotFit(error) => {
                self.refuse_host(&format!("sent rules under which {error}"), live)
            }
            Reply::Salt(salt) => {
                live.remote_mut().salt = Some(salt);
                live.save();
                self.send(moves::commitment(live), live);
            }
            Reply::Rang(alarm) => self.on_alarm(alarm, live),
            _ => {}
        }
    }

    fn rematch(&mut self, _: u64, _: &Preferences, live: &mut LiveGame) {
        if self.rematch != Rematch::WeAsked && !live.record.awaits_receipt() {
            self.send([Message::Rematch], live);
        }
        self.note_rematch(Rematch::WeAsked, live);
    }

    /// Times the wait for the other side, and keeps a server informed.
    fn follow_up(&mut self, stage: Stage, live: &mut LiveGame) {
        self.ring_bell_if_due(stage, live);
        self.time_the_wait(stage, live);
        let is_waiting = matches!(stage, Stage::Waiting(_)) || self.rematch == Rematch::WeAsked;
        if std::mem::replace(&mut self.is_waiting, is_waiting) != is_waiting {
            live.request(Request::NoteWaiting(is_waiting));
        }
        // This is sent after every change, and the server keeps only the latest lines.
        if self.connection.is_none()
            && self.status != LinkStatus::Closed
            && let Some(lines) = greeting::lines_for_absent_player(live)
        {
            live.request(Request::TellServer(ServerNote::KeepForAbsentPlayer(lines)));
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
        self.status
    }

    /// Whether both players can come back to the game after they have left.
    pub(crate) fn is_resumable(&self) -> bool {
        !self.has_server_guest
    }

    /// How a guest can reach this host, until one has come.
    pub(crate) fn directions(&self) -> Option<&Directions> {
        self.directions.as_ref()
    }

    /// Opens the link, on another port than the record's if one is given. If `is_open`, a server's
    /// lobby offers the game to everyone.
    pub(super) fn connect(port: Option<u16>, is_open: bool, live: &mut LiveGame) -> Self {
        let (is_resumed, code) = (live.remote().is_under_way(), live.remote().invitation.code);
        let history = if is_resumed { History::Resumed } else { History::Whole };
        let mut network = Self { has_met: is_resumed, code, history, ..Self::default() };
        live.mark_seat_taken();
        if let (Some(port), Route::Tcp(address)) = (port, &mut live.remote_mut().invitation.route) {
            address.port = port;
            (network.has_met, network.has_moved_port) = (true, true);
        }
        // After a forfeit, or once the save has dropped its code, there is nothing left to say.
        let is_forfeit = matches!(live.game().ending(), Some(Ending::Forfeit { .. }));
        if is_forfeit || (is_resumed && code.is_none()) {
            return Self { status: LinkStatus::Closed, ..network };
        }
        live.request(Request::Connect(Call {
            invitation: live.remote().invitation.clone(),
            is_resumed,
            name: live.record.names[live.record.side()].to_string(),
            open_rules: is_open.then(|| wording::rules_title(live.record.rules())),
        }));
        if !live.remote().is_open_to_newcomers() {
            live.request(Request::TellServer(ServerNote::CloseInvitation));
        }
        network
    }

    /// Without a connection nothing is sent, since the whole game is repeated on the next one.
    fn send(&self, messages: impl IntoIterator<Item = impl ToString>, live: &mut LiveGame) {
        if let Some(connection) = self.connection {
            let lines = messages.into_iter().map(|message| message.to_string()).collect();
            live.request(Request::Send { connection, lines });
        }
    }

    fn hang_up(&mut self, live: &mut LiveGame) {
        (self.connection, self.status) = (None, LinkStatus::Closed);
        live.request(Request::HangUp);
    }

    fn on_event(&mut self, event: LinkEvent, live: &mut LiveGame) {
        match event {
            LinkEvent::Listening { bound, directions } => {
                self.on_listening(bound, directions, live)
            }
            LinkEvent::Seated { opponent, is_resumable } => {
                (self.is_seated, self.has_server_guest) = (true, !is_resumable);
                let remote = live.remote_mut();
                if remote.opponent.is_none() || remote.is_open_to_newcomers() {
                    remote.opponent = Some(opponent);
                }
            }
            LinkEvent::Up(connection) => self.greet(connection, live),
            // Two honest players can reach the limit by chatting, so nobody forfeits for it.
            LinkEvent::Line(_) if self.lines_heard >= MAX_LINES_PER_GAME => {
                let advice = "the link carried too many lines, and is closed; both resume the game";
                live.tell(SessionEvent::Notice(advice.into()));
                self.hang_up(live);
            }
            LinkEvent::Line(_) if self.connection.is_none() => {}
            LinkEvent::Line(line) => {
                if let Err(breach) = self.hear(&line, live) {
                    self.on_breach(breach, live);
                }
            }
            LinkEvent::Garbled(fault) => self.on_breach(format!("sent rubbish: {fault}"), live),
            LinkEvent::Dropped => self.on_disconnected(LinkStatus::Dropped, live),
            LinkEvent::Left => self.on_disconnected(LinkStatus::Left, live),
            LinkEvent::Notice(cause) => live.tell(SessionEvent::Notice(cause)),
            LinkEvent::Failed(_) if live.record.is_finished() => self.hang_up(live),
            LinkEvent::Failed(reason) => live.tell(SessionEvent::Failed(reason)),
        }
    }

    /// Keeps the address and the code that a host's link has chosen, and tells the player how the
    /// guest can get there.
    fn on_listening(&mut self, bound: Route, directions: Directions, live: &mut LiveGame) {
        if self.has_moved_port
            && let Route::Tcp(address) = &bound
        {
            let (name, port) = (live.record.opponent_name(), address.port);
            let advice = format!("{name} can follow with \"battleship resume --port {port}\"");
            live.tell(SessionEvent::Notice(advice));
        }
        self.code = Some(directions.code);
        self.directions = (!self.has_met).then_some(directions);
        let invitation = &mut live.remote_mut().invitation;
        (invitation.route, invitation.code) = (bound, self.code);
    }

    fn on_disconnected(&mut self, status: LinkStatus, live: &mut LiveGame) {
        (self.connection, self.status) = (None, status);
        // Accepting their offer of a rematch now would begin a game that they know nothing of. If
        // the offer stands, they will repeat it on the next connection.
        if self.rematch == Rematch::TheyAsked {
            self.rematch = Rematch::Unasked;
        }
        live.mark_seat_taken();
    }

    /// Acts on one line from the other side.
    fn hear(&mut self, line: &str, live: &mut LiveGame) -> Result<(), Breach> {
        self.lines_heard += 1;
        let rubbish = || format!("sent rubbish: \"{}\"", text::excerpt(line));
        match (self.status, Message::parse(line, live.record.rules()).ok_or_else(rubbish)?) {
            (LinkStatus::Opening | LinkStatus::Dropped | LinkStatus::Left, message) => {
                self.hear_greeting(message, live)?;
                self.send_chat(live);
            }
            (_, Message::Heard(count)) => self.chat.take_receipt(count),
            (_, Message::Say(line)) => self.hear_chat(line, live),
            (LinkStatus::InStep, message) if !self.is_one_game_ahead => {
                if let Some(message) = self.set_aside_if_missed(message, &live.record) {
                    self.hear_move(message, live)?;
                }
            }
            // We are one game ahead, and wait for the other side to start that game too.
            (LinkStatus::InStep, Message::Start { number, .. }) => {
                self.is_one_game_ahead = number != live.remote().number;
            }
            (LinkStatus::InStep | LinkStatus::DifferentGame | LinkStatus::Closed, _) => {}
        }
        Ok(())
    }

    /// The other side has broken the protocol, and so forfeits, unless the result already stands.
    fn on_breach(&mut self, breach: Breach, live: &mut LiveGame) {
        if self.has_met {
            if !live.record.is_finished() {
                live.forfeit(breach);
            }
            live.settle();
            self.hang_up(live);
        } else if live.remote().is_host() {
            // Whoever this caller is, the real guest may still come.
            self.status = LinkStatus::DifferentGame;
        } else {
            self.refuse_host(&breach, live);
        }
    }

    /// Gives up on a host before any game has begun, so there is nothing to forfeit.
    fn refuse_host(&mut self, breach: &str, live: &mut LiveGame) {
        live.tell(SessionEvent::Failed(format!("the other side {breach}")));
        self.hang_up(live);
    }
}

/// These methods are private to this module, whose game is always a network game.
impl LiveGame {
    /// Notes that the result needs nothing more from the other side. The save drops the join code,
    /// so that it is safe to share.
    fn settle(&mut self) {
        let remote = self.remote_mut();
        (remote.awaits_receipt, remote.claimed_by) = (false, None);
        if remote.invitation.code.take().is_some() {
            self.save();
        }
    }

    /// Both players may be using one folder of saves. `resume` takes the seat whose save is older,
    /// so saving now sends a second window to the other seat.
    fn mark_seat_taken(&mut self) {
        if !self.record.is_finished() {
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
