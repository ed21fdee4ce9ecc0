//! Named hits, secret sinkings and volleys.

use crate::game::*;
use crate::testing::{MINI_ROWS, game, square};

fn fire(game: &mut Game, squares: &str) -> Result<Vec<String>, String> {
    let reports = game.fire_all(game.turn().unwrap(), &notation::squares(squares).unwrap());
    let reports = reports.map_err(|refusal| refusal.to_string())?;
    Ok(reports.iter().map(ToString::to_string).collect())
}

fn record(rules: &Rules, reports: &[&str]) -> Result<Chart, String> {
    let mut chart = Chart::new(rules);
    for report in reports {
        let report = Report::parse(report, rules).unwrap();
        chart.record(report).map_err(|error| error.to_string())?;
    }
    Ok(chart)
}

#[test]
fn a_volley_is_fired_whole_or_not_at_all() {
    let mut game = game(&Rules::mini().with_turn(Turn::Volley), MINI_ROWS);
    let before = game.clone();
    assert_eq!(fire(&mut game, "A1").unwrap_err(), "this turn has 2 shots at once, not 1");
    assert_eq!(fire(&mut game, "A1 A1").unwrap_err(), "A1 is in the volley twice");
    assert!(fire(&mut game, "A1 E1").is_err() && game.fire(Side::First, Square::A1).is_err());
    assert_eq!(game, before);
    assert_eq!(fire(&mut game, "A3 B3").unwrap(), ["A3 hit", "B3 sunk A3-B3 Submarine"]);
    assert_eq!((game.turn(), game.shots_at_once()), (Some(Side::Second), 1));
    assert_eq!(game.chart_before(1), Some(Chart::new(game.rules())));
}

#[test]
fn the_last_sinking_cuts_a_volley_short() {
    let mut game = game(&Rules::mini().with_turn(Turn::Volley), MINI_ROWS);
    for squares in ["A3 B3", "D4", "A1 B1", "D3"] {
        fire(&mut game, squares).unwrap();
    }
    assert_eq!(fire(&mut game, "C1 D1").unwrap(), ["C1 sunk A1-C1 Cruiser"]);
    assert_eq!(game.winner(), Some(Side::First));
}

#[test]
fn a_volley_never_needs_more_squares_than_are_left() {
    let rules = crate::testing::rules("4x4", "1,1,1").with_turn(Turn::Volley);
    let mut game = game(&rules.with_sinking(Sinking::None), "A1 B1 D4");
    while let Some(side) = game.turn() {
        let squares: Vec<_> =
            game.chart(side.other()).untried().take(game.shots_at_once()).collect();
        game.fire_all(side, &squares).unwrap();
    }
    assert_eq!(game.shots().len(), 16 + 15);
}

#[test]
fn secret_sinkings_announce_only_the_end() {
    let rules = Rules::mini().with_sinking(Sinking::None).with_hits(Hits::Named);
    let mut game = game(&rules.with_turn(Turn::Streak), MINI_ROWS);
    let reports = ["A3", "B3", "A1", "B1"].map(|at| fire(&mut game, at).unwrap().concat());
    assert_eq!(reports[1], "B3 hit Submarine");
    assert_eq!(game.chart(Side::Second).afloat().len(), 2);
    assert_eq!(fire(&mut game, "C1").unwrap(), ["C1 hit Cruiser"]);
    assert_eq!(game.winner(), Some(Side::First));
}

#[test]
fn a_report_must_say_just_what_the_rules_tell() {
    let (plain, named) = (Rules::mini(), Rules::mini().with_hits(Hits::Named));
    let cause = |rules, reports| record(rules, reports).unwrap_err();
    assert!(cause(&plain, &["A1 hit Cruiser"]).contains("--hits named"));
    assert!(cause(&named, &["A1 hit"]).ends_with("as in \"A1 hit Cruiser\""));
    assert_eq!(
        cause(&named, &["A1 hit Cruiser", "B2 hit Cruiser"]),
        "the Cruiser cannot lie on B2 as well as where it was hit before"
    );
    assert!(cause(&named, &["A1 hit Cruiser", "B1 sunk A1-B1 Submarine"]).contains("needs 2 hits"));
    let secret = Rules::mini().with_sinking(Sinking::None);
    assert!(cause(&secret, &["A1 hit", "B1 sunk Submarine"]).contains("reported as a hit"));
}

#[test]
fn naming_the_wrong_ship_is_a_lie() {
    let rules = Rules::mini().with_hits(Hits::Named);
    let lie = game(&rules, MINI_ROWS)
        .apply(Side::First, Report::parse("A1 hit Submarine", &rules).unwrap());
    assert_eq!(
        lie.unwrap_err().to_string(),
        r#"the report was "A1 hit Submarine", but the fleet gives "A1 hit Cruiser""#
    );
}

#[test]
fn a_hit_stays_open_until_it_must_be_on_a_wreck() {
    let rules = Rules::classic().with_sinking(Sinking::Name);
    let open = |reports| record(&rules, reports).unwrap().open_hits().collect::<Vec<_>>();
    assert_eq!(open(&["A1 hit", "E5 hit", "B1 sunk Destroyer"]), [square("E5")]);
    assert_eq!(open(&["A1 hit", "C1 hit", "B1 sunk Destroyer"]), [square("A1"), square("C1")]);
}
