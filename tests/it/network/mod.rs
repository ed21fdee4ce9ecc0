//! Real processes and mock peers, on 127.0.0.1 only.

mod faults;
mod mock;
mod older_releases;
mod relay;

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;

use sha2::{Digest, Sha256};

use self::mock::MockGuest;
use crate::running::Running;
use crate::support::{Home, PATIENCE, failure};

const HOST_MOVES: &str = "a1-c1 a3-b3 d1 d2 d3 a4 b4";
const GUEST_MOVES: &str = "d1-d3 a4-b4 a1 b2 b1 c1";
const SALT: &str = "000102030405060708090a0b0c0d0e0f";

struct Host {
    process: Running,
    address: String,
    code: String,
    home: Home,
}

impl Host {
    fn start() -> Self {
        Self::under("")
    }

    fn under(flags: &str) -> Self {
        let home = Home::new();
        let mut process = Running::start(
            &home,
            &format!("host --bind 127.0.0.1 --port 0 --rules mini --name Ann {flags}"),
        );
        let invitation = process.expect("battleship join ");
        let [_, _, address, code] = invitation.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{invitation}")
        };
        Self { process, address: address.into(), code: code.into(), home }
    }

    fn call(&self, lines: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(lines.as_bytes()).unwrap();
        stream
    }

    /// Plays a real guest, who calls this address, to a verified end. Returns the shots.
    fn play_out(&mut self, address: &str) -> Vec<String> {
        let home = Home::new();
        let mut guest = Running::start(&home, &format!("join {address} {} --name Bob", self.code));
        self.process.type_in(HOST_MOVES);
        assert_eq!(
            guest.type_in(GUEST_MOVES).expect("You lose"),
            "You lose. Ann sank your fleet in 5 shots."
        );
        guest.expect("verified");
        self.process.expect("You win in 5 shots!");
        self.process.expect("verified");
        assert_eq!(shots(&home), shots(&self.home));
        shots(&home)
    }
}

/// The old port may have been taken meanwhile, so the game moves to a new one.
fn resume_both(host: &Home, guest: &Home) -> (Running, Running) {
    let mut host = Running::start(host, "resume --port 0");
    let advice = host.expect("can follow with");
    let command = advice.split('"').nth(1).unwrap().trim_start_matches("battleship ");
    (host, Running::start(guest, command))
}

fn shots(home: &Home) -> Vec<String> {
    let [save] = &home.saves()[..] else { panic!("not one save") };
    save.lines()
        .filter(|line| line.starts_with("shot") || line.starts_with("fleet"))
        .map(Into::into)
        .collect()
}

#[test]
fn two_processes_play_under_the_hosts_rules() {
    let (mut host, home) = (Host::under("--turn volley --hits named --sinking none"), Home::new());
    let mut guest = Running::start(&home, &format!("join {} {}", host.address, host.code));
    guest.expect("Every hit names the ship");
    host.process.type_in(&format!("{HOST_MOVES} c4"));
    guest.type_in(GUEST_MOVES).expect("Ann fires at B4: hit on your Submarine.");
    guest.expect("verified");
    host.process.expect("You win in 5 shots!");
    host.process.expect("verified");
    assert_eq!(shots(&home), shots(&host.home));
}

#[test]
fn a_game_is_resumed_from_both_saves_and_rematched() {
    let (mut host, home) = (Host::start(), Home::new());
    let mut guest = Running::start(&home, &format!("join {} {}", host.address, host.code));
    host.process.type_in("a1-c1 a3-b3 d1");
    guest.type_in("d1-d3 a4-b4").expect("Ann fires at D1");
    guest.quit();
    host.process.expect("Guest has left");
    host.process.quit();

    let (mut host, mut guest) = resume_both(&host.home, &home);
    host.type_in("d2 d3 a4 b4 p random");
    guest.type_in("a1 b2 b1 c1 p random a1").expect("verified");
    host.expect("verified");
    host.expect("Guest fires at A1");
    host.type_in("resign");
    assert_eq!(guest.expect("You win"), "You win! Ann resigned.");
}

#[test]
fn two_windows_on_one_home_resume_into_different_seats_and_leave_no_code_behind() {
    let Host { process: mut host, address, code, home } = Host::start();
    let mut guest = Running::start(&home, &format!("join $ battleship join {address} {code}. │"));
    host.type_in("a1-c1 a3-b3 d1");
    guest.type_in("d1-d3 a4-b4").expect("Ann fires at D1");
    drop((host, guest));

    let mut windows = [(); 2].map(|()| Running::start(&home, "resume"));
    let opponents = windows.each_mut().map(|window| window.expect("against"));
    assert_ne!(opponents[0], opponents[1]);
    for (window, opponent) in windows.iter_mut().zip(&opponents) {
        window.type_in(if opponent.contains("Ann") { "a1 b2 b1 c1 n" } else { "d2 d3 a4 b4 n" });
    }
    assert!(windows.iter_mut().all(|window| window.ends().success()));
    assert_eq!(home.saves().len(), 2);
    assert!(home.saves().iter().all(|save| !save.contains(&code)));
    assert!(failure(&mut home.battleship("resume"), 1).starts_with("there is no unfinished game"));
}

#[test]
fn strays_and_wrong_codes_neither_end_the_wait_nor_block_the_guest() {
    let mut host = Host::start();
    let _silent: Vec<_> = (0..40).map(|_| host.call("")).collect();
    let _garbled = [host.call("GET / HTTP/1.1\r\n\r\n"), host.call(&"\u{1b}".repeat(5000))];
    let wrong_code = if host.code == "000-000-000" { "000-000-001" } else { "000-000-000" };
    let cause =
        failure(&mut Home::new().battleship(&format!("join {} {wrong_code}", host.address)), 1);
    assert_eq!(cause, "wrong join code; check it against the host's screen");
    assert_eq!(host.play_out(&host.address.clone()).len(), 11);
}

#[test]
fn a_link_that_cannot_be_made_says_what_to_do() {
    let (home, listener) = (Home::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let address = listener.local_addr().unwrap();
    let cause = |arguments: String| failure(&mut home.battleship(&arguments), 1);
    assert!(
        cause(format!("host --bind 127.0.0.1 --port {}", address.port()))
            .ends_with("choose another port")
    );
    // The near end of a connection holds its port, and takes no calls on it.
    let other = TcpListener::bind("127.0.0.1:0").unwrap();
    let held = TcpStream::connect(other.local_addr().unwrap()).unwrap();
    let refusal = cause(format!("join {} 123456789", held.local_addr().unwrap()));
    assert!(refusal.contains("refused the connection; check the address"), "{refusal}");
}

#[test]
fn a_script_ends_when_the_other_player_has_left() {
    let (mut host, home) = (Host::start(), Home::new());
    let mut guest = Running::start(&home, &format!("join {} {}", host.address, host.code));
    host.process.type_in(HOST_MOVES);
    guest.type_in("random").expect("Ann fires at D1");
    guest.quit();
    host.process.quit();
}

#[test]
fn a_breach_right_after_a_rematch_is_a_forfeit_like_any_other() {
    let (mut host, mut guest) = mock_guest(
        "D1-D3 A4-B4",
        &format!("report 1 D1 hit;resign;reveal {SALT} D1-D3 A4-B4;verified"),
    );
    host.process.expect("verified");
    host.process.type_in("p").expect("Waiting for");
    guest.say("rematch;boo");
    host.process.expect("You win by forfeit");
    host.process.expect("Type review to see your mistakes, or q to quit.");
}

#[test]
fn a_silent_link_is_noticed_and_the_wait_can_be_cancelled() {
    let mut host = Host::start();
    let mut mute = MockGuest::call(&host.address, &host.code);
    mute.say("start 1 placing");
    host.process.expect("Link lost");
    host.process.quit();
}

fn commitment(role: &str, fleet: &str) -> String {
    mock::hex(&Sha256::digest(format!("{role} {SALT} {fleet}")))
}

/// A host, and a guest who has committed to `fleet` and followed a script. In that, `;` ends a line
/// and `|` waits for the host's next shot.
fn mock_guest(fleet: &str, script: &str) -> (Host, MockGuest) {
    let mut host = Host::start();
    host.process.type_in(HOST_MOVES);
    let mut guest = MockGuest::call(&host.address, &host.code);
    let promise = commitment("guest", fleet);
    guest.say(&format!("name \u{1b}[2JEve\u{7};start 1 placing;commit {promise}"));
    for lines in script.split('|') {
        guest.expect("fire");
        guest.say(lines);
    }
    (host, guest)
}

fn verdict_on(fleet: &str, script: &str) -> String {
    let (mut host, _stream) = mock_guest(fleet, script);
    let verdict = host.process.expect("You win by forfeit");
    assert!(host.home.saves()[0].contains("\nforfeit 2 "));
    verdict.replace("You win by forfeit. [2JEve ", "")
}

#[test]
fn cheats_are_caught() {
    let fleet = "D1-D3 A4-B4";
    let ending =
        |report: &str, revealed: &str| format!("report 1 {report};resign;reveal {SALT} {revealed}");
    for (fleet, script, expected) in [
        (
            fleet,
            ending("D1 miss", fleet),
            r#"lied: the report was "D1 miss", but the fleet gives "D1 hit"."#,
        ),
        (
            fleet,
            ending("D1 miss", "D2-D4 A4-B4"),
            "moved a ship: the fleet revealed is not the one promised.",
        ),
        (
            "A1-C1 B1-B2",
            ending("D1 miss", "A1-C1 B1-B2"),
            "played an illegal fleet: overlaps the Cruiser.",
        ),
        (fleet, "fire 1 A1".into(), "fired at A1, but it is the other side's turn."),
        (
            fleet,
            "report 1 D1 hit;fire 2 A1|report 3 D2 hit;fire 4 A1".into(),
            "fired at A1, but already fired at A1.",
        ),
        (fleet, "report 1 A1 miss".into(), r#"reported "A1 miss" for a shot that was not fired."#),
        (
            fleet,
            "report 1 D1 sunk D1-D3 Cruiser".into(),
            r#"reported "D1 sunk D1-D3 Cruiser", but the Cruiser needs 3 hits in a line through D1 to sink."#,
        ),
        (fleet, "\u{1b}[1mboo\u{7}".into(), r#"sent rubbish: "[1mboo"."#),
        (fleet, "x".repeat(2000), "sent rubbish: the line is longer than 1024 bytes."),
    ] {
        assert_eq!(verdict_on(fleet, &script), expected);
    }
}
