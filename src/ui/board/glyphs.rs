//! Painting a sea in glyphs, which works at any size and without colour.
//!
//! The last column of each square is a gap that it shares with the next square. In colour the gap
//! is split down the middle, so that a glyph stands in the centre of its square's colour.

use ratatui::buffer::Cell;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

use super::effects::Banner;
use super::sea::{Marker, Ring, Sea, Tile};
use super::ship::DrawnShip;
use crate::game::{Orientation, Square};
use crate::ui::grid::Grid;
use crate::ui::layout::centre;
use crate::ui::pixels::Pixels;
use crate::ui::surface::Surface;
use crate::ui::theme::{Role, Theme, glyph};

/// How a square is painted.
struct Look {
    ship: Option<DrawnShip>,
    glyph: char,
    /// What fills a large square round its glyph. Without colour, this shows a hit's or a wreck's
    /// shape.
    filling: char,
    foreground: Role,
    background: Role,
    style: Style,
}

pub(super) fn paint(sea: &Sea, effects: Option<Pixels>, surface: &mut Surface<'_>) {
    let (grid, theme) = (sea.grid, surface.theme);
    for row in sea.tiles.chunks(grid.view.width.into()) {
        let looks = Vec::from_iter(row.iter().map(|tile| look(tile, theme)));
        for (column, (tile, look)) in row.iter().zip(&looks).enumerate() {
            let area = grid.area_of(tile.square);
            paint_tile(tile, look, area, surface);
            for y in area.top()..area.bottom() {
                let mut gap =
                    |x, sides| paint_gap(sides, grid.scale, theme, &mut surface.buffer[(x, y)]);
                if column == 0 {
                    gap(area.x - 1, [None, Some(look)]);
                }
                gap(area.right() - 1, [Some(look), looks.get(column + 1)]);
            }
            // Effects fall only on open water. A spark or a wave in place of a marker could be
            // mistaken for the square's state.
            if let (Some(effects), Marker::Nothing, None) = (&effects, tile.marker, tile.ship) {
                paint_effects(effects, area, surface);
            }
        }
    }
    for &(index, ring) in &sea.rings {
        let area = grid.area_of(sea.tiles[index].square);
        let ([open, close], style) = match ring {
            Ring::Crosshair => (glyph::CROSSHAIR, theme.badge(Role::Accent)),
            Ring::Advice => (glyph::ADVICE, theme.badge(Role::Good)),
        };
        for y in area.top()..area.bottom() {
            surface.buffer[(area.x - 1, y)].set_char(open).set_style(style);
            surface.buffer[(area.right() - 1, y)].set_char(close).set_style(style);
        }
    }
}

/// Writes a banner's words as ordinary text, just clear of a square or else across the middle of
/// the sea.
pub(super) fn paint_banner(
    banner: Banner,
    near: Option<Square>,
    grid: Grid,
    surface: &mut Surface<'_>,
) {
    let (sea, words) = (grid.area(), surface.badge(banner.lines.join(" "), banner.colour));
    let (near, width) = (near.map(|square| grid.area_of(square)), words.width() as u16);
    let y = match near {
        None => centre(sea).y,
        Some(square) if square.y >= sea.y + 2 => square.y - 2,
        Some(square) => square.bottom() + 1,
    };
    let x = centre(near.unwrap_or(sea)).x.saturating_sub(width / 2);
    let place = Rect::new(x, y, width, 1).clamp(sea);
    surface.wrap(words, Rect { height: sea.bottom() - place.y, ..place });
}

/// Turns the effects' pixels on one square into sparks and waves.
fn paint_effects(effects: &Pixels, square: Rect, surface: &mut Surface<'_>) {
    for at in square.positions() {
        let [upper, lower] = effects.cell(at);
        let (glyph, colour) = match upper.or(lower) {
            None | Some(Role::Smoke) => continue,
            Some(Role::Flash | Role::Foam | Role::Wake | Role::Ripple) => (glyph::WAVE, Role::Foam),
            Some(_) => (glyph::SPARK, Role::Accent),
        };
        surface.buffer[at].set_char(glyph).set_fg(surface.theme.color(colour));
    }
}

fn look(tile: &Tile, theme: Theme) -> Look {
    let (water, faint) = (tile.water(), if tile.is_lit { Role::Wake } else { Role::Ripple });
    let (glyph, foreground, background) = match (tile.marker, tile.ship) {
        (Marker::Hit(initial), _) => (initial.unwrap_or(glyph::HIT), Role::OnHit, Role::Hit),
        (Marker::Clash, _) => (glyph::CLASH, Role::OnHit, Role::Hit),
        (Marker::Sunk, Some(ship)) => (glyph::SUNK, Role::OnWreck, ship.paint.role()),
        (_, Some(ship)) => (hull_glyph(ship, tile.square), Role::OnHull, ship.paint.role()),
        (Marker::Nothing | Marker::Sunk, None) => (glyph::WATER, faint, water),
        (Marker::Cleared, None) => (glyph::CLEARED, faint, water),
        (Marker::Pencil, None) => (glyph::PENCIL, Role::Accent, water),
        (Marker::Evidence, None) => (glyph::EVIDENCE, Role::OnHeat(1), water),
        (Marker::Chosen, None) => (glyph::TARGET, Role::OnHull, Role::Allowed),
        (Marker::Miss, None) => (glyph::MISS, Role::Foam, water),
        (Marker::Odds(percent, heat), None) => {
            let tens = char::from_digit(percent.round() as u32 / 10, 10).unwrap_or('9');
            (tens, Role::OnHeat(heat), water)
        }
    };
    // Without colour a ship is drawn in reverse video. A hit on it is not, so the hit stands out.
    let is_reversed = tile.is_solid && !theme.has_color();
    let weight = match tile.marker {
        Marker::Nothing | Marker::Clash if is_reversed => Modifier::REVERSED,
        Marker::Nothing | Marker::Cleared | Marker::Evidence | Marker::Odds(..) | Marker::Sunk => {
            Modifier::empty()
        }
        _ => Modifier::BOLD,
    };
    let is_filled = matches!(tile.marker, Marker::Hit(_) | Marker::Clash | Marker::Sunk);
    let style = theme.on(foreground, background).add_modifier(weight);
    let filling = if is_filled { glyph } else { ' ' };
    Look { ship: tile.ship, glyph, filling, foreground, background, style }
}

fn hull_glyph(DrawnShip { span, .. }: DrawnShip, square: Square) -> char {
    match span.orientation() {
        _ if square == span.first() => glyph::STERN,
        _ if square != span.last() => glyph::HULL,
        Orientation::Across => glyph::BOW_ACROSS,
        Orientation::Down => glyph::BOW_DOWN,
    }
}

/// Paints a square, except for the gap in its last column.
fn paint_tile(tile: &Tile, look: &Look, area: Rect, surface: &mut Surface<'_>) {
    let (&Look { glyph, filling, style, .. }, middle) = (look, centre(area));
    for position in (Rect { width: area.width - 1, ..area }).positions() {
        surface.buffer[position].set_char(filling).set_style(style);
    }
    // An underline marks the last turn's shots, since brackets would collide on neighbours.
    let latest = if tile.is_latest { Modifier::UNDERLINED } else { Modifier::empty() };
    surface.buffer[middle].set_char(glyph).set_style(latest);
    // A large square has room for both digits of its chance.
    if let (Marker::Odds(percent, _), 2..) = (tile.marker, area.height) {
        surface.buffer.set_string(middle.x - 1, middle.y, format!("{percent:>2.0}"), style);
    }
}

/// Paints a cell of the gap between the square on the left and the square on the right.
/// At the edge of the sea, one side has no square.
fn paint_gap(looks: [Option<&Look>; 2], scale: u16, theme: Theme, cell: &mut Cell) {
    let [left, right] = looks.map(|look| look.map_or(Role::Sea, |look| look.background));
    let [left_ship, right_ship] = looks.map(|look| look?.ship);
    let is_within_ship = left_ship.is_some() && left_ship == right_ship;
    let is_wreck = left_ship.is_some_and(|ship| ship.paint.is_wreck());
    let (glyph, style) = match looks[0].or(looks[1]) {
        // A glyph joins the squares of a wreck. Without colour, one joins those of any ship.
        Some(look) if is_within_ship && (is_wreck || !theme.has_color()) => {
            let glyph = if scale == 1 && !is_wreck { glyph::HULL } else { look.filling };
            (glyph, look.style.remove_modifier(Modifier::BOLD))
        }
        _ if left != right && theme.has_half_blocks() => (glyph::LEFT_HALF, theme.on(left, right)),
        // A blank keeps its neighbour's foreground, or the terminal would be sent new colours for
        // every cell.
        look => (' ', theme.on(look.map_or(Role::Text, |look| look.foreground), left)),
    };
    cell.set_char(glyph).set_style(style);
}
