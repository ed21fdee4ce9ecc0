//! Saved games, and the commands that read them.

use std::fs;

use insta::assert_snapshot;
use serde_json::json;

use crate::running::Running;
use crate::support::{BINARY, Home, failure, json, output};

/// Every later version must open these, unchanged.
const FINISHED: &str = include_str!("../saves/version-1-finished.txt");
const HOT_SEAT: &str = include_str!("../saves/version-1-hot-seat.txt");
const NETWORK: &str = include_str!("../saves/version-1-network.txt");
const ADMIRAL: &str = include_str!("../saves/version-1-admiral.txt");
const FORFEIT: &str = include_str!("../saves/version-1-forfeit.txt");
const OVERDUE: &str = include_str!("../saves/version-1-overdue.txt");

fn home_with(saves: &[&str]) -> Home {
    let home = Home::new();
    fs::create_dir(home.path().join("games")).unwrap();
    for (index, save) in saves.iter().enumerate() {
        home.write(&format!("games/{index}.txt"), save);
    }
    home
}

#[test]
fn the_samples_of_version_1_open() {
    let home = home_with(&[FINISHED, HOT_SEAT, NETWORK]);
    assert_snapshot!("replay", output(&mut home.battleship("replay games/1.txt")));
    assert_snapshot!("review", output(&mut home.battleship("review games/0.txt")));
    assert_snapshot!("stats", output(&mut home.battleship("stats")));
    assert!(output(&mut home.battleship("resume")).contains("Waiting for Bob to resume"));

    assert!(
        output(&mut home_with(&[OVERDUE]).battleship("resume")).contains("A late reveal undoes")
    );

    let home = home_with(&[ADMIRAL, FORFEIT]);
    assert!(output(&mut home.battleship("replay")).contains("You win by forfeit. Sleepy answered"));
    assert!(
        output(&mut home.battleship("resume"))
            .contains("studied 3 fleets of yours.\nAdmiral fires at")
    );
    assert!(home.saves()[0].starts_with(ADMIRAL.trim_end().trim_end_matches("end")));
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
    let program = format!("cmd:{} bot hunter --seed 1", shlex::try_quote(BINARY).unwrap());
    for bot in ["rookie", "admiral", &shlex::try_quote(&program).unwrap()] {
        let game = format!("play --seed 4 --size 7x7 --layout random --bot {bot}");
        let (unbroken, broken) = (Home::new(), Home::new());
        output(unbroken.battleship(&game).write_stdin("a1\nb2\nc3\nd4\ne5\nf6\n"));
        let mut first = Running::start(&broken, &game);
        first.type_in("a1 b2 c3").expect("You fire at C3");
        drop(first);
        output(broken.battleship("resume").write_stdin("d4\ne5\nf6\n"));
        assert_eq!(broken.saves(), unbroken.saves());
    }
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
fn a_save_from_someone_else_never_runs_a_command() {
    let home = Home::new();
    let (unfinished, _) = FINISHED.split_once("shot").unwrap();
    home.write("sent.txt", unfinished.replace("bot hunter", "bot cmd:mkdir ran") + "end");
    assert!(failure(&mut home.battleship("resume sent.txt"), 1).contains("runs the command"));
    assert!(!home.path().join("ran").exists());
}
