use std::collections::BTreeSet;

use jiff::civil::{Date, date};

use super::*;
use crate::coach::Mistake;
use crate::game::Rules;
use crate::rng;
use crate::testing::chart;

const TODAY: Date = date(2026, 3, 1);

/// A hit that is open, on a square that tells the cards apart.
fn card(hit: &str, mistake: Mistake, cost: f64) -> Card {
    let chart = chart(&Rules::mini(), &[&format!("{hit} hit")]);
    Card { chart, mistake, cost, origin: Origin::Own, missed: None }
}

fn deal(deck: &Deck, kind: Option<Mistake>, day: Date) -> Round {
    deck.deal(DrillRequest::Due(kind), day, &mut rng::stream(1, 0))
}

fn own_hits(round: &Round) -> Vec<String> {
    let own = round.drills.iter().filter(|drill| drill.card.origin == Origin::Own);
    own.map(|drill| drill.card.chart.reports()[0].square.to_string()).collect()
}

fn deck() -> Deck {
    use Mistake::*;
    let mut deck = Deck::default();
    deck.add_game(1, vec![card("A1", Cramped, 0.9), card("B1", DroppedHit, 0.5)]);
    let newer = [("A2", 0.9), ("B2", 0.8), ("C2", 0.7), ("D2", 0.6)];
    deck.add_game(2, newer.map(|(hit, cost)| card(hit, Cramped, cost)).into());
    deck
}

#[test]
fn a_round_takes_the_costliest_and_newest_and_varies_their_kind() {
    assert_eq!(own_hits(&deal(&deck(), None, TODAY)), ["A2", "A1", "B1", "B2", "C2"]);
    let round = deal(&deck(), Some(Mistake::DroppedHit), TODAY);
    assert_eq!(own_hits(&round), ["B1"]);
    assert!(round.drills.iter().all(|drill| drill.card.mistake == Mistake::DroppedHit));
}

#[test]
fn a_reviews_round_is_made_up_to_five_with_no_position_twice() {
    let reviewed = DrillRequest::Cards(vec![card("B1", Mistake::DroppedHit, 0.5)]);
    let round = deck().deal(reviewed, TODAY, &mut rng::stream(1, 0));
    assert_eq!(own_hits(&round), ["B1", "A2", "A1", "B2", "C2"]);
}

#[test]
fn a_solved_card_retires_and_a_missed_one_comes_back_another_day() {
    let mut deck = deck();
    let (solved, missed) = (deck.cards[0].clone(), deck.cards[3].clone());
    deck.note(&solved, None);
    deck.note(&missed, Some(TODAY));
    deck.add_game(2, vec![solved]);
    assert_eq!(own_hits(&deal(&deck, None, TODAY)), ["A1", "B2", "B1", "C2"]);
    assert_eq!(own_hits(&deal(&deck, None, TODAY.tomorrow().unwrap()))[0], "D2");
}

#[test]
fn a_newcomer_gets_five_varied_positions_none_as_it_was_played() {
    let round = deal(&Deck::default(), None, TODAY);
    let kinds: BTreeSet<Mistake> = round.drills.iter().map(|drill| drill.card.mistake).collect();
    assert!(round.drills.len() == 5 && kinds.len() >= 3, "{kinds:?}");
    for Drill { card, chart, .. } in &round.drills {
        assert!(*chart != card.chart && chart.afloat() == card.chart.afloat());
    }
}

#[test]
fn a_wrong_answer_gets_a_nudge_and_a_second_try_before_the_reason() {
    let mut drill = deal(&deck(), None, TODAY).drills.remove(0);
    let mut by_chance: Vec<Square> = drill.chart.untried().collect();
    by_chance.sort_by(|&one, &other| drill.odds.chance(one).total_cmp(&drill.odds.chance(other)));
    let tells_answer =
        |drill: &Drill| drill.words(Letters::Columns).concat().contains(&drill.advice.to_string());

    assert!(drill.answer(drill.chart.reports()[0].square).is_err());
    drill.answer(by_chance[0]).unwrap();
    assert!(drill.answer(by_chance[0]).is_err(), "the same square uses up no try");
    assert!(!drill.is_over() && !tells_answer(&drill));

    let mut second_try = drill.clone();
    second_try.answer(drill.advice).unwrap();
    assert_eq!(second_try.attempt, DrillState::Right { square: drill.advice, is_first_try: false });
    drill.answer(by_chance[1]).unwrap();
    assert!(drill.is_over() && tells_answer(&drill) && drill.is_solved() == Some(false));
}
