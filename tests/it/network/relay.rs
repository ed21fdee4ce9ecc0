//! Games through a relay that records what passes, and may meddle with it once.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use super::Host;

/// Each end sends this many lines of handshake, and then blocks.
const HANDSHAKE_LINES: usize = 2;
const BLOCK_BYTES: usize = 144;

#[derive(Clone, Copy, Debug)]
enum Meddling {
    Cut,
    Flip,
    Repeat,
    /// It goes after the next one in its direction.
    Reorder,
}

#[derive(Clone)]
struct Relay {
    meddling: Meddling,
    /// Which line or block is meddled with, counting both directions from 0.
    at: usize,
    recording: Arc<Mutex<Vec<Vec<u8>>>>,
}

impl Relay {
    fn new(meddling: Meddling, at: usize) -> Self {
        Self { meddling, at, recording: Arc::default() }
    }

    /// Returns the address to call.
    fn start(&self, host: String) -> String {
        let (listener, relay) = (TcpListener::bind("127.0.0.1:0").unwrap(), self.clone());
        let address = listener.local_addr().unwrap().to_string();
        thread::spawn(move || {
            for guest in listener.incoming().flatten() {
                let Ok(host) = TcpStream::connect(&host) else { return };
                for (from, to) in [(&guest, &host), (&host, &guest)] {
                    let (from, to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
                    let relay = relay.clone();
                    thread::spawn(move || {
                        let _ = relay.pump(BufReader::new(&from), &to);
                        let _ = (from.shutdown(Shutdown::Both), to.shutdown(Shutdown::Both));
                    });
                }
            }
        });
        address
    }

    fn pump(&self, mut from: impl BufRead, mut to: &TcpStream) -> std::io::Result<()> {
        to.set_nodelay(true)?;
        let mut held = Vec::new();
        for passed in 0.. {
            let mut piece = Vec::new();
            if passed < HANDSHAKE_LINES {
                from.read_until(b'\n', &mut piece)?;
            } else {
                from.by_ref().take(BLOCK_BYTES as u64).read_to_end(&mut piece)?;
            }
            if piece.is_empty() {
                break;
            }
            match self.record(&piece) {
                None => piece.append(&mut held),
                Some(Meddling::Cut) => return to.write_all(&piece),
                Some(Meddling::Flip) => piece[30] ^= 1,
                Some(Meddling::Repeat) => piece.extend_from_within(..),
                Some(Meddling::Reorder) => held = std::mem::take(&mut piece),
            }
            to.write_all(&piece)?;
        }
        Ok(())
    }

    /// Says what is to be done to this piece, if anything.
    fn record(&self, piece: &[u8]) -> Option<Meddling> {
        let mut recording = self.recording.lock().unwrap();
        recording.push(piece.to_vec());
        (recording.len() - 1 == self.at).then_some(self.meddling)
    }

    fn recording(&self) -> Vec<Vec<u8>> {
        self.recording.lock().unwrap().clone()
    }

    /// Plays a game to a verified end, and returns its shots.
    fn play(&self, host: &mut Host) -> Vec<String> {
        host.play_out(&self.start(host.address.clone()))
    }
}

fn honest_relay() -> Relay {
    Relay::new(Meddling::Cut, usize::MAX)
}

#[test]
fn a_recording_shows_nothing_and_admits_nobody() {
    let (mut host, relay) = (Host::start(), honest_relay());
    relay.play(&mut host);
    let recording = relay.recording();
    let text = String::from_utf8_lossy(&recording.concat()).into_owned();
    for secret in [&host.code, &host.code.replace('-', ""), "name ", "fire ", "report", "Cruiser"] {
        assert!(!text.contains(secret), "{secret}");
    }
    let replayed = String::from_utf8([&recording[0][..], &recording[2]].concat()).unwrap();
    let answer = BufReader::new(host.call(&replayed)).lines().nth(1);
    assert_eq!(answer.unwrap().unwrap(), "wrong-code");
}

#[test]
fn two_processes_reach_the_same_end_whatever_is_done_to_the_link() {
    let honest = honest_relay();
    let (unbroken, pieces) = (honest.play(&mut Host::start()), honest.recording().len());
    assert!(pieces > 25);
    let cuts = (0..pieces).map(|at| Relay::new(Meddling::Cut, at));
    let flips = [0, 1, 2, 3, 4, 9, 20].map(|at| Relay::new(Meddling::Flip, at));
    let repeats = [0, 2, 7, 16, 21].map(|at| Relay::new(Meddling::Repeat, at));
    let reorders = [6, 17, 22].map(|at| Relay::new(Meddling::Reorder, at));
    let relays: Vec<Relay> = flips.into_iter().chain(repeats).chain(reorders).chain(cuts).collect();
    for relays in relays.chunks(16) {
        thread::scope(|scope| {
            for relay @ Relay { meddling, at, .. } in relays {
                let unbroken = &unbroken;
                scope.spawn(move || {
                    assert_eq!(&relay.play(&mut Host::start()), unbroken, "{meddling:?} at {at}");
                    let recording = relay.recording();
                    let greetings =
                        recording.iter().filter(|it| it.starts_with(b"battleship link"));
                    // A cut may come too late to matter.
                    assert!(greetings.count() > 2 || matches!(meddling, Meddling::Cut));
                });
            }
        });
    }
}
