//! From keys to actions. One table drives dispatch, the key bar and the help screen.
//!
//! Once a line is begun, every character is text until Enter or Esc.

mod table;

use tui_input::InputRequest;

pub(crate) use table::{Binding, bindings};

use crate::game::{Direction, Square, text};
use crate::layout::Mode;
use crate::paper::written::OutcomeWord;

/// What a key or a click asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Move(Direction),
    Confirm,
    Type(char),
    /// Move about in the line being typed, or cut from it.
    Edit(InputRequest),
    StartTyping,
    CancelTyping,
    Erase,
    Rotate,
    NextShip,
    Suggest(Mode),
    Mark,
    Hint,
    /// What the friend answered, in a game on paper.
    Answer(OutcomeWord),
    Restart,
    PlayOrPause,
    ToStart,
    ToEnd,
    /// In a review, go to the shot at this index of the game.
    GoToShot(usize),
    /// Switch the arrows between the buttons and a board that is too large to see whole.
    LookRound,
    /// Go a page up or down.
    Page(Direction),
    Chat,
    /// Show the other board, or the next page, in a window too small for all at once.
    NextView,
    Help,
    Back,
    Quit,
    Suspend,
    Click(Square),
    /// Go to this square, and do nothing there.
    Hover(Square),
    /// The mouse has moved to the second square, with its button held since the first.
    Drag(Square, Square),
    /// The button was let go after a drag.
    Release,
    /// Go to this row of a list.
    Select(usize),
}

/// A kind of screen, which decides the keys that apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub(crate) enum Scene {
    Menu,
    /// A form that leads to a game.
    Setup,
    HouseRules,
    Settings,
    List,
    Pause,
    Statistics,
    /// Something to read.
    Page,
    Lobby,
    Chat,
    Placement,
    /// Placement with every ship down.
    Ready,
    Battle,
    Handover,
    /// A look at one's own fleet, in a hot seat.
    Peek,
    /// The moment after the last shot, before the end screen.
    Finale,
    GameOver,
    Replay,
    Drill,
    DrillAnswered,
    DrillsOver,
    Paper,
    /// A game on paper, with the crosshair on a square that has its answer.
    PaperAnswered,
    /// A game on paper, while a line is typed.
    PaperLine,
}

/// A key or a mouse gesture, whichever way the terminal reported it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Arrow(Direction),
    Enter,
    Backspace,
    Tab,
    BackTab,
    Esc,
    Home,
    End,
    Delete,
    Page(Direction),
    Char(char),
    Ctrl(char),
    Alt(char),
    RightClick,
    Wheel(Direction),
}

impl Scene {
    pub(super) fn moves_on_a_board(self) -> bool {
        matches!(self, Self::Placement | Self::Battle | Self::Peek | Self::Drill)
            || matches!(self, Self::Paper | Self::PaperAnswered | Self::PaperLine)
    }
}

/// What each key does just now, which depends on the screen and on what is being typed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KeyMap {
    pub(super) scene: Scene,
    pub(super) typing: Typing,
    pub(super) vi_keys: bool,
}

/// What a screen does with characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Typing {
    Nothing,
    /// Characters go into a field.
    Text,
    /// Characters make a line about the squares of a board with this many columns.
    Squares {
        columns: u8,
        line: LineState,
    },
    /// The board has just been replaced by another page. Squares that were typed ahead for it are
    /// ignored, so that their letters are not taken for commands.
    IgnoreSquares {
        columns: u8,
    },
}

/// The line that is being typed at a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineState {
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
            Typing::Nothing | Typing::IgnoreSquares { .. } => false,
            Typing::Text => true,
            Typing::Squares { line, .. } => line != LineState::NotBegun,
        }
    }

    /// The bindings for editing a line come first, so that they hide the screen's own.
    fn bindings(self) -> impl Iterator<Item = &'static Binding> {
        use table::{ALONG_THE_LINE, CANCEL_THE_LINE, EDIT_THE_LINE, OBEY_QUIT};

        let (before, after): (&[&Binding], _) = match self.typing {
            Typing::Nothing | Typing::IgnoreSquares { .. } => (&[], None),
            Typing::Text => (&[&EDIT_THE_LINE, &ALONG_THE_LINE], None),
            Typing::Squares { line, .. } => match line {
                LineState::NotBegun => (&[], None),
                LineState::Square => (&[&EDIT_THE_LINE], Some(&CANCEL_THE_LINE)),
                LineState::Quit => (&[&EDIT_THE_LINE, &OBEY_QUIT], Some(&CANCEL_THE_LINE)),
                LineState::Words => (&[&EDIT_THE_LINE, &ALONG_THE_LINE], Some(&CANCEL_THE_LINE)),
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
            Typing::IgnoreSquares { columns } if is_column(columns) => Some(Action::Type(typed)),
            Typing::IgnoreSquares { .. } => {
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
        let in_battle = |c, line| {
            let typing = Typing::Squares { columns: 10, line };
            KeyMap { scene: Scene::Battle, typing, vi_keys: true }.action(Key::Char(c))
        };
        assert_eq!(in_battle('j', LineState::NotBegun), Some(Action::Move(Direction::Down)));
        assert_eq!(in_battle('/', LineState::NotBegun), Some(Action::StartTyping));
        assert_eq!(in_battle('j', LineState::Words), Some(Action::Type('j')));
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
