//! The event loop, which connects one app to its workers and its terminal. Nothing here is global,
//! so a server can run a loop for each visitor.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};
use std::{io, mem};

use anyhow::{Context, Result, bail};
use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{DisableMouseCapture, EnableMouseCapture, Event};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Size};

use super::display::{Display, ansi};
use super::key_events;
use super::mouse::Mouse;
use crate::app::keys::{Key, Scene};
use crate::app::{App, Effect, Msg, PlayerInput, View};
use crate::services::{Machine, Startup, Workers};
use crate::ui::theme::{Capabilities, Charset, Theme};
use crate::ui::{self, Hotspots};

/// However fast input arrives, a frame is drawn after at most this many events.
const MOST_INPUTS_PER_FRAME: usize = 4096;

const CANNOT_SUSPEND: &str = "Ctrl-Z cannot suspend the game here. Ctrl-C quits.";

/// Everything that can wake the event loop. It all arrives on one channel.
#[derive(Debug)]
pub(crate) enum Input {
    Event(Event),
    WorkDone,
    /// A signal has asked the program to end, or the terminal is gone.
    Stop,
}

/// A terminal to draw on. Its owner also sends the terminal's events to [`Runtime::sender`].
pub(crate) trait Terminal {
    /// The size of the window. A side that is not known is 0.
    fn size(&self) -> Size;

    /// Writes text and escape codes, all at once.
    fn send(&mut self, codes: &str) -> io::Result<()>;

    fn capture_mouse(&mut self, is_wanted: bool) -> io::Result<()> {
        self.send(&if is_wanted { ansi(EnableMouseCapture) } else { ansi(DisableMouseCapture) })
    }

    /// How long to wait before the next tick, given the wait that the app asks for. A busy server
    /// makes it longer.
    fn tick_wait(&mut self, wanted: Option<Duration>) -> Option<Duration> {
        wanted
    }

    /// How long the next frame must wait. All changes until then are drawn in that one frame.
    fn frame_wait(&mut self, _is_saving: bool) -> Duration {
        Duration::ZERO
    }

    /// Suspends the game, as Ctrl-Z does. Returns true when it resumes, and false if it was told to
    /// end while suspended.
    fn suspend(&mut self) -> io::Result<bool> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

pub(crate) struct Runtime {
    pub(super) app: App,
    /// The effects that the app has asked for, and that have not been performed yet.
    effects: Vec<Effect>,
    workers: Workers,
    machine: Arc<dyn Machine>,
    sender: Sender<Input>,
    inputs: Receiver<Input>,
    capabilities: Capabilities,
    display: Display,
    needs_frame: bool,
    /// What can be clicked on in the last frame drawn, which is the one that the player sees.
    hotspots: Hotspots,
    /// The view that the last frame showed.
    view: View,
    mouse: Mouse,
    is_mouse_captured: bool,
    /// The last text that was sent to the clipboard.
    copied: Option<String>,
}

impl Runtime {
    pub(crate) fn new(startup: Startup, capabilities: Capabilities) -> Self {
        let (sender, inputs) = mpsc::channel();
        let (store, machine) = (startup.store.clone(), Arc::clone(&startup.machine));
        let waker = sender.clone();
        let (app, effects) = App::new(startup, Arc::new(move || drop(waker.send(Input::WorkDone))));
        Self {
            view: app.view(),
            app,
            effects,
            workers: Workers::new(store, &machine),
            machine,
            sender,
            inputs,
            capabilities,
            display: Display::new(capabilities.depth),
            needs_frame: true,
            hotspots: Hotspots::default(),
            mouse: Mouse::default(),
            is_mouse_captured: false,
            copied: None,
        }
    }

    pub(crate) fn sender(&self) -> Sender<Input> {
        self.sender.clone()
    }

    /// Runs the app until the player quits. Each round performs the app's effects, draws if
    /// anything has changed, sleeps until there is input or a tick is due, and takes all the input.
    pub(crate) fn run(&mut self, terminal: &mut impl Terminal) -> Result<()> {
        // The first frame comes before the first effects, so that reading a great many saves cannot
        // delay it.
        self.refresh(terminal)?;
        let mut last_tick = Instant::now();
        while self.perform_effects(terminal)?.is_continue() {
            let is_saving = self.app.game().is_some_and(|game| game.session.is_saving());
            let frame_wait = terminal.frame_wait(is_saving);
            if frame_wait.is_zero() {
                self.refresh(terminal)?;
            }
            let next_tick = terminal.tick_wait(self.app.next_tick());
            let timeout = next_tick.into_iter().chain(self.needs_frame.then_some(frame_wait)).min();
            let first = self.inputs.recv_timeout(timeout.unwrap_or(Duration::MAX)).ok();
            self.tick(mem::replace(&mut last_tick, Instant::now()).elapsed());
            let waiting = Vec::from_iter(self.inputs.try_iter().take(MOST_INPUTS_PER_FRAME));
            first.into_iter().chain(waiting).for_each(|input| self.take(input));
        }
        Ok(())
    }

    /// Performs the effects that are waiting, in order. Breaks if one of them ends the program.
    pub(super) fn perform_effects(
        &mut self,
        terminal: &mut impl Terminal,
    ) -> Result<ControlFlow<()>> {
        for effect in mem::take(&mut self.effects) {
            match effect {
                Effect::Work(start) => start(&mut self.workers),
                // If the terminal is gone, the next frame finds out.
                Effect::Bell => drop(terminal.send("\x07")),
                Effect::Copy(text) => self.copy(text, terminal),
                Effect::Share(share) => {
                    let theme = Theme::new(self.app.preferences(), self.capabilities);
                    self.copy(share.text(theme.capabilities.charset != Charset::Unicode), terminal);
                }
                Effect::Suspend => match terminal.suspend() {
                    Ok(true) => {
                        self.is_mouse_captured = false;
                        self.repaint();
                    }
                    Ok(false) => return Ok(ControlFlow::Break(())),
                    Err(error) if error.kind() == io::ErrorKind::Unsupported => {
                        self.update(Msg::Notice(CANNOT_SUSPEND.into()));
                    }
                    Err(error) => return Err(error).context("cannot resume the terminal"),
                },
                Effect::Quit => return Ok(ControlFlow::Break(())),
                Effect::Fail(cause) => bail!(cause),
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Sends text to the clipboard. It is also printed on exit, in case the terminal cannot copy.
    fn copy(&mut self, text: String, terminal: &mut impl Terminal) {
        let _ = terminal.send(&ansi(CopyToClipboard::to_clipboard_from(&text)));
        self.copied = Some(text);
    }

    /// Waits for the last saves, and prints what the player needs to know. Call it once the
    /// terminal has been restored. It fails if a game was lost.
    pub(crate) fn finish(self, mut lines: impl io::Write) -> Result<()> {
        // Errors in writing are ignored, since the terminal may be gone.
        if let Some(copied) = &self.copied {
            let _ = writeln!(lines, "{copied}");
        }
        self.workers.finish_saving()?;
        let record = self.app.game().map(|game| game.session.record());
        let can_go_on =
            record.is_some_and(|record| record.is_worth_saving() && !record.is_finished());
        if can_go_on && self.machine.keeps_games() && !self.machine.has_player_left() {
            let resume = self.machine.command_line("resume");
            let _ = writeln!(lines, "Your game is saved. To go on, run: {resume}");
        }
        Ok(())
    }

    /// Brings the terminal up to date with the app.
    pub(super) fn refresh(&mut self, terminal: &mut impl Terminal) -> Result<()> {
        // The mouse is not captured while an invitation is shown, so that the player can select and
        // copy it.
        let wants_mouse = self.app.preferences().mouse && self.app.view().scene != Scene::Lobby;
        if mem::replace(&mut self.is_mouse_captured, wants_mouse) != wants_mouse {
            terminal.capture_mouse(wants_mouse).context("cannot draw on the terminal")?;
        }
        if mem::take(&mut self.needs_frame) {
            let mut frame = self.display.blank_frame(terminal.size());
            let cursor = self.draw(&mut frame);
            let codes = self.display.show(frame, cursor)?;
            terminal.send(&codes).context("cannot draw on the terminal")?;
        }
        Ok(())
    }

    /// Makes the next frame repaint the whole screen, which another program may have written on.
    fn repaint(&mut self) {
        self.display.invalidate();
        self.needs_frame = true;
    }

    /// Draws a frame, which later clicks refer to. Returns where the cursor should rest.
    pub(super) fn draw(&mut self, frame: &mut Buffer) -> Position {
        self.hotspots = ui::draw(&self.app, self.capabilities, self.hotspots.scroll, frame);
        self.view = self.app.view();
        self.app.scrolled_to(self.hotspots.first_line);
        self.hotspots.cursor
    }

    /// Waits for the workers, and takes their results. Returns whether those led to more effects.
    pub(super) fn wait_for_work(&mut self) -> bool {
        self.workers.finish_work(Duration::MAX);
        while let Ok(input) = self.inputs.try_recv() {
            self.take(input);
        }
        !self.effects.is_empty()
    }

    /// Lets time pass. The app is told only while it has a timer running.
    pub(super) fn tick(&mut self, elapsed: Duration) {
        self.mouse.now += elapsed;
        if self.app.next_tick().is_some() {
            self.update(Msg::Tick(elapsed));
        }
    }

    pub(super) fn take(&mut self, input: Input) {
        match input {
            Input::Event(Event::Key(key)) => match key_events::pressed(key) {
                Some(Key::Ctrl('l')) => self.repaint(),
                Some(key) => self.pass_on(PlayerInput::Key(key)),
                None => {}
            },
            Input::Event(Event::Mouse(event)) => {
                let inputs = self.mouse.translate(event, &self.hotspots, self.view);
                inputs.into_iter().for_each(|input| self.pass_on(input));
            }
            Input::Event(Event::Paste(text)) => self.pass_on(PlayerInput::Paste(text)),
            Input::Event(Event::FocusGained) => self.mouse.gain_focus(),
            Input::Event(Event::FocusLost) => self.mouse.lose_focus(),
            Input::Event(Event::Resize(..)) => self.needs_frame = true,
            Input::WorkDone => self.update(Msg::WorkDone),
            Input::Stop => self.effects.push(Effect::Quit),
        }
    }

    /// Passes the player's input to the app. If the window is too small to show the screen, only
    /// the keys that quit or suspend are passed.
    fn pass_on(&mut self, input: PlayerInput) {
        let action =
            if let PlayerInput::Key(key) = input { self.app.key_map().action(key) } else { None };
        if self.hotspots.visibility.allows(action) {
            self.update(Msg::Player(input));
        }
    }

    fn update(&mut self, msg: Msg) {
        self.effects.extend(self.app.update(msg));
        self.needs_frame |= !self.app.looks_the_same();
    }
}
