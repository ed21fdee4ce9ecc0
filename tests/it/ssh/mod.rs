//! The real server on 127.0.0.1, visited with OpenSSH's `ssh` and with russh's client.

mod client;
mod club;
mod keeping;
mod keys;
mod limits;
mod meeting;
mod playing;
mod refusals;
mod running;

use std::fs;
use std::net::SocketAddr;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;

use portable_pty::PtySize;
use russh::keys::ssh_key::LineEnding;
use rustix::process::Signal;

use crate::running::Running;
use crate::support::{BINARY, Home, PATIENCE, failure, output};
use crate::terminal::Window;
use client::Client;

/// A visitor is known by the number of their key.
const ANN: Option<u16> = Some(1);
const BOB: Option<u16> = Some(2);
const CAT: Option<u16> = Some(3);
const GUEST: Option<u16> = None;

const SERVE: &str = "serve --bind 127.0.0.1 --port 0";
const MINI_GAME: &str = "play --rules mini --layout random";

struct Server {
    process: Running,
    address: SocketAddr,
    fingerprint: String,
    home: Home,
}

impl Server {
    fn start(flags: &str) -> Self {
        Self::start_in(Home::new(), flags)
    }

    fn start_in(home: Home, flags: &str) -> Self {
        let process = Running::start(&home, &format!("{SERVE} {flags}"));
        Self::announced(process, home)
    }

    /// Starts it from a shell, after this command.
    fn start_after(command: &str, home: Home) -> Self {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{command}; exec \"$0\" {SERVE}"), BINARY]);
        shell.env("BATTLESHIP_HOME", home.path());
        Self::announced(Running::spawn(shell), home)
    }

    fn announced(mut process: Running, home: Home) -> Self {
        let fingerprint = process.expect("Host key SHA256:");
        let line = process.expect("ssh -p ");
        let port = line.strip_prefix("ssh -p ").unwrap().strip_suffix(" 127.0.0.1").unwrap();
        Self { process, address: format!("127.0.0.1:{port}").parse().unwrap(), fingerprint, home }
    }

    /// Returns once every folder has been tidied.
    fn stop(mut self) -> Home {
        self.process.signal(Signal::TERM);
        assert!(self.process.ends().success());
        self.home
    }

    /// The flag that has `ssh` offer this key.
    fn identity(&self, number: u16) -> String {
        let file = self.home.path().join(format!("key-{number}"));
        if !file.exists() {
            fs::write(&file, client::key(number).to_openssh(LineEnding::LF).unwrap()).unwrap();
            fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
        }
        format!("-i '{}'", file.display())
    }

    /// For `ssh`, which is to use none of this machine's own keys and settings.
    fn arguments(&self, who: Option<u16>, flags: &str, command: &str) -> String {
        let identity = who.map_or("-o IdentityFile=none".into(), |number| self.identity(number));
        format!(
            "-F none -o IdentitiesOnly=yes -o IdentityAgent=none {flags} -o LogLevel=error \
             -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null \
             {identity} -p {} 127.0.0.1 {command}",
            self.address.port()
        )
    }

    fn ssh(&self, who: Option<u16>, flags: &str, command: &str) -> Command {
        let mut ssh = Command::new("ssh");
        ssh.args(shlex::split(&self.arguments(who, flags, command)).unwrap());
        ssh
    }

    /// The same, ready to run to its end.
    fn once(&self, who: Option<u16>, flags: &str, command: &str) -> assert_cmd::Command {
        let mut ssh = assert_cmd::Command::from_std(self.ssh(who, flags, command));
        ssh.timeout(PATIENCE);
        ssh
    }

    fn plain(&self, who: Option<u16>, command: &str) -> Running {
        Running::spawn(self.ssh(who, "", command))
    }

    fn window(&self, who: Option<u16>, command: &str, environment: &[[&str; 2]]) -> Window {
        let arguments = self.arguments(who, "-t -o SendEnv=*", command);
        let path = std::env::var("PATH").unwrap();
        let environment = [environment, &[["PATH", &path]]].concat();
        Window::start(Home::new(), PtySize::default(), "ssh", &arguments, &environment)
    }

    fn ssh_line(&self) -> String {
        format!("ssh -t -p {} 127.0.0.1", self.address.port())
    }
}

fn folder_of(who: Option<u16>, home: &Home) -> PathBuf {
    let fingerprint = client::key(who.unwrap()).fingerprint(Default::default()).to_string();
    home.path().join("server/players").join(fingerprint.replace(':', "-").replace('/', "_"))
}

fn saves_of(who: Option<u16>, home: &Home) -> Vec<String> {
    let saves = fs::read_dir(folder_of(who, home).join("games")).unwrap();
    saves.map(|save| fs::read_to_string(save.unwrap().path()).unwrap()).collect()
}

/// What `ssh` says on standard error when it fails by itself.
#[track_caller]
fn complaint(ssh: &mut assert_cmd::Command) -> String {
    String::from_utf8(ssh.assert().code(255).get_output().stderr.clone()).unwrap()
}
