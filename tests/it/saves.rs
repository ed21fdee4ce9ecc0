//! Saved games, and the commands that read them.

use std::fs;

use insta::assert_snapshot;
use serde_json::json;

use crate::running::Running;
use crate::support::{Home, binary_as_bot, failure, json, output};

/// Every later version must open these, unchanged.
const FINISHED: &str = include_str!("../saves/version-1-finished.txt");
const HOT_SEAT: &str = include_str!("../saves/version-1-hot-seat.txt");
const NETWORK: &str = include_str!("../saves/version-1-network.txt");
const ADMIRAL: &str = include_str!("../saves/version-1-admiral.txt");
const FORFEIT: &str = include_str!("../saves/version-1-forfeit.txt");
const OVERDUE: &str = include_str!("../saves/version-1-overdue.txt");
const DAILY: &str = include_str!("../saves/version-1-daily.txt");
const TARGET: &str = include_str!("../saves/version-1-target.txt");
const PROGRAM: &str = include_str!("../saves/version-1-program.txt");
const LEFT: &str = include_str!("../saves/version-1-left.txt");
const WITH_ROOM: &str = include_str!("../saves/version-1-with-room.txt");

fn home_with(saves: &[&str]) -> Home {
    let home = Home::new();
    fs::create_dir(home.path().join("games")).unwrap();
    for (index, save) in saves.iter().enumerate() {
        home.write(&format!("games/{index}.txt"), save);
    }
    home
}

#[test]
fn a_review_does_not_complain_of_the_settings() {
    let home = home_with(&[FINISHED]);
    let review = output(&mut home.battleship("review"));
    home.write("settings.toml", "theme = \"neon\"\n");
    assert_eq!(output(&mut home.battleship("review")), review);
}

#[test]
fn the_samples_of_version_1_open() {
    let home = home_with(&[FINISHED, HOT_SEAT, NETWORK]);
    assert_snapshot!("replay", output(&mut home.battleship("replay games/1.txt")));
    assert_snapshot!("review", output(&mut home.battleship("review games/0.txt")));
    assert_snapshot!("stats", output(&mut home.battleship("stats")));
    assert!(output(&mut home.battleship("resume")).contains("Waiting for Bob to resume"));

    assert!(output(&mut home_with(&[OVERDUE]).battleship("resume")).contains("Unsettled until"));

    let home = home_with(&[ADMIRAL, FORFEIT]);
    assert!(output(&mut home.battleship("replay")).contains("You win by forfeit. Sleepy answered"));
    assert!(
        output(&mut home.battleship("resume"))
            .contains("studied 3 fleets of yours.\nAdmiral fires at")
    );
    // Only the belief in a theory that has since been retired is dropped.
    let kept = ADMIRAL.replace(" admiral 30000", "");
    assert!(home.saves()[0].starts_with(kept.trim_end().trim_end_matches("end")));
}

#[test]
fn a_friend_is_known_by_key_on_a_server_and_elsewhere_only_by_a_name_of_their_own() {
    let against = |name: &str, opponent: &str| {
        let line = if opponent.is_empty() { "#".into() } else { format!("opponent {opponent}") };
        LEFT.replace("Bob", name).replace("opponent 9257420531864209753", &line)
    };
    let told = output(&mut home_with(&[LEFT]).battleship("replay"));
    assert!(told.ends_with("You win by forfeit. Bob left the game.\n"), "{told}");

    let games = [("Sam", "1"), ("Sam", "2"), ("Bob", "3"), ("Rob", "3"), ("Sam", "guest")];
    let games = games.into_iter().chain([("Guest", ""), ("Guest", ""), ("Fay", "")]);
    let saves = Vec::from_iter(games.map(|(name, opponent)| against(name, opponent)));
    let home = home_with(&Vec::from_iter(saves.iter().map(String::as_str)));
    // The second time, the summaries come from the cache.
    for _ in 0..2 {
        let stats = json(&mut home.battleship("stats --json"));
        let rows = stats["results"].as_array().unwrap().iter();
        let rows = rows.map(|row| format!("{} {}", row["opponent"].as_str().unwrap(), row["wins"]));
        assert_eq!(
            Vec::from_iter(rows),
            ["Fay 1", "Rob 2", "Sam 1", "Sam (2) 1", "Unnamed friend 3"]
        );
    }
}

#[test]
fn a_save_in_which_a_server_left_room_opens() {
    let home = home_with(&[WITH_ROOM]);
    let told = output(home.battleship("resume --no-boards").write_stdin("c2\n"));
    assert!(told.contains("You fire at C2: hit"), "{told}");
    assert!(home.saves()[0].contains("B6 miss\nshot 1 H8 miss\nshot 2 F6 miss\nshot 1 C2 hit\n"));
}

#[test]
fn the_samples_of_games_with_one_shooter_open() {
    let replay =
        |save| output(&mut home_with(&[save]).battleship("replay --no-boards games/0.txt"));
    assert_eq!(replay(DAILY), "Daily 2024-07-04, practice.\nYou gave up after 0 shots.\n");
    assert!(replay(TARGET).contains("\nCaptain wins in 6 shots!\n"));
}

#[test]
fn a_save_of_version_1_with_an_invisible_name_opens() {
    let home = home_with(&[&FINISHED.replace("player 2 Hunter", "player 2 \u{3164}")]);
    assert!(output(&mut home.battleship("replay")).contains("against Player 2"));
}

#[test]
fn the_json_of_review_and_stats() {
    let home = home_with(&[FINISHED, &FINISHED.replace("assisted 1\n", "")]);
    let review = json(&mut home.battleship("review --json"));
    let (you, last) = (&review["players"][0], &review["players"][0]["shots"][5]);
    assert_eq!((&you["won"], &you["costliest"][0]), (&json!(true), &json!(2)));
    assert_eq!(
        (&last["square"], &last["result"], &last["exact"]),
        (&json!("A4"), &json!("sunk"), &json!(true))
    );
    assert!(you["aim"].as_f64() > Some(6.0) && you["hiding"].as_f64() > Some(5.0), "{you}");
    assert_eq!((&last["advice"], &last["lesson"]), (&json!("B3"), &json!(null)));
    let stats = json(&mut home.battleship("stats --json"));
    let unassisted = json!({
        "opponent": "Hunter", "rules": "Mini", "assisted": false,
        "wins": 1, "losses": 0, "best_shots": 6, "mean_shots": 6.0,
    });
    assert_eq!((&stats["games"], &stats["results"][0]), (&json!(2), &unassisted));
    assert_eq!(stats["placement"]["squares"]["A1"], 1.0);
}

#[test]
fn a_killed_game_carries_on_as_the_unbroken_one_would_have() {
    let program = format!("{} bot hunter --seed 1", binary_as_bot());
    for bot in ["rookie", "admiral", &shlex::try_quote(&program).unwrap()] {
        let game = format!("play --seed 4 --size 7x7 --layout random --bot {bot}");
        let (unbroken, broken) = (Home::new(), Home::new());
        output(unbroken.battleship(&game).write_stdin("a1\nb2\nc3\nd4\ne5\nf6\n"));
        let mut first = Running::start(&broken, &game);
        first.type_in("a1 b2 c3").expect("You fire at C3");
        drop(first);
        output(broken.battleship("resume").write_stdin("d4\ne5\nf6\n"));
        let but_for_the_folder = |home: &Home| {
            let saves = home.saves().concat();
            saves.lines().filter(|line| !line.starts_with("folder ")).collect::<Vec<_>>().join("\n")
        };
        assert_eq!(but_for_the_folder(&broken), but_for_the_folder(&unbroken));
    }
}

#[cfg(unix)]
#[test]
fn a_save_runs_the_bot_from_its_own_folder() {
    let (home, elsewhere) = (Home::new(), Home::new());
    home.write("bot.sh", format!("exec '{}' bot hunter", crate::support::BINARY));
    elsewhere.write("bot.sh", "mkdir ran");
    output(home.battleship("play --layout random --bot 'cmd:sh bot.sh'").write_stdin("a1\n"));
    let resumed = output(home.battleship("resume").current_dir(elsewhere.path()).write_stdin("b2"));
    assert!(resumed.contains("You fire at B2") && !elsewhere.path().join("ran").exists());

    output(home.battleship("resume").write_stdin("resign"));
    assert!(matches!(&home.saves()[..], [finished] if !finished.contains("folder")));
}

#[test]
fn a_save_whose_bots_folder_is_gone_says_so() {
    let cause = failure(&mut home_with(&[PROGRAM]).battleship("resume"), 1);
    assert!(cause.contains("its folder, /bots/my hunter, is gone"), "{cause}");
}

#[test]
fn a_save_that_names_no_folder_shows_its_command_and_asks() {
    let older = PROGRAM.replace("folder /bots/my hunter\n", "");
    let refused = home_with(&[&older.replace("battleship bot hunter", "mkdir ran")]);
    assert!(output(refused.battleship("resume").write_stdin("a1\nno\n")).contains("cmd:mkdir ran"));
    assert!(!refused.path().join("ran").exists());

    let home = home_with(&[&older.replace("cmd:battleship", &binary_as_bot())]);
    assert!(output(home.battleship("resume").write_stdin("yes\na1\n")).contains("Hunter fires"));
    assert!(output(home.battleship("resume").write_stdin("b1\n")).contains("You fire at B1"));
}

#[test]
fn a_new_game_destroys_no_unfinished_one() {
    let home = Home::new();
    for shot in ["a1", "b2"] {
        output(home.battleship("play --layout random").write_stdin(shot));
    }
    output(home.battleship("resume").write_stdin("c3"));
    let saves = home.saves();
    assert!(
        saves[0].contains("shot 1 A1")
            && saves[1].contains("shot 1 B2")
            && saves[1].contains("shot 1 C3")
    );
}

#[test]
fn a_file_that_cannot_be_used_says_why_and_stops_nothing_else() {
    let home = home_with(&[FINISHED, &FINISHED.replace("D2 hit", "D2 miss")]);
    let refused = |arguments| failure(&mut home.battleship(arguments), 1);
    let cause = r#"1.txt: line 11: the report was "D2 miss", but the fleet gives "D2 hit""#;
    assert_eq!(refused("review games/1.txt"), format!("games/{cause}"));
    assert_eq!(refused("resume"), format!("there is no unfinished game. Skipped {cause}"));
    assert_eq!(
        refused("resume games/0.txt"),
        "games/0.txt is finished; watch it with battleship replay"
    );
    home.battleship("stats").assert().success().stderr(format!("battleship: skipped {cause}\n"));
}

#[test]
fn an_unsettled_game_is_resumed_until_another_is_played() {
    let shown = output(&mut home_with(&[ADMIRAL, OVERDUE]).battleship("resume"));
    assert!(shown.contains("Unsettled until Bob's fleet is checked"), "{shown}");
    let shown = output(&mut home_with(&[OVERDUE, ADMIRAL]).battleship("resume"));
    assert!(shown.contains("Admiral fires at"), "{shown}");
}

#[test]
fn the_sample_list_of_recent_games_decides_which_is_resumed() {
    let home = home_with(&[ADMIRAL, HOT_SEAT, FINISHED]);
    home.write("games.recent", include_str!("../saves/version-1-games.recent"));
    assert!(output(&mut home.battleship("resume")).contains("Admiral fires at"));
}

#[test]
fn a_games_folder_that_cannot_be_read_gives_its_cause() {
    let home = Home::new();
    home.write("games", "");
    let cause = fs::read_dir(home.path().join("games")).unwrap_err();
    let expected = format!("cannot read {}: {cause}", home.path().join("games").display());
    for command in ["stats", "stats --json", "review", "replay", "resume"] {
        assert_eq!(failure(&mut home.battleship(command), 1), expected);
    }
}

#[test]
fn starting_a_game_clears_what_a_killed_one_left() {
    let home = home_with(&[]);
    let leftovers = ["games/.tmp-battleship-A1b2C3", ".tmp-battleship-A1b2C3"];
    leftovers.iter().for_each(|name| home.write(name, "battleship sa"));
    output(home.battleship("play --layout random").write_stdin("a1"));
    assert_eq!(leftovers.map(|name| home.path().join(name).exists()), [false; 2]);
}

#[cfg(unix)]
mod links_and_pipes {
    use std::os::unix::fs::{FileTypeExt, symlink};
    use std::process::Command;

    use super::*;

    #[test]
    fn a_linked_save_is_read_and_carried_on_in_place() {
        let home = home_with(&[]);
        home.write("elsewhere.txt", ADMIRAL);
        let link = home.path().join("games/link.txt");
        symlink("../elsewhere.txt", &link).unwrap();
        output(&mut home.battleship("resume"));
        let saves = home.saves();
        assert!(link.is_symlink() && saves.len() == 1 && saves[0].len() > ADMIRAL.len());
    }

    #[test]
    fn a_pipe_in_place_of_any_file_stops_nothing_and_is_left_alone() {
        let cases = [
            ("settings.toml", Some("settings.toml: it is not a regular file")),
            ("games.lock", None),
            ("games/pipe.txt", Some("pipe.txt: it is not a regular file")),
            ("games.recent", None),
        ];
        for (name, note) in cases {
            let home = home_with(&[ADMIRAL]);
            let pipe = home.path().join(name);
            assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
            let shown = output(&mut home.battleship("resume"));
            assert!(note.is_none_or(|note| shown.contains(note)), "{shown}");
            let save = fs::read_to_string(home.path().join("games/0.txt")).unwrap();
            assert!(save.len() > ADMIRAL.len(), "{name} stopped the save");
            assert!(fs::metadata(pipe).unwrap().file_type().is_fifo());
        }
    }

    #[test]
    fn a_link_in_place_of_the_lock_is_not_followed() {
        let home = home_with(&[ADMIRAL]);
        home.write("diary.txt", "Dear diary");
        symlink("diary.txt", home.path().join("games.lock")).unwrap();
        assert!(output(&mut home.battleship("resume")).contains("Admiral fires at"));
        assert_eq!(fs::read_to_string(home.path().join("diary.txt")).unwrap(), "Dear diary");
    }

    #[test]
    fn a_file_named_on_the_command_line_may_be_a_pipe() {
        let shown = output(Home::new().battleship("review /dev/stdin").write_stdin(FINISHED));
        assert!(shown.contains("You win in 6 shots"), "{shown}");
    }
}

#[test]
fn a_save_from_someone_else_never_runs_a_command() {
    let home = Home::new();
    let (unfinished, _) = FINISHED.split_once("shot").unwrap();
    home.write("sent.txt", unfinished.replace("bot hunter", "bot cmd:mkdir ran") + "end");
    assert!(failure(&mut home.battleship("resume sent.txt"), 1).contains("runs the command"));
    assert!(!home.path().join("ran").exists());
}

/// Every later version must count these, since nothing else holds them.
#[test]
fn the_sample_of_results_without_replays_counts_and_a_damaged_line_is_named() {
    let (home, sample) = (Home::new(), include_str!("../saves/version-1-games.results"));
    home.write("games.results", sample);
    assert_eq!(json(&mut home.battleship("stats --json"))["wins"], 2);

    home.write("games.results", format!("{sample}cut short"));
    let warning = home.battleship("stats").output().unwrap().stderr;
    let last = sample.lines().count() + 1;
    let expected = format!("battleship: skipped games.results: line {last} is damaged\n");
    assert_eq!(String::from_utf8(warning).unwrap(), expected);
}

#[test]
fn results_without_replays_keep_their_aims_whichever_method_gave_them() {
    let (home, sample) = (Home::new(), include_str!("../saves/version-1-graded-games.results"));
    for results in [sample, &sample.replace("\t3 ", "\t1 ")] {
        home.write("games.results", results);
        let stats = json(&mut home.battleship("stats --json"));
        let aims =
            stats["aims"].as_array().unwrap().iter().map(|aim| aim.as_f64().unwrap().round());
        assert_eq!(Vec::from_iter(aims), [95.0, 96.0, 88.0]);
        let figures = ["wins", "losses", "streak", "best_streak"].map(|it| stats[it].clone());
        assert_eq!(
            (figures, &stats["lessons"]["dropped"]),
            ([3, 1, 0, 3].map(Into::into), &json!(70))
        );
    }
}

#[test]
fn the_samples_of_a_fork_are_one_game_and_each_opens() {
    let home = home_with(&[]);
    let [game, fork] = [".txt", ".fork-f182b56f.txt"]
        .map(|ending| format!("games/2027-01-02-102212-312-aa4121f6{ending}"));
    home.write(&game, include_str!("../saves/version-1-forked.txt"));
    home.write(&fork, include_str!("../saves/version-1-fork.txt"));
    assert_eq!(json(&mut home.battleship("stats --json"))["games"], 1);
    assert!(output(&mut home.battleship("replay")).contains("D2: hit"));
    assert!(output(&mut home.battleship(&format!("replay {fork}"))).contains("D4: hit"));
}

#[test]
fn a_finished_save_holds_no_fleet_from_another_game() {
    let home = home_with(&[FINISHED]);
    let mut game = Running::start(&home, "play --rules mini --bot admiral --layout random");
    game.type_in("a1").expect("You fire at A1");
    assert!(home.saves()[1].contains("\nlearned "));
    game.type_in("resign").expect("play again");
    game.quit();
    let save = &home.saves()[1];
    assert!(
        !save.contains("learned") && save.contains("\nstudied\n") && save.contains("\nended 2")
    );
}

#[test]
fn a_second_window_is_told_that_the_game_is_open_and_nothing_forks() {
    let home = Home::new();
    let mut first = Running::start(&home, "play --layout random");
    first.type_in("a1").expect("You fire at A1");
    let cause = failure(home.battleship("resume").write_stdin("j10\n"), 1);
    assert_eq!(cause, "this game is open in another window; play it there, or close that first");
    first.type_in("b2").expect("You fire at B2");
    first.quit();
    assert!(output(home.battleship("resume").write_stdin("j10\n")).contains("You fire at J10"));
    assert!(matches!(&home.saves()[..], [save] if save.matches("shot 1").count() == 3));
}

#[test]
fn the_arenas_games_are_not_the_players() {
    let home = Home::new();
    for bots in ["hunter", "hunter rookie"] {
        output(&mut home.battleship(&format!("arena {bots} --games 2 --save games")));
    }
    assert_eq!(home.saves().len(), 4);
    assert_eq!(output(&mut home.battleship("stats")), "No finished games yet.\n");
}

#[test]
fn plain_mode_asks_before_it_leaves_a_game_that_is_not_saved() {
    for (command, typed, ways_out) in [
        ("play --rules mini --layout random", "resign", ["quit", "p", "no"]),
        ("assist", "a1 miss", ["quit", "new", "q"]),
    ] {
        let home = Home::new();
        home.write("games", "a file where the folder should be");
        let mut game = Running::start(&home, command);
        game.type_line(typed);
        for way_out in ways_out {
            game.type_line(way_out).expect("This game is not saved. Type yes to leave it anyway");
            game.type_line("no");
        }
        fs::remove_file(home.path().join("games")).unwrap();
        game.quit();
        assert_eq!(home.saves().len(), 1, "{command}");
    }
}
