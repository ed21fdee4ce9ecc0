//! What is on each square, whatever it is then painted with.

use super::silhouette::{BEAM, Class, Part};
use crate::game::{Span, Square};
use crate::ui::theme::glyph::{self, Brackets};
use crate::ui::theme::{HOTTEST, Role};

#[derive(Clone, Copy, Debug)]
pub(super) struct Tile {
    pub(super) square: Square,
    pub(super) mark: Mark,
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
pub(super) enum Mark {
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
    LastShot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ui) struct DrawnShip {
    pub(in crate::ui) span: Span,
    pub(in crate::ui) class: Class,
    pub(in crate::ui) paint: Paint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ui) enum Paint {
    Grey,
    OtherGrey,
    Wrecked,
    OtherWrecked,
    Allowed,
    Forbidden,
}

impl Paint {
    pub(super) fn role(self) -> Role {
        match self {
            Self::Grey => Role::Hull,
            Self::OtherGrey => Role::OtherHull,
            Self::Wrecked => Role::Wreck,
            Self::OtherWrecked => Role::OtherWreck,
            Self::Allowed => Role::Allowed,
            Self::Forbidden => Role::Forbidden,
        }
    }
}

impl DrawnShip {
    /// The colour of a pixel, counted from the stern and from the port side. A wreck has an ember
    /// in the middle of every square.
    pub(in crate::ui) fn pixel(self, along: u16, across: u16) -> Option<Role> {
        let part = self.class.part(self.span.length(), along, across)?;
        let is_middle = [along % BEAM, across].iter().all(|at| (1..BEAM - 1).contains(at));
        Some(match (self.paint, part) {
            (Paint::Wrecked | Paint::OtherWrecked, _) if is_middle => Role::Ember,
            (Paint::Grey | Paint::OtherGrey, Part::Deck) => Role::Deck,
            (Paint::Grey | Paint::OtherGrey, Part::Turret) => Role::Turret,
            (Paint::Allowed | Paint::Forbidden, Part::Turret) => Role::OnHull,
            _ => self.paint.role(),
        })
    }
}

impl Ring {
    pub(super) fn brackets(self) -> Brackets {
        if self == Self::Crosshair { glyph::CROSSHAIR } else { glyph::LAST_SHOT }
    }
}

impl Tile {
    /// The colour of the water here.
    pub(super) fn water(&self) -> Role {
        match self.mark {
            Mark::Heat { share, .. } => Role::Heat(heat_level(share)),
            _ if self.is_lit => Role::Lit,
            _ => Role::Sea,
        }
    }
}

/// Squared, because only the top of the range is worth telling apart.
pub(super) fn heat_level(share: f64) -> u8 {
    (share * share * (f64::from(HOTTEST) + 0.4)) as u8
}
