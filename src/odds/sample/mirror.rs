//! The move that turns over a whole block of ships. On a packed board no smaller move has room.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::groups::BerthGroups;
use crate::game::{Span, Square};
use crate::odds::Berth;
use crate::rng::SeededRng;

/// A rectangle of squares, with its edges included.
#[derive(Clone, Copy, PartialEq)]
struct Block {
    left: u8,
    top: u8,
    right: u8,
    bottom: u8,
}

#[derive(Clone, Copy)]
enum Axis {
    Upright,
    Level,
    Diagonal,
}

/// New berths for all the ships in the smallest block around a few random ones. The same few have
/// the same block afterwards, so the move back is just as likely.
pub(super) fn propose(
    fleet: &[Berth],
    groups: &BerthGroups,
    rng: &mut SeededRng,
) -> Option<Vec<Berth>> {
    let mut block = Block::of(fleet.choose(rng)?.span);
    for _ in 0..rng.random_range(1..=3) {
        block = block.with(fleet.choose(rng)?.span);
    }
    let inside = fleet.iter().filter(|berth| block.meets(berth.span));
    if !inside.clone().all(|berth| block.holds(berth.span)) {
        return None;
    }
    let axis = *[Axis::Upright, Axis::Level, Axis::Diagonal].choose(rng)?;
    let mirrored = |berth: &Berth| {
        let [first, last] =
            [berth.span.first(), berth.span.last()].map(|end| block.mirror(end, axis));
        groups.berth(berth.ship, Span::between(first?, last?)?)
    };
    let laid: Vec<Berth> = inside.clone().map(mirrored).collect::<Option<_>>()?;
    let hits_before: usize = inside.map(|berth| berth.hits).sum();
    let hits_after: usize = laid.iter().map(|berth| berth.hits).sum();
    (hits_after == hits_before).then_some(laid)
}

impl Block {
    fn of(span: Span) -> Self {
        let (first, last) = (span.first(), span.last());
        Self { left: first.column(), top: first.row(), right: last.column(), bottom: last.row() }
    }

    fn with(self, span: Span) -> Self {
        let other = Self::of(span);
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    fn meets(self, span: Span) -> bool {
        let Self { left, top, right, bottom } = Self::of(span);
        left <= self.right && top <= self.bottom && right >= self.left && bottom >= self.top
    }

    fn holds(self, span: Span) -> bool {
        self.with(span) == self
    }

    /// Only a square block has a diagonal to turn about.
    fn mirror(self, square: Square, axis: Axis) -> Option<Square> {
        let (across, down) = (square.column() - self.left, square.row() - self.top);
        let is_square = self.right - self.left == self.bottom - self.top;
        match axis {
            Axis::Upright => Square::new(self.right - across, square.row()),
            Axis::Level => Square::new(square.column(), self.bottom - down),
            Axis::Diagonal if is_square => Square::new(self.left + down, self.top + across),
            Axis::Diagonal => None,
        }
    }
}
