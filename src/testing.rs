//! Shorthand shared by the unit tests.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use strum::VariantArray;

use crate::bot::Level;
use crate::game::{
    Chart, Fleet, Game, Hits, Report, Rules, Side, Sinking, Size, Square, Turn, notation,
};
use crate::outside_bot::BotSpec;
use crate::session::record::Record;

/// The classic ships, each at the start of an odd row.
pub(crate) const ROWS: &str = "A1-E1 A3-D3 A5-C5 A7-C7 A9-B9";

pub(crate) fn square(text: &str) -> Square {
    text.parse().unwrap()
}

/// Rules from a size and a fleet, spelled as the flags spell them.
pub(crate) fn rules(size: &str, fleet: &str) -> Rules {
    Rules::new(size.parse().unwrap(), notation::ships(fleet).unwrap()).unwrap()
}

pub(crate) fn chart(rules: &Rules, reports: &[&str]) -> Chart {
    let mut chart = Chart::new(rules);
    for report in reports {
        chart.record(Report::parse(report, rules).unwrap()).unwrap();
    }
    chart
}

/// A game in which both sides have this fleet.
pub(crate) fn game(rules: &Rules, fleet: &str) -> Game {
    let mut game = Game::new(rules);
    for side in Side::BOTH {
        game.place(side, Fleet::parse(fleet, rules).unwrap()).unwrap();
    }
    game
}

/// A property test that runs the same cases every time.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1931);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Any mixture of rules on a board of up to `side` squares a side. The ships may not all fit.
pub(crate) fn any_rules(side: u8) -> impl Strategy<Value = Rules> {
    let lengths = prop::collection::vec(1..=Size::MIN, 1..=5);
    let turn = prop::sample::select(Turn::VARIANTS);
    let sinking = prop::sample::select(Sinking::VARIANTS);
    let hits = prop::sample::select(Hits::VARIANTS);
    (Size::MIN..=side, Size::MIN..=side, lengths, any::<bool>(), turn, sinking, hits).prop_map(
        |(width, height, lengths, touching, turn, sinking, hits)| {
            let fleet: Vec<String> = lengths.iter().map(u8::to_string).collect();
            let rules = rules(&format!("{width}x{height}"), &fleet.join(","));
            rules.with_touching(touching).with_turn(turn).with_sinking(sinking).with_hits(hits)
        },
    )
}

/// The mini ships, each at the start of an odd row.
pub(crate) const MINI_ROWS: &str = "A1-C1 A3-B3";

/// A mini game against the Hunter, both fleets [`MINI_ROWS`], with these shots taken in turn.
pub(crate) fn mini_record(shots: &str) -> Record {
    let mut record = Record::against(BotSpec::Level(Level::Hunter), 1, &Rules::mini(), None);
    record.game = game(&Rules::mini(), MINI_ROWS);
    for square in notation::squares(shots).unwrap() {
        record.game.fire(record.game.turn().unwrap(), square).unwrap();
    }
    record
}
