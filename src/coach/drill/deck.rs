//! Which positions to practise. A [`Card`] is a position in which a shot went wrong, and the
//! [`Deck`] keeps the player's own until they are solved. Weak bots' mistakes fill any gaps.

use jiff::civil::Date;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::{Drill, Round};
use crate::bot::Level;
use crate::coach::review::Review;
use crate::coach::{self, Decision, Lesson, Mistake};
use crate::game::{Chart, Report, Rules, Side, SquareSet};
use crate::odds::Odds;
use crate::rng::SeededRng;
use crate::session::par;
use crate::session::record::Record;

/// A card has at most this many squares. The odds of a larger board would keep the player waiting.
const MOST_SQUARES: usize = 12 * 12;
/// A game gives at most this many cards of one kind.
const OF_A_KIND: usize = 3;
/// Two positions of one game that are fewer shots apart than this look the same.
const SHOTS_APART: usize = 4;
/// Between them, these levels make every common mistake.
const WEAK_BOTS: [Level; 2] = [Level::Hunter, Level::Rookie];
/// Cards are taken from these shots of a bot's game. The odds of earlier shots take longest to
/// count.
const BOT_SHOTS: std::ops::Range<usize> = 12..45;
/// How many of those shots are tried in each game.
const SHOTS_TRIED: usize = 5;
/// A bot's position has one clear answer if its own shot had under this share of the best chance.
const CLEAR_SHARE: f64 = 0.4;

/// How many cards a round asks.
const ROUND: usize = 5;
/// Beyond this many cards, the oldest that were never asked are dropped.
const MOST_CARDS: usize = 60;
/// How many games are remembered as having given their cards.
const MOST_GAMES: usize = 200;
/// A round is filled from at most this many games of a bot.
const MOST_BOT_GAMES: usize = 12;

// A card's priority is its cost in shots, plus these amounts. They are judgements, not fitted.
const FOR_HAVING_BEEN_MISSED: f64 = 2.0;
const FOR_EACH_NEWER_CARD: f64 = -0.02;
const FOR_EACH_OF_ITS_KIND: f64 = -0.3;

/// A position in which a shot went wrong.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Card {
    pub(crate) chart: Chart,
    pub(crate) mistake: Mistake,
    /// What the mistake cost, in shots. It is zero for a bot's mistake.
    pub(crate) cost: f64,
    pub(crate) origin: Origin,
    /// When the player last got it wrong in a drill.
    pub(crate) missed: Option<Date>,
}

/// Whose mistake it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Own,
    Bot,
    /// Someone who cannot be called "you", as in a hot seat.
    Named(String),
}

impl Card {
    /// Cards for a side's costliest lessons, worst first. No two look alike or have the same
    /// answer.
    pub(crate) fn from_review(record: &Record, review: &Review, side: Side) -> Vec<Self> {
        let origin = match record.you() == Some(side) {
            true => Origin::Own,
            false => Origin::Named(record.names[side].to_string()),
        };
        let (mut cards, mut answers) = (Vec::<Self>::new(), SquareSet::default());
        for (verdict, &Lesson { mistake, advice, .. }) in review.lessons_by_cost(side) {
            let Some(chart) = review.chart_before(verdict) else { continue };
            let (cost, origin) = (verdict.cost(), origin.clone());
            let new = Self { chart, mistake, cost, origin, missed: None };
            let is_exact = verdict.odds.layouts().is_some();
            let is_new = !answers.contains(advice) && !cards.iter().any(|it| it.is_close_to(&new));
            if is_exact && is_new && new.is_fit_to_ask() && of_kind(&cards, mistake) < OF_A_KIND {
                cards.push(new);
                answers.insert(advice);
            }
        }
        cards
    }

    /// A few of a weak bot's clear mistakes in one classic game, of different kinds.
    fn from_a_bot(rng: &mut SeededRng) -> Vec<Self> {
        let level = WEAK_BOTS[rng.random_range(0..WEAK_BOTS.len())];
        let Some(game) = par::against_random_fleet(&Rules::classic(), level, rng.next_u64()) else {
            return Vec::new();
        };
        let sea = game.chart(Side::Second);
        let mut shots: Vec<_> = BOT_SHOTS.zip(&sea.reports()[BOT_SHOTS.start..]).collect();
        shots.shuffle(rng);
        let mut cards: Vec<Self> = Vec::new();
        for (fired, report) in shots.into_iter().take(SHOTS_TRIED) {
            let Some(new) = Self::of_bot(sea.rewound(fired), report) else { continue };
            if !cards.iter().any(|card| card.mistake == new.mistake || card.is_close_to(&new)) {
                cards.push(new);
            }
        }
        cards
    }

    /// Whether two cards of one game are so few shots apart that they look the same.
    fn is_close_to(&self, other: &Self) -> bool {
        self.chart.reports().len().abs_diff(other.chart.reports().len()) < SHOTS_APART
    }

    /// Whether the mistake was another person's. Such a card is asked, but never kept in the deck.
    pub(super) fn is_anothers(&self) -> bool {
        matches!(self.origin, Origin::Named(_))
    }

    /// The board must be small enough for quick odds. It must also have been fired at, since an
    /// empty board is the same position in every game.
    fn is_fit_to_ask(&self) -> bool {
        self.chart.rules().size().area() <= MOST_SQUARES && !self.chart.reports().is_empty()
    }

    /// A card for the bot's shot on this chart, if that was a clear mistake.
    fn of_bot(chart: Chart, report: &Report) -> Option<Self> {
        let (odds, played) = (Odds::of(&chart).ok()?, report.square);
        let advice = coach::advice(&chart, &odds, &[])?;
        let mistake = Decision { chart: &chart, odds: &odds, played, advice }.lesson()?.mistake;
        let is_clear = odds.chance(played) < CLEAR_SHARE * odds.chance(advice);
        is_clear.then_some(Self { chart, mistake, cost: 0.0, origin: Origin::Bot, missed: None })
    }
}

/// The player's cards that are still to be solved.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Deck {
    /// Newest first.
    pub(crate) cards: Vec<Card>,
    /// The hashes of the games that have given their cards, newest first. Without these, reviewing
    /// a game again would bring back its solved cards.
    pub(crate) games: Vec<u64>,
}

/// What a round is made of.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum DrillRequest {
    /// The deck's cards, or only those of one kind.
    Due(Option<Mistake>),
    /// These cards, from the game that is being reviewed.
    Cards(Vec<Card>),
}

impl Deck {
    /// Adds the cards of the game whose hash is `key`, unless that game has given its cards before.
    pub(crate) fn add_game(&mut self, key: u64, cards: Vec<Card>) {
        if self.games.contains(&key) {
            return;
        }
        self.games.insert(0, key);
        self.games.truncate(MOST_GAMES);
        cards.into_iter().rev().for_each(|card| self.add(card));
    }

    /// Notes the answer to a card. `missed` is the day on which the player got it wrong, and the
    /// card then waits for another day. With `None` the card was solved, and leaves the deck.
    pub(crate) fn note(&mut self, card: &Card, missed: Option<Date>) {
        if card.is_anothers() {
            return;
        }
        self.cards.retain(|kept| kept.chart != card.chart);
        if missed.is_some() {
            self.add(Card { missed, ..card.clone() });
        }
    }

    /// Whether too few cards are due to fill a round.
    pub(crate) fn is_short(&self, kind: Option<Mistake>, today: Date) -> bool {
        self.due(kind, today).len() < ROUND
    }

    /// Deals a round. A review's cards come first, then the deck's, and weak bots' cards make up
    /// the number. Another person's cards are asked alone, since the deck is not theirs.
    pub(crate) fn deal(&self, request: DrillRequest, today: Date, rng: &mut SeededRng) -> Round {
        let cards = match request {
            DrillRequest::Cards(cards) if cards.iter().any(Card::is_anothers) => pick(cards),
            DrillRequest::Cards(cards) => {
                let mut others = self.due(None, today);
                others.retain(|other| cards.iter().all(|card| card.chart != other.chart));
                filled_up([pick(cards), pick(others)].concat(), None, rng)
            }
            DrillRequest::Due(kind) => filled_up(pick(self.due(kind, today)), kind, rng),
        };
        Round {
            drills: cards.into_iter().filter_map(|card| Drill::new(card, rng)).collect(),
            at: 0,
        }
    }

    fn add(&mut self, card: Card) {
        self.cards.retain(|kept| kept.chart != card.chart);
        self.cards.insert(0, card);
        if self.cards.len() > MOST_CARDS {
            let never_asked = self.cards.iter().rposition(|card| card.missed.is_none());
            self.cards.remove(never_asked.unwrap_or(MOST_CARDS));
        }
    }

    /// The cards that may be asked today. A missed card is due on any other day, even an earlier
    /// one, so that a clock that was set back holds nothing up.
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

/// Picks up to a round of these cards by their priority. They must be given newest first.
fn pick(cards: Vec<Card>) -> Vec<Card> {
    let (mut waiting, mut picked) = (Vec::from_iter(cards.into_iter().enumerate()), Vec::new());
    while picked.len() < ROUND {
        let priority = |(newer, card): &(usize, Card)| {
            card.cost
                + FOR_HAVING_BEEN_MISSED * f64::from(card.missed.is_some())
                + FOR_EACH_NEWER_CARD * *newer as f64
                + FOR_EACH_OF_ITS_KIND * of_kind(&picked, card.mistake) as f64
        };
        waiting.sort_by(|one, other| priority(one).total_cmp(&priority(other)));
        let Some((_, card)) = waiting.pop() else { break };
        picked.push(card);
    }
    picked
}

/// The same cards, and enough of weak bots' cards to fill a round.
fn filled_up(mut cards: Vec<Card>, kind: Option<Mistake>, rng: &mut SeededRng) -> Vec<Card> {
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
