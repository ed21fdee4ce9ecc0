use super::*;
use crate::bot::{Bot, Level};
use crate::coach::{METHOD, Mistake};
use crate::game::{Fleet, Hits, Report, Rules, Sinking, Span, Turn, notation};
use crate::layout::{self, Mode};
use crate::rng;
use crate::session::par;
use crate::testing::{MINI_ROWS, game, mini_record, rules, square};

fn finish(review: &mut Review, steps: impl IntoIterator<Item = ReviewStep>) {
    steps.into_iter().for_each(|step| review.take(step()));
}

fn review(game: &Game) -> Review {
    let mut review = Review::new(game);
    let steps = Side::BOTH.map(|side| review.shot_steps(side));
    finish(&mut review, steps.into_iter().flatten());
    review
}

fn solo(fleet: Fleet, level: Level, seed: u64) -> Review {
    review(&par::play(&fleet, &Bot::new(level, seed)))
}

fn solos(rules: &Rules, level: Level, games: u64) -> Vec<Review> {
    let fleet = |seed| layout::suggest(rules, Mode::Random, &mut rng::stream(seed, 7)).unwrap();
    (0..games).map(|seed| solo(fleet(seed), level, seed)).collect()
}

fn mean(reviews: &[Review], measure: impl Fn(&Review) -> f64) -> f64 {
    reviews.iter().map(measure).sum::<f64>() / reviews.len() as f64
}

fn spread(reviews: &[Review], measure: impl Fn(&Review) -> f64) -> f64 {
    let middle = mean(reviews, &measure);
    mean(reviews, |review| (measure(review) - middle).powi(2)).sqrt()
}

fn aim(review: &Review) -> f64 {
    review.aim(Side::First).unwrap()
}

fn shots(review: &Review) -> f64 {
    review.game.shots().len() as f64
}

fn every_fleet(rules: &Rules) -> Vec<Fleet> {
    let places = |ship: usize| rules.size().spans(rules.ships()[ship].length());
    let pairs = places(0).flat_map(|one| places(1).map(move |other: Span| vec![one, other]));
    pairs.filter_map(|spans| Fleet::new(rules, spans).ok()).collect()
}

#[test]
fn over_every_fleet_luck_comes_to_nothing_whoever_fires() {
    let mini = Rules::mini;
    for (rules, level) in [
        (mini(), Level::Random),
        (mini(), Level::Hunter),
        (mini(), Level::Admiral),
        (mini().with_turn(Turn::Volley), Level::Captain),
        (mini().with_hits(Hits::Named).with_sinking(Sinking::Name), Level::Hunter),
        (mini().with_sinking(Sinking::None), Level::Captain),
        (rules("4x4", "2,2").with_touching(false), Level::Rookie),
    ] {
        let reviews: Vec<_> =
            every_fleet(&rules).into_iter().map(|at| solo(at, level, 1)).collect();
        let luck = mean(&reviews, |review| review.verdicts(Side::First).map(|it| it.luck).sum());
        assert!(luck.abs() < 1e-6, "{level} {rules:?}: {luck}");
        assert!(reviews.iter().all(|review| aim(review) <= 16.0));
    }
}

#[test]
fn the_admirals_aim_is_steady_and_draws_few_lessons() {
    let reviews = solos(&Rules::classic(), Level::Admiral, 5);
    let lessons = mean(&reviews, |review| review.lessons(Side::First).count() as f64);
    assert!(lessons < 0.5, "{lessons}");
    assert!(spread(&reviews, aim) < 0.5 * spread(&reviews, shots));
    assert!(mean(&reviews, |review| review.accuracy(Side::First).unwrap()) > 0.85);
}

#[test]
fn the_admiral_draws_few_lessons_under_other_rules_and_random_fire_many() {
    let small = || rules("7x7", "4,3,2");
    let lessons = |rules: &Rules, level| {
        mean(&solos(rules, level, 12), |review| review.lessons(Side::First).count() as f64)
    };
    for rules in [
        small().with_turn(Turn::Volley),
        small().with_hits(Hits::Named),
        small().with_sinking(Sinking::None),
        small().with_touching(false),
    ] {
        let lessons = lessons(&rules, Level::Admiral);
        assert!(lessons < 1.0, "{rules:?}: {lessons}");
    }
    assert!(lessons(&small(), Level::Random) > 15.0);
}

#[test]
fn the_loser_is_charged_for_what_was_left() {
    let review = review(&mini_record("A1 D1 B1 D2 C1 D3 A3 D4 B3").game);
    let [winner, loser] = Side::BOTH.map(|side| Vec::from_iter(review.verdicts(side)));
    assert_eq!((winner.len(), aim::shots_left(&winner), loser.len()), (5, Some(0.0), 4));
    assert!(aim(&review) > 5.0, "the winner was lucky");
    assert!(aim::shots_left(&loser) > Some(5.0) && review.aim(Side::Second).is_some());
}

#[test]
fn a_game_cut_short_does_not_flatter_and_too_few_shots_say_nothing() {
    let game = par::against_random_fleet(&Rules::classic(), Level::Rookie, 3).unwrap();
    assert_eq!(review(&game.rewound(17)).aim(Side::First), None);
    assert!((65.0..=100.0).contains(&aim(&review(&game.rewound(35)))));
}

/// If this fails, the coach's numbers have changed: raise [`METHOD`], and put both here.
#[test]
fn the_method_is_raised_whenever_the_numbers_change() {
    let game = par::against_random_fleet(&Rules::classic(), Level::Hunter, 3).unwrap();
    let review = review(&game.rewound(40));
    let cost: f64 = review.verdicts(Side::First).map(Verdict::cost).sum();
    let lessons = review.lessons(Side::First);
    let lessons = lessons.map(|(verdict, lesson)| format!("{} {}", verdict.number, lesson.mistake));
    let numbers =
        format!("{:.3} {cost:.3} {}", aim(&review), lessons.collect::<Vec<_>>().join(" "));
    assert_eq!(
        (METHOD, numbers.as_str()),
        (4, "57.543 5.600 15 cramped 17 cramped 19 cramped 32 cramped 34 cramped")
    );
}

#[test]
fn the_worst_shots_are_the_lessons_that_cost_most() {
    let review = &solos(&rules("7x7", "4,3,2"), Level::Rookie, 1)[0];
    let mut costs: Vec<f64> = review.lessons(Side::First).map(|(shot, _)| shot.cost()).collect();
    costs.sort_by(|one, other| other.total_cmp(one));
    let worst: Vec<f64> = review.worst(Side::First).iter().map(|(shot, _)| shot.cost()).collect();
    assert_eq!(worst, costs[..3]);
    assert!(costs.iter().all(|cost| (0.4..=1.0).contains(cost)));
}

#[test]
fn the_least_likely_shots_are_those_that_gave_up_most() {
    // After two hits in the corner, C1 is likely and D4 is not.
    let review = review(&mini_record("A1 D1 B1 D2 D4 D3 C1").game);
    let worst = review.least_likely(Side::First)[0];
    assert_eq!((worst.number, worst.square(), worst.best()), (3, square("D4"), square("C1")));
    assert_eq!(worst.flaw.as_ref().unwrap().mistake, Mistake::DroppedHit);
    assert!(review.verdict(6).is_some_and(|verdict| verdict.cost() == 0.0));
}

#[test]
fn findings_may_come_in_any_order() {
    let game = mini_record("A1 D1 B1 D2 D4 D3 C1").game;
    let mut backwards = Review::new(&game);
    assert_eq!((backwards.progress(), backwards.aim(Side::First)), (Some(0.0), None));
    let steps = Side::BOTH.map(|side| backwards.shot_steps(side));
    finish(&mut backwards, steps.into_iter().flatten().rev());
    assert_eq!(backwards.shots, review(&game).shots);
}

#[test]
fn hiding_is_the_admirals_mean_as_a_stranger_unless_it_is_given_up() {
    let fleet = Fleet::parse(MINI_ROWS, &Rules::mini()).unwrap();
    assert_eq!(hiding(&fleet, || true), Some(par::of(&fleet)));
    assert_eq!(hiding(&fleet, || false), None);
}

#[test]
fn a_shot_of_a_volley_is_judged_against_the_best_square_not_yet_chosen() {
    let mut game = game(&Rules::mini().with_turn(Turn::Volley), MINI_ROWS);
    for volley in ["B2 C2", "B2 A1", "A1 D4"] {
        game.fire_all(game.turn().unwrap(), &notation::squares(volley).unwrap()).unwrap();
    }
    let review = review(&game);
    let [first, second, third, fourth] = [0, 1, 4, 5].map(|index| review.verdict(index).unwrap());
    assert_eq!((first.best(), second.best()), (square("B2"), square("C2")));
    assert!(second.chance_given_up() == 0.0 && second.advice != square("B2"));
    // The hit at A1 was not known when D4 was chosen.
    assert!(third.odds.chance(square("A1")) < 1.0);
    assert_eq!((fourth.number, fourth.odds.layouts()), (4, third.odds.layouts()));
}

#[test]
fn shots_after_a_lie_are_listed_as_unjudged() {
    let rules = Rules::mini();
    let mut game = Game::new(&rules);
    game.place(Side::First, Fleet::parse(MINI_ROWS, &rules).unwrap()).unwrap();
    game.conceal(Side::Second).unwrap();
    for (said, reply) in [("A2 miss", "D1"), ("B1 miss", "D2"), ("A1 hit", "D3"), ("D4 miss", "D4")]
    {
        game.apply(Side::First, Report::parse(said, &rules).unwrap()).unwrap();
        game.fire(Side::Second, square(reply)).unwrap();
    }
    let review = review(&game);
    assert_eq!((review.verdicts(Side::First).count(), review.unjudged(Side::First)), (3, vec![4]));
    assert!(review.unjudged(Side::Second).is_empty());
}
