//! Weights for places, learned from the opponent's own fleets.

use std::iter::zip;

use crate::bot::places::{self, PlaceTable};
use crate::game::{Fleet, Orientation, Rules, Size, Span, Square, Symmetry};

/// What each fleet counts for, beside the one after it.
const FADE: f32 = 0.95;
/// The chance that a ship stays where it was, for an opponent who moves only a few.
const STAYING: f32 = 0.6;
/// What a place's uses are reduced by, so that a place used only once is no favourite.
const COINCIDENCE: f32 = 0.85;
/// The uses that a direction, a line, a square and a square in a blurred area are each taken to
/// have had before any was seen. The more there are, the less a few real ones count.
const DIRECTION_DOUBT: f32 = 1.0;
const LINE_DOUBT: f32 = 0.5;
const SQUARE_DOUBT: f32 = 0.3;
const AREA_DOUBT: f32 = 0.1;

/// Each fleet and what it counts for: one for the last, and `fade` of the next for each before.
pub(super) fn faded(fleets: &[Fleet], fade: f32) -> impl Iterator<Item = (&Fleet, f32)> {
    zip(fleets.iter().rev(), std::iter::successors(Some(1.0), move |count| Some(count * fade)))
}

/// Every way to flip or turn the fleet, but for leaving it as it is.
pub(super) fn mirror_images(fleet: &Fleet) -> impl Iterator<Item = Vec<Span>> {
    let size = fleet.rules().size();
    let symmetries = if size.width() == size.height() { 8 } else { 4 };
    (1..symmetries).map(move |choice| {
        fleet.spans().iter().map(|&span| Symmetry::new(size, choice).span(span)).collect()
    })
}

/// How often the opponent has used each square and each direction, beside how often ships laid
/// at random would have.
pub(super) struct Usage<'a> {
    rules: &'a Rules,
    fleets: &'a [Fleet],
    seen: Occurrences,
    expected: Occurrences,
}

struct Occurrences {
    /// In reading order.
    squares: Vec<f32>,
    across: f32,
    down: f32,
}

impl Occurrences {
    fn of(size: Size, spans: impl Iterator<Item = (Span, f32)>) -> Self {
        let mut counts = Self { squares: vec![0.0; size.area()], across: 0.0, down: 0.0 };
        for (span, count) in spans {
            span.squares().for_each(|square| counts.squares[size.index(square)] += count);
            match span.orientation() {
                _ if span.length() == 1 => {}
                Orientation::Across => counts.across += count,
                Orientation::Down => counts.down += count,
            }
        }
        counts
    }
}

impl<'a> Usage<'a> {
    pub(super) fn new(rules: &'a Rules, fleets: &'a [Fleet]) -> Self {
        let size = rules.size();
        let games: f32 = faded(fleets, FADE).map(|(_, count)| count).sum();
        let anywhere = rules.ships().iter().flat_map(|ship| {
            let count = games / size.spans(ship.length()).count() as f32;
            size.spans(ship.length()).map(move |span| (span, count))
        });
        let (seen, expected) =
            (Occurrences::of(size, used_places(fleets)), Occurrences::of(size, anywhere));
        Self { rules, fleets, seen, expected }
    }

    /// Favours the direction that has been used more.
    pub(super) fn direction(&self) -> PlaceTable {
        PlaceTable::new(self.rules, |span| self.direction_weight(span))
    }

    /// Favours the squares that have been used more, and those around them.
    pub(super) fn area(&self) -> PlaceTable {
        let size = self.rules.size();
        let blur = |counts: &Occurrences| blurred(size, &blurred(size, &counts.squares));
        let (seen, expected) = (blur(&self.seen), blur(&self.expected));
        self.by_squares(|square| {
            ratio(seen[size.index(square)], expected[size.index(square)], AREA_DOUBT)
        })
    }

    /// Favours the rows and the columns that have been used more.
    pub(super) fn lines(&self) -> PlaceTable {
        let size = self.rules.size();
        let ratios = |line_of: fn(Square) -> u8| {
            let (mut seen, mut expected) = ([0.0; Size::MAX as usize], [0.0; Size::MAX as usize]);
            for (index, square) in size.squares().enumerate() {
                seen[usize::from(line_of(square))] += self.seen.squares[index];
                expected[usize::from(line_of(square))] += self.expected.squares[index];
            }
            zip(seen, expected)
                .map(|(seen, expected)| ratio(seen, expected, LINE_DOUBT))
                .collect::<Vec<_>>()
        };
        let (rows, columns) = (ratios(Square::row), ratios(Square::column));
        self.by_squares(|at| rows[usize::from(at.row())] * columns[usize::from(at.column())])
    }

    /// Favours the very squares that have been used more.
    pub(super) fn squares(&self) -> PlaceTable {
        self.by_squares(|square| {
            let index = self.rules.size().index(square);
            ratio(self.seen.squares[index], self.expected.squares[index], SQUARE_DOUBT)
        })
    }

    /// Favours the places that have been used again and again.
    pub(super) fn favourites(&self) -> PlaceTable {
        let mut uses: Vec<(Span, f32)> = Vec::new();
        for (span, count) in used_places(self.fleets) {
            match uses.iter_mut().find(|(used, _)| *used == span) {
                Some((_, sum)) => *sum += count,
                None => uses.push((span, count)),
            }
        }
        // What is taken from the places used, and one use more, is spread over all.
        self.mixed(|length| {
            let uses = uses.iter().filter(|(span, _)| span.length() == length);
            let all: f32 = uses.clone().map(|(_, count)| count).sum();
            uses.map(|&(span, count)| (span, (count - COINCIDENCE).max(0.0) / (all + 1.0)))
                .collect()
        })
    }

    /// Favours the places of the last fleet.
    pub(super) fn stay(&self) -> PlaceTable {
        let last = self.fleets.last().map_or(&[][..], Fleet::spans);
        self.mixed(|length| {
            let spans = last.iter().filter(|span| span.length() == length);
            let chance = STAYING / spans.clone().count() as f32;
            spans.map(|&span| (span, chance)).collect()
        })
    }

    /// Gives a few places of each length the `chances` listed for them, and spreads the rest.
    fn mixed(&self, chances: impl Fn(u8) -> Vec<(Span, f32)>) -> PlaceTable {
        let mut weights = self.direction();
        for length in places::lengths(self.rules) {
            let chances = chances(length);
            let rest = 1.0 - chances.iter().map(|(_, chance)| chance).sum::<f32>();
            let spread: f32 = weights.of_length(length).sum();
            for (span, chance) in chances {
                *weights.get_mut(span) += spread * chance / rest;
            }
        }
        weights
    }

    /// A place weighs the harmonic mean of its squares, so one shunned square is enough to spoil it.
    fn by_squares(&self, weight: impl Fn(Square) -> f32) -> PlaceTable {
        PlaceTable::new(self.rules, |span| {
            let inverses: f32 = span.squares().map(|square| 1.0 / weight(square)).sum();
            self.direction_weight(span) * f32::from(span.length()) / inverses
        })
    }

    fn direction_weight(&self, span: Span) -> f32 {
        match span.orientation() {
            _ if span.length() == 1 => 1.0,
            Orientation::Across => ratio(self.seen.across, self.expected.across, DIRECTION_DOUBT),
            Orientation::Down => ratio(self.seen.down, self.expected.down, DIRECTION_DOUBT),
        }
    }
}

fn used_places(fleets: &[Fleet]) -> impl Iterator<Item = (Span, f32)> {
    faded(fleets, FADE)
        .flat_map(|(fleet, count)| fleet.spans().iter().map(move |&span| (span, count)))
}

/// How many times more than expected something was seen. `doubt` pulls small counts towards one.
fn ratio(seen: f32, expected: f32, doubt: f32) -> f32 {
    (seen + doubt) / (expected + doubt)
}

/// Each square's count averaged with its neighbours'.
fn blurred(size: Size, counts: &[f32]) -> Vec<f32> {
    let mean_around = |square| {
        let around = || size.neighbours(square).chain([square]);
        around().map(|at| counts[size.index(at)]).sum::<f32>() / around().count() as f32
    };
    size.squares().map(mean_around).collect()
}
