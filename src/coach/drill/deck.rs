//! The cards that are still to be solved, and which of them come next.

use jiff::civil::Date;

use super::card::Card;
use super::round::{Drill, Round};
use crate::coach::Mistake;
use crate::rng::SeededRng;

const ROUND: usize = 5;
/// Beyond this, the oldest cards that were never asked are dropped.
const MOST_CARDS: usize = 60;
const MOST_GAMES: usize = 200;
/// A round is filled from at most this many games of a bot.
const MOST_BOT_GAMES: usize = 12;

// A card's claim to be asked is its cost in shots, with these judgements added.
const FOR_HAVING_BEEN_MISSED: f64 = 2.0;
const FOR_EACH_NEWER_CARD: f64 = -0.02;
const FOR_EACH_OF_ITS_KIND: f64 = -0.3;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Deck {
    /// Newest first.
    pub(crate) cards: Vec<Card>,
    /// The keys of the games that have given their cards, newest first. So a solved card stays gone.
    pub(crate) games: Vec<u64>,
}

/// What a round is made of.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum DrillRequest {
    /// The deck's cards, or only those of one kind.
    Due(Option<Mistake>),
    /// These, from the game in review.
    Cards(Vec<Card>),
}

impl Deck {
    /// Takes a game's cards, unless it has done so before.
    pub(crate) fn add_game(&mut self, key: u64, cards: Vec<Card>) {
        if self.games.contains(&key) {
            return;
        }
        self.games.insert(0, key);
        self.games.truncate(MOST_GAMES);
        cards.into_iter().rev().for_each(|card| self.add(card));
    }

    /// A card that was solved retires, and one that was `missed` waits for another day.
    pub(crate) fn note(&mut self, card: &Card, missed: Option<Date>) {
        if card.is_anothers() {
            return;
        }
        self.cards.retain(|kept| kept.chart != card.chart);
        if missed.is_some() {
            self.add(Card { missed, ..card.clone() });
        }
    }

    /// Whether a round would need a bot's help.
    pub(crate) fn is_short(&self, kind: Option<Mistake>, today: Date) -> bool {
        self.due(kind, today).len() < ROUND
    }

    /// Those of a review come first, then the deck's, and a weak bot's make up the number. Someone
    /// else's stand alone, since the deck is not theirs.
    pub(crate) fn deal(&self, request: DrillRequest, today: Date, rng: &mut SeededRng) -> Round {
        let cards = match request {
            DrillRequest::Cards(cards) if cards.iter().any(Card::is_anothers) => pick(cards),
            DrillRequest::Cards(cards) => {
                let mut others = self.due(None, today);
                others.retain(|other| cards.iter().all(|card| card.chart != other.chart));
                made_up([pick(cards), pick(others)].concat(), None, rng)
            }
            DrillRequest::Due(kind) => made_up(pick(self.due(kind, today)), kind, rng),
        };
        Round::new(cards.into_iter().filter_map(|card| Drill::new(card, rng)).collect())
    }

    fn add(&mut self, card: Card) {
        self.cards.retain(|kept| kept.chart != card.chart);
        self.cards.insert(0, card);
        if self.cards.len() > MOST_CARDS {
            let never_asked = self.cards.iter().rposition(|card| card.missed.is_none());
            self.cards.remove(never_asked.unwrap_or(MOST_CARDS));
        }
    }

    /// Any other day will do, so that a clock that was set back holds nothing up.
    fn due(&self, kind: Option<Mistake>, today: Date) -> Vec<Card> {
        let is_due = |card: &&Card| card.missed != Some(today) && is_wanted(card, kind);
        self.cards.iter().filter(is_due).cloned().collect()
    }
}

fn is_wanted(card: &Card, kind: Option<Mistake>) -> bool {
    kind.is_none_or(|kind| card.mistake == kind) && card.is_fit_to_ask()
}

fn of_kind(cards: &[Card], mistake: Mistake) -> usize {
    cards.iter().filter(|card| card.mistake == mistake).count()
}

/// Up to a round of cards, from some that are newest first.
fn pick(cards: Vec<Card>) -> Vec<Card> {
    let (mut waiting, mut picked) = (Vec::from_iter(cards.into_iter().enumerate()), Vec::new());
    while picked.len() < ROUND {
        let claim = |(newer, card): &(usize, Card)| {
            card.cost
                + FOR_HAVING_BEEN_MISSED * f64::from(card.missed.is_some())
                + FOR_EACH_NEWER_CARD * *newer as f64
                + FOR_EACH_OF_ITS_KIND * of_kind(&picked, card.mistake) as f64
        };
        waiting.sort_by(|one, other| claim(one).total_cmp(&claim(other)));
        let Some((_, card)) = waiting.pop() else { break };
        picked.push(card);
    }
    picked
}

/// The same cards, and a weak bot's up to a round.
fn made_up(mut cards: Vec<Card>, kind: Option<Mistake>, rng: &mut SeededRng) -> Vec<Card> {
    for _ in 0..MOST_BOT_GAMES {
        if cards.len() >= ROUND {
            break;
        }
        for card in Card::from_a_bot(rng) {
            let adds_variety = kind.is_some() || of_kind(&cards, card.mistake) < 2;
            if is_wanted(&card, kind) && adds_variety {
                cards.push(card);
            }
        }
    }
    cards.truncate(ROUND);
    cards
}
