//! Lines over one connection, encrypted and authenticated.
//!
//! Text travels in blocks of one size, filled up with newlines, so that a hit looks like a miss.
//! Noise numbers the blocks: one that is altered, repeated or out of order does not open, and the
//! connection ends there as if it had been cut.

use std::io::{self, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use snow::TransportState;

use crate::system::text_input::{self, BadLine};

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

/// Makes a stream send at once, and never block for longer than [`SILENCE`].
pub(super) fn prepare(stream: &TcpStream) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(SILENCE))?;
    stream.set_write_timeout(Some(SILENCE))
}

impl Channel {
    pub(super) fn new(stream: BufReader<TcpStream>, keys: TransportState) -> io::Result<Self> {
        let keys = Arc::new(Mutex::new(keys));
        let outgoing =
            ChannelWriter { stream: stream.get_ref().try_clone()?, keys: Arc::clone(&keys) };
        let incoming =
            ChannelReader(BufReader::with_capacity(TEXT_BYTES, Decrypter { stream, keys }));
        Ok(Self { incoming, outgoing })
    }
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

    pub(super) fn set_patience(&self, patience: Duration) {
        let _ = self.stream.set_write_timeout(Some(patience));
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
