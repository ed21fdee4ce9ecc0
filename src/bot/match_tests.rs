//! The Admiral over several games against one opponent.

use super::tests::{mean_shots, random_fleet, sink};
use super::*;
use crate::game::Span;

fn classic(seed: u64) -> Fleet {
    random_fleet(&Rules::classic(), seed)
}

/// Random fleets whose every ship passes the test.
fn fleets_where(allowed: impl Fn(Span) -> bool) -> impl Fn(u64) -> Fleet {
    move |seed| {
        let (rules, rng) = (Rules::classic(), &mut rng::stream(7, seed));
        let spans = layout::draw_weighted(&rules, |span| allowed(span).into(), rng);
        Fleet::new(&rules, spans.unwrap()).unwrap()
    }
}

fn dossier_of(fleets: impl IntoIterator<Item = Fleet>) -> Dossier {
    let mut dossier = Dossier::default();
    fleets.into_iter().for_each(|fleet| dossier.observe(&fleet));
    dossier
}

fn admiral(dossier: &Dossier, seed: u64) -> Bot {
    Bot::new(Level::Admiral, seed).with_dossier(dossier.clone())
}

/// The mean shots at eight fleets, after seeing ten others.
fn shots_after_learning(fleet: impl Fn(u64) -> Fleet) -> f64 {
    let dossier = dossier_of((100..110).map(&fleet));
    mean_shots(8, |seed| admiral(&dossier, seed), fleet)
}

fn said(dossier: &Dossier, fleet: &Fleet) -> Option<String> {
    dossier.noticed(fleet, &sink(&admiral(dossier, 1), fleet))
}

#[test]
fn it_learns_whole_fleets_and_their_images() {
    assert_eq!(shots_after_learning(|_| classic(0)), 17.0);
    assert!(shots_after_learning(|game| classic(game % 3)) < 20.0);
    let image = |game| {
        let symmetry = Symmetry::new(Rules::classic().size(), game);
        let spans = classic(0).spans().iter().map(|&span| symmetry.span(span)).collect();
        Fleet::new(&Rules::classic(), spans).unwrap()
    };
    assert!(shots_after_learning(image) < 21.0);
}

#[test]
fn it_learns_which_part_of_the_board_is_used() {
    assert!(shots_after_learning(fleets_where(|span| span.first().row() >= 5)) < 33.0);
}

#[test]
fn a_fleet_that_breaks_the_habit_costs_little() {
    let dossier = dossier_of(vec![classic(100); 10]);
    assert!(mean_shots(20, |seed| admiral(&dossier, seed), classic) < 49.0);
}

#[test]
fn it_follows_an_opponent_who_changes_after_a_long_match() {
    let dossier = dossier_of((100..160).map(classic).chain(vec![classic(0); 2]));
    assert!(sink(&admiral(&dossier, 0), &classic(0)).reports().len() < 20);
}

#[test]
fn it_hides_where_this_opponent_searches_last() {
    let (rules, captain) = (Rules::classic(), Bot::new(Level::Captain, 0));
    let (mut dossier, mut shots) = (Dossier::default(), 0);
    for game in 0..20 {
        let chart = sink(&captain, &admiral(&dossier, game).place(&rules).unwrap());
        dossier.observe_game(None, &Chart::new(&rules), &chart);
        shots += chart.reports().len();
    }
    assert!(shots > 20 * 55, "{shots}");
}

/// The hider's evasion is soon seen through, and then it gives it up.
#[test]
fn two_admirals_see_through_each_other() {
    let (rules, no_shots) = (Rules::classic(), Chart::new(&Rules::classic()));
    let (mut on_hider, mut on_shooter, mut fewest) = (Dossier::default(), Dossier::default(), 100);
    for game in 0..10 {
        let fleet = admiral(&on_shooter, 100 + game).place(&rules).unwrap();
        let chart = sink(&admiral(&on_hider, game), &fleet);
        on_hider.observe_game(Some(&fleet), &chart, &no_shots);
        on_shooter.observe_game(None, &no_shots, &chart);
        fewest = fewest.min(chart.reports().len());
    }
    assert!(fewest < 30, "{fewest}");
    assert!(on_shooter.to_string().contains(" resting "), "{on_shooter}");
}

#[test]
fn it_says_what_it_had_noticed() {
    let sentence = |fleet: &dyn Fn(u64) -> Fleet| said(&dossier_of((0..8).map(fleet)), &fleet(8));
    let corner = "J9-J10".parse().unwrap();
    assert_eq!(sentence(&|_| classic(0)).unwrap(), "You had used this very layout before.");
    assert_eq!(
        sentence(&fleets_where(|span| span.length() > 2 || span == corner)).unwrap(),
        "Your Destroyer was on J9-J10 in all of your last five games."
    );
    assert_eq!(
        sentence(&fleets_where(|span| span.last().column() < 5)).unwrap(),
        "All of your last 25 ships lay in the left half."
    );
}

#[test]
fn it_says_nothing_that_did_not_bear_on_its_play() {
    assert_eq!(said(&Dossier::default(), &classic(0)), None);
    let same = dossier_of(vec![classic(100); 5]);
    assert_eq!(said(&same, &classic(0)), None);
    assert_eq!(same.noticed(&classic(100), &Chart::new(&Rules::classic())), None);
    let random = dossier_of((100..110).map(classic));
    assert_eq!((0..10).find_map(|seed| said(&random, &classic(seed))), None);
}
