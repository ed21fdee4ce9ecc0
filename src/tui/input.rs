//! Everything that can wake the event loop. It all arrives on one channel.

use crossterm::event::Event;

use crate::app::Msg;
use crate::session::Reply;

#[derive(Debug)]
pub(crate) enum Input {
    Event(Event),
    /// An effect's result.
    Msg(Msg),
    Reply(SessionNumber, Reply),
    /// A signal asked for it, or the terminal is gone.
    Stop,
}

/// Counts the sessions of a run, so that a late reply to one never reaches the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SessionNumber(pub(super) u64);
