//! The terminal that this process was started in: taking it over, reading its keys, and giving it
//! back however the program ends.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::{env, io, panic, thread};

use anyhow::{Context, Result};
use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture};
use crossterm::style::Print;
use crossterm::{cursor, execute, terminal};
use ratatui::layout::Size;

use super::runtime::{Input, Runtime, Terminal};
#[cfg(unix)]
use super::signals::Signals;
use super::windows_keys::WindowsKeys;
use super::{display, environment};
use crate::services::Startup;
use crate::ui::theme::Capabilities;

/// Whether the terminal is in full-screen mode. This is global so that a panic on any thread can
/// restore the terminal.
static IS_FULL_SCREEN: AtomicBool = AtomicBool::new(false);

/// Plays on the full screen until the player quits.
pub(crate) fn run(startup: Startup) -> Result<()> {
    let capabilities = if cfg!(windows) {
        Capabilities::FULL
    } else {
        environment::capabilities(|name| env::var(name).unwrap_or_default())
    };
    let mut runtime = Runtime::new(startup, capabilities);
    let mut terminal = LocalTerminal {
        #[cfg(unix)]
        signals: Signals::watch(runtime.sender()).context("cannot watch for signals")?,
    };
    let (report, sender) = (panic::take_hook(), runtime.sender());
    panic::set_hook(Box::new(move |panic| {
        restore_terminal();
        report(panic);
        // If another thread has panicked, this wakes the event loop. Its next frame fails, which
        // ends the game.
        let _ = sender.send(Input::WorkDone);
    }));
    enter_full_screen().context("cannot use the terminal; try --plain")?;
    // The first frame does not wait for the thread that reads the keys.
    runtime.refresh(&mut terminal)?;
    let sender = runtime.sender();
    thread::spawn(move || {
        read_events(&sender);
        sender.send(Input::Stop)
    });
    let outcome = runtime.run(&mut terminal);
    // The terminal is restored first, so that a slow disk does not keep the player on the full
    // screen.
    drop(terminal);
    outcome.and(runtime.finish(io::stdout()))
}

/// Forwards the terminal's events to the runtime, until either of them is gone.
fn read_events(sender: &Sender<Input>) -> Option<()> {
    let mut windows_keys = WindowsKeys::default();
    let within = |wait| event::poll(wait).ok()?.then(event::read)?.ok();
    loop {
        let event = event::read().ok()?;
        let events = if cfg!(windows) { windows_keys.read(event, within) } else { vec![event] };
        events.into_iter().try_for_each(|event| sender.send(Input::Event(event))).ok()?;
    }
}

pub(super) fn window_size() -> Size {
    terminal::size().unwrap_or_default().into()
}

struct LocalTerminal {
    #[cfg(unix)]
    signals: Signals,
}

impl Terminal for LocalTerminal {
    fn size(&self) -> Size {
        window_size()
    }

    fn send(&mut self, codes: &str) -> io::Result<()> {
        if !IS_FULL_SCREEN.load(Ordering::SeqCst) {
            return Err(io::Error::other("the game has crashed"));
        }
        execute!(io::stdout(), Print(codes))
    }

    /// On Windows the mouse is captured by a call to the console, and not by an escape code.
    fn capture_mouse(&mut self, is_wanted: bool) -> io::Result<()> {
        match is_wanted {
            true => execute!(io::stdout(), EnableMouseCapture),
            false => execute!(io::stdout(), DisableMouseCapture),
        }
    }

    #[cfg(unix)]
    fn suspend(&mut self) -> io::Result<bool> {
        restore_terminal();
        let is_in_foreground = self.signals.suspend()?;
        if is_in_foreground {
            enter_full_screen()?;
        }
        Ok(is_in_foreground)
    }
}

impl Drop for LocalTerminal {
    fn drop(&mut self) {
        restore_terminal();
    }
}

fn enter_full_screen() -> io::Result<()> {
    IS_FULL_SCREEN.store(true, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    // A command such as `Hide` makes crossterm switch a Windows console to obeying escape codes.
    // `Print` does not, so `Hide` must come first.
    execute!(io::stdout(), cursor::Hide, Print(display::entering()))
}

/// Restores the terminal, unless that is already done. Errors are ignored, since there may be no
/// terminal left to show them.
fn restore_terminal() {
    if IS_FULL_SCREEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), DisableMouseCapture);
        let _ = execute!(io::stdout(), Print(display::leaving()));
        let _ = terminal::disable_raw_mode();
    }
}
