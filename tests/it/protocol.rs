//! `battleship bot`, the bot's end of the protocol.

use battleship::game::{Fleet, Rules, Square};

use crate::support::{Home, binary_as_bot, failure, json, output};

const MINI: &str =
    "game 4x4 touching=yes turn=single sinking=cells\nship 3 Cruiser\nship 2 Submarine";

#[test]
fn a_bot_answers_three_requests_and_ignores_what_it_does_not_know() {
    let long = "fire".repeat(1000);
    let orders =
        format!("battleship 1\r\nweather fair\n{long}\n{MINI}\nplace\nincoming A1 miss\nfire");
    let answers = output(Home::new().battleship("bot hunter").write_stdin(orders));
    let [ready, fleet, shot] = answers.lines().collect::<Vec<_>>()[..] else { panic!("{answers}") };
    assert_eq!(ready, "ready Hunter");
    assert!(Fleet::parse(fleet, &Rules::mini()).is_ok(), "{fleet}");
    assert!(Rules::mini().size().contains(shot.parse::<Square>().unwrap()), "{shot}");
}

#[test]
fn an_impossible_order_is_an_error_that_names_its_line() {
    let orders = format!("{MINI}\nresult A1 miss\nresult A1 hit\n");
    let cause = failure(Home::new().battleship("bot hunter").write_stdin(orders), 1);
    assert_eq!(cause, "line 5: already fired at A1");
}

#[test]
fn the_two_ends_of_the_protocol_understand_each_other() {
    let bot = format!("{} bot captain --seed 1", binary_as_bot());
    for rules in ["--rules russian --sinking name", "--turn salvo --fleet 'Big Tug:4,Tug:2,A1:1'"] {
        let arguments = format!("arena random {rules} --games 4 --seed 1 --time-limit 60 --json");
        let results = json(Home::new().battleship(&arguments).arg(&bot));
        let program = &results["bots"][1];
        assert_eq!((&program["name"], &program["forfeits"]), (&"Captain".into(), &0.into()));
        assert_eq!(program["wins"], 4);
    }
}
