//! An encrypted connection, whose keys come from a join code that never crosses it.
//!
//! ```text
//!   guest                                        host
//!   battleship link 3 SPAKE2_A  ──────────────►
//!                               ◄──────────────  battleship link 3 SPAKE2_B
//!   NOISE_1                     ──────────────►  the one guess is judged here
//!                               ◄──────────────  NOISE_2, or wrong-code
//! ```
//!
//! SPAKE2 gives both ends the same strong key if they began with the same code. Noise takes that
//! key, proves that both have it, and makes the keys of the [`Channel`].
//!
//! Text travels in blocks of one size, filled up with newlines, so that a hit looks like a miss.
//! Noise numbers the blocks: one that is altered, repeated or out of order does not open, and the
//! connection ends there as if it had been cut.

use std::io::{self, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use snow::{HandshakeState, TransportState};
use spake2::{Ed25519Group, Identity, Password, Spake2};

use crate::game::text;
use crate::network::{Code, Hex, Seat};
use crate::system::text_input::{self, BadLine};

/// The first words from each end, which a version follows.
const GREETING: &str = "battleship link";
const VERSION: &str = "3";
const NOISE: &str = "Noise_NNpsk0_25519_ChaChaPoly_SHA256";
const WRONG_VERSION: &str = "wrong-version";
const WRONG_CODE: &str = "wrong-code";
/// The answer of a host who has too many wrong codes to judge this one.
const TRY_LATER: &str = "try-later";

type SpakeMessage = Hex<33>;
type NoiseMessage = Hex<48>;

/// Why a handshake gave no channel. Nothing vouches for what the other end said up to then.
#[derive(Debug)]
pub(super) enum HandshakeError {
    /// It was cut, or is not this protocol.
    Broken,
    WrongCode,
    TryLater,
    /// The other end is another release. An older guest has then sent its code unencrypted.
    OtherVersion(Option<Code>),
}

use HandshakeError::{Broken, OtherVersion, TryLater, WrongCode};

/// The guest's half of the handshake.
pub(super) fn call(stream: TcpStream, code: Code) -> Result<Channel, HandshakeError> {
    let mut handshake = Handshake::on(stream)?;
    let (spake, ours) = start_spake(Seat::Guest, code)?;
    handshake.greet(ours)?;
    let theirs = handshake.read_greeting()?;
    let mut noise = handshake.start_noise(Seat::Guest, spake, theirs)?;
    handshake.write_noise(&mut noise)?;
    match handshake.read()?.as_str() {
        WRONG_CODE => return Err(WrongCode),
        TRY_LATER => return Err(TryLater),
        answer => read_noise(answer, &mut noise)?,
    }
    handshake.finish(noise)
}

/// The host's half of the handshake. `await_turn` is told whether the caller knew the code. The
/// caller learns that only once it returns, and not at all if it returns false.
pub(super) fn answer(
    stream: TcpStream,
    code: Code,
    await_turn: impl FnOnce(bool) -> bool,
) -> Result<Channel, HandshakeError> {
    let mut handshake = Handshake::on(stream)?;
    let theirs = handshake.read_greeting().inspect_err(|error| {
        if matches!(error, OtherVersion(_)) {
            let _ = handshake.write(&format!("{GREETING} {VERSION} {WRONG_VERSION}"));
        }
    })?;
    let (spake, ours) = start_spake(Seat::Host, code)?;
    handshake.greet(ours)?;
    let mut noise = handshake.start_noise(Seat::Host, spake, theirs)?;
    let is_right = read_noise(&handshake.read()?, &mut noise).is_ok();
    if !await_turn(is_right) {
        return handshake.write(TRY_LATER).and(Err(TryLater));
    }
    if !is_right {
        return handshake.write(WRONG_CODE).and(Err(WrongCode));
    }
    handshake.write_noise(&mut noise)?;
    handshake.finish(noise)
}

struct Handshake {
    stream: BufReader<TcpStream>,
    /// Both greetings so far, which Noise then vouches for.
    prologue: String,
}

impl Handshake {
    fn on(stream: TcpStream) -> Result<Self, HandshakeError> {
        stream.set_nodelay(true).or(Err(Broken))?;
        stream.set_read_timeout(Some(SILENCE)).or(Err(Broken))?;
        stream.set_write_timeout(Some(SILENCE)).or(Err(Broken))?;
        Ok(Self { stream: BufReader::new(stream), prologue: String::new() })
    }

    fn read(&mut self) -> Result<String, HandshakeError> {
        let line = text_input::read_line(&mut self.stream, MAX_LINE_BYTES);
        line.ok().flatten().and_then(Result::ok).ok_or(Broken)
    }

    fn write(&mut self, line: &str) -> Result<(), HandshakeError> {
        self.stream.get_mut().write_all(format!("{line}\n").as_bytes()).or(Err(Broken))
    }

    fn greet(&mut self, ours: SpakeMessage) -> Result<(), HandshakeError> {
        let line = format!("{GREETING} {VERSION} {ours}");
        self.prologue += &format!("{line}\n");
        self.write(&line)
    }

    fn read_greeting(&mut self) -> Result<SpakeMessage, HandshakeError> {
        let line = self.read()?;
        self.prologue += &format!("{line}\n");
        match text::first_word(line.strip_prefix(GREETING).ok_or(Broken)?.trim_start()) {
            (VERSION, theirs) => theirs.parse().or(Err(Broken)),
            (_, rest) => Err(OtherVersion(rest.parse().ok())),
        }
    }

    fn start_noise(
        &self,
        seat: Seat,
        spake: Spake2<Ed25519Group>,
        theirs: SpakeMessage,
    ) -> Result<HandshakeState, HandshakeError> {
        let key: [u8; 32] = spake.finish(&theirs.0).or(Err(Broken))?.try_into().or(Err(Broken))?;
        let build = || {
            let builder = snow::Builder::new(NOISE.parse()?);
            let builder = builder.prologue(self.prologue.as_bytes())?.psk(0, &key)?;
            match seat {
                Seat::Guest => builder.build_initiator(),
                Seat::Host => builder.build_responder(),
            }
        };
        build().or(Err(Broken))
    }

    fn write_noise(&mut self, noise: &mut HandshakeState) -> Result<(), HandshakeError> {
        let mut message: NoiseMessage = Hex([0; _]);
        noise.write_message(&[], &mut message.0).or(Err(Broken))?;
        self.write(&message.to_string())
    }

    fn finish(self, noise: HandshakeState) -> Result<Channel, HandshakeError> {
        let keys = Arc::new(Mutex::new(noise.into_transport_mode().or(Err(Broken))?));
        let stream = self.stream.get_ref().try_clone().or(Err(Broken))?;
        let outgoing = ChannelWriter { stream, keys: Arc::clone(&keys) };
        let decrypter = Decrypter { stream: self.stream, keys };
        Ok(Channel {
            incoming: ChannelReader(BufReader::with_capacity(TEXT_BYTES, decrypter)),
            outgoing,
        })
    }
}

fn start_spake(
    seat: Seat,
    code: Code,
) -> Result<(Spake2<Ed25519Group>, SpakeMessage), HandshakeError> {
    let password = Password::new(code.to_string());
    let (guest, host) = (Identity::new(b"battleship guest"), Identity::new(b"battleship host"));
    let (spake, message) = match seat {
        Seat::Guest => Spake2::start_a(&password, &guest, &host),
        Seat::Host => Spake2::start_b(&password, &guest, &host),
    };
    Ok((spake, Hex(message.try_into().or(Err(Broken))?)))
}

fn read_noise(line: &str, noise: &mut HandshakeState) -> Result<(), HandshakeError> {
    let message: NoiseMessage = line.parse().or(Err(Broken))?;
    noise.read_message(&message.0, &mut []).map(drop).or(Err(Broken))
}

/// After this long without even a heartbeat, the other side is gone.
pub(super) const SILENCE: Duration = Duration::from_secs(5);
const MAX_LINE_BYTES: usize = 1024;
const TEXT_BYTES: usize = 128;
/// The text, and the tag that vouches for it.
const BLOCK_BYTES: usize = TEXT_BYTES + 16;

pub(super) struct Channel {
    pub(super) incoming: ChannelReader,
    pub(super) outgoing: ChannelWriter,
}

pub(super) struct ChannelReader(BufReader<Decrypter>);

struct Decrypter {
    stream: BufReader<TcpStream>,
    keys: Arc<Mutex<TransportState>>,
}

pub(super) struct ChannelWriter {
    stream: TcpStream,
    keys: Arc<Mutex<TransportState>>,
}

impl ChannelReader {
    /// The next line, or none once the connection has ended, fallen silent or been tampered with.
    pub(super) fn read(&mut self) -> Option<Result<String, BadLine>> {
        loop {
            match text_input::read_line(&mut self.0, MAX_LINE_BYTES).ok()?? {
                Ok(filling) if filling.is_empty() => {}
                line => return Some(line),
            }
        }
    }

    pub(super) fn shut(&self) {
        let _ = self.0.get_ref().stream.get_ref().shutdown(Shutdown::Both);
    }
}

impl Read for Decrypter {
    /// Reads one block. The end of the stream is an error, or a line cut short would count.
    fn read(&mut self, text: &mut [u8]) -> io::Result<usize> {
        let mut block = [0; BLOCK_BYTES];
        self.stream.read_exact(&mut block)?;
        let mut keys = self.keys.lock().unwrap_or_else(PoisonError::into_inner);
        keys.read_message(&block, text).or(Err(io::ErrorKind::InvalidData.into()))
    }
}

impl ChannelWriter {
    /// If this fails the connection is shut, and whoever reads it finds that it has ended.
    pub(super) fn write(&mut self, lines: &str) {
        let blocks = self.encrypt(format!("{lines}\n").into_bytes());
        if !blocks.is_ok_and(|blocks| self.stream.write_all(&blocks).is_ok()) {
            self.shut();
        }
    }

    pub(super) fn set_timeout(&self, timeout: Duration) {
        let _ = self.stream.set_write_timeout(Some(timeout));
    }

    pub(super) fn shut(&self) {
        let _ = self.stream.shutdown(Shutdown::Both);
    }

    fn encrypt(&self, mut text: Vec<u8>) -> Result<Vec<u8>, snow::Error> {
        text.resize(text.len().next_multiple_of(TEXT_BYTES), b'\n');
        let mut keys = self.keys.lock().unwrap_or_else(PoisonError::into_inner);
        let mut blocks = Vec::new();
        for part in text.chunks(TEXT_BYTES) {
            let mut block = [0; BLOCK_BYTES];
            keys.write_message(part, &mut block)?;
            blocks.extend(block);
        }
        Ok(blocks)
    }
}
