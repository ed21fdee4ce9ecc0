//! Taking over the terminal, and giving it back however the program ends.

use std::io;
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, panic};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};
use ratatui::Frame;
use ratatui::backend::CrosstermBackend;

use super::output::FrameWriter;
use crate::front::tui::runtime::Terminal;
use crate::ui::theme::Depth;

/// Global because a panic on any thread has to find it.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub(super) struct LocalTerminal {
    /// Never dropped: its drop prints if the terminal is dead, and printing then aborts.
    inner: ManuallyDrop<ratatui::Terminal<CrosstermBackend<FrameWriter>>>,
    has_mouse: bool,
}

impl LocalTerminal {
    pub(super) fn enter(depth: Depth) -> io::Result<Self> {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        // Under NO_COLOR crossterm cancels bold and reverse too. The theme drops the colours instead.
        style::force_color_output(true);
        let backend = CrosstermBackend::new(FrameWriter::new(depth));
        let terminal =
            Self { inner: ManuallyDrop::new(ratatui::Terminal::new(backend)?), has_mouse: false };
        take()?;
        Ok(terminal)
    }
}

impl Terminal for LocalTerminal {
    fn draw(&mut self, mouse: bool, render: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        match (self.has_mouse, mouse) {
            (false, true) => execute!(io::stdout(), EnableMouseCapture)?,
            (true, false) => execute!(io::stdout(), DisableMouseCapture)?,
            _ => {}
        }
        self.has_mouse = mouse;
        self.inner.draw(render).map(drop)
    }

    /// Stops as Ctrl-Z stops any other program, and takes the terminal again when continued.
    #[cfg(unix)]
    fn suspend(&mut self) -> io::Result<()> {
        use rustix::process::{Signal, kill_current_process_group};

        restore();
        kill_current_process_group(Signal::TSTP)?;
        take()?;
        self.has_mouse = false;
        // This forgets the last frame. `clear` would too, but asks the terminal a question whose
        // answer the input thread takes.
        let size = self.inner.size()?;
        self.inner.resize(size.into())
    }

    #[cfg(not(unix))]
    fn suspend(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for LocalTerminal {
    fn drop(&mut self) {
        restore();
    }
}

fn take() -> io::Result<()> {
    IS_TAKEN.store(true, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, terminal::Clear(terminal::ClearType::All))?;
    // Old Windows consoles have no bracketed paste, and are fine without.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    Ok(())
}

/// Safe to call twice. Each step is tried whatever became of the last, and none complains,
/// because there may be no terminal left to complain on.
fn restore() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), DisableMouseCapture);
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(io::stdout(), style::ResetColor, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// How many colours the terminal says it has.
pub(super) fn color_depth() -> Depth {
    let [colorterm, term] = ["COLORTERM", "TERM"].map(|name| env::var(name).unwrap_or_default());
    if matches!(&*colorterm, "truecolor" | "24bit") || term.ends_with("-direct") || cfg!(windows) {
        Depth::TrueColor
    } else if ["256", "kitty", "alacritty", "foot", "ghostty"]
        .iter()
        .any(|sign| term.contains(sign))
    {
        Depth::Colors256
    } else {
        Depth::Colors16
    }
}
