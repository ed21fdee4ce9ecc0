//! The sentences about a game between two machines: the link, the chat and the rematch.

use std::collections::HashSet;

use crate::game::{Rules, Shot, Side, text};
use crate::network::{ChatLine, Invitation, Message, OpenInvitation, Route, Seat};
use crate::session::record::Record;
use crate::session::wording::{does, rules, shot, who};
use crate::session::{Delay, LinkStatus, Rematch, Session, Stage, Wait};

/// The status to show before a link is open.
pub(crate) fn connecting(invitation: &Invitation) -> String {
    match (&invitation.route, invitation.seat) {
        (Route::Tcp(_), Seat::Host) => "Opening the port...".into(),
        (Route::Tcp(address), Seat::Guest) => format!("Calling {address}..."),
        (Route::Server, _) => "One moment...".into(),
    }
}

/// A line for each player who waits in the lobby, with the command that joins them.
pub(crate) fn lobby(list: &[OpenInvitation]) -> String {
    if list.is_empty() {
        return "Nobody is waiting just now. To wait for someone: host --open".into();
    }
    let line = |open: &OpenInvitation| format!("join {}  {}", open.code, open.description);
    list.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// The name, with a number if it is already `taken`, as in `Sam (2)`. The result is added to
/// `taken`.
pub(crate) fn distinct_name(name: &str, taken: &mut HashSet<String>) -> String {
    // If both players of a game had one name, the guest's has this number already.
    let stem = name.strip_suffix(" (2)").unwrap_or(name);
    let (mut name, mut number) = (stem.to_owned(), 1);
    while !taken.insert(text::fold(&name)) {
        number += 1;
        name = format!("{stem} ({number})");
    }
    name
}

/// Says whether the other machine's reports have been checked against its fleet.
pub(crate) fn verification(record: &Record) -> Option<String> {
    let (opponent, name) = (record.side().other(), record.opponent_name());
    record.remote()?;
    if record.game.fleet(opponent).is_some() {
        Some(format!("Fair play verified: every report matches {name}'s fleet."))
    } else {
        record.is_unsettled().then(|| format!("Unsettled until {name}'s fleet is checked."))
    }
}

/// What is wrong with the link, if anything.
pub(crate) fn link_trouble(session: &Session) -> Option<String> {
    let record = session.record();
    let (network, remote) = (session.network()?, record.remote()?);
    let (name, is_over) = (record.opponent_name(), session.stage() == Stage::Over);
    let (until, advice) = match network.is_resumable() {
        true => (" until you both resume", "Wait, or both resume later."),
        false => ("", "A guest of this server cannot resume later."),
    };
    if let Some(side) = remote.claimed_by {
        return Some(format!("{} claimed the game. It is unsettled{until}.", who(record, side)));
    }
    if session.can_claim() {
        let choice = if session.can_claim_win() { "claim the win" } else { "leave it unsettled" };
        return Some(format!("Nothing from {name} for a minute. Keep waiting, or {choice}."));
    }
    let is_silent = matches!(network.delay(), Delay::Silent | Delay::Gone);
    Some(match network.status() {
        _ if session.stage() == Stage::Waiting(Wait::Meeting) => return None,
        LinkStatus::InStep => return is_silent.then(|| format!("{name} has not answered...")),
        LinkStatus::Closed => "The link is closed.".into(),
        LinkStatus::DifferentGame => {
            format!("{name} has opened a different game. Both resume the same one.")
        }
        _ if is_over && remote.awaits_receipt => {
            format!("{name} may not have your fleet yet. {advice}")
        }
        _ if is_over => format!("{name} has left."),
        LinkStatus::Opening => format!("Waiting for {name} to resume the game..."),
        LinkStatus::Left if remote.is_host() && remote.is_open_to_newcomers() => {
            format!("{name} has left. Your invitation still stands.")
        }
        LinkStatus::Left if session.has_opponent_left() => {
            format!("{name} has left. After a minute, you can claim the win.")
        }
        LinkStatus::Left => format!("{name} has left. {advice}"),
        LinkStatus::Dropped if !remote.is_host() => "Link lost. Reconnecting...".into(),
        LinkStatus::Dropped => format!("Link lost. Waiting for {name} to reconnect..."),
    })
}

pub(crate) fn said(record: &Record, by: Side, line: &ChatLine) -> String {
    format!("{}: {line}", does(record, record.you(), by, "say"))
}

/// The note after a chat line of the player's that the other side may not have received.
pub(crate) fn unsent(session: &Session) -> &'static str {
    if session.can_chat() { " (not sent yet)" } else { " (not sent)" }
}

/// Why the player cannot chat.
pub(crate) fn no_chat(session: &Session) -> String {
    match session.network() {
        None => "chat is for a game with a friend who is elsewhere".into(),
        Some(_) => "that was not sent, as the link is closed".into(),
    }
}

/// Who has asked for a rematch over the network, if anyone.
pub(crate) fn rematch(session: &Session) -> Option<String> {
    let name = session.record().opponent_name();
    match session.rematch_offer() {
        Rematch::Unasked => None,
        Rematch::WeAsked => Some(format!("Waiting for {name}...")),
        Rematch::TheyAsked => Some(format!("{name} wants a rematch.")),
    }
}

/// The rules as they are told to a guest, who did not choose them. Classic rules need no telling.
pub(crate) fn hosts_rules(record: &Record) -> Option<Vec<String>> {
    (!record.remote()?.is_host() && *record.rules() != Rules::classic())
        .then(|| rules(record.rules()))
}

pub(crate) fn save_is_behind(record: &Record) -> String {
    format!("Your save is behind. By {}'s account, the game went on:", record.opponent_name())
}

/// The moves that a resumed save lacks, a sentence each.
pub(crate) fn missed_moves(session: &Session) -> Vec<String> {
    let (record, name) = (session.record(), session.record().opponent_name());
    let Some(network) = session.network() else { return Vec::new() };
    let sentence = |message: &Message| match message {
        Message::Fire { square, .. } => Some(format!("{name} fires at {square}.")),
        Message::Report { report, .. } => {
            Some(shot(record, record.you(), &Shot { by: record.side(), report: report.clone() }))
        }
        Message::Resign => Some(format!("{name} resigns.")),
        Message::Reveal { .. } if network.missed_our_resignation(record) => {
            Some("You resign.".into())
        }
        _ => None,
    };
    network.missed().iter().filter_map(sentence).collect()
}
