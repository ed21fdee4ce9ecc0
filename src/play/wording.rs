//! The sentences that the screen and plain mode share.

use crate::game::{Ending, Outcome, Rules, Shot, Side, Sinking, Square, Turn};
use crate::odds::Odds;
use crate::play::link_protocol::Seat;
use crate::play::record::{Record, Score};
use crate::play::session::{LinkStatus, Outage, Rematch, Session, Stage, Wait};

/// A shot as told to `you`, or to an onlooker.
pub(crate) fn shot(record: &Record, you: Option<Side>, Shot { by, report }: &Shot) -> String {
    let outcome = match &report.outcome {
        Outcome::Miss => "miss.".into(),
        Outcome::Hit => "hit.".into(),
        Outcome::Sunk { ship, .. } => match you {
            Some(you) if you == *by => format!("hit, you sunk my {ship}!"),
            Some(_) => format!("hit, your {ship} is sunk!"),
            None => format!("hit, {}'s {ship} is sunk!", record.names[by.other()]),
        },
    };
    format!("{} at {}: {outcome}", does(record, you, *by, "fire"), report.square)
}

/// `You fire` or `Captain fires`.
fn does(record: &Record, you: Option<Side>, side: Side, verb: &str) -> String {
    if you == Some(side) {
        format!("You {verb}")
    } else {
        format!("{} {verb}s", record.names[side])
    }
}

/// `You`, or the side's name.
pub(crate) fn who(record: &Record, side: Side) -> String {
    if record.you() == Some(side) { "You".into() } else { record.names[side].to_string() }
}

pub(crate) fn fleet_title(record: &Record, side: Side) -> String {
    if record.you() == Some(side) { "Your fleet".into() } else { record.names[side].to_string() }
}

pub(crate) fn place_your_fleet(record: &Record, side: Side) -> String {
    format!("Place your fleet{}", by_name(record, side))
}

pub(crate) fn your_turn(record: &Record, side: Side) -> String {
    let salvo = match record.rules().turn() {
        Turn::Salvo => format!(", {} left", count(record.game.shots_left(), "shot")),
        Turn::Volley => format!(", {} at once", count(record.game.shots_at_once(), "shot")),
        Turn::Single | Turn::Streak => String::new(),
    };
    format!("Your turn{}{salvo}.", by_name(record, side))
}

/// In a hot seat, "you" needs a name.
fn by_name(record: &Record, side: Side) -> String {
    if record.is_hot_seat() { format!(", {}", record.names[side]) } else { String::new() }
}

/// Who won and how.
pub(crate) fn ending(record: &Record) -> Option<String> {
    let (ending, you) = (record.game.ending()?, record.you());
    let winner = ending.winner();
    let shots = count(record.score(winner).shots, "shot");
    let lost = you == Some(winner.other());
    let wins = does(record, you, winner, "win");
    Some(match ending {
        Ending::Victory { .. } if lost => {
            format!("You lose. {} sank your fleet in {shots}.", record.names[winner])
        }
        Ending::Victory { .. } => format!("{wins} in {shots}!"),
        _ if lost => "You lose by resignation.".into(),
        Ending::Resignation { loser } => format!("{wins}! {} resigned.", record.names[*loser]),
        Ending::Forfeit { loser, reason } => {
            format!("{wins} by forfeit. {} {reason}.", record.names[*loser])
        }
    })
}

/// Whether the other machine's reports have been borne out.
pub(crate) fn verification(record: &Record) -> Option<String> {
    let (opponent, name) = (record.side().other(), record.opponent_name());
    record.remote()?;
    if record.game.fleet(opponent).is_some() {
        Some(format!("Fair play verified: every report matches {name}'s fleet."))
    } else if record.is_overdue() {
        Some("A late reveal undoes this. Wait, or both resume later.".into())
    } else {
        (!record.is_finished())
            .then(|| format!("Waiting for {name}'s fleet, to check the reports..."))
    }
}

pub(crate) fn score(record: &Record, side: Side) -> String {
    let score @ Score { shots, hits } = record.score(side);
    let assisted = if record.assisted[side] { ", assisted" } else { "" };
    let (shots, hits, rate) = (count(shots, "shot"), count(hits, "hit"), percent(score.hit_rate()));
    format!("{}: {shots}, {hits} ({rate} accuracy){assisted}", who(record, side))
}

/// What is wrong with the link, if anything.
pub(crate) fn link_trouble(session: &Session) -> Option<String> {
    let name = session.record().opponent_name();
    let is_guest = session.record().remote()?.invitation.seat == Seat::Guest;
    let outage = match session.network()?.status() {
        _ if session.stage() == Stage::Waiting(Wait::Meeting) => return None,
        LinkStatus::InStep => return None,
        LinkStatus::Closed => return Some("The link is closed.".into()),
        LinkStatus::DifferentGame => {
            return Some(format!("{name} has opened a different game. Both resume the same one."));
        }
        LinkStatus::Down(outage) => outage,
    };
    Some(match (outage, session.stage()) {
        (Outage::Left | Outage::Opening, Stage::Waiting(Wait::Reveal)) => {
            format!("{name} is away.")
        }
        (Outage::Dropped, Stage::Waiting(Wait::Reveal)) => "Link lost. Reconnecting...".into(),
        (_, Stage::Over) => format!("{name} has left."),
        (Outage::Opening, _) => format!("Waiting for {name} to resume the game..."),
        (Outage::Left, _) => format!("{name} has left. Wait, or both resume later."),
        (Outage::Dropped, _) if is_guest => "Link lost. Reconnecting...".into(),
        (Outage::Dropped, _) => format!("Link lost. Waiting for {name} to reconnect..."),
    })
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

/// What the Admiral has learned from, if anything.
pub(crate) fn studied(record: &Record) -> Option<String> {
    let fleets = record.computer()?.dossier.fleets();
    (fleets > 0).then(|| format!("The Admiral has studied {} of yours.", count(fleets, "fleet")))
}

pub(crate) fn best_shot(odds: &Odds) -> String {
    odds.best().map_or_else(String::new, |best| format!("Best: {}", chance(odds, best)))
}

/// `E5 21%`, marked as a guess if the odds were sampled.
pub(crate) fn chance(odds: &Odds, square: Square) -> String {
    let about = if odds.layouts().is_none() { "about " } else { "" };
    format!("{square} {about}{}", percent(odds.chance(square)))
}

/// `Classic, against Captain`.
pub(crate) fn matchup(record: &Record) -> String {
    let first = if record.is_hot_seat() {
        format!("{} ", record.names[Side::First])
    } else {
        String::new()
    };
    format!("{}, {first}against {}", rules_title(record.rules()), record.opponent_name())
}

pub(crate) fn rules_title(rules: &Rules) -> String {
    rules.preset().map_or_else(|| format!("Custom {}", rules.size()), |preset| capital(&preset))
}

/// The rules in force, a sentence each.
pub(crate) fn rules(rules: &Rules) -> [String; 4] {
    let lengths: Vec<_> = rules.ships().iter().map(|ship| ship.length().to_string()).collect();
    [
        format!("The board is {}. Ship lengths: {}.", rules.size(), lengths.join(", ")),
        touching(rules.touching()).into(),
        turn(rules.turn()).into(),
        sinking(rules.sinking()).into(),
    ]
}

pub(crate) fn touching(allowed: bool) -> &'static str {
    if allowed {
        "Ships may touch, but never overlap."
    } else {
        "No two ships touch, not even at a corner."
    }
}

pub(crate) fn turn(turn: Turn) -> &'static str {
    match turn {
        Turn::Single => "Each turn is one shot.",
        Turn::Streak => "After a hit you fire again.",
        Turn::Salvo => "Each turn has one shot for each of your ships afloat.",
        Turn::Volley => "Each turn you choose a shot for each ship afloat, then fire them all.",
    }
}

pub(crate) fn sinking(sinking: Sinking) -> &'static str {
    match sinking {
        Sinking::Cells => "A sinking names the ship and shows its squares.",
        Sinking::Name => "A sinking names the ship, but not where it lay.",
        Sinking::None => "A sinking is reported as a hit. Only the end is announced.",
    }
}

pub(crate) fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

/// `+1.5`, and never `-0.0`.
pub(crate) fn luck(hits: f64) -> String {
    format!("{:+.1}", (hits * 10.0).round() / 10.0 + 0.0)
}

/// `1 shot`, `2 shots`.
pub(crate) fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn capital(text: &impl ToString) -> String {
    let text = text.to_string();
    let mut chars = text.chars();
    chars.next().map_or_else(String::new, |first| first.to_uppercase().chain(chars).collect())
}

/// An error's cause as a sentence of its own.
pub(crate) fn sentence(cause: &impl ToString) -> String {
    format!("{}.", capital(cause))
}
