//! Things that go wrong through nobody's cheating.

use std::time::{Duration, Instant};

use super::*;

#[test]
fn a_script_resumed_from_an_old_save_catches_up() {
    let (mut host, home) = (Host::start(), Home::new());
    let mut guest = Running::start(&home, &format!("join {} {}", host.address, host.code));
    host.process.type_in(HOST_MOVES);
    guest.type_in("d1-d3 a4-b4").expect("Ann fires at D1");
    let backup = Home::new();
    backup.write("old.txt", &home.saves()[0]);
    guest.type_in("a1 b2").expect("Ann fires at D3");
    guest.quit();
    host.process.expect("Guest has left");

    let mut guest = Running::start(&backup, "resume old.txt");
    guest.type_in("b1 c1").expect("Your save is behind");
    guest.expect("You fire at B2: miss.");
    guest.expect("You lose. Ann sank your fleet in 5 shots.");
    guest.expect("verified");
    host.process.expect("verified");
    assert_eq!(shots(&backup), shots(&host.home));
}

#[test]
fn one_can_resign_to_a_peer_that_only_pings() {
    let mut host = Host::start();
    let promise = commitment("guest", "D1-D3 A4-B4");
    let mut guest = MockGuest::call(&host.address, &host.code);
    guest.say(&format!("start 1 placing;commit {promise}"));
    host.process.type_in("random d1 resign");
    thread::spawn(move || {
        while guest.say("ping") {
            thread::sleep(Duration::from_millis(500));
        }
    });
    host.process.expect("has not answered");
    host.process.expect("You resigned.");
    host.process.expect("Unsettled until");
    assert!(host.home.saves()[0].contains("aimed D1\nresigned 1"));
}

#[test]
fn a_resumed_host_whose_port_is_taken_is_told_how_to_move() {
    let (host, _stream) = mock_guest("D1-D3 A4-B4", "report 1 D1 hit");
    let second_window = Home::new();
    second_window.write("game.txt", &host.home.saves()[0]);
    let mut resume = second_window.battleship("resume game.txt");
    assert!(failure(&mut resume, 1).ends_with("battleship resume --port 0"));
}

#[test]
fn wrong_codes_from_many_callers_at_once_are_answered_one_a_second_in_all() {
    let (mut host, began) = (Host::start(), Instant::now());
    let wrong_code = if host.code == "000-000-000" { "000-000-001" } else { "000-000-000" };
    let address = host.address.clone();
    let answers: Vec<String> = thread::scope(|scope| {
        let guess = || mock::handshake(&address, wrong_code).2;
        let callers: Vec<_> = (0..30).map(|_| scope.spawn(guess)).collect();
        callers.into_iter().map(|caller| caller.join().unwrap()).collect()
    });
    let count = |answer: &str| answers.iter().filter(|given| given.trim() == answer).count();
    assert!((1..=began.elapsed().as_secs()).contains(&(count("wrong-code") as u64)));
    assert_eq!(count("wrong-code") + count("try-later"), 30);
    assert_eq!(host.play_out(&address).len(), 11);
}

#[test]
fn a_line_of_chat_that_is_too_long_is_refused_with_the_limit() {
    let (mut host, home) = (Host::start(), Home::new());
    let mut guest = Running::start(&home, &format!("join {} {}", host.address, host.code));
    guest.type_line(&format!("say {}", "x".repeat(101))).expect("has at most 100 characters");
    guest.type_line(&format!("say {}", "y".repeat(100)));
    assert_eq!(host.process.expect("says"), format!("Guest says: {}", "y".repeat(100)));
}
