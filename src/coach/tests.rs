use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::mem::discriminant;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use strum::VariantArray;

use super::lesson::Reason;
use super::*;
use crate::bot::Level;
use crate::game::{
    Chart, Direction, Hits, Letters, Outcome, Report, Rules, Side, Sinking, Span, Square,
    SquareSet, Symmetry, notation,
};
use crate::odds::{Effort, Odds};
use crate::session::par;
use crate::testing::{any_rules, chart, rules, seeded, square};

fn advised(chart: &Chart) -> Square {
    advice(chart, &Odds::of(chart).unwrap(), &[]).unwrap()
}

fn lesson(chart: &Chart, played: &str) -> Option<Lesson> {
    let odds = Odds::of(chart).unwrap();
    Decision { chart, odds: &odds, played: square(played), advice: advised(chart) }.lesson()
}

#[track_caller]
fn teaches(chart: &Chart, played: &str, mistake: Mistake, words: &str) -> Lesson {
    let lesson = lesson(chart, played).unwrap();
    assert_eq!((lesson.mistake, lesson.sentence(Letters::Columns).as_str()), (mistake, words));
    lesson
}

fn misses(rules: &Rules, squares: &str) -> Chart {
    let mut chart = Chart::new(rules);
    for square in notation::squares(squares).unwrap() {
        chart.record(Report::new(square, Outcome::Miss)).unwrap();
    }
    chart
}

#[test]
fn the_advice_is_the_likeliest_square() {
    let classic = Rules::classic();
    assert_eq!(advised(&Chart::new(&classic)), square("E5"));
    assert_eq!(advised(&chart(&classic, &["A1 hit", "A2 miss"])), square("B1"));
    assert_eq!(advised(&chart(&classic, &["B5 hit", "C5 hit", "D5 hit"])), square("E5"));
    assert_eq!(advised(&chart(&classic, &["F1 hit", "E1 miss", "H1 miss"])), square("F2"));
    // B1 is as sure as C1, but is not next to the hit.
    assert_eq!(advised(&chart(&rules("4x4", "3"), &["D1 hit", "D2 miss"])), square("C1"));
}

#[test]
fn of_squares_that_tie_the_advice_keeps_to_the_grid_and_out_of_the_volley() {
    let sea = misses(&rules("6x6", "2"), "F6 D6 B6 F4");
    let odds = Odds::of(&sea).unwrap();
    let next = advice(&sea, &odds, &[square("B2")]).unwrap();
    assert_eq!(odds.chance(square("C2")), odds.chance(next));
    assert_eq!((advised(&sea), next), (square("B2"), square("D2")));
}

#[test]
fn a_square_that_no_ship_can_take_is_impossible() {
    let walled = misses(&rules("6x6", "3,2"), "B1 A2");
    teaches(&walled, "A1", Mistake::Impossible, "No ship still afloat fits through A1.");
    let apart = chart(&rules("6x6", "3,2").with_touching(false), &["C3 hit"]);
    teaches(&apart, "D4", Mistake::Impossible, "Ships cannot touch, so D4 has to be water.");
}

#[test]
fn a_hit_is_followed_up_in_the_direction_of_the_picture() {
    let hit = chart(&rules("8x8", "4,3"), &["B7 miss", "C7 hit", "E7 miss"]);
    let words = "G2 leaves the hit on C7 unfinished. Go up from it, to C6.";
    let dropped = teaches(&hit, "G2", Mistake::DroppedHit, words);
    assert!(dropped.sentence(Letters::Rows).contains("Go left from it"));
    let words = "The ship hit on C7 cannot reach D7. It has room going up, to C6.";
    let room = teaches(&hit, "D7", Mistake::MisreadHit, words).evidence;
    assert!(room.len() > 3 && room.iter().all(|at| at.column() == 2));
}

#[test]
fn a_line_is_followed_at_its_roomier_end() {
    let line = chart(&rules("8x8", "5,4"), &["B4 hit", "C4 hit"]);
    let words =
        "The hits on B4-C4 have more room going right: 5 squares from D4, and only 1 from A4.";
    teaches(&line, "A4", Mistake::WrongEnd, words);
    let words = "The hits on B4-C4 make a line, and C5 is off it. Go on right, to D4.";
    teaches(&line, "C5", Mistake::MisreadHit, words);
}

#[test]
fn a_corner_is_cramped_and_the_middle_is_not() {
    let empty = Chart::new(&rules("8x8", "4,3"));
    let words = "A ship fits through D4 in 14 ways, and through A1 in only 4.";
    teaches(&empty, "A1", Mistake::Cramped, words);
    for middle in ["D4", "E4", "D5", "E5", "C3", "F4"] {
        assert_eq!(lesson(&empty, middle), None, "{middle}");
    }
}

#[test]
fn either_grid_will_do_until_one_is_well_begun() {
    let rules = rules("8x8", "2");
    assert_eq!(
        (lesson(&Chart::new(&rules), "D7"), lesson(&Chart::new(&rules), "E7")),
        (None, None)
    );
    let sea = misses(&rules, "A1 C1 E1 G1 B2 D2 F2 H2 A3 C3 E3 G3 B4 D4 F4 H4 A5 G5 H6 B6 A7 H8");
    let words = "Only the Destroyer is left, so every second square is enough. \
        D7 is off the quickest such grid.";
    let grid = teaches(&sea, "D7", Mistake::OffGrid, words).evidence;
    assert!(grid.contains(square("E7")) && lesson(&sea, "E7").is_none());
}

#[test]
fn a_difference_within_the_sampling_error_is_no_mistake() {
    let sea = Chart::new(&rules("26x26", "5,4,4,3,3,3,2,2,2,2"));
    let odds = Odds::with_effort(&sea, Effort::Quick).unwrap();
    // A square and its mirror image have the same true chance.
    let mirror = Symmetry::new(sea.rules().size(), 1);
    assert!(sea.untried().any(|at| odds.chance(at) < odds.chance(mirror.square(at))));
    for played in sea.untried() {
        let decision = Decision { chart: &sea, odds: &odds, played, advice: mirror.square(played) };
        assert!(!decision.is_less_likely(), "{played}");
    }
}

#[test]
fn an_aim_is_placed_among_the_levels() {
    let words =
        ["like the Admiral", "like most people", "worse than the Hunter", "like the Rookie"];
    assert_eq!([42.0, 48.0, 70.0, 88.0].map(aim::likeness), words);
    assert!(fits_scale(&Rules::classic()) && !fits_scale(&Rules::mini()));
}

/// Where each ship afloat could lie if it were alone, worked out apart from the coach.
fn places(chart: &Chart) -> Vec<Span> {
    let rules = chart.rules();
    let mut places = Vec::new();
    for ship in chart.afloat() {
        let (own, has_twin) = (chart.hits_on(ship), ship.count_in(rules.ships()) > 1);
        places.extend(rules.size().spans(ship.length()).filter(|&span| {
            let is_open = !(*chart.misses() | *chart.wrecks()).meets(span);
            let is_afloat = rules.sinking() == Sinking::None || !chart.hits().covers(span);
            let touches = chart.hits().iter().any(|hit| span.distance(hit.into()) == 1);
            let fits_names = rules.hits() == Hits::Plain || !(*chart.hits() - own).meets(span);
            let has_its_hits = has_twin || own.iter().all(|hit| span.contains(hit));
            is_open && is_afloat && (rules.touching() || !touches) && fits_names && has_its_hits
        }));
    }
    places
}

/// The word for the step from one square to the next, as they lie in the picture.
fn seen(from: Square, to: Square, letters: Letters) -> &'static str {
    let (from, to) = (letters.square(from), letters.square(to));
    let words = [
        (Direction::Up, " up"),
        (Direction::Down, " down"),
        (Direction::Left, " left"),
        (Direction::Right, " right"),
    ];
    words.into_iter().find(|(way, _)| from.step(*way) == Some(to)).expect("they are neighbours").1
}

/// The untried squares in a row from `first`, going away from `hit`.
fn room(chart: &Chart, hit: Square, first: Square) -> usize {
    let way =
        Direction::VARIANTS.iter().copied().find(|&way| hit.step(way) == Some(first)).unwrap();
    let ray = std::iter::successors(Some(first), |at| at.step(way));
    ray.take_while(|&at| chart.targets().any(|target| target == at)).count()
}

fn check_sentence(lesson: &Lesson, chart: &Chart, odds: &Odds, letters: Letters) {
    let (&Lesson { played, advice, .. }, places) = (lesson, places(chart));
    let sentence = lesson.sentence(letters);
    let says = |words: String| assert!(sentence.contains(&words), "{words}: {sentence}");
    let open: SquareSet = chart.open_hits().collect();
    let ways = |squares: &[Square]| {
        places.iter().filter(|span| squares.iter().all(|&at| span.contains(at))).count()
    };
    let end_by = |line: Span, square: Square| {
        assert!(open.covers(line) && line.length() > 1, "{sentence}");
        let [first, last] = [line.first(), line.last()];
        assert!([first, last].iter().all(|&end| Span::between(end, square).is_some()));
        if Span::from(first).shares_edge(square.into()) { first } else { last }
    };
    let accounts_for_gap = |few: usize, many: usize| {
        let share = odds.chance(played) / odds.chance(advice);
        assert!(few < many && (few as f64 / many as f64).powi(2) <= share + 1e-9, "{sentence}");
    };

    says(played.to_string());
    assert!(odds.chance(played) <= odds.chance(advice));
    if lesson.mistake != Mistake::OffGrid {
        assert!(lesson.evidence.iter().all(|marked| ways(&[advice, marked]) > 0), "{sentence}");
    }
    match &lesson.reason {
        Reason::Touching => assert!(!chart.rules().touching() && odds.chance(played) == 0.0),
        Reason::NoRoom => assert_eq!((ways(&[played]), odds.chance(played)), (0, 0.0)),
        Reason::NoFleet => assert_eq!(odds.chance(played), 0.0),
        &Reason::LeftHit { hit, .. } => {
            assert!(open.contains(hit) && ways(&[hit, advice]) > 0);
            assert!(open.iter().all(|hit| Span::from(hit).distance(played.into()) > 1));
            says(format!(
                "on {hit} unfinished. Go{} from it, to {advice}",
                seen(hit, advice, letters)
            ));
        }
        &Reason::OffLine { line, .. } => {
            let ends = [line.first(), line.last()];
            assert!(ends.iter().any(|&end| Span::between(end, played).is_none()));
            says(format!("{line} make a line, and {played} is off"));
            says(format!("{}, to {advice}", seen(end_by(line, advice), advice, letters)));
        }
        &Reason::ShortEnd { line, .. } => {
            let [short, long] = [played, advice].map(|at| room(chart, end_by(line, at), at));
            let way = seen(end_by(line, advice), advice, letters);
            assert!(short < long);
            says(format!("{way}: {long} squares from {advice}, and only {short} from {played}"));
        }
        &Reason::FewWaysFromHit { hit, .. } => {
            let [few, many] = [played, advice].map(|at| ways(&[hit, at]));
            assert!(open.contains(hit));
            accounts_for_gap(few, many);
            says(format!("going{}", seen(hit, advice, letters)));
            says(match few {
                0 => format!("hit on {hit} cannot reach {played}"),
                _ => format!("{advice} in {many} ways, and {played} in only {few}"),
            });
        }
        Reason::FewWays(_) => {
            let [few, many] = [played, advice].map(|at| ways(&[at]));
            accounts_for_gap(few, many);
            says(format!("{advice} in {many} ways, and through {played} in only {few}"));
        }
        Reason::OffGrid { ship, .. } => {
            assert!(chart.afloat().iter().all(|other| other.length() >= ship.length()));
            assert!(chart.afloat().contains(ship) && !lesson.evidence.contains(played));
            assert_eq!(sentence.starts_with("Only"), chart.afloat().len() == 1);
            let mut nearby = places.iter().filter(|span| span.contains(played));
            assert!(nearby.all(|&span| lesson.evidence.meets(span)), "the grid is enough");
        }
        Reason::Chances { .. } => {
            let [low, high] = [played, advice].map(|at| odds.percent(at));
            assert_ne!(low, high);
            says(format!("{high} at {advice}, and only {low} at {played}"));
        }
    }
}

/// The lessons of three shots: the one that was fired, one anywhere, and one near the advice.
fn checked_lessons(chart: &Chart, fired: Square, seed: u64) -> Vec<Lesson> {
    let odds = &Odds::with_effort(chart, Effort::Quick).unwrap();
    let advice = advice(chart, odds, &[]).unwrap();
    assert!(chart.untried().all(|at| odds.chance(at) < odds.chance(advice) + 1e-6));

    let untried: Vec<Square> = chart.untried().collect();
    let any = untried[(seed >> 8) as usize % untried.len()];
    let near = untried.iter().find(|&&at| Span::from(at).distance(advice.into()) == 2);
    let shots = [fired, any, *near.unwrap_or(&any)].into_iter();
    let lessons = shots.filter_map(|played| Decision { chart, odds, played, advice }.lesson());
    let lessons: Vec<Lesson> = lessons.filter(|_| odds.layouts().is_some()).collect();
    for lesson in &lessons {
        check_sentence(lesson, chart, odds, Letters::Columns);
        check_sentence(lesson, chart, odds, Letters::Rows);
    }
    lessons
}

#[test]
fn every_sentence_is_true_of_its_board() {
    let levels = prop::sample::select(vec![Level::Rookie, Level::Hunter, Level::Commander]);
    let (positions, reasons) = (Cell::new(0), RefCell::new(HashSet::new()));
    let check_game = |(rules, level, seed): (Rules, Level, u64)| {
        let Some(game) = par::against_random_fleet(&rules, level, seed) else { return Ok(()) };
        let sea = game.chart(Side::Second);
        for (fired, report) in sea.reports().iter().enumerate() {
            let lessons = checked_lessons(&sea.rewound(fired), report.square, seed);
            reasons.borrow_mut().extend(lessons.iter().map(|lesson| discriminant(&lesson.reason)));
            positions.set(positions.get() + 1);
        }
        Ok(())
    };
    TestRunner::new(seeded(200)).run(&(any_rules(7), levels, any::<u64>()), check_game).unwrap();
    assert!(positions.get() > 3000, "{positions:?}");
    assert_eq!(reasons.borrow().len(), 10, "every kind of sentence is checked");
}
