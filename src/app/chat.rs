//! Company in a two-player game: what has been said, and the line being typed.

use std::collections::VecDeque;

use super::context::Context;
use super::controls::{Controls, Transition};
use super::keys::{Action, Scene, Typing};
use super::parts::field::Field;
use crate::session::network::protocol::ChatLine;
use crate::session::{Session, SessionEvent, wording};

const KEPT_LINES: usize = 6;
/// The first may have been on its way before the player could read anything.
const ENTERS_TO_DISMISS: u8 = 2;

/// What the other player has said and done, over a whole match.
#[derive(Debug, Default)]
pub(crate) struct Conversation {
    /// Oldest first.
    pub(crate) lines: VecDeque<String>,
    /// How many more Enters the last line stays up for.
    enters_left: u8,
}

/// The layer in which a line is typed.
#[derive(Debug)]
pub(crate) struct Chat {
    pub(crate) line: Field,
}

impl Conversation {
    /// The latest news, for a little while.
    pub(crate) fn banner(&self) -> Option<&str> {
        self.lines.back().filter(|_| self.enters_left > 0).map(String::as_str)
    }

    pub(super) fn follow(&mut self, event: &SessionEvent, session: &Session) {
        let line = match event {
            SessionEvent::Said { by, line } => wording::said(session.record(), *by, line),
            SessionEvent::TookHint(side) => wording::took_hint(session.record(), *side),
            // The result and the score matter more.
            SessionEvent::Ended { .. } => return self.enters_left = 0,
            _ => return,
        };
        if self.lines.len() == KEPT_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(line);
        self.enters_left = ENTERS_TO_DISMISS;
    }

    pub(super) fn count_enter(&mut self) {
        self.enters_left = self.enters_left.saturating_sub(1);
    }
}

impl Chat {
    pub(super) fn new() -> Self {
        Self { line: Field::new(None::<ChatLine>, ChatLine::MAX_CHARS) }
    }
}

impl Controls for Chat {
    fn scene(&self) -> Scene {
        Scene::Chat
    }

    fn typing(&self) -> Typing {
        Typing::Text
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Transition {
        match action {
            Action::Back => return Transition::CloseLayer,
            Action::Confirm => return Transition::Say(ChatLine::new(self.line.text())),
            _ => self.line.edit(action),
        }
        Transition::Stay
    }
}
