//! What a flash does to the squares around it. It spreads from a shot that has already landed, so
//! that the answer is never ahead of the picture, and it never covers a miss or a ship.

use super::tile::{Marker, Tile};
use crate::app::parts::flash::{Flash, FlashKind};
use crate::game::{Size, Span, Square};
use crate::ui::theme::{Role, glyph};

const ROCKETS: usize = 7;
const BURST_RADIUS: f32 = 3.5;

pub(super) fn apply(flash: &Flash, size: Size, tile: &mut Tile) {
    let (square, progress) = (tile.square, flash.progress());
    let spray = match flash.kind {
        FlashKind::Splash(at) => is_on_ring(at, square, spread(progress))
            .then_some(Marker::Spray(glyph::WAVE, Role::Foam)),
        FlashKind::Hit(at) => is_on_ring(at, square, spread(progress))
            .then_some(Marker::Spray(glyph::SPARK, Role::Accent)),
        FlashKind::Sinking(span) => {
            let ring = 1 + u8::from(progress > 0.7);
            let is_awash = progress > 0.4 && span.distance(square.into()) == ring;
            is_awash.then_some(Marker::Spray(glyph::WAVE, Role::Foam))
        }
        FlashKind::Fireworks => firework(size, square, progress),
    };
    let is_flaring = match flash.kind {
        FlashKind::Hit(at) => at == square && progress < 0.5,
        FlashKind::Sinking(span) => is_burning(span, square, progress),
        FlashKind::Splash(_) | FlashKind::Fireworks => false,
    };
    match (tile.marker, spray) {
        (Marker::Hit | Marker::Sunk, _) if is_flaring => tile.marker = Marker::Flare,
        (Marker::Nothing | Marker::Cleared, Some(spray)) if tile.hull.is_none() => {
            tile.marker = spray
        }
        _ => {}
    }
}

/// The radius of a ripple, which starts at the next square.
fn spread(progress: f32) -> f32 {
    0.8 + 0.8 * progress
}

fn distance(one: Square, other: Square) -> f32 {
    f32::from(one.column().abs_diff(other.column())).hypot(one.row().abs_diff(other.row()).into())
}

fn is_on_ring(centre: Square, square: Square, radius: f32) -> bool {
    square != centre && (distance(centre, square) - radius).abs() < 0.45
}

/// The whole ship flares, and the fire dies from stern to bow.
fn is_burning(ship: Span, square: Square, progress: f32) -> bool {
    ship.contains(square)
        && distance(ship.first(), square) + 1.0 > progress * 1.5 * f32::from(ship.length())
}

/// Rockets burst one after another, each overlapping the last, at places spread over the sea.
fn firework(size: Size, square: Square, progress: f32) -> Option<Marker> {
    (0..ROCKETS).find_map(|rocket| {
        let age = (progress * (ROCKETS + 2) as f32 - rocket as f32) / 3.0;
        let centre = size.squares().nth((rocket * 37 + 23) % size.area())?;
        let role = [Role::Accent, Role::Foam, Role::Good][rocket % 3];
        let is_here = (0.0..1.0).contains(&age) && is_on_ring(centre, square, age * BURST_RADIUS);
        is_here.then_some(Marker::Spray(glyph::SPARK, role))
    })
}
