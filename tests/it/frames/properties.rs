use battleship::game::{Fleet, Game, Rules, Side, Sinking, Square};
use battleship::layout::{Mode, suggest};
use crossterm::event::{Event, MouseButton, MouseEventKind};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::Screen;
use crate::support::Home;

pub(super) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1931);
    ProptestConfig {
        cases,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 100,
        ..ProptestConfig::default()
    }
}

#[derive(Clone, Debug)]
enum Input {
    Keys(String),
    Paste(String),
    Mouse(MouseEventKind, u16, u16),
    Resize(u16, u16),
    Wait,
}

fn any_input() -> impl Strategy<Value = Input> {
    let named = "Up Down Left Right Enter Enter Enter Esc Tab End Backspace Space 1 2 3 ? / >";
    let gestures =
        [MouseEventKind::Down(MouseButton::Left), MouseEventKind::Moved, MouseEventKind::ScrollUp];
    prop_oneof![
        30 => select(named.split(' ').collect::<Vec<_>>()).prop_map(|key| Input::Keys(key.into())),
        10 => "[a-d][1-4] Enter".prop_map(Input::Keys),
        3 => "[a-z0-9,é海-]{1,3}".prop_map(Input::Keys),
        1 => "(?s).{0,40}".prop_map(Input::Paste),
        6 => (select(gestures.to_vec()), 0..100u16, 0..30u16).prop_map(|(kind, x, y)| Input::Mouse(kind, x, y)),
        2 => (78..170u16, 21..50u16).prop_map(|(width, height)| Input::Resize(width, height)),
        3 => (46..80u16, 19..30u16).prop_map(|(width, height)| Input::Resize(width, height)),
        1 => (0..90u16, 0..30u16).prop_map(|(width, height)| Input::Resize(width, height)),
        6 => Just(Input::Wait),
    ]
}

fn fleet(rules: &Rules, seed: u64) -> Fleet {
    suggest(rules, Mode::Random, &mut Xoshiro256PlusPlus::seed_from_u64(seed)).unwrap()
}

/// Keys to press, and words that only the screen they lead to shows.
type Step = (&'static str, &'static str);

/// Every screen outside a game, by the arguments that start a tour and the steps through it.
const TOURS: [(&str, &[Step]); 4] = [
    (
        "",
        &[
            ("", "New game"),
            ("?", "Hide your fleet"),
            ("Esc End Enter", "Vi keys"),
            ("Esc Up Enter", "getting better"),
            ("Esc Up Enter", "1 of 1"),
            ("Esc Up Enter", "Position 1"),
        ],
    ),
    (
        "",
        &[
            ("Down Down Down Enter", "Start from"),
            ("Esc Down Down Enter", "Fires first"),
            ("Left", "Invitation"),
            ("Esc Down Enter", "Send a challenge"),
            ("Esc Up Enter Right Enter", "Esc cancel"),
        ],
    ),
    ("replay", &[("", "←→ step"), ("Right", "at D4"), ("Tab End", "←→ step"), ("?", "even luck")]),
    (
        "assist",
        &[
            ("", "Enter miss"),
            ("a1 Space hit Enter", "Space hit"),
            ("?", "Call a square"),
            ("Esc end Enter", "Undo"),
        ],
    ),
];

/// A window from the smallest up, most often a small one.
fn any_window() -> impl Strategy<Value = (u16, u16)> {
    prop_oneof![(46..50u16, 19..22u16), (46..90u16, 19..28u16), (46..200u16, 19..60u16)]
}

/// The `shot` lines of a game in which both sides fire at these squares.
fn reports(ours: &Fleet, theirs: &Fleet, targets: &[Square]) -> String {
    let mut game = Game::new(ours.rules());
    game.place(Side::First, ours.clone()).unwrap();
    game.place(Side::Second, theirs.clone()).unwrap();
    let shots = targets.iter().flat_map(|&at| [(1, Side::First, at), (2, Side::Second, at)]);
    shots
        .filter_map(|(number, side, at)| {
            Some(format!("shot {number} {}\n", game.fire(side, at).ok()?))
        })
        .collect()
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn no_keys_clicks_or_sizes_panic_and_ascii_stays_ascii(
        start in select(vec![
            "", "play --size 12x10 --no-touch", "play --rules mini --layout random", "play --rules mini --hotseat",
            "play --size 4x9 --fleet 海海海海:9,1,1,1,2,2 --turn salvo --layout random",
            "play --size 26x26", "play --size 26x7 --letters rows --layout random", "assist --size 5x20",
        ]),
        look in select(vec!["--ascii", "--theme light", "--theme mono --no-animation"]),
        inputs in prop::collection::vec(any_input(), 100..250),
    ) {
        let mut screen = Screen::open(&format!("{start} {look}"));
        for input in inputs {
            match input {
                Input::Keys(keys) => screen.press(&keys),
                Input::Paste(text) => screen.send(Event::Paste(text)),
                Input::Mouse(kind, x, y) => screen.mouse(kind, x, y),
                Input::Resize(width, height) => screen.resize(width, height),
                Input::Wait => screen.wait(350),
            };
            let text = screen.text();
            prop_assert!(!text.contains(|c: char| c.is_control() && c != '\n'));
            prop_assert!(look != "--ascii" || text.is_ascii(), "{text}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn every_screen_is_drawn_in_every_window_for_every_board(
        (columns, rows) in (4..=26, 4..=26),
        players in select(vec!["--bot random", "--hotseat"]),
        windows in prop::collection::vec(any_window(), 4),
    ) {
        let visit = |screen: &mut Screen, steps: &[Step]| {
            for (keys, words) in steps {
                screen.resize(80, 24).wait(1000).press(keys).shows(words);
                for &(width, height) in &windows {
                    screen.resize(width, height).hides("too small");
                }
            }
        };
        let mut screen = Screen::still(&format!("play --size {columns}x{rows} --fleet 3,2 {players}"));
        visit(&mut screen, &[("", "Place your fleet")]);
        if players == "--hotseat" {
            visit(&mut screen, &[("1 Enter", "continue"), ("Enter", "Place your fleet")]);
        }
        visit(&mut screen, &[("1 Enter", "Enter fire"), ("d4 Enter", "at D4"), ("Esc", "Paused")]);
        screen.click_on("Resign");
        visit(&mut screen, &[("Down Enter", "Rematch")]);
        for (arguments, steps) in TOURS {
            screen = screen.reopen(arguments);
            visit(&mut screen, steps);
        }
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn two_fleets_that_gave_the_same_reports_draw_the_same_frame(
        seed: u32,
        by_name: bool,
        targets in prop::sample::subsequence(Rules::mini().size().squares().collect::<Vec<_>>(), 1..4),
    ) {
        let (sinking, word) = if by_name { (Sinking::Name, "name") } else { (Sinking::Cells, "cells") };
        let (rules, seed) = (Rules::mini().with_sinking(sinking), u64::from(seed));
        let (ours, one) = (fleet(&rules, seed), fleet(&rules, seed + 1));
        let shots = reports(&ours, &one, &targets);
        let mut others = (2..500).map(|step| fleet(&rules, seed + step));
        let other = others.find(|other| *other != one && reports(&ours, other, &targets) == shots);
        prop_assume!(other.is_some());

        let other = other.unwrap();
        let is_answered_alike = |next: &Square| {
            let longer = [&targets[..], &[*next]].concat();
            !targets.contains(next) && reports(&ours, &one, &longer) == reports(&ours, &other, &longer)
        };
        let alike = rules.size().squares().filter(is_answered_alike);
        let next = alike.max_by_key(|&at| one.spans().iter().any(|span| span.contains(at)));


        let frames = [one, other].map(|theirs| {
            let home = Home::new();
            home.write("game.txt", format!(
                "battleship save 1\ngame 4x4 sinking={word}\nship 3 Cruiser\nship 2 Submarine\nplayer 1 A\n\
                 player 2 B\nbot hunter\nseed 1\nfleet 1 {ours}\nfleet 2 {theirs}\n{shots}end"
            ));
            let mut screen = Screen::resume(home, "game.txt");
            let mut frames = vec![screen.buffer().clone()];
            // A shot that both fleets answer alike, so that its effects and the remark are compared too.
            screen.fire(next.map(|square| square.to_string()));
            frames.extend([100, 150, 200, 600].map(|wait| screen.wait(wait).buffer().clone()));
            frames.push(screen.press("Tab Tab").resize(120, 36).buffer().clone());
            frames
        });
        prop_assert_eq!(&frames[0], &frames[1]);
    }
}
