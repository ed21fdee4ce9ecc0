use super::engine::BotKnowledge;
use super::*;
use crate::bot::{Dossier, Level};
use crate::game::{Chart, Fleet, Report, Rules};
use crate::testing::{ROWS, square};

fn hear(lines: &str) -> Result<Vec<Order>> {
    let mut reader = OrderReader::default();
    let orders: Result<Vec<_>, _> = lines.lines().map(|line| reader.hear(line)).collect();
    Ok(orders?.concat())
}

#[track_caller]
fn cause<T: fmt::Debug>(result: Result<T>) -> String {
    result.unwrap_err().to_string()
}

/// Starts a classic game against [`ROWS`], replays `earlier`, and has the engine finish it.
fn finish(engine: &mut Engine, earlier: &[Report]) -> Vec<Report> {
    let rules = Rules::classic();
    let fleet = Fleet::parse(ROWS, &rules).unwrap();
    let mut chart = Chart::new(&rules);
    let mut earlier = earlier.iter().cloned();
    engine.obey(&Order::Game(rules)).unwrap();
    while !chart.afloat().is_empty() {
        let report = earlier.next().unwrap_or_else(|| match engine.obey(&Order::Fire) {
            Ok(Some(Answer::Shot(square))) => fleet.answer(square, chart.hits()),
            other => panic!("answered {other:?} to fire"),
        });
        chart.record(report.clone()).unwrap();
        engine.obey(&Order::Result(report)).unwrap();
    }
    chart.reports().to_vec()
}

fn hunter() -> Engine {
    Engine::new(Level::Hunter, 7, Dossier::default())
}

#[test]
fn orders_are_written_as_they_are_read() {
    let wire = "game 4x4 touching=no turn=salvo sinking=cells\nship 3 Old Cruiser\nship 1 Tug\n\
        place\nfire\nresult B2 hit\nincoming D4 sunk D4-D4 Tug\nover lost B1-B3 D1-D1\n\
        game 5x4 touching=yes turn=volley sinking=none hits=named\nship 2 Tug\nresult A1 hit Tug\nover won";
    let written: Vec<String> = hear(wire).unwrap().iter().map(Order::to_string).collect();
    assert_eq!(written.len(), 9);
    assert_eq!(written.join("\n"), wire);
}

#[test]
fn unknown_lines_are_ignored_even_among_the_ships() {
    let orders = hear("weather fair\ngame 4x4\nship 3 Cruiser\n\nfog\nship 2 Submarine\n FIRE ");
    assert_eq!(orders.unwrap(), [Order::Game(Rules::mini()), Order::Fire]);
}

#[test]
fn known_lines_out_of_place_are_refused() {
    for (lines, expected) in [
        ("fire", "no game has begun"),
        ("game 4x4\nship 2 Tug\nfire\nship 2 Tug", "ships are listed straight after the game line"),
        ("game 4x4\nship 2 Tug\nover drawn", "a game is over with \"won\" or \"lost\""),
    ] {
        assert_eq!(cause(hear(lines)), expected);
    }
}

#[test]
fn a_shot_must_be_legal_on_the_chart() {
    let mut knowledge = BotKnowledge::default();
    for order in hear("game 4x4 turn=volley\nship 2 Tug\nship 3 Barge\nresult A1 miss").unwrap() {
        knowledge.note(&order).unwrap();
    }
    assert_eq!(knowledge.note_shot(square("B2")).unwrap(), Answer::Shot(square("B2")));
    let mut refusal = |line| knowledge.note_shot(square(line)).unwrap_err().to_string();
    assert_eq!(refusal("B2"), "B2 is in the volley twice");
    assert_eq!(refusal("A1"), "already fired at A1");
    assert_eq!(refusal("E1"), "E1 is off the board, which runs from A1 to D4");
}

#[test]
fn a_name_is_cleaned_and_cut() {
    assert_eq!(
        parse_ready("READY \x07Sea  Wolf of the North Atlantic").unwrap(),
        "Sea Wolf of the Nort"
    );
    assert_eq!(parse_ready("ready").unwrap(), "Bot");
    assert_eq!(cause(parse_ready("hello")), "expected \"ready\" and a name");
}

#[test]
fn a_resumed_game_goes_on_as_it_would_have() {
    let unbroken = finish(&mut hunter(), &[]);
    assert_eq!(finish(&mut hunter(), &unbroken[..20]), unbroken);
}

#[test]
fn each_game_of_a_series_is_played_differently() {
    let mut engine = hunter();
    assert_ne!(finish(&mut engine, &[]), finish(&mut engine, &[]));
}

#[test]
fn an_engine_has_no_shot_before_a_game_or_after_the_last_sinking() {
    let mut engine = hunter();
    assert_eq!(cause(engine.obey(&Order::Fire)), "no game has begun");
    finish(&mut engine, &[]);
    assert_eq!(cause(engine.obey(&Order::Fire)), "every ship is already sunk");
}

#[test]
fn a_bot_is_a_level_or_a_command() {
    let parse = |text: &str| text.parse::<BotSpec>().map(|spec| spec.to_string());
    assert_eq!(parse("Hunter").unwrap(), "hunter");
    assert_eq!(parse("CMD: sh 'My  Bot.sh'").unwrap(), "cmd:sh 'My  Bot.sh'");
    assert!(cause(parse("bot.py")).starts_with("a bot is random, rookie, "));
    assert_eq!(cause(parse("cmd: ")), "no command follows cmd:");
    assert_eq!(cause(parse("cmd:sh 'bot")), "the command has a quote that is never closed");
    assert_eq!(cause(parse("cmd:a\nb")), "a command cannot hold control characters");
    let too_long = format!("cmd:{}", "x".repeat(1001));
    assert_eq!(cause(parse(&too_long)), "a command has at most 1000 bytes");
}

#[test]
fn a_missing_program_is_named_as_it_was_typed_whatever_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let started =
        process::BotRunner::program("./absent", Some(folder.path()), process::TIME_LIMIT, None);
    let reason = started.unwrap_err().to_string();
    assert!(reason.starts_with("could not be started: ./absent: "), "{reason}");
}
