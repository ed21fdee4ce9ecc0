//! The threads that listen to the terminal. They block, and are never joined.

use std::sync::mpsc::{self, Sender};
use std::thread;

use crossterm::event::Event;

use crate::tui::keyboard::{Keyboard, Pastes};
use crate::tui::runtime::Input;

/// Sends the player's events, and then [`Input::Stop`] if the terminal goes. A closed window does
/// not always send a signal.
pub(super) fn read_terminal(sender: Sender<Input>) {
    let (key_sender, keys) = mpsc::channel();
    thread::spawn(move || read_keys(&key_sender));
    thread::spawn(move || {
        let pastes = if cfg!(windows) { Pastes::ArriveAsKeys } else { Pastes::AreMarked };
        for event in Keyboard::new(|wait| keys.recv_timeout(wait).ok(), pastes) {
            sender.send(Input::Event(event))?;
        }
        sender.send(Input::Stop)
    });
}

#[cfg(unix)]
fn read_keys(sender: &Sender<Event>) -> Option<()> {
    use std::io;

    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::io::Errno;

    let (mut keys, mut bytes) = (crate::tui::keyboard::ByteKeys::default(), [0; 4096]);
    loop {
        // Waiting in `read` would stop the game for good as soon as it ran in the background.
        let stdin = io::stdin();
        if poll(&mut [PollFd::new(&stdin, PollFlags::IN)], None) == Err(Errno::INTR) {
            continue;
        }
        match rustix::io::read(&stdin, &mut bytes) {
            Err(Errno::INTR | Errno::AGAIN) => {}
            Ok(0) | Err(_) => return None,
            Ok(count) => {
                keys.read(&bytes[..count]).into_iter().try_for_each(|key| sender.send(key)).ok()?
            }
        }
    }
}

#[cfg(not(unix))]
fn read_keys(sender: &Sender<Event>) -> Option<()> {
    loop {
        sender.send(crossterm::event::read().ok()?).ok()?;
    }
}
