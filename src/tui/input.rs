//! Everything that can wake the event loop. It all arrives on one channel.

use crossterm::event::Event;

use crate::app::Msg;

#[derive(Debug)]
pub(crate) enum Input {
    Event(Event),
    /// An effect's result.
    Msg(Msg),

    /// A signal asked for it, or the terminal is gone.
    Stop,
}
