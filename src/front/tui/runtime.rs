//! The app and its workers, wired together. It needs no terminal, only events and a frame.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use crossterm::event::{Event, MouseButton, MouseEvent, MouseEventKind};
use ratatui::Frame;
use ratatui::layout::Position;

use super::effects::{Control, Network, Performer};
use super::input::Input;
use crate::app::keys::{Action, Key, Scene};
use crate::app::{App, Effect, Msg};
use crate::front::startup::Startup;
use crate::game::Direction;
use crate::ui::theme::Capabilities;
use crate::ui::{self, Hotspots, Target, Visibility};

pub(super) struct Runtime {
    app: App,
    capabilities: Capabilities,
    performer: Performer,
    sender: Sender<Input>,
    /// Of the last frame drawn.
    hotspots: Hotspots,
    hovered: Option<Target>,
    is_stale: bool,
    control: Option<Control>,
}

impl Runtime {
    pub(super) fn new(
        launch: Startup,
        capabilities: Capabilities,
        network: Network,
    ) -> (Self, Receiver<Input>) {
        let (sender, inputs) = mpsc::channel();
        let (app, effects) = App::new(launch.start, launch.preferences, launch.seed);
        let mut runtime = Self {
            app,
            capabilities,
            performer: Performer::new(&launch.home, sender.clone(), network),
            sender,
            hotspots: Hotspots::default(),
            hovered: None,
            is_stale: true,
            control: None,
        };
        runtime.perform(effects);
        if let Some(notice) = launch.notice {
            runtime.update(Msg::Notice(notice));
        }
        (runtime, inputs)
    }

    pub(super) fn sender(&self) -> Sender<Input> {
        self.sender.clone()
    }

    /// Whether anything has happened since the last frame.
    pub(super) fn is_stale(&self) -> bool {
        self.is_stale
    }

    /// Not while an invitation is up, which has to be selected to be copied.
    pub(super) fn wants_mouse(&self) -> bool {
        self.app.preferences().mouse && self.app.scene() != Scene::Lobby
    }

    pub(super) fn next_tick(&self) -> Option<Duration> {
        self.app.next_tick()
    }

    pub(super) fn take_control(&mut self) -> Option<Control> {
        self.control.take()
    }

    /// Waits for the workers, and says whether they had anything to do.
    pub(super) fn settle(&mut self) -> bool {
        self.performer.settle()
    }

    pub(super) fn draw(&mut self, frame: &mut Frame<'_>) {
        self.hotspots = ui::draw(&self.app, self.capabilities, frame);
        self.is_stale = false;
    }

    pub(super) fn tick(&mut self, elapsed: Duration) {
        self.update(Msg::Tick(elapsed));
    }

    pub(super) fn take(&mut self, input: Input) {
        match input {
            Input::Event(event) => self.translate(event),
            Input::Msg(msg) => self.update(msg),
            Input::Letter(letter) => {
                if let Some(msg) = self.performer.open(letter) {
                    self.update(msg);
                }
            }
            Input::Stop => self.control = Some(Control::Quit),
        }
    }

    fn translate(&mut self, event: Event) {
        match event {
            Event::Key(key) => {
                if let Some(key) = Key::pressed(key) {
                    self.press(key);
                }
            }
            Event::Mouse(mouse) => self.point(mouse),
            Event::Paste(text) if self.hotspots.visibility == Visibility::Whole => {
                self.update(Msg::Paste(text))
            }
            Event::Resize(..) => self.is_stale = true,
            Event::Paste(_) | Event::FocusGained | Event::FocusLost => {}
        }
    }

    /// In a window too small to show what a key would do, only the ways out work.
    fn press(&mut self, key: Key) {
        let is_allowed = match (self.hotspots.visibility, self.app.action_for(key)) {
            (_, None) => false,
            (Visibility::Whole, _) | (_, Some(Action::Quit | Action::Suspend)) => true,
            (Visibility::MenusOnly, Some(action)) => {
                action == Action::Back || self.app.scene() == Scene::Pause
            }
            (Visibility::Nothing, _) => false,
        };
        if is_allowed {
            self.update(Msg::Key(key));
        }
    }

    fn point(&mut self, mouse: MouseEvent) {
        let target = self.hotspots.at(Position::new(mouse.column, mouse.row));
        let has_moved = std::mem::replace(&mut self.hovered, target) != target;
        match (mouse.kind, target) {
            (MouseEventKind::Down(MouseButton::Left), Some(target)) => self.click(target),
            (MouseEventKind::Down(MouseButton::Right), _) => self.press(Key::RightClick),
            (MouseEventKind::ScrollUp, _) => self.press(Key::Wheel(Direction::Up)),
            (MouseEventKind::ScrollDown, _) => self.press(Key::Wheel(Direction::Down)),
            (MouseEventKind::Moved, Some(Target::Square(square)))
                if has_moved && self.app.scene() == Scene::Placement =>
            {
                self.update(Msg::Act(Action::Hover(square)));
            }
            _ => {}
        }
    }

    fn click(&mut self, target: Target) {
        match target {
            Target::Square(square) => self.update(Msg::Act(Action::Click(square))),
            Target::Button(action) => self.update(Msg::Act(action)),
            Target::Row(row, action) => {
                self.update(Msg::Act(Action::Select(row)));
                if let Some(action) = action {
                    self.update(Msg::Act(action));
                }
            }
        }
    }

    fn update(&mut self, msg: Msg) {
        let effects = self.app.update(msg);
        self.perform(effects);
        self.is_stale = true;
    }

    fn perform(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            self.control = self.performer.perform(effect).or(self.control.take());
        }
    }
}
