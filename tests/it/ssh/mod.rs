//! The real server on 127.0.0.1, visited with OpenSSH's `ssh` and with russh's client.

mod client;
mod limits;
mod playing;
mod refusals;

use std::fs;
use std::net::SocketAddr;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;

use portable_pty::PtySize;
use russh::keys::ssh_key::LineEnding;

use crate::running::Running;
use crate::support::{Home, PATIENCE, failure, output};
use crate::terminal::Window;
use client::Client;

/// A visitor is known by the number of their key.
const ANN: Option<u16> = Some(1);
const BOB: Option<u16> = Some(2);
const GUEST: Option<u16> = None;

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
        let mut process =
            Running::start(&home, &format!("serve --bind 127.0.0.1 --port 0 {flags}"));
        let fingerprint = process.expect("Host key SHA256:");
        let line = process.expect("ssh -p ");
        let port = line.strip_prefix("ssh -p ").unwrap().strip_suffix(" 127.0.0.1").unwrap();
        Self { process, address: format!("127.0.0.1:{port}").parse().unwrap(), fingerprint, home }
    }

    /// For `ssh`, which is to use none of this machine's own keys and settings.
    fn arguments(&self, who: Option<u16>, flags: &str, command: &str) -> String {
        let identity = who.map_or("-o PubkeyAuthentication=no".into(), |number| {
            let file = self.home.path().join(format!("key-{number}"));
            fs::write(&file, client::key(number).to_openssh(LineEnding::LF).unwrap()).unwrap();
            fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
            format!("-i '{}'", file.display())
        });
        format!(
            "-F none -o IdentitiesOnly=yes -o IdentityAgent=none -o LogLevel=error \
             -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null \
             {identity} {flags} -p {} 127.0.0.1 {command}",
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

    fn entries(&self, folder: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.home.path().join("server").join(folder)).unwrap();
        entries.map(|entry| entry.unwrap().path()).collect()
    }
}

/// What `ssh` says on standard error when it fails by itself.
#[track_caller]
fn complaint(ssh: &mut assert_cmd::Command) -> String {
    String::from_utf8(ssh.assert().code(255).get_output().stderr.clone()).unwrap()
}

#[test]
fn sigterm_tells_the_players_and_a_restart_keeps_their_games_and_the_host_key() {
    let mut server = Server::start("");
    let mut ann = server.window(ANN, "play --layout random --no-animation", &[]);
    ann.expect("Your turn").press("e5\r").expect("Turn 2");
    server.process.terminate();
    assert_eq!(ann.ends_cleanly(), 1);
    ann.expect("The server is shutting down. Your games are saved.");
    let logged = server.process.expect("127.0.0.1:");
    assert!(logged.contains(" SHA256:") && logged.ends_with("the server stopped"), "{logged}");
    assert!(server.process.ends().success());

    let key_file = server.home.path().join("server/host_key");
    assert_eq!(fs::metadata(&key_file).unwrap().permissions().mode() & 0o777, 0o600);
    let again = Server::start_in(server.home, "");
    assert_eq!(again.fingerprint, server.fingerprint);
    again.window(ANN, "", &[]).expect("► Continue").press("\r").expect("You fire at E5");

    fs::set_permissions(&key_file, fs::Permissions::from_mode(0o644)).unwrap();
    let cause = failure(&mut again.home.battleship("serve --bind 127.0.0.1 --port 0"), 1);
    assert!(
        cause.ends_with("host_key: other users can read or change this host key; chmod 600 it")
    );
}

#[test]
fn a_key_keeps_its_own_games_and_a_guest_keeps_none() {
    let mut server = Server::start("");
    let game = "play --rules mini --layout random";
    output(server.once(ANN, "", game).write_stdin("b2\n"));
    let told = output(server.once(GUEST, "", game).write_stdin("b2\n"));
    assert!(told.starts_with("You are a guest: nothing is kept."), "{told}");

    assert!(output(server.once(ANN, "", "resume").write_stdin("b2\n")).contains("Already fired"));
    for stranger in [BOB, GUEST] {
        let cause = failure(&mut server.once(stranger, "", "resume"), 1);
        assert!(cause.starts_with("there is no unfinished game"), "{cause}");
    }
    server.process.terminate();
    server.process.ends();
    assert_eq!((server.entries("players").len(), server.entries("guests").len()), (1, 0));
}

/// Every later version must find this game in this folder, for this key.
#[test]
fn the_sample_of_a_players_folder_opens() {
    let (home, save) = (Home::new(), include_str!("../../saves/version-1-server.txt"));
    let games = "server/players/SHA256-+7Mp32er4lydoNiApNjjbYQK0PA6q+yZEYhxADwBN3M/games";
    fs::create_dir_all(home.path().join(games)).unwrap();
    home.write(&format!("{games}/0.txt"), save);
    let server = Server::start_in(home, "");
    let told = output(&mut server.once(ANN, "", "resume"));
    assert!(told.contains("Match so far: Ann 2, Bob 0.\nWaiting for Bob to resume"), "{told}");

    let cause = failure(&mut server.home.battleship(&format!("resume {games}/0.txt")), 1);
    assert_eq!(cause, "that game is on a server; carry it on there");
}
