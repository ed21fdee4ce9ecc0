//! Painting a large sea as a picture, two pixels to a cell.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Modifier;

use super::ship::{BEAM, DrawnShip};
use super::tile::{Marker, Ring, Tile, heat_level};
use crate::game::{Orientation, Square};
use crate::ui::geometry::{Grid, centre};
use crate::ui::theme::{Role, Theme, glyph};

/// Which of a ship's four pixels each of a large square's six shows.
const STRETCH: [u16; 6] = [0, 0, 1, 2, 3, 3];

/// Rows of pixels: `w` wake, `o` foam, `r` fire, `f` flame, `y` blaze, `g` a sight, and a space for
/// what is underneath.
type Sprite = &'static [&'static str];

const SMALL_MISS: Sprite = &["    ", " ww ", " ww ", "    "];
const SMALL_HIT: Sprite = &[" rr ", "rffr", "rffr", " rr "];
const SMALL_FLARE: Sprite = &["ryyr", "yooy", "yooy", "ryyr"];
const SMALL_TARGET: Sprite = &[" gg ", "g  g", "g  g", " gg "];
/// The crosshair covers the usual one.
const SMALL_AIMED_TARGET: Sprite = &["    ", " gg ", " gg ", "    "];
const LARGE_TARGET: Sprite = &["  gg  ", "  gg  ", "gg  gg", "gg  gg", "  gg  ", "  gg  "];
const LARGE_MISS: Sprite = &["      ", "      ", "  ww  ", "  ww  ", "      ", "      "];
const LARGE_HIT: Sprite = &["  rr  ", " rrrr ", "rrffrr", "rrffrr", " rrrr ", "  rr  "];
const LARGE_FLARE: Sprite = &["r yy r", " yyyy ", "yyooyy", "yyooyy", " yyyy ", "r yy r"];

pub(super) fn paint(tiles: &[Tile], grid: Grid, theme: Theme, buffer: &mut Buffer) {
    for tile in tiles {
        let area = grid.area_of(tile.square);
        for cell in area.positions() {
            let (x, y) = (cell.x - area.x, 2 * (cell.y - area.y));
            let [top, bottom] = [y, y + 1].map(|y| pixel(tile, Position::new(x, y), area.width));
            let glyph = if top == bottom { ' ' } else { glyph::TOP_HALF };
            buffer[cell].set_char(glyph).set_style(theme.on(top, bottom));
        }
        if let (Marker::Hit, Some(initial)) = (tile.marker, tile.initial) {
            let style = theme.on(Role::OnHit, Role::Hit).add_modifier(Modifier::BOLD);
            buffer.set_string(
                centre(area).x,
                centre(area).y,
                String::from_iter([initial; 2]),
                style,
            );
        }
        if let Some(ring) = tile.ring {
            paint_ring(tile, ring, area, theme, buffer);
        }
        // Last, since 100 reaches a corner of the ring.
        if let Some((text, ink)) = caption(tile) {
            let at = centre(area);
            buffer.set_string(at.x, at.y, text, theme.fg(tile.legible(ink)));
        }
    }
}

/// The colour at one place in a square that is `side` pixels each way.
fn pixel(tile: &Tile, at: Position, side: u16) -> Role {
    // The crosshair goes right round whatever is there, so that no hit outshines it.
    let is_rim = [at.x, at.y].iter().any(|&at| at == 0 || at == side - 1);
    if tile.is_aimed_at() && is_rim {
        return Role::Accent;
    }
    let [small, large] = match tile.marker {
        Marker::Miss => [SMALL_MISS, LARGE_MISS],
        Marker::Hit => [SMALL_HIT, LARGE_HIT],
        Marker::Chosen => {
            [if tile.is_aimed_at() { SMALL_AIMED_TARGET } else { SMALL_TARGET }, LARGE_TARGET]
        }
        Marker::Flare => [SMALL_FLARE, LARGE_FLARE],
        _ => [&[][..]; 2],
    };
    let sprite = if side == BEAM { small } else { large };
    match sprite.get(usize::from(at.y)).map(|row| row.as_bytes()[usize::from(at.x)]) {
        Some(b'w') => tile.legible(Role::Wake),
        Some(b'o') => Role::Foam,
        Some(b'g') => Role::Allowed,
        Some(b'r') => Role::Hit,
        Some(b'f') if tile.is_aimed_at() => Role::Hit,
        Some(b'f') => Role::Flame,
        Some(b'y') => Role::Blaze,
        _ => tile
            .hull
            .and_then(|hull| hull_pixel(hull, tile.square, at, side))
            .unwrap_or(water(tile)),
    }
}

fn water(tile: &Tile) -> Role {
    let is_odd = (tile.square.column() + tile.square.row()) % 2 == 1;
    match tile.water() {
        Role::Sea if is_odd => Role::Swell,
        water => water,
    }
}

/// In large squares a ship is stretched lengthways, and has water on either side.
fn hull_pixel(ship: DrawnShip, square: Square, at: Position, side: u16) -> Option<Role> {
    let first = ship.span.first();
    let (squares_aft, along, across) = match ship.span.orientation() {
        Orientation::Across => (square.column() - first.column(), at.x, at.y),
        Orientation::Down => (square.row() - first.row(), at.y, at.x),
    };
    let across = across.checked_sub((side - BEAM) / 2).filter(|&across| across < BEAM)?;
    let along = if side == BEAM { along } else { STRETCH[usize::from(along)] };
    ship.pixel(u16::from(squares_aft) * BEAM + along, across)
}

/// What is written on the water, rather than drawn.
fn caption(tile: &Tile) -> Option<(String, Role)> {
    let pair = |glyph: char| String::from_iter([glyph; 2]);
    Some(match tile.marker {
        Marker::Cleared => (pair(glyph::CLEARED), Role::Ripple),
        Marker::Clash => (pair(glyph::CLASH), Role::Hit),
        Marker::Pencil => (pair(glyph::PENCIL), Role::Accent),
        Marker::Spray(glyph, ink) => (pair(glyph), ink),
        Marker::Heat { chance, share } => {
            (format!("{:>2.0}", chance * 100.0), Role::OnHeat(heat_level(share)))
        }
        _ => return None,
    })
}

fn paint_ring(tile: &Tile, ring: Ring, area: Rect, theme: Theme, buffer: &mut Buffer) {
    let (right, bottom) = (area.right() - 1, area.bottom() - 1);
    let corners = [(area.x, area.y), (right, area.y), (area.x, bottom), (right, bottom)];
    let is_hit = matches!(tile.marker, Marker::Hit | Marker::Flare);
    let style = match ring {
        Ring::Crosshair => theme.badge(Role::Accent),
        Ring::Advice => theme.badge(Role::Good),
        Ring::LastShot if is_hit => theme.on(Role::OnHit, Role::Hit).add_modifier(Modifier::BOLD),
        Ring::LastShot => theme.on(Role::Foam, water(tile)).add_modifier(Modifier::BOLD),
    };
    for (corner, glyph) in corners.into_iter().zip(ring.brackets().corners) {
        buffer[corner].set_char(glyph).set_style(style);
    }
}
