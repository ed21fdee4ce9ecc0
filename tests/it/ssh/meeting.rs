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
fn someone_who_opens_a_game_is_first_offered_those_that_wait_and_can_tell_them_apart() {
    let server = Server::start("");
    let (_first, _) = host(&server, ANN, "--open");
    let (mut second, _) = host(&server, GUEST, "--open");
    second.expect("can also choose it, as \"Host 2: Mini\"");

    let mut bob = server.window(BOB, "host --open --name Bob", &[]);
    bob.expect("Host: Mini").expect("Host 2: Mini").expect("Open my own game");
    bob.press(DOWN).press("\r").expect("Mini, against Host");
    second.expect("Bob");

    let mut cat = server.window(CAT, "host --open --rules russian --name Cat", &[]);
    cat.expect("Open my own game").press(DOWN).press("\r").expect("\"Cat: Russian\"");
    let mut reader = server.window(GUEST, "host --open --no-boards --name Dan", &[]);
    reader.expect("1  Host: Mini\n2  Cat: Russian\nType a number").press("2\r");
    cat.expect("against Dan");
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
    assert_eq!(
        guest.expect("has left"),
        "Host has left. A guest of this server cannot resume later."
    );
}
