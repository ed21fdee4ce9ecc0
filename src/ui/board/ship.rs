//! A ship as it is drawn: its paint, and its shape seen from above with the bow to the right.

use crate::game::{Ship, Span};
use crate::ui::theme::Role;

/// A ship is drawn this many pixels wide, and each of its squares this many long.
pub(crate) const BEAM: u16 = 4;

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
enum Part {
    Hull,
    Deck,
    Turret,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DrawnShip {
    pub(crate) span: Span,
    pub(crate) class: Class,
    pub(crate) paint: Paint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Paint {
    Grey,
    OtherGrey,
    Wrecked,
    OtherWrecked,
    Allowed,
    Forbidden,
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
}

impl DrawnShip {
    /// The colour of a pixel, counted from the stern and from the port side. A wreck has embers
    /// in the middle of every square.
    pub(crate) fn pixel(self, along: u16, across: u16) -> Option<Role> {
        let part = self.class.part(self.span.length(), along, across)?;
        let is_middle = [along % BEAM, across].iter().all(|at| (1..BEAM - 1).contains(at));
        let smoulders = is_middle && along % BEAM == across;
        Some(match (self.paint, part) {
            (Paint::Wrecked | Paint::OtherWrecked, _) if smoulders => Role::Ember,
            (Paint::Grey | Paint::OtherGrey, Part::Deck) => Role::Deck,
            (Paint::Grey | Paint::OtherGrey, Part::Turret) => Role::Turret,
            _ => self.paint.role(),
        })
    }
}

impl Class {
    /// Its length decides, except that a submarine is known by its name.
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

    /// What is at a pixel of a ship of this length, counted from the stern and from the port side.
    fn part(self, length: u8, along: u16, across: u16) -> Option<Part> {
        let (square, length) = (along / BEAM, u16::from(length));
        let section = match square {
            0 => 0,
            _ if square + 1 == length => 3,
            _ if square == length / 2 => 2,
            _ => 1,
        };
        let row = self.sections()[usize::from(across)].split('|').nth(section)?;
        match row.as_bytes()[usize::from(along % BEAM)] {
            b'h' => Some(Part::Hull),
            b'd' => Some(Part::Deck),
            b't' => Some(Part::Turret),
            _ => None,
        }
    }

    /// The stern, any other square, the middle square and the bow.
    #[rustfmt::skip]
    fn sections(self) -> [&'static str; BEAM as usize] {
        match self {
            Self::Boat => [
                " hh ",
                "hdth",
                "hdth",
                " hh ",
            ],
            Self::Destroyer => [
                " hhh|hhhh|hhhh|hh  ",
                "hhdd|dddd|dttd|tthh",
                "hhdd|dddd|dttd|tthh",
                " hhh|hhhh|hhhh|hh  ",
            ],
            Self::Submarine => [
                "h   |    | hh |    ",
                "hhhh|hhhh|htth|hhhh",
                "hhhh|hhhh|htth|hhhh",
                "h   |    | hh |    ",
            ],
            Self::Cruiser => [
                " hhh|hhhh|hhhh|h   ",
                "hdtd|dtdd|dttd|tdhh",
                "hdtd|dtdd|dttd|tdhh",
                " hhh|hhhh|hhhh|h   ",
            ],
            Self::Battleship => [
                "  hh|htth|htth|hh  ",
                "hhtt|dddd|dttd|tthh",
                "hhtt|dddd|dttd|tthh",
                "  hh|htth|htth|hh  ",
            ],
            Self::Carrier => [
                "hhhh|hhhh|hhhh|hhhh",
                "htdd|ttdd|ttdd|ttdh",
                "httt|tttt|tttt|ttth",
                "hhhh|hhhh|dddd|hhhh",
            ],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;

    #[test]
    fn no_two_classic_ships_look_alike_even_at_one_length() {
        let picture = |ship| {
            let pixels =
                (0..3 * BEAM).flat_map(|along| (0..BEAM).map(move |across| (along, across)));
            pixels.map(|(along, across)| Class::of(ship).part(3, along, across)).collect::<Vec<_>>()
        };
        let rules = Rules::classic();
        let pictures: Vec<_> = rules.ships().iter().map(picture).collect();
        for (index, one) in pictures.iter().enumerate() {
            assert!(!pictures[..index].contains(one), "{index}");
        }
    }
}
