use std::iter;
use std::ops::BitAnd;

/// Some of a puzzle's ships, by their positions in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct ShipSet(u32);

impl ShipSet {
    pub(super) fn all(ships: usize) -> Self {
        Self((1 << ships) - 1)
    }

    pub(super) fn only(ship: usize) -> Self {
        Self(1 << ship)
    }

    pub(super) fn without(self, ship: usize) -> Self {
        Self(self.0 & !(1 << ship))
    }

    pub(super) fn insert(&mut self, ship: usize) {
        self.0 |= 1 << ship;
    }

    pub(super) fn contains(self, ship: usize) -> bool {
        self.0 >> ship & 1 == 1
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(super) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(super) fn first(self) -> Option<usize> {
        (!self.is_empty()).then(|| self.0.trailing_zeros() as usize)
    }

    pub(super) fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
        iter::from_fn(move || {
            let ship = self.first()?;
            self.0 &= self.0 - 1;
            Some(ship)
        })
    }
}

impl BitAnd for ShipSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
