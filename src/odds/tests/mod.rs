mod clashes;
mod sampled;

use proptest::prelude::*;
use rand::seq::SliceRandom;
use strum::VariantArray;

use super::*;
use crate::game::{Fleet, Hits, Report, Rules, Sinking, Span, SquareSet};
use crate::layout::{self, Mode};
use crate::rng;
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

/// The reports of some shots at one fleet, and then at another.
fn lies(rules: &Rules, seeds: [u64; 2]) -> Vec<Report> {
    let stories = seeds.map(|seed| shot_at(rules, 6, seed));
    stories.iter().flatten().flat_map(|chart| chart.reports().to_vec()).collect()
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
    let (sinking, hits) =
        (prop::sample::select(Sinking::VARIANTS), prop::sample::select(Hits::VARIANTS));
    let rules = (any_rules(6), sinking, hits)
        .prop_map(|(rules, sinking, hits)| rules.with_sinking(sinking).with_hits(hits));
    rules.prop_filter("too many fleets to list", |rules| {
        let places = rules.ships().iter().map(|ship| rules.size().spans(ship.length()).count());
        places.product::<usize>() < 8_000_000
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
fn classic_positions_are_counted_under_every_mixture_of_rules() {
    for (sinking, hits) in Sinking::VARIANTS
        .iter()
        .copied()
        .flat_map(|it| Hits::VARIANTS.iter().copied().map(move |hits| (it, hits)))
    {
        for (touching, shots) in [(true, 12), (false, 25), (true, 50), (true, 100)] {
            let rules = Rules::classic().with_sinking(sinking).with_hits(hits);
            let chart = shot_at(&rules.with_touching(touching), shots, 5).unwrap();
            assert!(Odds::of(&chart).unwrap().layouts().is_some(), "{:?}", chart.reports());
        }
    }
}

#[test]
fn a_named_hit_may_be_on_either_twin_and_a_secret_sinking_may_have_happened() {
    let rules = rules("5x4", "3,2,2").with_hits(Hits::Named);
    let reports = ["A1 hit Destroyer", "B1 hit Destroyer", "C1 hit Cruiser"];
    for (sinking, is_certain) in [(Sinking::Name, true), (Sinking::None, false)] {
        let chart = chart(&rules.clone().with_sinking(sinking), &reports);
        assert_matches_brute_force(&chart);
        assert_eq!(Odds::of(&chart).unwrap().chance(square("A2")) == 1.0, is_certain);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn true_reports_give_the_odds_that_brute_force_does(rules in small_rules(), shots in 0..16_usize, seed: u64) {
        let chart = shot_at(&rules, shots, seed);
        prop_assume!(chart.is_some());
        assert_matches_brute_force(&chart.unwrap());
    }

    #[test]
    fn reports_from_two_different_fleets_give_the_odds_that_brute_force_does(rules in small_rules(), seeds: [u64; 2]) {
        let mut chart = Chart::new(&rules);
        for report in lies(&rules, seeds) {
            let _refused_if_plainly_false = chart.record(report);
        }
        assert_matches_brute_force(&chart);
    }
}
