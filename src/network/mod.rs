//! Reaching a friend on another machine: the invitation, the messages, and the `tcp` link that
//! carries them. `docs/reference/link.md` describes the wire, and `session::remote` plays the game.

mod invitation;
mod message;
pub(crate) mod tcp;

pub(crate) use invitation::{
    Address, Code, DEFAULT_PORT, Directions, Invitation, Medium, OpenInvitation, PlayerId, Route,
    Seat, parse_port,
};
pub(crate) use message::{ChatLine, Commitment, Hex, Message, Readiness, Salt};

/// What happens to the link that carries the messages.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum LinkEvent {
    /// The host is now waiting for a guest at `bound`.
    Listening { bound: Route, directions: Directions },
    /// A server has seated both players. Their game cannot be resumed if either is a
    /// [`PlayerId::Guest`], for whom the server keeps no saves.
    #[cfg_attr(
        not(any(test, feature = "ssh")),
        expect(dead_code, reason = "only a server seats players")
    )]
    Seated { opponent: PlayerId, is_resumable: bool },
    /// A connection has been made. Lines can now be sent on it.
    Up(Connection),
    /// A line from the other side.
    Line(String),
    /// The other side sent bytes that are not a line of text, and the connection has ended.
    Garbled(String),
    /// The connection was lost. A new one may follow.
    Dropped,
    /// The other side closed the game on purpose.
    Left,
    /// Why there is no link yet, although there may be one later.
    Notice(String),
    /// There will be no link, for this reason.
    Failed(String),
}

/// The number of a connection, so that lines meant for one are never sent on a later one.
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
    /// Lines to deliver to the other player, who is away, when they come back. They replace any
    /// lines that are kept already, so sending this note again is harmless.
    KeepForAbsentPlayer(Vec<String>),
    /// The opponent in the player's unfinished game, if there is one. While that friend's seat is
    /// empty, the lobby shows the friend that the player is waiting.
    AwaitFriend(Option<PlayerId>),
    /// The other player left the game with this number, which is to be saved as their loss.
    Claim(u32),
}

/// Carries lines to the other player. Dropping it says goodbye.
pub(crate) trait Link: Send {
    /// Lines for a connection that has since dropped are discarded.
    fn send(&self, connection: Connection, lines: &[String]);

    /// Passes a note to the server that carries this link. A direct link ignores it.
    fn tell_server(&self, _note: ServerNote) {}
}

/// The callback to which a link passes its events, from any thread.
pub(crate) type LinkReporter = Box<dyn Fn(LinkEvent) + Send + Sync>;
