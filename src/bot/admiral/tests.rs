use std::collections::HashMap;

use super::*;
use crate::bot::tests::{mean_shots, random_fleet, shots, sink};
use crate::bot::{Bot, Dossier, Habit, Level};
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
        let survey = Survey::of(&chart, &fitting::prior(chart.rules(), false)).unwrap();
        let odds = Odds::of(&chart).unwrap();
        for square in chart.untried() {
            let chance = f64::from(survey.chances[classic.size().index(square)]);
            let error = (chance - odds.chance(square)).abs();
            assert!(error < 0.04, "{square} is out by {error}");
        }
    }
}

/// If this fails on one machine only, some arithmetic is not exactly defined.
#[test]
fn a_seed_plays_the_same_game_on_every_machine() {
    let fleet = Bot::new(Level::Admiral, 1).place(&Rules::classic()).unwrap();
    let chart = sink(&Bot::new(Level::Admiral, 2), &fleet);
    let shots: Vec<_> = chart.reports().iter().map(|report| report.square.to_string()).collect();
    assert_eq!(
        format!("{fleet}: {}", shots.join(" ")),
        "C2-C6 E3-E6 B10-D10 G2-G4 A5-B5: C4 E4 D4 C5 C6 C7 C3 C2 E5 E3 E6 D8 E9 H6 I7 G5 J8 F10 \
         G8 H9 F2 G1 A3 H2 I3 H4 G3 F3 G4 G2 C9 B8 I5 J4 A7 I10 J6 D10 C10 B10 J2 I1 A5 A4 A6 B5"
    );
}

/// Every fleet of two ships.
fn every_fleet(rules: &Rules) -> Vec<Fleet> {
    let places = |ship: usize| rules.size().spans(rules.ships()[ship].length());
    let pairs = places(0).flat_map(|one| places(1).map(move |other| vec![one, other]));
    pairs.filter_map(|spans| Fleet::new(rules, spans).ok()).collect()
}

/// The shots still needed, summed over fleets that all agree with the chart. The bot is asked once
/// for all the games that have gone alike so far.
fn total_shots(bot: &Bot, chart: &Chart, fleets: &[&Fleet]) -> usize {
    if chart.afloat().is_empty() {
        return 0;
    }
    let square = bot.aim(chart).unwrap();
    let mut by_report: HashMap<Report, Vec<&Fleet>> = HashMap::new();
    for fleet in fleets {
        by_report.entry(fleet.answer(square, chart.hits())).or_default().push(fleet);
    }
    let mut shots = fleets.len();
    for (report, fleets) in by_report {
        let mut chart = chart.clone();
        chart.record(report).unwrap();
        shots += total_shots(bot, &chart, &fleets);
    }
    shots
}

/// A hundred classic games would drown the difference in luck. Playing every fleet leaves none.
#[test]
fn it_needs_fewer_shots_than_the_captain_over_every_fleet_of_a_small_board() {
    for rules in [Rules::mini(), rules("6x6", "3,2"), rules("8x8", "3,2")] {
        // It first learns that these fleets have no habit, which the Captain takes for granted.
        let mut dossier = Dossier::default();
        (0..40).for_each(|seed| dossier.observe(&random_fleet(&rules, seed)));
        let fleets = every_fleet(&rules);
        let fleets: Vec<&Fleet> = fleets.iter().collect();
        let mean = |level| {
            let bot = Bot::new(level, 0).with_dossier(dossier.clone());
            total_shots(&bot, &Chart::new(&rules), &fleets) as f64 / fleets.len() as f64
        };
        let (admiral, captain) = (mean(Level::Admiral), mean(Level::Captain));
        assert!(admiral < captain - 0.05, "{}: {admiral} against {captain}", rules.size());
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
    let (bot, mut chart) = (Bot::new(Level::Admiral, 0), chart(&rules("14x14", "2"), &["D4 miss"]));
    for _ in 0..20 {
        let square = bot.aim(&chart).unwrap();
        assert_eq!((square.column() + square.row()) % 2, 0, "{square}");
        chart.record(Report::new(square, Outcome::Miss)).unwrap();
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
fn an_earlier_fleet_is_ruled_out_when_one_of_its_ships_fails_to_sink() {
    let (classic, mut dossier) = (Rules::classic(), Dossier::default());
    dossier.observe(&Fleet::parse("A1-E1 G1-J1 A3-A5 J4-J6 C10-D10", &classic).unwrap());
    let prior = Prior::for_play(&dossier.experience(&classic));
    let share = |last_report| {
        let chart = chart(&classic, &["C10 hit", last_report]);
        Survey::of(&chart, &prior).unwrap().outlook.share(Theory::Repeat)
    };
    assert!(share("D10 sunk C10-D10 Destroyer") > 0.0);
    assert_eq!(share("D10 hit"), 0.0);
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
