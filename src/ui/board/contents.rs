//! What a screen asks to have shown on a board.

use super::tile::DrawnShip;
use crate::app::parts::flash::Flash;
use crate::game::{Chart, Draft, Span, Square, SquareSet};

pub(in crate::ui) struct Board<'a> {
    pub(in crate::ui) title: String,
    pub(in crate::ui) chart: &'a Chart,
    pub(in crate::ui) ships: &'a [Span],
    /// Says which ship each is, while they are not all placed.
    pub(in crate::ui) draft: Option<&'a Draft>,
    /// A ship being placed, over everything else.
    pub(in crate::ui) in_hand: Option<DrawnShip>,
    /// Squares that must be water.
    pub(in crate::ui) cleared: SquareSet,
    pub(in crate::ui) pencil: SquareSet,
    /// Shots that are aimed and not yet answered.
    pub(in crate::ui) chosen: SquareSet,
    pub(in crate::ui) last_shots: SquareSet,
    /// A chance for each untried square.
    pub(in crate::ui) heat: Option<&'a dyn Fn(Square) -> f64>,
    pub(in crate::ui) crosshair: Option<Square>,
    /// A square to keep in view, on a board that nobody aims at.
    pub(in crate::ui) looked_at: Option<Square>,
    /// Whether the mouse put the crosshair, or the ship in hand, where it is.
    pub(in crate::ui) is_pointed_at: bool,
    pub(in crate::ui) flashes: Vec<Flash>,
    /// Whether this is where the next move is made.
    pub(in crate::ui) is_active: bool,
}

impl<'a> Board<'a> {
    pub(in crate::ui) fn new(title: impl Into<String>, chart: &'a Chart) -> Self {
        Self {
            title: title.into(),
            chart,
            ships: &[],
            draft: None,
            in_hand: None,
            cleared: chart.cleared(),
            pencil: SquareSet::default(),
            chosen: SquareSet::default(),
            last_shots: SquareSet::default(),
            heat: None,
            crosshair: None,
            looked_at: None,
            is_pointed_at: false,
            flashes: Vec::new(),
            is_active: false,
        }
    }
}
