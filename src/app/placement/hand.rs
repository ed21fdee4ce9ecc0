//! The ship being placed, and how it moves. It is always wholly on the board.

use strum::VariantArray;

use crate::game::{
    Direction, Draft, Letters, NotationError, Orientation, Size, Span, Square, notation,
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hand {
    pub(crate) ship: usize,
    pub(crate) span: Span,
    /// The square where the player put the ship's first end. The span differs if it would hang over
    /// the edge.
    anchor: Square,
    /// Where the ship was picked up from, and goes back to if it is let go somewhere illegal.
    pub(super) origin: Option<Span>,
}

impl Hand {
    pub(super) fn new(ship: usize, span: Span) -> Self {
        Self { ship, span, anchor: span.first(), origin: None }
    }

    pub(super) fn picked_up(ship: usize, span: Span) -> Self {
        Self { origin: Some(span), ..Self::new(ship, span) }
    }

    /// The next ship to place, at the free place nearest to the `last` one dropped. It lies the
    /// same way if it can, and below rather than above. If no place is free, it overlaps.
    pub(super) fn next(draft: &Draft, last: Span) -> Option<Self> {
        let ship = draft.next_unplaced()?;
        let rules = draft.rules();
        let places = rules.size().spans(rules.ships()[ship].length());
        let nearest = places.min_by_key(|&span| {
            let is_taken = draft.check(ship, span).is_err();
            let is_turned = span.orientation() != last.orientation();
            let is_behind = span.first() < last.first();
            (is_taken, is_turned, steps_between(span.first(), last.first()), is_behind)
        })?;
        Some(Self::new(ship, nearest))
    }

    pub(super) fn moved_to(self, anchor: Square, size: Size) -> Self {
        self.held_at(anchor, self.span.orientation(), size)
    }

    pub(super) fn slid(self, direction: Direction, size: Size) -> Self {
        let first = self.span.first();
        let moved = self.moved_to(first.step(direction).unwrap_or(first), size);
        Self { anchor: moved.span.first(), ..moved }
    }

    pub(super) fn turned(self, size: Size) -> Self {
        self.held_at(self.anchor, self.span.orientation().turned(), size)
    }

    /// Where a typed line puts the ship. Since the player can see the ship, two short forms are safe
    /// here: one square means where the ship is shown, and a neighbour after it gives a direction.
    pub(super) fn typed_span(
        self,
        line: &str,
        letters: Letters,
        size: Size,
    ) -> Result<Span, NotationError> {
        let short_form = match notation::squares(line).unwrap_or_default()[..] {
            _ if line.is_empty() => Some(self.span),
            [only] if size.contains(only) => Some(self.span),
            [first, second] if !line.contains('-') => {
                let is_neighbour = size.neighbours(first).any(|square| square == second);
                reaching(first, second, self.span.length()).filter(|_| is_neighbour)
            }
            _ => None,
        };
        short_form.map_or_else(|| notation::ship_span(line, self.span.length(), letters), Ok)
    }

    /// The ship, moved to show what a half-typed line says so far.
    pub(super) fn previewing(self, line: &str, letters: Letters, size: Size) -> Self {
        let length = self.span.length();
        let spelled = notation::ship_span(line, length, letters).ok();
        let whole_squares = line.trim_end_matches(|c: char| !c.is_ascii_digit());
        let squares = notation::squares(line).or_else(|_| notation::squares(whole_squares));
        let span = match (spelled, &squares.unwrap_or_default()[..]) {
            (Some(span), _) if span.length() == length => Some(span),
            (_, &[first]) if size.contains(first) => return self.moved_to(first, size),
            (_, &[first, second, ..]) => reaching(first, second, length),
            _ => None,
        };
        span.map_or(self, |span| self.held_at(span.first(), span.orientation(), size))
    }

    /// The ship as near to `anchor` as the edges allow, and turned if it only fits the other way.
    fn held_at(self, anchor: Square, orientation: Orientation, size: Size) -> Self {
        let lying = |orientation| size.nudge(anchor, orientation, self.span.length());
        let span = lying(orientation).or(lying(orientation.turned())).unwrap_or(self.span);
        Self { span, anchor, ..self }
    }
}

fn steps_between(one: Square, other: Square) -> u8 {
    one.column().abs_diff(other.column()) + one.row().abs_diff(other.row())
}

/// The span of this length that starts at `from` and runs towards `towards`.
fn reaching(from: Square, towards: Square, length: u8) -> Option<Span> {
    let leads_there = |direction: &Direction| {
        let mut onwards = std::iter::successors(from.step(*direction), |at| at.step(*direction));
        onwards.any(|square| square == towards)
    };
    notation::span_from(from, Direction::VARIANTS.iter().copied().find(leads_there)?, length)
}
