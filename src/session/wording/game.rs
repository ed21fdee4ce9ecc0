//! The sentences about a game: its shots, turns and result.

use std::fmt::Display;

use super::{attempt_title, count, percent, rules_title, shots_and_par};
use crate::game::{Ending, Game, Outcome, Report, Shot, Side, Sinking, Square, Turn, Volley};
use crate::odds::Odds;
use crate::session::record::{Opponent, Record, Score};

/// A shot as it is told to the player of the side `you`, or to an onlooker if that is `None`.
pub(crate) fn shot(record: &Record, you: Option<Side>, Shot { by, report }: &Shot) -> String {
    let outcome = match &report.outcome {
        Outcome::Miss => "miss.".into(),
        Outcome::Hit => match &report.ship_hit {
            None => "hit.".into(),
            Some(ship) if you == Some(by.other()) => format!("hit on your {ship}."),
            Some(ship) => format!("hit on the {ship}."),
        },
        Outcome::Sunk { ship, .. } => match you {
            Some(you) if you == *by => format!("hit, the {ship} is sunk!"),
            Some(_) => format!("hit, your {ship} is sunk!"),
            None => format!("hit, {}'s {ship} is sunk!", record.names[by.other()]),
        },
    };
    format!("{} at {}: {outcome}", does(record, you, *by, "fire"), report.square)
}

/// Why the player is asked before a saved game's program is run.
pub(crate) fn unapproved_command(record: &Record) -> String {
    let command = record.computer().map(|computer| computer.bot.to_string()).unwrap_or_default();
    format!("This game is against {command}, and its save does not say from which folder.")
}

/// The traditional answer of the side that was fired at.
pub(crate) fn answer(report: &Report) -> String {
    match (&report.outcome, report.ship()) {
        (Outcome::Miss, _) => "Miss.".into(),
        (Outcome::Hit, None) => "Hit.".into(),
        (Outcome::Hit, Some(ship)) => format!("A hit on my {ship}."),
        (Outcome::Sunk { ship, .. }, _) => format!("A hit, you sunk my {ship}!"),
    }
}

pub(crate) fn quote(record: &Record, speaker: Side, words: &str) -> String {
    format!("{}: \"{words}\"", record.names[speaker])
}

/// A subject and its verb, as in `You fire` or `Captain fires`.
pub(super) fn does(record: &Record, you: Option<Side>, side: Side, verb: &str) -> String {
    let name = &record.names[side];
    if you == Some(side) { format!("You {verb}") } else { format!("{name} {verb}s") }
}

/// `You`, or the side's name.
pub(crate) fn who(record: &Record, side: Side) -> String {
    if record.you() == Some(side) { "You".into() } else { record.names[side].to_string() }
}

pub(crate) fn fleet_title(record: &Record, side: Side) -> String {
    match &record.names[side] {
        _ if record.you() == Some(side) => "Your fleet".into(),
        name if record.is_hot_seat() => format!("{name}'s fleet"),
        name => name.to_string(),
    }
}

/// The heading of the sea that a side fires at.
pub(crate) fn target_title(record: &Record, side: Side) -> String {
    let name = &record.names[side];
    if record.is_hot_seat() { format!("{name}'s shots") } else { "Enemy waters".into() }
}

/// What is said in a hot seat before a side's fleet is shown.
pub(crate) fn look_away(record: &Record, side: Side) -> [String; 2] {
    let (name, other) = (&record.names[side], &record.names[side.other()]);
    [format!("Look away, {other}!"), format!("{name}, press Enter to see your fleet.")]
}

pub(crate) fn place_your_fleet(record: &Record, side: Side) -> String {
    format!("Place your fleet{}", by_name(record, side))
}

pub(crate) fn your_turn(record: &Record, side: Side) -> String {
    let salvo = match record.rules().turn() {
        Turn::Salvo => format!(", {} left", count(record.game.shots_left(), "shot")),
        Turn::Volley if record.game.shots_at_once() == 1 => ", 1 shot".into(),
        Turn::Volley => format!(", {} at once", count(record.game.shots_at_once(), "shot")),
        Turn::Single | Turn::Streak => String::new(),
    };
    format!("Your turn{}{salvo}.", by_name(record, side))
}

/// What is left to do before a volley is fired, if this turn is one.
pub(crate) fn volley(game: &Game, volley: &Volley) -> Option<String> {
    let (wanted, chosen) = (game.shots_at_once(), volley.squares().len());
    match chosen {
        _ if wanted == 1 => None,
        0 => Some(format!(
            "Choose {wanted} squares with Enter. None is answered until all are fired."
        )),
        _ if chosen < wanted => {
            Some(format!("{chosen} of {wanted} chosen. Backspace takes one back."))
        }
        _ => Some(format!("All {wanted} chosen. Enter fires them, and Backspace takes one back.")),
    }
}

/// `, Ann` in a hot seat, where "you" could be either player. Otherwise it is empty.
fn by_name(record: &Record, side: Side) -> String {
    if record.is_hot_seat() { format!(", {}", record.names[side]) } else { String::new() }
}

/// Who won and how.
pub(crate) fn ending(record: &Record) -> Option<String> {
    if record.is_unsettled() {
        return Some(unsettled_ending(record));
    }
    let (ending, you) = (record.game.ending()?, record.you());
    let (winner, fired) = (ending.winner(), record.game.shots().len());
    if let Some(attempt) = record.attempt() {
        return Some(match winner {
            Side::First => format!("You sank the fleet in {}.", shots_and_par(fired, attempt)),
            Side::Second => format!("You gave up after {}.", count(fired, "shot")),
        });
    }
    if let Some(afloat) = left_afloat(record) {
        return Some(format!("The game ended after {}, with {afloat}.", count(fired, "shot")));
    }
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

/// Why an unsettled game stopped, without naming a winner.
fn unsettled_ending(record: &Record) -> String {
    match record.game.ending() {
        Some(&Ending::Victory { winner }) => {
            let (name, shots) = (record.opponent_name(), count(record.score(winner).shots, "shot"));
            let whose = if winner == record.side() { format!("{name}'s") } else { "your".into() };
            format!("{} sank {whose} fleet in {shots}.", who(record, winner))
        }
        Some(&Ending::Resignation { loser }) => format!("{} resigned.", who(record, loser)),
        Some(Ending::Forfeit { .. }) | None => "The game was claimed as abandoned.".into(),
    }
}

/// `You: 40 shots, 17 hits (43% hit rate)`.
pub(crate) fn score(record: &Record, side: Side) -> String {
    let score @ Score { shots, hits } = record.score(side);
    let assisted = if record.assisted[side] { ", assisted" } else { "" };
    let (shots, hits, rate) = (count(shots, "shot"), count(hits, "hit"), percent(score.hit_rate()));
    format!("{}: {shots}, {hits} ({rate} hit rate){assisted}", who(record, side))
}

/// How many of the player's fleets the Admiral has studied, if any.
pub(crate) fn studied(record: &Record) -> Option<String> {
    let fleets = record.computer()?.dossier.fleets();
    (fleets > 0).then(|| format!("The Admiral has studied {} of yours.", count(fleets, "fleet")))
}

/// How a game on paper stood, if it was ended before every ship was sunk: `2 ships afloat`.
fn left_afloat(record: &Record) -> Option<String> {
    let afloat = record.game.chart(Side::Second).afloat().len();
    (record.is_on_paper() && afloat > 0).then(|| match record.rules().sinking() {
        Sinking::None => "ships afloat".into(),
        Sinking::Cells | Sinking::Name => format!("{} afloat", count(afloat, "ship")),
    })
}

pub(crate) fn best_shot(odds: &Odds, advice: Option<Square>) -> String {
    advice.map_or_else(String::new, |best| format!("Best: {}", chance(odds, best)))
}

/// `E5 21%`, with "about" or "maybe" if the odds were sampled and not counted exactly.
pub(crate) fn chance(odds: &Odds, square: Square) -> String {
    let warning = match odds.layouts() {
        Some(_) => "",
        None if odds.is_rough() => "maybe ",
        None => "about ",
    };
    format!("{square} {warning}{}", odds.percent(square))
}

/// The rules and the opponent, as in `Classic, against Captain`.
pub(crate) fn matchup(record: &Record) -> String {
    let rules = rules_title(record.rules());
    let [first, other] = record.sides().map(|side| &record.names[side]);
    match &record.opponent {
        Opponent::Solo(attempt) => attempt_title(attempt),
        Opponent::Paper(_) => format!("{rules}, on paper"),
        Opponent::Challenged => "A challenge for a friend".into(),
        Opponent::HotSeat | Opponent::Target => format!("{rules}, {first} against {other}"),
        Opponent::Computer(_) | Opponent::Remote(_) => format!("{rules}, against {other}"),
    }
}

/// The first line of a review in text.
pub(crate) fn heading(record: &Record) -> String {
    format!("{}. {}", matchup(record), ending(record).unwrap_or_default())
}

/// The score of a match between two people, once a game has been won: `Ann 2, Bob 1`.
pub(crate) fn match_score(record: &Record) -> Option<String> {
    let wins = record.wins();
    let is_match = record.is_hot_seat() || record.remote().is_some();
    let tallies = record.sides().map(|side| tally(&record.names[side].to_string(), wins[side]));
    (is_match && wins != Default::default()).then(|| tallies.join(", "))
}

/// A player's wins, as in `Ann 2`. A colon keeps them apart from a name that ends in a number.
pub(crate) fn tally(name: &str, wins: impl Display) -> String {
    let colon = if name.ends_with(char::is_numeric) { ":" } else { "" };
    format!("{name}{colon} {wins}")
}

pub(crate) fn took_hint(record: &Record, side: Side) -> String {
    format!("{} has taken a hint, and is playing assisted.", record.names[side])
}
