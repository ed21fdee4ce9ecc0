//! A class on one server: names, friends who wait, claims and the standings.

use serde_json::json;

use super::*;
use crate::support::json;

const DOWN: &str = "\x1b[B";

type Member = (Option<u16>, &'static str);

const AMY: Member = (ANN, "amy");
const BEN: Member = (BOB, "ben");
const FAY: Member = (CAT, "fay");

fn club() -> Server {
    let home = Home::new();
    let line = |who: Option<u16>| client::key(who.unwrap()).public_key().to_openssh().unwrap();
    home.write("class", [ANN, BOB, CAT].map(line).join("\n"));
    Server::start_in(home, "--keys class")
}

fn visit(server: &Server, (key, user): Member, command: &str) -> Running {
    Running::spawn(server.ssh(key, &format!("-l {user}"), command))
}

/// A battle in which the host has fired once.
fn battle(server: &Server, host: Member, guest: Member) -> [Running; 2] {
    let mut host = visit(server, host, "host --rules mini");
    let invitation = host.expect("127.0.0.1 join ");
    let mut guest =
        visit(server, guest, &format!("join {}", invitation.rsplit(' ').next().unwrap()));
    host.type_in("a1-c1 a3-b3 d1");
    guest.type_in("d1-d3 a4-b4").expect("Where do you fire?");
    [host, guest]
}

/// Returns what the winner is told of their record against the loser.
fn beat(server: &Server, winner: Member, loser: Member) -> String {
    let [mut winner, mut loser] = battle(server, winner, loser);
    loser.type_in("resign").expect("verified");
    let record = winner.expect("Against ");
    [winner, loser].into_iter().for_each(Running::quit);
    record
}

#[test]
fn members_go_by_their_user_names_and_share_one_table() {
    let mut server = club();
    assert_eq!(beat(&server, AMY, BEN), "Against ben: 1 won, 0 lost.");
    assert_eq!(beat(&server, AMY, FAY), "Against fay: 1 won, 0 lost.");
    beat(&server, FAY, BEN);
    let mut daily = visit(&server, BEN, "daily --no-boards");
    server.process.expect("\"daily --no-boards\" arrived as \"ben\"");
    daily.type_in("a1").expect("You fire at A1");
    let save = saves_of(BOB, &server.home).into_iter().find(|it| it.contains("\ndaily ")).unwrap();
    let fleet = save.lines().find_map(|line| line.strip_prefix("fleet 2 ")).unwrap();
    let spans = fleet.split(' ').map(|span| span.parse::<battleship::game::Span>().unwrap());
    let squares = spans.flat_map(|span| span.squares()).map(|square| square.to_string());
    let squares = Vec::from_iter(squares.filter(|square| square != "A1"));
    daily.type_in(&squares.join(" ")).expect(&format!("You fire at {}", squares.last().unwrap()));

    let shots = squares.len() + 1;
    let row = |name, wins, losses| json!({"name": name, "wins": wins, "losses": losses});
    let expected = json!({
        "players": [row("amy", 2, 0), row("fay", 1, 1), row("ben", 0, 2)],
        "daily": [{"name": "ben", "shots": shots, "assisted": false}],
    });
    assert_eq!(json(&mut server.once(CAT, "", "standings --json")), expected);
    let mut fay = server.window(CAT, "", &[]);
    fay.expect("Two players").press(&DOWN.repeat(5)).press("\r").expect("Standings");
    fay.press("\x1b[A\r").expect("Won  Lost").expect(&format!("2  {shots} shots"));
    drop((daily, fay));
    assert_eq!(json(&mut server.stop().battleship("standings --json")), expected);
}

#[test]
fn an_open_server_keeps_names_and_results_private_and_keys_apart() {
    let server = Server::start("");
    assert_eq!(beat(&server, AMY, BEN), "Against Guest: 1 won, 0 lost.");
    assert_eq!(beat(&server, AMY, FAY), "Against Guest (2): 1 won, 0 lost.");
    let saves = saves_of(ANN, &server.home).concat();
    let bens_folder = folder_of(BOB, &server.home);
    let bens_key = bens_folder.file_name().unwrap().to_str().unwrap();
    assert!(!saves.contains("ben") && !saves.contains(&bens_key[7..20]), "{saves}");
    let cause = failure(&mut server.once(ANN, "", "standings"), 1);
    assert!(cause.contains("only its operator"), "{cause}");
    assert_eq!(json(&mut server.home.battleship("standings --json"))["players"][0]["wins"], 2);

    visit(&server, AMY, "host").expect("You play as Host. To play as amy,");
    let arguments = server.arguments(BOB, "-t -l ben", "");
    let path = [["PATH", &std::env::var("PATH").unwrap()]];
    let mut ben = Window::start(Home::new(), PtySize::default(), "ssh", &arguments, &path);
    ben.expect("Two players").press(&DOWN.repeat(5)).press("\r").expect("Or be called");
    ben.press("\x1b[A\r\r").expect("\"ben: Classic\"");
}

#[test]
fn a_friend_who_waits_in_your_game_is_in_your_lobby_alone_even_after_a_restart() {
    let server = club();
    let players = battle(&server, AMY, BEN);
    let server = Server::start_in(server.stop(), "--keys class");
    drop(players);
    let mut ben = server.window(BOB, "", &[]);
    ben.expect("turn 1");
    let mut amy = visit(&server, AMY, "resume");
    ben.expect("1 waiting");
    assert!(output(&mut server.once(CAT, "", "join")).starts_with("Nobody is waiting"));
    ben.press(&DOWN.repeat(4)).press("\r").expect("amy: your game").press("\r").expect("Your turn");
    assert_eq!(ben.press("\x03").ends_cleanly(), 0);
    amy.expect("ben has left. After a minute, you can claim the win.");

    let listed = output(&mut server.once(BOB, "", "join"));
    visit(&server, BEN, listed.split("  ").next().unwrap()).expect("Where do you fire?");
}

#[test]
#[ignore = "it waits for a minute"]
fn a_claim_is_a_win_and_a_loss_that_outlast_a_restart() {
    let server = club();
    let mut ben = visit(&server, BEN, "host --open --rules mini --layout random");
    ben.expect("join");
    let mut amy = server.window(ANN, "", &[]);
    amy.expect("1 waiting").press(&DOWN.repeat(5)).press("\r").expect("Lobby").press("\r");
    amy.expect("Place your fleet").press("1\r");
    ben.type_in("a1").expect("You fire at A1");
    drop(ben);
    amy.expect("After a minute");
    std::thread::sleep(std::time::Duration::from_secs(30));
    amy.expect("press Esc").press("\x1b").expect("Claim the win");
    amy.press(&DOWN.repeat(4)).press("\r").expect("left the game");
    assert_eq!(amy.press("\x03").ends_cleanly(), 0);

    let server = Server::start_in(server.stop(), "--keys class");
    let players = &json(&mut server.once(BOB, "", "standings --json"))["players"];
    assert_eq!([&players[0]["wins"], &players[1]["losses"]], [1, 1]);
    assert!(failure(&mut server.once(BOB, "", "resume"), 1).starts_with("there is no unfinished"));
}
