//! Chat, the bell, hints and the score.

use super::*;
use crate::network::ChatLine;

impl Peer {
    fn times(&mut self, event: &SessionEvent) -> usize {
        self.play();
        self.events.iter().filter(|&told| told == event).count()
    }
}

/// Both are placed, and the host is waiting for a guest who has no shot to give.
fn waiting_host(lines: &[&str]) -> Peer {
    let mut host = Peer::new(Seat::Host, MINI_ROWS, "D1 A1");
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

fn said_by(side: Side, machine: &mut Peer) -> Vec<String> {
    machine.play();
    let line = |event: &SessionEvent| match event {
        SessionEvent::Said { by, line } if *by == side => Some(line.to_string()),
        _ => None,
    };
    machine.events.iter().filter_map(line).collect()
}

#[test]
fn chat_from_the_lobby_on_arrives_once_and_in_order_wherever_the_link_is_cut() {
    for cut in 0..50 {
        let mut pair = Pair::new();
        pair.machines[0].session.say(ChatLine::new("lobby"));
        pair.run(cut);
        pair.machines[0].session.say(ChatLine::new("again"));
        pair.run(cut % 4);
        pair.reconnect();
        pair.machines[0].session.say(ChatLine::new("again"));
        pair.finish();
        pair.machines[1].session.say(ChatLine::new("good game"));
        pair.finish();
        let [host, guest] = &mut pair.machines;
        assert_eq!(said_by(Side::First, guest), ["lobby", "again", "again"], "cut after {cut}");
        assert_eq!(said_by(Side::Second, host), ["good game"]);
    }
}

#[test]
fn only_so_many_lines_are_kept_and_the_player_is_told() {
    let mut pair = Pair::new();
    (0..21).for_each(|line| pair.machines[0].session.say(ChatLine::new(&line.to_string())));
    pair.finish();
    let refusal = "that was not sent, as too many lines are waiting already";
    assert_eq!(pair.machines[0].times(&SessionEvent::Notice(refusal.into())), 1);
    assert_eq!(said_by(Side::First, &mut pair.machines[1]).len(), 20);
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
fn a_friends_line_and_an_offer_of_a_rematch_ring_but_ones_own_do_not() {
    let mut pair = Pair::new();
    pair.finish();
    pair.machines.iter_mut().for_each(|machine| machine.events.clear());
    pair.machines[0].session.say(ChatLine::new("again?"));
    pair.machines[0].session.rematch(&Preferences::default());
    pair.finish();
    let rings = pair.machines.map(|machine| {
        machine.events.iter().filter(|event| event.rings_for(machine.session.player())).count()
    });
    assert_eq!(rings, [0, 2]);
}

#[test]
fn a_hint_is_told_once_however_often_it_is_repeated() {
    let mut host = waiting_host(&[]);
    host.hear("assisted");
    host.hear("assisted");
    assert_eq!(host.times(&SessionEvent::TookHint(Side::Second)), 1);
}

#[test]
fn the_score_follows_the_players_through_a_rematch_but_a_settled_save_leaves_it_out() {
    let mut pair = Pair::new();
    pair.finish();
    for machine in &mut pair.machines {
        machine.session.rematch(&Preferences::default());
    }
    pair.finish();
    assert!(pair.machines.iter().all(|it| !it.disk.as_ref().unwrap().contains("\nwon ")));
    let scores = pair.machines.map(|it| wording::match_score(it.session.record()).unwrap());
    assert_eq!(scores, ["Host 2, Guest 0", "Guest 0, Host 2"]);
}

#[test]
fn endless_chat_closes_the_link_and_decides_no_game() {
    for line in ["say hello", "heard 1"] {
        let mut host = waiting_host(&[]);
        (0..10_000).for_each(|_| host.hear(line));
        host.play();
        assert!(!host.session.can_chat());
        let saved: Record = host.disk.unwrap().parse().unwrap();
        assert!(saved.game.ending().is_none() && saved.remote().unwrap().invitation.code.is_some());
    }
}
