use proptest::prelude::*;
use strum::VariantArray;

use super::*;
use crate::game::Square;
use crate::testing::{any_rules, rules, seeded, square};

/// Checks a mode's promise square by square, apart from the span arithmetic that made the fleet.
fn keeps_promise(fleet: &Fleet, mode: Mode) -> bool {
    fleet.spans().iter().all(|span| {
        let others = fleet.squares() - span.to_set();
        let mut apart = others.iter().flat_map(|other| {
            span.squares().map(move |own: Square| {
                [own.column().abs_diff(other.column()), own.row().abs_diff(other.row())]
            })
        });
        match mode {
            Mode::Random => true,
            Mode::Tight => apart.any(|[columns, rows]| columns + rows == 1),
            Mode::Sparse => apart.all(|[columns, rows]| columns.max(rows) >= 3),
        }
    })
}

#[test]
fn random_fleets_fill_squares_as_often_as_the_exact_count_says() {
    let (rules, mut rng) = (Rules::classic(), rng::stream(1, 0));
    let fleets: Vec<_> =
        (0..20_000).map(|_| suggest(&rules, Mode::Random, &mut rng).unwrap().squares()).collect();
    for (at, expected) in [("A1", 0.0800), ("E5", 0.2136)] {
        let share = fleets.iter().filter(|fleet| fleet.contains(square(at))).count() as f64 / 2e4;
        assert!((share - expected).abs() < 0.008, "{at}: {share}");
    }
}

#[test]
fn crowded_fleets_that_fit_are_placed() {
    let twenty = |length: &str| [length; 20].join(",");
    for (rules, mode) in [
        (rules("4x4", "4,4,4,4"), Mode::Random),
        (rules("4x4", "4,3,3,2,2,1,1"), Mode::Tight),
        (rules("10x10", &twenty("5")), Mode::Random),
        (rules("26x26", &twenty("26")), Mode::Random),
        (rules("26x26", &twenty("3")), Mode::Tight),
        (rules("26x26", &twenty("8")), Mode::Sparse),
        (rules("7x7", "4,3,3,2,2,2,1,1,1,1").with_touching(false), Mode::Random),
        (Rules::russian(), Mode::Sparse),
        (Rules::mini(), Mode::Sparse),
    ] {
        let fleet = suggest(&rules, mode, &mut rng::stream(2, 0));
        assert!(fleet.is_ok_and(|fleet| keeps_promise(&fleet, mode)), "{mode} {rules:?}");
    }
}

#[test]
fn fleets_that_cannot_be_laid_out_are_refused_with_the_reason() {
    let cause =
        |rules, mode| suggest(&rules, mode, &mut rng::stream(3, 0)).unwrap_err().to_string();
    assert_eq!(
        cause(rules("4x4", "4,4,4,4,1"), Mode::Random),
        "the fleet does not fit on a 4x4 board"
    );
    assert_eq!(
        cause(rules("4x4", "1,1,1,1,1").with_touching(false), Mode::Random),
        "the fleet does not fit on a 4x4 board without touching"
    );
    assert_eq!(
        cause(Rules::russian(), Mode::Tight),
        "a tight fleet needs ships that touch, which these rules forbid"
    );
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_suggestion_keeps_its_promise(rules in any_rules(12), mode in 0..3usize, seed: u64) {
        let mode = Mode::VARIANTS[mode];
        match suggest(&rules, mode, &mut rng::stream(seed, 0)) {
            Ok(fleet) => prop_assert!(keeps_promise(&fleet, mode)),
            Err(error) => prop_assert!(!matches!(error, LayoutError::GaveUp { .. }), "{error}"),
        }
    }
}
