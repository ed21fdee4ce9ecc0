//! A mock that speaks link version 1 exactly as its release did, and allows nothing more.

use battleship::game::{Fleet, Game, Rules, Side, Span, Square};

use super::*;

const RULES: &str =
    "game 4x4 touching=yes turn=single sinking=cells\nship 3 Cruiser\nship 2 Submarine";

/// Fails on any line that version 1 would call rubbish.
fn check_grammar(line: &str) {
    let is_hex =
        |word: &str, digits| word.len() == digits && word.bytes().all(|c| c.is_ascii_hexdigit());
    let is_shot = |number: &str, square: &str| {
        number.parse::<usize>().is_ok() && square.parse::<Square>().is_ok()
    };
    let is_known = match line.split(' ').collect::<Vec<_>>()[..] {
        ["name", _] | ["assisted" | "resign" | "rematch" | "ping" | "bye"] => true,
        ["game" | "ship", ..] => RULES.lines().any(|rule| rule == line),
        ["start", "1", "placing" | "placed" | "fighting"] => true,
        ["commit", hash] => is_hex(hash, 64),
        ["fire", number, square]
        | ["report", number, square, "miss" | "hit"]
        | ["report", number, square, "sunk", _, _] => is_shot(number, square),
        ["reveal", salt, _, _] => is_hex(salt, 32),
        _ => false,
    };
    assert!(is_known, "version 1 has no {line:?}");
}

/// Plays one side of the usual game over a link that is already greeted, and returns the reveal.
fn play(stream: &TcpStream, role: &str) -> String {
    let (side, fleet, moves) = match role {
        "host" => (Side::First, "A1-C1 A3-B3", HOST_MOVES),
        _ => (Side::Second, "D1-D3 A4-B4", GUEST_MOVES),
    };
    let say = |line: String| writeln!(&*stream, "{line}").unwrap();
    let mut heard =
        BufReader::new(stream).lines().map(Result::unwrap).inspect(|line| check_grammar(line));
    let mut hear = |word: &str| heard.find(|line| line.starts_with(word)).unwrap();
    say(format!("start 1 placing\ncommit {}", commitment(role, fleet)));
    hear("commit");

    let (mut game, mut targets) = (Game::new(&Rules::mini()), moves.split(' ').skip(2));
    for (owner, spans) in [(Side::First, "A1-C1 A3-B3"), (Side::Second, "D1-D3 A4-B4")] {
        game.place(owner, Fleet::parse(spans, game.rules()).unwrap()).unwrap();
    }
    while let Some(shooter) = game.turn() {
        let number = game.shots().len() + 1;
        if shooter == side {
            let report = game.fire(side, targets.next().unwrap().parse().unwrap()).unwrap();
            say(format!("fire {number} {}", report.square));
            assert_eq!(hear("report"), format!("report {number} {report}"));
        } else {
            let square =
                hear("fire").strip_prefix(&format!("fire {number} ")).unwrap().parse().unwrap();
            say(format!("report {number} {}", game.fire(shooter, square).unwrap()));
        }
    }
    say(format!("reveal {SALT} {fleet}"));
    let reveal = hear("reveal");
    reveal.split(' ').skip(2).map(|span| format!("{} ", span.parse::<Span>().unwrap())).collect()
}

/// A byte at a time, so that nothing after it is taken.
fn first_line(stream: &TcpStream) -> String {
    BufReader::with_capacity(1, stream).lines().next().unwrap().unwrap()
}

#[test]
fn an_older_guest_plays_a_whole_game() {
    let mut host = Host::start();
    host.process.type_in(HOST_MOVES);
    let stream = host.call(&format!("battleship link 1 {}\nname Old\n", host.code));
    assert_eq!(first_line(&stream), "battleship link 1 welcome");
    assert_eq!(play(&stream, "guest"), "A1-C1 A3-B3 ");
    host.process.expect("verified");
}

#[test]
fn an_older_host_plays_a_whole_game() {
    let (home, listener) = (Home::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let mut guest =
        Running::start(&home, &format!("join {} 123456789", listener.local_addr().unwrap()));
    guest.type_in(GUEST_MOVES);
    let stream = listener.accept().unwrap().0;
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    assert_eq!(first_line(&stream), "battleship link 1 123-456-789");
    writeln!(&stream, "battleship link 1 welcome\nname Old\n{RULES}").unwrap();
    assert_eq!(play(&stream, "host"), "D1-D3 A4-B4 ");
    guest.expect("verified");
}

#[test]
fn under_newer_rules_an_older_guest_is_turned_away_and_a_newer_one_plays() {
    let mut host = Host::under("--turn volley --hits named --sinking none");
    let older = host.call(&format!("battleship link 1 {}\n", host.code));
    assert_eq!(first_line(&older), "battleship link 2 wrong-version");

    let home = Home::new();
    let mut guest = Running::start(&home, &format!("join {} {}", host.address, host.code));
    guest.expect("Every hit names the ship");
    guest.expect("Place your fleet");
    host.process.type_in(&format!("{HOST_MOVES} c4"));
    guest.type_in(GUEST_MOVES).expect("Ann fires at B4: hit on your Submarine.");
    guest.expect("verified");
    host.process.expect("You win in 5 shots!");
    host.process.expect("verified");
    assert_eq!(shots(&home), shots(&host.home));
}
