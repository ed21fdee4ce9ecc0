//! One sea, with its labels and its caption.
//!
//! A [`Board`] draws a chart and only the ships that it is handed, so the enemy's cannot leak. It
//! first decides what is on each square (`contents`), then paints that as a `picture` or in
//! `glyphs`, and lays the `effects` over it.

mod contents;
mod effects;
mod glyphs;
mod legend;
mod picture;
mod scroll_bars;
mod ship;

use ratatui::layout::Rect;
use ratatui::text::Span as TextSpan;

pub(super) use contents::{Board, Finale, Peril};
pub(super) use effects::Banner;
pub(super) use legend::Legend;
pub(super) use ship::{Class, DrawnShip, Paint};

use super::surface::Surface;
use crate::game::{Outcome, Span, Square};
use crate::ui::geometry::{BoardPlace, Grid, LABELS_WIDTH, Scroll, centre};
use crate::ui::theme::Role;
use contents::{Ring, Sea};
use effects::Effects;
use scroll_bars::ScrollBars;

/// How many squares beyond the cursor a board that scrolls keeps in view.
const LOOK_AHEAD: u16 = 2;

impl Board<'_> {
    /// Returns where its squares are, for a caller that wants their clicks.
    pub(super) fn draw(self, place: BoardPlace, surface: &mut Surface<'_>) -> Grid {
        let (theme, letters) = (surface.theme, surface.letters);
        let size = letters.size(self.chart.rules().size());
        surface.scroll = self.scroll(place.grid(size, surface.scroll, letters).view, surface);
        let grid = place.grid(size, surface.scroll, letters);
        let cursor = self.cursor().map(|span| letters.square(span.first()));
        if let Some(square) = cursor {
            surface.cursor = centre(grid.area_of(square));
        }
        self.label(cursor, grid, surface);

        let mut sea = self.sea(grid);
        let mut effects = self.effects(&sea, grid);
        let callout = self.callout().map(|(banner, square)| (banner, letters.square(square)));
        let callout = callout.filter(|&(_, square)| grid.index(square).is_some());
        let is_picture = place.is_picture && theme.has_pixels();
        // Large letters would cover the whole of a small board.
        let has_large_letters = is_picture && place.scale > 1;
        if let Some((banner, square)) = callout.filter(|_| has_large_letters) {
            // The crosshair is still on this shot, and would only clutter its effect.
            sea.tiles
                .iter_mut()
                .for_each(|tile| _ = tile.ring.take_if(|ring| *ring == Ring::Crosshair));
            let wreck = sea.hull_at(square).filter(|hull| hull.paint.is_wreck());
            effects.callout(banner, wreck.map_or(square.into(), |hull| hull.span));
        }
        if let Some(finale) = self.finale.filter(|_| has_large_letters) {
            effects.verdict(finale.banner, finale.seconds);
        }
        let paint = if is_picture { picture::paint } else { glyphs::paint };
        paint(&sea, effects.picture, grid, theme, surface.buffer());
        let verdict = self.finale.map(|finale| (finale.banner, grid.area()));
        let callout = callout.map(|(banner, square)| (banner, grid.area_of(square)));
        if let Some((banner, near)) = verdict.or(callout).filter(|_| !has_large_letters) {
            glyphs::paint_banner(banner, near, grid, theme, surface.buffer());
        }
        surface.render_clickable(ScrollBars { theme, size, grid, cursor }, place.area);
        // A long caption starts under the labels of a small board, and runs past a large one.
        let mut line = place.caption();
        if self.caption.width() > line.width.into() {
            line.width += LABELS_WIDTH;
            line.x -= if place.scale == 1 { LABELS_WIDTH } else { 0 };
        }
        surface.render(self.caption, line);
        grid
    }

    /// The crosshair, the ship in hand, or the square looked at.
    fn cursor(&self) -> Option<Span> {
        self.crosshair.or(self.looked_at).map(Span::from).or(self.in_hand.map(|ship| ship.span))
    }

    /// The view follows the cursor, or else the last shot. It does not slide from under the mouse.
    fn scroll(&self, view: Rect, surface: &Surface<'_>) -> Scroll {
        let last_shot = self.chart.reports().last().map(|report| report.square.into());
        match self.cursor().or(last_shot).map(|span| surface.letters.span(span)) {
            Some(span) if self.is_pointed_at => Scroll::to_show(span.first().into(), 0, view),
            Some(span) => Scroll::to_show(span, LOOK_AHEAD, view),
            None => surface.scroll,
        }
    }

    fn effects(&self, sea: &Sea, grid: Grid) -> Effects {
        let mut effects = Effects::new(grid);
        for animation in &self.animations {
            let square = grid.letters.square(animation.shot.report.square);
            effects.shot(animation, sea.hull_at(square), self.is_under_fire);
        }
        if let Some(Finale { banner, seconds, rockets_a_second }) = self.finale {
            effects.fireworks(
                seconds,
                rockets_a_second,
                &[Role::Blaze, banner.colour, Role::Flame],
            );
        }
        effects
    }

    /// The result of the latest shot, or the best of a volley. It goes as soon as the player aims
    /// elsewhere, so that it never hides a square that is wanted.
    fn callout(&self) -> Option<(Banner, Square)> {
        let newest = self.animations.last().filter(|animation| !animation.is_in_flight())?;
        let volley = self.animations.iter().filter(|animation| animation.age == newest.age);
        let reports = volley.map(|animation| &animation.shot.report);
        if self.crosshair.is_some_and(|at| reports.clone().all(|report| report.square != at)) {
            return None;
        }
        let report = reports.max_by_key(|report| report.outcome.kind())?;
        let (lines, colour, seconds): (&[&str], _, _) = match report.outcome {
            Outcome::Miss if self.is_under_fire => return None,
            Outcome::Miss => (&["MISS"], Role::Wake, 0.55),
            Outcome::Hit => (&["HIT!"], Role::Accent, 0.9),
            Outcome::Sunk { .. } => (&["SUNK!"], Role::Good, 1.5),
        };
        let colour = if self.is_under_fire { Role::Bad } else { colour };
        (newest.since_landing() < seconds).then_some((Banner { lines, colour }, report.square))
    }

    /// The cursor's row and column are lit. A hit on the player turns every label red for a moment.
    fn label(&self, cursor: Option<Square>, grid: Grid, surface: &mut Surface<'_>) {
        let (theme, area) = (surface.theme, grid.area());
        let usual = match self.is_under_fire && self.fresh_hits().next().is_some() {
            true => theme.badge(Role::Hit),
            false => theme.fg(Role::Dim),
        };
        let style = |is_lit: bool| if is_lit { theme.badge(Role::Accent) } else { usual };
        let mut write = |label: &str, indent: u16, place: Rect, is_lit: bool| {
            surface.buffer().set_style(place, style(is_lit));
            surface.render(TextSpan::raw(label), Rect { x: place.x + indent, width: 2, ..place });
        };
        for square in grid.squares().take(grid.view.width.into()) {
            let (place, mut label) = (grid.area_of(square), grid.letters.column_label(square));
            // Small squares leave no room between numbers of two digits, except for the last.
            if grid.scale == 1 && place.right() < area.right() {
                label.drain(..label.len() - 1);
            }
            let is_lit = cursor.is_some_and(|cursor| cursor.column() == square.column());
            write(&label, grid.scale - 1, Rect { y: area.y - 1, height: 1, ..place }, is_lit);
        }
        for square in grid.squares().step_by(grid.view.width.into()) {
            let (label, y) = (grid.letters.row_label(square), centre(grid.area_of(square)).y);
            let is_lit = cursor.is_some_and(|cursor| cursor.row() == square.row());
            write(
                &label,
                2 - label.len() as u16,
                Rect::new(area.x - LABELS_WIDTH, y, LABELS_WIDTH, 1),
                is_lit,
            );
        }
    }
}
