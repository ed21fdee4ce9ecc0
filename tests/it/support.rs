//! Shorthand shared by the tests of the binary.

use std::fs;
use std::path::Path;
use std::process;
use std::time::Duration;

use assert_cmd::Command;
use battleship::game::Span;
use serde_json::Value;
use tempfile::TempDir;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_battleship");

/// Far longer than anything takes. It only turns a hang into a failure.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

/// The binary as a `cmd:` bot, to be followed by its arguments. It reads the same on the command
/// line and in a save, from any folder or drive.
pub(crate) fn binary_as_bot() -> String {
    let path = std::path::absolute(BINARY).unwrap().to_str().unwrap().replace('\\', "/");
    format!("cmd:{}", shlex::try_quote(&path).unwrap())
}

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

    /// The text of each saved game, oldest first.
    pub(crate) fn saves(&self) -> Vec<String> {
        let entries = fs::read_dir(self.path().join("games")).into_iter().flatten();
        let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        files.retain(|file| file.extension().is_some_and(|extension| extension == "txt"));
        files.sort();
        files.iter().map(|file| fs::read_to_string(file).unwrap()).collect()
    }

    /// The squares of the computer's ships in the newest game, a ship at a time.
    pub(crate) fn enemy_squares(&self) -> Vec<String> {
        let save = self.saves().pop().unwrap();
        let fleet = save.lines().find_map(|line| line.strip_prefix("fleet 2 ")).unwrap();
        let spans = fleet.split(' ').map(|span| span.parse::<Span>().unwrap());
        spans.flat_map(Span::squares).map(|square| square.to_string()).collect()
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
