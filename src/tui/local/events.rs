//! The threads that listen to the terminal. They block, and are never joined: on a dead terminal,
//! reading does not return.

use std::sync::mpsc::{self, Sender};
use std::thread;

use crossterm::event;

use crate::tui::input::Input;
use crate::tui::keyboard::{Keyboard, Pastes};

pub(super) fn read_terminal(sender: Sender<Input>) {
    #[cfg(unix)]
    hang_up::watch(sender.clone());

    // Two threads, because crossterm overruns a time limit when it meets a key it does not know.
    let (raw_sender, raw_events) = mpsc::channel();
    thread::spawn(move || {
        while let Ok(event) = event::read() {
            if raw_sender.send(event).is_err() {
                break;
            }
        }
    });
    thread::spawn(move || {
        let pastes = if cfg!(windows) { Pastes::ArriveAsKeys } else { Pastes::AreMarked };
        for event in Keyboard::new(|wait| raw_events.recv_timeout(wait).ok(), pastes) {
            sender.send(Input::Event(event))?;
        }
        sender.send(Input::Stop)
    });
}

/// A closed window does not always send SIGHUP.
#[cfg(unix)]
mod hang_up {
    use std::io::{self, IsTerminal};
    use std::time::Duration;

    use rustix::event::{PollFd, PollFlags, poll};

    use super::{Input, Sender, thread};

    /// Keeps a poll that returns for no reason from spinning.
    const RETRY_WAIT: Duration = Duration::from_millis(50);

    #[derive(Debug, PartialEq, Eq)]
    enum Wakeup {
        HungUp,
        /// A signal, or on macOS a key.
        FalseAlarm,
        /// This system cannot poll this terminal.
        Unsupported,
    }

    pub(super) fn watch(sender: Sender<Input>) {
        thread::spawn(move || {
            loop {
                match wait() {
                    Wakeup::HungUp => return sender.send(Input::Stop),
                    Wakeup::FalseAlarm => thread::sleep(RETRY_WAIT),
                    Wakeup::Unsupported => return Ok(()),
                }
            }
        });
    }

    fn wait() -> Wakeup {
        let stdin = io::stdin();
        // Linux reports a hang-up unasked, but macOS watches nothing unless something is asked.
        let mut watched = [PollFd::new(&stdin, PollFlags::HUP)];
        match poll(&mut watched, None) {
            Ok(_) | Err(rustix::io::Errno::INTR) => {
                cause(watched[0].revents(), stdin.is_terminal())
            }
            Err(_) => Wakeup::Unsupported,
        }
    }

    fn cause(flags: PollFlags, is_still_a_terminal: bool) -> Wakeup {
        if flags.intersects(PollFlags::HUP | PollFlags::ERR) || !is_still_a_terminal {
            Wakeup::HungUp
        } else if flags.contains(PollFlags::NVAL) {
            Wakeup::Unsupported
        } else {
            Wakeup::FalseAlarm
        }
    }

    #[test]
    fn only_a_lost_terminal_is_a_hang_up() {
        assert_eq!(cause(PollFlags::HUP, true), Wakeup::HungUp);
        assert_eq!(cause(PollFlags::NVAL, false), Wakeup::HungUp);
        assert_eq!(cause(PollFlags::NVAL, true), Wakeup::Unsupported);
        assert_eq!(cause(PollFlags::empty(), true), Wakeup::FalseAlarm);
    }
}
