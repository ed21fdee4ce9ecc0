//! Painting a sea in glyphs, which works at any size and without colour.
//!
//! The last column of each square is a gap shared with the next. In colour it is split down the
//! middle, so that a glyph stands in the centre of its square.

use super::ship::DrawnShip;
use super::tile::{Marker, Ring, Tile, heat_level};
use crate::game::{Orientation, Square};
use crate::ui::geometry::{Grid, centre};
use crate::ui::theme::{Role, Theme, glyph};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

/// How a tile looks.
#[derive(Clone, Copy)]
struct Look {
    glyph: char,
    ink: Role,
    paper: Role,
}

pub(super) fn paint(tiles: &[Tile], grid: Grid, theme: Theme, buffer: &mut Buffer) {
    for row in tiles.chunks(grid.view.width.into()) {
        for (column, tile) in row.iter().enumerate() {
            let area = grid.area_of(tile.square);
            paint_tile(tile, area, theme, buffer);
            for y in area.top()..area.bottom() {
                if column == 0 {
                    paint_gap([None, Some(tile)], grid.scale, theme, &mut buffer[(area.x - 1, y)]);
                }
                let sides = [Some(tile), row.get(column + 1)];
                paint_gap(sides, grid.scale, theme, &mut buffer[(area.right() - 1, y)]);
            }
        }
    }
    // The crosshair goes last, because neighbours share a gap.
    for ring in [Ring::LastShot, Ring::Advice, Ring::Crosshair] {
        for tile in tiles.iter().filter(|tile| tile.ring == Some(ring)) {
            paint_ring(tile, ring, grid.area_of(tile.square), theme, buffer);
        }
    }
}

fn look(tile: &Tile) -> Look {
    let on_water = |glyph, ink| Look { glyph, ink: tile.legible(ink), paper: tile.water() };
    let faint = if tile.is_lit { Role::Wake } else { Role::Ripple };
    match (tile.marker, tile.hull) {
        (Marker::Hit, _) => {
            Look { glyph: tile.initial.unwrap_or(glyph::HIT), ink: Role::OnHit, paper: Role::Hit }
        }
        (Marker::Flare, _) => Look { glyph: glyph::HIT, ink: Role::OnBlaze, paper: Role::Blaze },
        (Marker::Sunk, hull) => {
            let paper = hull.map_or(Role::Wreck, |hull| hull.paint.role());
            Look { glyph: glyph::SUNK, ink: Role::OnWreck, paper }
        }
        (Marker::Clash, _) => Look { glyph: glyph::CLASH, ink: Role::OnHit, paper: Role::Hit },
        (_, Some(hull)) => Look {
            glyph: hull_glyph(hull, tile.square),
            ink: Role::OnHull,
            paper: hull.paint.role(),
        },
        (Marker::Nothing, _) => on_water(glyph::WATER, faint),
        (Marker::Cleared, _) => on_water(glyph::CLEARED, faint),
        (Marker::Pencil, _) => on_water(glyph::PENCIL, Role::Accent),
        (Marker::Chosen, _) => {
            Look { glyph: glyph::TARGET, ink: Role::OnHull, paper: Role::Allowed }
        }
        (Marker::Miss, _) => on_water(glyph::MISS, Role::Wake),
        (Marker::Spray(glyph, ink), _) => on_water(glyph, ink),
        (Marker::Heat { share, .. }, _) => {
            let digit = char::from_digit(((share * 9.0 + 1e-6) as u32).max(1), 10).unwrap_or('9');
            on_water(digit, Role::OnHeat(heat_level(share)))
        }
    }
}

fn hull_glyph(DrawnShip { span, .. }: DrawnShip, square: Square) -> char {
    match span.orientation() {
        _ if square == span.first() => glyph::STERN,
        _ if square != span.last() => glyph::HULL,
        Orientation::Across => glyph::BOW_ACROSS,
        Orientation::Down => glyph::BOW_DOWN,
    }
}

fn style(tile: &Tile, theme: Theme) -> Style {
    let Look { ink, paper, .. } = look(tile);
    let is_hull = tile.stands_out;
    // Without colour, a ship is solid, and a small hit is the opposite of what is around it.
    let weight = match tile.marker {
        Marker::Nothing | Marker::Clash if is_hull && !theme.has_color() => Modifier::REVERSED,
        Marker::Hit if !is_hull && !theme.has_color() => Modifier::REVERSED,
        Marker::Flare if !theme.has_color() => Modifier::REVERSED,
        Marker::Hit | Marker::Flare | Marker::Clash | Marker::Pencil | Marker::Chosen => {
            Modifier::BOLD
        }
        _ => Modifier::empty(),
    };
    theme.on(ink, paper).add_modifier(weight)
}

/// What fills a large square round its glyph. Without colour, it gives a hit or a wreck its shape.
fn filling(tile: &Tile, theme: Theme) -> char {
    match tile.marker {
        Marker::Hit | Marker::Flare | Marker::Clash => look(tile).glyph,
        Marker::Sunk if !theme.has_color() => glyph::WRECKAGE,
        _ => ' ',
    }
}

fn paint_tile(tile: &Tile, area: Rect, theme: Theme, buffer: &mut Buffer) {
    let (glyph, mut style) = (look(tile).glyph, style(tile, theme));
    // A large hit is plain enough unreversed, and leaves the crosshair the only solid square.
    if tile.marker == Marker::Hit && area.height > 1 {
        style = style.remove_modifier(Modifier::REVERSED).add_modifier(Modifier::BOLD);
    }
    for position in (Rect { width: area.width - 1, ..area }).positions() {
        let glyph = if position == centre(area) { glyph } else { filling(tile, theme) };
        buffer[position].set_char(glyph).set_style(style);
    }
    if let Marker::Heat { chance, .. } = tile.marker
        && area.height > 1
    {
        let at = centre(area);
        buffer.set_string(at.x - 1, at.y, format!("{:>2.0}", chance * 100.0), style);
    }
}

fn paint_gap(sides: [Option<&Tile>; 2], scale: u16, theme: Theme, cell: &mut Cell) {
    let looks = sides.map(|tile| tile.map(look));
    let [left, right] = looks.map(|look| look.map_or(Role::Sea, |look| look.paper));
    let joined = sides[0].filter(|left| {
        left.hull.is_some() && sides[1].is_some_and(|right| right.hull == left.hull)
    });
    match joined {
        Some(tile) if !theme.has_color() => {
            let is_small_hull = scale == 1 && tile.marker != Marker::Sunk;
            let glyph = if is_small_hull { glyph::HULL } else { filling(tile, theme) };
            cell.set_char(glyph).set_style(style(tile, theme).remove_modifier(Modifier::BOLD))
        }
        _ if left != right && theme.has_half_blocks() => {
            cell.set_char(glyph::LEFT_HALF).set_style(theme.on(left, right))
        }
        // A blank keeps its neighbour's ink, or the terminal would be sent new colours for every cell.
        _ => {
            let ink = looks[0].or(looks[1]).map_or(Role::Text, |look| look.ink);
            cell.set_char(' ').set_style(theme.on(ink, left))
        }
    };
}

fn paint_ring(tile: &Tile, ring: Ring, area: Rect, theme: Theme, buffer: &mut Buffer) {
    let [open, close] = ring.brackets().sides;
    let paper = if tile.is_lit { Role::Lit } else { Role::Sea };
    let style = match ring {
        Ring::Crosshair => theme.badge(Role::Accent),
        Ring::Advice => theme.badge(Role::Good),
        Ring::LastShot => theme.on(Role::Foam, paper).add_modifier(Modifier::BOLD),
    };
    for y in area.top()..area.bottom() {
        buffer[(area.x - 1, y)].set_char(open).set_style(style);
        buffer[(area.right() - 1, y)].set_char(close).set_style(style);
    }
    // In colour, a hit or a wreck keeps its own between the brackets.
    let is_filled = tile.is_aimed_at() && (look(tile).paper == Role::Accent || !theme.has_color());
    if is_filled || ring == Ring::Advice {
        buffer.set_style(area, style);
    }
}
