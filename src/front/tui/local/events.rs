//! The threads that listen to the terminal and the operating system. They block, and are never
//! joined: on a dead terminal, reading does not return.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;

use crossterm::event;

use crate::front::tui::input::Input;

pub(super) fn read_terminal(sender: Sender<Input>) {
    #[cfg(unix)]
    watch_for_hang_up(sender.clone());
    thread::spawn(move || {
        while event::read().is_ok_and(|event| sender.send(Input::Event(event)).is_ok()) {}
        sender.send(Input::Stop)
    });
}

#[cfg(unix)]
pub(super) fn watch_signals(sender: Sender<Input>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::spawn(move || signals.forever().try_for_each(|_| sender.send(Input::Stop)));
    Ok(())
}

/// In raw mode Ctrl-C is a key, and a closed console needs no restoring.
#[cfg(not(unix))]
pub(super) fn watch_signals(_: Sender<Input>) -> io::Result<()> {
    Ok(())
}

/// A closed window does not always send SIGHUP. Polling for no event wakes only on a hang-up.
#[cfg(unix)]
fn watch_for_hang_up(sender: Sender<Input>) {
    use rustix::event::{PollFd, PollFlags, poll};

    thread::spawn(move || {
        let stdin = io::stdin();
        let mut watched = [PollFd::new(&stdin, PollFlags::empty())];
        while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
        // Systems that cannot poll a terminal say so at once, which is no reason to stop.
        if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
            let _ = sender.send(Input::Stop);
        }
    });
}
