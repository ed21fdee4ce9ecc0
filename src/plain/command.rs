//! The words that can be typed instead of a move, and when a script's lines are taken.
//!
//! A person types when asked, but a script's lines are all there from the start, and must wait for
//! their turn.

use super::console::{Reading, Typed};
use crate::game::text;
use crate::network::Seat;
use crate::session::{Delay, LinkStatus, Network, Rematch, Session, Stage, Wait};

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

/// How much of a script to read now. Nothing is read while the other machine owes a reply, or the
/// script's end could cut the game short. Once the other player has left, the script is read ahead,
/// to see whether it ends before there is anything to wait for.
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
        Typed::Line(line) => match PlainCommand::parse(line) {
            Some(PlainCommand::Help) => true,
            Some(PlainCommand::Say(_)) => is_in_step(session),
            Some(PlainCommand::Resign) => delay(session) != Delay::Usual,
            _ => false,
        },
        Typed::Bad(_) | Typed::Quit => true,
        Typed::End => !is_in_step(session) || delay(session) == Delay::Slow,
    }
}

pub(super) fn delay(session: &Session) -> Delay {
    session.network().map(Network::delay).unwrap_or_default()
}

fn is_in_step(session: &Session) -> bool {
    session.network().map(Network::status) == Some(LinkStatus::InStep)
}

/// Whether the other machine owes an automatic answer, which does not wait for its player.
fn is_reply_due(session: &Session) -> bool {
    let Some(remote) = session.record().remote() else { return false };
    let is_prompt = is_in_step(session) && delay(session) == Delay::Usual;
    match session.stage() {
        // A guest's call always ends in a connection or an error.
        Stage::Waiting(Wait::Meeting) => remote.invitation.seat == Seat::Guest,
        Stage::Waiting(Wait::Report | Wait::Reveal) => is_prompt,
        Stage::Over => is_prompt && remote.awaits_receipt,
        _ => false,
    }
}
