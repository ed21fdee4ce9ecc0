//! Turning a join code into keys, without the code crossing the link.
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

use std::io::{BufReader, Write};
use std::net::TcpStream;

use snow::HandshakeState;
use spake2::{Ed25519Group, Identity, Password, Spake2};

use super::channel::{self, Channel};
use crate::game::text;
use crate::network::{Code, Hex, Seat};
use crate::system::text_input;

/// The first words from each end, which a version follows.
const GREETING: &str = "battleship link";
const VERSION: &str = "3";
const NOISE: &str = "Noise_NNpsk0_25519_ChaChaPoly_SHA256";
const WRONG_VERSION: &str = "wrong-version";
const WRONG_CODE: &str = "wrong-code";
const MAX_LINE_BYTES: usize = 256;

type SpakeMessage = Hex<33>;
type NoiseMessage = Hex<48>;

/// Why a handshake gave no channel. Nothing vouches for what the other end said up to then.
#[derive(Debug)]
pub(super) enum HandshakeError {
    /// It was cut, or is not this protocol.
    Broken,
    WrongCode,
    /// The other end is another release. An older guest has then sent its code in the clear.
    OtherVersion {
        exposed: Option<Code>,
    },
}

use HandshakeError::{Broken, OtherVersion, WrongCode};

/// The guest's half.
pub(super) fn call(stream: TcpStream, code: Code) -> Result<Channel, HandshakeError> {
    let mut handshake = Handshake::on(stream)?;
    let (spake, ours) = start_spake(Seat::Guest, code)?;
    handshake.greet(ours)?;
    let theirs = match handshake.read_greeting()? {
        Greeting::Ours(theirs) => theirs,
        Greeting::Other { rest } if rest == WRONG_VERSION => {
            return Err(OtherVersion { exposed: None });
        }
        Greeting::Other { .. } => return Err(Broken),
    };
    let mut noise = handshake.start_noise(Seat::Guest, spake, theirs)?;
    handshake.write_noise(&mut noise)?;
    match handshake.read()?.as_str() {
        WRONG_CODE => return Err(WrongCode),
        answer => read_noise(answer, &mut noise)?,
    }
    handshake.finish(noise)
}

/// The host's half. `pause` is told whether the caller knew the code, and the caller learns nothing
/// of that until it returns.
pub(super) fn answer(
    stream: TcpStream,
    code: impl FnOnce() -> Code,
    pause: impl FnOnce(bool),
) -> Result<Channel, HandshakeError> {
    let mut handshake = Handshake::on(stream)?;
    let theirs = match handshake.read_greeting()? {
        Greeting::Ours(theirs) => theirs,
        Greeting::Other { rest } => {
            // The code is exposed whether or not the caller stays for the answer.
            let _ = handshake.write(&format!("{GREETING} {VERSION} {WRONG_VERSION}"));
            return Err(OtherVersion { exposed: rest.parse().ok() });
        }
    };
    let (spake, ours) = start_spake(Seat::Host, code())?;
    handshake.greet(ours)?;
    let mut noise = handshake.start_noise(Seat::Host, spake, theirs)?;
    let is_right = read_noise(&handshake.read()?, &mut noise).is_ok();
    pause(is_right);
    if !is_right {
        handshake.write(WRONG_CODE)?;
        return Err(WrongCode);
    }
    handshake.write_noise(&mut noise)?;
    handshake.finish(noise)
}

enum Greeting {
    Ours(SpakeMessage),
    /// With what follows the version.
    Other {
        rest: String,
    },
}

struct Handshake {
    stream: BufReader<TcpStream>,
    /// Both greetings so far, which Noise then vouches for.
    prologue: String,
}

impl Handshake {
    fn on(stream: TcpStream) -> Result<Self, HandshakeError> {
        channel::prepare(&stream).or(Err(Broken))?;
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

    fn read_greeting(&mut self) -> Result<Greeting, HandshakeError> {
        let line = self.read()?;
        self.prologue += &format!("{line}\n");
        match text::first_word(line.strip_prefix(GREETING).ok_or(Broken)?.trim_start()) {
            (VERSION, theirs) => theirs.parse().map(Greeting::Ours).or(Err(Broken)),
            (_, rest) => Ok(Greeting::Other { rest: rest.into() }),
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
        let keys = noise.into_transport_mode().or(Err(Broken))?;
        Channel::new(self.stream, keys).or(Err(Broken))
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
