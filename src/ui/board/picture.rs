//! Painting a sea as a picture.

use ratatui::buffer::Buffer;

use super::contents::{Marker, Peril, Ring, Sea, Tile, heat_level};
use crate::ui::geometry::{Grid, centre};
use crate::ui::pixels::Pixels;
use crate::ui::theme::{Role, Theme, glyph};

/// A mark drawn at each of the three sizes of a square. The letters are colours: `o` is foam on
/// the latest miss, `w` wake, `d` its shade, `r` fire, `f` flame, `y` blaze and `g` green. A space is transparent.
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

/// `overlay` holds the effects. The rings are added to it, and it is then laid over the sea. No
/// text is written on a cell that the overlay covers.
pub(super) fn paint(sea: &Sea, mut overlay: Pixels, grid: Grid, theme: Theme, buffer: &mut Buffer) {
    let area = grid.area();
    let mut picture = Pixels::new(area.width, area.height);
    for tile in &sea.tiles {
        let (x, y) = grid.first_pixel(tile.square);
        picture.fill(x, y, grid.side(), water(tile, sea.peril));
    }
    for &(hull, jolt) in &sea.hulls {
        hull.pixels(grid).for_each(|pixel| picture.set(pixel.x + jolt, pixel.y, pixel.colour));
    }
    for tile in &sea.tiles {
        paint_marker(tile, grid, &mut picture);
    }
    for ring in [Ring::Advice, Ring::Crosshair] {
        for tile in sea.tiles.iter().filter(|tile| tile.ring == Some(ring)) {
            paint_ring(tile, ring, grid, &mut overlay);
        }
    }
    picture.cover_with(&overlay);
    picture.render(area.as_position(), theme, buffer);

    for (tile, (text, ink, paper)) in
        sea.tiles.iter().filter_map(|tile| Some((tile, inscription(tile, sea.peril)?)))
    {
        let at = centre(grid.area_of(tile.square));
        if overlay.cell(at.x - area.x, at.y - area.y) == [None; 2] {
            buffer.set_string(at.x, at.y, text, theme.on(ink, paper));
        }
    }
}

/// Squares alternate like a chessboard's, and the sea darkens as its fleet nears the end.
fn water(tile: &Tile, peril: Option<Peril>) -> Role {
    let shade = if tile.is_lit { 2 } else { (tile.square.column() + tile.square.row()) % 2 };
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
        Marker::Hit => HIT,
        Marker::Chosen => CHOSEN,
        Marker::Pencil => PENCIL,
        _ => return,
    };
    let (left, top) = grid.first_pixel(tile.square);
    // Every other fire leans the other way, so that a row of them does not look stamped.
    let is_mirrored =
        tile.marker == Marker::Hit && (tile.square.column() + tile.square.row()) % 2 == 1;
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
    // The odds turn the water green, on which the advice's own colour would be lost.
    let is_on_green = ring == Ring::Advice && matches!(tile.marker, Marker::Heat { .. });
    let colour = if is_on_green { Role::Flash } else { ring.role() };
    for (x, inwards) in [(left - 1, 1), (left + side, -1)] {
        for (y, downwards) in [(top - 1, 1), (top + side, -1)] {
            for (x, y) in [(x, y), (x + inwards, y), (x, y + downwards)] {
                let (x, y) = (x.clamp(0, overlay.width - 1), y.clamp(0, overlay.height - 1));
                overlay.set(x, y, colour);
            }
        }
    }
}

/// What is written on a square rather than drawn, with its ink and its paper.
fn inscription(tile: &Tile, peril: Option<Peril>) -> Option<(String, Role, Role)> {
    let pair = |glyph: char| String::from_iter([glyph; 2]);
    let (text, ink) = match tile.marker {
        Marker::Hit => return Some((tile.initial?.into(), Role::OnHit, Role::Hit)),
        Marker::Clash => return Some((pair(glyph::CLASH), Role::OnHit, Role::Hit)),
        Marker::Cleared => (pair(glyph::CLEARED), Role::Ripple),
        Marker::Reach => (pair(glyph::REACH), Role::OnHeat(1)),
        Marker::Heat { chance, share } => {
            (format!("{:>2.0}", chance * 100.0), Role::OnHeat(heat_level(share)))
        }
        _ => return None,
    };
    Some((text, ink, water(tile, peril)))
}
