//! The binary in plain mode, typed at and listened to while it runs.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;

use crate::support::{Home, PATIENCE};

/// Dropping it is `kill -9`.
pub(crate) struct Running {
    child: Child,
    lines: Receiver<String>,
    heard: Vec<String>,
}

impl Running {
    pub(crate) fn start(home: &Home, arguments: &str) -> Self {
        Self::spawn(home.process(arguments))
    }

    pub(crate) fn spawn(mut command: Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) =
            (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, lines, heard: Vec::new() }
    }

    /// Each word is a line.
    pub(crate) fn type_in(&mut self, words: &str) -> &mut Self {
        for word in words.split_whitespace() {
            self.type_line(word);
        }
        self
    }

    pub(crate) fn type_line(&mut self, line: &str) -> &mut Self {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
        self
    }

    #[cfg(all(unix, feature = "ssh"))]
    pub(crate) fn signal(&self, signal: rustix::process::Signal) {
        let pid = rustix::process::Pid::from_child(&self.child);
        rustix::process::kill_process(pid, signal).unwrap();
    }

    /// The next line that holds these words.
    #[track_caller]
    pub(crate) fn expect(&mut self, words: &str) -> String {
        while let Ok(line) = self.lines.recv_timeout(PATIENCE) {
            if line.contains(words) {
                return line;
            }
            self.heard.push(line);
        }
        panic!("never heard {words:?} in\n{}", self.heard.join("\n"));
    }

    pub(crate) fn quit(mut self) {
        self.type_in("quit");
        assert!(self.ends().success());
    }

    /// Waits for it to exit, which closes its output.
    #[track_caller]
    pub(crate) fn ends(&mut self) -> ExitStatus {
        loop {
            match self.lines.recv_timeout(PATIENCE) {
                Ok(line) => self.heard.push(line),
                Err(RecvTimeoutError::Disconnected) => return self.child.wait().unwrap(),
                Err(RecvTimeoutError::Timeout) => panic!("never ended:\n{}", self.heard.join("\n")),
            }
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
