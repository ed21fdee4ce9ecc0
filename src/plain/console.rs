//! Input and output, and the replies that arrive between lines.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, BufRead, Write};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use anyhow::{Result, bail};
use thiserror::Error;

use super::Streams;
use super::line_reader::LineReader;
use crate::game::text;
use crate::services::queue::Queue;
use crate::services::{Machine, Workers};
use crate::session::{DISK_WAIT, Reply, Session, wording};
use crate::store::Store;
use crate::system::text_input::BadLine;

/// More than the moves of the longest game.
const MAX_LINES_AHEAD: usize = 1000;

/// The player has typed quit, or the input has ended. This is passed up as an error, and `run`
/// turns it into success.
#[derive(Debug, Error)]
#[error("quit")]
pub(super) struct Quit;

/// What came of reading a line.
#[derive(Debug)]
pub(super) enum Typed {
    Line(String),
    Bad(BadLine),
    Quit,
    End,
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

enum Arrival {
    Typed(Typed),
    Reply(Reply),
    Unreadable(io::Error),
    /// A server is ending the visit.
    Stop,
}

struct Reader {
    input: Box<dyn BufRead + Send>,
    lines: LineReader,
}

pub(super) struct Console {
    workers: Workers,
    sender: Sender<Arrival>,
    /// Reads a line only when asked to, so endless input takes no memory.
    reader: Queue<Reader>,
    output: RefCell<Box<dyn Write>>,
    is_interactive: bool,
    is_reading: bool,
    /// Whether the input has ended or a server is ending the visit, so that nobody can be asked.
    is_closed: bool,
    arrivals: Receiver<Arrival>,
    /// Lines that have been read and not yet taken.
    lines_ahead: VecDeque<Typed>,
    ascii: bool,
}

impl Console {
    pub(super) fn new(
        streams: Streams,
        store: Store,
        machine: &Arc<dyn Machine>,
        ascii: bool,
    ) -> Self {
        let Streams { input, output, is_interactive } = streams;
        let (sender, arrivals) = mpsc::channel();
        let stop = sender.clone();
        machine.on_leaving(Box::new(move || drop(stop.send(Arrival::Stop))));
        let reader = Reader { input, lines: LineReader::default() };
        Self {
            workers: Workers::new(store, machine),
            sender,
            reader: Queue::new(machine, reader),
            output: RefCell::new(if ascii { Box::new(AsciiOnly(output)) } else { output }),
            is_interactive,
            is_reading: false,
            is_closed: false,
            arrivals,
            lines_ahead: VecDeque::new(),
            ascii,
        }
    }

    pub(super) fn is_interactive(&self) -> bool {
        self.is_interactive
    }

    pub(super) fn is_ascii(&self) -> bool {
        self.ascii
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

    /// Prompts until there is a line, outside any game.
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

    pub(super) fn peek(&self) -> Option<&Typed> {
        self.lines_ahead.front()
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
            self.reader.run(move |reader| drop(sender.send(read(reader))));
        }
        let arrival = self.arrivals.recv()?;
        self.deliver(arrival, session)
    }

    /// Carries out the session's requests until the game is saved and the bot has answered.
    pub(super) fn serve(&mut self, session: &mut Session) -> Result<()> {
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
            let patience = if session.is_unsaved() { Duration::ZERO } else { DISK_WAIT };
            if !self.workers.finish_work(patience) {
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
            // `serve` waits for the disk only while the game counts as saved, so the flag is
            // cleared for this try. Another failure sets it again.
            session.accept_loss();
            session.save_again();
            self.serve(session)?;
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

    /// Fails if any game could not be saved.
    pub(super) fn finish(&self) -> Result<()> {
        self.workers.finish_saving()
    }

    fn deliver(&mut self, arrival: Arrival, session: Option<&mut Session>) -> Result<()> {
        self.is_closed |= matches!(arrival, Arrival::Stop | Arrival::Typed(Typed::End));
        match (arrival, session) {
            (Arrival::Typed(typed), _) => {
                self.is_reading = false;
                self.lines_ahead.push_back(typed);
            }
            (Arrival::Reply(reply), Some(session)) => session.receive(reply),
            (Arrival::Reply(_), None) => {}
            (Arrival::Unreadable(error), _) => bail!(error),
            (Arrival::Stop, _) => bail!(Quit),
        }
        Ok(())
    }
}

fn read(Reader { input, lines }: &mut Reader) -> Arrival {
    Arrival::Typed(match lines.read(input) {
        Ok(Some(Ok(line))) if matches!(text::fold(&line).as_str(), "quit" | "q" | "exit") => {
            Typed::Quit
        }
        Ok(Some(Ok(line))) => Typed::Line(text::clean(&line)),
        Ok(Some(Err(bad))) => Typed::Bad(bad),
        Err(error) if error.kind() == io::ErrorKind::Other => return Arrival::Unreadable(error),
        // Reading from a closed terminal gives an operating system error.
        Ok(None) | Err(_) => Typed::End,
    })
}
