//! Games between two machines.

use std::collections::HashSet;

use crate::game::{Rules, Shot, Side, text};
use crate::network::{ChatLine, Invitation, Message, OpenInvitation, Route, Seat};
use crate::session::record::Record;
use crate::session::wording::{rules, shot, who};
use crate::session::{Delay, LinkStatus, Network, Outage, Rematch, Session, Stage, Wait};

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

/// The name, with a number if it is among those `taken`, to which it is then added: `Sam (2)`.
pub(crate) fn distinct_name(name: &str, taken: &mut HashSet<String>) -> String {
    // The guest in a game between two namesakes was given this number already.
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
    let name = session.record().opponent_name();
    let is_guest = session.record().remote()?.invitation.seat == Seat::Guest;
    let (until, advice) = match session.network()?.is_resumable() {
        true => (" until you both resume", "Wait, or both resume later."),
        false => ("", "A guest of this server cannot resume later."),
    };
    if let Some(side) = session.record().claimed_by() {
        let who = who(session.record(), side);
        return Some(format!("{who} claimed the game. It is unsettled{until}."));
    }
    if session.can_claim() {
        let choice = if session.can_claim_win() { "claim the win" } else { "leave it unsettled" };
        return Some(format!("Nothing from {name} for a minute. Keep waiting, or {choice}."));
    }
    let is_silent = matches!(session.network()?.delay(), Delay::Silent | Delay::Gone);
    let outage = match session.network()?.status() {
        _ if session.stage() == Stage::Waiting(Wait::Meeting) => return None,
        LinkStatus::InStep => return is_silent.then(|| format!("{name} has not answered...")),
        LinkStatus::Closed => return Some("The link is closed.".into()),
        LinkStatus::DifferentGame => {
            return Some(format!("{name} has opened a different game. Both resume the same one."));
        }
        LinkStatus::Down(outage) => outage,
    };
    Some(match (outage, session.stage()) {
        (_, Stage::Over) if session.record().awaits_receipt() => {
            format!("{name} may not have your fleet yet. {advice}")
        }
        (_, Stage::Over) => format!("{name} has left."),
        (Outage::Opening, _) => format!("Waiting for {name} to resume the game..."),
        (Outage::Left, _) if !is_guest && session.record().remote()?.is_open_to_newcomers() => {
            format!("{name} has left. Your invitation still stands.")
        }
        (Outage::Left, _) if session.has_been_left() => {
            format!("{name} has left. After a minute, you can claim the win.")
        }
        (Outage::Left, _) => format!("{name} has left. {advice}"),
        (Outage::Dropped, _) if is_guest => "Link lost. Reconnecting...".into(),
        (Outage::Dropped, _) => format!("Link lost. Waiting for {name} to reconnect..."),
    })
}

pub(crate) fn said(record: &Record, by: Side, line: &ChatLine) -> String {
    if by == record.side() {
        format!("You say: {line}")
    } else {
        format!("{} says: {line}", record.names[by])
    }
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

/// The rules for a guest, who did not choose them, unless they are the classic ones.
pub(crate) fn hosts_rules(record: &Record) -> Option<Vec<String>> {
    let is_guest = record.remote()?.invitation.seat == Seat::Guest;
    (is_guest && *record.rules() != Rules::classic()).then(|| rules(record.rules()))
}

pub(crate) fn save_is_behind(record: &Record) -> String {
    format!("Your save is behind. By {}'s account, the game went on:", record.opponent_name())
}

/// The moves that a resumed save lacks, a sentence each.
pub(crate) fn missed_moves(session: &Session) -> Vec<String> {
    let (record, name) = (session.record(), session.record().opponent_name());
    let missed = session.network().map_or(&[][..], Network::missed);
    let we_resigned =
        session.network().is_some_and(|network| network.missed_our_resignation(record));
    let sentence = |message: &Message| match message {
        Message::Fire { square, .. } => Some(format!("{name} fires at {square}.")),
        Message::Report { report, .. } => {
            Some(shot(record, record.you(), &Shot { by: record.side(), report: report.clone() }))
        }
        Message::Resign => Some(format!("{name} resigns.")),
        Message::Reveal { .. } if we_resigned => Some("You resign.".into()),
        _ => None,
    };
    missed.iter().filter_map(sentence).collect()
}
