//! Plain mode's event loop. The console prints text, and waits for whichever comes first: a typed
//! line, or a reply from the workers that save, think and send for a session.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, BufReader, IsTerminal, Read, Write};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use anyhow::{Result, bail};
use thiserror::Error;

use super::line_reader::{self, Typed};
use crate::game::text;
use crate::services::queue::Queue;
use crate::services::{Machine, Workers};
use crate::session::{DISK_WAIT, Reply, Session, wording};
use crate::store::Store;

/// The most lines of a script that are read ahead. That is more than the longest game has moves.
const MAX_LINES_AHEAD: usize = 1000;

/// The player has typed quit, or the input has ended. This is passed up as an error, and `run`
/// turns it into success.
#[derive(Debug, Error)]
#[error("quit")]
pub(super) struct Quit;

/// Where plain mode reads and writes.
pub(crate) struct Streams {
    /// Taking a byte may block until the player types it.
    pub(crate) input: Box<dyn Iterator<Item = u8> + Send>,
    pub(crate) output: Box<dyn Write>,
    /// Whether a person is typing, as opposed to a script whose lines may come early.
    pub(crate) is_interactive: bool,
}

impl Streams {
    /// This process's standard input and output.
    pub(crate) fn standard() -> Self {
        // Reading from a terminal that was closed gives an error, which counts as the end of input.
        let input = Box::new(BufReader::new(io::stdin()).bytes().map_while(Result::ok));
        Self { input, output: Box::new(io::stdout()), is_interactive: io::stdin().is_terminal() }
    }
}

/// How much input to wait for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reading {
    Nothing,
    NextLine,
    /// Read beyond the lines that are waiting, and quit at once if the input ends or says quit.
    Ahead,
}

/// Writes `?` for every character that is not ASCII.
pub(crate) struct AsciiOnly<W>(pub(crate) W);

impl<W: Write> Write for AsciiOnly<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // In UTF-8, the bytes from 0x80 to 0xBF only continue a character.
        let starts = bytes.iter().filter(|byte| !(0x80..=0xBF).contains(*byte));
        let ascii = Vec::from_iter(starts.map(|&byte| if byte.is_ascii() { byte } else { b'?' }));
        self.0.write_all(&ascii).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Everything that can wake the console. It all arrives on one channel.
enum Arrival {
    Typed(io::Result<Typed>),
    Reply(Reply),
    /// A server is disconnecting the player.
    Stop,
}

pub(super) struct Console {
    pub(super) workers: Workers,
    pub(super) is_interactive: bool,
    pub(super) is_ascii: bool,
    output: RefCell<Box<dyn Write>>,
    /// Reads a line on another thread, and only when asked to, so endless input takes no memory.
    reader: Queue<Box<dyn Iterator<Item = char> + Send>>,
    /// Whether the reader has been asked for a line that has not yet arrived.
    is_reading: bool,
    /// Whether the input has ended or the player is being disconnected, so that nobody can be
    /// asked.
    is_closed: bool,
    sender: Sender<Arrival>,
    arrivals: Receiver<Arrival>,
    /// Lines that have been read and not yet taken.
    pub(super) lines_ahead: VecDeque<Typed>,
}

impl Console {
    pub(super) fn new(
        Streams { input, output, is_interactive }: Streams,
        store: Store,
        machine: &Arc<dyn Machine>,
        is_ascii: bool,
    ) -> Self {
        let (sender, arrivals) = mpsc::channel();
        let stop = sender.clone();
        machine.on_leaving(Box::new(move || drop(stop.send(Arrival::Stop))));
        Self {
            workers: Workers::new(store, machine),
            is_interactive,
            is_ascii,
            output: RefCell::new(if is_ascii { Box::new(AsciiOnly(output)) } else { output }),
            reader: Queue::new(machine, Box::new(line_reader::decode(input))),
            is_reading: false,
            is_closed: false,
            sender,
            arrivals,
            lines_ahead: VecDeque::new(),
        }
    }

    pub(super) fn say(&self, text: impl Display) -> Result<()> {
        self.write(&format!("{text}\n"))
    }

    /// Rings the bell for a person, but puts nothing in a script's output.
    pub(super) fn ring(&self) -> Result<()> {
        if self.is_interactive { self.write("\x07") } else { Ok(()) }
    }

    fn write(&self, text: &str) -> Result<()> {
        let mut output = self.output.borrow_mut();
        output.write_all(text.as_bytes())?;
        Ok(output.flush()?)
    }

    pub(super) fn say_all(&self, texts: impl IntoIterator<Item = impl Display>) -> Result<()> {
        texts.into_iter().try_for_each(|text| self.say(text))
    }

    /// Prompts until the player types a line that can be used.
    pub(super) fn ask(&mut self, prompt: &str) -> Result<String> {
        self.ask_during(prompt, None)
    }

    /// Like [`Self::ask`], but passes any replies that arrive meanwhile to the session.
    pub(super) fn ask_during(
        &mut self,
        prompt: &str,
        mut session: Option<&mut Session>,
    ) -> Result<String> {
        loop {
            self.say(prompt)?;
            while self.lines_ahead.is_empty() {
                self.wait(session.as_deref_mut(), Reading::NextLine)?;
            }
            if let Some(line) = self.take()? {
                return Ok(line);
            }
        }
    }

    /// Takes the next line that was read. If that line cannot be used, this prints why and returns
    /// `None`.
    pub(super) fn take(&mut self) -> Result<Option<String>> {
        match self.lines_ahead.pop_front() {
            Some(Typed::Quit | Typed::End) => bail!(Quit),
            Some(Typed::Line(line)) => Ok(Some(line)),
            Some(Typed::Bad(cause)) => self.say(wording::sentence(&cause)).map(|()| None),
            None => Ok(None),
        }
    }

    /// Waits for one thing to happen: a reply, or a line.
    pub(super) fn wait(&mut self, session: Option<&mut Session>, reading: Reading) -> Result<()> {
        let wanted = match (reading, self.lines_ahead.back()) {
            (Reading::Nothing, _) => 0,
            (Reading::NextLine, _) => 1,
            (Reading::Ahead, Some(Typed::Quit | Typed::End)) => bail!(Quit),
            (Reading::Ahead, _) => MAX_LINES_AHEAD,
        };
        if self.lines_ahead.len() < wanted && !self.is_reading {
            self.is_reading = true;
            let sender = self.sender.clone();
            self.reader
                .run(move |chars| drop(sender.send(Arrival::Typed(line_reader::read_line(chars)))));
        }
        let arrival = self.arrivals.recv()?;
        self.deliver(arrival, session)
    }

    /// Carries out the session's requests until the game is saved and the bot has answered.
    pub(super) fn finish_work(&mut self, session: &mut Session) -> Result<()> {
        loop {
            let requests = session.take_requests();
            if requests.is_empty() {
                return Ok(());
            }
            for request in requests {
                let sender = self.sender.clone();
                self.workers
                    .perform(request, move |reply| drop(sender.send(Arrival::Reply(reply))));
            }
            let disk_wait = if session.is_unsaved() { Duration::ZERO } else { DISK_WAIT };
            if !self.workers.finish_work(disk_wait) {
                session.give_up_on_disk();
            }
            while let Ok(arrival) = self.arrivals.try_recv() {
                self.deliver(arrival, Some(session))?;
            }
        }
    }

    /// Whether the game may be left: it is saved, or the player says to leave it anyway.
    pub(super) fn may_leave(&mut self, session: &mut Session) -> Result<bool> {
        if session.would_be_lost() {
            // `finish_work` does not wait for the disk after a failed save, so that failure is
            // forgotten before this last try. If the try fails too, the session notes it again.
            session.accept_loss();
            session.save_again();
            self.finish_work(session)?;
        }
        if !session.would_be_lost() {
            return Ok(true);
        }
        let question = "This game is not saved. Type yes to leave it anyway, or no to stay.";
        Ok(matches!(text::fold(&self.ask_during(question, Some(session))?).as_str(), "y" | "yes"))
    }

    /// Whether play goes on after this error, because the player quit and then chose to stay.
    pub(super) fn stays(&mut self, error: &anyhow::Error, session: &mut Session) -> Result<bool> {
        Ok(error.is::<Quit>() && !self.is_closed && !self.may_leave(session)?)
    }

    fn deliver(&mut self, arrival: Arrival, session: Option<&mut Session>) -> Result<()> {
        self.is_closed |= matches!(arrival, Arrival::Stop | Arrival::Typed(Ok(Typed::End)));
        match (arrival, session) {
            (Arrival::Typed(typed), _) => {
                self.is_reading = false;
                self.lines_ahead.push_back(typed?);
            }
            (Arrival::Reply(reply), Some(session)) => session.receive(reply),
            (Arrival::Reply(_), None) => {}
            (Arrival::Stop, _) => bail!(Quit),
        }
        Ok(())
    }
}
