//! Taking over the terminal, and giving it back however the program ends.

use std::io::{self, Stdout};
use std::panic;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, event, execute, style};
use ratatui::Frame;

use super::signals::Signals;
use crate::tui::backend::{FrameBackend, window_size};
use crate::tui::runtime::Terminal;
use crate::ui::theme::Depth;

/// Global because a panic on any thread has to find it.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub(super) struct LocalTerminal {
    inner: ratatui::Terminal<FrameBackend<Stdout>>,
    signals: Signals,
    has_mouse: bool,
}

impl LocalTerminal {
    pub(super) fn enter(depth: Depth, signals: Signals) -> io::Result<Self> {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        let backend = FrameBackend::new(io::stdout(), depth, window_size);
        let terminal = Self { inner: ratatui::Terminal::new(backend)?, signals, has_mouse: false };
        take()?;
        Ok(terminal)
    }
}

impl Terminal for LocalTerminal {
    fn draw(&mut self, mouse: bool, render: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        // Killed while suspended: the terminal is the shell's, and the order to stop is on its way.
        if !is_taken() {
            return Ok(());
        }
        match (self.has_mouse, mouse) {
            (false, true) => execute!(io::stdout(), EnableMouseCapture)?,
            (true, false) => execute!(io::stdout(), DisableMouseCapture)?,
            _ => {}
        }
        self.has_mouse = mouse;
        self.inner.draw(render).map(drop)
    }

    fn copy(&mut self, text: &str) -> io::Result<()> {
        execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
    }

    fn ring(&mut self) -> io::Result<()> {
        execute!(io::stdout(), style::Print('\x07'))
    }

    fn clear(&mut self) -> io::Result<()> {
        if !is_taken() {
            return Ok(());
        }
        self.inner.hide_cursor()?;
        // ratatui's own `clear` asks the terminal a question, whose answer the input thread takes.
        self.inner.resize(window_size().into())
    }

    fn suspend(&mut self) -> io::Result<()> {
        self.signals.suspend(restore, take)?;
        self.has_mouse = false;
        self.clear()
    }
}

impl Drop for LocalTerminal {
    fn drop(&mut self) {
        restore();
    }
}

fn is_taken() -> bool {
    IS_TAKEN.load(Ordering::SeqCst)
}

fn take() -> io::Result<()> {
    IS_TAKEN.store(true, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    execute!(
        io::stdout(),
        EnterAlternateScreen,
        terminal::Clear(terminal::ClearType::All),
        cursor::Hide
    )?;
    // Old Windows consoles have no bracketed paste, and are fine without.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    let _ = execute!(io::stdout(), event::EnableFocusChange);
    Ok(())
}

/// Safe to call twice. Each step is tried whatever became of the last, and none complains,
/// because there may be no terminal left to complain on.
fn restore() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), DisableMouseCapture);
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(io::stdout(), event::DisableFocusChange);
        let _ = execute!(io::stdout(), style::ResetColor, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}
