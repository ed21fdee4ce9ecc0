//! One admitted connection at a time: its lines, its heartbeat and its end.

use std::io::{self, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use crate::io::text_input::{self, BadLine};
use crate::session::network::protocol::{Connection, LinkEvent};

const MAX_LINE_BYTES: usize = 1024;
const HEARTBEAT: Duration = Duration::from_secs(1);
/// After this long without even a heartbeat, the other side is gone.
pub(super) const SILENCE: Duration = Duration::from_secs(5);
const GOODBYE_WAIT: Duration = Duration::from_millis(300);

/// A socket that carries lines and never blocks for longer than [`SILENCE`].
pub(super) struct Socket(BufReader<EofIsError>);

/// Takes the end of a stream for an error. Otherwise a line cut short would count, and `fire 1 A10`
/// could arrive as `fire 1 A1`.
struct EofIsError(TcpStream);

impl Read for EofIsError {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.read(buffer)? {
            0 => Err(io::ErrorKind::UnexpectedEof.into()),
            bytes => Ok(bytes),
        }
    }
}

impl Socket {
    pub(super) fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(SILENCE))?;
        stream.set_write_timeout(Some(SILENCE))?;
        Ok(Self(BufReader::new(EofIsError(stream))))
    }

    /// The next line, or none once the connection has ended or fallen silent.
    pub(super) fn read(&mut self) -> Option<Result<String, BadLine>> {
        text_input::read_line(&mut self.0, MAX_LINE_BYTES).ok().flatten()
    }

    pub(super) fn write(&self, line: &str) -> io::Result<()> {
        write_line(self.stream(), line)
    }

    fn stream(&self) -> &TcpStream {
        &self.0.get_ref().0
    }
}

fn write_line(mut stream: &TcpStream, line: &str) -> io::Result<()> {
    stream.write_all(format!("{line}\n").as_bytes())
}

pub(super) struct SharedLink {
    state: Mutex<LinkState>,
    changed: Condvar,
    report: Box<dyn Fn(LinkEvent) + Send + Sync>,
}

#[derive(Default)]
struct LinkState {
    stream: Option<TcpStream>,
    connections: u64,
    closed: bool,
}

impl SharedLink {
    pub(super) fn new(report: Box<dyn Fn(LinkEvent) + Send + Sync>) -> Self {
        Self { state: Mutex::default(), changed: Condvar::new(), report }
    }

    pub(super) fn report(&self, event: LinkEvent) {
        (self.report)(event);
    }

    pub(super) fn is_closed(&self) -> bool {
        self.state().closed
    }

    /// Makes this the link's connection, unless it has one.
    pub(super) fn claim(&self, socket: &Socket) -> Option<Connection> {
        let mut state = self.state();
        if state.closed || state.stream.is_some() {
            return None;
        }
        state.stream = Some(socket.stream().try_clone().ok()?);
        state.connections += 1;
        Some(Connection(state.connections))
    }

    /// Reports a claimed connection's lines until it ends.
    pub(super) fn serve(&self, mut socket: Socket, connection: Connection) {
        self.report(LinkEvent::Up(connection));
        let (alive, ended) = mpsc::channel::<()>();
        thread::scope(|scope| {
            scope.spawn(move || {
                while ended.recv_timeout(HEARTBEAT) == Err(mpsc::RecvTimeoutError::Timeout) {
                    self.send(connection, "ping");
                }
            });
            let end = loop {
                match socket.read() {
                    None => break LinkEvent::Dropped,
                    Some(Err(bad)) => break LinkEvent::Garbled(bad.to_string()),
                    Some(Ok(line)) if line == "bye" => break LinkEvent::Left,
                    Some(Ok(line)) if line == "ping" => {}
                    Some(Ok(line)) => self.report(LinkEvent::Line(line)),
                }
            };
            let _ = socket.stream().shutdown(Shutdown::Both);
            self.report(end);
            drop(alive);
        });
        self.state().stream = None;
        self.changed.notify_all();
    }

    pub(super) fn send(&self, connection: Connection, lines: &str) {
        let state = self.state();
        let current = state.stream.as_ref().filter(|_| state.connections == connection.0);
        if let Some(stream) = current.filter(|stream| write_line(stream, lines).is_err()) {
            // The reading thread then finds the connection ended, and says so.
            let _ = stream.shutdown(Shutdown::Both);
        }
    }

    /// Waits a moment for the other side to hang up first, because closing a socket with unread
    /// lines in it can discard the last ones sent.
    pub(super) fn close(&self) {
        let mut state = self.state();
        state.closed = true;
        if let Some(stream) = &state.stream {
            let _ = stream.set_write_timeout(Some(GOODBYE_WAIT));
            let _ = write_line(stream, "bye");
        }
        let waited =
            self.changed.wait_timeout_while(state, GOODBYE_WAIT, |now| now.stream.is_some());
        if let Some(stream) = &waited.unwrap_or_else(PoisonError::into_inner).0.stream {
            let _ = stream.shutdown(Shutdown::Both);
        }
    }

    fn state(&self) -> MutexGuard<'_, LinkState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
