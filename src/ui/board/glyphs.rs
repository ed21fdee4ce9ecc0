//! Painting a sea in glyphs, which works at any size and without colour.
//!
//! The last column of each square is a gap shared with the next. In colour it is split down the
//! middle, so that a glyph stands in the centre of its square.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::text::Span;
use ratatui::widgets::Widget;

use super::contents::{Marker, Ring, Sea, Tile, heat_level};
use super::effects::Banner;
use super::ship::DrawnShip;
use crate::game::{Orientation, Square};
use crate::ui::geometry::{Grid, centre};
use crate::ui::pixels::Pixels;
use crate::ui::text;
use crate::ui::theme::{Role, Theme, glyph};

#[derive(Clone, Copy)]
struct Look {
    glyph: char,
    ink: Role,
    paper: Role,
}

pub(super) fn paint(sea: &Sea, effects: Pixels, grid: Grid, theme: Theme, buffer: &mut Buffer) {
    for row in sea.tiles.chunks(grid.view.width.into()) {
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
            if tile.marker == Marker::Nothing && tile.hull.is_none() {
                paint_effects(&effects, area, grid, theme, buffer);
            }
        }
    }
    // The crosshair goes last, because neighbours share a gap.
    for ring in [Ring::Advice, Ring::Crosshair] {
        for tile in sea.tiles.iter().filter(|tile| tile.ring == Some(ring)) {
            let area = grid.area_of(tile.square);
            let [open, close] =
                if ring == Ring::Crosshair { glyph::CROSSHAIR } else { glyph::ADVICE };
            for y in area.top()..area.bottom() {
                buffer[(area.x - 1, y)].set_char(open).set_style(theme.badge(ring.role()));
                buffer[(area.right() - 1, y)].set_char(close).set_style(theme.badge(ring.role()));
            }
        }
    }
}

/// Writes a banner's words as text: above a square, or across the middle of the whole sea.
pub(super) fn paint_banner(
    banner: Banner,
    near: Rect,
    grid: Grid,
    theme: Theme,
    buffer: &mut Buffer,
) {
    let words = Span::styled(format!(" {} ", banner.lines.join(" ")), theme.badge(banner.colour));
    let (sea, width) = (grid.area(), words.width() as u16);
    let y = match near {
        _ if near == sea => centre(sea).y,
        _ if near.y >= sea.y + 2 => near.y - 2,
        _ => near.bottom() + 1,
    };
    let place = Rect::new(centre(near).x.saturating_sub(width / 2), y, width, 1).clamp(sea);
    text::wrapped(words).render(Rect { height: sea.bottom() - place.y, ..place }, buffer);
}

/// An effect's pixels become sparks and waves. They fall only on open water, since glyphs that
/// covered a mark could be taken for it.
fn paint_effects(effects: &Pixels, square: Rect, grid: Grid, theme: Theme, buffer: &mut Buffer) {
    for at in square.positions() {
        let [upper, lower] = effects.cell(at.x - grid.origin.x, at.y - grid.origin.y);
        let (glyph, ink) = match upper.or(lower) {
            None | Some(Role::Smoke) => continue,
            Some(Role::Flash | Role::Foam | Role::Wake | Role::Ripple) => (glyph::WAVE, Role::Foam),
            Some(_) => (glyph::SPARK, Role::Accent),
        };
        buffer[at].set_char(glyph).set_fg(theme.color(ink));
    }
}

fn look(tile: &Tile) -> Look {
    let on_water = |glyph, ink| Look { glyph, ink, paper: tile.water() };
    let faint = if tile.is_lit { Role::Wake } else { Role::Ripple };
    match (tile.marker, tile.hull) {
        (Marker::Hit, _) => {
            Look { glyph: tile.initial.unwrap_or(glyph::HIT), ink: Role::OnHit, paper: Role::Hit }
        }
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
        (Marker::Reach, _) => on_water(glyph::REACH, Role::OnHeat(1)),
        (Marker::Chosen, _) => {
            Look { glyph: glyph::TARGET, ink: Role::OnHull, paper: Role::Allowed }
        }
        (Marker::Miss, _) => on_water(glyph::MISS, Role::Foam),
        (Marker::Heat { chance, share }, _) => {
            let tens = char::from_digit((chance * 100.0).round() as u32 / 10, 10).unwrap_or('9');
            on_water(tens, Role::OnHeat(heat_level(share)))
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
    // Without colour, a ship is solid, and a hit is the opposite of what is around it.
    let weight = match tile.marker {
        Marker::Nothing | Marker::Clash if tile.stands_out && !theme.has_color() => {
            Modifier::REVERSED
        }
        Marker::Hit | Marker::Clash | Marker::Pencil | Marker::Chosen | Marker::Miss => {
            Modifier::BOLD
        }
        _ => Modifier::empty(),
    };
    theme.on(ink, paper).add_modifier(weight)
}

/// What fills a large square round its glyph. Without colour, it gives a hit or a wreck its shape.
fn filling(tile: &Tile) -> char {
    match tile.marker {
        Marker::Hit | Marker::Clash | Marker::Sunk => look(tile).glyph,
        _ => ' ',
    }
}

fn paint_tile(tile: &Tile, area: Rect, theme: Theme, buffer: &mut Buffer) {
    let (style, middle) = (style(tile, theme), centre(area));
    for position in (Rect { width: area.width - 1, ..area }).positions() {
        buffer[position].set_char(filling(tile)).set_style(style);
    }
    // An underline marks the last turn's shots, since brackets would collide on neighbours.
    let latest = if tile.is_latest { Modifier::UNDERLINED } else { Modifier::empty() };
    buffer[middle].set_char(look(tile).glyph).set_style(latest);
    if let Marker::Heat { chance, .. } = tile.marker
        && area.height > 1
    {
        buffer.set_string(middle.x - 1, middle.y, format!("{:>2.0}", chance * 100.0), style);
    }
}

fn paint_gap(sides: [Option<&Tile>; 2], scale: u16, theme: Theme, cell: &mut Cell) {
    let looks = sides.map(|tile| tile.map(look));
    let [left, right] = looks.map(|look| look.map_or(Role::Sea, |look| look.paper));
    let joined = sides[0].filter(|left| {
        left.hull.is_some() && sides[1].is_some_and(|right| right.hull == left.hull)
    });
    match joined {
        Some(tile) if !theme.has_color() || tile.marker == Marker::Sunk => {
            let is_small_hull = scale == 1 && tile.marker != Marker::Sunk;
            let glyph = if is_small_hull { glyph::HULL } else { filling(tile) };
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
