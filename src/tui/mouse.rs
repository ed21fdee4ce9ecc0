//! Turns mouse events into actions. Each click or notch of the wheel counts once, and only on the
//! screen that was showing when it was made.

use std::time::Duration;

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use crate::app::keys::{Action, Key, Scene};
use crate::app::{Gesture, View};
use crate::game::{Direction, Square};
use crate::ui::{Hotspots, Target};

/// Some wheels send several events for one notch, all within this time.
const NOTCH: Duration = Duration::from_millis(25);
/// The usual limit for the two halves of a double click.
const DOUBLE_CLICK: Duration = Duration::from_millis(500);
/// A terminal reports a gain of focus, and the click that caused it, within this time of each
/// other.
const FOCUSING: Duration = Duration::from_millis(200);

/// The last frame drawn, which is what the player is pointing at.
#[derive(Debug, Default)]
pub(super) struct LastFrame {
    pub(super) hotspots: Hotspots,
    pub(super) view: View,
    pub(super) scene: Option<Scene>,
}

/// What the mouse has done lately. All times are counted from the start of the program.
#[derive(Debug, Default)]
pub(super) struct Mouse {
    hovered: Option<Target>,
    last_click: Option<Click>,
    /// The square on which the left button went down while placing, and whether it has left it since.
    drag: Option<(Square, bool)>,
    notch_ends: Duration,
    /// A click before this time is taken to be the one that gave the window its focus.
    focusing_until: Duration,
}

#[derive(Clone, Copy, Debug)]
struct Click {
    position: Position,
    view: View,
    at: Duration,
}

impl Mouse {
    pub(super) fn lose_focus(&mut self) {
        self.focusing_until = Duration::MAX;
    }

    pub(super) fn gain_focus(&mut self, now: Duration) {
        // Some terminals report the click first, and then there is none to wait for.
        let has_clicked = self.last_click.is_some_and(|click| now < click.at + FOCUSING);
        self.focusing_until = if has_clicked { now } else { now + FOCUSING };
    }

    pub(super) fn follow(
        &mut self,
        event: MouseEvent,
        last_frame: &LastFrame,
        now: Duration,
    ) -> Vec<Gesture> {
        let position = Position::new(event.column, event.row);
        let target = last_frame.hotspots.at(position);
        let has_moved = std::mem::replace(&mut self.hovered, target) != target;
        let is_placing = matches!(last_frame.scene, Some(Scene::Placement | Scene::Ready));
        let actions = match (event.kind, target) {
            (MouseEventKind::Down(button), _) => {
                let is_focusing = now < std::mem::take(&mut self.focusing_until);
                let is_stale_double_click =
                    self.note_click(Click { position, view: last_frame.view, at: now });
                self.drag = match target {
                    Some(Target::Square(square)) if is_placing && button == MouseButton::Left => {
                        Some((square, false))
                    }
                    _ => None,
                };
                match (button, target) {
                    _ if is_stale_double_click => Vec::new(),
                    (MouseButton::Left, Some(target)) if is_focusing => aim(target, is_placing),
                    (MouseButton::Left, Some(target)) => click(target),
                    (MouseButton::Right, _) if !is_focusing => {
                        return vec![Gesture::Key(Key::RightClick)];
                    }
                    _ => Vec::new(),
                }
            }
            (MouseEventKind::Drag(_), Some(Target::Square(to))) if has_moved && is_placing => {
                self.drag = self.drag.map(|(from, _)| (from, true));
                Vec::from_iter(self.drag.map(|(from, _)| Action::Drag(from, to)))
            }
            (MouseEventKind::Up(_), _) => match self.drag.take() {
                Some((_, true)) => vec![Action::Release],
                _ => Vec::new(),
            },
            (MouseEventKind::ScrollUp, _) => return self.notch(Direction::Up, now),
            (MouseEventKind::ScrollDown, _) => return self.notch(Direction::Down, now),
            (MouseEventKind::Moved, Some(Target::Square(square)))
                if has_moved && last_frame.scene == Some(Scene::Placement) =>
            {
                vec![Action::Hover(square)]
            }
            _ => Vec::new(),
        };
        actions.into_iter().map(|action| Gesture::Mouse(action, last_frame.view)).collect()
    }

    /// Remembers a click. Returns whether it is the second half of a double click whose first half
    /// changed the screen.
    fn note_click(&mut self, click: Click) -> bool {
        self.last_click.replace(click).is_some_and(|first| {
            first.position == click.position
                && first.view != click.view
                && click.at < first.at + DOUBLE_CLICK
        })
    }

    fn notch(&mut self, direction: Direction, now: Duration) -> Vec<Gesture> {
        if now < self.notch_ends {
            return Vec::new();
        }
        self.notch_ends = now + NOTCH;
        vec![Gesture::Key(Key::Wheel(direction))]
    }
}

fn click(target: Target) -> Vec<Action> {
    match target {
        Target::Square(square) => vec![Action::Click(square)],
        Target::Button(action) => vec![action],
        Target::Row(row, action) => [Action::Select(row)].into_iter().chain(action).collect(),
    }
}

/// The harmless part of a click: it moves the cursor, but cannot fire, place a ship or open
/// anything.
fn aim(target: Target, is_placing: bool) -> Vec<Action> {
    match target {
        Target::Square(square) if is_placing => vec![Action::Hover(square)],
        // After a hover, a click only aims. It takes a second click to fire.
        Target::Square(square) => vec![Action::Hover(square), Action::Click(square)],
        Target::Button(_) => Vec::new(),
        Target::Row(row, _) => vec![Action::Select(row)],
    }
}
