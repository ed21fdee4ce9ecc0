//! `games.drills`: the positions that are still to be solved, and the hashes of the games whose
//! mistakes have already been added.
//!
//! ```text
//! battleship drills 1
//! seen 5f0c1b7e9a3d2c48
//!
//! drill own dropped 0.62 2026-03-01
//! game 4x4 touching=yes turn=single sinking=cells
//! ship 3 Cruiser
//! shot B2 hit
//! ```
//!
//! A `drill` line says whose mistake it was, its kind, its cost, and any day on which it was
//! missed.

use anyhow::{Context, Result, ensure};
use jiff::civil::Date;

use super::resume::finished_saves;
use super::{MAX_FILE_BYTES, Store, files};
use crate::coach::drill::{Card, Deck, DrillRequest, Origin, Round};
use crate::coach::review::Review;
use crate::game::notation::{self, RulesDraft};
use crate::game::{Chart, Report, text};
use crate::rng;
use crate::session::record::Record;

const FILE: &str = "games.drills";
const HEADING: &str = "battleship drills 1";
/// Games that were never reviewed are looked for among this many of the latest.
const LATEST_GAMES_SEARCHED: usize = 10;

impl Store {
    /// Deals a round of drills. There is also a warning if `games.drills` cannot be read or
    /// written.
    pub(crate) fn deal(
        &self,
        request: DrillRequest,
        today: Date,
        seed: u64,
    ) -> (Round, Option<String>) {
        let (mut deck, mut note) = match self.read_deck() {
            Ok(deck) => (deck, None),
            Err(cause) => (Deck::default(), Some(cause)),
        };
        if let DrillRequest::Due(kind) = request
            && deck.is_short(kind, today)
            && let Some(record) = &self.newest_not_seen(&deck)
        {
            // The player is waiting, so only one game is reviewed.
            let review = Review::of_shots(&record.game, record.side());
            deck.add_game(record.shots_hash(), cards(record, &review));
            note = note.or(self.keep_review(record, &review).err());
        }
        (deck.deal(request, today, &mut rng::stream(seed, 0)), note.map(complaint))
    }

    /// Saves the grade and the mistakes from the review of one of the player's games, so that the
    /// statistics and the drills need not review it again.
    pub(crate) fn keep_review(&self, record: &Record, review: &Review) -> Result<()> {
        // The shots in a hot seat may be someone else's.
        if record.you().is_none() {
            return Ok(());
        }
        self.keep_grade(record, review);
        self.change_deck(|deck| deck.add_game(record.shots_hash(), cards(record, review)))
    }

    /// Notes that a card was solved, or else the day on which it was `missed`. Returns a warning if
    /// that cannot be saved.
    pub(crate) fn note_drill(&self, card: &Card, missed: Option<Date>) -> Option<String> {
        self.change_deck(|deck| deck.note(card, missed)).err().map(complaint)
    }

    /// The latest game whose mistakes have not been added to the deck, if it is quick to review.
    fn newest_not_seen(&self, deck: &Deck) -> Option<Record> {
        let latest = finished_saves(self.last_played_first().value).take(LATEST_GAMES_SEARCHED);
        latest.map(|saved| saved.record).find(|record| {
            record.you().is_some()
                && Review::is_quick(record.rules())
                && !deck.games.contains(&record.shots_hash())
        })
    }

    fn change_deck(&self, change: impl FnOnce(&mut Deck)) -> Result<()> {
        let Ok(file) = self.beside(FILE) else { return Ok(()) };
        let _lock = self.lock_for_writing();
        let before = self.read_deck()?;
        let mut deck = before.clone();
        change(&mut deck);
        if deck != before {
            files::replace(&file, &write(&deck)).context(FILE)?;
        }
        Ok(())
    }

    fn read_deck(&self) -> Result<Deck> {
        let Ok(file) = self.beside(FILE) else { return Ok(Deck::default()) };
        files::read_or_empty(&file, MAX_FILE_BYTES).and_then(|text| parse(&text)).context(FILE)
    }
}

fn complaint(cause: anyhow::Error) -> String {
    format!("Drills will not be remembered: {cause:#}")
}

fn cards(record: &Record, review: &Review) -> Vec<Card> {
    Card::from_review(record, review, record.side())
}

/// A damaged position is skipped. A file with another heading is an error, so it is never
/// overwritten.
fn parse(file: &str) -> Result<Deck> {
    let mut lines = file.lines().map(str::trim).filter(|line| !line.is_empty());
    let heading = lines.next().unwrap_or(HEADING);
    ensure!(heading == HEADING, "its first line is not \"{HEADING}\"; delete it to start afresh");
    let lines: Vec<(&str, &str)> = lines.map(text::first_word).collect();
    let seen = lines.iter().filter(|(word, _)| *word == "seen");
    Ok(Deck {
        games: seen.filter_map(|(_, key)| u64::from_str_radix(key, 16).ok()).collect(),
        cards: lines.chunk_by(|_, (next, _)| *next != "drill").filter_map(parse_card).collect(),
    })
}

/// Reads one position from its lines, each split into its first word and the rest.
fn parse_card(lines: &[(&str, &str)]) -> Option<Card> {
    let [("drill", about), ("game", game), rest @ ..] = lines else { return None };
    let lines_of = |wanted| rest.iter().filter(move |(word, _)| *word == wanted).map(|line| line.1);
    let mut rules = RulesDraft::from_game_line(game).ok()?;
    lines_of("ship").try_for_each(|ship| rules.add_ship(ship)).ok()?;
    let mut chart = Chart::new(&rules.finish().ok()?);
    for report in lines_of("shot") {
        chart.record(Report::parse(report, chart.rules()).ok()?).ok()?;
    }

    let mut words = about.split_whitespace();
    Some(Card {
        chart,
        origin: if words.next()? == "bot" { Origin::Bot } else { Origin::Own },
        mistake: words.next()?.parse().ok()?,
        cost: words.next()?.parse().ok().filter(|cost| (0.0..=1.0).contains(cost))?,
        missed: words.next().map(str::parse).transpose().ok()?,
    })
}

fn write(deck: &Deck) -> String {
    let mut lines = vec![HEADING.to_owned()];
    lines.extend(deck.games.iter().map(|key| format!("seen {key:016x}")));
    for Card { chart, mistake, cost, origin, missed } in &deck.cards {
        let origin = if *origin == Origin::Bot { "bot" } else { "own" };
        let missed = missed.map(|day| format!(" {day}")).unwrap_or_default();
        lines.push(format!("\ndrill {origin} {mistake} {cost:.2}{missed}"));
        lines.extend(notation::rule_lines(chart.rules()));
        lines.extend(chart.reports().iter().map(|report| format!("shot {report}")));
    }
    lines.join("\n") + "\n"
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;
    use crate::coach::Mistake;

    const FROZEN: &str = include_str!("../../tests/saves/version-1-games.drills");

    #[test]
    fn the_first_version_reads_back_whole() {
        let deck = parse(FROZEN).unwrap();
        let [own, bots] = &deck.cards[..] else { panic!("{deck:?}") };
        assert_eq!((own.mistake, own.cost, own.missed), (Mistake::DroppedHit, 0.62, None));
        assert_eq!((&bots.origin, bots.missed), (&Origin::Bot, Some(date(2026, 3, 1))));
        assert_eq!((deck.games.len(), bots.chart.afloat().len()), (2, 1));
        assert_eq!(write(&deck), FROZEN.replace('\r', ""));
    }

    #[test]
    fn a_damaged_position_is_passed_over_and_another_kind_of_file_is_refused() {
        for (good, bad) in [("0.62", "NaN"), ("dropped", "lazy"), ("B2 hit", "Z9 hit")] {
            assert_eq!(parse(&FROZEN.replace(good, bad)).unwrap().cards.len(), 1, "{bad}");
        }
        assert!(parse(&FROZEN.replace("drills 1", "drills 2")).is_err());
    }
}
