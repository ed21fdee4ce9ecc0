//! A visitor's game, on a thread of its own, and the ways that it can end.

use std::net::SocketAddr;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Weak};
use std::time::Duration;
use std::{io, thread};

use anyhow::{Context, Result};
use russh::ChannelWriteHalf;
use russh::server::Msg;
use tokio::runtime::Handle;
use tokio::sync::{oneshot, watch};
use tokio::time::{self, Instant};

use super::Server;
use super::handler::Request;
use super::places::Place;
use super::switchboard::Caller;
use super::visit::{Stop, Visit};
use super::visitor::{Exit, FarTerminal, Output, Visitor};
use crate::session::wording;

const STANDARD_ERROR: u32 = 1;
/// How long a game that is told to stop has to save and give the terminal back.
const STOP_WAIT: Duration = Duration::from_secs(3);

pub(super) struct Stay {
    visit: Arc<Visit>,
    channel: Arc<ChannelWriteHalf<Msg>>,
    last_input: watch::Receiver<Instant>,
    /// There is none once the game has returned.
    exit: Option<oneshot::Receiver<Exit>>,
    line_end: &'static str,
    is_kept: bool,
}

impl Stay {
    /// `local` is the address that the visitor called.
    pub(super) fn begin(
        server: &Server,
        request: Request,
        place: Place,
        local: SocketAddr,
    ) -> Result<Self> {
        let Request { identity, command, window, variables, input, last_input, channel } = request;
        let folder = server.folders.for_visitor(identity).context("cannot make a folder")?;
        let (home, warning) = (server.folders.home(&folder), folder.warning());
        let local = SocketAddr::new(local.ip().to_canonical(), local.port());
        let caller = Caller {
            switchboard: Arc::clone(&server.switchboard),
            folder: folder.path().into(),
            origin: place.origin,
            server: server.public.clone().unwrap_or(local.into()),
        };
        let (visit, channel) = (Arc::new(Visit::new(caller, (folder, place))), Arc::new(channel));
        let output = output(Arc::clone(&channel), Arc::downgrade(&visit), server.limits.stall_time);
        let visitor = Visitor {
            command,
            home,
            machine: visit.clone(),
            notice: warning.map(String::from),
            terminal: FarTerminal { window, variables, input, output },
        };
        let exit = Some(spawn(server.play, visitor, Arc::clone(&visit))?);
        let line_end = if window.is_some() { "\r\n" } else { "\n" };
        Ok(Self { visit, channel, last_input, exit, line_end, is_kept: warning.is_none() })
    }

    /// Waits for the game to end, or ends it, and then closes the channel.
    pub(super) async fn watch(&mut self, server: &Server) -> Stop {
        let idle = idle(self.last_input.clone(), server.limits.idle_time);
        let (cause, exit) = tokio::select! {
            exit = self.exit() => (Stop::Finished, exit),
            () = idle => (Stop::Idle, Exit::default()),
            () = server.closing() => (Stop::Shutdown, Exit::default()),
        };
        let stop = self.end(cause).await;
        let exit = match self.explain(stop, server) {
            Some(words) => Exit { status: 1, complaint: Some(words) },
            None => exit,
        };
        if stop != Stop::Stalled {
            let _ = time::timeout(server.limits.stall_time, self.close(exit)).await;
        }
        stop
    }

    /// Stops the game, waits for it to save, and returns the first cause that there was.
    pub(super) async fn end(&mut self, cause: Stop) -> Stop {
        self.visit.stop(cause);
        let _ = time::timeout(STOP_WAIT, self.exit()).await;
        self.visit.stopped().unwrap_or(cause)
    }

    async fn exit(&mut self) -> Exit {
        let Some(exit) = &mut self.exit else { return Exit::default() };
        let exit = exit.await.unwrap_or_default();
        self.exit = None;
        exit
    }

    /// What to tell a visitor who did not choose to leave.
    fn explain(&self, stop: Stop, server: &Server) -> Option<String> {
        let cause = match stop {
            Stop::Finished | Stop::Disconnected | Stop::Stalled => return None,
            Stop::Idle => format!("Nothing was typed for {}.", span(server.limits.idle_time)),
            Stop::Shutdown => "The server is shutting down.".into(),
            Stop::Panic => "The game has crashed. Sorry.".into(),
        };
        let comfort = if self.is_kept { " Your games are saved." } else { "" };
        Some(format!("{cause}{comfort}"))
    }

    async fn close(&self, Exit { status, complaint }: Exit) -> Result<(), russh::Error> {
        if let Some(complaint) = complaint {
            let line = format!("{complaint}{}", self.line_end);
            self.channel.extended_data_bytes(STANDARD_ERROR, line).await?;
        }
        self.channel.exit_status(status.into()).await?;
        self.channel.eof().await?;
        self.channel.close().await
    }
}

/// A panic in russh ends a connection's task without a word, and its game must not outlive it.
impl Drop for Stay {
    fn drop(&mut self) {
        self.visit.stop(Stop::Disconnected);
    }
}

fn spawn(
    play: fn(Visitor) -> Exit,
    visitor: Visitor,
    visit: Arc<Visit>,
) -> Result<oneshot::Receiver<Exit>> {
    let (sender, exit) = oneshot::channel();
    let game = move || match panic::catch_unwind(AssertUnwindSafe(|| play(visitor))) {
        Ok(exit) => drop(sender.send(exit)),
        Err(_) => visit.stop(Stop::Panic),
    };
    thread::Builder::new().spawn(game).context("cannot start a thread")?;
    Ok(exit)
}

/// A write waits for the client, on the game's own thread, and nothing piles up.
fn output(channel: Arc<ChannelWriteHalf<Msg>>, visit: Weak<Visit>, stall_time: Duration) -> Output {
    let runtime = Handle::current();
    Output::new(move |bytes| {
        let is_heard = |visit: &Arc<Visit>| {
            !matches!(visit.stopped(), Some(Stop::Stalled | Stop::Disconnected))
        };
        let visit = visit.upgrade().filter(is_heard).ok_or(io::ErrorKind::BrokenPipe)?;
        let send = async { time::timeout(stall_time, channel.data_bytes(bytes.to_vec())).await };
        let cause = match runtime.block_on(send) {
            Ok(Ok(())) => return Ok(()),
            Ok(Err(_)) => Stop::Disconnected,
            Err(_) => Stop::Stalled,
        };
        visit.stop(cause);
        Err(io::ErrorKind::BrokenPipe.into())
    })
}

/// Returns once nothing has been typed for this long.
async fn idle(last_input: watch::Receiver<Instant>, limit: Duration) {
    loop {
        let silence = last_input.borrow().elapsed();
        let Some(left) = limit.checked_sub(silence) else { return };
        time::sleep(left).await;
    }
}

fn span(time: Duration) -> String {
    match time.as_secs() as usize {
        seconds if seconds % 60 == 0 => wording::count(seconds / 60, "minute"),
        seconds => wording::count(seconds, "second"),
    }
}
