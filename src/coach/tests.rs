use super::*;
use crate::game::{Outcome, Report, Rules, SquareSet, Symmetry, notation};
use crate::odds::Odds;
use crate::testing::{chart, rules, square};

fn lesson(chart: &Chart, played: &str) -> Option<Lesson> {
    let (odds, advice) = (Odds::of(chart).unwrap(), advice(chart, &[]).unwrap());
    Decision { chart, odds: &odds, played: square(played), advice }.lesson()
}

#[track_caller]
fn teaches(chart: &Chart, played: &str, mistake: Mistake, words: &str) -> SquareSet {
    let lesson = lesson(chart, played).unwrap();
    assert_eq!(lesson.mistake, mistake, "{}", lesson.sentence);
    assert!(lesson.sentence.starts_with(words), "{}", lesson.sentence);
    lesson.evidence
}

fn squares(text: &str) -> SquareSet {
    notation::squares(text).unwrap().into_iter().collect()
}

#[test]
fn a_square_that_no_ship_can_take_is_impossible() {
    let walled = chart(&rules("6x6", "3,2"), &["B1 miss", "A2 miss"]);
    teaches(&walled, "A1", Mistake::Impossible, "No ship still afloat fits through A1.");
    let apart = chart(&rules("6x6", "3,2").with_touching(false), &["C3 hit"]);
    teaches(&apart, "D4", Mistake::Impossible, "Ships cannot touch, so D4 had to be water.");
}

#[test]
fn a_hit_is_followed_up_where_the_ship_can_lie() {
    let hit = chart(&rules("8x8", "4,3"), &["B4 miss", "C4 hit", "E4 miss"]);
    teaches(&hit, "G7", Mistake::DroppedHit, "You had a hit on C4. Finish that ship first");
    let words = "You had a hit on C4 and the ship can only run down.";
    let room = teaches(&hit, "D4", Mistake::MisreadHit, words);
    assert!(room.len() > 3 && room.iter().all(|at| at.column() == 2));
    assert_eq!((lesson(&hit, "C3"), lesson(&hit, "C5")), (None, None));
}

#[test]
fn a_line_is_followed_at_its_roomier_end() {
    let line = chart(&rules("8x8", "5,4"), &["B4 hit", "C4 hit"]);
    teaches(
        &line,
        "A4",
        Mistake::WrongEnd,
        "The ship on B4-C4 had more room at the other end, D4.",
    );
    teaches(&line, "C5", Mistake::MisreadHit, "Your hits on B4-C4 run across");
}

#[test]
fn a_corner_is_cramped_and_the_middle_is_not() {
    let empty = Chart::new(&rules("8x8", "4,3"));
    teaches(&empty, "A1", Mistake::Cramped, "Ships fit through A1 in only 4 ways, but through");
    for middle in ["D4", "E4", "D5", "E5", "C3", "F4"] {
        assert_eq!(lesson(&empty, middle), None, "{middle}");
    }
}

#[test]
fn either_grid_will_do_until_one_is_well_begun() {
    let mut sea = Chart::new(&rules("8x8", "2"));
    assert_eq!((lesson(&sea, "D7"), lesson(&sea, "E7")), (None, None));
    for square in
        squares("A1 C1 E1 G1 B2 D2 F2 H2 A3 C3 E3 G3 B4 D4 F4 H4 A5 G5 H6 B6 A7 H8").iter()
    {
        sea.record(Report::new(square, Outcome::Miss)).unwrap();
    }
    let odds = Odds::of(&sea).unwrap();
    let decision = |played| Decision { chart: &sea, odds: &odds, played, advice: square("E7") };
    let Lesson { mistake, sentence, evidence, .. } = decision(square("D7")).lesson().unwrap();
    assert_eq!(sentence, "Only the Destroyer is left, so every second square is enough.");
    assert!(evidence.contains(square("E7")) && !evidence.contains(square("D7")));
    assert_eq!((mistake, decision(square("D6")).lesson()), (Mistake::OffGrid, None));
}

#[test]
fn a_difference_within_the_sampling_error_is_no_mistake() {
    let sea = Chart::new(&rules("26x26", "5,4,4,3,3,3,2,2,2,2"));
    let odds = Odds::with_effort(&sea, crate::odds::Effort::Quick).unwrap();
    // A square and its mirror image have the same true chance.
    let mirror = Symmetry::new(sea.rules().size(), 1);
    let differs = |at: Square| odds.chance(at) < odds.chance(mirror.square(at));
    assert!(sea.untried().any(differs));
    for played in sea.untried() {
        let decision = Decision { chart: &sea, odds: &odds, played, advice: mirror.square(played) };
        assert!(!decision.falls_short(1.0, 0.0), "{played}");
    }
}

#[test]
fn an_aim_is_placed_among_the_levels() {
    assert_eq!(place_on_scale(47.0), "between the Captain (44.4) and people's average (49.5)");
    assert!(place_on_scale(40.0).starts_with("as good as the Admiral"));
    assert!(place_on_scale(99.0).starts_with("behind random fire"));
    assert!(fits_scale(&Rules::classic()) && !fits_scale(&Rules::mini()));
}
