//! `battleship layout`.

use std::collections::HashSet;

use battleship::game::{Fleet, Rules};

use crate::support::{Home, output};

fn layout(arguments: &str) -> String {
    output(&mut Home::new().battleship(&format!("layout {arguments}")))
}

#[test]
fn the_grid_shows_the_fleet_that_the_spans_give() {
    assert_eq!(layout("--rules mini --seed 1 --spans"), "A2-C2 C1-D1\n");
    let grid = ["   A B C D", " 1 . . S S", " 2 S S S .", " 3 . . . .", " 4 . . . ."];
    assert_eq!(layout("--rules mini --seed 1").lines().collect::<Vec<_>>(), grid);
}

#[test]
fn each_line_of_spans_is_another_legal_fleet() {
    let lines = layout("--rules russian --count 20 --spans --seed 1");
    let fleets = lines.lines().filter(|line| Fleet::parse(line, &Rules::russian()).is_ok());
    assert_eq!(fleets.collect::<HashSet<_>>().len(), 20);
}

#[test]
fn runs_differ_unless_they_share_a_seed() {
    assert_eq!(layout("--count 3 --seed 9"), layout("--count 3 --seed 9"));
    assert_ne!(layout("--count 3"), layout("--count 3"));
}
