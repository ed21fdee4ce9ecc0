//! Positions that are worth practising, and where they are found.

use jiff::civil::Date;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use crate::bot::Level;
use crate::coach::review::{Review, Verdict};
use crate::coach::{self, Decision, Mistake};
use crate::game::{Chart, Report, Rules, Side, SquareSet};
use crate::odds::Odds;
use crate::rng::SeededRng;
use crate::session::par;
use crate::session::record::Record;

/// The odds of a larger board would keep the player waiting.
const MOST_SQUARES: usize = 12 * 12;
/// A game gives at most this many cards of one kind.
const OF_A_KIND: usize = 3;
/// Two positions of one game that are fewer shots apart than this look the same.
const SHOTS_APART: usize = 4;
/// Between them, these make every common mistake.
const WEAK_BOTS: [Level; 2] = [Level::Hunter, Level::Rookie];
/// A bot's game gives a position or two, from among these of its shots. The odds of earlier ones
/// take longest to count.
const BOT_SHOTS: std::ops::Range<usize> = 12..45;
const LOOKS_AT_A_GAME: usize = 5;
/// A bot's position has one clear answer if its own shot had under this share of the best chance.
const CLEAR_SHARE: f64 = 0.4;

/// A position in which a shot went wrong.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Card {
    pub(crate) chart: Chart,
    pub(crate) mistake: Mistake,
    /// In shots. A bot's mistake cost the player nothing.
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
    /// A side's costliest lessons, worst first.
    pub(crate) fn from_review(record: &Record, review: &Review, side: Side) -> Vec<Self> {
        let origin = match record.you() == Some(side) {
            true => Origin::Own,
            false => Origin::Named(record.names[side].to_string()),
        };
        let card = |verdict: &Verdict, mistake| {
            let chart = review.chart_before(verdict)?;
            let card =
                Self { chart, mistake, cost: verdict.cost(), origin: origin.clone(), missed: None };
            (verdict.odds.layouts().is_some() && card.is_fit_to_ask()).then_some(card)
        };
        let (mut cards, mut answers) = (Vec::<Self>::new(), SquareSet::default());
        for (verdict, lesson) in review.lessons_by_cost(side) {
            let of_its_kind = cards.iter().filter(|card| card.mistake == lesson.mistake).count();
            let is_new = |new: &Self| {
                !answers.contains(lesson.advice) && !cards.iter().any(|card| card.is_close_to(new))
            };
            let card = card(verdict, lesson.mistake).filter(|_| of_its_kind < OF_A_KIND);
            if let Some(card) = card.filter(is_new) {
                cards.push(card);
                answers.insert(lesson.advice);
            }
        }
        cards
    }

    /// A few of a weak bot's clear mistakes in one classic game, of different kinds.
    pub(super) fn from_a_bot(rng: &mut SeededRng) -> Vec<Self> {
        let level = WEAK_BOTS[rng.random_range(0..WEAK_BOTS.len())];
        let Some(game) = par::against_random_fleet(&Rules::classic(), level, rng.next_u64()) else {
            return Vec::new();
        };
        let sea = game.chart(Side::Second);
        let mut shots: Vec<_> = BOT_SHOTS.zip(&sea.reports()[BOT_SHOTS.start..]).collect();
        shots.shuffle(rng);
        let looked_at = shots.into_iter().take(LOOKS_AT_A_GAME);
        let mut cards: Vec<Self> = Vec::new();
        for new in looked_at.filter_map(|(fired, report)| Self::of_bot(sea.rewound(fired), report))
        {
            if !cards.iter().any(|card| card.mistake == new.mistake || card.is_close_to(&new)) {
                cards.push(new);
            }
        }
        cards
    }

    /// For two cards of one game.
    fn is_close_to(&self, other: &Self) -> bool {
        self.chart.reports().len().abs_diff(other.chart.reports().len()) < SHOTS_APART
    }

    /// Such a card is asked, but never kept.
    pub(super) fn is_anothers(&self) -> bool {
        matches!(self.origin, Origin::Named(_))
    }

    /// The crosshair needs a tried square to start on, where Enter gives nothing away.
    pub(super) fn is_fit_to_ask(&self) -> bool {
        self.chart.rules().size().area() <= MOST_SQUARES && !self.chart.reports().is_empty()
    }

    fn of_bot(chart: Chart, report: &Report) -> Option<Self> {
        let (odds, played) = (Odds::of(&chart).ok()?, report.square);
        let advice = coach::advice(&chart, &odds, &[])?;
        let mistake = Decision { chart: &chart, odds: &odds, played, advice }.lesson()?.mistake;
        let is_clear = odds.chance(played) < CLEAR_SHARE * odds.chance(advice);
        is_clear.then_some(Self { chart, mistake, cost: 0.0, origin: Origin::Bot, missed: None })
    }
}
