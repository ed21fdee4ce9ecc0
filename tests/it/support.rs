//! Shorthand shared by the tests of the binary.

use std::fs;
use std::path::Path;
use std::process;
use std::time::Duration;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_battleship");

/// Far longer than anything takes. It only turns a hang into a failure.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

/// A temporary folder that is both `BATTLESHIP_HOME` and the working directory.
pub(crate) struct Home(TempDir);

impl Home {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path().join(name), contents).unwrap();
    }

    /// `battleship` with arguments split as a shell would split them, ready to spawn.
    pub(crate) fn process(&self, arguments: &str) -> process::Command {
        let mut command = process::Command::new(BINARY);
        command.args(shlex::split(arguments).unwrap());
        command.env("BATTLESHIP_HOME", self.path()).current_dir(self.path());
        command
    }

    /// The same, ready to run to its end.
    pub(crate) fn battleship(&self, arguments: &str) -> Command {
        let mut command = Command::from_std(self.process(arguments));
        command.timeout(PATIENCE);
        command
    }
}

/// The output of a command that succeeds with nothing on standard error.
#[track_caller]
pub(crate) fn output(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().stderr("").get_output().stdout.clone()).unwrap()
}

#[track_caller]
pub(crate) fn json(command: &mut Command) -> Value {
    serde_json::from_str(&output(command)).unwrap()
}

/// The cause given by a command that fails with this status and one line on standard error.
#[track_caller]
pub(crate) fn failure(command: &mut Command, status: i32) -> String {
    let stderr = command.assert().code(status).get_output().stderr.clone();
    let stderr = String::from_utf8(stderr).unwrap();
    assert_eq!(stderr.lines().count(), 1, "{stderr}");
    stderr.trim_end().strip_prefix("battleship: ").unwrap().to_owned()
}
