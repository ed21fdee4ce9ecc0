//! Whether a shot was clearly worse than the advice, and the facts that say why.
//!
//! The odds tell that a shot was worse, but not in a way that a player could use next time. So this
//! looks for something simple that explains the difference, such as how many ways a ship fits
//! through each square. Only if nothing does is the player just given the two chances.

use strum::VariantArray;

use super::advice::Grids;
use super::estimate::Estimate;
use super::lesson::{Counts, Lesson, Mistake, Reason};
use crate::game::{Chart, Direction, Ship, Span, Square, SquareSet};
use crate::odds::{Odds, Puzzle, ShipPlaces};

// These are judgements of what a player would call "about as good", and were not fitted.
/// A shot with this share of the advice's chance is about as likely.
const GOOD_SHARE: f64 = 0.75;
/// A grid is clearly worse than the shortest if its extra squares to try are at least this share of
/// the shortest grid, plus [`GRID_SLACK`].
const GRID_EXCESS: f64 = 0.25;
const GRID_SLACK: f64 = 2.0;

/// A shot, the advice to compare it with, and what the shooter knew.
#[derive(Clone, Copy)]
pub(crate) struct Decision<'a> {
    pub(crate) chart: &'a Chart,
    pub(crate) odds: &'a Odds,
    pub(crate) played: Square,
    pub(crate) advice: Square,
}

/// An open hit next to the advice, where one ship could lie on both.
#[derive(Clone, Copy)]
struct Lead {
    hit: Square,
    /// From the hit to the advice.
    way: Direction,
    /// The unbroken line of open hits that ends at this hit and points at the advice.
    line: Span,
}

/// Every place where a ship afloat may lie, once for each such ship.
struct OpenPlaces(Vec<Span>);

impl Decision<'_> {
    /// Why the shot was clearly worse than the advice, or `None` if it was about as good.
    pub(crate) fn lesson(self) -> Option<Lesson> {
        let puzzle = Puzzle::of(self.chart);
        let places = OpenPlaces(puzzle.afloat().iter().flat_map(ShipPlaces::spans).collect());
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
        let wounded = || Estimate::of(self.chart).map_or(1.0, |it| it.wounded_chance(self.advice));
        self.chart.open_hits().next().is_some() && wounded() > self.odds.chance(self.advice) / 2.0
    }

    /// Whether the shot was clearly less likely to hit than the advice. Sampled chances may each be
    /// out by the margin, so they must differ by more than twice that.
    pub(super) fn is_less_likely(self) -> bool {
        let (played, advised) = (self.odds.chance(self.played), self.odds.chance(self.advice));
        played < GOOD_SHARE * advised && advised - played > 2.0 * self.odds.margin()
    }

    /// The longest line of hits that the advice carries on.
    fn lead(self, places: &OpenPlaces) -> Option<Lead> {
        let open: SquareSet = self.chart.open_hits().collect();
        let lead_from = |hit: Square| {
            let way = direction(hit, self.advice)?;
            let line = open.line_through(hit, Span::between(hit, self.advice)?.orientation());
            (places.ways(&[hit, self.advice]) > 0).then_some(Lead { hit, way, line })
        };
        let strength = |lead: &Lead| (lead.line.length(), places.ways(&[lead.hit, self.advice]));
        open.iter().filter_map(lead_from).max_by_key(strength)
    }

    /// The lesson of a less likely shot, when the advice was to follow up a hit.
    fn following_up(self, places: &OpenPlaces) -> Lesson {
        let Self { chart, played, advice, .. } = self;
        let is_near_a_hit = chart.open_hits().any(|hit| is_near(played, hit));
        let Some(lead @ Lead { hit, way, line }) = self.lead(places) else {
            let mistake = if is_near_a_hit { Mistake::MisreadHit } else { Mistake::DroppedHit };
            return self.teach(mistake, self.chances(), places.room(&[advice]));
        };
        let (is_line, first, last) = (line.length() > 1, line.first(), line.last());
        let is_in_line = Span::between(played, first).and(Span::between(played, last)).is_some();

        let (mistake, reason) = if !is_near_a_hit {
            (Mistake::DroppedHit, Some(Reason::LeftHit { hit, way }))
        } else if is_line && line.past_ends(line.orientation()).any(|end| end == played) {
            (Mistake::WrongEnd, self.short_end(lead))
        } else if is_line && !is_in_line && places.ways(&[first, last, advice]) > 0 {
            (Mistake::MisreadHit, Some(Reason::OffLine { line, way }))
        } else {
            let ways = self.count(|square| places.ways(&[hit, square]));
            let explains = is_near(played, hit) && self.accounts_for_gap(ways);
            (Mistake::MisreadHit, explains.then_some(Reason::FewWaysFromHit { hit, way, ways }))
        };
        self.teach(mistake, reason.unwrap_or_else(|| self.chances()), places.room(&[hit, advice]))
    }

    /// Compares the room at the two ends of a line of hits, when the shot took the wrong end. That
    /// is a reason only if the shot's end has too little room for the longest ship.
    fn short_end(self, Lead { hit, line, way }: Lead) -> Option<Reason> {
        let untried: SquareSet = self.chart.targets().collect();
        let far_hit = if hit == line.first() { line.last() } else { line.first() };
        let room = Counts {
            played: untried.run_from(far_hit, direction(far_hit, self.played)?).count(),
            advice: untried.run_from(hit, way).count(),
        };
        let longest = self.chart.afloat().iter().map(Ship::length).max()?;
        let is_short = room.played + usize::from(line.length()) < longest.into();
        (is_short && room.played < room.advice).then_some(Reason::ShortEnd { line, way, room })
    }

    /// The lesson of a shot, if it has one, when the advice was to search for a new ship.
    fn searching(self, places: &OpenPlaces) -> Option<Lesson> {
        let room = places.room(&[self.advice]);
        // Only a count proves that no fleet lies there, since a sample may miss a few fleets.
        if self.odds.chance(self.played) == 0.0 && self.odds.layouts().is_some() {
            return Some(self.teach(Mistake::Impossible, Reason::NoFleet, room));
        }
        let ways = self.count(|square| places.ways(&[square]));
        let cramped = self.is_less_likely().then(|| {
            let reason = self.accounts_for_gap(ways).then_some(Reason::FewWays(ways));
            self.teach(Mistake::Cramped, reason.unwrap_or_else(|| self.chances()), room)
        });
        // If both lessons apply, the grid is the better one to learn when only one ship is left.
        match self.chart.afloat() {
            [_] => self.off_grid().or(cramped),
            _ => cramped.or_else(|| self.off_grid()),
        }
    }

    /// The lesson of a search shot whose grid has many more squares left to try than another.
    fn off_grid(self) -> Option<Lesson> {
        let has_open_hits = self.chart.open_hits().next().is_some();
        let grids = Grids::around(self.played, self.chart).filter(|_| !has_open_hits)?;
        let fewest = grids.shortest[0].len() as f64;
        let is_much_longer = grids.excess as f64 >= GRID_EXCESS * fewest + GRID_SLACK;
        let is_no_likelier = self.odds.chance(self.played) <= self.odds.chance(self.advice);
        if !is_much_longer || !is_no_likelier || self.odds.is_rough() {
            return None;
        }
        // The lesson would contradict itself if the advice were off the grid that it shows.
        let is_elsewhere = !grids.water.contains(self.advice);
        let grid = grids.shortest.iter().find(|grid| is_elsewhere || grid.contains(self.advice))?;
        let (ship, is_last) = (grids.ship.clone(), self.chart.afloat().len() == 1);
        Some(self.teach(Mistake::OffGrid, Reason::OffGrid { ship, is_last }, *grid))
    }

    /// Whether the counts of ways differ enough to be called the reason that the chances differ.
    /// Their ratio must be at least the square root of the chances' ratio: if the advice is four
    /// times as likely, it must have twice the ways.
    fn accounts_for_gap(self, ways: Counts) -> bool {
        let share = self.odds.chance(self.played) / self.odds.chance(self.advice);
        ways.played as f64 <= share.sqrt() * ways.advice as f64
    }

    /// Applies `count` to the shot and to the advice.
    fn count(self, count: impl Fn(Square) -> usize) -> Counts {
        Counts { played: count(self.played), advice: count(self.advice) }
    }

    /// The reason of last resort, which only gives the two chances.
    fn chances(self) -> Reason {
        let about = if self.odds.layouts().is_some() { "" } else { "about " };
        let [played, advice] =
            [self.played, self.advice].map(|at| format!("{about}{}", self.odds.percent(at)));
        Reason::Chances { played, advice }
    }

    /// Makes the lesson. Of the `evidence`, it shows only the squares that have not been hit.
    fn teach(self, mistake: Mistake, reason: Reason, evidence: SquareSet) -> Lesson {
        let Self { played, advice, chart, odds } = self;
        // One ship may have room on a square where no whole fleet has.
        let may_hold = |&square: &Square| odds.chance(square) > 0.0 || mistake == Mistake::OffGrid;
        let evidence: SquareSet = evidence.iter().filter(may_hold).collect();
        Lesson { mistake, played, advice, reason, evidence: evidence - *chart.hits() }
    }
}

impl OpenPlaces {
    fn through(&self, squares: &[Square]) -> impl Iterator<Item = Span> {
        self.0.iter().copied().filter(|span| squares.iter().all(|&at| span.contains(at)))
    }

    /// In how many ways one ship can lie on all these squares.
    fn ways(&self, squares: &[Square]) -> usize {
        self.through(squares).count()
    }

    /// Every square that a ship may cover while it lies on all these squares.
    fn room(&self, squares: &[Square]) -> SquareSet {
        self.through(squares).flat_map(Span::squares).collect()
    }
}

/// Whether a shot looks like a try at the ship that was hit: beside the hit, or two along from it.
fn is_near(shot: Square, hit: Square) -> bool {
    let distance = Span::from(shot).distance(hit.into());
    distance == 1 || (distance == 2 && Span::between(shot, hit).is_some())
}

/// The direction from a square to its neighbour, or `None` if the two share no edge.
fn direction(from: Square, to: Square) -> Option<Direction> {
    Direction::VARIANTS.iter().copied().find(|&way| from.step(way) == Some(to))
}
