//! A ship as it is drawn: its paint, and its shape seen from above.

use crate::game::{Orientation, Ship, Span};
use crate::ui::grid::Grid;
use crate::ui::theme::Role;

/// In the drawings below, a ship is this many pixels wide, and each of its squares this many long.
const BEAM: i32 = 4;

/// Which of the drawings a ship gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Boat,
    Destroyer,
    Submarine,
    Cruiser,
    Battleship,
    Carrier,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DrawnShip {
    pub(crate) span: Span,
    pub(crate) class: Class,
    pub(crate) paint: Paint,
}

/// How a ship is coloured. Of two ships that touch, one gets the `Other` shade, so that they can be
/// told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Paint {
    Grey,
    OtherGrey,
    Wrecked,
    OtherWrecked,
    /// The ship being placed, where it may be dropped.
    Allowed,
    /// The ship being placed, where it may not be dropped.
    Forbidden,
}

/// One pixel of a ship, at its place in the picture of the sea.
pub(super) struct ShipPixel {
    pub(super) x: i32,
    pub(super) y: i32,
    pub(super) colour: Role,
    pub(super) squares_from_stern: f32,
}

impl Paint {
    pub(crate) fn role(self) -> Role {
        match self {
            Self::Grey => Role::Hull,
            Self::OtherGrey => Role::OtherHull,
            Self::Wrecked => Role::Wreck,
            Self::OtherWrecked => Role::OtherWreck,
            Self::Allowed => Role::Allowed,
            Self::Forbidden => Role::Forbidden,
        }
    }

    pub(super) fn is_wreck(self) -> bool {
        matches!(self, Self::Wrecked | Self::OtherWrecked)
    }

    /// The colour of a letter in a ship's drawing. In a wreck, embers glow on odd pixels.
    fn colour(self, part: u8, is_odd: bool) -> Option<Role> {
        Some(match (self, part) {
            (_, b' ') => return None,
            (Self::Wrecked | Self::OtherWrecked, b'b' | b't') if is_odd => Role::Ember,
            (Self::Wrecked | Self::OtherWrecked, b'b' | b't' | b'd') => Role::Charred,
            (Self::Grey, b's') => Role::OtherHull,
            (Self::OtherGrey, b's') => Role::Deck,
            (Self::Grey | Self::OtherGrey, b'b' | b't') => Role::Turret,
            (_, b'd') => Role::Deck,
            _ => self.role(),
        })
    }
}

impl DrawnShip {
    /// The ship's pixels on this grid, with its stern on its first square.
    pub(super) fn pixels(self, grid: Grid) -> impl Iterator<Item = ShipPixel> {
        let (side, length) = (grid.side(), i32::from(self.span.length()));
        let (left, top) = grid.first_pixel(self.span.first());
        let places =
            (0..side * length).flat_map(move |along| (0..side).map(move |across| (along, across)));
        places.filter_map(move |(along, across)| {
            let part = self.class.part(length, side, along, across);
            let colour = self.paint.colour(part, (along + across) % 2 == 1)?;
            let (x, y) = match self.span.orientation() {
                Orientation::Across => (left + along, top + across),
                Orientation::Down => (left + across, top + along),
            };
            Some(ShipPixel { x, y, colour, squares_from_stern: along as f32 / side as f32 })
        })
    }
}

impl Class {
    /// A ship's length decides its class, except that a submarine is known by its name.
    pub(crate) fn of(ship: &Ship) -> Self {
        match ship.length() {
            1 => Self::Boat,
            _ if ship.name().to_lowercase().contains("sub") => Self::Submarine,
            2 => Self::Destroyer,
            3 => Self::Cruiser,
            5 => Self::Carrier,
            _ => Self::Battleship,
        }
    }

    /// The drawing's letter for a pixel of a ship, on squares of `side` pixels. `along` counts
    /// pixels from the stern, and `across` from the port side. On squares larger than the drawing,
    /// the ship is stretched in length and has water on both sides.
    fn part(self, length: i32, side: i32, along: i32, across: i32) -> u8 {
        // Which of the drawing's four squares this is.
        let section = match along / side {
            0 => 0,
            square if square + 1 == length => 3,
            square if square == length / 2 => 2,
            _ => 1,
        };
        let (drawing, beam) =
            if side < BEAM { (&SMALL_SHIP[..], side) } else { (&self.drawing()[..], BEAM) };
        let row = usize::try_from(across - (side - beam) / 2).ok().and_then(|row| drawing.get(row));
        let column = section * (beam + 1) + along % side * beam / side;
        row.map_or(b' ', |row| row.as_bytes()[column as usize])
    }

    /// `|` signs separate the drawings of four squares: the stern, any ordinary square, the middle
    /// square and the bow. `h` is the lit side of the hull, `s` its shaded side, `d` the deck, `t`
    /// a turret and `b` the bridge.
    #[rustfmt::skip]
    fn drawing(self) -> &'static [&'static str; BEAM as usize] {
        match self {
            Self::Boat => &[
                " hh ",
                "hbdh",
                "sdds",
                " ss ",
            ],
            Self::Destroyer => &[
                " hhh|hhhh|hhhh|hh  ",
                "hddb|dddd|dbbd|dthh",
                "sddb|dddd|dbbd|ddss",
                " sss|ssss|ssss|ss  ",
            ],
            Self::Submarine => &[
                "    |    |hhhh|    ",
                "thhh|hhhh|hbdh|hhh ",
                "tsss|ssss|sdbs|ssss",
                "    |    |ssss|    ",
            ],
            Self::Cruiser => &[
                " hhh|hhhh|hhhh|h   ",
                "hdtd|dtdd|dbbd|tdhh",
                "sdtd|dtdd|dbbd|tdss",
                " sss|ssss|ssss|s   ",
            ],
            Self::Battleship => &[
                " hhh|hhhh|hhhh|hh  ",
                "hdtt|dtdb|bbdt|tdhh",
                "sdtt|dtdb|bbdt|tdss",
                " sss|ssss|ssss|ss  ",
            ],
            Self::Carrier => &[
                "hhhh|hhhh|hbbh|hhh ",
                "dddd|dddd|dbbd|dddh",
                "dttd|dttd|dddd|ttds",
                "ssss|ssss|ssss|sss ",
            ],
        }
    }
}

/// Every class looks like this on the smallest squares.
const SMALL_SHIP: [&str; 2] = ["hh|hh|bb|h ", "ss|ss|sd|s "];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;

    #[test]
    fn no_two_classic_ships_look_alike_even_at_one_length() {
        let picture = |ship| {
            let pixels =
                (0..3 * BEAM).flat_map(|along| (0..BEAM).map(move |across| (along, across)));
            pixels
                .map(|(along, across)| Class::of(ship).part(3, BEAM, along, across))
                .collect::<Vec<_>>()
        };
        let rules = Rules::classic();
        let pictures: Vec<_> = rules.ships().iter().map(picture).collect();
        for (index, one) in pictures.iter().enumerate() {
            assert!(!pictures[..index].contains(one), "{index}");
        }
    }
}
