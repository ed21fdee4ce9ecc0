//! The threads that listen to the terminal. They block, and are never joined.

use std::sync::mpsc::{self, Sender};
use std::thread;

use crossterm::event::Event;

use crate::tui::input::Input;
use crate::tui::keyboard::{Keyboard, Pastes};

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
    use std::io::{self, ErrorKind, Read};

    let (mut keys, mut bytes) = (crate::tui::keyboard::ByteKeys::default(), [0; 4096]);
    // An earlier program may have left the terminal so that reading does not wait.
    rustix::io::ioctl_fionbio(io::stdin(), false).ok()?;
    loop {
        match io::stdin().read(&mut bytes) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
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
