use insta::assert_snapshot;

use super::Screen;

const GAME: &str = "play --hotseat --rules mini --name Ann --name Bob";

#[test]
fn a_handover_stands_between_placements_and_between_turns() {
    let mut screen = Screen::still(GAME);
    screen.shows("Place your fleet, Ann").fire(["a1-c1", "a3-b3"]).press("Enter Enter Enter");
    screen
        .shows("Pass the keyboard to Bob")
        .wait(800)
        .press("Enter")
        .shows("Place your fleet, Bob");
    screen
        .fire(["d1-d3", "a4-b4"])
        .press("Enter")
        .wait(800)
        .press("Enter")
        .shows("Your turn, Ann.");
    assert_snapshot!("result", screen.fire(["d1"]).press("Enter").text());
    assert_snapshot!("handover", screen.wait(800).press("Enter Enter").text());
    screen.wait(800).press("Enter").shows("Your turn, Bob.").shows("Ann fires at D1: hit.");
}

#[test]
fn a_steady_enter_is_never_lost_and_a_rematch_swaps_who_starts() {
    let mut screen = Screen::still(&format!("{GAME} --layout random"));
    screen.wait(800).press("Enter").fire(["a1"]).shows("hand over to Bob");
    screen.wait(650).press("Enter").wait(200).shows("Pass the keyboard to Bob");
    screen.wait(450).press("Enter").wait(200).shows("Your turn, Bob.");
    screen.press("Esc").click_on("Resign").press("Down Enter").shows("by resignation");
    screen.wait(800).press("Enter").shows("Pass the keyboard to Bob");
}

/// The frames that each player sees, and those between, in a game where neither finds anything.
fn frames(ann: [&str; 2], bob: [&str; 2]) -> [Vec<String>; 2] {
    let (mut screen, mut seen) = (Screen::open(GAME), [Vec::new(), Vec::new()]);
    let turns = [
        format!("{} Enter {} Enter Enter", ann[0], ann[1]),
        format!("{} Enter {} Enter Enter", bob[0], bob[1]),
    ];
    let shots = [
        "d4 Enter Tab Tab ? Esc Esc Esc Enter",
        "d4 Enter Enter",
        "Tab Tab d3 Enter Enter",
        "c4 Enter Enter",
    ];
    for (turn, keys) in turns.iter().map(String::as_str).chain(shots).enumerate() {
        for key in keys.split(' ').chain(["Enter"]) {
            let frame = screen.wait(800).styled();
            if frame.contains("Handover") {
                seen[1 - turn % 2].push(frame.clone());
            }
            seen[turn % 2].push(frame);
            screen.press(key);
        }
    }
    screen.shows("Your turn, Ann.").shows("Turn 3");
    seen
}

#[test]
fn no_frame_shows_one_player_the_others_ships() {
    let (rows, columns) = (["a1-c1", "a3-b3"], ["b1-b3", "a1-a2"]);
    let [ann, bob] = frames(rows, rows);
    assert_eq!(frames(rows, columns)[0], ann);
    assert_eq!(frames(columns, rows)[1], bob);
    assert_ne!(frames(columns, rows)[0], ann);
}
