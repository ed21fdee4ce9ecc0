//! The chat in a game with a friend who is elsewhere: what has been said, and the line being typed.

use std::collections::VecDeque;
use std::time::Duration;

use super::keys::Action;
use super::parts::field::Field;
use super::{Context, Controls};
use crate::network::ChatLine;
use crate::session::record::Record;
use crate::session::{SessionEvent, wording};

/// The conversation keeps as many lines as the tallest chat panel shows.
const KEPT_LINES: usize = 8;
/// How long a new line stays over the game. The time starts with the player's next key, as they may
/// have looked away.
const READING_TIME: Duration = Duration::from_secs(6);

/// The recent lines of a whole match.
#[derive(Debug, Default)]
pub(crate) struct Conversation {
    /// The oldest line comes first.
    pub(crate) lines: VecDeque<SaidLine>,
    /// Whether a line has come since the player last pressed a key.
    is_unseen: bool,
    /// What is left of [`READING_TIME`].
    reading_left: Duration,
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
    /// The game itself, which tells of a friend's hints.
    Game,
}

impl Conversation {
    /// Whether the last line is still to be read, and so is worth covering a part of the game for.
    pub(crate) fn is_fresh(&self) -> bool {
        self.is_unseen || !self.reading_left.is_zero()
    }

    /// Adds the line that an event makes, if any.
    pub(super) fn note_event(&mut self, event: &SessionEvent, record: &Record) {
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
        (self.is_unseen, self.reading_left) = (author != Author::Player, READING_TIME);
    }

    pub(super) fn note_key(&mut self) {
        self.is_unseen = false;
    }

    pub(super) fn next_tick(&self) -> Option<Duration> {
        (self.is_fresh() && !self.is_unseen).then_some(self.reading_left)
    }

    pub(super) fn tick(&mut self, elapsed: Duration) {
        if !self.is_unseen {
            self.reading_left = self.reading_left.saturating_sub(elapsed);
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
    fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Back => context.close(),
            Action::Confirm => {
                let line = ChatLine::new(self.line.text());
                context.in_game(|game, context| {
                    if !game.session.can_chat() && !line.is_blank() {
                        context.notice = Some(wording::sentence(&wording::no_chat(&game.session)));
                    }
                    game.session.say(line);
                });
            }
            _ => self.line.edit(action),
        }
    }
}
