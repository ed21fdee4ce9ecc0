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
    let aim = end.lines().find(|line| line.contains("Your aim was worth")).unwrap();
    assert!(end.contains("Costliest habit: ") && end.contains("The Admiral needs about "), "{end}");

    let menu = output(home.battleship("--plain").write_stdin("review\nstats\n"));
    assert!(menu.contains(aim) && menu.contains("Your aim in your last game was worth"), "{menu}");
    assert!(menu.contains("Firing at cramped squares: "), "{menu}");
}

#[test]
fn grades_are_kept_and_may_be_deleted_or_damaged() {
    let home = Home::new();
    win(&home, 2, "");
    let stats = json(&mut home.battleship("stats --json"));
    assert_eq!(stats["aims"][0], json(&mut home.battleship("review --json"))["players"][0]["aim"]);

    let file = home.path().join("games.grades");
    let kept = fs::read_to_string(&file).unwrap();
    home.write("games.grades", format!("{} 12.5\n", kept.split(' ').next().unwrap()));
    assert_eq!(json(&mut home.battleship("stats --json"))["aim"], 12.5, "it is not graded twice");

    home.write("games.grades", b"\xff\x00 nonsense\n");
    assert_eq!(json(&mut home.battleship("stats --json")), stats);
    fs::remove_file(&file).unwrap();
    assert_eq!(json(&mut home.battleship("stats --json")), stats);
}
