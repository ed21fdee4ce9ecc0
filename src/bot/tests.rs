use proptest::prelude::*;
use strum::VariantArray;

use super::*;
use crate::game::{Game, Hits, Side, Sinking, notation};
use crate::testing::{any_rules, chart, seeded};

/// The mean shots to sink a fleet, with a bot and a fleet made from each game's number.
pub(super) fn mean_shots(
    games: u64,
    bot: impl Fn(u64) -> Bot,
    fleet: impl Fn(u64) -> Fleet,
) -> f64 {
    let shots = |game| sink(&bot(game), &fleet(game)).reports().len();
    (0..games).map(shots).sum::<usize>() as f64 / games as f64
}

/// The chart once the bot has sunk the whole fleet.
pub(super) fn sink(bot: &Bot, fleet: &Fleet) -> Chart {
    let mut chart = Chart::new(fleet.rules());
    while !chart.afloat().is_empty() {
        chart.record(fleet.answer(bot.aim(&chart).unwrap(), chart.hits())).unwrap();
    }
    chart
}

pub(super) fn random_fleet(rules: &Rules, seed: u64) -> Fleet {
    layout::suggest(rules, Mode::Random, &mut rng::stream(99, seed)).unwrap()
}

/// Every square that the level picks on this chart, over many seeds.
pub(super) fn shots(level: Level, chart: &Chart) -> Vec<Square> {
    // The Admiral is slow, and its seed only picks the side that it looks from.
    let seeds = if level == Level::Admiral { 30 } else { 200 };
    let mut shots: Vec<_> =
        (0..seeds).filter_map(|seed| Bot::new(level, seed).aim(chart)).collect();
    shots.sort();
    shots.dedup();
    shots
}

#[test]
fn each_level_is_as_strong_as_its_method_is_known_to_be() {
    let rules = Rules::classic();
    let fleet = |seed| random_fleet(&rules, seed);
    for (level, expected) in [
        (Level::Random, 94.9..95.9),
        (Level::Rookie, 89.2..91.2),
        (Level::Hunter, 54.0..62.0),
        (Level::Commander, 50.0..53.0),
        (Level::Captain, 44.0..45.0),
    ] {
        let mean = mean_shots(2_000, |seed| Bot::new(level, seed), fleet);
        assert!(expected.contains(&mean), "{level}: {mean}");
    }
}

#[test]
fn the_rookie_remembers_only_its_last_shot() {
    let rules = Rules::classic();
    let beside = notation::squares("B1 A2").unwrap();
    assert_eq!(shots(Level::Rookie, &chart(&rules, &["A1 hit"])), beside);
    assert!(shots(Level::Rookie, &chart(&rules, &["A1 hit", "B1 miss"])).len() > 50);
}

#[test]
fn the_hunter_follows_a_line_and_then_tries_beside_it() {
    let rules = Rules::classic();
    let line = ["E5 hit", "F5 hit", "D5 miss", "G5 miss"];
    let expect = |reports, squares| {
        assert_eq!(
            shots(Level::Hunter, &chart(&rules, reports)),
            notation::squares(squares).unwrap()
        );
    };
    expect(&line[..2], "D5 G5");
    expect(&line, "E4 F4 E6 F6");
}

#[test]
fn the_hunter_works_out_which_hits_a_named_wreck_leaves_open() {
    let rules = Rules::classic().with_sinking(Sinking::Name);
    let chart = chart(&rules, &["A1 hit", "B1 hit", "C1 sunk Destroyer"]);
    assert_eq!(shots(Level::Hunter, &chart), notation::squares("A2").unwrap());
}

#[test]
fn a_level_is_read_as_it_is_written() {
    for &level in Level::all() {
        assert_eq!(level.to_string().parse(), Ok(level));
    }
    assert_eq!(
        "cook\u{1b}".parse::<Level>().unwrap_err().to_string(),
        "a level is random, rookie, hunter, commander, captain or admiral, not \"cook\""
    );
}

#[test]
fn a_volley_can_take_every_untried_square_once() {
    let chart = chart(&Rules::mini(), &["B2 hit", "C2 miss"]);
    for &level in Level::all() {
        let mut chosen = Vec::new();
        while let Some(square) = Bot::new(level, 1).aim_in_volley(&chart, &chosen) {
            chosen.push(square);
        }
        chosen.sort();
        assert_eq!(chosen, chart.untried().collect::<Vec<_>>(), "{level}");
    }
}

#[test]
fn the_first_volley_is_spread_out() {
    let chart = Chart::new(&Rules::classic());
    for level in [Level::Captain, Level::Admiral] {
        let mut chosen = Vec::new();
        for _ in 0..5 {
            let shot = Bot::new(level, 3).aim_in_volley(&chart, &chosen).unwrap();
            let is_beside = |at| chosen.contains(&at);
            assert!(!chart.rules().size().neighbours(shot).any(is_beside), "{level}: {chosen:?}");
            chosen.push(shot);
        }
    }
}

#[test]
fn named_hits_on_two_ships_are_not_taken_for_a_line() {
    let rules = Rules::classic().with_hits(Hits::Named);
    let chart = chart(&rules, &["E5 hit Cruiser", "F5 hit Battleship", "E4 hit Cruiser"]);
    let in_line = notation::squares("E3 E6").unwrap();
    assert_eq!(shots(Level::Hunter, &chart), in_line);

    // The Cruiser cannot reach J1.
    let chart = self::chart(&rules, &["H1 hit Destroyer", "I1 hit Cruiser", "G1 miss"]);
    let sure = notation::squares("H2 I2 I3").unwrap();
    for level in [Level::Captain, Level::Admiral] {
        assert!(shots(level, &chart).iter().all(|shot| sure.contains(shot)), "{level}");
    }
}

#[test]
fn a_finished_ship_is_left_alone_when_sinkings_are_secret() {
    let plain = Rules::classic().with_sinking(Sinking::None);
    let named = plain.clone().with_hits(Hits::Named);
    let beside = notation::squares("A2 B2 C2 D2").unwrap();
    for chart in [
        chart(&plain, &["A1 hit", "B1 hit", "C1 hit", "D1 hit", "E1 miss"]),
        chart(&named, &["A1 hit Destroyer", "B1 hit Destroyer"]),
    ] {
        for level in [Level::Hunter, Level::Commander, Level::Captain, Level::Admiral] {
            let shots = shots(level, &chart);
            assert!(shots.iter().any(|shot| !beside.contains(shot)), "{level}: {shots:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_rules_play_to_an_end_with_legal_shots(
        rules in any_rules(9),
        level in prop::sample::select(Level::VARIANTS),
        mode in prop::sample::select(Mode::VARIANTS),
        seed: u64,
    ) {
        let suggested = layout::suggest(&rules, mode, &mut rng::stream(seed, 0));
        prop_assume!(suggested.is_ok());
        let (bot, mut game) = (Bot::new(level, seed), Game::new(&rules));
        game.place(Side::First, suggested?)?;
        game.place(Side::Second, bot.place(&rules)?)?;
        while let Some(side) = game.turn() {
            let chart = game.chart(side.other());
            let mut shots = Vec::new();
            for _ in 0..game.shots_at_once() {
                shots.push(bot.aim_in_volley(chart, &shots).unwrap());
            }
            // The rest of a volley may have nowhere better to go.
            prop_assert!(level < Level::Hunter || !chart.cleared().contains(shots[0]));
            game.fire_all(side, &shots)?;
        }
        prop_assert!(game.chart(game.winner().unwrap().other()).afloat().is_empty());
    }
}
