//! From keys to actions. One table drives dispatch, the key bar and the help screen.

mod key_map;
mod table;

use tui_input::InputRequest;

pub(crate) use key_map::{KeyMap, SoFar, Typing};
pub(crate) use table::{Binding, bindings};

use crate::game::{Direction, Square};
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
    /// Go to the costliest shot of this rank, from zero.
    WorstShot(usize),
    /// Give the arrows to a board that is too large to see whole, or take them back.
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

/// A set of keys: one for each kind of screen.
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
    /// The same, with the crosshair on a square that has its answer.
    PaperAnswered,
    /// The same, while a line is typed.
    PaperLine,
}

/// A key or a mouse gesture, with the terminal's spellings of it made one.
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
