//! What is on each square, whatever it is then painted with.

use super::ship::DrawnShip;
use crate::game::Square;
use crate::ui::theme::glyph::{self, Brackets};
use crate::ui::theme::{HOTTEST, Role};

#[derive(Clone, Copy, Debug)]
pub(super) struct Tile {
    pub(super) square: Square,
    pub(super) marker: Marker,
    /// Stands for the ship that a hit named.
    pub(super) initial: Option<char>,
    pub(super) hull: Option<DrawnShip>,
    /// In the crosshair's row or column.
    pub(super) is_lit: bool,
    pub(super) ring: Option<Ring>,
    /// Part of the ship in hand, or of any ship if none is in hand.
    pub(super) stands_out: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Marker {
    Nothing,
    Cleared,
    Pencil,
    Chosen,
    /// A chance, and its share of the best on the board.
    Heat {
        chance: f64,
        share: f64,
    },
    Miss,
    Hit,
    Sunk,
    /// Under a ship in hand that overlaps another.
    Clash,
    /// A hit, at the height of its flash.
    Flare,
    /// A glyph that an effect throws onto the water.
    Spray(char, Role),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ring {
    Crosshair,
    Advice,
    LastShot,
}

impl Ring {
    pub(super) fn brackets(self) -> Brackets {
        if self == Self::Crosshair { glyph::CROSSHAIR } else { glyph::LAST_SHOT }
    }
}

impl Tile {
    pub(super) fn new(square: Square, marker: Marker) -> Self {
        Self {
            square,
            marker,
            initial: None,
            hull: None,
            is_lit: false,
            ring: None,
            stands_out: false,
        }
    }

    pub(super) fn is_aimed_at(&self) -> bool {
        self.ring == Some(Ring::Crosshair)
    }

    /// The colour of the water here.
    pub(super) fn water(&self) -> Role {
        match self.marker {
            _ if self.is_aimed_at() => Role::Accent,
            _ if self.ring == Some(Ring::Advice) => Role::Good,
            Marker::Heat { share, .. } => Role::Heat(heat_level(share)),
            _ if self.is_lit => Role::Lit,
            _ => Role::Sea,
        }
    }

    /// This ink for a mark on the water, unless the crosshair or the advice would drown it.
    pub(super) fn legible(&self, ink: Role) -> Role {
        if matches!(self.ring, Some(Ring::Crosshair | Ring::Advice)) { Role::Page } else { ink }
    }
}

/// Squared, because only the top of the range is worth telling apart.
pub(super) fn heat_level(share: f64) -> u8 {
    (share * share * (f64::from(HOTTEST) + 0.4)) as u8
}
