//! `battleship arena`, with the built-in bots.

use std::collections::HashSet;

use serde_json::Value;

use crate::support::{Home, json, output};

fn arena(arguments: &str) -> Value {
    json(&mut Home::new().battleship(&format!("arena {arguments} --json")))
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// The results without the one figure that differs from run to run.
fn untimed(results: &str) -> Vec<&str> {
    results.lines().filter(|line| !line.ends_with("ms a move")).collect()
}

#[test]
fn random_fire_takes_as_many_shots_as_theory_says() {
    let results = arena("random --rules mini --games 2050 --seed 1");
    // The last of k ship squares among n comes up at k(n + 1)/(k + 1), on average.
    let error = number(&results["mean"]) - 5.0 * 17.0 / 6.0;
    assert!(error.abs() < 3.0 * number(&results["standard_error"]), "{results}");
    let histogram = results["histogram"].as_object().unwrap();
    assert_eq!(histogram.values().map(number).sum::<f64>(), 2050.0);
    assert_eq!((number(&results["median"]), number(&results["max"])), (15.0, 16.0));
}

#[test]
fn a_seed_gives_the_same_results_on_any_number_of_threads() {
    for bots in ["hunter", "hunter rookie"] {
        let arguments = format!("arena {bots} --rules mini --games 350 --seed 2");
        let on =
            |threads| output(Home::new().battleship(&arguments).env("RAYON_NUM_THREADS", threads));
        assert_eq!(untimed(&on("1")), untimed(&on("3")));
    }
}

#[test]
fn the_seed_that_is_printed_repeats_the_run() {
    let first = arena("hunter --games 20");
    let again = arena(&format!("hunter --games 20 --seed {}", first["seed"]));
    assert_eq!(first["histogram"], again["histogram"]);
}

#[test]
fn the_stronger_bot_wins_a_duel_under_every_kind_of_turn() {
    for turn in ["single", "streak", "salvo"] {
        let results = arena(&format!("random hunter --turn {turn} --games 30 --seed 3"));
        let (random, hunter) = (&results["bots"][0], &results["bots"][1]);
        assert_eq!(number(&random["wins"]) + number(&hunter["wins"]), 30.0);
        assert!(number(&hunter["interval"]["low"]) > 0.5, "{results}");
    }
}

#[test]
fn each_placer_deals_its_own_kind_of_fleet() {
    let placers = ["random", "tight", "sparse", "people", "apart", "rim", "admiral"];
    let histogram = |placer| {
        let results = arena(&format!("captain --placer {placer} --games 5 --seed 6"));
        assert_eq!(results["placer"], placer);
        results["histogram"].to_string()
    };
    assert_eq!(HashSet::from(placers.map(histogram)).len(), placers.len());
}

#[test]
fn the_first_shot_alternates() {
    // On a board full of ships every shot hits, so whoever fires first wins.
    let results = arena("random hunter --size 4x4 --fleet 4,4,4,4 --games 10 --seed 4");
    assert_eq!((&results["bots"][0]["wins"], &results["bots"][1]["wins"]), (&5.into(), &5.into()));
}

#[test]
fn one_bots_results_are_laid_out_for_reading() {
    let arguments = "arena hunter --rules mini --placer tight --games 40 --seed 5";
    let results = output(&mut Home::new().battleship(arguments));
    insta::assert_snapshot!(untimed(&results).join("\n"));
}
