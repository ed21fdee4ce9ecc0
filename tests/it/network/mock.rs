//! A guest written from `docs/reference/link.md` alone, who will say anything.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use snow::{HandshakeState, TransportState};
use spake2::{Ed25519Group, Identity, Password, Spake2};

use crate::support::PATIENCE;

pub(super) struct MockGuest {
    stream: BufReader<TcpStream>,
    keys: TransportState,
}

pub(super) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The bytes that end a line of the handshake.
fn unhex(line: &str) -> Vec<u8> {
    let digits = line.split_whitespace().last().unwrap();
    let byte = |at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap();
    (0..digits.len()).step_by(2).map(byte).collect()
}

/// Goes as far as the host's verdict on the code, which is returned last.
pub(super) fn handshake(
    address: &str,
    code: &str,
) -> (BufReader<TcpStream>, HandshakeState, String) {
    let mut stream = BufReader::new(TcpStream::connect(address).unwrap());
    stream.get_ref().set_read_timeout(Some(PATIENCE)).unwrap();
    let mut exchange = |line: &str| {
        stream.get_mut().write_all(line.as_bytes()).unwrap();
        let mut answer = String::new();
        stream.read_line(&mut answer).unwrap();
        answer
    };
    let (spake, message) = Spake2::<Ed25519Group>::start_a(
        &Password::new(code),
        &Identity::new(b"battleship guest"),
        &Identity::new(b"battleship host"),
    );
    let ours = format!("battleship link 3 {}\n", hex(&message));
    let theirs = exchange(&ours);
    let key = spake.finish(&unhex(&theirs)).unwrap().try_into().unwrap();

    let prologue = ours + &theirs;
    let builder = snow::Builder::new("Noise_NNpsk0_25519_ChaChaPoly_SHA256".parse().unwrap());
    let builder = builder.prologue(prologue.as_bytes()).unwrap().psk(0, &key).unwrap();
    let (mut noise, mut message) = (builder.build_initiator().unwrap(), [0; 48]);
    noise.write_message(&[], &mut message).unwrap();
    let verdict = exchange(&(hex(&message) + "\n"));
    (stream, noise, verdict)
}

impl MockGuest {
    pub(super) fn call(address: &str, code: &str) -> Self {
        let (stream, mut noise, verdict) = handshake(address, code);
        noise.read_message(&unhex(&verdict), &mut []).unwrap();
        Self { stream, keys: noise.into_transport_mode().unwrap() }
    }

    /// `;` ends a line. Returns whether the host is still there.
    pub(super) fn say(&mut self, lines: &str) -> bool {
        let mut text = format!("{lines};").replace(';', "\n").into_bytes();
        text.resize(text.len().next_multiple_of(128), b'\n');
        text.chunks(128).all(|part| {
            let mut block = [0; 144];
            self.keys.write_message(part, &mut block).unwrap();
            self.stream.get_mut().write_all(&block).is_ok()
        })
    }

    /// Waits for a block that starts with these words.
    pub(super) fn expect(&mut self, words: &str) {
        let (mut block, mut text) = ([0; 144], [0; 128]);
        while !text.starts_with(words.as_bytes()) {
            self.stream.read_exact(&mut block).unwrap();
            self.keys.read_message(&block, &mut text).unwrap();
        }
    }
}
