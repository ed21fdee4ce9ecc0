//! Reaching a friend on another machine: the invitation, the messages, and the `tcp` link that
//! carries them. `docs/reference/link.md` describes the wire, and `session::remote` plays the game.

mod directions;
mod invitation;
mod message;
pub(crate) mod tcp;

pub(crate) use directions::Directions;
pub(crate) use invitation::{
    Address, Code, DEFAULT_PORT, Invitation, Medium, OpenInvitation, Route, Seat, parse_port,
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
    /// Whether both players' saves will outlast their connections. A server's guest's does not.
    #[cfg_attr(not(feature = "ssh"), expect(dead_code, reason = "only a server has guests"))]
    Resumable(bool),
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

/// When a guest calls again after a call that does not get through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Redial {
    /// A mistyped address should fail at once.
    OnceConnected,
    /// The host of a resumed game may not be back yet.
    Always,
}

/// Tells one connection from the next, so that nothing meant for one goes down another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Connection(pub(crate) u64);

/// A request to open a link.
#[derive(Clone, Debug)]
pub(crate) struct Call {
    pub(crate) invitation: Invitation,
    pub(crate) redial: Redial,
    /// How a server is to describe the game to all its visitors, if at all.
    #[cfg_attr(not(feature = "ssh"), expect(dead_code, reason = "only a server lists games"))]
    pub(crate) listing: Option<Listing>,
}

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "ssh"), expect(dead_code, reason = "only a server lists games"))]
pub(crate) struct Listing {
    pub(crate) host: String,
    pub(crate) rules: String,
}

/// Carries lines to the other player. Dropping it says goodbye.
pub(crate) trait Link: Send {
    /// Lines for a connection that has since dropped are discarded.
    fn send(&self, connection: Connection, lines: &[String]);

    /// The guest now has a save to come back with, so a server lets no newcomer take their seat.
    fn close_invitation(&self) {}

    /// Lines for a player who is away. A server keeps them, and tells them when that player is back.
    fn leave_word(&self, _lines: Vec<String>) {}
}

pub(crate) type LinkReporter = Box<dyn Fn(LinkEvent) + Send + Sync>;
