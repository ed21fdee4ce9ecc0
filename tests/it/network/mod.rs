//! Real processes and mock peers, on 127.0.0.1 only.

mod faults;
mod version_one;

use std::io::{BufRead, BufReader, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use sha2::{Digest, Sha256};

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

fn shots(home: &Home) -> Vec<String> {
    let [save] = &home.saves()[..] else { panic!("not one save") };
    save.lines()
        .filter(|line| line.starts_with("shot") || line.starts_with("fleet"))
        .map(Into::into)
        .collect()
}

/// Passes lines both ways, and cuts the link once, after this many. Returns its address and count.
fn relay(host: String, cut_after: usize) -> (String, Arc<AtomicUsize>) {
    let (listener, passed) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(AtomicUsize::new(0)));
    let (address, count) = (listener.local_addr().unwrap().to_string(), Arc::clone(&passed));
    let pump = move |from: TcpStream, mut to: TcpStream, passed: Arc<AtomicUsize>| {
        for line in BufReader::new(&from).lines().map_while(Result::ok) {
            let _ = to.write_all(format!("{line}\n").as_bytes());
            // A guest who has never been welcomed gives up instead, so the greeting is not counted.
            let counts = !line.starts_with("battleship link") && line != "ping";
            if counts && passed.fetch_add(1, Ordering::SeqCst) + 1 == cut_after {
                break;
            }
        }
        let _ = (from.shutdown(Shutdown::Both), to.shutdown(Shutdown::Both));
    };
    thread::spawn(move || {
        for guest in listener.incoming().flatten() {
            let Ok(host) = TcpStream::connect(&host) else { return };
            for (from, to) in [(&guest, &host), (&host, &guest)] {
                let (from, to, passed) =
                    (from.try_clone().unwrap(), to.try_clone().unwrap(), Arc::clone(&passed));
                thread::spawn(move || pump(from, to, passed));
            }
        }
    });
    (address, count)
}

#[test]
fn two_processes_reach_the_same_end_wherever_the_link_is_cut() {
    let play = |cut_after| {
        let mut host = Host::start();
        let (address, passed) = relay(host.address.clone(), cut_after);
        (host.play_out(&address), passed.load(Ordering::SeqCst))
    };
    let (unbroken, messages) = play(usize::MAX);
    assert!(messages > 25);
    for cuts in (1..=messages).collect::<Vec<_>>().chunks(8) {
        thread::scope(|scope| {
            for &cut in cuts {
                let unbroken = &unbroken;
                scope.spawn(move || assert_eq!(&play(cut).0, unbroken, "cut after {cut}"));
            }
        });
    }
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

    // The old port may have been taken meanwhile, so the game moves to a new one.
    let mut host = Running::start(&host.home, "resume --port 0");
    let advice = host.expect("can follow with");
    let mut guest =
        Running::start(&home, advice.split('"').nth(1).unwrap().trim_start_matches("battleship "));
    host.type_in("d2 d3 a4 b4 p random");
    guest.type_in("a1 b2 b1 c1 p random a1").expect("verified");
    host.expect("verified");
    host.expect("Guest fires at A1");
    host.type_in("resign");
    assert_eq!(guest.expect("You win"), "You win! Ann resigned.");
}

#[test]
fn strays_and_wrong_codes_neither_end_the_wait_nor_block_the_guest() {
    let mut host = Host::start();
    let _silent: Vec<_> = (0..40).map(|_| host.call("")).collect();
    let _garbled = [host.call("GET / HTTP/1.1\r\n\r\n"), host.call(&"\u{1b}".repeat(5000))];
    let newer = BufReader::new(host.call("battleship link 2 0\n")).lines().next().unwrap().unwrap();
    assert_eq!(newer, "battleship link 1 wrong-version");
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
    let newer_host = thread::spawn(move || {
        let mut stream = listener.accept().unwrap().0;
        BufReader::new(&stream).read_line(&mut String::new()).unwrap();
        stream.write_all(b"battleship link 2 wrong-version\n").unwrap();
    });
    assert!(cause(format!("join {address} 123456789")).ends_with("both install the same release"));
    newer_host.join().unwrap();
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
    let (mut host, mut stream) =
        mock_guest("D1-D3 A4-B4", &format!("report 1 D1 hit;resign;reveal {SALT} D1-D3 A4-B4"));
    host.process.expect("verified");
    host.process.type_in("p").expect("Waiting for");
    stream.write_all(b"rematch\nboo\n").unwrap();
    host.process.expect("You win by forfeit");
    host.process.expect("Type q to quit.");
}

#[test]
fn a_silent_link_is_noticed_and_the_wait_can_be_cancelled() {
    let mut host = Host::start();
    let _mute = host.call(&format!("battleship link 1 {}\nstart 1 placing\n", host.code));
    host.process.expect("Link lost");
    host.process.quit();
}

fn commitment(role: &str, fleet: &str) -> String {
    let hash = Sha256::digest(format!("{role} {SALT} {fleet}"));
    hash.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A host, and a guest who has committed to `fleet` and followed a script. In that, `;` ends a line
/// and `|` waits for the host's next shot.
fn mock_guest(fleet: &str, script: &str) -> (Host, TcpStream) {
    let mut host = Host::start();
    host.process.type_in(HOST_MOVES);
    let commitment = commitment("guest", fleet);
    let greeting =
        format!("battleship link 1 {}\nname \u{1b}[2JEve\u{7}\nstart 1 placing\n", host.code);
    let mut stream = host.call(&format!("{greeting}commit {commitment}\n"));
    let mut heard = BufReader::new(stream.try_clone().unwrap()).lines().map(Result::unwrap);
    for lines in script.split('|') {
        heard.find(|line| line.starts_with("fire")).unwrap();
        stream.write_all(format!("{}\n", lines.replace(';', "\n")).as_bytes()).unwrap();
    }
    (host, stream)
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
