//! Each limit that a flag sets, and the one on windows.

use std::io::Read;
use std::net::TcpStream;

use super::*;

/// A connection that the server has accepted, and that says nothing.
fn silent_caller(server: &Server) -> TcpStream {
    let mut socket = TcpStream::connect(server.address).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket.read_exact(&mut [0; 4]).unwrap();
    socket
}

#[test]
fn one_connection_too_many_is_told_why_and_gets_in_later() {
    for (flag, reason) in [
        ("--max-connections", "the server is full"),
        ("--max-per-address", "too many connections from your address"),
    ] {
        let mut server = Server::start(&format!("{flag} 1"));
        let first = silent_caller(&server);
        let said = complaint(&mut server.once(ANN, "", ""));
        assert!(said.contains(reason), "{said}");
        server.process.expect(reason);
        drop(first);
        server.process.expect("127.0.0.1:");
        assert!(output(&mut server.once(ANN, "", "")).starts_with("BATTLESHIP"));
    }
}

#[test]
fn callers_who_never_log_in_keep_nobody_out() {
    let mut server = Server::start("--max-logins 1");
    let mut silent = silent_caller(&server);
    assert!(output(&mut server.once(ANN, "", "")).starts_with("BATTLESHIP"));
    silent.read_to_end(&mut Vec::new()).unwrap();
    server.process.expect("too many others are logging in");

    let mut server = Server::start("--login-seconds 1");
    silent_caller(&server).read_to_end(&mut Vec::new()).unwrap();
    server.process.expect("no login in time");
}

#[tokio::test]
async fn an_idle_player_is_told_and_let_go() {
    let server = Server::start("--idle-seconds 1");
    let mut ann = Client::log_in(server.address, ANN).await.run("host").await;
    assert!(ann.ends().await.ends_with("Nothing was typed for 1 second. Your games are saved.\n"));
}

#[test]
fn only_so_many_keys_and_so_many_games_for_each_are_kept() {
    let server = Server::start("--max-keys 1 --max-saves 2");
    let play = |who, name: &str| {
        let game = format!("play --rules mini --layout random --name {name}");
        output(server.once(who, "", &game).write_stdin("resign\n"))
    };
    for name in ["First", "Second", "Third"] {
        play(ANN, name);
    }
    assert!(play(BOB, "Bob").starts_with("This server has no room for another key"));

    let [ann] = &server.entries("players")[..] else { panic!("not one player") };
    let saves = fs::read_dir(ann.join("games")).unwrap();
    let saves: String =
        saves.map(|save| fs::read_to_string(save.unwrap().path()).unwrap()).collect();
    assert_eq!(["First", "Second", "Third"].map(|name| saves.contains(name)), [false, true, true]);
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
