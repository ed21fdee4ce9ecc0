//! Painting a sea as a picture in pixels, for a terminal that has half blocks and enough colours.

use super::sea::{Marker, Peril, Ring, Sea, Tile};
use crate::ui::grid::Grid;
use crate::ui::layout::centre;
use crate::ui::pixels::Pixels;
use crate::ui::surface::Surface;
use crate::ui::theme::{Role, glyph};

/// A marker, drawn at each of the three sizes of a square. Each letter stands for a colour, as
/// [`paint_marker`] lists them, and a space is transparent.
type Sprite = [&'static [&'static str]; 3];

const MISS: Sprite = [&["", " o"], &["", " ow", " wd"], &["", "  oo", " o  o", " o  o", "  oo"]];
const HIT: Sprite = [
    &["fr", "ry"],
    &["  r ", " rfr", "rfyr", " ff "],
    &["   r  ", " r rr ", " rrfr ", "rrfyfr", "rfyyfr", " rffr "],
];
const CHOSEN: Sprite = [
    &["g", " g"],
    &["", "  g", " ggg", "  g"],
    &["  gg  ", "  gg  ", "gg  gg", "gg  gg", "  gg  ", "  gg  "],
];
const PENCIL: Sprite = [&["g"], &["", " gg", " w"], &["", "  ggg", "  ggg", "  w", "  w"]];

/// Paints the water, the ships and the markers. `overlay` holds any effects: the rings are added to
/// it, and it is laid over the rest. Text comes last, on cells that the overlay does not cover.
pub(super) fn paint(sea: &Sea, mut overlay: Option<Pixels>, surface: &mut Surface<'_>) {
    let grid = sea.grid;
    let mut picture = Pixels::new(grid.area());
    for tile in &sea.tiles {
        let (x, y) = grid.first_pixel(tile.square);
        picture.fill(x, y, grid.side(), water(tile, sea.peril));
    }
    for &(ship, jolt) in &sea.ships {
        ship.pixels(grid).for_each(|pixel| picture.set(pixel.x + jolt, pixel.y, pixel.colour));
    }
    for tile in &sea.tiles {
        paint_marker(tile, grid, &mut picture);
    }
    for &(index, ring) in &sea.rings {
        let overlay = overlay.get_or_insert_with(|| Pixels::new(grid.area()));
        paint_ring(&sea.tiles[index], ring, grid, overlay);
    }
    if let Some(overlay) = &overlay {
        picture.cover_with(overlay);
    }
    picture.draw(surface);

    for tile in &sea.tiles {
        let Some((text, foreground, background)) = inscription(tile, sea.peril) else { continue };
        let at = centre(grid.area_of(tile.square));
        if overlay.as_ref().is_none_or(|overlay| overlay.cell(at) == [None; 2]) {
            surface.buffer.set_string(at.x, at.y, text, surface.theme.on(foreground, background));
        }
    }
}

/// 0 and 1 alternate from square to square, as the colours of a chessboard do.
fn parity(tile: &Tile) -> u8 {
    (tile.square.column() + tile.square.row()) % 2
}

/// The colour of a square's water. Two shades show the grid, and both change when the fleet is
/// nearly sunk.
fn water(tile: &Tile, peril: Option<Peril>) -> Role {
    let shade = if tile.is_lit { 2 } else { parity(tile) };
    match (tile.water(), peril) {
        (Role::Sea | Role::Lit, Some(Peril::LastShip)) => Role::Dusk(shade),
        (Role::Sea | Role::Lit, Some(Peril::LastSquare)) => Role::Alarm(shade),
        (Role::Sea, None) if shade == 1 => Role::Swell,
        (water, _) => water,
    }
}

fn paint_marker(tile: &Tile, grid: Grid, picture: &mut Pixels) {
    let sprite = match tile.marker {
        Marker::Miss => MISS,
        Marker::Hit(_) => HIT,
        Marker::Chosen => CHOSEN,
        Marker::Pencil => PENCIL,
        _ => return,
    };
    let (left, top) = grid.first_pixel(tile.square);
    // Every other fire leans the other way, so that a row of fires does not look identical.
    let is_mirrored = matches!(tile.marker, Marker::Hit(_)) && parity(tile) == 1;
    for (y, row) in (top..).zip(sprite[usize::from(grid.scale - 1)]) {
        for (x, letter) in (0..).zip(row.bytes()) {
            let colour = match letter {
                b'o' if tile.is_latest => Role::Foam,
                b'w' | b'o' => Role::Wake,
                b'd' => Role::Ripple,
                b'r' => Role::Hit,
                b'f' => Role::Flame,
                b'y' if tile.is_latest => Role::Flash,
                b'y' => Role::Blaze,
                b'g' => Role::Allowed,
                _ => continue,
            };
            picture.set(left + if is_mirrored { grid.side() - 1 - x } else { x }, y, colour);
        }
    }
}

/// Four corner brackets stand just outside the square, so that they hide nothing in it. At the
/// edge of the board they move in by a pixel.
fn paint_ring(tile: &Tile, ring: Ring, grid: Grid, overlay: &mut Pixels) {
    let ((left, top), side) = (grid.first_pixel(tile.square), grid.side());
    let colour = match (ring, tile.marker) {
        (Ring::Crosshair, _) => Role::Accent,
        // The odds turn the water green, on which the advice's own colour would be lost.
        (Ring::Advice, Marker::Odds(..)) => Role::Flash,
        (Ring::Advice, _) => Role::Good,
    };
    for (x, inwards) in [(left - 1, 1), (left + side, -1)] {
        for (y, downwards) in [(top - 1, 1), (top + side, -1)] {
            for (x, y) in [(x, y), (x + inwards, y), (x, y + downwards)] {
                let (x, y) = (x.clamp(0, overlay.width - 1), y.clamp(0, overlay.height - 1));
                overlay.set(x, y, colour);
            }
        }
    }
}

/// The text of a marker that is shown in characters, with its foreground and background.
fn inscription(tile: &Tile, peril: Option<Peril>) -> Option<(String, Role, Role)> {
    let pair = |glyph: char| String::from_iter([glyph; 2]);
    let (text, colour) = match tile.marker {
        Marker::Hit(initial) => return Some((initial?.into(), Role::OnHit, Role::Hit)),
        Marker::Clash => return Some((pair(glyph::CLASH), Role::OnHit, Role::Hit)),
        Marker::Cleared => (pair(glyph::CLEARED), Role::Ripple),
        Marker::Evidence => (pair(glyph::EVIDENCE), Role::OnHeat(1)),
        Marker::Odds(percent, heat) => (format!("{percent:>2.0}"), Role::OnHeat(heat)),
        _ => return None,
    };
    Some((text, colour, water(tile, peril)))
}
