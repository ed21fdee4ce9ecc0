//! What is kept for a key, and for how long.

use std::time::{Duration, SystemTime};

use battleship::game::Span;

use super::*;
use crate::support::json;

const TERMS: &str = "This server keeps all your results";

fn play(server: &Server, who: Option<u16>) -> String {
    output(server.once(who, "", MINI_GAME).write_stdin("b2\n"))
}

fn backdate(path: PathBuf, days: u64) {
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
fn a_player_is_told_the_limits_once_and_again_when_they_change() {
    let server = Server::start("");
    let terms = "your last 200 replays and 200 unfinished games, until you have been away for 365";
    assert!(play(&server, ANN).contains(terms));
    assert!(!play(&server, ANN).contains(TERMS));
    assert!(output(&mut server.once(ANN, "", "help")).contains(TERMS));
    let told = fs::read_to_string(folder_of(ANN, &server.home).join("told")).unwrap();
    assert_eq!(told, include_str!("../../saves/version-1-told.txt"));

    let server = Server::start_in(server.stop(), "--keep-days 30");
    assert!(play(&server, ANN).contains("away for 30 days."));
}

/// Ann sinks the fleet that she reads in her save, or resigns.
fn finish_game(server: &Server, name: &str, rules: &str, wins: bool) {
    let game = format!("play --rules {rules} --layout random --bot random --seed 1 --name {name}");
    let mut ann = server.plain(ANN, &game);
    ann.type_in("a1").expect("You fire at A1");
    let saves = saves_of(ANN, &server.home);
    let save = saves.iter().find(|save| save.contains(name)).unwrap();
    let spans = save.lines().find_map(|line| line.strip_prefix("fleet 2 ")).unwrap().split(' ');
    let ships = spans.flat_map(|span| span.parse::<Span>().unwrap().squares());
    let squares: Vec<_> = ships.map(|at| at.to_string()).filter(|at| at != "A1").collect();
    ann.type_in(&if wins { squares.join(" ") } else { "resign".into() }).expect("play again");
    ann.quit();
}

#[test]
fn results_stars_and_streaks_outlive_their_replays_and_unfinished_games_stay() {
    let server = Server::start("--max-saves 1");
    play(&server, ANN);
    output(server.once(ANN, "", "daily").write_stdin("a1\nresign\n"));
    finish_game(&server, "First", "classic", true);
    finish_game(&server, "Second", "quick", true);
    finish_game(&server, "Third", "mini", false);
    let saves = saves_of(ANN, &server.home);
    assert!(saves.len() == 2 && saves.concat().contains("Third"), "{saves:?}");

    fs::remove_file(folder_of(ANN, &server.home).join("games.summaries")).unwrap();
    let stats = json(&mut server.once(ANN, "", "stats --json"));
    assert_eq!(["wins", "losses", "best_streak"].map(|field| stats[field].clone()), [2, 1, 2]);
    assert!(output(server.once(ANN, "", "").write_stdin("opponent\n")).contains("random (beaten)"));
    assert!(output(&mut server.once(ANN, "", "daily")).contains("practice"));
    assert!(output(server.once(ANN, "", "resume").write_stdin("b2\n")).contains("Already fired"));
}

#[test]
fn unfinished_games_have_a_limit_of_their_own_and_the_player_is_told() {
    let server = Server::start("--max-unfinished 2");
    finish_game(&server, "Finished", "mini", false);
    let names = ["First", "Second", "Third"];
    let is_told = names.map(|name| {
        let game = format!("{MINI_GAME} --name {name}");
        output(server.once(ANN, "", &game).write_stdin("b2\n")).contains("has made room")
    });
    let saves = saves_of(ANN, &server.home).concat();
    assert_eq!(is_told, [false, false, true]);
    assert_eq!(names.map(|name| saves.contains(name)), [false, true, true]);
    assert!(saves.contains("Finished"));
}

#[test]
fn the_longest_unseen_key_makes_room_but_only_after_the_time_that_it_was_told() {
    let server = Server::start("");
    for who in [ANN, BOB] {
        play(&server, who);
    }
    let mut server = Server::start_in(server.stop(), "--max-keys 2 --keep-days 30");
    let [ann, bob] = [ANN, BOB].map(|who| folder_of(who, &server.home));
    backdate(ann.join("told"), 364);
    assert!(play(&server, CAT).starts_with("This server has no room for another key"));
    server.process.expect("--max-keys is reached");

    backdate(ann.join("told"), 400);
    backdate(bob.join("told"), 500);
    assert!(play(&server, CAT).starts_with(TERMS));
    server.process.expect("unseen for 500 days");
    assert_eq!([ann.exists(), bob.exists()], [true, false]);

    // Any command counts as being seen.
    output(&mut server.once(ANN, "", "stats"));
    assert!(play(&server, BOB).starts_with("This server has no room for another key"));
}

#[test]
fn a_key_that_was_never_told_gives_up_its_place_and_keeps_its_games() {
    let home = Home::new();
    let ann = folder_of(ANN, &home);
    fs::create_dir_all(ann.join("games")).unwrap();
    fs::write(ann.join("games/0.txt"), include_str!("../../saves/version-1-admiral.txt")).unwrap();
    let server = Server::start_in(home, "--max-keys 1");
    assert!(play(&server, BOB).starts_with("This server has no room for another key"));
    backdate(ann, 400);
    assert!(play(&server, BOB).starts_with(TERMS));
    assert!(output(&mut server.once(ANN, "", "resume")).contains("Where do you fire?"));
}
