//! Two sessions joined by a pretend link that can be cut after any line.

mod chat_and_bell;
mod faults;
mod one_result;

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use crate::game::{Ending, Fleet, Game, Rules, Side, Square, notation};
use crate::network::{Code, Connection, Hex, Invitation, LinkEvent, Seat, ServerNote};
use crate::session::message::Alarm;
use crate::session::preferences::Preferences;
use crate::session::record::Record;
use crate::session::{DiskReply, Reply, Request, Session, SessionEvent, Stage, Wait, wording};
use crate::testing::MINI_ROWS;

struct Peer {
    session: Session,
    /// The text of the last save.
    disk: Option<String>,
    /// The last save of each game of the match, by its number.
    games: BTreeMap<u32, Record>,
    /// The lines that it has asked a server to keep for the other player.
    kept_lines: Vec<String>,
    inbox: VecDeque<String>,
    /// This alarm rings as soon as there is nothing left to hear.
    short_alarm: Option<Alarm>,
    alarm: Option<Alarm>,
    failure: Option<String>,
    events: Vec<SessionEvent>,
    fleet: &'static str,
    targets: &'static str,
}

struct Pair {
    machines: [Peer; 2],
    connections: u64,
    /// Every line delivered, and to which machine.
    heard: Vec<(usize, String)>,
}

fn open(record: Record) -> Session {
    Session::new(record.into(), &Preferences::default(), crate::rng::stream(0, 0))
}

impl Peer {
    fn hear(&mut self, line: &str) {
        self.session.receive(Reply::Link(LinkEvent::Line(line.into())));
        self.session.save_at_once();
    }

    /// Lets the current wait run out.
    fn ring(&mut self) {
        self.play();
        if let Some(alarm) = self.alarm.take() {
            self.session.receive(Reply::Rang(alarm));
        }
        self.play();
    }

    fn ending(&self) -> String {
        wording::ending(self.session.record()).unwrap()
    }

    fn new(seat: Seat, fleet: &'static str, targets: &'static str) -> Self {
        let invitation =
            Invitation { seat, ..Invitation::guest("localhost".parse().unwrap(), Code::new(1)) };
        let rules = if seat == Seat::Host { Rules::mini() } else { Rules::classic() };
        let session = open(Record::networked(invitation, &rules, None));
        Self {
            session,
            disk: None,
            games: BTreeMap::new(),
            kept_lines: Vec::new(),
            inbox: VecDeque::new(),
            short_alarm: None,
            alarm: None,
            failure: None,
            events: Vec::new(),
            fleet,
            targets,
        }
    }

    /// Makes any move that is due, and returns the lines to send.
    fn play(&mut self) -> Vec<String> {
        if let Some(alarm) = self.short_alarm.take_if(|_| self.inbox.is_empty()) {
            self.session.receive(Reply::Rang(alarm));
        }
        match self.session.stage() {
            Stage::Placing(_) => {
                self.session.place(Fleet::parse(self.fleet, self.session.game().rules()).unwrap())
            }
            Stage::Aiming(side) => {
                let fired = self.session.record().score(side).shots;
                let targets = notation::squares(self.targets).unwrap();
                let shots = self.session.game().shots_at_once();
                self.session.fire(&targets[fired..fired + shots]).unwrap();
            }
            _ => {}
        }
        let (mut sent, mut requests) = (Vec::new(), VecDeque::from(self.session.take_requests()));
        while let Some(request) = requests.pop_front() {
            match request {
                Request::Save(record) => {
                    self.disk = Some(record.to_string());
                    self.games.insert(record.remote().unwrap().number, Record::clone(&record));
                    self.session.receive(Reply::Disk(DiskReply::Saved(record)));
                }
                Request::TellServer(ServerNote::KeepForAbsentPlayer(lines)) => {
                    self.kept_lines = lines
                }
                Request::Send { lines, .. } => sent.extend(lines),
                Request::SetAlarm { alarm, after } if after < Duration::from_secs(1) => {
                    self.short_alarm = Some(alarm)
                }
                Request::SetAlarm { alarm, .. } => self.alarm = Some(alarm),
                Request::DrawSalt => self.session.receive(Reply::Salt(Hex([7; 16]))),
                _ => {}
            }
            requests.extend(self.session.take_requests());
        }
        for event in self.session.take_events() {
            if let SessionEvent::Failed(cause) = &event {
                self.failure = Some(cause.clone());
            }
            self.events.push(event);
        }
        sent
    }
}

impl Pair {
    fn new() -> Self {
        let host = Peer::new(Seat::Host, MINI_ROWS, "D1 A1 D2 D3 A4 B4");
        let guest = Peer::new(Seat::Guest, "D1-D3 A4-B4", "A1 B2 B1 C1 D4 A3 B3");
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
            // Twice, since a move may be due only after an alarm that the first round set.
            for at in [0, 1, 0, 1] {
                let sent = self.machines[at].play();
                self.machines[1 - at].inbox.extend(sent);
            }
            let first = self.heard.len() % 2;
            let waiting = |at: usize| Some((at, self.machines[at].inbox.pop_front()?));
            let Some((at, line)) = [first, 1 - first].into_iter().find_map(waiting) else { return };
            self.machines[at].hear(&line);
            self.heard.push((at, line));
        }
    }

    fn finish(&mut self) -> [Game; 2] {
        self.run(usize::MAX);
        self.machines.each_ref().map(|machine| {
            assert_eq!((machine.session.stage(), &machine.failure), (Stage::Over, &None));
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
            let resumed = machine.disk.as_ref().map(|save| open(save.parse().unwrap()));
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
        pair.machines
            .iter_mut()
            .for_each(|machine| machine.session.rematch(&Preferences::default()));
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
    pair.machines[1].session.note_hint();
    pair.machines[1].session.resign();
    for game in pair.finish() {
        assert_eq!(game.ending(), Some(&Ending::Resignation { loser: Side::Second }));
        assert!(Side::BOTH.into_iter().all(|side| game.fleet(side).is_some()));
    }
    assert!(pair.machines[0].session.record().assisted[Side::Second]);
}

/// The guest has lost, and has yet to see the host's fleet.
fn verifying() -> Pair {
    let mut pair = Pair::new();
    while pair.machines[1].session.stage() != Stage::Waiting(Wait::Reveal) {
        pair.run(1);
    }
    pair
}

#[test]
fn a_game_without_a_reveal_is_unsettled_until_one_comes_even_after_a_resume() {
    let mut pair = verifying();
    let guest = &mut pair.machines[1];
    guest.session.receive(Reply::Link(LinkEvent::Dropped));
    guest.ring();
    guest.ring();
    assert_eq!(guest.ending(), "Host sank your fleet in 6 shots.");
    assert!(guest.session.record().is_unsettled());
    assert_eq!(wording::match_score(guest.session.record()), None);
    guest.session = open(guest.disk.as_ref().unwrap().parse().unwrap());
    pair.reconnect();
    assert_eq!(pair.finish(), [unbroken().0, unbroken().0]);
}

#[test]
fn resigning_to_someone_who_is_away_wins_nothing() {
    let mut pair = Pair::new();
    pair.run(14);
    let host = &mut pair.machines[0];
    host.session.receive(Reply::Link(LinkEvent::Left));
    host.session.resign();
    host.ring();
    assert_eq!(host.ending(), "You resigned.");
    pair.reconnect();
    assert!(pair.finish().iter().all(|game| game.winner() == Some(Side::Second)));
}

#[test]
fn changing_the_subject_is_no_way_out_of_a_reveal() {
    let guest = &mut verifying().machines[1];
    guest.hear("start 9 fighting");
    assert_eq!(guest.ending(), "You win by forfeit. Host sent \"start 9 fighting\" out of turn.");
    assert!(!guest.session.can_rematch());
}

#[test]
fn no_shot_overtakes_the_commitment() {
    let mut host = Peer::new(Seat::Host, MINI_ROWS, "A1");
    host.session.receive(Reply::Link(LinkEvent::Up(Connection(1))));
    host.hear("start 1 placing");
    host.hear(&format!("commit {}", "0".repeat(64)));
    host.session.place(Fleet::parse(MINI_ROWS, &Rules::mini()).unwrap());
    assert!(host.session.fire(&[Square::A1]).is_err());
    host.session.receive(Reply::Salt(Hex([7; 16])));
    assert_eq!(host.session.fire(&[Square::A1]), Ok(()));
}

#[test]
fn a_guest_who_joins_afresh_in_mid_game_is_told_to_resume() {
    let mut pair = Pair::new();
    pair.run(14);
    let saved = std::mem::replace(&mut pair.machines[1], Peer::new(Seat::Guest, MINI_ROWS, "A1"));
    pair.reconnect();
    pair.run(usize::MAX);
    let advice = "that game is under way; choose Continue, or run resume";
    assert_eq!(pair.machines[1].failure.as_deref(), Some(advice));
    pair.machines[1] = saved;
    pair.reconnect();
    assert_eq!(pair.finish()[0], unbroken().0);
}
