//! Making sure that no program, and nothing that it started, outlives its referee.
//!
//! Each program runs as the leader of a process group of its own, so one signal reaches it and all
//! its descendants.

use std::process::{Child, Command, ExitStatus};
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{io, thread};

use crate::system::lock;

/// How long a program gets to exit by itself, perhaps saving what it has learned.
pub(super) const EXIT_WAIT: Duration = Duration::from_millis(500);
const POLL_INTERVAL: Duration = Duration::from_millis(2);

/// The process id of each living group's leader. The list is global so that a signal, or an exit
/// that runs no destructors, can still find every program.
static LEADERS: Mutex<Vec<u32>> = Mutex::new(Vec::new());

/// A process and its descendants, which are all killed when this is dropped.
#[derive(Debug)]
pub(super) struct ProcessGroup {
    pub(super) leader: Child,
}

impl ProcessGroup {
    pub(super) fn spawn(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        // The list is locked first, so that a signal cannot miss a program that has just started.
        let mut leaders = lock(&LEADERS);
        let leader = command.spawn()?;
        leaders.push(leader.id());
        Ok(Self { leader })
    }

    /// Waits a while for the leader to exit, and then kills whatever is left. Returns how the
    /// leader exited, if it did so by itself.
    pub(super) fn end(&mut self, wait: Duration) -> Option<ExitStatus> {
        let deadline = Instant::now() + wait;
        let status = loop {
            match self.leader.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(POLL_INTERVAL),
                status => break status.ok().flatten(),
            }
        };
        // The group is killed only once, because its id may later be given to another process.
        lock(&LEADERS).extract_if(.., |leader| *leader == self.leader.id()).for_each(kill);
        // The leader may have left its group, so it is also killed directly. These calls fail only
        // if it is already gone.
        let _ = self.leader.kill();
        let _ = self.leader.wait();
        status
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.end(EXIT_WAIT);
    }
}

/// Kills every program, for an exit that will not drop their runners. A thread that is waiting
/// for an answer gets a forfeit.
pub(crate) fn kill_all() {
    lock(&LEADERS).iter().copied().for_each(kill);
}

/// Makes the signals that end this process kill every program first. Being in groups of their own,
/// the programs do not hear the terminal's Ctrl-C.
#[cfg(unix)]
pub(crate) fn kill_all_on_signal() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            // The lock is held until this process dies. Otherwise another thread could see its
            // program crash, and start a new one.
            let leaders = lock(&LEADERS);
            leaders.iter().copied().for_each(kill);
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

/// Windows sends Ctrl-C to every process on the console, so there is nothing to arrange.
#[cfg(not(unix))]
pub(crate) fn kill_all_on_signal() -> io::Result<()> {
    Ok(())
}

#[cfg(unix)]
fn kill(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};

    if let Some(group) = leader.try_into().ok().and_then(Pid::from_raw) {
        // This fails only if the group is already empty.
        let _ = kill_process_group(group, Signal::KILL);
    }
}

#[cfg(not(unix))]
fn kill(leader: u32) {
    // This fails if the leader is already gone, since Windows then cannot find its descendants.
    let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &leader.to_string()]).output();
}
