//! A shot as an event: its effects, the race, the opponent's remarks and the last shot.

use crossterm::event::{MouseButton, MouseEventKind};
use insta::assert_snapshot;
use ratatui::layout::Rect;

use super::{Screen, WIN};

const GAME: &str = "play --seed 3 --bot rookie --layout random";
const MINI: &str = "play --seed 5 --rules mini --bot random --layout random";
/// The enemy's squares at 80x24.
const SEA: Rect = Rect::new(3, 2, 40, 20);

impl Screen {
    /// Pictures of the sea after each of these waits, side by side.
    fn film(&mut self, waits: &[u64]) -> String {
        let pictures: Vec<String> = waits.iter().map(|&it| self.wait(it).picture(SEA)).collect();
        let mut rows: Vec<_> = pictures.iter().map(|picture| picture.lines()).collect();
        let mut row = || rows.iter_mut().map(Iterator::next).collect::<Option<Vec<_>>>();
        std::iter::from_fn(|| Some(row()?.join("|") + "\n")).collect()
    }
}

#[test]
fn moments_of_a_miss_a_hit_a_sinking_and_a_win() {
    let mut screen = Screen::open(&format!("{GAME} --fleet 3"));
    let ships = screen.home.enemy_squares();
    let water = if ships.contains(&"E5".into()) { "h8" } else { "e5" };
    assert_snapshot!("miss", screen.fire([water]).film(&[120, 200, 250]));
    assert_snapshot!("hit", screen.settle().fire(&ships[..1]).film(&[260, 150, 250]));
    screen.settle().fire(&ships[1..2]).settle().fire(&ships[2..]);
    assert_snapshot!("sinking_and_win", screen.film(&[900, 500, 1200]));
}

#[test]
fn nothing_tells_a_result_before_the_shell_lands_and_it_lands_within_a_third_of_a_second() {
    let mut screen = Screen::open(GAME);
    let before = screen.text();
    screen.fire(&screen.home.enemy_squares()[..1]).wait(200).hides("You fire").hides("Hit.");
    let race = |text: &str| {
        Vec::from_iter(
            text.lines().skip(11).take(9).map(|row| String::from_iter(row.chars().skip(44))),
        )
    };
    assert_eq!(race(&screen.text()), race(&before));
    screen.wait(130).shows(": hit.").shows("Hit.");
    assert_ne!(race(&screen.text()), race(&before));
}

#[test]
fn a_turn_takes_under_a_second_and_then_everything_comes_to_rest() {
    let mut screen = Screen::open(GAME);
    assert!(!screen.is_moving());
    screen.fire(["a1"]).wait(300).shows("Rookie is aiming").wait(300).wait(300);
    screen.shows("Rookie fires").shows("Your turn").wait(1200);
    assert!(!screen.is_moving());
    assert!(!Screen::still(GAME).fire(["a1"]).is_moving());
}

#[test]
fn firing_again_waits_neither_for_an_effect_nor_for_the_computer() {
    let mut screen = Screen::open(GAME);
    screen.fire(["b1", "c1", "d1"]).shows("Turn 3").wait(250).shows("You fire at D1");
}

#[test]
fn the_opponent_greets_announces_its_own_sinking_and_ends_with_grace() {
    let lines = |section: &str| {
        let file = include_str!("../../../assets/opponents/rookie.txt");
        file.split_once(section).unwrap().1.lines().skip(1).take_while(|line| !line.is_empty())
    };
    let mut screen = Screen::still(&format!("{GAME} --fleet Tug:1,2"));
    assert!(lines("[greeting]").any(|line| screen.says(line)), "{}", screen.text());
    let ships = screen.home.enemy_squares();
    screen.fire(&ships[..1]).shows("A hit, you sunk my Tug!").shows("hit, the Tug is sunk!");
    assert!(lines("[loses a ship]").any(|line| screen.says(line)), "{}", screen.text());
    screen.resize(46, 19).shows("Rookie: \"A hit, you sunk my Tug!\"").resize(80, 24);
    let farewell = screen.fire(&ships[1..]).strip(44..56);
    assert!(lines("[loses]").any(|line| farewell.contains(line)), "{farewell}");
}

#[test]
fn the_screen_changes_at_the_last_ship_and_again_at_the_last_square() {
    let mut screen = Screen::open(&format!("{GAME} --no-animation --fleet 2,3"));
    let ships = screen.home.enemy_squares();
    let water = |screen: &Screen| screen.buffer()[(SEA.x, SEA.y)].bg;
    let mut seen = Vec::new();
    for (squares, words) in [(..1, "hits"), (..2, "One ship to go!"), (..4, "One hit to win!")] {
        seen.push(water(screen.fire(&ships[squares]).press("j10 Esc").shows(words)));
    }
    assert!(seen[0] != seen[1] && seen[1] != seen[2], "{seen:?}");
    screen.resize(46, 19).shows("One hit to win!");
}

#[test]
fn a_secret_sinking_is_not_given_away_by_the_race() {
    let mut screen = Screen::still(&format!("{GAME} --fleet 2,3 --sinking none"));
    screen.fire(&screen.home.enemy_squares()[..2]).hides("One ship").hides("sunk");
}

#[test]
fn the_last_shot_plays_out_and_keys_meant_for_aiming_choose_nothing() {
    let mut screen = Screen::open(MINI);
    screen.fire(screen.home.enemy_squares()).press("Left Enter").wait(1500).press("Left Enter");
    screen
        .hides("Rematch")
        .hides("decided")
        .hides("You win")
        .wait(500)
        .shows("You win in 5 shots!");
    screen.wait(2100).shows(WIN).shows("Rematch").press("Left Enter").settle().shows("Rematch");
    assert!(!screen.app.has_quit());
}

#[test]
fn without_animation_those_keys_choose_nothing_either_and_the_buttons_do_not_wrap() {
    let mut screen = Screen::still(MINI);
    screen.fire(screen.home.enemy_squares());
    for key in ["Left", "Left", "Enter", "Right", "Enter"] {
        screen.wait(300).press(key).shows("Rematch");
    }
    screen.settle().press("Left Enter").shows("Turn 1");
    assert!(!screen.app.has_quit());
}

#[test]
fn a_first_win_over_the_admiral_has_a_verdict_of_its_own() {
    let mut screen =
        Screen::open("play --seed 1 --bot admiral --layout random --rules quick --theme mono");
    screen.fire(screen.home.enemy_squares()).wait(2000).shows("YOU BEAT THE ADMIRAL!");
    screen.settle().press("Enter");
    screen.fire(screen.home.enemy_squares()).wait(2000).hides("ADMIRAL").shows("YOU WIN!");
}

#[test]
fn the_menu_shows_the_ladder_with_the_players_record_and_stars() {
    let mut screen = Screen::still(MINI);
    screen.fire(screen.home.enemy_squares());
    let mut screen = screen.reopen("--theme mono");
    assert_snapshot!("ladder", screen.press("Down Down Left Left").text());
    screen.resize(46, 19).shows("A parrot");
}

#[test]
fn a_ship_is_dragged_by_the_square_that_it_is_grabbed_at() {
    let drag = |screen: &mut Screen, from: (u16, u16), to: (u16, u16)| {
        let [from, to] = [from, to].map(|(column, row)| (SEA.x + 4 * column, SEA.y + 2 * row));
        screen.click(from.0, from.1).mouse(MouseEventKind::Drag(MouseButton::Left), to.0, to.1);
        screen.mouse(MouseEventKind::Up(MouseButton::Left), to.0, to.1);
    };
    let mut screen = Screen::still("play --fleet 5,4");
    screen.press("a1 Enter a3 Enter");
    drag(&mut screen, (2, 0), (4, 6));
    screen.shows("2 of 2").press("Tab").shows("Carrier at C7-G7").press("Backspace");
    drag(&mut screen, (2, 6), (2, 2));
    screen.shows("overlaps the Battleship").shows("2 of 2").press("Tab").shows("Carrier at C7-G7");
}

#[test]
fn a_short_log_still_tells_a_sinking_from_a_hit() {
    let mut screen = Screen::still(&format!("{GAME} --fleet Dreadnought:1,3"));
    screen.fire(&screen.home.enemy_squares()[..1]).press("Tab Tab").shows(": hit, sunk!");
}

#[test]
fn in_a_streak_the_opponent_answers_the_latest_shot() {
    let mut screen = Screen::still(&format!("{GAME} --fleet 1,3 --turn streak"));
    screen.fire(&screen.home.enemy_squares()[..2]).shows("Hit.").hides("you sunk my");
}
