//! The full screen on a visitor's terminal: taking it over, drawing, and giving it back. Nothing
//! here touches this process's own.

use std::io::{self, Write};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;
use ratatui::layout::Size;

use super::events;
use super::frame_rate::FrameRate;
use super::terminal::{Output, RemoteTerminal, Window};
use crate::services::Startup;
use crate::system::lock;
use crate::tui::runtime::{Input, Runtime, Terminal};
use crate::tui::{display, environment};

pub(crate) fn run(startup: Startup, terminal: RemoteTerminal) -> Result<()> {
    let capabilities = environment::capabilities(|name| match terminal.variable(name) {
        // Many clients send no locale, which says nothing about their terminal.
        unsent if unsent.is_empty() && name == "LANG" => "C.UTF-8".into(),
        value => value,
    });
    let machine = Arc::clone(&startup.machine);
    let mut runtime = Runtime::new(startup, capabilities);
    let sender = runtime.sender();
    machine.on_leaving(Box::new(move || drop(sender.send(Input::Stop))));
    let lines = terminal.lines();
    let window = Arc::new(Mutex::new(terminal.window.unwrap_or_default()));
    events::read_terminal(terminal.input, Arc::clone(&window), runtime.sender());
    let mut screen = RemoteScreen { output: terminal.output, window, rate: FrameRate::default() };
    screen.output.write_all(display::entering().as_bytes())?;
    let outcome = runtime.run(&mut screen);
    drop(screen);
    runtime.finish(lines).and(outcome)
}

struct RemoteScreen {
    output: Output,
    window: Arc<Mutex<Window>>,
    rate: FrameRate,
}

impl Terminal for RemoteScreen {
    fn size(&self) -> Size {
        let Window { columns, rows } = *lock(&self.window);
        Size::new(columns, rows)
    }

    fn frame_wait(&mut self, is_saving: bool) -> Duration {
        self.rate.frame_wait(is_saving, Instant::now())
    }

    fn tick_wait(&mut self, wanted: Option<Duration>) -> Option<Duration> {
        self.rate.tick_wait(wanted)
    }

    fn send(&mut self, codes: &str) -> io::Result<()> {
        self.output.write_all(codes.as_bytes())?;
        self.rate.note_frame(Instant::now());
        Ok(())
    }
}

impl Drop for RemoteScreen {
    fn drop(&mut self) {
        // The visitor may be gone.
        let _ = self.capture_mouse(false).and_then(|()| self.send(&display::leaving()));
    }
}
