//! The daily, in plain mode. Nothing here depends on today's date: `frames/daily.rs` has the try
//! that counts, on a machine whose date is fixed.

use crate::support::{Home, failure, output};

fn play(home: &Home, arguments: &str, typed: &str) -> String {
    output(home.battleship(&format!("daily --no-boards {arguments}")).write_stdin(typed))
}

/// The squares of the fleet in the newest save, but for the one fired at to make that save.
fn ships_but_a1(home: &Home) -> String {
    home.enemy_squares().iter().filter(|&at| at != "A1").map(|at| format!("{at}\n")).collect()
}

#[test]
fn a_past_date_is_practice_and_a_future_one_is_refused() {
    let home = Home::new();
    play(&home, "--date 2024-07-04", "a1\n");
    let end = play(&home, "--date 2024-07-04", &ships_but_a1(&home));
    assert!(end.contains("Daily 2024-07-04, practice") && !end.contains("streak"), "{end}");
    assert!(output(&mut home.battleship("review")).contains("under par"));

    let refused = |date| failure(&mut home.battleship(&format!("daily --date {date}")), 2);
    assert!(refused("9999-01-01").starts_with("9999-01-01 has not come yet"));
    assert!(refused("2025-02-30").contains("is not a date like 2026-01-31"));
}

#[test]
fn the_date_is_that_of_the_players_time_zone() {
    let title = |zone| {
        let text = output(Home::new().battleship("daily --no-boards").env("TZ", zone));
        text.lines().next().unwrap().to_owned()
    };
    // They are 26 hours apart, so they never share a date.
    assert!(cfg!(windows) || title("WEST12") < title("EAST-14"));
}

#[cfg(unix)]
#[test]
fn a_time_zone_that_cannot_be_read_is_named_with_the_one_used_instead() {
    let text = output(Home::new().battleship("daily --no-boards").env("TZ", "HST10HDT"));
    assert!(
        text.starts_with("The time zone HST10HDT is unknown, so the daily goes by UTC."),
        "{text}"
    );
}
