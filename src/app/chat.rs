//! The chat in a game with a friend who is elsewhere: what has been said, and the line being typed.

use std::collections::VecDeque;
use std::time::Duration;

use super::keys::{Action, Scene, Typing};
use super::parts::field::Field;
use super::{Context, Controls, Transition};
use crate::network::ChatLine;
use crate::session::preferences::Preferences;
use crate::session::{Session, SessionEvent, wording};

/// As many lines as the tallest chat panel shows.
const KEPT_LINES: usize = 8;
const READING_TIME: Duration = Duration::from_secs(6);

/// The recent lines of a whole match.
#[derive(Debug, Default)]
pub(crate) struct Conversation {
    /// Oldest first.
    pub(crate) lines: VecDeque<SaidLine>,
    freshness: Freshness,
}

#[derive(Debug)]
pub(crate) struct SaidLine {
    pub(crate) author: Author,
    pub(crate) text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Author {
    Player,
    Friend,
    Game,
}

/// Whether the last line has been read. The time to read it starts with the next key, as the player
/// may have looked away.
#[derive(Clone, Copy, Debug, Default)]
enum Freshness {
    Unseen,
    BeingRead {
        left: Duration,
    },
    #[default]
    Read,
}

impl Conversation {
    /// Whether the last line is worth covering a part of the game for.
    pub(crate) fn is_fresh(&self) -> bool {
        !matches!(self.freshness, Freshness::Read)
    }

    pub(super) fn follow(&mut self, event: &SessionEvent, session: &Session) {
        let record = session.record();
        let (author, text) = match event {
            SessionEvent::Said { by, line } => {
                let author = if *by == record.side() { Author::Player } else { Author::Friend };
                (author, wording::said(record, *by, line))
            }
            // In a hot seat both players have watched the hint being taken.
            SessionEvent::TookHint(side) if !record.is_hot_seat() => {
                (Author::Game, wording::took_hint(record, *side))
            }
            _ => return,
        };
        if self.lines.len() == KEPT_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(SaidLine { author, text });
        self.freshness = Freshness::Unseen;
        if author == Author::Player {
            self.note_key();
        }
    }

    pub(super) fn note_key(&mut self) {
        if let Freshness::Unseen = self.freshness {
            self.freshness = Freshness::BeingRead { left: READING_TIME };
        }
    }

    pub(super) fn next_tick(&self) -> Option<Duration> {
        if let Freshness::BeingRead { left } = self.freshness { Some(left) } else { None }
    }

    pub(super) fn tick(&mut self, elapsed: Duration) {
        match &mut self.freshness {
            Freshness::BeingRead { left } if *left > elapsed => *left -= elapsed,
            Freshness::BeingRead { .. } => self.freshness = Freshness::Read,
            Freshness::Unseen | Freshness::Read => {}
        }
    }
}

/// The prompt in which a line of chat is typed. It keeps the keys, whatever happens in the game
/// under it.
#[derive(Debug)]
pub(crate) struct ChatPrompt {
    pub(crate) line: Field,
}

impl ChatPrompt {
    pub(super) fn new() -> Self {
        Self { line: Field::new(None::<ChatLine>, ChatLine::MAX_CHARS) }
    }
}

impl Controls for ChatPrompt {
    fn scene(&self) -> Scene {
        Scene::Chat
    }

    fn typing(&self, _: &Preferences) -> Typing {
        Typing::Text
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Transition {
        match action {
            Action::Back => return Transition::Close,
            Action::Confirm => {
                let line = ChatLine::new(self.line.text());
                return Transition::in_game(|game, context| game.say(line, context));
            }
            _ => self.line.edit(action),
        }
        Transition::Stay
    }
}
