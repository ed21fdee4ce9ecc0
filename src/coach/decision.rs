//! Whether a shot was clearly worse than the advice, and the facts that say why.

use strum::VariantArray;

use super::estimate::ShotsLeft;
use super::grid::Grids;
use super::lesson::{Counts, Lesson, Reason};
use super::mistake::Mistake;
use crate::game::{Chart, Direction, Ship, Span, Square, SquareSet};
use crate::odds::{Odds, Puzzle};

// These are judgements of what a player would call "about as good", and were not fitted.
/// A shot with this share of the advice's chance is about as likely.
const GOOD_SHARE: f64 = 0.75;
/// A grid is about as good as the shortest unless it has this share more squares left to try, and
/// [`GRID_SLACK`] more again.
const GRID_EXCESS: f64 = 0.25;
const GRID_SLACK: f64 = 2.0;

/// A shot beside the advice, and what the shooter knew.
#[derive(Clone, Copy)]
pub(crate) struct Decision<'a> {
    pub(crate) chart: &'a Chart,
    pub(crate) odds: &'a Odds,
    pub(crate) played: Square,
    pub(crate) advice: Square,
}

/// An open hit next to the advice, on a ship that may well go on to it.
#[derive(Clone, Copy)]
struct Lead {
    hit: Square,
    /// From the hit to the advice.
    way: Direction,
    /// The unbroken line of open hits that ends with it.
    line: Span,
    /// The square past the line's other end.
    other_end: Option<Square>,
}

/// Every place where a ship afloat may lie, once for each such ship.
struct OpenBerths(Vec<Span>);

impl Decision<'_> {
    /// There is none for a shot that is about as good as the advice.
    pub(crate) fn lesson(self) -> Option<Lesson> {
        let places = OpenBerths::of(self.chart);
        // A volley can have more shots than there are squares worth firing at.
        let is_worth_a_shot =
            self.odds.chance(self.advice) > 0.0 && places.ways(&[self.advice]) > 0;
        if self.played == self.advice || !is_worth_a_shot {
            return None;
        }
        if places.ways(&[self.played]) == 0 {
            let is_touching = self.chart.cleared().contains(self.played);
            let reason = if is_touching { Reason::Touching } else { Reason::NoRoom };
            return Some(self.teach(Mistake::Impossible, reason, places.room(&[self.advice])));
        }
        match self.is_following_up() {
            true => self.is_less_likely().then(|| self.following_up(&places)),
            false => self.searching(&places),
        }
    }

    /// Whether the advice owes most of its chance to a ship already hit.
    fn is_following_up(self) -> bool {
        let struck = || ShotsLeft::of(self.chart).map_or(1.0, |left| left.struck(self.advice));
        self.chart.open_hits().next().is_some() && struck() > self.odds.chance(self.advice) / 2.0
    }

    /// By more than the two chances may be out, if they were sampled.
    pub(super) fn is_less_likely(self) -> bool {
        let (played, advised) = (self.odds.chance(self.played), self.odds.chance(self.advice));
        played < GOOD_SHARE * advised && advised - played > 2.0 * self.odds.margin()
    }

    /// The longest line of hits that the advice carries on.
    fn lead(self, places: &OpenBerths) -> Option<Lead> {
        let open: SquareSet = self.chart.open_hits().collect();
        let lead_from = |hit: Square| {
            let way = Direction::VARIANTS
                .iter()
                .copied()
                .find(|&way| hit.step(way) == Some(self.advice))?;
            let end = open.run_from(self.advice, way_back(way)).last()?;
            let other_end = end.step(way_back(way));
            let lead = Lead { hit, way, line: Span::between(hit, end)?, other_end };
            (places.ways(&[hit, self.advice]) > 0).then_some(lead)
        };
        let strength = |lead: &Lead| (lead.line.length(), places.ways(&[lead.hit, self.advice]));
        open.iter().filter_map(lead_from).max_by_key(strength)
    }

    fn following_up(self, places: &OpenBerths) -> Lesson {
        let is_near_a_hit = self.chart.open_hits().any(|hit| is_near(self.played, hit));
        let Some(lead @ Lead { hit, way, line, other_end }) = self.lead(places) else {
            let mistake = if is_near_a_hit { Mistake::MisreadHit } else { Mistake::DroppedHit };
            return self.teach(mistake, self.chances(), places.room(&[self.advice]));
        };
        let is_line = line.length() > 1;
        let is_in_line = [line.first(), line.last()]
            .into_iter()
            .all(|end| Span::between(self.played, end).is_some());

        let (mistake, reason) = if !is_near_a_hit {
            (Mistake::DroppedHit, Some(Reason::LeftHit { hit, way }))
        } else if is_line && other_end == Some(self.played) {
            (Mistake::WrongEnd, self.short_end(lead))
        } else if is_line
            && !is_in_line
            && places.ways(&[line.first(), line.last(), self.advice]) > 0
        {
            (Mistake::MisreadHit, Some(Reason::OffLine { line, way }))
        } else {
            let ways = self.count(|square| places.ways(&[hit, square]));
            let is_the_reason = is_near(self.played, hit) && self.accounts_for_gap(ways);
            (
                Mistake::MisreadHit,
                is_the_reason.then_some(Reason::FewWaysFromHit { hit, way, ways }),
            )
        };
        let reason = reason.unwrap_or_else(|| self.chances());
        self.teach(mistake, reason, places.room(&[hit, self.advice]))
    }

    /// Room is a reason only if the shot's end has too little for the longest ship.
    fn short_end(self, Lead { hit, line, way, .. }: Lead) -> Option<Reason> {
        let untried: SquareSet = self.chart.targets().collect();
        let far_hit = if hit == line.first() { line.last() } else { line.first() };
        let room = Counts {
            played: untried.run_from(far_hit, way_back(way)).count(),
            advice: untried.run_from(hit, way).count(),
        };
        let longest = self.chart.afloat().iter().map(Ship::length).max()?;
        let is_short = room.played + usize::from(line.length()) < longest.into();
        (is_short && room.played < room.advice).then_some(Reason::ShortEnd { line, way, room })
    }

    fn searching(self, places: &OpenBerths) -> Option<Lesson> {
        let room = places.room(&[self.advice]);
        // A sample may miss the few fleets that there are.
        if self.odds.chance(self.played) == 0.0 && self.odds.layouts().is_some() {
            return Some(self.teach(Mistake::Impossible, Reason::NoFleet, room));
        }
        let ways = self.count(|square| places.ways(&[square]));
        let cramped = self.is_less_likely().then(|| {
            let is_the_reason = self.accounts_for_gap(ways);
            let reason = if is_the_reason { Reason::FewWays(ways) } else { self.chances() };
            self.teach(Mistake::Cramped, reason, room)
        });
        match self.chart.afloat() {
            [_] => self.off_grid().or(cramped),
            _ => cramped.or_else(|| self.off_grid()),
        }
    }

    /// The advice must not break the rule that it is set against.
    fn off_grid(self) -> Option<Lesson> {
        let has_open_hits = self.chart.open_hits().next().is_some();
        let grids = Grids::around(self.played, self.chart).filter(|_| !has_open_hits)?;
        let is_much_longer =
            grids.excess() as f64 >= GRID_EXCESS * grids.fewest() as f64 + GRID_SLACK;
        let is_no_likelier = self.odds.chance(self.played) <= self.odds.chance(self.advice);
        if !is_much_longer || !is_no_likelier || self.odds.is_rough() {
            return None;
        }
        let is_elsewhere = !grids.water.contains(self.advice);
        let grid = grids.shortest().find(|grid| is_elsewhere || grid.contains(self.advice))?;
        let is_last = self.chart.afloat().len() == 1;
        let reason = Reason::OffGrid { ship: grids.ship.clone(), is_last };
        Some(self.teach(Mistake::OffGrid, reason, *grid))
    }

    /// Whether the counts explain at least half of the ratio of the chances: where one chance is
    /// four times the other, one count must be twice the other.
    fn accounts_for_gap(self, ways: Counts) -> bool {
        let share = self.odds.chance(self.played) / self.odds.chance(self.advice);
        ways.played as f64 <= share.sqrt() * ways.advice as f64
    }

    fn count(self, count: impl Fn(Square) -> usize) -> Counts {
        Counts { played: count(self.played), advice: count(self.advice) }
    }

    fn chances(self) -> Reason {
        let about = if self.odds.layouts().is_some() { "" } else { "about " };
        let [played, advice] =
            [self.played, self.advice].map(|at| format!("{about}{}", self.odds.percent(at)));
        Reason::Chances { played, advice }
    }

    fn teach(self, mistake: Mistake, reason: Reason, evidence: SquareSet) -> Lesson {
        let Self { played, advice, chart, odds } = self;
        // One ship may have room on a square where no whole fleet has.
        let may_hold = |&square: &Square| odds.chance(square) > 0.0 || mistake == Mistake::OffGrid;
        let evidence: SquareSet = evidence.iter().filter(may_hold).collect();
        Lesson { mistake, played, advice, reason, evidence: evidence - *chart.hits() }
    }
}

impl OpenBerths {
    fn of(chart: &Chart) -> Self {
        let puzzle = Puzzle::of(chart);
        let berths = puzzle.ships[puzzle.sunk..].iter().flat_map(|ship| ship.berths());
        Self(berths.map(|berth| berth.span).collect())
    }

    fn through(&self, squares: &[Square]) -> impl Iterator<Item = Span> {
        self.0.iter().copied().filter(|span| squares.iter().all(|&at| span.contains(at)))
    }

    /// In how many ways one ship can lie on all these squares.
    fn ways(&self, squares: &[Square]) -> usize {
        self.through(squares).count()
    }

    /// The squares that such a ship may cover.
    fn room(&self, squares: &[Square]) -> SquareSet {
        self.through(squares).flat_map(Span::squares).collect()
    }
}

/// Whether a shot looks like a try at the ship that was hit: beside the hit, or two along from it.
fn is_near(shot: Square, hit: Square) -> bool {
    let distance = Span::from(shot).distance(hit.into());
    distance == 1 || (distance == 2 && Span::between(shot, hit).is_some())
}

fn way_back(way: Direction) -> Direction {
    match way {
        Direction::Up => Direction::Down,
        Direction::Down => Direction::Up,
        Direction::Left => Direction::Right,
        Direction::Right => Direction::Left,
    }
}
