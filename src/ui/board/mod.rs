//! One sea, with its labels and its caption.
//!
//! A [`Board`] draws a chart and only the ships that it is handed, so the enemy's ships cannot
//! leak. It is drawn in steps, with a module for each:
//!
//! 1. `sea` decides what is on each square.
//! 2. `effects` draws any shells, splashes and fireworks on a transparent picture.
//! 3. `picture` paints the squares and the effects in pixels, or else `glyphs` paints them as text.
//! 4. `border` adds the labels, the caption and any scroll bars.

mod border;
mod effects;
mod glyphs;
mod legend;
mod picture;
mod sea;
mod ship;

use ratatui::text::Line;

pub(super) use effects::{Banner, Finale};
pub(super) use legend::Legend;
pub(super) use sea::Peril;
pub(super) use ship::{Class, DrawnShip, Paint};

use super::grid::{BoardPlace, Grid, Scroll};
use super::layout::centre;
use super::surface::Surface;
use super::theme::Role;
use crate::app::parts::crosshair::Crosshair;
use crate::app::parts::pacing::Animation;
use crate::game::{Chart, Draft, Outcome, Span, Square, SquareSet};
use crate::odds::Odds;
use effects::Effects;
use sea::{Ring, Sea};

/// How many squares beyond the cursor a board that scrolls keeps in view.
const LOOK_AHEAD: u16 = 2;
/// For this many seconds after a hit, the struck ship shakes.
const JOLT_SECONDS: f32 = 0.3;

/// What a screen wants shown on a board, besides the hits, misses and wrecks of the chart itself.
#[derive(Default)]
pub(super) struct Board<'a> {
    /// The ships that the viewer may see, in the order of the rules.
    pub(super) ships: &'a [Span],
    /// The fleet that is being placed. `ships` then lacks the ships still to place, so the draft is
    /// asked which ship lies on each span.
    pub(super) draft: Option<&'a Draft>,
    /// The ship being placed, which is drawn over the others.
    pub(super) in_hand: Option<DrawnShip>,
    /// Squares that must be water, besides those that the chart rules out.
    pub(super) cleared: SquareSet,
    /// Squares that the player has marked as a reminder.
    pub(super) pencil: SquareSet,
    /// The squares that explain one of the coach's lessons.
    pub(super) evidence: SquareSet,
    /// Shots that are aimed and not yet answered.
    pub(super) chosen: SquareSet,
    /// Shots to pick out from the rest, such as those of the last turn.
    pub(super) last_shots: SquareSet,
    /// The square that the coach would fire at.
    pub(super) advice: Option<Square>,
    /// The odds to show on the untried squares.
    pub(super) odds: Option<&'a Odds>,
    pub(super) crosshair: Option<Square>,
    /// A square to keep in view, on a board that nobody aims at.
    pub(super) looked_at: Option<Square>,
    /// Whether the mouse put the crosshair, or the ship in hand, where it is.
    pub(super) is_pointed_at: bool,
    /// Tints the water when the fleet on this sea is nearly sunk.
    pub(super) peril: Option<Peril>,
    /// The shots that are flying at this sea or landing on it, oldest first.
    pub(super) animations: Vec<&'a Animation>,
    /// Whether those shots are fired at the viewer.
    pub(super) is_under_fire: bool,
    pub(super) finale: Option<Finale>,
}

impl Board<'_> {
    /// A board that the player aims at.
    pub(super) fn aimed(crosshair: &Crosshair) -> Self {
        Self {
            crosshair: Some(crosshair.square),
            is_pointed_at: crosshair.clicked,
            ..Self::default()
        }
    }

    /// Returns where the squares are on the screen, for a caller that wants their clicks.
    pub(super) fn draw<'c>(
        self,
        caption: impl Into<Line<'c>>,
        chart: &Chart,
        place: BoardPlace,
        surface: &mut Surface<'_>,
    ) -> Grid {
        let (letters, size) = (surface.letters, surface.letters.size(chart.rules().size()));
        let scroll = &mut surface.hotspots.scroll;
        *scroll = self.scroll(chart, place.grid(size, *scroll, letters)).unwrap_or(*scroll);
        let grid = place.grid(size, *scroll, letters);
        let cursor = self.cursor().map(|span| letters.square(span.first()));
        if let Some(square) = cursor {
            surface.hotspots.cursor = centre(grid.area_of(square));
        }

        let is_struck = self.is_under_fire && self.fresh_hits().next().is_some();
        border::draw_labels(grid, cursor, is_struck, surface);
        self.paint(Sea::new(&self, chart, grid), place, surface);
        border::draw_scroll_bars(grid, size, cursor, surface);
        border::draw_caption(caption.into(), place, surface);
        grid
    }

    /// The squares that the player's attention is on: the crosshair, `looked_at` or the ship in
    /// hand.
    fn cursor(&self) -> Option<Span> {
        self.crosshair.or(self.looked_at).map(Span::from).or(self.in_hand.map(|ship| ship.span))
    }

    /// Scrolls a large board to the cursor, or else to the last shot. If the mouse placed the
    /// cursor, the board scrolls no further than it must, so as not to slide from under the mouse.
    fn scroll(&self, chart: &Chart, grid: Grid) -> Option<Scroll> {
        let last_shot = chart.reports().last().map(|report| report.square.into());
        let span = grid.letters.span(self.cursor().or(last_shot)?);
        Some(match self.is_pointed_at {
            true => Scroll::to_show(span.first().into(), 0, grid.view),
            false => Scroll::to_show(span, LOOK_AHEAD, grid.view),
        })
    }

    /// Paints the squares with their effects, and any banner over them.
    fn paint(&self, mut sea: Sea, place: BoardPlace, surface: &mut Surface<'_>) {
        let (grid, is_picture) = (sea.grid, place.is_picture && surface.theme.has_pixels());
        let paint = if is_picture { picture::paint } else { glyphs::paint };
        if self.animations.is_empty() && self.finale.is_none() {
            return paint(&sea, None, surface);
        }
        let mut effects = Effects::new(grid);
        for animation in &self.animations {
            let square = grid.letters.square(animation.shot.report.square);
            effects.shot(animation, sea.ship_at(square), self.is_under_fire);
        }
        if let Some(finale) = self.finale {
            effects.fireworks(finale);
        }
        let callout = self.callout(grid);
        // Large letters need pixels, and they would cover the whole of a small board.
        if is_picture && place.scale > 1 {
            if let Some((banner, square)) = callout {
                // The crosshair is still on this shot, and would only clutter its effect.
                sea.rings.retain(|&(_, ring)| ring != Ring::Crosshair);
                let wreck = sea.ship_at(square).filter(|ship| ship.paint.is_wreck());
                effects.callout(banner, wreck.map_or(square.into(), |ship| ship.span));
            }
            if let Some(finale) = self.finale {
                effects.verdict(finale);
            }
            paint(&sea, Some(effects.picture), surface);
        } else {
            paint(&sea, Some(effects.picture), surface);
            if let Some(finale) = self.finale {
                glyphs::paint_banner(finale.verdict, None, grid, surface);
            } else if let Some((banner, square)) = callout {
                glyphs::paint_banner(banner, Some(square), grid, surface);
            }
        }
    }

    /// The banner, such as "HIT!", for the latest shot or for the best shot of a volley, and that
    /// shot's square on the grid. The banner disappears as soon as the player aims elsewhere, so
    /// that it never hides the square that they want next.
    fn callout(&self, grid: Grid) -> Option<(Banner, Square)> {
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
        let square = grid.letters.square(report.square);
        let is_shown = newest.since_landing() < seconds && grid.index(square).is_some();
        is_shown.then_some((Banner { lines, colour }, square))
    }

    /// Each square on which a hit has only just landed, and how many seconds ago it landed.
    fn fresh_hits(&self) -> impl Iterator<Item = (Square, f32)> {
        let hits = self.animations.iter().filter(|it| it.shot.report.outcome.is_hit());
        hits.map(|hit| (hit.shot.report.square, hit.since_landing()))
            .filter(|(_, seconds)| (0.0..JOLT_SECONDS).contains(seconds))
    }
}
