//! Two sessions joined by a pretend link that can be cut after any line.

use std::collections::VecDeque;

use super::*;
use crate::game::{Ending, notation};
use crate::peer::{Code, Role};
use crate::testing::MINI_ROWS;

struct Machine {
    session: Session,
    /// The text of the last save.
    disk: Option<String>,
    inbox: VecDeque<String>,
    fleet: &'static str,
    targets: &'static str,
}

struct Pair {
    machines: [Machine; 2],
    connections: u64,
    /// Every line delivered, and to which machine.
    heard: Vec<(usize, String)>,
}

impl Machine {
    fn new(role: Role, fleet: &'static str, targets: &'static str) -> Self {
        let invitation =
            Invitation { role, ..Invitation::guest("localhost".parse().unwrap(), Code::new(1)) };
        let rules = if role == Role::Host { Rules::mini() } else { Rules::classic() };
        let session = Session::new(Record::networked(invitation, &rules, None), None, false);
        Self { session, disk: None, inbox: VecDeque::new(), fleet, targets }
    }

    /// Makes any move that is due, and returns the lines to send.
    fn play(&mut self) -> Vec<String> {
        match self.session.stage() {
            Stage::Placing(_) => {
                self.session.place(Fleet::parse(self.fleet, &Rules::mini()).unwrap())
            }
            Stage::Aiming(side) => {
                let fired = self.session.record().score(side).shots;
                self.session.fire(notation::squares(self.targets).unwrap()[fired]).unwrap();
            }
            _ => {}
        }
        let (mut sent, mut requests) = (Vec::new(), VecDeque::from(self.session.take_requests()));
        while let Some(request) = requests.pop_front() {
            match request {
                Request::Save(record) => self.disk = Some(record.to_string()),
                Request::Send { lines, .. } => sent.extend(lines),
                Request::DrawSalt => self.session.receive(Reply::Salt([7; 16].into())),
                _ => {}
            }
            requests.extend(self.session.take_requests());
        }
        sent
    }
}

impl Pair {
    fn new() -> Self {
        let host = Machine::new(Role::Host, MINI_ROWS, "D1 A1 D2 D3 A4 B4");
        let guest = Machine::new(Role::Guest, "D1-D3 A4-B4", "A1 B2 B1 C1 D4 A3 B3");
        let mut pair = Self { machines: [host, guest], connections: 0, heard: Vec::new() };
        pair.reconnect();
        pair
    }

    fn reconnect(&mut self) {
        self.connections += 1;
        for machine in &mut self.machines {
            machine.inbox.clear();
            machine.session.receive(Reply::Link(LinkEvent::Dropped));
            machine.play();
            machine.session.receive(Reply::Link(LinkEvent::Up(Connection(self.connections))));
        }
    }

    /// Delivers up to this many lines, the two machines taking turns to read.
    fn run(&mut self, lines: usize) {
        for _ in 0..lines {
            for at in [0, 1] {
                let sent = self.machines[at].play();
                self.machines[1 - at].inbox.extend(sent);
            }
            let first = self.heard.len() % 2;
            let waiting = |at: usize| Some((at, self.machines[at].inbox.pop_front()?));
            let Some((at, line)) = [first, 1 - first].into_iter().find_map(waiting) else { return };
            self.machines[at].session.receive(Reply::Link(LinkEvent::Line(line.clone())));
            self.heard.push((at, line));
        }
    }

    fn finish(&mut self) -> [Game; 2] {
        self.run(usize::MAX);
        self.machines.each_ref().map(|machine| {
            assert_eq!((machine.session.stage(), machine.session.failure()), (Stage::Over, None));
            machine.session.game().clone()
        })
    }
}

fn unbroken() -> (Game, Vec<(usize, String)>) {
    let mut pair = Pair::new();
    let [host, guest] = pair.finish();
    assert_eq!(host, guest);
    assert_eq!(host.ending(), Some(&Ending::Victory { winner: Side::First }));
    (host, pair.heard)
}

#[test]
fn the_wire_holds_no_fleet_until_the_end() {
    let lines =
        unbroken().1.into_iter().map(|(to, line)| format!("{} {line}", ["guest>", "host> "][to]));
    insta::assert_snapshot!(lines.collect::<Vec<_>>().join("\n"));
}

#[test]
fn a_cut_after_any_line_changes_nothing() {
    let (expected, lines) = unbroken();
    for cut in 0..=lines.len() {
        let mut pair = Pair::new();
        pair.run(cut);
        pair.reconnect();
        assert_eq!(pair.finish(), [expected.clone(), expected.clone()], "cut after {cut}");
    }
}

#[test]
fn both_sides_can_resume_from_their_saves_after_any_line() {
    let (expected, lines) = unbroken();
    for cut in 0..=lines.len() {
        let mut pair = Pair::new();
        pair.run(cut);
        for (machine, fresh) in pair.machines.iter_mut().zip(Pair::new().machines) {
            let resumed =
                machine.disk.as_ref().map(|save| Session::new(save.parse().unwrap(), None, false));
            machine.session = resumed.unwrap_or(fresh.session);
        }
        pair.reconnect();
        assert_eq!(pair.finish(), [expected.clone(), expected.clone()], "cut after {cut}");
    }
}

#[test]
fn a_rematch_swaps_the_first_shot_and_survives_a_cut() {
    for cut in 0..12 {
        let mut pair = Pair::new();
        pair.finish();
        pair.machines.iter_mut().for_each(|machine| machine.session.rematch(0, false));
        pair.run(cut);
        pair.reconnect();
        let [host, guest] = pair.finish();
        assert_eq!(host, guest, "cut after {cut}");
        assert_eq!(host.shots()[0].report.to_string(), "A1 hit");
        assert_eq!(pair.machines[0].session.record().names[Side::First].to_string(), "Guest");
    }
}

#[test]
fn a_resignation_is_verified_like_any_other_end() {
    let mut pair = Pair::new();
    pair.run(14);
    pair.machines[1].session.resign(Side::Second);
    for game in pair.finish() {
        assert_eq!(game.ending(), Some(&Ending::Resignation { loser: Side::Second }));
        assert!(Side::BOTH.into_iter().all(|side| game.fleet(side).is_some()));
    }
}

#[test]
fn no_reveal_is_a_forfeit() {
    let mut pair = Pair::new();
    while pair.machines[1].session.stage() != Stage::Verifying {
        pair.run(1);
    }
    let guest = &mut pair.machines[1].session;
    guest.receive(Reply::Alarm { game: 1 });
    let ending = crate::words::ending(guest.record()).unwrap();
    assert_eq!(ending, "You win by forfeit. Host never revealed the fleet.");
}

#[test]
fn a_guest_who_joins_afresh_in_mid_game_is_told_to_resume() {
    let mut pair = Pair::new();
    pair.run(14);
    let saved =
        std::mem::replace(&mut pair.machines[1], Machine::new(Role::Guest, MINI_ROWS, "A1"));
    pair.reconnect();
    pair.run(usize::MAX);
    let advice = "that game is under way; carry it on with: battleship resume";
    assert_eq!(pair.machines[1].session.failure(), Some(advice));
    pair.machines[1] = saved;
    pair.reconnect();
    assert_eq!(pair.finish()[0], unbroken().0);
}
