//! Each limit that a flag sets, and the one on windows.

use std::io::Read;
use std::net::TcpStream;
use std::process::Stdio;
use std::thread;
use std::time::{Duration, Instant};

use super::*;

/// A connection that the server has accepted, and that says nothing.
pub(super) fn silent_client(server: &Server) -> TcpStream {
    let mut socket = TcpStream::connect(server.address).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    // One that is refused may hear nothing.
    let _ = socket.read(&mut [0; 4]).unwrap();
    socket
}

#[test]
fn one_connection_too_many_is_told_why_and_gets_in_later() {
    for (flag, reason) in [
        ("--max-connections", "the server is full"),
        ("--max-per-address", "too many connections from your address"),
    ] {
        let mut server = Server::start(&format!("{flag} 1"));
        let first = silent_client(&server);
        let said = complaint(&mut server.once(ANN, "", ""));
        assert!(said.contains(reason), "{said}");
        server.process.expect(reason);
        drop(first);
        server.process.expect("127.0.0.1:");
        assert!(output(&mut server.once(ANN, "", "")).contains("BATTLESHIP"));
    }
}

#[test]
fn clients_who_never_log_in_keep_nobody_out() {
    let mut server = Server::start("--max-logins 1");
    let mut silent = silent_client(&server);
    assert!(output(&mut server.once(ANN, "", "")).contains("BATTLESHIP"));
    silent.read_to_end(&mut Vec::new()).unwrap();
    server.process.expect("too many others are logging in");

    let mut server = Server::start("--login-seconds 1");
    silent_client(&server).read_to_end(&mut Vec::new()).unwrap();
    server.process.expect("no login in time");
}

/// The whole review would take far longer than the test waits.
#[test]
fn a_visitor_who_hangs_up_during_a_long_review_gives_up_their_place() {
    let fleet: Vec<_> = (1..=20).rev().map(|length| length.to_string()).collect();
    let rules = format!("--size 26x26 --fleet {} --no-touch --sinking none", fleet.join(","));
    let shots: String =
        ('a'..='z').flat_map(|at| (1..8).map(move |row| format!("{at}{}\n", 3 * row))).collect();
    let server = Server::start("");
    let game = format!("play {rules} --layout random --bot random --no-boards");
    output(server.once(ANN, "", &game).write_stdin(shots + "resign\n"));

    let server = Server::start_in(server.stop(), "--max-connections 1");
    server.plain(ANN, "review").expect("26x26");
    let deadline = Instant::now() + PATIENCE;
    while !server.once(BOB, "", "join").output().unwrap().status.success() {
        assert!(Instant::now() < deadline, "the place was never given up");
        thread::sleep(Duration::from_millis(100));
    }
}

#[test]
fn a_slow_reader_gets_all_of_the_output_or_a_failure() {
    let (patient, mut hasty) = (Server::start(""), Server::start("--idle-seconds 1"));
    // Their answers fill a pipe several times over.
    patient.home.write("questions", "help\n".repeat(300));
    let ask = |server: &Server| {
        let questions = fs::File::open(patient.home.path().join("questions")).unwrap();
        let mut ssh = server.ssh(GUEST, "", "");
        ssh.stdin(questions).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
    };
    let (slow, too_slow) = (ask(&patient), ask(&hasty));
    thread::sleep(Duration::from_secs(3));
    hasty.process.expect("cut off");
    assert!(!too_slow.wait_with_output().unwrap().status.success());
    let whole = slow.wait_with_output().unwrap();
    assert!(whole.status.success());
    assert_eq!(String::from_utf8(whole.stdout).unwrap().matches("list the levels").count(), 300);
}

#[tokio::test]
async fn a_window_of_any_size_is_drawn_within_the_largest() {
    let server = Server::start("");
    let giant = Client::log_in(server.address, ANN).await.with_terminal(u32::MAX, 70_000).await;
    let mut giant = giant.run("").await;
    giant.expect("quit").await;
    let mut screen = vt100::Parser::new(100.try_into().unwrap(), 300.try_into().unwrap(), 0);
    screen.process(giant.heard.as_bytes());
    let rows: Vec<String> = screen.screen().rows(0, 300).collect();
    assert_eq!(rows.iter().position(|row| row.contains("quit")), Some(71));
    assert_eq!(rows.iter().map(|row| row.chars().count()).max(), Some(240));
}
