use super::sample::forecast::Forecast;
use super::*;
use crate::game::{Outcome, Report, Symmetry};

fn times(count: usize, lengths: &str) -> String {
    vec![lengths; count].join(",")
}

fn twenty_down_to_one() -> Rules {
    let lengths: Vec<String> = (1..=20).rev().map(|length: u8| length.to_string()).collect();
    rules("26x26", &lengths.join(",")).with_sinking(Sinking::Name)
}

/// A chart with a hit on every square between two corners.
fn tangle(rules: &Rules, from: &str, to: &str) -> Chart {
    let (from, to) = (square(from), square(to));
    let mut chart = Chart::new(rules);
    for square in rules.size().squares() {
        let is_in_columns = (from.column()..=to.column()).contains(&square.column());
        if is_in_columns && (from.row()..=to.row()).contains(&square.row()) {
            chart.record(Report::new(square, Outcome::Hit)).unwrap();
        }
    }
    chart
}

fn sampled(chart: &Chart, effort: Effort) -> Odds {
    let (chances, basis) =
        sample::estimate(&Puzzle::of(chart).narrowed().unwrap(), effort).unwrap();
    Odds::new(chart, chances, basis)
}

/// The most that a sample differs from the count on any square, unless counting takes too long.
fn error(chart: &Chart, sample: &Odds) -> Option<f64> {
    let (chances, _) =
        exact::count(&Puzzle::of(chart), &mut Budget { steps: 2_000_000_000 }).ok()?;
    let exact = |square| chances[chart.rules().size().index(square)];
    Some(chart.untried().map(|at| (sample.chance(at) - exact(at)).abs()).fold(0.0, f64::max))
}

/// The most that two squares differ which the chart's symmetry makes alike, and the stated margin.
fn asymmetry(chart: &Chart) -> (f64, f64) {
    let (size, odds) = (chart.rules().size(), Odds::of(chart).unwrap());
    assert_eq!(odds.layouts(), None);
    let keeps_the_hits =
        |turn: &Symmetry| chart.hits().iter().all(|hit| chart.hits().contains(turn.square(hit)));
    let mut worst = 0.0;
    for symmetry in (1..8).map(|choice| Symmetry::new(size, choice)).filter(keeps_the_hits) {
        for square in size.squares() {
            let image = symmetry.square(square);
            worst = (odds.chance(square) - odds.chance(image)).abs().max(worst);
        }
    }
    (worst, odds.margin())
}

#[test]
fn samples_agree_with_the_count() {
    let secret = Rules::classic().with_sinking(Sinking::None);
    let charts = [
        chart(&Rules::classic(), &["E5 hit", "F5 hit", "G5 hit", "D5 miss"]),
        tangle(&rules("9x8", "4,4,4,2,2"), "B1", "D3"),
        chart(&rules("5x5", "4,4,4,4,3,2"), &["B1 miss"]),
        shot_at(&Rules::russian(), 45, 3).unwrap(),
        shot_at(&secret.with_hits(Hits::Named), 30, 2).unwrap(),
    ];
    for chart in charts {
        let sample = sampled(&chart, Effort::Full);
        let error = error(&chart, &sample).unwrap();
        assert!(error <= sample.margin().min(0.02), "out by {error} after {:?}", chart.reports());
    }
}

#[test]
fn a_block_of_hits_may_be_covered_either_way_round() {
    let chart = tangle(&rules("20x20", "5,5,5,5,2,2,2,2,2,2"), "A1", "D4");
    let odds = Odds::of(&chart).unwrap();
    for beside in ["A5", "E1"] {
        assert!((odds.chance(square(beside)) - 0.51).abs() < 0.02, "{beside}");
    }
    assert!(odds.margin() > 0.0 && !odds.is_rough());
}

#[test]
fn mirror_squares_agree() {
    let (difference, margin) = asymmetry(&Chart::new(&Rules::russian()));
    assert!(difference < margin && margin <= 0.02);
    let crowded = Chart::new(&rules("8x8", &times(14, "4")));
    for chart in [tangle(&rules("12x12", "5,4,4,4,3,3,2,2,2"), "A1", "C3"), crowded] {
        let (difference, margin) = asymmetry(&chart);
        assert!(difference < margin && margin < 0.15, "{difference} {margin}");
    }
}

#[test]
fn a_sampled_chance_is_never_certain() {
    // B1 must be a ship, and B2 must be water.
    let odds = sampled(&chart(&rules("9x9", "4,3,3,2,2"), &["A1 hit", "A2 miss"]), Effort::Quick);
    assert_eq!([odds.percent(square("B1")), odds.percent(square("A1"))], [">99%", "100%"]);
    let odds = sampled(&chart(&Rules::russian(), &["A1 hit"]), Effort::Quick);
    assert_eq!(odds.percent(square("B2")), "<1%");
}

#[test]
fn fleets_are_found_for_true_reports_on_the_largest_boards() {
    for sinking in [Sinking::Name, Sinking::None] {
        for shots in [150, 300, 450, 600] {
            let chart = shot_at(&twenty_down_to_one().with_sinking(sinking), shots, 4).unwrap();
            let odds = Odds::with_effort(&chart, Effort::Quick).unwrap();
            assert_ne!(odds.basis(), Basis::Guess, "{shots} shots");
            let ship_squares: f64 = chart.rules().size().squares().map(|at| odds.chance(at)).sum();
            assert!((ship_squares - 210.0).abs() < 3.0, "{ship_squares}");
        }
    }
}

#[test]
fn a_search_that_proves_nothing_gives_a_guess() {
    // Colour the squares by their diagonal, modulo 6, to see that these ships cannot fill the
    // board.
    let chart = Chart::new(&rules("9x8", &times(12, "6")));
    let puzzle = Puzzle::of(&chart);
    assert_eq!(sample::find(&puzzle, &mut Budget { steps: 1_000 }), Err(OddsError::GaveUp));
    assert_eq!(check(&chart), Err(OddsError::Impossible));

    let odds = Odds::new(&chart, Forecast::new(&puzzle).chances(), Basis::Guess);
    assert!(odds.is_rough() && odds.chance(square("A1")) < odds.chance(square("E4")));
}

/// The figures in `docs/reference/odds.md`.
#[test]
#[ignore = "takes some minutes in a release build"]
fn survey() {
    let apart = |size, fleet| rules(size, fleet).with_touching(false);
    let symmetric = [
        tangle(&rules("20x20", "5,5,5,5,2,2,2,2,2,2"), "A1", "D4"),
        tangle(&rules("20x20", "5,5,5,5,2,2,2,2,2,2"), "I9", "L12"),
        tangle(&rules("15x15", "6,6,6,6,6,4,4,3,3,3,2,2,2,2"), "F6", "J10"),
        tangle(&rules("20x20", &times(5, "8,7,5,3")), "A1", "F6"),
        tangle(&rules("10x10", &times(9, "5,4")), "E5", "F6"),
        tangle(&rules("12x12", &times(4, "4,3,2")).with_sinking(Sinking::None), "E5", "H8"),
        Chart::new(&Rules::russian()),
        Chart::new(&rules("10x10", &times(10, "5,4"))),
        Chart::new(&rules("10x10", &times(19, "5"))),
        Chart::new(&rules("12x12", &times(5, "8,7,6,5"))),
        Chart::new(&rules("16x16", &times(5, "12,10,9,8"))),
        Chart::new(&apart("7x7", "4,3,3,2,2,2,1,1,1,1")),
        Chart::new(&apart("10x10", "5,5,4,4,4,3,3,3,2,2,2")),
        Chart::new(&twenty_down_to_one()),
        Chart::new(&twenty_down_to_one().with_touching(false)),
    ];
    for chart in symmetric {
        let (size, hits) = (chart.rules().size(), chart.hits().len());
        let (difference, margin) = asymmetry(&chart);
        println!("{size}, {hits} hits: mirror squares within {difference:.3}, margin {margin:.3}");
        assert!(difference < 2.0 * margin);
    }
    let countable = [
        (Rules::russian(), 30),
        (Rules::russian(), 45),
        (rules("7x6", "5,5,4,4,4,3,3,2,2"), 8),
        (rules("9x9", "5,4,4,3,3,2,2").with_sinking(Sinking::None), 30),
        (apart("11x11", "5,4,4,3,3,2"), 20),
        (rules("14x14", "6,5,4,4,3,2").with_sinking(Sinking::Name), 70),
        (rules("18x18", "6,5,4,3,2").with_hits(Hits::Named), 60),
    ];
    for (rules, shots) in countable {
        for effort in [Effort::Full, Effort::Quick] {
            let (mut counted, mut outside, mut worst) = (0, 0, 0.0);
            for chart in (2000..2050).map(|seed| shot_at(&rules, shots, seed).unwrap()) {
                let sample = sampled(&chart, effort);
                let Some(error) = error(&chart, &sample) else { continue };
                counted += 1;
                outside += usize::from(error > sample.margin());
                worst = error.max(worst);
            }
            let position = format!("{} after {shots} shots, {effort:?}", rules.size());
            println!("{position}: within {worst:.3}; {outside} of {counted} outside the margin");
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_quick_sample_is_within_its_margin(rules in small_rules(), shots in 0..12_usize, seed: u64) {
        let chart = shot_at(&rules, shots, seed);
        prop_assume!(chart.is_some());
        let chart = chart.unwrap();
        let sample = sampled(&chart, Effort::Quick);
        prop_assert!(error(&chart, &sample).unwrap() <= sample.margin());
    }
}
