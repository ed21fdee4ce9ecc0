//! What the releases before link 3 say, and frozen saves of network games.

use serde_json::Value;

use super::*;
use crate::support::output;

/// Ann claimed this game as abandoned.
const CLAIMED: [&str; 2] = [
    include_str!("../../saves/version-1-claimed-host.txt"),
    include_str!("../../saves/version-1-claimed-guest.txt"),
];
/// The link was cut at Ann's winning shot, and Bob was given the game by forfeit.
const CUT: [&str; 2] = [
    include_str!("../../saves/version-1-cut-host.txt"),
    include_str!("../../saves/version-1-cut-guest.txt"),
];
/// Played over link 1, and left at Bob's second shot.
const FIRST_RELEASES_GAME: [&str; 2] = [
    include_str!("../../saves/version-1-link-1-host.txt"),
    include_str!("../../saves/version-1-link-1-guest.txt"),
];
const FIRST_RELEASES_FORFEIT: &str = include_str!("../../saves/version-1-overdue.txt");

fn home_with(save: &str) -> Home {
    let home = Home::new();
    std::fs::create_dir(home.path().join("games")).unwrap();
    home.write("games/old.txt", save);
    home
}

/// Wins, losses and unsettled games.
fn counts(home: &Home) -> [u64; 3] {
    let stats: Value = serde_json::from_str(&output(&mut home.battleship("stats --json"))).unwrap();
    ["wins", "losses", "unsettled"].map(|field| stats[field].as_u64().unwrap())
}

#[test]
fn old_claims_and_forfeits_are_unsettled() {
    for save in [CLAIMED[0], CUT[1], FIRST_RELEASES_FORFEIT] {
        let home = home_with(save);
        assert_eq!(counts(&home), [0, 0, 1]);
        for command in ["replay", "review"] {
            let told = output(&mut home.battleship(&format!("{command} games/old.txt")));
            assert!(told.contains("against") && !told.contains("You win"), "{told}");
        }
    }
}

#[test]
fn old_games_resume_and_come_to_one_result() {
    for (saves, hosts_moves, guests_moves) in [
        (FIRST_RELEASES_GAME, "d3 a4 b4", "b2 b1 c1"),
        (CLAIMED, "d3 a4 b4", "b1 c1"),
        (CUT, "", ""),
    ] {
        let homes = saves.map(home_with);
        let (mut host, mut guest) = resume_both(&homes[0], &homes[1]);
        host.type_in(hosts_moves);
        guest.type_in(guests_moves).expect("You lose. Ann sank your fleet");
        host.expect("You win in 5 shots!");
        for mut player in [host, guest] {
            assert!(player.type_in("n").ends().success());
        }
        assert_eq!(homes.each_ref().map(counts), [[1, 0, 0], [0, 1, 0]]);
    }
}

#[test]
fn saves_of_games_that_need_settling_open() {
    let claimed = home_with(include_str!("../../saves/version-1-claimed.txt"));
    assert_eq!(counts(&claimed), [0, 0, 1]);
    assert!(output(&mut claimed.battleship("resume --port 0")).contains("You claimed the game"));
    let unconfirmed = home_with(include_str!("../../saves/version-1-unconfirmed.txt"));
    assert_eq!(counts(&unconfirmed), [0, 1, 0]);
    let told = output(&mut unconfirmed.battleship("resume --port 0"));
    assert!(told.contains("Bob may not have your fleet yet"), "{told}");
    let rematch = home_with(include_str!("../../saves/version-1-rematch.txt"));
    assert!(
        output(&mut rematch.battleship("resume --port 0")).contains("Match so far: Ann 1, Bob 0")
    );
    assert_eq!(counts(&home_with(include_str!("../../saves/version-1-settled.txt"))), [1, 0, 0]);
}

fn answer_to(host: &Host, line: &str) -> String {
    BufReader::new(host.call(line)).lines().next().unwrap().unwrap()
}

#[test]
fn an_older_guest_is_turned_away_and_the_code_that_it_exposed_is_withdrawn() {
    let mut host = Host::start();
    let answer = answer_to(&host, &format!("battleship link 1 {}\n", host.code));
    assert_eq!(answer, "battleship link 3 wrong-version");
    assert_eq!(host.process.ends().code(), Some(1));
}

#[test]
fn an_older_stranger_spoils_no_invitation() {
    let mut host = Host::start();
    let other_code = if host.code.starts_with("000") { "999-999-999" } else { "000-000-000" };
    answer_to(&host, &format!("battleship link 2 {other_code}\n"));
    assert_eq!(host.play_out(&host.address.clone()).len(), 11);
}

#[test]
fn an_older_host_hears_no_code_and_the_guest_is_told_to_upgrade() {
    for version in [1, 2] {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let arguments = format!("join {} 123456789", listener.local_addr().unwrap());
        let older_host = thread::spawn(move || {
            let mut stream = listener.accept().unwrap().0;
            let greeting = BufReader::new(&stream).lines().next().unwrap().unwrap();
            writeln!(stream, "battleship link {version} wrong-version").unwrap();
            greeting
        });
        let cause = failure(&mut Home::new().battleship(&arguments), 1);
        assert!(cause.contains("both players need to upgrade"), "{cause}");
        assert!(!older_host.join().unwrap().replace('-', "").contains("123456789"));
    }
}
