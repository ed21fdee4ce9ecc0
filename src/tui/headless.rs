//! Runs the app without a terminal, for tests and benchmarks.

use std::time::Duration;
use std::{fmt, io};

use crossterm::event::Event;
use ratatui::Frame;
use ratatui::layout::Size;

use super::runtime::{Input, Runtime, Terminal};
use crate::services::Startup;
use crate::ui::theme::Capabilities;

/// The full-screen game without a terminal, a clock or a network.
///
/// [`Self::update`] and [`Self::tick`] wait for all work, so the same calls always draw the same
/// frame. Its date is always 1 March 2026.
///
/// ```
/// use battleship::Headless;
/// use crossterm::event::{Event, KeyCode};
/// use ratatui::{Terminal, backend::TestBackend};
///
/// let home = tempfile::tempdir()?;
/// let mut app = Headless::new(home.path(), &["play", "--seed", "1"])?;
/// app.update(Event::Key(KeyCode::Down.into()));
///
/// let mut terminal = Terminal::new(TestBackend::new(80, 24))?;
/// terminal.draw(|frame| app.draw(frame))?;
/// assert!(terminal.backend().to_string().contains("Aircraft Carrier at A2-E2"));
/// # anyhow::Ok(())
/// ```
pub struct Headless {
    runtime: Runtime,
    has_quit: bool,
}

impl Headless {
    pub(crate) fn start(startup: Startup) -> Self {
        let mut app = Self { runtime: Runtime::new(startup, Capabilities::FULL), has_quit: false };
        app.tick(Duration::ZERO);
        app
    }

    /// Takes a key, a click or a paste.
    pub fn update(&mut self, event: Event) {
        self.interrupt(event);
        self.finish_work();
    }

    /// Like [`Self::update`], but does not take the results of background work, as if it were slow.
    pub fn interrupt(&mut self, event: Event) {
        self.runtime.take(Input::Event(event));
        self.perform_effects();
    }

    /// Lets time pass without taking the results of background work.
    pub fn stall(&mut self, elapsed: Duration) {
        self.runtime.tick(elapsed);
        self.perform_effects();
    }

    /// Whether the player has quit.
    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// Lets time pass. Returns whether anything is still moving.
    pub fn tick(&mut self, elapsed: Duration) -> bool {
        self.stall(elapsed);
        self.finish_work();
        self.runtime.app.next_tick().is_some()
    }

    /// Draws a frame, which later clicks refer to.
    pub fn draw(&mut self, frame: &mut Frame<'_>) {
        let cursor = self.runtime.draw(frame.buffer_mut());
        frame.set_cursor_position(cursor);
    }

    fn perform_effects(&mut self) {
        let outcome = self.runtime.perform_effects(&mut io::sink());
        self.has_quit |= outcome.is_ok_and(|flow| flow.is_break());
    }

    fn finish_work(&mut self) {
        while self.runtime.wait_for_work() {
            self.perform_effects();
        }
    }
}

/// A terminal that swallows the bell and the clipboard's codes.
impl Terminal for io::Sink {
    fn size(&self) -> Size {
        Size::ZERO
    }

    fn send(&mut self, _: &str) -> io::Result<()> {
        Ok(())
    }
}

impl fmt::Debug for Headless {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Headless").finish_non_exhaustive()
    }
}
