//! Turns mouse events into actions. Each click or notch of the wheel counts once, and only on the
//! screen that was showing when it was made.

use std::mem;
use std::time::Duration;

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use crate::app::keys::{Action, Key, Scene};
use crate::app::{PlayerInput, View};
use crate::game::{Direction, Square};
use crate::ui::{Hotspots, Target};

/// Some wheels send several events for one notch, all within this time.
const NOTCH: Duration = Duration::from_millis(25);
/// The usual limit for the two halves of a double click.
const DOUBLE_CLICK: Duration = Duration::from_millis(500);
/// A terminal reports a gain of focus, and the click that caused it, within this time of each
/// other.
const FOCUSING: Duration = Duration::from_millis(200);

/// What the mouse has done lately. All times are counted from the start of the program.
#[derive(Debug, Default)]
pub(super) struct Mouse {
    /// The current time, which the runtime advances.
    pub(super) now: Duration,
    hovered: Option<Target>,
    last_click: Option<Click>,
    /// While ships are placed and the left button is held, the square on which it was pressed.
    drag_start: Option<Square>,
    /// Whether the mouse has left that square, which makes the click a drag.
    is_dragging: bool,
    /// Until this time, further wheel events belong to the last notch.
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

    pub(super) fn gain_focus(&mut self) {
        // Some terminals report the click before the focus, and then there is no click to wait for.
        let has_clicked = self.last_click.is_some_and(|click| self.now < click.at + FOCUSING);
        self.focusing_until = if has_clicked { self.now } else { self.now + FOCUSING };
    }

    /// What an event means on the frame that has these `hotspots` and shows this `view`.
    pub(super) fn translate(
        &mut self,
        event: MouseEvent,
        hotspots: &Hotspots,
        view: View,
    ) -> Vec<PlayerInput> {
        let position = Position::new(event.column, event.row);
        let target = hotspots.at(position);
        let square = if let Some(Target::Square(square)) = target { Some(square) } else { None };
        let has_moved = mem::replace(&mut self.hovered, target) != target;
        let is_placing = matches!(view.scene, Scene::Placement | Scene::Ready);
        let actions = match event.kind {
            MouseEventKind::Down(button) => {
                let is_focusing = self.now < mem::take(&mut self.focusing_until);
                self.drag_start = square.filter(|_| is_placing && button == MouseButton::Left);
                self.is_dragging = false;
                let is_stale = self.note_click(Click { position, view, at: self.now });
                match (button, target) {
                    _ if is_stale => Vec::new(),
                    (MouseButton::Left, Some(target)) if is_focusing => aim(target, is_placing),
                    (MouseButton::Left, Some(target)) => click(target),
                    (MouseButton::Right, _) if !is_focusing => {
                        return vec![PlayerInput::Key(Key::RightClick)];
                    }
                    _ => Vec::new(),
                }
            }
            MouseEventKind::Drag(_) if has_moved && is_placing => {
                let drag = self.drag_start.zip(square).map(|(from, to)| Action::Drag(from, to));
                self.is_dragging |= drag.is_some();
                Vec::from_iter(drag)
            }
            MouseEventKind::Up(_) => {
                self.drag_start = None;
                Vec::from_iter(mem::take(&mut self.is_dragging).then_some(Action::Release))
            }
            MouseEventKind::Moved if has_moved && view.scene == Scene::Placement => {
                Vec::from_iter(square.map(Action::Hover))
            }
            MouseEventKind::ScrollUp => return self.notch(Direction::Up),
            MouseEventKind::ScrollDown => return self.notch(Direction::Down),
            _ => Vec::new(),
        };
        actions.into_iter().map(|action| PlayerInput::Mouse(action, view)).collect()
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

    /// One step of the wheel, unless the event belongs to a notch that was already counted.
    fn notch(&mut self, direction: Direction) -> Vec<PlayerInput> {
        if self.now < self.notch_ends {
            return Vec::new();
        }
        self.notch_ends = self.now + NOTCH;
        vec![PlayerInput::Key(Key::Wheel(direction))]
    }
}

fn click(target: Target) -> Vec<Action> {
    match target {
        Target::Square(square) => vec![Action::Click(square)],
        Target::Button(action) => vec![action],
        Target::Row(row, action) => [Action::Select(row)].into_iter().chain(action).collect(),
    }
}

/// The harmless part of a click, for the click that gives the window its focus. It moves the
/// cursor, but cannot fire, place a ship or open anything.
fn aim(target: Target, is_placing: bool) -> Vec<Action> {
    match target {
        Target::Square(square) if is_placing => vec![Action::Hover(square)],
        // After a hover, a click only aims. It takes a second click to fire.
        Target::Square(square) => vec![Action::Hover(square), Action::Click(square)],
        Target::Button(_) => Vec::new(),
        Target::Row(row, _) => vec![Action::Select(row)],
    }
}
