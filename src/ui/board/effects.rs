//! Shells, splashes, explosions, sinkings and fireworks.
//!
//! Each effect is a pure function of what happened and how many seconds ago. It is drawn on a
//! transparent picture, which is then laid over the sea. Distances are in squares, so that one
//! effect serves boards of every size.

use std::f32::consts::{PI, TAU};

use super::ship::{DrawnShip, Paint};
use crate::app::parts::pacing::{Animation, FLIGHT};
use crate::game::{Outcome, Span, Square};
use crate::ui::font::{LETTER_HEIGHT, lettering};
use crate::ui::grid::Grid;
use crate::ui::pixels::Pixels;
use crate::ui::theme::Role;

/// The colours that fire and spray go through as they fade, the brightest first.
const FIRE: [Role; 6] =
    [Role::Flash, Role::Blaze, Role::Flame, Role::Hit, Role::Ember, Role::Smoke];
const SPRAY: [Role; 4] = [Role::Flash, Role::Foam, Role::Wake, Role::Ripple];
/// A sunk ship burns for this many seconds before it starts to go under.
const BURNING: f32 = 0.8;
/// How many seconds a sunk ship takes to go under.
const GOING_UNDER: f32 = 0.8;
/// Effects are drawn as if a square were at least this many pixels wide. On the smallest squares
/// they would otherwise be specks.
const SMALLEST_UNIT: f32 = 3.0;

/// A place in the picture, in pixels.
#[derive(Clone, Copy)]
struct Point {
    x: f32,
    y: f32,
}

/// Words written large over the sea.
#[derive(Clone, Copy)]
pub(crate) struct Banner {
    pub(crate) lines: &'static [&'static str],
    pub(crate) colour: Role,
}

/// The end of a game, as it is shown over a sea.
#[derive(Clone, Copy)]
pub(crate) struct Finale {
    /// The result, such as "YOU WIN!".
    pub(crate) verdict: Banner,
    /// How long ago the verdict appeared.
    pub(crate) seconds: f32,
    /// How many fireworks go up each second. A loss has none.
    pub(crate) rockets_a_second: f32,
}

/// The effects of one frame on one sea.
pub(super) struct Effects {
    pub(super) picture: Pixels,
    grid: Grid,
    /// How many pixels a distance of one square is.
    unit: f32,
}

/// A number from 0 to 1 that looks random, and is always the same for the same arguments.
fn noise(seed: i32, index: i32) -> f32 {
    let mixed = (seed.wrapping_mul(7919).wrapping_add(index) as u32).wrapping_mul(0x9e37_79b1);
    ((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 16) as f32 / 65536.0
}

/// Goes from 0 to 1, fast at first and then slowly.
fn ease_out(progress: f32) -> f32 {
    1.0 - (1.0 - progress.clamp(0.0, 1.0)).powi(3)
}

/// The colour that lies this far along a list of colours, from 0 to 1. From 1 on there is none.
fn fade(ramp: &[Role], progress: f32) -> Option<Role> {
    ramp.get((progress * ramp.len() as f32) as usize).copied()
}

impl Point {
    /// A seed for [`noise`], so that each place has sparks and smoke of its own.
    fn seed(self) -> i32 {
        self.x as i32 * 131 + self.y as i32
    }
}

impl Effects {
    pub(super) fn new(grid: Grid) -> Self {
        let unit = (grid.side() as f32).max(SMALLEST_UNIT);
        Self { picture: Pixels::new(grid.area()), grid, unit }
    }

    /// Draws a shot in flight or landing. `ship` is the ship at its square, if the viewer may know
    /// it, and `is_incoming` says that the shot is fired at the viewer.
    pub(super) fn shot(&mut self, shot: &Animation, ship: Option<DrawnShip>, is_incoming: bool) {
        let (report, seconds) = (&shot.shot.report, shot.since_landing());
        let at = self.centre(self.grid.letters.square(report.square));
        match (&report.outcome, ship.filter(|ship| ship.paint.is_wreck())) {
            _ if shot.is_in_flight() => {
                self.shell(at, shot.age.div_duration_f32(FLIGHT), is_incoming);
            }
            (Outcome::Miss, _) => self.splash(at, seconds),
            (_, Some(wreck)) if report.outcome != Outcome::Hit || shot.is_last => {
                self.sinking(wreck, seconds);
                self.explosion(at, seconds * 1.4, 1.0);
            }
            (Outcome::Hit, _) => {
                self.smoke(at, seconds - 0.2, 0.3);
                self.explosion(at, seconds, 1.0);
            }
            // The rules keep the ship's place secret, so the sea closes over the last hit alone.
            (Outcome::Sunk { .. }, _) => {
                self.ripple(at, at, seconds - BURNING);
                self.smoke(at, seconds - 0.2, 1.0);
                self.explosion(at, seconds * 0.7, 1.4);
            }
        }
    }

    /// A shell arcs in, from the player's side or from the enemy's, while the four dots of a
    /// gunsight close in on its square.
    fn shell(&mut self, target: Point, progress: f32, is_incoming: bool) {
        let (width, height) = (self.picture.width as f32, self.picture.height as f32);
        let gun = match is_incoming {
            true => Point { x: -0.2 * width, y: -0.2 * height },
            false => Point { x: 0.8 * width, y: 1.1 * height },
        };
        let sight = if is_incoming { Role::Bad } else { Role::Accent };
        let radius = 0.7 + 1.5 * (1.0 - progress);
        for (right, down) in [(-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0)] {
            self.disc(self.offset(target, right * radius, down * radius), 0.2, sight);
        }
        // The shell's trail is drawn from its far end, so that the shell itself lies on top.
        for step in (0..24u8).rev() {
            let behind = f32::from(step) / 24.0;
            let along = 0.15 + 0.85 * progress - 0.3 * behind;
            let x = gun.x + (target.x - gun.x) * along;
            let y = gun.y + (target.y - gun.y) * along - 0.2 * height * (PI * along).sin();
            if step == 0 {
                self.disc(Point { x, y }, 0.28, Role::Flash);
            } else {
                self.dot(Point { x, y }, fade(&FIRE[1..], behind));
            }
        }
    }

    fn splash(&mut self, at: Point, seconds: f32) {
        self.ripple(at, at, seconds);
        self.particles(at, seconds, 1.3, &SPRAY);
        // A column of water rises, and falls back.
        let height = 1.5 * (PI * (seconds + 0.04) / 0.45).sin();
        self.shade(at, 1.6, |right, down, grain| {
            let up = (0.3 - down) / height;
            let is_inside = (0.0..1.0).contains(&up) && right.abs() < 0.55 - 0.4 * up;
            fade(&SPRAY, seconds + 0.4 * grain).filter(|_| is_inside && seconds < 0.4)
        });
    }

    /// A ring of foam spreads from a square, or from the line between a ship's two ends.
    fn ripple(&mut self, first: Point, last: Point, seconds: f32) {
        let progress = seconds / 0.7;
        // The line reaches this many squares from its middle, across and down.
        let [wide, tall] = [last.x - first.x, last.y - first.y].map(|span| span / self.unit / 2.0);
        let radius = 0.5 + 1.1 * ease_out(progress * 0.8);
        self.shade(self.offset(first, wide, tall), wide + tall + 2.0, |right, down, grain| {
            let distance = (right.abs() - wide).max(0.0).hypot((down.abs() - tall).max(0.0));
            let is_on_ring = (distance - radius).abs() < 0.14 && grain > 2.0 * progress - 1.1;
            fade(&SPRAY[1..], progress).filter(|_| is_on_ring && progress >= 0.0)
        });
    }

    /// A ragged ball of fire swells, cools from its edge inwards, and breaks up as smoke.
    fn explosion(&mut self, at: Point, seconds: f32, size: f32) {
        if seconds < 0.0 {
            return;
        }
        let radius = size * (0.7 + 0.75 * ease_out(seconds / 0.25));
        let risen = self.offset(at, 0.0, -seconds * seconds * 2.0);
        self.shade(risen, radius * 1.3, |right, down, grain| {
            let spike = noise(at.seed(), (down.atan2(right) * 2.0).round() as i32);
            let depth = right.hypot(down) / (radius * (0.75 + 0.5 * spike));
            let cooled = 0.62 * depth + 1.5 * seconds - 0.2 + 0.14 * grain;
            fade(&FIRE, cooled).filter(|_| depth < 1.0 && grain > 3.0 * seconds - 1.1)
        });
        self.particles(at, seconds, 2.8 * size, &FIRE[1..5]);
    }

    /// Sparks or drops fly outwards for up to `reach` squares, and fall.
    fn particles(&mut self, from: Point, seconds: f32, reach: f32, colours: &[Role]) {
        for index in 0..12 {
            let [turn, speed] = [index, index + 50].map(|index| noise(from.seed(), index));
            let (sin, cos) = (TAU * (index as f32 + turn) / 12.0).sin_cos();
            let progress = seconds / (0.4 + 0.3 * turn);
            let distance = reach * (0.6 + 0.4 * speed) * ease_out(0.1 + 0.7 * progress);
            let at = self.offset(from, cos * distance, sin * distance + 2.0 * seconds * seconds);
            self.dot(at, fade(colours, progress));
        }
    }

    /// Puffs of smoke rise and drift from a fire that burns for `burns_for` seconds.
    fn smoke(&mut self, from: Point, seconds: f32, burns_for: f32) {
        for puff in 0..=(burns_for / 0.15) as i32 {
            let progress = (seconds - 0.15 * puff as f32) / 0.6;
            let drift = (0.7 + 0.9 * noise(from.seed(), puff)) * progress;
            if (0.0..1.0).contains(&progress) {
                let at = self.offset(from, drift, -0.7 - 1.6 * progress);
                self.disc(at, 0.3 - 0.2 * progress, Role::Smoke);
            }
        }
    }

    /// The ship is shown whole and burning, and then slides under, stern first, to leave its wreck.
    fn sinking(&mut self, wreck: DrawnShip, seconds: f32) {
        let (span, length) = (wreck.span, f32::from(wreck.span.length()));
        let squares_under = (seconds - BURNING) / GOING_UNDER * length;
        let afloat_for = |index: u8| BURNING + GOING_UNDER * f32::from(index) / length;
        for (index, square) in (0..).zip(span.squares()) {
            self.smoke(self.centre(square), seconds - 0.1, afloat_for(index) - 0.1);
        }
        for pixel in (DrawnShip { paint: Paint::Grey, ..wreck }).pixels(self.grid) {
            let colour = match pixel.squares_from_stern - squares_under {
                ..-0.6 => continue,
                ..-0.3 => Role::Wake,
                ..0.0 => Role::Foam,
                _ => pixel.colour,
            };
            self.picture.set(pixel.x, pixel.y, colour);
        }
        let (stern, bow) = (self.centre(span.first()), self.centre(span.last()));
        self.ripple(stern, bow, seconds - BURNING - 0.6 * GOING_UNDER);
        for (index, square) in (0u8..).zip(span.squares()) {
            let (at, flicker) = (self.centre(square), (seconds * 10.0) as i32);
            let height = 0.15 + 0.7 * noise(at.seed(), flicker);
            self.shade(at, 1.1, |right, down, grain| {
                let up = -down / height;
                let is_alight = seconds < afloat_for(index) && up > 0.0 && right.abs() < 0.3;
                fade(&FIRE[1..4], up + 0.3 * grain - 0.1).filter(|_| is_alight)
            });
        }
    }

    /// Rockets burst over the sea, one after another, for a second and a half.
    pub(super) fn fireworks(&mut self, finale: Finale) {
        let Finale { verdict, seconds, rockets_a_second: rate } = finale;
        let colours = [Role::Blaze, verdict.colour, Role::Flame];
        for rocket in 0..(1.5 * rate) as i32 {
            let age = seconds - rocket as f32 / rate;
            // Steps of the golden ratio spread the bursts evenly across the sea.
            let x = self.picture.width as f32 * (0.15 + 0.7 * (rocket as f32 * 0.618).fract());
            let y = self.picture.height as f32 * [0.13, 0.82, 0.2, 0.75][rocket as usize % 4];
            let burst = Point { x, y };
            let colour = colours[rocket as usize % colours.len()];
            for (ray, behind) in (0..10u8).flat_map(|ray| [2, 1, 0u8].map(|behind| (ray, behind))) {
                let progress = (age - 0.07 * f32::from(behind)) / 0.7;
                let (sin, cos) = (TAU * f32::from(ray) / 10.0).sin_cos();
                let distance = 2.2 * ease_out(0.8 * progress);
                let at = self.offset(burst, cos * distance, sin * distance + 0.6 * age * age);
                let colour = if behind == 0 && progress < 0.6 { Role::Flash } else { colour };
                self.dot(at, (0.0..1.0).contains(&progress).then_some(colour));
            }
        }
    }

    /// Writes the result of a shot clear of its square, or of the ship that it sank: beside a ship
    /// that lies down the board, and otherwise above, or below if there is no room above.
    pub(super) fn callout(&mut self, banner: Banner, span: Span) {
        let (word, clear) = (banner.lines[0], (1.7 * self.unit) as i32);
        let (first, last) = (self.centre(span.first()), self.centre(span.last()));
        let [left, top, right, bottom] = [first.x, first.y, last.x, last.y].map(|at| at as i32);
        let reach = clear + lettering(word, 0).len() as i32 / 2;
        let beside = if 2 * left < self.picture.width { left + reach } else { left - reach };
        let (middle, top) = match top - clear - LETTER_HEIGHT {
            _ if bottom > top => (beside, (top + bottom) / 2 - 2),
            above @ 1.. => ((left + right) / 2, above),
            _ => ((left + right) / 2, top + clear),
        };
        self.write(word, middle, top, 1, banner.colour);
    }

    /// The verdict appears in the middle of the sea, a line at a time and as large as it fits.
    pub(super) fn verdict(&mut self, Finale { verdict: banner, seconds, .. }: Finale) {
        let (width, height) = (self.picture.width, self.picture.height);
        let widest = banner.lines.iter().map(|line| lettering(line, 0).len()).max().unwrap_or(1);
        let rows = banner.lines.len() as i32;
        let zoom = ((width - 2) / widest as i32).min(height / rows / (LETTER_HEIGHT + 2)).max(1);
        let pitch = zoom * LETTER_HEIGHT + 2;
        let top = (height - rows * pitch) / 2 + 1;
        for (row, line) in (0..).zip(banner.lines) {
            if seconds >= 0.15 * row as f32 {
                self.write(line, width / 2, top + row * pitch, zoom, banner.colour);
            }
        }
    }

    /// Writes large letters with an outline, centred on the column `middle` as nearly as the edges
    /// allow. Each pixel of the font becomes `zoom` pixels each way.
    fn write(&mut self, word: &str, middle: i32, top: i32, zoom: i32, colour: Role) {
        let width = zoom * lettering(word, 0).len() as i32;
        let left = (middle - width / 2).min(self.picture.width - width - 1).max(1);
        for (outline, colour) in [(1, Role::Page), (0, colour)] {
            for row in 0..LETTER_HEIGHT {
                for (column, _) in (0..).zip(lettering(word, row)).filter(|&(_, is_set)| is_set) {
                    let (x, y) = (left + column * zoom, top + row * zoom);
                    self.picture.fill(x - outline, y - outline, zoom + 2 * outline, colour);
                }
            }
        }
    }

    fn centre(&self, square: Square) -> Point {
        let ((x, y), half) = (self.grid.first_pixel(square), self.grid.side() / 2);
        Point { x: (x + half) as f32, y: (y + half) as f32 }
    }

    /// The point that is this many squares to the right of another, and this many down.
    fn offset(&self, from: Point, right: f32, down: f32) -> Point {
        Point { x: from.x + right * self.unit, y: from.y + down * self.unit }
    }

    fn dot(&mut self, at: Point, colour: Option<Role>) {
        if let Some(colour) = colour {
            self.picture.set(at.x.floor() as i32, at.y.floor() as i32, colour);
        }
    }

    fn disc(&mut self, at: Point, radius: f32, colour: Role) {
        self.dot(at, Some(colour));
        self.shade(at, radius, |right, down, _| (right.hypot(down) < radius).then_some(colour));
    }

    /// Colours the pixels within `reach` squares of a point. `colour` is told how many squares
    /// right and down of the point a pixel is, and the pixel's grain: noise that makes edges
    /// ragged.
    fn shade(&mut self, at: Point, reach: f32, colour: impl Fn(f32, f32, f32) -> Option<Role>) {
        let (unit, reach) = (self.unit, (reach * self.unit) as i32 + 1);
        for y in at.y as i32 - reach..=at.y as i32 + reach {
            for x in at.x as i32 - reach..=at.x as i32 + reach {
                let (right, down) = (x as f32 + 0.5 - at.x, y as f32 + 0.5 - at.y);
                if let Some(colour) = colour(right / unit, down / unit, noise(x, y)) {
                    self.picture.set(x, y, colour);
                }
            }
        }
    }
}
