//! Both sides come to one result, and one score.

use proptest::prelude::*;

use super::*;
use crate::session::LinkStatus;
use crate::session::record::Name;
use crate::testing::seeded;

impl Peer {
    fn resume(&mut self) {
        self.play();
        self.resume_from(&self.disk.clone().unwrap());
    }

    fn has_won(&self, number: u32) -> bool {
        self.games.get(&number).is_some_and(|record| record.winner() == Some(record.side()))
    }

    /// Its own wins, and then the other's.
    fn score(&self) -> [u32; 2] {
        let record = self.session.record();
        record.sides().map(|side| record.wins()[side])
    }

    fn is_closed(&self) -> bool {
        self.session.network().unwrap().status() == LinkStatus::Closed
    }

    fn ask_for_rematch(&mut self) {
        self.session.rematch(&Preferences::default());
    }

    /// What a server does for a player who comes back alone.
    fn hear_kept_lines(&mut self, lines: &[String]) {
        self.session.receive(Reply::Link(LinkEvent::Up(Connection(0))));
        lines.iter().for_each(|line| self.hear(line));
        self.session.receive(Reply::Link(LinkEvent::Left));
        self.play();
    }
}

impl Pair {
    fn cut(&mut self) {
        for machine in &mut self.machines {
            machine.inbox.clear();
            machine.session.receive(Reply::Link(LinkEvent::Dropped));
            machine.play();
        }
    }

    /// A settled save has no code to call with.
    fn meet(&mut self) {
        if !self.machines.iter().any(Peer::is_closed) {
            self.reconnect();
        }
    }
}

/// `Deliver` holds a number of lines. The other numbers say which machine acts.
#[derive(Clone, Debug)]
enum Happening {
    Deliver(usize),
    Cut,
    Meet,
    QuitAndResume(usize),
    WaitAndClaim(usize),
    Resign(usize),
    AskForRematch(usize),
}

fn steps() -> impl Strategy<Value = Vec<Happening>> {
    let step = prop_oneof![
        5 => (1..4usize).prop_map(Happening::Deliver),
        5 => (10..40usize).prop_map(Happening::Deliver),
        2 => Just(Happening::Cut),
        5 => Just(Happening::Meet),
        2 => (0..2usize).prop_map(Happening::QuitAndResume),
        3 => (0..2usize).prop_map(Happening::WaitAndClaim),
        1 => (0..2usize).prop_map(Happening::Resign),
        5 => (0..2usize).prop_map(Happening::AskForRematch),
    ];
    prop::collection::vec(step, 1..60)
}

fn take(step: &Happening, pair: &mut Pair) {
    match *step {
        Happening::Deliver(lines) => pair.run(lines),
        Happening::Cut => pair.cut(),
        Happening::Meet => pair.meet(),
        Happening::QuitAndResume(at) => {
            pair.cut();
            // A settled save has no code, and `resume` refuses it.
            if pair.machines[at].disk.as_ref().is_some_and(|save| save.contains("000-000-001")) {
                pair.machines[at].resume();
            }
        }
        Happening::WaitAndClaim(at) => {
            pair.cut();
            pair.machines[at].ring();
            pair.machines[at].ring();
            pair.machines[at].session.claim();
        }
        Happening::Resign(at) => pair.machines[at].session.resign(),
        Happening::AskForRematch(at) => pair.machines[at].ask_for_rematch(),
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn two_honest_players_never_both_win_and_agree_once_they_meet(steps in steps()) {
        let mut pair = Pair::new();
        for step in &steps {
            take(step, &mut pair);
            let [host, guest] = &pair.machines;
            prop_assert!(!host.games.keys().any(|&game| host.has_won(game) && guest.has_won(game)));
        }
        pair.meet();
        pair.run(usize::MAX);
        let [host, guest] = &pair.machines;
        prop_assert_eq!(host.score(), [guest.score()[1], guest.score()[0]]);
        for record in host.games.values().chain(guest.games.values()) {
            prop_assert!(!record.is_unsettled());
            prop_assert!(!matches!(record.game.ending(), Some(Ending::Forfeit { .. })), "{record}");
            // A settled save leaves out the match's score.
            let saved = record.to_string().parse().unwrap();
            prop_assert_eq!(&Record { earlier_wins: record.earlier_wins, ..saved }, record);
        }
    }
}

#[test]
fn a_player_whose_reveal_did_not_arrive_is_told_and_resuming_sends_it() {
    let mut pair = Pair::new();
    while pair.machines.iter().all(|machine| machine.session.stage() != Stage::Over) {
        pair.run(1);
    }
    pair.cut();
    pair.machines.iter_mut().for_each(Peer::resume);
    let [host, guest] = &pair.machines;
    let is_host_told = host.session.record().is_finished();
    let (told, other) = if is_host_told { (host, guest) } else { (guest, host) };
    assert!(wording::link_trouble(&told.session).unwrap().contains("may not have your fleet"));
    assert!(other.session.record().is_unsettled());
    pair.reconnect();
    assert_eq!(pair.finish(), [unbroken().0, unbroken().0]);
}

#[test]
fn no_finished_save_holds_the_code_once_a_later_game_has_begun() {
    for asked_at in 30..45 {
        let mut pair = Pair::new();
        pair.run(asked_at);
        while pair.machines.iter().all(|machine| machine.games.len() < 2) {
            pair.machines.iter_mut().for_each(Peer::ask_for_rematch);
            pair.run(1);
        }
        for machine in &pair.machines {
            assert!(!machine.games[&1].to_string().contains("000-000-001"), "{asked_at}");
        }
    }
}

#[test]
fn a_rematch_left_while_placing_is_resumed_or_joined_with_one_score() {
    for joins_afresh in [false, true] {
        let mut pair = Pair::new();
        pair.finish();
        pair.machines[0].ask_for_rematch();
        pair.run(usize::MAX);
        let guest = &mut pair.machines[1];
        guest.ask_for_rematch();
        let mut save = None;
        for request in guest.session.take_requests() {
            match request {
                Request::Save(record) => save = Some(record.to_string()),
                Request::Send { lines, .. } => {
                    lines.iter().for_each(|it| pair.machines[0].hear(it))
                }
                _ => {}
            }
        }
        pair.machines[1].resume_from(&save.unwrap());
        assert_eq!(pair.machines[1].session.stage(), Stage::Placing(Side::First));
        if joins_afresh {
            pair.machines[1] = Pair::new().machines.into_iter().nth(1).unwrap();
        }
        pair.reconnect();
        pair.finish();
        assert_eq!(pair.machines.each_ref().map(Peer::score), [[2, 0], [0, 2]]);
    }
}

#[test]
fn a_server_tells_one_verdict_to_players_who_never_meet() {
    let mut pair = Pair::until_host_fires("D2");
    pair.cut();
    let [host, guest] = &mut pair.machines;
    host.ring();
    host.ring();
    host.session.claim();
    host.play();
    guest.resume();
    guest.hear_kept_lines(&host.kept_lines);
    guest.ring();
    guest.ring();
    let told = wording::link_trouble(&guest.session).unwrap();
    assert_eq!(told, "Host claimed the game. It is unsettled until you both resume.");
    assert!(!guest.session.can_claim());

    guest.session.resign();
    guest.play();
    host.resume();
    host.hear_kept_lines(&guest.kept_lines);
    guest.resume();
    guest.hear_kept_lines(&host.kept_lines);
    assert_eq!(
        [host.ending(), guest.ending()],
        ["You win! Guest resigned.", "You lose by resignation."]
    );
}

#[test]
fn a_guest_with_the_hosts_name_gets_a_number_on_both_machines() {
    let mut pair = Pair::new();
    for machine in &mut pair.machines {
        let invitation = machine.session.record().remote().unwrap().invitation.clone();
        machine.session = open(Record::networked(invitation, &Rules::mini(), Name::new("Sam")));
    }
    pair.reconnect();
    pair.run(20);
    pair.reconnect();
    pair.finish();
    let scores = pair.machines.map(|it| wording::match_score(it.session.record()).unwrap());
    assert_eq!(scores, ["Sam 1, Sam (2) 0", "Sam (2) 0, Sam 1"]);
}
