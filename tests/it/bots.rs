//! Programs in the arena, well and badly behaved. The mocks are shell scripts.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::process::ExitStatusExt;
use std::process::Command;
use std::sync::mpsc;
use std::thread;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::arena::saved_games;
use crate::support::{Home, PATIENCE, failure, json, output};

const MOCK: &str = "arena 'cmd:sh bot.sh' --rules mini --seed 1";

/// Fires at each square in turn.
const SWEEP: &str = "echo $1; shift";

/// A home with a mock that runs `on_fire` when it is asked for a shot, and logs what it hears.
fn mock(on_fire: &str) -> Home {
    let home = Home::new();
    let script = format!(
        r#"while read -r order rest; do
            echo "$order $rest" >> heard
            case $order in
                battleship) echo "ready Mock" ;;
                game) set -- A1 B1 C1 D1 A2 B2 C2 D2 A3 B3 C3 D3 A4 B4 C4 D4 ;;
                place) echo "A1-C1 A2-B2" ;;
                fire) {on_fire} ;;
            esac
        done"#
    );
    home.write("bot.sh", script);
    home
}

fn arena(home: &Home, arguments: &str) -> Value {
    json(&mut home.battleship(&format!("{MOCK} {arguments} --json")))
}

fn heard(home: &Home, order: &str) -> Vec<String> {
    let log = fs::read_to_string(home.path().join("heard")).unwrap();
    log.lines().filter(|line| line.starts_with(order)).map(|line| line.trim().into()).collect()
}

#[track_caller]
fn assert_forfeits(home: &Home, arguments: &str, reason: &str) {
    let results = arena(home, &format!("--games 1 {arguments}"));
    assert_eq!((&results["forfeits"], &results["mean"]), (&1.into(), &Value::Null));
    assert_eq!(results["forfeit_examples"][0]["reason"], reason);
}

#[test]
fn a_program_hears_the_game_and_nothing_more() {
    let home = mock(SWEEP);
    assert_eq!(arena(&home, "random --games 1")["bots"][0]["name"], "Mock");
    insta::assert_snapshot!(heard(&home, "").join("\n"));
}

#[test]
fn one_process_plays_a_series_of_a_hundred_games() {
    let home = mock(SWEEP);
    assert_eq!(arena(&home, "--games 101")["forfeits"], 0);
    assert_eq!((heard(&home, "battleship").len(), heard(&home, "over won").len()), (2, 101));
}

#[test]
fn a_series_may_have_any_length() {
    let home = mock(SWEEP);
    arena(&home, "--games 7 --series 3");
    assert_eq!((heard(&home, "battleship").len(), heard(&home, "over won").len()), (3, 7));
}

#[test]
fn a_placer_hears_the_shots_at_its_fleet_and_the_end() {
    let home = mock("exit");
    let run = "arena hunter --rules mini --placer 'cmd:sh bot.sh' --games 2 --json";
    let results = json(&mut home.battleship(run));
    assert!(results["placer_ms_to_place"].is_f64() && results["ms_to_place"].is_null());
    assert_eq!(results["mean"], heard(&home, "incoming").len() as f64 / 2.0);
    let mut orders = heard(&home, "");
    orders.retain(|order| !order.starts_with("incoming") && !order.starts_with("ship"));
    let game = ["game 4x4 touching=yes turn=single sinking=cells", "place", "over lost"];
    assert_eq!(orders, [&["battleship 1"][..], &game, &game].concat());
}

#[test]
fn in_a_duel_each_bot_has_a_placer_of_its_own() {
    let home = mock("exit");
    output(
        &mut home.battleship("arena hunter random --rules mini --placer 'cmd:sh bot.sh' --games 3"),
    );
    let counts = ["battleship", "over won", "over lost"].map(|order| heard(&home, order).len());
    assert_eq!(counts, [2, 3, 3]);
}

#[test]
fn a_placer_that_fails_ends_the_run_with_the_cause() {
    let run = "arena hunter --rules mini --no-touch --placer 'cmd:sh bot.sh' --games 5";
    let cause = r#"in game 1, the placer answered "A1-C1 A2-B2" to place: touches the Cruiser"#;
    assert_eq!(failure(&mut mock(SWEEP).battleship(run), 1), cause);
}

#[test]
fn forfeits_are_saved_with_their_reason() {
    let cases = [
        ("", r#"Target wins by forfeit. Mock answered "A1" to fire: already fired"#),
        ("random", r#"Random wins by forfeit. Mock answered "A1" to fire: already fired"#),
        ("random --no-touch", r#"Random wins by forfeit. Mock answered "A1-C1 A2-B2" to place"#),
    ];
    for (arguments, ending) in cases {
        let home = mock("echo A1");
        arena(&home, &format!("{arguments} --games 2 --save out"));
        let games = saved_games(&home, "out");
        assert_eq!(games.len(), 2);
        for game in games {
            for command in ["replay", "review"] {
                let shown = output(home.battleship(command).arg(&game));
                assert!(shown.contains(ending), "{shown}");
            }
        }
    }
}

#[test]
fn standard_error_is_logged_to_its_last_byte() {
    let home = mock(&format!(r#"[ $1 = A1 ] && printf '  a\033 new game\n' >&2; {SWEEP}"#));
    home.write("noisy.sh", "sh bot.sh; printf goodbye >&2");
    let run = "arena random 'cmd:sh noisy.sh' --rules mini --games 2 --bot-log log.txt";
    output(&mut home.battleship(run));
    let lines = ["  a new game", "  a new game", "goodbye"];
    let expected = lines.map(|line| format!("[bot 2, games 1-2] {line}\n")).concat();
    let log = fs::read_to_string(home.path().join("log.txt")).unwrap();
    let (talk, errors): (Vec<_>, Vec<_>) =
        log.split_inclusive('\n').partition(|line| line.contains(['<', '>']));
    assert_eq!(errors.concat(), expected);
    let talk = talk.concat().replace("[bot 2, games 1-2] ", "");
    assert!(talk.starts_with("> battleship 1\n< ready Mock\n> game 4x4"), "{talk}");
    assert!(talk.contains("> fire\n< A1\n> result A1 "), "{talk}");
}

#[test]
fn the_author_of_a_bot_that_fails_is_told_what_to_try() {
    let cases = [("exit 1", "--bot-log"), ("sleep 600", "flush"), ("echo hm", "standard error")];
    for (on_fire, advice) in cases {
        let limit = if advice == "flush" { "0.05" } else { "60" };
        let run = format!("{MOCK} --games 1 --time-limit {limit}");
        let results = output(&mut mock(on_fire).battleship(&run));
        assert!(
            results.lines().any(|it| it.starts_with("  try ") && it.contains(advice)),
            "{results}"
        );
    }
}

#[test]
fn games_that_were_never_played_are_counted_apart_and_not_saved() {
    let home = mock("echo A1");
    let results = arena(&home, "random --games 20 --series 10 --save out");
    let (mock, random) = (&results["bots"][0], &results["bots"][1]);
    assert_eq!([&mock["forfeits"], &mock["unplayed"], &random["wins"]], [20, 14, 20]);
    assert_eq!(saved_games(&home, "out").len(), 6);
    let told = output(&mut home.battleship(&format!("{MOCK} --games 10")));
    assert!(told.contains("forfeits  10: 3 in play, and 7 unplayed"), "{told}");
}

#[test]
fn an_illegal_move_forfeits_with_the_line_shown() {
    let cases = [
        ("echo Z99", r#"answered "Z99" to fire: Z99 is off the board"#),
        ("echo A1", r#"answered "A1" to fire: already fired at A1"#),
        (r"printf 'A1\007 B2\n'", r#"answered "A1 B2" to fire: one square at a time, please"#),
        (r"printf '\377\n'", "answered fire unreadably: the line is not UTF-8 text"),
    ];
    for (on_fire, reason) in cases {
        assert_forfeits(&mock(on_fire), "", reason);
    }
}

#[test]
fn an_illegal_fleet_hands_the_duel_to_the_rival() {
    let results =
        output(&mut mock(SWEEP).battleship(&format!("{MOCK} random --no-touch --games 2")));
    assert!(results.contains(r#"game 1: answered "A1-C1 A2-B2" to place: touches the Cruiser"#));
    assert!(results.contains("Random\n  wins      2 (100.0%"), "{results}");
}

#[test]
fn a_crash_forfeits_with_its_last_words() {
    let home = mock(r"printf 'Traceback\n\007KeyError\n\n' >&2; exit 3");
    assert_forfeits(&home, "", "stopped without answering fire (exit status: 3): KeyError");
}

#[test]
fn silence_forfeits() {
    assert_forfeits(&mock("sleep 600"), "--time-limit 0.05", "did not answer fire within 50ms");
    let reason = "closed its output without answering fire";
    assert_forfeits(&mock("exec sleep 600 >&-"), "", reason);
}

#[test]
fn a_flood_forfeits() {
    let reason = "answered fire unreadably: the line is longer than 1024 bytes";
    assert_forfeits(&mock("cat /dev/zero"), "", reason);
    assert_forfeits(&mock("yes A1"), "", r#"answered "A1" to fire: already fired at A1"#);
    let reason = "wrote more than 1048576 bytes to standard error in one game";
    assert_forfeits(&mock("yes >&2"), "", reason);
}

#[test]
fn a_program_that_never_reads_cannot_block_the_arena() {
    // Every square of this board must be hit, so a script can answer without listening.
    let home = Home::new();
    let squares = "for row in $(seq 20); do printf \"%s$row\\n\" A B C D; done";
    home.write("bot.sh", format!("echo ready; while :; do {squares}; done"));
    let results = arena(&home, "--size 4x20 --fleet 20,20,20,20 --games 100");
    assert_eq!(results["forfeit_examples"][0]["reason"], "stopped reading its input");
}

#[test]
fn a_program_that_cannot_start_forfeits_every_game() {
    let results = json(&mut Home::new().battleship("arena cmd:./absent --games 150 --json"));
    assert_eq!(results["forfeits"], 150);
    let reason = results["forfeit_examples"][0]["reason"].as_str().unwrap();
    assert!(reason.starts_with("could not be started: ./absent: No such file"), "{reason}");
}

#[test]
fn a_command_that_fails_for_its_lost_backslashes_says_so() {
    let blames_backslashes = |bot: &str| {
        let results = json(Home::new().battleship("arena --games 1 --json").arg(bot));
        results["forfeit_examples"][0]["reason"].as_str().unwrap().contains("taken as escapes")
    };
    assert!(blames_backslashes(r"cmd:.\bots\my.exe") && blames_backslashes(r"cmd:sh bots\my.sh"));
    assert!(!blames_backslashes(r"cmd:'.\bots\my.exe'"));
}

#[test]
fn a_program_is_restarted_after_a_forfeit_but_not_for_ever() {
    let clumsy = mock(&format!("[ -e crashed ] || {{ touch crashed; exit; }}; {SWEEP}"));
    assert_eq!(arena(&clumsy, "--games 10")["forfeits"], 1);
    let hopeless = mock("exit");
    assert_eq!(arena(&hopeless, "--games 10")["forfeits"], 10);
    assert_eq!(heard(&hopeless, "battleship").len(), 3);
}

/// A mock that starts a grandchild holding a named pipe, which so stays open while that lives.
fn mock_with_grandchild(then: &str) -> Home {
    let home = mock(&format!("[ $1 = A1 ] && {{ exec 3> pulse; sleep 600 & }}; {then}"));
    assert!(Command::new("mkfifo").arg(home.path().join("pulse")).status().unwrap().success());
    home
}

fn without_hanging<T: Send + 'static>(wait: impl FnOnce() -> io::Result<T> + Send + 'static) -> T {
    let (done, outcome) = mpsc::channel();
    thread::spawn(move || done.send(wait()));
    outcome.recv_timeout(PATIENCE).expect("it is still waiting").unwrap()
}

#[test]
fn no_grandchild_outlives_the_arena_however_it_ends() {
    let endings = [(SWEEP, None), ("wait", Some(Signal::INT)), ("wait", Some(Signal::TERM))];
    for (on_fire, signal) in endings {
        let home = mock_with_grandchild(on_fire);
        let mut command = home.process(&format!("{MOCK} --games 1 --time-limit 600"));
        let mut arena = command.stdout(std::process::Stdio::null()).spawn().unwrap();
        let path = home.path().join("pulse");
        let mut pulse = without_hanging(|| File::open(path));
        if let Some(signal) = signal {
            kill_process(Pid::from_child(&arena), signal).unwrap();
        }
        assert_eq!(arena.wait().unwrap().signal(), signal.map(Signal::as_raw));
        assert_eq!(without_hanging(move || pulse.read(&mut [0])), 0);
    }
}
