use proptest::prelude::*;
use rand::seq::SliceRandom;

use super::*;
use crate::game::{Fleet, Report, Rules, Sinking, Span, SquareSet};
use crate::layout::{self, Mode};
use crate::testing::{any_rules, chart, rules, seeded, square};

/// The chart after some shots at random squares of a random fleet, if the ships fit.
fn shot_at(rules: &Rules, shots: usize, seed: u64) -> Option<Chart> {
    let rng = &mut rng::stream(seed, 0);
    let fleet = layout::suggest(rules, Mode::Random, rng).ok()?;
    let mut squares: Vec<Square> = rules.size().squares().collect();
    squares.shuffle(rng);
    let mut chart = Chart::new(rules);
    for square in squares.into_iter().take(shots) {
        if !chart.afloat().is_empty() {
            chart.record(fleet.answer(square, chart.hits())).unwrap();
        }
    }
    Some(chart)
}

/// Every legal fleet that would have given the chart's reports, found by asking each.
fn brute_force(chart: &Chart) -> Vec<Fleet> {
    let (rules, gap) = (chart.rules(), u8::from(!chart.rules().touching()));
    let mut fleets: Vec<Vec<Span>> = vec![Vec::new()];
    for ship in rules.ships() {
        let spans = rules.size().spans(ship.length()).filter(|&span| !chart.misses().meets(span));
        let longer = spans.flat_map(|span| {
            let fits = move |fleet: &&Vec<Span>| fleet.iter().all(|at| at.distance(span) > gap);
            fleets.iter().filter(fits).map(move |fleet| [fleet, &[span][..]].concat())
        });
        fleets = longer.collect();
    }
    let covers = |spans: &Vec<Span>| {
        chart.hits().iter().all(|hit| spans.iter().any(|span| span.contains(hit)))
    };
    let agrees = |fleet: &Fleet| {
        let mut fired = SquareSet::default();
        chart.reports().iter().all(|report| {
            fired.insert(report.square);
            fleet.answer(report.square, &fired) == *report
        })
    };
    fleets
        .into_iter()
        .filter(covers)
        .map(|spans| Fleet::new(rules, spans).unwrap())
        .filter(agrees)
        .collect()
}

fn small_rules() -> impl Strategy<Value = Rules> {
    any_rules(6).prop_filter("too many fleets to list", |rules| {
        let berths = rules.ships().iter().map(|ship| rules.size().spans(ship.length()).count());
        berths.product::<usize>() < 8_000_000
    })
}

fn assert_matches_brute_force(chart: &Chart) {
    let fleets: Vec<SquareSet> = brute_force(chart).iter().map(Fleet::squares).collect();
    if fleets.is_empty() {
        assert_eq!(Odds::of(chart), Err(OddsError::Impossible));
        return assert_eq!(check(chart), Err(OddsError::Impossible));
    }
    assert_eq!(check(chart), Ok(()));
    let odds = Odds::of(chart).unwrap();
    assert_eq!(odds.layouts(), Some(fleets.len() as u128));
    for square in chart.rules().size().squares() {
        let holding = fleets.iter().filter(|fleet| fleet.contains(square)).count();
        assert_eq!(odds.chance(square), holding as f64 / fleets.len() as f64, "{square}");
    }
}

#[test]
fn the_empty_classic_board_has_the_known_counts() {
    let odds = Odds::of(&Chart::new(&Rules::classic())).unwrap();
    assert_eq!(odds.layouts(), Some(30_093_975_536));
    let percent = |at| format!("{:.2}", 100.0 * odds.chance(square(at)));
    assert_eq!([percent("A1"), percent("E5"), percent("K1")], ["8.00", "21.36", "0.00"]);
    assert_eq!(odds.best(), Some(square("E5")));

    let apart = Odds::of(&Chart::new(&Rules::classic().with_touching(false))).unwrap();
    assert_eq!(apart.layouts(), Some(3_851_502_784));
}

#[test]
fn the_classic_position_with_the_most_covers_is_counted() {
    let scattered = ["E5 hit", "F6 hit", "C8 hit", "H3 hit", "C3 hit"];
    for hits in 1..=scattered.len() {
        let odds = Odds::of(&chart(&Rules::classic(), &scattered[..hits])).unwrap();
        assert!(odds.layouts().is_some(), "{hits} hits");
    }
}

#[test]
fn a_named_wreck_lies_on_squares_hit_before_it_sank() {
    let rules = rules("5x5", "3,2").with_sinking(Sinking::Name);
    let chart = chart(&rules, &["B1 hit", "C1 sunk Destroyer", "D1 hit"]);
    assert_matches_brute_force(&chart);
    assert_eq!(Odds::of(&chart).unwrap().chance(square("D2")), 1.0);
}

#[test]
fn a_finished_game_has_no_best_shot() {
    let odds = Odds::of(&chart(&rules("4x4", "1"), &["B2 sunk B2-B2 Patrol Boat"])).unwrap();
    assert_eq!((odds.best(), odds.layouts()), (None, Some(1)));
}

#[test]
fn the_sampler_agrees_with_the_count() {
    let by_name = Rules::classic().with_sinking(Sinking::Name);
    let charts = [
        chart(&Rules::classic(), &["E5 hit", "F5 hit", "G5 hit", "D5 miss"]),
        shot_at(&Rules::classic().with_touching(false), 15, 1).unwrap(),
        shot_at(&by_name, 55, 2).unwrap(),
        shot_at(&Rules::russian(), 45, 3).unwrap(),
    ];
    for chart in charts {
        let exact = Odds::of(&chart).unwrap();
        let sampled = Odds::sampled(&chart, &Puzzle::of(&chart)).unwrap();
        assert!(exact.layouts().is_some() && sampled.layouts().is_none());
        for square in chart.rules().size().squares() {
            let error = (exact.chance(square) - sampled.chance(square)).abs();
            assert!(error < 0.03, "{square} is out by {error}");
        }
    }
}

#[test]
fn large_and_crowded_boards_are_sampled() {
    let large = rules("26x26", &["6,5,4,3,2"; 4].join(",")).with_sinking(Sinking::Name);
    let crowded = rules("10x10", &["5,4"; 10].join(","));
    for (rules, shots) in [(Rules::russian(), 0), (large, 300), (crowded, 20)] {
        let chart = shot_at(&rules, shots, 4).unwrap();
        let odds = Odds::of(&chart).unwrap();
        let ship_squares: f64 = rules.size().squares().map(|square| odds.chance(square)).sum();
        assert!((ship_squares - rules.ship_squares() as f64).abs() < 1e-6);
        assert_eq!(odds.layouts(), None);
    }
}

#[test]
fn a_search_that_proves_nothing_says_so() {
    // Colour the squares by their diagonal, modulo 6, to see that these ships cannot fill the board.
    let chart = Chart::new(&rules("9x8", &["6"; 12].join(",")));
    assert_eq!(check(&chart), Err(OddsError::GaveUp));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn true_reports_give_the_odds_that_brute_force_does(rules in small_rules(), shots in 0..16_usize, seed: u64) {
        let chart = shot_at(&rules, shots, seed);
        prop_assume!(chart.is_some());
        assert_matches_brute_force(&chart.unwrap());
    }

    #[test]
    fn so_do_the_reports_of_a_liar_with_two_fleets(rules in small_rules(), seeds: [u64; 2]) {
        let stories = seeds.map(|seed| shot_at(&rules, 6, seed));
        let reports: Vec<&Report> = stories.iter().flatten().flat_map(Chart::reports).collect();
        prop_assume!(!reports.is_empty());
        let mut chart = Chart::new(&rules);
        for report in reports {
            let _refused_if_plainly_false = chart.record(report.clone());
        }
        assert_matches_brute_force(&chart);
    }
}
