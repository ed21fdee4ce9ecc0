//! The app as it is run by tests and benchmarks.

use std::fmt;
use std::time::Duration;

use crossterm::event::Event;
use ratatui::Frame;

use super::runtime::{Input, Runtime};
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
}

impl Headless {
    pub(crate) fn start(startup: Startup) -> Self {
        let mut runtime = Runtime::new(startup, Capabilities::FULL);
        runtime.finish_work();
        Self { runtime }
    }

    /// Takes a key, a click or a paste.
    pub fn update(&mut self, event: Event) {
        self.interrupt(event);
        self.runtime.finish_work();
    }

    /// Like [`Self::update`], but does not take the results of background work, as if it were slow.
    pub fn interrupt(&mut self, event: Event) {
        self.runtime.take(Input::Event(event));
    }

    /// Lets time pass without taking the results of background work.
    pub fn stall(&mut self, elapsed: Duration) {
        self.runtime.tick(elapsed);
    }

    /// Whether the player has quit.
    pub fn has_quit(&self) -> bool {
        self.runtime.has_quit()
    }

    /// Lets time pass. Returns whether anything is still moving.
    pub fn tick(&mut self, elapsed: Duration) -> bool {
        self.runtime.tick(elapsed);
        self.runtime.finish_work();
        self.runtime.next_tick().is_some()
    }

    /// Draws a frame, which later clicks refer to.
    pub fn draw(&mut self, frame: &mut Frame<'_>) {
        self.runtime.draw(frame);
    }
}

impl fmt::Debug for Headless {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Headless").finish_non_exhaustive()
    }
}
