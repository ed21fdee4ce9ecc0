//! One app and its workers, wired together. Nothing here is global, so a process may run many.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use crossterm::event::{Event, MouseButton, MouseEvent, MouseEventKind};
use ratatui::Frame;
use ratatui::layout::Position;

use super::effects::{Control, Performer};
use super::input::Input;
use super::key_events;
use crate::app::keys::{Action, Key, Scene};
use crate::app::{App, Effect, Gesture, Msg};
use crate::game::Direction;
use crate::machine::Startup;
use crate::session::wording;
use crate::ui::theme::Capabilities;
use crate::ui::{self, Hotspots, Target, Visibility};

/// However fast input arrives, a frame is drawn after this much of it.
const MOST_INPUTS_PER_FRAME: usize = 4096;

const CANNOT_SUSPEND: &str =
    "Ctrl-Z cannot suspend the game here. Ctrl-C quits; battles are saved.";

/// Where frames go. Whoever provides one sends its events to [`Runtime::sender`].
pub(crate) trait Terminal {
    fn draw(&mut self, mouse: bool, render: impl FnOnce(&mut Frame<'_>)) -> io::Result<()>;

    /// How long to wait for the tick that the app wants after this long, if it wants one.
    fn pace(&mut self, wanted: Option<Duration>) -> Option<Duration> {
        wanted
    }

    /// Wipes the screen, so that the next frame is drawn whole.
    fn clear(&mut self) -> io::Result<()>;

    /// Asks the terminal to put this on the clipboard. Not all will.
    fn copy(&mut self, text: &str) -> io::Result<()>;

    fn ring(&mut self) -> io::Result<()>;

    /// Gives the terminal back to the shell, and returns once it has it again. Where there is no
    /// such thing, the error is [`io::ErrorKind::Unsupported`].
    fn suspend(&mut self) -> io::Result<()>;
}

/// How much of the screen is out of date, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Redraw {
    Nothing,
    Changes,
    Everything,
}

pub(crate) struct Runtime {
    app: App,
    capabilities: Capabilities,
    performer: Performer,
    /// The app's first effects. They wait for the first frame, so that reading a great many saves
    /// cannot delay it.
    opening: Vec<Effect>,
    sender: Sender<Input>,
    inputs: Receiver<Input>,
    /// Of the last frame drawn.
    hotspots: Hotspots,
    hovered: Option<Target>,
    redraw: Redraw,
    controls: Vec<Control>,
    /// The last thing that was offered for sharing.
    shared: Option<String>,
}

impl Runtime {
    pub(crate) fn new(startup: Startup, capabilities: Capabilities) -> Self {
        let Startup { start, preferences, home, machine, seed, notice, .. } = startup;
        let (sender, inputs) = mpsc::channel();
        let (app, opening) = App::new(start, preferences, machine.medium(), seed);
        let mut runtime = Self {
            app,
            capabilities,
            performer: Performer::new(&home, &machine, sender.clone()),
            opening,
            sender,
            inputs,
            hotspots: Hotspots::default(),
            hovered: None,
            redraw: Redraw::Changes,
            controls: Vec::new(),
            shared: None,
        };
        if let Some(notice) = notice {
            runtime.update(Msg::Notice(notice));
        }
        runtime
    }

    pub(crate) fn sender(&self) -> Sender<Input> {
        self.sender.clone()
    }

    /// Draws if anything changed, sleeps until there is input or the app wants a tick, and takes
    /// all the input there is. Returns when the player quits.
    pub(crate) fn run(&mut self, terminal: &mut impl Terminal) -> Result<()> {
        let mut last_tick = Instant::now();
        loop {
            self.refresh(terminal).context("cannot draw on the terminal")?;
            self.perform_opening();
            let timeout = terminal.pace(self.next_tick());
            let first = self.inputs.recv_timeout(timeout.unwrap_or(Duration::MAX)).ok();
            let elapsed = last_tick.elapsed();
            last_tick = Instant::now();
            if timeout.is_some() {
                self.tick(elapsed);
            }
            let waiting = self.inputs.try_iter().take(MOST_INPUTS_PER_FRAME);
            for input in first.into_iter().chain(waiting).collect::<Vec<_>>() {
                self.take(input);
                for control in std::mem::take(&mut self.controls) {
                    match control {
                        // If the terminal is gone, the next frame finds out.
                        Control::Bell => drop(terminal.ring()),
                        Control::Suspend => self.suspend(terminal)?,
                        Control::Share(text) => {
                            // It is printed on the way out too, for a terminal that cannot copy.
                            let _ = terminal.copy(&text);
                            self.shared = Some(text);
                        }
                        Control::Quit => return Ok(()),
                        Control::Fail(cause) => bail!(cause),
                    }
                }
            }
        }
    }

    /// Waits for the last saves, and returns what to print once the terminal is given back.
    pub(crate) fn exit_messages(self) -> Vec<String> {
        let loss = self.performer.finish_saving().map(|loss| wording::sentence(&loss));
        self.shared.into_iter().chain(loss).collect()
    }

    pub(crate) fn refresh(&mut self, terminal: &mut impl Terminal) -> io::Result<()> {
        if self.redraw == Redraw::Everything {
            terminal.clear()?;
        }
        if self.redraw != Redraw::Nothing {
            terminal.draw(self.wants_mouse(), |frame| self.draw(frame))?;
        }
        Ok(())
    }

    fn suspend(&mut self, terminal: &mut impl Terminal) -> Result<()> {
        match terminal.suspend() {
            Err(error) if error.kind() == io::ErrorKind::Unsupported => {
                self.update(Msg::Notice(CANNOT_SUSPEND.into()));
                Ok(())
            }
            outcome => outcome.context("cannot resume the terminal"),
        }
    }

    /// Waits for the workers and takes their results, until they have nothing left to do.
    pub(crate) fn finish_work(&mut self) {
        self.perform_opening();
        while self.performer.finish_work() {
            while let Ok(input) = self.inputs.try_recv() {
                self.take(input);
            }
        }
    }

    pub(crate) fn next_tick(&self) -> Option<Duration> {
        self.app.next_tick()
    }

    pub(crate) fn draw(&mut self, frame: &mut Frame<'_>) {
        self.hotspots = ui::draw(&self.app, self.capabilities, self.hotspots.scroll, frame);
        self.redraw = Redraw::Nothing;
    }

    pub(crate) fn tick(&mut self, elapsed: Duration) {
        self.update(Msg::Tick(elapsed));
    }

    pub(crate) fn take(&mut self, input: Input) {
        match input {
            Input::Event(event) => self.translate(event),
            Input::Msg(msg) => self.update(msg),
            Input::Reply(session, reply) if session == self.performer.session() => {
                self.update(Msg::Session(reply));
            }
            Input::Reply(..) => {}
            Input::Stop => self.controls.push(Control::Quit),
        }
    }

    /// Not while an invitation is up, which has to be selected to be copied.
    fn wants_mouse(&self) -> bool {
        self.app.preferences().mouse && self.app.scene() != Scene::Lobby
    }

    fn translate(&mut self, event: Event) {
        match event {
            Event::Key(key) => match key_events::pressed(key) {
                Some(Key::Ctrl('l')) => self.redraw = Redraw::Everything,
                Some(key) => self.press(key),
                None => {}
            },
            Event::Mouse(mouse) => self.point(mouse),
            Event::Paste(text) if self.hotspots.visibility != Visibility::Nothing => {
                self.update(Msg::Player(Gesture::Paste(text)))
            }
            Event::Resize(..) => self.redraw = self.redraw.max(Redraw::Changes),
            Event::Paste(_) | Event::FocusGained | Event::FocusLost => {}
        }
    }

    /// In a window too small to show what a key would do, only the ways out work.
    fn press(&mut self, key: Key) {
        if self.hotspots.visibility.allows(self.app.action_for(key)) {
            self.update(Msg::Player(Gesture::Key(key)));
        }
    }

    fn point(&mut self, mouse: MouseEvent) {
        let target = self.hotspots.at(Position::new(mouse.column, mouse.row));
        let has_moved = self.hovered != target;
        self.hovered = target;
        match (mouse.kind, target) {
            (MouseEventKind::Down(MouseButton::Left), Some(target)) => self.click(target),
            (MouseEventKind::Down(MouseButton::Right), _) => self.press(Key::RightClick),
            (MouseEventKind::ScrollUp, _) => self.press(Key::Wheel(Direction::Up)),
            (MouseEventKind::ScrollDown, _) => self.press(Key::Wheel(Direction::Down)),
            (MouseEventKind::Moved, Some(Target::Square(square)))
                if has_moved && self.app.scene() == Scene::Placement =>
            {
                self.act(Action::Hover(square));
            }
            _ => {}
        }
    }

    fn click(&mut self, target: Target) {
        match target {
            Target::Square(square) => self.act(Action::Click(square)),
            Target::Button(action) => self.act(action),
            Target::Row(row, action) => {
                self.act(Action::Select(row));
                if let Some(action) = action {
                    self.act(action);
                }
            }
        }
    }

    fn act(&mut self, action: Action) {
        self.update(Msg::Player(Gesture::Mouse(action)));
    }

    fn update(&mut self, msg: Msg) {
        let effects = self.app.update(msg);
        self.perform(effects);
        self.redraw = self.redraw.max(Redraw::Changes);
    }

    fn perform_opening(&mut self) {
        let effects = std::mem::take(&mut self.opening);
        self.perform(effects);
    }

    fn perform(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            self.controls.extend(self.performer.perform(effect));
        }
    }
}
