use super::*;
use crate::bot::{Bot, Level};
use crate::game::{Fleet, Hits, Report, Rules, Sinking, Span, Turn, notation};
use crate::layout::{self, Mode};
use crate::rng;
use crate::session::par;
use crate::testing::{MINI_ROWS, game, mini_record, rules, square};

fn finish(review: &mut Review, tasks: impl IntoIterator<Item = Task>) {
    tasks.into_iter().map(Task::run).for_each(|finding| review.take(finding));
}

fn review(game: &Game) -> Review {
    let mut review = Review::new(game);
    let tasks = Side::BOTH.map(|side| review.shot_tasks(side));
    finish(&mut review, tasks.into_iter().flatten());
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
    review.aim(Side::First).unwrap().worth()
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
fn over_every_fleet_aim_averages_exactly_the_shots_taken_whoever_fires() {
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
        let (aim, shots) = (mean(&reviews, aim), mean(&reviews, shots));
        assert!((aim - shots).abs() < 1e-6, "{level} {rules:?}: {aim} {shots}");
    }
}

#[test]
fn the_admirals_aim_is_steady_and_draws_few_lessons() {
    let reviews = solos(&Rules::classic(), Level::Admiral, 8);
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
        assert!(lessons < 0.5, "{rules:?}: {lessons}");
    }
    assert!(lessons(&small(), Level::Random) > 15.0);
}

#[test]
fn the_loser_is_charged_for_what_was_left() {
    let review = review(&mini_record("A1 D1 B1 D2 C1 D3 A3 D4 B3").game);
    let [winner, loser] = Side::BOTH.map(|side| review.aim(side).unwrap());
    assert_eq!((winner.fired, winner.left, loser.fired), (5, 0.0, 4));
    assert!(winner.luck > 0.0 && (5.0..12.0).contains(&loser.left), "{winner:?} {loser:?}");
}

#[test]
fn the_costliest_shots_are_those_that_gave_up_most() {
    // After two hits in the corner, C1 is likely and D4 is not.
    let review = review(&mini_record("A1 D1 B1 D2 D4 D3 C1").game);
    let worst = review.costliest(Side::First)[0];
    assert_eq!((worst.number, worst.square(), worst.best()), (3, square("D4"), square("C1")));
    assert_eq!(worst.lesson.as_ref().unwrap().mistake, Mistake::DroppedHit);
    assert!(review.verdict(6).is_some_and(|verdict| !verdict.has_cost()));
}

#[test]
fn findings_may_come_in_any_order() {
    let game = mini_record("A1 D1 B1 D2 D4 D3 C1").game;
    let mut backwards = Review::new(&game);
    assert_eq!((backwards.progress(Side::First), backwards.aim(Side::First)), (Some(0.0), None));
    let tasks = Side::BOTH.map(|side| backwards.shot_tasks(side));
    finish(&mut backwards, tasks.into_iter().flatten().rev());
    assert_eq!(backwards.shots, review(&game).shots);
}

#[test]
fn hiding_is_the_admirals_mean_with_a_reason() {
    let game = mini_record("A1").game;
    let mut review = Review::new(&game);
    let tasks = review.tasks(Side::First);
    finish(&mut review, tasks);
    let concealment = review.concealment(Side::First).unwrap();
    assert_eq!(concealment.shots, par::of(game.fleet(Side::First).unwrap()));
    assert!(concealment.sentences("your")[1].contains("at the edge, hides longest"));
}

#[test]
fn a_shot_of_a_volley_is_judged_against_the_best_square_not_yet_chosen() {
    let mut game = game(&Rules::mini().with_turn(Turn::Volley), MINI_ROWS);
    for volley in ["B2 C2", "B2 A1", "A1 D4"] {
        game.fire_all(game.turn().unwrap(), &notation::squares(volley).unwrap()).unwrap();
    }
    let review = review(&game);
    let [first, second, third, fourth] = [0, 1, 4, 5].map(|index| review.verdict(index).unwrap());
    assert_eq!((first.best(), second.best(), second.cost()), (square("B2"), square("C2"), 0.0));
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
    assert_eq!((review.progress(Side::First), review.unjudged(Side::Second)), (None, Vec::new()));
}
