//! The terminal that this process was started in: taking it over, reading its keys, and giving it
//! back however the program ends.

use std::io::{self, Stdout};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::{env, panic, thread};

use anyhow::{Context, Result};
use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture};
use crossterm::style::Print;
use crossterm::{execute, terminal};
use ratatui::Frame;
use ratatui::layout::Size;

use super::display::{self, Display};
use super::environment;
use super::runtime::{Input, Runtime, Terminal};
#[cfg(unix)]
use super::signals::Signals;
use super::windows_keys::WindowsKeys;
use crate::services::Startup;
use crate::ui::theme::Capabilities;

/// Whether the terminal is in full-screen mode. This is global so that a panic on any thread can
/// restore the terminal.
static IS_FULL_SCREEN: AtomicBool = AtomicBool::new(false);

pub(crate) fn run(startup: Startup) -> Result<()> {
    let capabilities = if cfg!(windows) {
        Capabilities::FULL
    } else {
        environment::capabilities(|name| env::var(name).unwrap_or_default())
    };
    let mut runtime = Runtime::new(startup, capabilities);
    let mut terminal = LocalTerminal {
        display: Display::new(io::stdout(), capabilities.depth, window_size)?,
        #[cfg(unix)]
        signals: Signals::watch(runtime.sender()).context("cannot watch for signals")?,
    };
    let (report, sender) = (panic::take_hook(), runtime.sender());
    panic::set_hook(Box::new(move |panic| {
        restore_terminal();
        report(panic);
        // If it was another thread that panicked, the next frame ends the game.
        let _ = sender.send(Input::WorkDone);
    }));
    take().context("cannot use the terminal; try --plain")?;
    // The first frame does not wait for the thread that reads the keys.
    runtime.refresh(&mut terminal).context("cannot draw on the terminal")?;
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
    display: Display<Stdout>,
    #[cfg(unix)]
    signals: Signals,
}

impl Terminal for LocalTerminal {
    fn draw(&mut self, is_whole: bool, render: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        if !IS_FULL_SCREEN.load(Ordering::SeqCst) {
            return Err(io::Error::other("the game has crashed"));
        }
        self.display.draw(is_whole, render)
    }

    fn send(&mut self, codes: &str) -> io::Result<()> {
        execute!(io::stdout(), Print(codes))
    }

    /// On Windows this takes a call to the console, and not an escape code.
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
            take()?;
        }
        Ok(is_in_foreground)
    }
}

impl Drop for LocalTerminal {
    fn drop(&mut self) {
        restore_terminal();
    }
}

fn take() -> io::Result<()> {
    IS_FULL_SCREEN.store(true, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    // Any command of crossterm's first makes a Windows console obey escape codes.
    execute!(io::stdout(), Print(display::entering()))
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
