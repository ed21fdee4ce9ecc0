//! What to do with a typed line during a game: which words are commands rather than moves, and when
//! a script's next line may be taken.
//!
//! A person types when asked. A script's lines are all there from the start, so each must be held
//! back until the game is ready for it.

use std::error::Error;

use super::console::Reading;
use super::line_reader::Typed;
use crate::game::text;
use crate::network::Seat;
use crate::session::{Delay, LinkStatus, Network, Rematch, Session, Stage, Wait};

/// Why a typed line was refused. Unlike other errors it ends nothing: the player is told, and asked
/// again.
pub(super) type Refusal = Box<dyn Error>;

/// A word that can be typed instead of a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Help,
    Board,
    Fleet,
    Status,
    /// `row 5` or `column e`. It holds the label, which is the `5` or the `e`.
    RowOrColumn(String),
    Hint,
    Undo,
    Resign,
    Claim,
    Say(String),
}

impl Command {
    pub(super) fn parse(line: &str) -> Option<Self> {
        Some(match text::first_word(&text::fold(line)) {
            ("help" | "?", "") => Self::Help,
            ("board" | "boards", "") => Self::Board,
            ("fleet", "") => Self::Fleet,
            ("status", "") => Self::Status,
            ("row" | "column" | "col", label) => Self::RowOrColumn(label.into()),
            ("hint", "") => Self::Hint,
            ("undo", "") => Self::Undo,
            ("resign", "") => Self::Resign,
            ("claim", "") => Self::Claim,
            ("say", _) => Self::Say(text::first_word(line).1.into()),
            _ => return None,
        })
    }
}

/// Why a line that answers no question is refused.
pub(super) fn not_a_choice(line: &str) -> String {
    match text::excerpt(line).as_str() {
        "" => "nothing was typed".into(),
        typed => format!("\"{typed}\" is not one of the choices"),
    }
}

/// How much of a script to read now. Nothing is read while the other machine owes a reply, or the
/// script's end could cut the game short. Once the other player has left, the script is read ahead:
/// if it ends or quits further on, there is no point in waiting for that player to come back.
pub(super) fn script_reading(session: &Session) -> Reading {
    match session.network().map(Network::status) {
        _ if is_reply_due(session) => Reading::Nothing,
        Some(LinkStatus::Left) => Reading::Ahead,
        _ => Reading::NextLine,
    }
}

/// Whether to take a script's next line now. A move waits for the player's turn, and the end of the
/// script waits as long as the other side may still finish the game.
pub(super) fn is_script_due(next: &Typed, session: &Session) -> bool {
    let is_waiting =
        matches!(session.stage(), Stage::Waiting(_)) || session.rematch_offer() == Rematch::WeAsked;
    match next {
        Typed::Line(_) | Typed::End if session.stage() == Stage::Over && is_reply_due(session) => {
            false
        }
        _ if !is_waiting => true,
        Typed::Line(line) => match Command::parse(line) {
            Some(Command::Help) => true,
            Some(Command::Say(_)) => is_in_step(session),
            Some(Command::Resign) => delay(session) != Delay::Usual,
            _ => false,
        },
        Typed::Bad(_) | Typed::Quit => true,
        Typed::End => !is_in_step(session) || delay(session) == Delay::Slow,
    }
}

/// How long the other machine has kept the game waiting. A local game has the usual delay.
pub(super) fn delay(session: &Session) -> Delay {
    session.network().map(Network::delay).unwrap_or_default()
}

/// Whether the link is up, and both machines agree on the moves so far.
fn is_in_step(session: &Session) -> bool {
    session.network().map(Network::status) == Some(LinkStatus::InStep)
}

/// Whether the other machine owes an automatic answer, which does not wait for its player.
fn is_reply_due(session: &Session) -> bool {
    let Some(remote) = session.record().remote() else { return false };
    let is_responsive = is_in_step(session) && delay(session) == Delay::Usual;
    match session.stage() {
        // A guest's call always ends in a connection or an error.
        Stage::Waiting(Wait::Meeting) => remote.invitation.seat == Seat::Guest,
        Stage::Waiting(Wait::Report | Wait::Reveal) => is_responsive,
        Stage::Over => is_responsive && remote.awaits_receipt,
        _ => false,
    }
}
