//! What the player asks for, by a key or by a line. The full screen and plain mode read lines alike.

use super::written::WrittenReport;
use crate::game::notation::NotationError;
use crate::game::{Rules, Square, text};
use crate::session::PaperChange;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PaperInput {
    /// The friend's answer to a shot.
    Answer(WrittenReport),
    /// Change an earlier answer to this, and keep those after it.
    Fix(WrittenReport),
    /// Take this square's answer out, and keep those after it.
    Erase(Square),
    /// A square and no more, to which the reply is a question.
    Point(Square),
    /// Something that needs no check.
    Change(PaperChange),
}

impl PaperInput {
    pub(crate) fn parse(line: &str, rules: &Rules) -> Result<Self, NotationError> {
        let line = text::clean(line);
        let change = |change| Ok(Self::Change(change));
        let (word, rest) = text::first_word(&line);
        match (text::fold(word).as_str(), text::fold(rest).as_str()) {
            ("undo", "") => change(PaperChange::Undo),
            ("new", "") => change(PaperChange::NewGame),
            ("end" | "lost" | "resign", "") => change(PaperChange::End),
            ("odds", "") => change(PaperChange::ShowOdds(true)),
            ("no", "odds") => change(PaperChange::ShowOdds(false)),
            ("undo", square) => square.parse().map(Self::Erase),
            ("fix", "") => Err(NotationError::Empty),
            ("fix", _) => Self::square_or(Self::Fix, rest, rules),
            _ => Self::square_or(Self::Answer, &line, rules),
        }
    }

    fn square_or(
        input: fn(WrittenReport) -> Self,
        line: &str,
        rules: &Rules,
    ) -> Result<Self, NotationError> {
        let report = WrittenReport::parse(line, rules).map(input);
        report.or_else(|cause| line.parse().map(Self::Point).or(Err(cause)))
    }
}
