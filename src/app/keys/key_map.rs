//! What a key does just now, which depends on the screen and on what is being typed.
//!
//! Typing is typing: once a line is begun, every character is text until Enter or Esc.

use super::table::{self, Binding};
use super::{Action, Key, Scene};
use crate::game::{Direction, text};

#[derive(Clone, Copy, Debug)]
pub(crate) struct KeyMap {
    pub(in crate::app) scene: Scene,
    pub(in crate::app) typing: Typing,
    pub(in crate::app) vi_keys: bool,
}

/// What a screen does with characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Typing {
    Nothing,
    /// They go into a field.
    Text,
    /// They make a line about the squares of a board this wide.
    Squares {
        columns: u8,
        so_far: SoFar,
    },
    /// The board has just gone. Squares that were typed ahead for it must not pass for commands.
    Leftovers {
        columns: u8,
    },
}

/// The line that is being typed at a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SoFar {
    NotBegun,
    /// A square or the start of one. The arrows still move the crosshair.
    Square,
    /// `q` or `quit`, which Enter obeys.
    Quit,
    Words,
}

impl KeyMap {
    pub(crate) fn action(self, key: Key) -> Option<Action> {
        match key {
            // A colon opens the chat even after a square, since what follows is not for the board.
            Key::Char(':') if self.first_character(':') == Some(Action::Chat) => Some(Action::Chat),
            Key::Char(c) if self.is_in_a_line() => Some(Action::Type(c)),
            Key::Char(c) => self.first_character(c),
            _ => self.bindings().find_map(|binding| binding.action(key)),
        }
    }

    /// The bindings with a key that works just now.
    pub(crate) fn working_bindings(self) -> impl Iterator<Item = &'static Binding> {
        let works = move |&(key, action): &(Key, Action)| self.action(key) == Some(action);
        self.bindings().filter(move |binding| binding.keys.first().is_some_and(works))
    }

    fn is_in_a_line(self) -> bool {
        match self.typing {
            Typing::Nothing | Typing::Leftovers { .. } => false,
            Typing::Text => true,
            Typing::Squares { so_far, .. } => so_far != SoFar::NotBegun,
        }
    }

    /// The bindings for editing a line come first, so that they hide the screen's own.
    fn bindings(self) -> impl Iterator<Item = &'static Binding> {
        use table::{ALONG_THE_LINE, CANCEL_THE_LINE, EDIT_THE_LINE, OBEY_QUIT};

        let (before, after): (&[&Binding], _) = match self.typing {
            Typing::Nothing | Typing::Leftovers { .. } => (&[], None),
            Typing::Text => (&[&EDIT_THE_LINE, &ALONG_THE_LINE], None),
            Typing::Squares { so_far, .. } => match so_far {
                SoFar::NotBegun => (&[], None),
                SoFar::Square => (&[&EDIT_THE_LINE], Some(&CANCEL_THE_LINE)),
                SoFar::Quit => (&[&EDIT_THE_LINE, &OBEY_QUIT], Some(&CANCEL_THE_LINE)),
                SoFar::Words => (&[&EDIT_THE_LINE, &ALONG_THE_LINE], Some(&CANCEL_THE_LINE)),
            },
        };
        // Cancelling takes the place of the screen's own Esc, in the key bar too.
        let screen = table::bindings(self.scene).map(move |binding| {
            after.filter(|_| binding.action(Key::Esc).is_some()).unwrap_or(binding)
        });
        before.iter().copied().chain(screen)
    }

    /// A letter that names a column begins a line. Any other may be a command.
    fn first_character(self, typed: char) -> Option<Action> {
        let c = text::narrow(typed).to_ascii_lowercase();
        let look_up = |key| self.bindings().find_map(|binding| binding.action(key));
        let is_column = |columns: u8| ('a'..='z').take(columns.into()).any(|column| column == c);
        if let Some(direction) = vi_arrow(c).filter(|_| self.vi_keys) {
            return look_up(Key::Arrow(direction));
        }
        match self.typing {
            Typing::Leftovers { columns } if is_column(columns) => Some(Action::Type(typed)),
            Typing::Leftovers { .. } => {
                look_up(Key::Char(c)).or(c.is_alphanumeric().then_some(Action::Type(typed)))
            }
            Typing::Squares { .. } if c == '/' => Some(Action::StartTyping),
            Typing::Squares { columns, .. } => {
                // `q` may begin "quick", so at a board it quits only when Enter follows it.
                let command = look_up(Key::Char(c)).filter(|&action| action != Action::Quit);
                // Any alphabet is typed, so that the digit of a Cyrillic `а1` is no command.
                let typing = c.is_alphanumeric().then_some(Action::Type(typed));
                if is_column(columns) { typing } else { command.or(typing) }
            }
            Typing::Nothing | Typing::Text => look_up(Key::Char(c)),
        }
    }
}

fn vi_arrow(c: char) -> Option<Direction> {
    match c {
        'h' => Some(Direction::Left),
        'j' => Some(Direction::Down),
        'k' => Some(Direction::Up),
        'l' => Some(Direction::Right),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vi_keys_move_until_typing_starts() {
        let in_battle = |c, so_far| {
            let typing = Typing::Squares { columns: 10, so_far };
            KeyMap { scene: Scene::Battle, typing, vi_keys: true }.action(Key::Char(c))
        };
        assert_eq!(in_battle('j', SoFar::NotBegun), Some(Action::Move(Direction::Down)));
        assert_eq!(in_battle('/', SoFar::NotBegun), Some(Action::StartTyping));
        assert_eq!(in_battle('j', SoFar::Words), Some(Action::Type('j')));
    }

    #[test]
    fn no_key_is_bound_twice_in_a_scene() {
        for &scene in table::EVERYWHERE {
            let map = KeyMap { scene, typing: Typing::Nothing, vi_keys: false };
            for &(key, action) in table::bindings(scene).flat_map(|binding| binding.keys) {
                assert_eq!(map.action(key), Some(action), "{key:?} in {scene:?}");
            }
        }
    }
}
