//! The full screen on a visitor's terminal: taking it over, drawing, and giving it back. Nothing
//! here touches this process's own.

use std::io::{self, Write};
use std::sync::atomic::{AtomicU32, Ordering};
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
use super::terminal::{Output, RemoteTerminal, Window};
use crate::machine::Startup;
use crate::tui::backend::{self, FrameBackend};
use crate::tui::environment;
use crate::tui::input::Input;
use crate::tui::runtime::{Runtime, Terminal};
use crate::ui::theme::Depth;

/// However fast a visitor types, their frames leave this much time for everyone else's.
const FRAME_GAP: Duration = Duration::from_millis(10);

/// All visitors together get this many frames a second for effects. On a busy server a splash has
/// fewer steps, and keys are still answered at once.
const EFFECT_FRAMES: u32 = 800;
/// For each visitor who has something moving, a frame that answers no key waits this long after the
/// last. On a busy server, a shot's result and the reply to it then share one.
const NEWS_GAP: Duration = Duration::from_micros(40);
/// How many visitors have something moving. It is global because the cores are.
static MOVING: AtomicU32 = AtomicU32::new(0);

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
    is_moving: bool,
    last_frame: Option<Instant>,
}

impl RemoteScreen {
    fn enter(output: Output, depth: Depth, window: Arc<Mutex<Window>>) -> io::Result<Self> {
        let size = move || {
            let Window { columns, rows } = *window.lock().unwrap_or_else(PoisonError::into_inner);
            backend::or_usual(columns, rows)
        };
        let inner = ratatui::Terminal::new(FrameBackend::new(output.clone(), depth, size))?;
        let mut terminal =
            Self { inner, output, has_mouse: false, is_moving: false, last_frame: None };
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
        self.last_frame = Some(Instant::now());
        Ok(())
    }

    fn frame_wait(&self, answers_a_key: bool) -> Duration {
        let crowd = if answers_a_key { 0 } else { MOVING.load(Ordering::Relaxed) };
        let gap = FRAME_GAP.max(NEWS_GAP * crowd);
        self.last_frame.map_or(Duration::ZERO, |last| gap.saturating_sub(last.elapsed()))
    }

    fn pace(&mut self, wanted: Option<Duration>) -> Option<Duration> {
        match (self.is_moving, wanted.is_some()) {
            (false, true) => MOVING.fetch_add(1, Ordering::Relaxed),
            (true, false) => MOVING.fetch_sub(1, Ordering::Relaxed),
            _ => 0,
        };
        self.is_moving = wanted.is_some();
        let share = Duration::from_secs(1) * MOVING.load(Ordering::Relaxed) / EFFECT_FRAMES;
        wanted.map(|wanted| wanted.max(share))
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
        self.pace(None);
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
