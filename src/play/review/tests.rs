use super::*;
use crate::bot::{Bot, Level};
use crate::game::Rules;
use crate::layout::{self, Mode};
use crate::rng;
use crate::testing::{mini_record, rules, square};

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
        Review::of(&game, || ())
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
    let review = Review::of(&mini_record("A1 D1 B1 D2 D4 D3 C1").game, || ());
    let worst = review.costliest(Some(Side::First))[0];
    assert_eq!((worst.number, worst.square(), worst.best()), (3, square("D4"), square("C1")));
    assert!(review.verdict(6).is_some_and(|verdict| verdict.is_best(square("C1"))));
}
