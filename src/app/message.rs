//! What goes into the app, and what comes out.

use std::time::Duration;

use super::job::{JobAnswer, Owner, Work};
use super::keys::{Action, Key};
use crate::session::Request;
use crate::session::wording::Share;

#[derive(Debug)]
pub(crate) enum Msg {
    Player(Gesture),
    /// This much time has passed.
    Tick(Duration),
    Notice(String),
    Answer(JobAnswer),
}

/// Something that the player did.
#[derive(Debug)]
pub(crate) enum Gesture {
    Key(Key),
    /// What was clicked on or pointed at, in a frame that showed this view.
    Mouse(Action, View),
    Paste(String),
}

/// Tells one screen, layer or phase of a game from the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct View(pub(super) u64);

#[derive(Debug)]
pub(crate) enum Effect {
    Work(Owner, Work),
    /// Its answers are the session's replies.
    Session(Owner, Request),
    EndSession,
    /// Its answers are a server's open invitations, now and whenever they change.
    WatchInvitations(Owner),
    Control(Control),
}

/// What only the event loop can do.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Control {
    Bell,
    /// Copy this to the clipboard, and print it on the way out.
    Copy(String),
    /// The same, in coloured squares if the terminal has them.
    Share(Share),
    Suspend,
    Quit,
    /// Quit with this error.
    Fail(String),
}
