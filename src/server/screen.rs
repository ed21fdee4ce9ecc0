//! The full screen on a visitor's terminal: taking it over, drawing, and giving it back. Nothing
//! here touches this process's own.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;
use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{Command, cursor, event, style};
use ratatui::Frame;

use super::events;
use super::frame_rate::FrameRate;
use super::terminal::{Output, RemoteTerminal, Window};
use crate::services::Startup;
use crate::tui::backend::{self, FrameBackend};
use crate::tui::environment;
use crate::tui::runtime::{Input, Runtime, Terminal};
use crate::ui::theme::Depth;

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
    let mut screen = RemoteScreen::enter(terminal.output, capabilities.depth, window)?;
    let outcome = runtime.run(&mut screen);
    drop(screen);
    runtime.finish(lines).and(outcome)
}

struct RemoteScreen {
    inner: ratatui::Terminal<FrameBackend<Output>>,
    output: Output,
    has_mouse: bool,
    rate: FrameRate,
}

impl RemoteScreen {
    fn enter(output: Output, depth: Depth, window: Arc<Mutex<Window>>) -> io::Result<Self> {
        let size = move || {
            let Window { columns, rows } = *window.lock().unwrap_or_else(PoisonError::into_inner);
            backend::or_usual(columns, rows)
        };
        let inner = ratatui::Terminal::new(FrameBackend::new(output.clone(), depth, size))?;
        let mut terminal = Self { inner, output, has_mouse: false, rate: FrameRate::default() };
        terminal.send(&[
            ansi(EnterAlternateScreen),
            ansi(Clear(ClearType::All)),
            ansi(cursor::Hide),
            ansi(EnableBracketedPaste),
            ansi(event::EnableFocusChange),
        ])?;
        Ok(terminal)
    }

    fn send(&mut self, codes: &[String]) -> io::Result<()> {
        self.output.write_all(codes.concat().as_bytes())
    }
}

impl Terminal for RemoteScreen {
    fn draw(&mut self, mouse: bool, render: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        match (self.has_mouse, mouse) {
            (false, true) => self.send(&[ansi(EnableMouseCapture)])?,
            (true, false) => self.send(&[ansi(DisableMouseCapture)])?,
            _ => {}
        }
        self.has_mouse = mouse;
        self.inner.draw(render)?;
        self.rate.note_frame(Instant::now());
        Ok(())
    }

    fn frame_wait(&mut self, is_saving: bool) -> Duration {
        self.rate.frame_wait(is_saving, Instant::now())
    }

    fn tick_wait(&mut self, wanted: Option<Duration>) -> Option<Duration> {
        self.rate.tick_wait(wanted)
    }

    fn clear(&mut self) -> io::Result<()> {
        // ratatui's own `clear` asks this process's terminal where the cursor is.
        let size = self.inner.size()?;
        self.inner.resize(size.into())
    }

    fn copy(&mut self, text: &str) -> io::Result<()> {
        self.send(&[ansi(CopyToClipboard::to_clipboard_from(text))])
    }

    fn ring(&mut self) -> io::Result<()> {
        self.output.write_all(b"\x07")
    }

    fn suspend(&mut self) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

impl Drop for RemoteScreen {
    fn drop(&mut self) {
        // The visitor may be gone.
        let _ = self.send(&[
            ansi(DisableMouseCapture),
            ansi(DisableBracketedPaste),
            ansi(event::DisableFocusChange),
            ansi(style::ResetColor),
            ansi(LeaveAlternateScreen),
            ansi(cursor::Show),
        ]);
    }
}

/// On Windows, crossterm's own macros would carry some commands out on the server's console.
fn ansi(command: impl Command) -> String {
    let mut code = String::new();
    command.write_ansi(&mut code).expect("a string takes any text");
    code
}
