//! What is kept for a key.

use std::path::Path;
use std::time::{Duration, SystemTime};

use super::*;
use crate::support::json;

fn play(server: &Server, who: Option<u16>) -> String {
    output(server.once(who, "", MINI_GAME).write_stdin("b2\n"))
}

/// Backdates a file, or a folder and all that is in it.
fn backdate(path: &Path, days: u64) {
    for entry in fs::read_dir(path).into_iter().flatten() {
        backdate(&entry.unwrap().path(), days);
    }
    let then = SystemTime::now() - Duration::from_secs(days * 24 * 60 * 60);
    fs::File::open(path).unwrap().set_modified(then).unwrap();
}

#[test]
fn a_key_keeps_its_own_games_and_a_guest_keeps_none() {
    let server = Server::start("");
    play(&server, ANN);
    assert!(play(&server, GUEST).starts_with("You are a guest: nothing is kept."));

    assert!(output(server.once(ANN, "", "resume").write_stdin("b2\n")).contains("Already fired"));
    for stranger in [BOB, GUEST] {
        let cause = failure(&mut server.once(stranger, "", "resume"), 1);
        assert!(cause.starts_with("there is no unfinished game"), "{cause}");
    }
    output(&mut server.once(CAT, "", ""));
    let home = server.stop();
    let folders = |kind| fs::read_dir(home.path().join("server").join(kind)).unwrap().count();
    assert_eq!((folders("players"), folders("guests")), (1, 0));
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

#[test]
fn past_its_limit_a_key_is_told_before_playing_and_loses_nothing() {
    let server = Server::start("--max-games 2");
    assert!(output(&mut server.once(ANN, "", "help")).contains("up to 2 games for your key"));
    output(server.once(ANN, "", MINI_GAME).write_stdin("a1\nresign\n"));
    assert!(!play(&server, ANN).contains("not being saved"));
    let before = saves_of(ANN, &server.home);

    let mut third = server.plain(ANN, "play --rules mini");
    third.expect("not being saved: you have 2 games, the most this server keeps");
    drop(third);
    server.once(ANN, "", MINI_GAME).write_stdin("a1\nresign\n").assert().failure();
    assert_eq!(saves_of(ANN, &server.home), before);
    assert!(output(server.once(ANN, "", "resume").write_stdin("c3\n")).contains("You fire at C3"));
}

#[test]
fn the_results_that_an_earlier_server_kept_still_count() {
    let home = Home::new();
    let ann = folder_of(ANN, &home);
    fs::create_dir_all(&ann).unwrap();
    fs::write(ann.join("told"), include_str!("../../saves/version-1-told.txt")).unwrap();
    let results = include_str!("../../saves/version-1-graded-games.results");
    fs::write(ann.join("games.results"), results).unwrap();
    let server = Server::start_in(home, "");
    output(server.once(ANN, "", MINI_GAME).write_stdin("a1\nresign\n"));
    let stats = json(&mut server.once(ANN, "", "stats --json"));
    assert_eq!(["wins", "losses", "best_streak"].map(|field| stats[field].clone()), [3, 2, 3]);
    assert!(output(server.once(ANN, "", "").write_stdin("opponent\n")).contains("random (beaten)"));
}

#[test]
fn a_newcomer_is_a_guest_until_the_manuals_command_removes_a_player_long_unseen() {
    let mut server = Server::start("--max-keys 2");
    let [ann, bob] = [ANN, BOB].map(|who| {
        play(&server, who);
        let folder = folder_of(who, &server.home);
        backdate(&folder, 400);
        folder
    });
    assert!(play(&server, CAT).starts_with("This server has no room for another key"));
    server.process.expect("--max-keys is reached");

    // Any command counts as being seen.
    output(&mut server.once(ANN, "", "help"));
    let manual = include_str!("../../../docs/reference/server.md");
    let command = manual.lines().find(|line| line.contains("-mtime")).unwrap();
    let folder = server.home.path().join("server");
    Command::new("sh").args(["-c", command]).current_dir(folder).status().unwrap();
    assert_eq!([ann.exists(), bob.exists()], [true, false]);
    assert!(!play(&server, CAT).contains("nothing is kept"));
}
