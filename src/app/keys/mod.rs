//! From keys to actions. One table drives dispatch, the key bar and the help screen.

mod table;

use crate::game::{Direction, Square, text};
use crate::layout::Mode;
use crate::paper::written::OutcomeWord;

/// What a key or a click asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Move(Direction),
    Confirm,
    Type(char),
    StartTyping,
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
    Drills,
    /// Give the arrows to a board that is too large to see whole, or take them back.
    LookRound,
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
    /// Go to this row of a list.
    Select(usize),
}

/// A set of keys: one for each kind of screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scene {
    Menu,
    /// A form that leads to a game.
    Setup,
    Settings,
    List,
    Pause,
    /// Something to read.
    Page,
    Lobby,
    Chat,
    Placement,
    /// Placement with every ship down.
    Ready,
    Battle,
    Handover,
    GameOver,
    Replay,
    Drill,
    DrillAnswered,
    DrillsOver,
    Assist,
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
    Char(char),
    Ctrl(char),
    RightClick,
    Wheel(Direction),
}

/// What a screen does with characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Typing {
    Nothing,
    Text,
    /// They spell squares on a board this wide.
    Squares {
        columns: u8,
        started: bool,
    },
}

/// One row of the table.
#[derive(Debug)]
pub(crate) struct Binding {
    scenes: &'static [Scene],
    keys: &'static [(Key, Action)],
    pub(crate) label: &'static str,
    /// Its words in the key bar, if it is shown there.
    pub(crate) hint: Option<&'static str>,
    /// Whether a key bar that is short of room can do without it.
    pub(crate) is_spare: bool,
    /// Its words on the help screen, if it is shown there.
    pub(crate) help: Option<&'static str>,
}

impl Scene {
    pub(super) fn moves_on_a_board(self) -> bool {
        matches!(self, Self::Placement | Self::Battle | Self::Drill | Self::Assist)
    }
}

impl Binding {
    /// What a click on it does, if that is clear.
    pub(crate) fn sole_action(&self) -> Option<Action> {
        let (_, first) = self.keys.first()?;
        self.keys.iter().all(|(_, action)| action == first).then_some(*first)
    }
}

pub(crate) fn bindings(scene: Scene) -> impl Iterator<Item = &'static Binding> {
    table::BINDINGS.iter().filter(move |binding| binding.scenes.contains(&scene))
}

impl Key {
    /// What it does here. A letter that names a column spells a square; any other may be a command.
    pub(crate) fn action(self, scene: Scene, typing: Typing, vi_keys: bool) -> Option<Action> {
        let Self::Char(typed) = self else { return self.look_up(scene) };
        let c = text::narrow(typed).to_ascii_lowercase();
        let command = || Self::Char(c).look_up(scene);
        let is_under_way = matches!(typing, Typing::Squares { started: true, .. });
        match (typing, vi_arrow(c).filter(|_| vi_keys && !is_under_way)) {
            (Typing::Text, _) if command() != Some(Action::Help) => Some(Action::Type(typed)),
            (_, Some(direction)) => Self::Arrow(direction).look_up(scene),
            (Typing::Squares { .. }, _) if c == '/' => Some(Action::StartTyping),
            (Typing::Squares { columns, .. }, _) => {
                let is_column = ('a'..='z').take(columns.into()).any(|column| column == c);
                let goes_on = is_under_way && matches!(c, '0'..='9' | '-' | ',');
                // Any alphabet is typed, so that the digit of a Cyrillic `а1` is no command.
                let spelling = c.is_alphanumeric().then_some(Action::Type(c));
                if is_column || goes_on { Some(Action::Type(c)) } else { command().or(spelling) }
            }
            _ => command(),
        }
    }

    fn look_up(self, scene: Scene) -> Option<Action> {
        let mut keys = bindings(scene).flat_map(|binding| binding.keys);
        keys.find(|(key, _)| *key == self).map(|(_, action)| *action)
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

    fn in_battle(c: char, columns: u8, started: bool, vi_keys: bool) -> Option<Action> {
        Key::Char(c).action(Scene::Battle, Typing::Squares { columns, started }, vi_keys)
    }

    #[test]
    fn q_quits_only_on_boards_without_such_a_column() {
        assert_eq!(in_battle('Q', 16, false, false), Some(Action::Quit));
        assert_eq!(in_battle('Q', 17, false, false), Some(Action::Type('q')));
    }

    #[test]
    fn vi_keys_move_until_typing_starts() {
        assert_eq!(in_battle('j', 10, false, true), Some(Action::Move(Direction::Down)));
        assert_eq!(in_battle('/', 10, false, true), Some(Action::StartTyping));
        assert_eq!(in_battle('j', 10, true, true), Some(Action::Type('j')));
    }

    #[test]
    fn no_key_is_bound_twice_in_a_scene() {
        for &scene in table::EVERYWHERE {
            for (key, action) in bindings(scene).flat_map(|binding| binding.keys) {
                assert_eq!(key.look_up(scene), Some(*action), "{key:?} in {scene:?}");
            }
        }
    }
}
