//! One ship of a large fleet panel.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::ship_status::{Condition, Status};
use crate::game::{Orientation, Span, Square};
use crate::ui::board::{BEAM, Class, DrawnShip, Paint};
use crate::ui::theme::{Role, Theme, glyph};

/// With two rows it is the ship as the board draws it, and with one a block for each square.
pub(super) fn draw(
    Status { ship, condition }: &Status<'_>,
    theme: Theme,
    area: Rect,
    buffer: &mut Buffer,
) {
    let Some(span) = Span::new(Square::A1, Orientation::Across, ship.length()) else { return };
    let is_sunk = *condition == Condition::Sunk;
    let paint = if is_sunk { Paint::Wrecked } else { Paint::Grey };
    let drawn = DrawnShip { span, class: Class::of(ship), paint };
    let pixel = |x: u16, y: u16| {
        let is_hit = matches!(condition, Condition::Afloat(hits) if hits.get(usize::from(x / BEAM)) == Some(&true));
        let colour = match area.height {
            1 => (y == 0 && x % BEAM < BEAM - 1).then_some(if is_sunk {
                Role::Wreck
            } else {
                Role::Hull
            }),
            _ => drawn.pixel(x, y),
        };
        colour.map_or(Role::Page, |colour| if is_hit { Role::Hit } else { colour })
    };
    for cell in (Rect { width: u16::from(ship.length()) * BEAM, ..area }).positions() {
        let (x, y) = (cell.x - area.x, 2 * (cell.y - area.y));
        buffer[cell].set_char(glyph::TOP_HALF).set_style(theme.on(pixel(x, y), pixel(x, y + 1)));
    }
}
