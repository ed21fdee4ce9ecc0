//! Aim and lessons, in plain mode and in the statistics.

use std::fs;

use crate::support::{Home, json, output};

/// Wins a classic game after two shots at corners, and returns what was said.
fn win(home: &Home, seed: u64, then: &str) -> String {
    let game = format!("play --no-boards --bot random --layout random --seed {seed}");
    output(home.battleship(&game).write_stdin("a1\nj10\n"));
    let ships = home.enemy_squares().join("\n");
    output(home.battleship("resume --no-boards").write_stdin(format!("{ships}\n{then}")))
}

#[test]
fn plain_mode_gives_the_aim_the_review_and_the_statistics() {
    let home = Home::new();
    let end = win(&home, 1, "review\n");
    let aim = end.lines().find(|line| line.starts_with("Your aim scored ")).unwrap();
    for words in ["Random needed", "luck decided it", "review to see", "Random's luck"] {
        assert!(end.contains(words), "{words}: {end}");
    }

    let menu = output(home.battleship("--plain").write_stdin("review\nstats\n"));
    assert!(menu.contains(aim) && menu.contains("Your aim score is 46."), "{menu}");
}

#[test]
fn a_replay_without_boards_tells_the_race_and_the_lessons_in_words() {
    let home = Home::new();
    let game = "play --rules mini --bot random --layout random --seed 5";
    output(home.battleship(game).write_stdin("d2\na1\nresign\n"));
    let told = output(&mut home.battleship("replay --no-boards"));
    assert!(told.contains("You fire at A1: miss.\nA1 leaves the hit on D2 unfinished."), "{told}");
    assert!(told.contains("Ahead by about "), "{told}");
}

#[test]
fn the_json_prices_each_shot_and_explains_the_worst_as_the_board_is_lettered() {
    let (home, corner) = (Home::new(), "A10");
    output(home.battleship("play --bot random --layout random --seed 1").write_stdin("f9\n"));
    let ships = home.enemy_squares();
    let shots = format!("{}\n{corner}\n{}\n", ships[0], ships[1..].join("\n"));
    output(home.battleship("resume").write_stdin(shots));

    let player = |flags| json(&mut home.battleship(flags))["players"][0].clone();
    let (review, turned) = (player("review --json"), player("review --json --letters rows"));
    let worst = review["worst"][0].as_u64().unwrap() as usize - 1;
    let shot = &review["shots"][worst];
    assert_eq!((&shot["square"], &shot["lesson"]), (&corner.into(), &"dropped".into()), "{review}");
    assert_ne!(shot["why"], turned["shots"][worst]["why"]);
    for other in review["shots"].as_array().unwrap() {
        assert_eq!(other["why"].is_null(), other["lesson"].is_null());
        assert!((0.0..=shot["cost"].as_f64().unwrap()).contains(&other["cost"].as_f64().unwrap()));
    }
}

#[test]
fn plain_mode_drills_a_newcomer_and_remembers_what_was_missed() {
    let home = Home::new();
    let squares = ('a'..='j').flat_map(|column| [1, 10].map(|row| format!("{column}{row}\n")));
    let answers =
        format!("drill\n\nnonsense\nrow 1\nopen\n{}", squares.collect::<String>().repeat(2));
    let said = output(home.battleship("--plain").write_stdin(answers));
    for words in [
        "Open water:\n",
        "Position 5 of 5",
        "A weak bot",
        "Try once more",
        "The best is",
        "right first time",
    ] {
        assert!(said.contains(words), "{words}: {said}");
    }
    assert!(fs::read_to_string(home.path().join("games.drills")).unwrap().contains("drill bot "));

    home.write("games.drills", "my notes");
    let said = output(home.battleship("--plain").write_stdin("drill\na1\nj10\nmenu\n"));
    assert_eq!(said.matches("will not be remembered: games.drills").count(), 1, "{said}");
    assert_eq!(fs::read_to_string(home.path().join("games.drills")).unwrap(), "my notes");
}

#[test]
fn grades_are_kept_and_may_be_deleted_or_damaged() {
    let home = Home::new();
    win(&home, 2, "");
    let stats = json(&mut home.battleship("stats --json"));
    assert_eq!(stats["aims"][0], json(&mut home.battleship("review --json"))["players"][0]["aim"]);

    let file = home.path().join("games.summaries");
    let kept = fs::read_to_string(&file).unwrap();
    home.write("games.summaries", kept.replace(&stats["aim"].to_string(), "12.5"));
    assert_eq!(json(&mut home.battleship("stats --json"))["aim"], 12.5, "it is not graded twice");

    home.write("games.summaries", b"\xff\x00 nonsense\n");
    assert_eq!(json(&mut home.battleship("stats --json")), stats);
    fs::remove_file(&file).unwrap();
    assert_eq!(json(&mut home.battleship("stats --json")), stats);
}
