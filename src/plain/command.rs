//! The words that can be typed instead of a move.

use crate::game::text;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum PlainCommand {
    Help,
    Board,
    Fleet,
    Status,
    /// `row 5` or `column e`, with what follows the word.
    Line(String),
    Hint,
    Undo,
    Resign,
    Claim,
    Say(String),
}

pub(super) const HELP: &str = "\
Type a square like b3 to fire, and a ship like a1-c1 or a1 b1 c1 to place it.
On the boards: . water, S your ship, M miss, H hit, X sunk, - must be water.
random, tight, sparse  lay out the whole fleet for you
undo                   take the last ship back, or the last shot of a volley
status                 say what is afloat, which hits are open, and the last shots
row 5, column e        say what is in one line of the boards
board                  show the boards
fleet                  say where your own ships lie
hint                   name the best shot; the game then counts as assisted
say TEXT               say something to a friend who is elsewhere
resign                 give up the game
quit                   leave";

impl PlainCommand {
    pub(super) fn parse(line: &str) -> Option<Self> {
        Some(match text::first_word(&text::fold(line)) {
            ("help" | "?", "") => Self::Help,
            ("board" | "boards", "") => Self::Board,
            ("fleet", "") => Self::Fleet,
            ("status", "") => Self::Status,
            ("row" | "column" | "col", label) => Self::Line(label.into()),
            ("hint", "") => Self::Hint,
            ("undo", "") => Self::Undo,
            ("resign", "") => Self::Resign,
            ("claim", "") => Self::Claim,
            ("say", _) => Self::Say(text::first_word(line).1.into()),
            _ => return None,
        })
    }
}

pub(super) fn not_a_choice(line: &str) -> String {
    match text::excerpt(line).as_str() {
        "" => "Nothing was typed.".into(),
        typed => format!("\"{typed}\" is not one of the choices."),
    }
}
