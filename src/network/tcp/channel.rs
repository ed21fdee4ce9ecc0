//! An encrypted connection. Its keys are derived from the join code, which is itself never sent.
//!
//! ```text
//!   guest                                        host
//!   battleship link 3 SPAKE2_A  ──────────────►
//!                               ◄──────────────  battleship link 3 SPAKE2_B
//!   NOISE_1                     ──────────────►  (learns whether the code was right)
//!                               ◄──────────────  NOISE_2, or wrong-code
//! ```
//!
//! SPAKE2 gives both ends the same strong key if they began with the same code. Noise takes that
//! key, proves that both ends have it, and makes the keys of the [`Channel`].
//!
//! Text travels in blocks of one size, padded with newlines, so that an eavesdropper cannot tell a
//! hit from a miss. Noise numbers the blocks. One that is altered, repeated or out of order cannot
//! be decrypted, and the connection ends there as if it had been cut.

use std::io::{self, BufReader, Read, Write};
use std::iter;
use std::net::{Shutdown, TcpStream};
use std::sync::Mutex;
use std::time::Duration;

use snow::{HandshakeState, TransportState};
use spake2::{Ed25519Group, Identity, Password, Spake2};

use crate::game::text;
use crate::network::{Code, Hex, Seat};
use crate::system::lock;
use crate::system::text_input::{self, BadLine};
use CallError::{Broken, OtherVersion, TryLater, WrongCode};

/// The first words from each end. The version follows them.
const GREETING: &str = "battleship link";
const VERSION: &str = "3";
const NOISE: &str = "Noise_NNpsk0_25519_ChaChaPoly_SHA256";
const WRONG_CODE: &str = "wrong-code";
const TRY_LATER: &str = "try-later";

/// After this long without even a heartbeat, the other side is taken to be gone.
pub(super) const TIMEOUT: Duration = Duration::from_secs(5);
const MAX_LINE_BYTES: usize = 1024;
/// How much text one block holds.
const TEXT_BYTES: usize = 128;
/// A block holds the text and its authentication tag.
const BLOCK_BYTES: usize = TEXT_BYTES + 16;

type SpakeMessage = Hex<33>;
type NoiseMessage = Hex<48>;

/// Why a call did not get through. A refusal during the handshake is not authenticated, so anyone
/// on the network could have forged it.
#[derive(Debug)]
pub(super) enum CallError {
    Unreachable(io::Error),
    /// The connection was cut, or the other end does not speak this protocol.
    Broken,
    WrongCode,
    /// The host has too many wrong codes queued to check this one.
    TryLater,
    /// The host already has a guest.
    Busy,
    /// The other end speaks another version. An older guest's greeting holds its code, unencrypted.
    OtherVersion(Option<Code>),
}

/// The guest's half of the handshake.
pub(super) fn call(stream: TcpStream, code: Code) -> Result<Channel, CallError> {
    set_options(&stream).or(Err(Broken))?;
    let (spake, ours) = start_spake(Seat::Guest, code)?;
    write_line(&stream, &ours)?;
    let theirs = read_line(&stream)?;
    let mut noise = start_noise(Seat::Guest, spake, parse_greeting(&theirs)?, [ours, theirs])?;
    write_noise(&stream, &mut noise)?;
    match read_line(&stream)?.as_str() {
        WRONG_CODE => return Err(WrongCode),
        TRY_LATER => return Err(TryLater),
        answer => read_noise(answer, &mut noise)?,
    }
    Channel::new(stream, noise)
}

/// The host's half of the handshake. `throttle` is told whether the caller knew the code, and may
/// delay the answer. If it returns false, the caller does not learn whether the code was right.
pub(super) fn answer(
    stream: TcpStream,
    code: Code,
    throttle: impl FnOnce(bool) -> bool,
) -> Result<Channel, CallError> {
    set_options(&stream).or(Err(Broken))?;
    let theirs = read_line(&stream)?;
    let their_message = parse_greeting(&theirs).inspect_err(|error| {
        if matches!(error, OtherVersion(_)) {
            let _ = write_line(&stream, &format!("{GREETING} {VERSION} wrong-version"));
        }
    })?;
    let (spake, ours) = start_spake(Seat::Host, code)?;
    write_line(&stream, &ours)?;
    let mut noise = start_noise(Seat::Host, spake, their_message, [theirs, ours])?;
    let is_right = read_noise(&read_line(&stream)?, &mut noise).is_ok();
    if !throttle(is_right) {
        return write_line(&stream, TRY_LATER).and(Err(TryLater));
    }
    if !is_right {
        return write_line(&stream, WRONG_CODE).and(Err(WrongCode));
    }
    write_noise(&stream, &mut noise)?;
    Channel::new(stream, noise)
}

fn set_options(stream: &TcpStream) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(TIMEOUT))?;
    stream.set_write_timeout(Some(TIMEOUT))
}

/// Reads a line of the handshake a byte at a time, because a larger buffer could swallow the start
/// of the encrypted blocks that follow. [`TIMEOUT`] limits each silence, not the whole line.
fn read_line(stream: &TcpStream) -> Result<String, CallError> {
    let line = text_input::read_line(&mut BufReader::with_capacity(1, stream), MAX_LINE_BYTES);
    line.ok().flatten().and_then(Result::ok).ok_or(Broken)
}

fn write_line(mut stream: &TcpStream, line: &str) -> Result<(), CallError> {
    stream.write_all(format!("{line}\n").as_bytes()).or(Err(Broken))
}

/// Returns SPAKE2's state, and the greeting that carries its message to the other end.
fn start_spake(seat: Seat, code: Code) -> Result<(Spake2<Ed25519Group>, String), CallError> {
    let password = Password::new(code.to_string());
    let (guest, host) = (Identity::new(b"battleship guest"), Identity::new(b"battleship host"));
    let (spake, message) = match seat {
        Seat::Guest => Spake2::start_a(&password, &guest, &host),
        Seat::Host => Spake2::start_b(&password, &guest, &host),
    };
    let message: SpakeMessage = Hex(message.try_into().or(Err(Broken))?);
    Ok((spake, format!("{GREETING} {VERSION} {message}")))
}

fn parse_greeting(line: &str) -> Result<SpakeMessage, CallError> {
    match text::first_word(line.strip_prefix(GREETING).ok_or(Broken)?.trim_start()) {
        (VERSION, message) => message.parse().or(Err(Broken)),
        (_, rest) => Err(OtherVersion(rest.parse().ok())),
    }
}

/// Both greetings go into Noise's prologue, so the handshake fails if either was altered.
fn start_noise(
    seat: Seat,
    spake: Spake2<Ed25519Group>,
    their_message: SpakeMessage,
    [guests_greeting, hosts_greeting]: [String; 2],
) -> Result<HandshakeState, CallError> {
    let key = spake.finish(&their_message.0).or(Err(Broken))?.try_into().or(Err(Broken))?;
    let prologue = format!("{guests_greeting}\n{hosts_greeting}\n");
    let build = || {
        let builder = snow::Builder::new(NOISE.parse()?);
        let builder = builder.prologue(prologue.as_bytes())?.psk(0, &key)?;
        if seat == Seat::Guest { builder.build_initiator() } else { builder.build_responder() }
    };
    build().or(Err(Broken))
}

fn write_noise(stream: &TcpStream, noise: &mut HandshakeState) -> Result<(), CallError> {
    let mut message: NoiseMessage = Hex([0; _]);
    noise.write_message(&[], &mut message.0).or(Err(Broken))?;
    write_line(stream, &message.to_string())
}

fn read_noise(line: &str, noise: &mut HandshakeState) -> Result<(), CallError> {
    let message: NoiseMessage = line.parse().or(Err(Broken))?;
    noise.read_message(&message.0, &mut []).map(drop).or(Err(Broken))
}

/// One thread may read a channel while another writes to it. Two threads must not write at once,
/// or their blocks could arrive out of order.
pub(super) struct Channel {
    stream: TcpStream,
    keys: Mutex<TransportState>,
}

impl Channel {
    fn new(stream: TcpStream, noise: HandshakeState) -> Result<Self, CallError> {
        Ok(Self { stream, keys: Mutex::new(noise.into_transport_mode().or(Err(Broken))?) })
    }

    /// The lines that arrive, until the connection ends, falls silent or is tampered with. Empty
    /// lines are padding, and are left out.
    pub(super) fn lines(&self) -> impl Iterator<Item = Result<String, BadLine>> {
        let mut text = BufReader::with_capacity(TEXT_BYTES, self);
        let lines = iter::from_fn(move || text_input::read_line(&mut text, MAX_LINE_BYTES).ok()?);
        lines.filter(|line| line.as_deref() != Ok(""))
    }

    /// If writing fails, the connection is shut down, so that its reader finds that it has ended.
    pub(super) fn write(&self, lines: &str) {
        let blocks = self.encrypt(format!("{lines}\n").into_bytes());
        if !blocks.is_ok_and(|blocks| (&self.stream).write_all(&blocks).is_ok()) {
            self.shut_down();
        }
    }

    pub(super) fn set_write_timeout(&self, timeout: Duration) {
        let _ = self.stream.set_write_timeout(Some(timeout));
    }

    pub(super) fn shut_down(&self) {
        let _ = self.stream.shutdown(Shutdown::Both);
    }

    fn encrypt(&self, mut text: Vec<u8>) -> Result<Vec<u8>, snow::Error> {
        text.resize(text.len().next_multiple_of(TEXT_BYTES), b'\n');
        let mut blocks = vec![0; text.len() / TEXT_BYTES * BLOCK_BYTES];
        for (part, block) in text.chunks(TEXT_BYTES).zip(blocks.chunks_mut(BLOCK_BYTES)) {
            lock(&self.keys).write_message(part, block)?;
        }
        Ok(blocks)
    }
}

impl Read for &Channel {
    /// Reads and decrypts one block. The end of the stream is an error, because otherwise a line
    /// that was cut short would pass for a whole one.
    fn read(&mut self, text: &mut [u8]) -> io::Result<usize> {
        let mut block = [0; BLOCK_BYTES];
        (&self.stream).read_exact(&mut block)?;
        lock(&self.keys).read_message(&block, text).or(Err(io::ErrorKind::InvalidData.into()))
    }
}
