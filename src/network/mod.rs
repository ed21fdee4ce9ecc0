//! Reaching a friend on another machine: the invitation, the messages, and the `tcp` link that
//! carries them. `docs/reference/link.md` describes the wire, and `session::remote` plays the game.

mod directions;
mod invitation;
mod message;
pub(crate) mod tcp;

pub(crate) use directions::Directions;
pub(crate) use invitation::{
    Address, Code, DEFAULT_PORT, Invitation, Medium, OpenInvitation, PlayerId, Route, Seat,
    parse_port,
};
pub(crate) use message::{ChatLine, Commitment, Hex, Message, Readiness, Salt};

/// What happens to the link that carries the messages.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum LinkEvent {
    /// The host waits at `bound`.
    Listening {
        bound: Route,
        directions: Directions,
    },
    /// A server has seated both players. A game is not resumable if either is its guest.
    #[cfg_attr(
        not(any(test, feature = "ssh")),
        expect(dead_code, reason = "only a server seats players")
    )]
    Seated {
        opponent: PlayerId,
        is_resumable: bool,
    },
    Up(Connection),
    Line(String),
    /// The other side sent something that is no line at all.
    Garbled(String),
    Dropped,
    /// The other side closed the game on purpose.
    Left,
    /// Why there is no link yet, although there may be one later.
    Notice(String),
    /// There will be no link, for this reason.
    Failed(String),
}

/// Tells one connection from the next, so that nothing meant for one goes down another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Connection(pub(crate) u64);

/// A request to open a link.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "ssh"), expect(dead_code, reason = "only a server has a lobby"))]
pub(crate) struct Call {
    pub(crate) invitation: Invitation,
    /// Whether the game comes from a save. Its guest keeps calling, since the host may not be back
    /// yet. A new guest gives up at once, since the address may be mistyped.
    pub(crate) is_resumed: bool,
    /// The caller's name, for a server's lobby.
    pub(crate) name: String,
    /// The title of the rules, if the lobby is to offer the game to everyone.
    pub(crate) open_rules: Option<String>,
}

/// What a session tells the server that carries its link.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ServerNote {
    /// The guest now has a save to come back with, so no newcomer may take their seat.
    CloseInvitation,
    /// Lines to keep for a player who is away, until they are back.
    KeepForAbsentPlayer(Vec<String>),
    /// Whose lobby is to show this player, whenever the other seat is empty.
    AwaitFriend(Option<PlayerId>),
    /// The other player left the game with this number, and it is to be saved as their loss.
    Claim(u32),
}

/// Carries lines to the other player. Dropping it says goodbye.
pub(crate) trait Link: Send {
    /// Lines for a connection that has since dropped are discarded.
    fn send(&self, connection: Connection, lines: &[String]);

    /// Only a server's link takes notes.
    fn tell_server(&self, _note: ServerNote) {}
}

pub(crate) type LinkReporter = Box<dyn Fn(LinkEvent) + Send + Sync>;
