use crate::game::*;
use crate::testing::{chart, rules};

fn cause(rules: &Rules, before: &[&str], report: &str) -> String {
    let mut chart = chart(rules, before);
    let unchanged = chart.clone();
    let error = chart.record(Report::parse(report, rules).unwrap()).unwrap_err();
    assert_eq!(chart, unchanged);
    error.to_string()
}

#[test]
fn impossible_reports_are_refused() {
    let classic = Rules::classic();
    let needs_hits = "the Destroyer needs 2 hits in a line through E6 to sink";
    assert_eq!(cause(&classic, &[], "E6 sunk E5-E6 Destroyer"), needs_hits);
    assert_eq!(cause(&classic, &["A1 hit", "A2 hit"], "E6 sunk A1-A2 Destroyer"), needs_hits);
    let sunk = ["A1 hit", "A2 sunk A1-A2 Destroyer", "E5 hit"];
    assert_eq!(cause(&classic, &sunk, "E6 sunk E5-E6 Destroyer"), "no Destroyer is afloat");
    let touching = "a ship at B2 would touch another";
    assert_eq!(cause(&Rules::russian(), &["A1 hit"], "B2 hit"), touching);
    let too_many = "that is more hits than the ships afloat could take";
    assert_eq!(cause(&rules("4x4", "2"), &["A1 hit"], "A2 hit"), too_many);
    let no_room = "that leaves too few squares for the ships afloat";
    assert_eq!(cause(&rules("4x4", "4,4,4,4"), &[], "A1 miss"), no_room);
}

#[test]
fn no_touch_clears_the_corners_of_a_hit_and_the_ring_round_a_wreck() {
    let cleared = |chart: Chart| chart.cleared().iter().collect::<Vec<_>>();
    let rules = Rules::russian();
    assert_eq!(cleared(chart(&rules, &["B1 hit"])), notation::squares("A2 C2").unwrap());
    let ring = notation::squares("A1 D1 A2 B2 C2 D2").unwrap();
    assert_eq!(cleared(chart(&rules, &["B1 hit", "C1 sunk B1-C1 Destroyer"])), ring);
    let by_name = rules.with_sinking(Sinking::Name);
    assert_eq!(cleared(chart(&by_name, &["B1 hit", "C1 sunk Destroyer"])), ring);
}
