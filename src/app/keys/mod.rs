//! Turns keys into actions. One table drives that, the key bar and the help screen.
//!
//! At a board, a character may be a command or the start of a typed square. Once a line is begun,
//! every character is text until Enter or Esc.

mod table;

use crossterm::event::KeyCode;
use tui_input::InputRequest;

pub(crate) use table::{Binding, bindings};

use crate::game::{Direction, OutcomeKind, Size, Square, text};
use crate::layout::Mode;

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
    Answer(OutcomeKind),
    Restart,
    PlayOrPause,
    ToStart,
    ToEnd,
    /// In a review, go to the shot at this index of the game.
    GoToShot(usize),
    /// Switch the arrows between the buttons and a board that is too large to see whole.
    ScrollBoards,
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

impl Action {
    /// Where this action takes a cursor that is on `from`. An arrow stops at the edge of the board.
    pub(super) fn moves(self, from: Square, size: Size) -> Square {
        match self {
            Self::Move(direction) => size.step(from, direction).unwrap_or(from),
            Self::Click(square) | Self::Hover(square) => square,
            _ => from,
        }
    }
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
    /// A page to read, such as the help.
    Page,
    /// The wait for a friend to join, before any board is shown.
    Lobby,
    Chat,
    Placement,
    /// Placement with every ship down.
    Ready,
    Battle,
    /// A dialog in a game that Enter answers, such as the handover of the keyboard.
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
    /// A key that is pressed without Ctrl or Alt.
    Plain(KeyCode),
    Ctrl(char),
    Alt(char),
    RightClick,
    Wheel(Direction),
}

impl Scene {
    /// Whether the arrows move over a board. They are then turned if the letters are on its rows.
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

impl Typing {
    /// Whether a line is being typed, so that every character is text.
    pub(super) fn is_in_a_line(self) -> bool {
        match self {
            Self::Nothing | Self::IgnoreSquares { .. } => false,
            Self::Text => true,
            Self::Squares { line, .. } => line != LineState::NotBegun,
        }
    }
}

/// The line that is being typed at a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineState {
    NotBegun,
    /// A square or the start of one. The arrows still move the crosshair.
    Square,
    /// `q` or `quit`, which Enter obeys.
    Quit,
    /// Anything longer. Left and Right now move along the line.
    Words,
}

impl KeyMap {
    pub(crate) fn action(self, key: Key) -> Option<Action> {
        let Key::Plain(KeyCode::Char(c)) = key else { return self.look_up(key) };
        // A colon opens the chat even after a square, since what follows is not for the board.
        let opens_chat = c == ':' && self.first_character(c) == Some(Action::Chat);
        let is_text = self.typing.is_in_a_line() && !opens_chat;
        if is_text { Some(Action::Type(c)) } else { self.first_character(c) }
    }

    /// The bindings with a key that works just now.
    pub(crate) fn working_bindings(self) -> impl Iterator<Item = &'static Binding> {
        let works = move |&(key, action): &(Key, Action)| self.action(key) == Some(action);
        self.bindings().filter(move |binding| binding.keys.first().is_some_and(works))
    }

    fn look_up(self, key: Key) -> Option<Action> {
        self.bindings().find_map(|binding| binding.action(key))
    }

    /// The bindings for editing a line come first, so that they hide the screen's own.
    fn bindings(self) -> impl Iterator<Item = &'static Binding> {
        use table::{ALONG_THE_LINE, CANCEL_THE_LINE, EDIT_THE_LINE, OBEY_QUIT};

        let editing: &[&Binding] = match self.typing {
            _ if !self.typing.is_in_a_line() => &[],
            Typing::Squares { line: LineState::Square, .. } => &[&EDIT_THE_LINE],
            Typing::Squares { line: LineState::Quit, .. } => &[&EDIT_THE_LINE, &OBEY_QUIT],
            _ => &[&EDIT_THE_LINE, &ALONG_THE_LINE],
        };
        let can_cancel = self.typing.is_in_a_line() && self.typing != Typing::Text;
        // At a board, cancelling the line takes the place of the screen's own Esc, in the key bar
        // too.
        let screen = table::bindings(self.scene).map(move |binding| {
            let is_esc = binding.action(Key::Plain(KeyCode::Esc)).is_some();
            if is_esc && can_cancel { &CANCEL_THE_LINE } else { binding }
        });
        editing.iter().copied().chain(screen)
    }

    /// What a character does when no line is begun. A letter that names a column begins one, and
    /// any other character may be a command.
    fn first_character(self, typed: char) -> Option<Action> {
        let c = text::narrow(typed).to_ascii_lowercase();
        let code = match c {
            'h' if self.vi_keys => KeyCode::Left,
            'j' if self.vi_keys => KeyCode::Down,
            'k' if self.vi_keys => KeyCode::Up,
            'l' if self.vi_keys => KeyCode::Right,
            _ => KeyCode::Char(c),
        };
        let command = self.look_up(Key::Plain(code));
        let is_column = |columns: u8| ('a'..='z').take(columns.into()).any(|column| column == c);
        // Letters of any alphabet are typed, so that the digit of a Cyrillic `а1` is no command.
        let typing = c.is_alphanumeric().then_some(Action::Type(typed));
        match self.typing {
            _ if code != KeyCode::Char(c) => command,
            Typing::Nothing | Typing::Text => command,
            Typing::Squares { columns, .. } | Typing::IgnoreSquares { columns }
                if is_column(columns) =>
            {
                typing
            }
            Typing::Squares { .. } if c == '/' => Some(Action::StartTyping),
            // `q` may begin "quick", so at a board it quits only when Enter follows it.
            Typing::Squares { .. } if command == Some(Action::Quit) => typing,
            Typing::Squares { .. } | Typing::IgnoreSquares { .. } => command.or(typing),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vi_keys_move_until_typing_starts() {
        let in_battle = |c, line| {
            let typing = Typing::Squares { columns: 10, line };
            KeyMap { scene: Scene::Battle, typing, vi_keys: true }
                .action(Key::Plain(KeyCode::Char(c)))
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
