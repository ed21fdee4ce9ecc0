//! Saves that are behind, peers that stall, and moves that cross.

use super::*;
use crate::game::{Hits, Sinking, Turn};
use crate::network::PlayerId;
use crate::session::Delay;

impl Peer {
    pub(super) fn resume_from(&mut self, save: &str) {
        self.session = open(save.parse().unwrap());
    }

    fn delay(&self) -> Delay {
        self.session.network().unwrap().delay()
    }
}

impl Pair {
    fn under(rules: &Rules) -> Self {
        let mut pair = Self::new();
        let invitation = pair.machines[0].session.record().remote().unwrap().invitation.clone();
        pair.machines[0].session = open(Record::networked(invitation, rules, None));
        pair.machines[0].targets = "D1 A1 D2 D3 A4 B4 C4";
        pair.reconnect();
        pair
    }

    /// Plays on, accepting any offer to catch up. Returns how many there were.
    pub(super) fn accept_offers(&mut self) -> usize {
        for offers in 0.. {
            self.run(usize::MAX);
            match self.machines.iter_mut().find(|at| at.session.stage() == Stage::CatchingUp) {
                Some(machine) => machine.session.catch_up(),
                None => return offers,
            }
        }
        unreachable!()
    }

    /// Runs until the host has fired the given square, and the guest has yet to hear of it.
    pub(super) fn until_host_fires(square: &str) -> Self {
        let mut pair = Self::new();
        let is_due = |pair: &Self| {
            pair.machines[0]
                .disk
                .as_ref()
                .is_some_and(|save| save.contains(&format!("aimed {square}")))
        };
        while !is_due(&pair) {
            let sent = pair.machines[0].play();
            pair.machines[1].inbox.extend(sent);
            if !is_due(&pair) {
                pair.deliver_one_without_moving();
            }
        }
        pair
    }

    fn deliver_one_without_moving(&mut self) {
        if let Some(line) = self.machines[1].inbox.pop_front() {
            self.machines[1].hear(&line);
        }
        let sent = self.machines[1].play();
        self.machines[0].inbox.extend(sent);
        if let Some(line) = self.machines[0].inbox.pop_front() {
            self.machines[0].hear(&line);
        }
    }
}

fn new_rules() -> Rules {
    Rules::mini().with_turn(Turn::Volley).with_hits(Hits::Named).with_sinking(Sinking::None)
}

#[test]
fn a_save_from_any_earlier_moment_catches_up_and_accuses_nobody() {
    for rules in [Rules::mini(), new_rules()] {
        let mut whole = Pair::under(&rules);
        let [expected, _] = whole.finish();
        let (lines, mut offers) = (whole.heard.len(), 0);
        for (behind, saved_at) in
            [0, 1].into_iter().flat_map(|at| (0..lines).map(move |line| (at, line)))
        {
            for lost in [1, 2, 5, lines] {
                let mut pair = Pair::under(&rules);
                pair.run(saved_at);
                let Some(old_save) = pair.machines[behind].disk.clone() else { continue };
                pair.run(lost);
                pair.machines[behind].resume_from(&old_save);
                pair.reconnect();
                offers += pair.accept_offers();
                assert_eq!(
                    pair.finish(),
                    [expected.clone(), expected.clone()],
                    "{behind} {saved_at} {lost}"
                );
            }
        }
        assert!(offers > lines);
    }
}

#[test]
fn the_missing_moves_are_shown_and_change_nothing_until_accepted() {
    let mut pair = Pair::until_host_fires("D1");
    let old_save = pair.machines[0].disk.clone().unwrap();
    pair.run(5);
    pair.machines[0].session.resign();
    pair.run(usize::MAX);
    pair.machines[0].resume_from(&old_save);
    pair.reconnect();
    pair.run(usize::MAX);
    let host = &mut pair.machines[0].session;
    assert_eq!(wording::missed_moves(host)[0], "You fire at A1: miss.");
    assert_eq!(wording::missed_moves(host).last().unwrap(), "You resign.");
    assert_eq!((host.game().shots().len(), host.game().ending()), (2, None));
    pair.accept_offers();
    assert!(pair.finish().iter().all(|game| game.resigner() == Some(Side::First)));
}

#[test]
fn once_a_resumed_game_is_in_step_an_unasked_report_is_cheating_again() {
    let mut pair = Pair::until_host_fires("D1");
    let save = pair.machines[0].disk.clone().unwrap();
    pair.machines[0].resume_from(&save);
    pair.reconnect();
    while pair.machines[0].session.game().shots().len() < 3 {
        pair.run(1);
    }
    let host = &mut pair.machines[0];
    host.hear("fire 4 B2");
    host.hear("report 5 C3 miss");
    assert!(host.ending().ends_with("for a shot that was not fired."));
}

#[test]
fn a_peer_that_never_answers_can_be_claimed_against_after_a_minute() {
    let host = &mut Pair::until_host_fires("B4").machines[0];
    assert!(host.session.can_resign());
    host.ring();
    assert_eq!((host.delay(), host.session.can_claim()), (Delay::Silent, false));
    // A link that comes and goes does not start the minute again.
    host.session.receive(Reply::Link(LinkEvent::Dropped));
    host.ring();
    assert!(host.session.can_claim() && host.session.game().ending().is_none());
    host.session.claim();
    assert_eq!(host.ending(), "The game was claimed as abandoned.");
    assert!(host.session.record().is_unsettled() && !host.session.can_claim());
}

#[test]
fn on_a_server_only_a_player_who_stayed_can_claim_a_win() {
    let mut pair = Pair::until_host_fires("B4");
    let seated = LinkEvent::Seated { opponent: PlayerId::Key(2), is_resumable: true };
    for machine in &mut pair.machines {
        machine.session.receive(Reply::Link(seated.clone()));
    }
    pair.reconnect();
    pair.run(12);
    let host = &mut pair.machines[0];
    let left = |host: &mut Peer| {
        host.session.receive(Reply::Link(LinkEvent::Left));
        (0..3).for_each(|_| host.ring());
        (host.session.can_claim(), host.session.can_claim_win())
    };
    assert_eq!(left(host), (true, true));
    let unfinished = host.disk.clone().unwrap();
    host.session.claim();
    let note = |it: &Request| matches!(it, Request::TellServer(ServerNote::Claim(1)));
    assert!(host.session.take_requests().iter().any(note));
    assert_eq!(host.ending(), "You win by forfeit. Guest left the game.");

    // Whoever comes back to an empty room may be the one who left it first.
    host.session = open(unfinished.parse().unwrap());
    assert_eq!(left(host), (true, false));
}

#[test]
fn an_answer_ends_the_chance_to_claim_and_thinking_never_gives_one() {
    let host = &mut Pair::until_host_fires("D1").machines[0];
    host.ring();
    host.ring();
    host.hear("report 1 D1 hit");
    assert!(!host.session.can_claim());
    host.ring();
    host.ring();
    assert_eq!((host.delay(), host.session.can_claim()), (Delay::Slow, false));
}

#[test]
fn two_resignations_that_cross_anywhere_give_one_result() {
    for lines in 10..25 {
        let mut pair = Pair::new();
        pair.run(lines);
        if pair.machines.iter().all(|machine| machine.session.can_resign()) {
            pair.machines.iter_mut().for_each(|machine| machine.session.resign());
            let [host, guest] = pair.finish();
            assert_eq!(host, guest, "after {lines}");
            assert_eq!(host.resigner(), Some(Side::First));
        }
    }
}

#[test]
fn a_winning_shot_beats_the_resignation_that_followed_it() {
    let mut pair = Pair::until_host_fires("B4");
    pair.machines[0].session.resign();
    assert_eq!(pair.finish(), [unbroken().0, unbroken().0]);
}

#[test]
fn no_shot_of_a_volley_is_answered_before_the_last_has_come() {
    let mut pair = Pair::under(&new_rules());
    while !pair.heard.iter().any(|(_, line)| line.starts_with("fire 1")) {
        pair.run(1);
    }
    assert!(pair.machines[1].play().iter().all(|line| !line.starts_with("report")));
    pair.run(1);
    assert_eq!(pair.machines[1].play()[..2], ["report 1 D1 hit Cruiser", "report 2 A1 miss"]);
}

/// A host that has resumed, and is being offered a shot at this square that it has no record of.
fn offered(square: &str) -> Pair {
    let mut pair = Pair::until_host_fires("D1");
    let host = &mut pair.machines[0];
    host.resume_from(&host.disk.clone().unwrap());
    host.session.receive(Reply::Link(LinkEvent::Up(Connection(9))));
    for line in
        ["start 1 fighting", "report 1 D1 hit", "fire 2 A1", &format!("report 3 {square} miss")]
    {
        host.hear(line);
    }
    host.inbox.clear();
    host.play();
    host.play();
    assert_eq!(host.session.stage(), Stage::CatchingUp);
    pair
}

#[test]
fn an_impossible_catch_up_is_a_forfeit_in_a_save_that_opens() {
    let host = &mut offered("D1").machines[0];
    host.session.catch_up();
    host.play();
    assert!(host.disk.as_ref().unwrap().parse::<Record>().unwrap().is_finished());
}

#[test]
fn trust_is_given_once_for_each_resume() {
    let host = &mut offered("C3").machines[0];
    host.session.catch_up();
    host.hear("fire 4 B2");
    host.play();
    host.hear("report 5 C4 miss");
    assert!(host.ending().ends_with("for a shot that was not fired."));
}

#[test]
fn resigning_instead_of_catching_up_accuses_nobody() {
    let mut pair = Pair::until_host_fires("D1");
    let old_save = pair.machines[0].disk.clone().unwrap();
    while pair.machines[0].session.game().shots().len() < 3 {
        pair.run(1);
    }
    pair.machines[0].resume_from(&old_save);
    pair.reconnect();
    pair.run(usize::MAX);
    assert_eq!(pair.machines[0].session.stage(), Stage::CatchingUp);
    pair.machines[0].session.resign();
    assert!(pair.finish().iter().all(|game| game.resigner() == Some(Side::First)));
}

#[test]
fn moves_that_cross_in_a_dead_link_still_give_one_result() {
    let mut both_resign = Pair::until_host_fires("D2");
    both_resign.machines.iter_mut().for_each(|machine| machine.session.resign());
    let mut last_shot = Pair::until_host_fires("B4");
    last_shot.machines[0].session.resign();
    for mut pair in [both_resign, last_shot] {
        let resigned = pair.machines.iter_mut().filter(|at| at.session.game().ending().is_some());
        resigned.for_each(Peer::ring);
        pair.reconnect();
        let [host, guest] = pair.finish();
        assert_eq!(host, guest);
    }
}
