//! A kill at the moment that a result appears takes nothing back.

use rustix::process::{Pid, Signal, kill_process};

use super::*;

/// A kind of game: how it starts, what it shows when ready, and how it tells of a shot at a square.
struct Trial {
    arguments: &'static str,
    ready: &'static str,
    answer: &'static str,
    shown: fn(&str) -> String,
}

const FIRED: Trial =
    Trial { arguments: "", ready: "Target", answer: "", shown: |square| format!("at {square}:") };
const TRIALS: [Trial; 4] = [
    Trial { arguments: "daily", ..FIRED },
    Trial { arguments: "play --layout random --no-animation", ..FIRED },
    Trial { arguments: "play --layout random --hotseat", ..FIRED },
    Trial {
        arguments: "assist --no-odds",
        answer: " miss",
        shown: |square| format!("{square} miss "),
        ..FIRED
    },
];

#[test]
fn no_shot_that_was_shown_is_lost_in_200_kills() {
    let squares = ["E5", "B2", "J10", "C7", "H3"];
    for Trial { arguments, ready, answer, shown } in TRIALS {
        for square in squares.iter().cycle().take(50) {
            let mut window = Window::open(arguments, &[]);
            window.expect(ready).press(&format!("{}{answer}\r", square.to_lowercase()));
            window.expect(&shown(square));
            let id = window.child.process_id().and_then(|id| Pid::from_raw(id as i32));
            kill_process(id.unwrap(), Signal::KILL).unwrap();
            window.child.wait().unwrap();
            assert!(
                window.home.saves().concat().contains(&format!("shot 1 {square} ")),
                "{arguments}"
            );
        }
    }
}
