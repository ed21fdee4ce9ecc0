//! A finished game: its review's `overview`, and then its `shots` one by one.

mod overview;
mod shots;
mod worst;

use crate::app::replay::Replay;
use crate::ui::canvas::Canvas;

pub(crate) fn draw(replay: &Replay, canvas: &mut Canvas<'_>) {
    match replay.game.shots().last() {
        Some(shot) => shots::draw(replay, shot, canvas),
        None => overview::draw(replay, canvas),
    }
}
