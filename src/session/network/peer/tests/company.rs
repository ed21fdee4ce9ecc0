//! Chat, the bell, hints and the score.

use super::*;
use crate::session::network::protocol::ChatLine;

impl Machine {
    fn times(&mut self, event: &SessionEvent) -> usize {
        self.play();
        self.events.iter().filter(|&told| told == event).count()
    }
}

/// Both are placed, and the host is waiting for a guest who has no shot to give.
fn waiting_host(lines: &[&str]) -> Machine {
    let mut host = Machine::new(Seat::Host, MINI_ROWS, "D1 A1");
    host.session.receive(Reply::Link(LinkEvent::Up(Connection(1))));
    let commit = format!("commit {}", "0".repeat(64));
    for line in lines.iter().chain(&["start 1 placing", &commit, "report 1 D1 miss"]) {
        host.play();
        host.hear(line);
    }
    host.play();
    assert_eq!(host.session.stage(), Stage::Waiting(Wait::Shot));
    host
}

#[test]
fn chat_is_agreed_afresh_on_every_connection_and_goes_both_ways() {
    let mut pair = Pair::new();
    pair.finish();
    pair.reconnect();
    assert!(pair.machines.iter().all(|machine| !machine.session.can_chat()));
    pair.run(1000);
    for (at, by) in [(0, Side::First), (1, Side::Second)] {
        let line = ChatLine::new("good game");
        pair.machines[at].session.say(line.clone());
        pair.run(1000);
        assert_eq!(pair.machines[1 - at].times(&SessionEvent::Said { by, line }), 1);
    }
}

#[test]
fn nothing_is_said_to_an_older_guest() {
    let mut host = waiting_host(&["name Old"]);
    host.session.say(ChatLine::new("hello"));
    assert_eq!(host.play(), [""; 0]);
    assert_eq!(wording::no_chat(&host.session), "Old has an older release, without chat");
}

#[test]
fn the_bell_rings_for_a_guest_who_arrives_and_a_slow_shot_but_not_a_quick_one() {
    let (mut quick, mut slow) = (waiting_host(&[]), waiting_host(&[]));
    slow.ring();
    assert_eq!(slow.times(&SessionEvent::TurnCame), 1);
    quick.hear("fire 2 A1");
    slow.hear("fire 2 A1");
    assert_eq!([quick, slow].map(|mut host| host.times(&SessionEvent::TurnCame)), [1, 2]);
}

#[test]
fn a_hint_is_told_once_however_often_it_is_repeated() {
    let mut host = waiting_host(&[]);
    host.hear("assisted");
    host.hear("assisted");
    assert_eq!(host.times(&SessionEvent::TookHint(Side::Second)), 1);
}

#[test]
fn the_score_follows_the_players_through_a_rematch_and_is_saved() {
    let mut pair = Pair::new();
    pair.finish();
    for machine in &mut pair.machines {
        machine.session.rematch(0, &Preferences::default());
    }
    pair.finish();
    let scores = pair
        .machines
        .map(|machine| wording::match_score(&machine.disk.unwrap().parse().unwrap()).unwrap());
    assert_eq!(scores, ["Host 2, Guest 0", "Guest 0, Host 2"]);
}
