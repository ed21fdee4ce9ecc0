use std::fs;

use crossterm::event::Event;
use insta::assert_snapshot;

use super::{LOSE, STILL, Screen};
use crate::support::Home;

#[test]
fn enter_on_a_first_launch_goes_straight_to_placement() {
    let mut screen = Screen::still("");
    assert_snapshot!("menu", screen.text());
    screen.press("Enter").shows("Place your fleet").shows("Classic, against Hunter");
}

#[test]
fn help_states_the_rules_in_force_and_leaves_the_game_as_it_was() {
    let mut screen = Screen::still("play --rules russian --sinking name");
    let before = screen.press("Down Right").text();
    assert_snapshot!("help", screen.press("?").text());
    assert_eq!(screen.press("Down Esc").text(), before);
}

#[test]
fn a_preset_has_its_name_however_its_rules_are_asked_for() {
    let presets = [
        ("Boxed", "--rules boxed", "--hits named --sinking name"),
        ("Quick", "--rules quick", "--size 7x7 --fleet 4,3,2"),
    ];
    for (title, by_name, by_flags) in presets {
        let [named, spelt] =
            [by_name, by_flags].map(|rules| Screen::still(&format!("play {rules}")).text());
        assert!(named.contains(&format!("{title}, against Hunter")), "{named}");
        assert_eq!(named, spelt);
    }
}

#[test]
fn the_pause_menu_can_resign() {
    let mut screen = Screen::still("play --layout random");
    assert_snapshot!("pause", screen.press("Esc").text());
    screen.click_on("Resign").press("Enter").shows("Your turn");
    screen.wait(600).press("Esc").click_on("Resign").press("Down Enter").shows(LOSE);
}

#[test]
fn house_rules_are_checked_played_and_remembered() {
    let mut screen = Screen::still("");
    screen.press("Down Down Right Right Down Enter Left Left Down Right Down Down ,Tug:9");
    assert_snapshot!("house_rules", screen.text());
    screen.press("Backspace 5,5,5,5 Enter").shows("The fleet does not fit on a 5x4 board.");
    screen.press(&format!("{} Enter", "Backspace ".repeat(6))).shows("► Rules").shows("Custom 5x4");
    screen.press("Right").shows("Classic").press("Left");
    screen.reopen(&format!("play {STILL}")).shows("Custom 5x4, against Captain").shows("Tug");
}

#[test]
fn the_menu_remembers_its_row_and_help_explains_the_screen_that_it_leads_to() {
    for (row, explained) in [
        ("Two players", "Host a game"),
        ("Past games", "Enter opens"),
        ("Statistics", "even luck"),
        ("Settings", "Left and Right change a row"),
    ] {
        let mut screen = Screen::still("");
        screen.click_on(row).press("?").shows(explained).hides("Hide your fleet");
        screen.press("Esc Esc").shows(&format!("► {row}"));
    }
}

#[test]
fn long_statistics_scroll_back_at_once_from_their_end() {
    let mut screen = Screen::still("");
    for bot in ["random", "rookie", "hunter", "commander", "captain"] {
        for rules in ["mini", "quick", "classic", "boxed"] {
            screen = screen.reopen(&format!("play --bot {bot} --rules {rules} --layout random"));
            screen.press("Enter Esc").click_on("Resign").press("Down Enter");
        }
    }
    let mut screen = screen.reopen(STILL);
    screen.click_on("Statistics").resize(46, 19).press(">").shows("↓ more");
    for to_the_end in ["End", &"Down ".repeat(50)] {
        screen.press(to_the_end).hides("↓ more").press("Up").shows("↓ more");
    }
}

#[test]
fn settings_are_kept_but_flags_are_not() {
    let mut screen = Screen::still("");
    screen.click_on("Settings").press("Down Down Down Enter Down Zoë");
    assert_snapshot!("settings", screen.text());
    let kept = fs::read_to_string(screen.home.path().join("settings.toml")).unwrap();
    assert_eq!(kept, "vi_keys = true\nname = \"Zoë\"\n");
    let mut screen = screen.reopen("play --layout random");
    screen.press("j j l").shows("Target F7").press("/h8").shows("Target H8");
}

#[test]
fn a_broken_settings_file_gives_a_note_and_stops_nothing() {
    let home = Home::new();
    home.write("settings.toml", "opponent = \"rookie\"\ntheme = \"neon\"\n");
    let mut screen = Screen::open_in(home, "");
    screen.shows("settings.toml: line 2: expected dark, light, colorblind or mono");
    screen.press("Enter").shows("against Rookie").hides("settings.toml");
}

#[test]
fn an_invitation_can_be_pasted() {
    let mut screen = Screen::still("");
    screen.click_on("Two players").press("Left Down Enter").shows("An address looks like");
    screen.send(Event::Paste("battleship join 127.0.0.1:7447 482-913-057\n".into()));
    assert_snapshot!("two_players", screen.text());
    assert_snapshot!("lobby", screen.press("Enter").text());
    screen.press("Esc").shows("New game");
}

#[test]
fn a_window_too_small_says_what_it_needs_and_loses_nothing() {
    let mut screen = Screen::still("play --layout random");
    let before = screen.press("e5").text();
    assert_snapshot!("too_small", screen.resize(40, 8).text());
    screen.press("Enter Down Esc").resize(1, 1).resize(0, 0);
    assert_eq!(screen.resize(80, 24).text(), before);
}
