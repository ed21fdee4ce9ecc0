//! Handles the signals of Unix: requests to end, a resized or closed window, and Ctrl-Z.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{io, thread};

use crossterm::event::Event;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::retry_on_intr;
use rustix::process::{Signal, getpgrp, kill_current_process_group};
use rustix::termios::tcgetpgrp;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTTIN, SIGWINCH};
use signal_hook::{flag, iterator};

use super::runtime::Input;

const ENDING_SIGNALS: [i32; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];

/// When the suspended process is woken in the background, it waits this long to learn whether it
/// was woken to be killed.
const SIGNAL_WAIT: Duration = Duration::from_millis(100);

pub(super) struct Signals {
    /// Gets a message for each of the [`ENDING_SIGNALS`].
    endings: Receiver<()>,
    /// Whether reading the terminal from the background stops the process, as it usually does.
    stops_on_read: Arc<AtomicBool>,
}

impl Signals {
    /// Starts the threads that turn signals into inputs for the event loop.
    pub(super) fn watch(sender: Sender<Input>) -> io::Result<Self> {
        let stops_on_read = Arc::new(AtomicBool::new(true));
        flag::register_conditional_default(SIGTTIN, stops_on_read.clone())?;

        let closed = sender.clone();
        thread::spawn(move || wait_for_hang_up().then(|| closed.send(Input::Stop)));

        let mut signals = iterator::Signals::new(ENDING_SIGNALS)?;
        // crossterm reports a resize too, but not while it waits for the rest of a key or a paste.
        signals.add_signal(SIGWINCH)?;
        let (ending, endings) = mpsc::channel();
        thread::spawn(move || {
            for signal in signals.forever() {
                // Sending fails only once the game is over.
                if signal == SIGWINCH {
                    let size = super::local::window_size();
                    let _ = sender.send(Input::Event(Event::Resize(size.width, size.height)));
                } else {
                    let _ = sender.send(Input::Stop);
                    let _ = ending.send(());
                }
            }
        });
        Ok(Self { endings, stops_on_read })
    }

    /// Stops as Ctrl-Z stops any other program. Returns true after `fg`, and false after `kill %1`,
    /// which wakes the process in the background. After `bg` it stops again.
    pub(super) fn suspend(&self) -> io::Result<bool> {
        // If the process is killed in the background, a read of the shell's keys must not stop it
        // again before it can exit.
        self.stops_on_read.store(false, Ordering::SeqCst);
        loop {
            kill_current_process_group(Signal::TSTP)?;
            if !is_in_foreground() && self.endings.recv_timeout(SIGNAL_WAIT).is_ok() {
                return Ok(false);
            }
            if is_in_foreground() {
                self.stops_on_read.store(true, Ordering::SeqCst);
                return Ok(true);
            }
        }
    }
}

/// Blocks until the terminal is closed, and returns true. A closed window does not always send a
/// signal, and crossterm would then loop for ever. Returns false if this system cannot watch a
/// terminal.
fn wait_for_hang_up() -> bool {
    let stdin = io::stdin();
    let mut terminal = [PollFd::new(&stdin, PollFlags::HUP)];
    retry_on_intr(|| poll(&mut terminal, None)).is_ok()
        && terminal[0].revents().contains(PollFlags::HUP)
}

/// Whether this process owns the keyboard. Without job control, it always does.
fn is_in_foreground() -> bool {
    tcgetpgrp(io::stdin()).ok().is_none_or(|group| group == getpgrp())
}
