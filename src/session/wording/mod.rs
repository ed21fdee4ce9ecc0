//! The sentences that the full screen and plain mode share. This file has the helpers for
//! grammar, and the sentences that explain the rules.

mod game;
mod remote;
mod solo;

pub(crate) use game::*;
pub(crate) use remote::*;
pub(crate) use solo::*;

use crate::game::{Hits, Rules, Sinking, Turn, notation};

pub(crate) fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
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

/// `a, b and c`.
pub(crate) fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    notation::join(items, "and")
}

pub(crate) fn rules_title(rules: &Rules) -> String {
    rules.preset().map_or_else(|| format!("Custom {}", rules.size()), |preset| capital(&preset))
}

/// The rules in force, a sentence each.
pub(crate) fn rules(rules: &Rules) -> Vec<String> {
    let lengths: Vec<_> = rules.ships().iter().map(|ship| ship.length().to_string()).collect();
    let mut sentences = vec![
        format!("The board is {}. Ship lengths: {}.", rules.size(), lengths.join(", ")),
        touching(rules.touching()).into(),
        turn_under(rules),
        sinking(rules.sinking()).into(),
    ];
    sentences.extend((rules.hits() != Hits::Plain).then(|| hits(rules.hits()).into()));
    sentences
}

/// How a turn goes. If sinkings are not announced, every ship counts as afloat, so the number of
/// shots is fixed.
fn turn_under(rules: &Rules) -> String {
    let shots = count(rules.ships().len(), "shot");
    match (rules.turn(), rules.sinking()) {
        (Turn::Salvo, Sinking::None) => {
            format!("Each turn has {shots}, however many ships are sunk.")
        }
        (Turn::Volley, Sinking::None) => {
            format!("Each turn you choose {shots}, then fire them all.")
        }
        (kind, _) => turn(kind).into(),
    }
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

pub(crate) fn hits(hits: Hits) -> &'static str {
    match hits {
        Hits::Plain => "A hit does not say which ship it struck.",
        Hits::Named => "Every hit names the ship that it struck.",
    }
}
