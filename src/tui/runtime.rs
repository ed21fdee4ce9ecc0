//! One app and its workers, wired together. Nothing here is global, so a process may run many.

use std::io;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{DisableMouseCapture, EnableMouseCapture, Event};
use ratatui::Frame;

use super::display::ansi;
use super::key_events;
use super::mouse::{LastFrame, Mouse};
use crate::app::keys::{Key, Scene};
use crate::app::{App, Control, Effect, Gesture, Msg};
use crate::services::{Machine, Startup, Workers};
use crate::ui::theme::{Capabilities, Charset, Theme};
use crate::ui::{self, Visibility};

/// However fast input arrives, a frame is drawn after at most this many events.
const MOST_INPUTS_PER_FRAME: usize = 4096;

const CANNOT_SUSPEND: &str = "Ctrl-Z cannot suspend the game here. Ctrl-C quits.";

/// Everything that can wake the event loop. It all arrives on one channel.
#[derive(Debug)]
pub(crate) enum Input {
    Event(Event),
    WorkDone,
    /// A signal asked for the end, or the terminal is gone.
    Stop,
}

/// A terminal to draw on. Its owner also sends the terminal's events to [`Runtime::sender`].
pub(crate) trait Terminal {
    /// Draws the whole screen if `is_whole`, and otherwise only the cells that have changed.
    fn draw(&mut self, is_whole: bool, render: impl FnOnce(&mut Frame<'_>)) -> io::Result<()>;

    /// Writes escape codes.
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
    machine: Arc<dyn Machine>,
    workers: Workers,
    /// The app's first effects. They wait for the first frame, so that reading a great many saves
    /// cannot delay it.
    first_effects: Vec<Effect>,
    sender: Sender<Input>,
    inputs: Receiver<Input>,
    last_frame: LastFrame,
    mouse: Mouse,
    is_mouse_captured: bool,
    /// The time since the start.
    clock: Duration,
    redraw: Redraw,
    controls: Vec<Control>,
    /// The last text that was sent to the clipboard.
    copied: Option<String>,
}

impl Runtime {
    pub(crate) fn new(startup: Startup, capabilities: Capabilities) -> Self {
        let Startup { start, preferences, store, machine, seed, notice, .. } = startup;
        let (sender, inputs) = mpsc::channel();
        let (app, first_effects) = App::new(start, preferences, Arc::clone(&machine), seed);
        let mut runtime = Self {
            app,
            capabilities,
            workers: Workers::new(store, &machine),
            machine,
            first_effects,
            sender,
            inputs,
            last_frame: LastFrame::default(),
            mouse: Mouse::default(),
            is_mouse_captured: false,
            clock: Duration::ZERO,
            redraw: Redraw::Changes,
            controls: Vec::new(),
            copied: None,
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
            let frame_wait =
                terminal.frame_wait(self.app.game().is_some_and(|game| game.session.is_saving()));
            if frame_wait.is_zero() {
                self.refresh(terminal).context("cannot draw on the terminal")?;
            }
            self.perform_first_effects();
            let next_tick = terminal.tick_wait(self.next_tick());
            let next_frame = (self.redraw != Redraw::Nothing).then_some(frame_wait);
            let timeout = next_tick.into_iter().chain(next_frame).min();
            let first = self.inputs.recv_timeout(timeout.unwrap_or(Duration::MAX)).ok();
            let elapsed = last_tick.elapsed();
            last_tick = Instant::now();
            match next_tick {
                Some(_) => self.tick(elapsed),
                None => self.clock += elapsed,
            }
            let waiting = self.inputs.try_iter().take(MOST_INPUTS_PER_FRAME);
            let mut inputs = first.into_iter().chain(waiting).collect::<Vec<_>>().into_iter();
            loop {
                if self.obey_controls(terminal)?.is_break() {
                    return Ok(());
                }
                let Some(input) = inputs.next() else { break };
                self.take(input);
            }
        }
    }

    fn obey_controls(&mut self, terminal: &mut impl Terminal) -> Result<ControlFlow<()>> {
        for control in std::mem::take(&mut self.controls) {
            match control {
                // If the terminal is gone, the next frame finds out.
                Control::Bell => drop(terminal.send("\x07")),
                Control::Suspend => match terminal.suspend() {
                    Ok(true) => (self.redraw, self.is_mouse_captured) = (Redraw::Everything, false),
                    Ok(false) => return Ok(ControlFlow::Break(())),
                    Err(error) if error.kind() == io::ErrorKind::Unsupported => {
                        self.update(Msg::Notice(CANNOT_SUSPEND.into()));
                    }
                    Err(error) => return Err(error).context("cannot resume the terminal"),
                },
                Control::Copy(text) => self.copy(text, terminal),
                Control::Share(share) => {
                    let theme = Theme::new(self.app.preferences(), self.capabilities);
                    self.copy(share.text(theme.capabilities.charset != Charset::Unicode), terminal);
                }
                Control::Quit => return Ok(ControlFlow::Break(())),
                Control::Fail(cause) => bail!(cause),
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Sends text to the clipboard. It is also printed on exit, in case the terminal cannot copy.
    fn copy(&mut self, text: String, terminal: &mut impl Terminal) {
        let _ = terminal.send(&ansi(CopyToClipboard::to_clipboard_from(&text)));
        self.copied = Some(text);
    }

    pub(super) fn has_quit(&self) -> bool {
        self.controls.contains(&Control::Quit)
    }

    /// Once the terminal is given back, waits for the last saves and prints what the player needs
    /// to know. Fails if a game was lost.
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

    pub(crate) fn refresh(&mut self, terminal: &mut impl Terminal) -> io::Result<()> {
        // The mouse is not captured while an invitation is shown, so that the player can select and
        // copy it.
        let wants_mouse = self.app.preferences().mouse && self.app.scene() != Scene::Lobby;
        if std::mem::replace(&mut self.is_mouse_captured, wants_mouse) != wants_mouse {
            terminal.capture_mouse(wants_mouse)?;
        }
        match self.redraw {
            Redraw::Nothing => Ok(()),
            redraw => terminal.draw(redraw == Redraw::Everything, |frame| self.draw(frame)),
        }
    }

    /// Waits for the workers and takes their results, until they have nothing left to do.
    pub(crate) fn finish_work(&mut self) {
        self.perform_first_effects();
        loop {
            self.workers.finish_work(Duration::MAX);
            let inputs = Vec::from_iter(self.inputs.try_iter());
            if inputs.is_empty() {
                return;
            }
            inputs.into_iter().for_each(|input| self.take(input));
        }
    }

    pub(crate) fn next_tick(&self) -> Option<Duration> {
        self.app.next_tick()
    }

    pub(crate) fn draw(&mut self, frame: &mut Frame<'_>) {
        let hotspots =
            ui::draw(&self.app, self.capabilities, self.last_frame.hotspots.scroll, frame);
        self.app.scrolled_to(hotspots.first_line);
        self.last_frame =
            LastFrame { hotspots, view: self.app.view(), scene: Some(self.app.scene()) };
        self.redraw = Redraw::Nothing;
    }

    pub(crate) fn tick(&mut self, elapsed: Duration) {
        self.clock += elapsed;
        self.update(Msg::Tick(elapsed));
    }

    pub(crate) fn take(&mut self, input: Input) {
        match input {
            Input::Event(event) => self.translate(event),
            Input::WorkDone => self.update(Msg::WorkDone),
            Input::Stop => self.controls.push(Control::Quit),
        }
    }

    fn translate(&mut self, event: Event) {
        match event {
            Event::Key(key) => match key_events::pressed(key) {
                Some(Key::Ctrl('l')) => self.redraw = Redraw::Everything,
                Some(key) => self.press(key),
                None => {}
            },
            Event::Mouse(event) => {
                for gesture in self.mouse.follow(event, &self.last_frame, self.clock) {
                    match gesture {
                        Gesture::Key(key) => self.press(key),
                        gesture => self.update(Msg::Player(gesture)),
                    }
                }
            }
            Event::FocusGained => self.mouse.gain_focus(self.clock),
            Event::FocusLost => self.mouse.lose_focus(),
            Event::Paste(text) if self.last_frame.hotspots.visibility != Visibility::Nothing => {
                self.update(Msg::Player(Gesture::Paste(text)))
            }
            Event::Resize(..) => self.redraw = self.redraw.max(Redraw::Changes),
            Event::Paste(_) => {}
        }
    }

    /// Passes a key to the app. If the window is too small to show the screen, only the keys that
    /// leave it work.
    fn press(&mut self, key: Key) {
        if self.last_frame.hotspots.visibility.allows(self.app.key_map().action(key)) {
            self.update(Msg::Player(Gesture::Key(key)));
        }
    }

    fn update(&mut self, msg: Msg) {
        let effects = self.app.update(msg);
        if !self.app.looks_the_same() {
            self.redraw = self.redraw.max(Redraw::Changes);
        }
        effects.into_iter().for_each(|effect| self.perform(effect));
    }

    fn perform_first_effects(&mut self) {
        std::mem::take(&mut self.first_effects).into_iter().for_each(|effect| self.perform(effect));
    }

    /// Hands work to the workers, and returns at once.
    fn perform(&mut self, effect: Effect) {
        let sender = self.sender.clone();
        let wake = move || drop(sender.send(Input::WorkDone));
        match effect {
            Effect::Think(steps) => self.workers.think_each(steps, wake),
            Effect::Read(read) => self.workers.read(move |store| {
                read(store);
                wake();
            }),
            Effect::Write(write) => self.workers.write(move |store| {
                write(store);
                wake();
            }),
            Effect::Session(request, replies) => self.workers.perform(request, move |reply| {
                replies.send(reply).into_iter().for_each(|()| wake());
            }),
            Effect::EndSession => self.workers.end_session(),
            Effect::WatchLobby(lists) => self.machine.watch_lobby(Box::new(move |list| {
                lists.send(list).into_iter().for_each(|()| wake());
            })),
            Effect::Control(control) => self.controls.push(control),
        }
    }
}
