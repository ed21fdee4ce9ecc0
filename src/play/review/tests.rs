use super::*;
use crate::bot::{Bot, Level};
use crate::game::{Fleet, FullReport, Rules, Turn, notation};
use crate::layout::{self, Mode};
use crate::rng;
use crate::testing::{MINI_ROWS, chart, game, mini_record, rules, square};

fn review(game: &Game) -> Review {
    let mut review = Review::new(game);
    for chart in review.charts() {
        review.take(&chart, Review::odds(&chart).as_ref());
    }
    review
}

/// The reviews of games between the Admiral, who fires first, and random fire.
fn duels(rules: &Rules, games: u64) -> Vec<Review> {
    let duel = |seed| {
        let (mut game, mut rng) = (Game::new(rules), rng::stream(seed, 7));
        for side in Side::BOTH {
            game.place(side, layout::suggest(rules, Mode::Random, &mut rng).unwrap()).unwrap();
        }
        while let Some(side) = game.turn() {
            let level = if side == Side::First { Level::Admiral } else { Level::Random };
            game.fire(side, Bot::new(level, seed).aim(game.chart(side.other())).unwrap()).unwrap();
        }
        review(&game)
    };
    (0..games).map(duel).collect()
}

fn mean(reviews: &[Review], measure: impl Fn(&Review) -> f64) -> f64 {
    reviews.iter().map(measure).sum::<f64>() / reviews.len() as f64
}

#[test]
fn the_admiral_is_near_the_top_and_random_fire_far_below() {
    let reviews = duels(&Rules::classic(), 2);
    let [admiral, random] =
        Side::BOTH.map(|side| mean(&reviews, |review| review.accuracy(side).unwrap()));
    assert!(admiral > 0.85 && random < 0.55, "{admiral} {random}");
}

#[test]
fn luck_averages_zero_however_well_one_aims() {
    let reviews = duels(&rules("5x5", "3,2"), 300);
    for side in Side::BOTH {
        let luck = mean(&reviews, |review| review.luck(side));
        let spread = mean(&reviews, |review| (review.luck(side) - luck).powi(2)).sqrt();
        assert!(spread > 0.5 && luck.abs() < 3.0 * spread / 300_f64.sqrt(), "{luck} {spread}");
    }
}

#[test]
fn the_costliest_shots_are_those_that_gave_up_most() {
    // After two hits in the corner, C1 is likely and D4 is not.
    let review = review(&mini_record("A1 D1 B1 D2 D4 D3 C1").game);
    let worst = review.costliest(Some(Side::First))[0];
    assert_eq!((worst.number, worst.square(), worst.best()), (3, square("D4"), square("C1")));
    assert!(review.verdict(6).is_some_and(|verdict| verdict.is_best(square("C1"))));
}

#[test]
fn odds_may_come_in_any_order_and_those_of_other_games_are_ignored() {
    let game = mini_record("A1 D1 B1 D2 D4 D3 C1").game;
    let mut backwards = Review::new(&game);
    backwards.take(&chart(&Rules::mini(), &["A1 miss"]), None);
    backwards.take(&Chart::new(&Rules::classic()), None);
    assert_eq!(backwards.progress(), Some(0.0));
    for chart in backwards.charts().iter().rev() {
        backwards.take(chart, Review::odds(chart).as_ref());
    }
    assert_eq!((backwards.progress(), backwards.charts()), (None, Vec::new()));
    assert_eq!(backwards.findings, review(&game).findings);
}

#[test]
fn a_shot_of_a_volley_is_judged_against_the_best_square_not_yet_chosen() {
    let mut game = game(&Rules::mini().with_turn(Turn::Volley), MINI_ROWS);
    for volley in ["B2 C2", "B2 A1", "A1 D4"] {
        game.fire_all(game.turn().unwrap(), &notation::squares(volley).unwrap()).unwrap();
    }
    assert_eq!(Review::new(&game).charts().len(), 3);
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
        game.apply(Side::First, FullReport::parse(said, &rules).unwrap()).unwrap();
        game.fire(Side::Second, square(reply)).unwrap();
    }
    let review = review(&game);
    assert_eq!((review.verdicts(Side::First).count(), review.unjudged(Side::First)), (3, vec![4]));
    assert_eq!((review.progress(), review.unjudged(Side::Second)), (None, Vec::new()));
}
