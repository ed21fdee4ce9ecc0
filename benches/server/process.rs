//! The server's process, and what it uses.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use rustix::process::{Pid, Signal, kill_process};

use crate::client;

/// A long soak uses more keys than a server usually keeps.
const SERVE: &str = "serve --bind 127.0.0.1 --port 0 --max-per-address 2000 --max-connections 2000 \
                     --max-keys 65536";
/// The unit of the times in `/proc`.
const TICK: Duration = Duration::from_millis(10);

pub(crate) struct Server {
    process: Child,
    pub(crate) address: SocketAddr,
    /// Gathers the lines of the log that tell of something wrong.
    troubles: Option<JoinHandle<Vec<String>>>,
}

impl Server {
    pub(crate) fn start(home: &Path) -> Result<Self> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_battleship"));
        command.args(SERVE.split(' ')).env("BATTLESHIP_HOME", home).stdout(Stdio::piped());
        let mut process = command.spawn()?;
        let log = BufReader::new(process.stdout.take().context("no log")?);
        let mut log = log.lines().map_while(Result::ok);
        let port =
            log.find_map(|line| line.strip_prefix("ssh -p ")?.split(' ').next()?.parse().ok());
        let is_trouble =
            |line: &String| ["cannot", "panic", "cut off"].iter().any(|word| line.contains(word));
        let troubles = Some(thread::spawn(move || log.filter(is_trouble).collect()));
        Ok(Self { process, address: ([127, 0, 0, 1], port.context("no port")?).into(), troubles })
    }

    /// Returns the troubles that it logged.
    pub(crate) async fn stop(mut self, signal: Signal) -> Result<Vec<String>> {
        kill_process(Pid::from_child(&self.process), signal)?;
        while self.process.try_wait()?.is_none() {
            tokio::time::sleep(TICK).await;
        }
        self.troubles.take().context("no log")?.join().map_err(|_| anyhow!("the log was lost"))
    }

    pub(crate) fn kilobytes(&self) -> Result<usize> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
        Ok(line.context("no VmRSS")?.trim_end_matches("kB").trim().parse()?)
    }

    /// Of its threads, `task`, or its file descriptors, `fd`.
    pub(crate) fn count(&self, folder: &str) -> Result<usize> {
        Ok(fs::read_dir(format!("/proc/{}/{folder}", self.process.id()))?.count())
    }

    pub(crate) fn cpu_time(&self) -> Result<Duration> {
        cpu_time(self.process.id())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub(crate) fn cpu_time(process: u32) -> Result<Duration> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat"))?;
    let user_and_system = stat.split(' ').skip(13).take(2).map(str::parse::<u32>);
    Ok(TICK * user_and_system.sum::<Result<u32, _>>()?)
}

/// The text of all of a key's saves.
pub(crate) fn saves(home: &Path, key: u16) -> String {
    let fingerprint = client::key(key).fingerprint(Default::default()).to_string();
    let folder = home.join("server/players").join(fingerprint.replace(':', "-").replace('/', "_"));
    let files = fs::read_dir(folder.join("games")).into_iter().flatten().flatten();
    let saves =
        files.map(|file| file.path()).filter(|file| file.extension() == Some("txt".as_ref()));
    saves.filter_map(|file| fs::read_to_string(file).ok()).collect()
}
