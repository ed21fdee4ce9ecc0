use super::*;
use crate::bot::tests::{mean_shots, shots};
use crate::bot::{Bot, Habit, Level};
use crate::game::{Fleet, Outcome, Report, Rules, Sinking, notation};
use crate::layout::{self, Mode};
use crate::odds::Odds;
use crate::rng;
use crate::testing::{chart, rules};

fn fleet(habit: Habit, seed: u64) -> Fleet {
    habit.fleet(&Rules::classic(), &mut rng::stream(99, seed)).unwrap()
}

#[test]
fn the_estimate_is_close_to_the_exact_odds() {
    let classic = Rules::classic();
    let by_name = classic.clone().with_sinking(Sinking::Name);
    for chart in [
        chart(&classic, &["E5 miss", "D4 miss", "G7 miss", "F6 hit"]),
        chart(&classic, &["E5 hit", "F5 hit", "G5 miss", "D5 miss"]),
        chart(&classic.clone().with_touching(false), &["B2 hit", "E5 miss"]),
        chart(&by_name, &["E5 hit", "F5 hit", "G5 hit", "H5 sunk Cruiser"]),
    ] {
        let uniform = &Theory::all(chart.rules(), &Dossier::default())[..1];
        let (outlook, odds) = (Outlook::of(&chart, uniform).unwrap(), Odds::of(&chart).unwrap());
        for square in chart.untried() {
            let maps = outlook.unfound.values().chain([&outlook.struck]);
            let chance: f64 = maps.map(|chances| chances[classic.size().index(square)]).sum();
            let error = (chance - odds.chance(square)).abs();
            assert!(error < 0.04, "{square} is out by {error}");
        }
    }
}

#[test]
fn it_opens_differently_from_game_to_game() {
    assert!(shots(Level::Admiral, &Chart::new(&Rules::classic())).len() >= 4);
}

#[test]
fn it_follows_up_a_hit() {
    let in_line = notation::squares("E3 E4 C5 D5 F5 G5 E6 E7").unwrap();
    let shots = shots(Level::Admiral, &chart(&Rules::classic(), &["E5 hit"]));
    assert!(shots.iter().all(|shot| in_line.contains(shot)), "{shots:?}");
}

#[test]
fn it_hunts_a_destroyer_on_one_colour() {
    let (bot, mut chart) = (Bot::new(Level::Admiral, 0), chart(&rules("8x8", "2"), &["D4 miss"]));
    for _ in 0..20 {
        let square = bot.aim(&chart).unwrap();
        assert_eq!((square.column() + square.row()) % 2, 0, "{square}");
        chart.record(Report { square, outcome: Outcome::Miss }).unwrap();
    }
}

#[test]
fn it_notices_a_habit_within_a_game_and_gains_more_by_remembering_it() {
    let mut dossier = Dossier::default();
    dossier.observe(&fleet(Habit::Rim, 100));
    let against_rim = |level, dossier: &Dossier| {
        let bot = |seed| Bot::new(level, seed).with_dossier(dossier.clone());
        mean_shots(30, bot, |seed| fleet(Habit::Rim, seed))
    };
    assert!(against_rim(Level::Captain, &dossier) > 48.0);
    assert!(against_rim(Level::Admiral, &Dossier::default()) < 38.0);
    assert!(against_rim(Level::Admiral, &dossier) < 26.0);
}

#[test]
fn it_hides_its_fleet_from_the_captain() {
    let hidden =
        |seed| Bot::new(Level::Admiral, seed + 1_000_000).place(&Rules::classic()).unwrap();
    assert!(mean_shots(1_000, |seed| Bot::new(Level::Captain, seed), hidden) > 46.0);
}

#[test]
fn it_still_fires_when_the_reports_are_a_tangle_or_a_lie() {
    let large = rules("26x26", &["6,5,4,3,2"; 4].join(","));
    let hidden = layout::suggest(&large, Mode::Random, &mut rng::stream(0, 0)).unwrap();
    let mut tangle = Chart::new(&large);
    for span in hidden.spans() {
        tangle.record(hidden.answer(span.first(), tangle.hits())).unwrap();
    }
    let lie = chart(&Rules::classic(), &["A2 miss", "B1 miss", "A1 hit"]);
    for chart in [tangle, lie] {
        assert!(!chart.is_tried(Bot::new(Level::Admiral, 0).aim(&chart).unwrap()));
    }
}
