//! Visitors who look for each other, and wait for each other.

use super::*;

const DOWN: &str = "\x1b[B";

/// A host who is waiting, and the words that join them.
fn host(server: &Server, who: Option<u16>, flags: &str) -> (Running, String) {
    let mut host = server.plain(who, &format!("host --rules mini {flags}"));
    let line = host.expect(&format!("{} join ", server.ssh_line()));
    (host, format!("join {}", line.rsplit(' ').next().unwrap()))
}

#[test]
fn the_lobby_tells_namesakes_apart_and_one_key_joins_or_waits() {
    let server = Server::start("");
    let (mut first, _) = host(&server, ANN, "--open");
    let (mut second, _) = host(&server, GUEST, "--open");
    second.expect("to everyone, as \"Host (2): Mini\"");
    second.expect("\"Host: Mini\" is waiting too");

    let mut bob = server.window(BOB, "", &[]);
    bob.expect("2 waiting").press(&DOWN.repeat(5)).press("\r").expect("Host (2): Mini");
    bob.press(&DOWN.repeat(2)).press("\r").expect("Mini, against Host");
    second.expect("Guest");

    let mut cat = server.window(CAT, "", &[]);
    cat.expect("1 waiting").press(&DOWN.repeat(5)).press("\r").expect("Lobby").press("\r");
    first.expect("Guest");

    let mut dan = server.window(Some(4), "", &[]);
    dan.expect("Two players").press(&DOWN.repeat(5)).press("\r").expect("Nobody is waiting");
    dan.press("\r").expect("The lobby also shows it");
}

#[test]
fn waiting_for_a_friend_has_its_own_limit() {
    let mut server = Server::start("--idle-seconds 1 --wait-seconds 3");
    let mut ann = server.window(ANN, "host", &[]);
    ann.expect("You can wait for up to 3 seconds.");
    let mut bob = server.window(BOB, "", &[]);
    assert_eq!((bob.ends_cleanly(), ann.ends_cleanly()), (1, 1));
    bob.expect("Nothing was typed for 1 second. Your games are saved.");
    ann.expect("You have waited 3 seconds for the other player");
    server.process.expect("cut off: waited too long");
}

#[test]
fn a_player_is_not_idle_while_it_is_the_others_turn() {
    let server = Server::start("--idle-seconds 2");
    let (mut ann, join) = host(&server, ANN, "--name Ann --layout random");
    let mut bob = server.plain(BOB, &format!("{join} --name Bob"));
    ann.expect("Waiting for Bob");
    assert_eq!(bob.ends().code(), Some(1));
    ann.expect("Bob has left");
    ann.quit();
}

#[test]
fn nobody_is_told_to_resume_a_game_with_a_guest() {
    let server = Server::start("");
    let (mut ann, join) = host(&server, ANN, "--layout random");
    let mut guest = server.plain(GUEST, &format!("{join} --layout random"));
    ann.expect("Where do you fire?");
    ann.type_in("a1");
    guest.type_in("help");
    assert!(guest.expect("quit     ").ends_with("leave"));
    guest.expect("Where do you fire?");
    drop(ann);
    assert_eq!(guest.expect("has left"), "Host has left. After a minute, you can claim the win.");
    guest.type_in("resign");
    assert!(!guest.expect("Unsettled").contains("resume"));
}
