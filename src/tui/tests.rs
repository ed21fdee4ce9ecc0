//! Whole apps with their event loops, several to a process, on pretend terminals.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{io, thread};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::Size;
use tempfile::TempDir;

use super::runtime::{Input, Runtime, Terminal};
use crate::game::Rules;
use crate::network::{Call, Invitation, Link, LinkReporter};
use crate::services::{Machine, OwnMachine, Start, Startup};
use crate::session::preferences::{Pace, Preferences};
use crate::session::record::{Name, Record};
use crate::store::Store;
use crate::testing::mini_record;
use crate::ui::theme::Capabilities;

/// Far longer than anything takes. It only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(60);

/// Obeys escape codes as a terminal of 80x24 would, and sends on the text of each frame.
struct PretendTerminal {
    parser: vt100::Parser,
    frames: Sender<String>,
}

impl Terminal for PretendTerminal {
    fn size(&self) -> Size {
        Size::new(80, 24)
    }

    fn send(&mut self, codes: &str) -> io::Result<()> {
        self.parser.process(codes.as_bytes());
        let rows = self.parser.screen().rows(0, 80).map(|row| format!("\"{row:80}\"\n"));
        self.frames.send(rows.collect()).map_err(io::Error::other)
    }
}

struct Player {
    keyboard: Sender<Input>,
    frames: Receiver<String>,
    frame: String,
    _home: TempDir,
}

impl Player {
    fn start(record: Record) -> Self {
        Self::at_pace(Pace::Instant, Arc::new(OwnMachine), record)
    }

    fn at_pace(pace: Pace, machine: Arc<dyn Machine>, record: Record) -> Self {
        let home = TempDir::new().unwrap();
        let preferences = Preferences { pace, ..Preferences::default() };
        let startup = Startup {
            start: Start::Play(record.into()),
            ..Startup::new(Store::at(home.path()), machine, preferences, 0)
        };
        let mut runtime = Runtime::new(startup, Capabilities::FULL);
        let (keyboard, (sender, frames)) = (runtime.sender(), mpsc::channel());
        let parser = vt100::Parser::default();
        thread::spawn(move || runtime.run(&mut PretendTerminal { parser, frames: sender }));
        Self { keyboard, frames, frame: String::new(), _home: home }
    }

    fn host() -> Self {
        let invitation = Invitation::host(Some([127, 0, 0, 1].into()), 0);
        Self::start(Record::networked(invitation, &Rules::mini(), Name::new("Ann")))
    }

    /// Starts a guest, who pastes the line on this host's screen, border and all.
    fn invite(&mut self) -> Self {
        let mut lines = self.sees("battleship join").frame.lines();
        let line = lines.find(|line| line.contains("battleship join")).unwrap();
        let invitation = Invitation::from_command(line).unwrap();
        Self::start(Record::networked(invitation, &Rules::classic(), Name::new("Bob")))
    }

    fn send(&mut self, event: Event) -> &mut Self {
        self.keyboard.send(Input::Event(event)).unwrap();
        self
    }

    /// A line break is Enter, and `>` and `<` are arrows.
    fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let code = match key {
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                '>' => KeyCode::Right,
                '<' => KeyCode::Left,
                _ => KeyCode::Char(key),
            };
            self.send(Event::Key(code.into()));
        }
        self
    }

    /// The end screen takes arrows that come at once for aiming, and ignores them.
    fn pause(&mut self) -> &mut Self {
        std::thread::sleep(Duration::from_millis(800));
        self
    }

    /// Fails if the app quits first.
    #[track_caller]
    fn sees(&mut self, words: &str) -> &mut Self {
        while !self.frame.contains(words) {
            let next = self.frames.recv_timeout(PATIENCE);
            self.frame =
                next.unwrap_or_else(|end| panic!("{end}: no {words:?} in\n{}", self.frame));
        }
        self
    }

    fn has_quit(&mut self) -> bool {
        loop {
            if let Err(end) = self.frames.recv_timeout(PATIENCE) {
                return end == mpsc::RecvTimeoutError::Disconnected;
            }
        }
    }
}

#[test]
fn two_apps_play_a_whole_network_game_and_start_a_rematch() {
    let mut ann = Player::host();
    let mut bob = ann.invite();

    ann.sees("Place your fleet").press("a1-c1\na3-b3\n\n").sees("Waiting for Bob's fleet");
    bob.sees("Mini, against Ann").press("d1-d3\na4-b4\n\n");
    for (turn, (hers, his)) in (1..).zip([("d1", "a1"), ("d2", "b2"), ("d3", "b1"), ("a4", "c1")]) {
        ann.sees(&format!("Turn {turn}")).sees("Your turn").press(hers).press("\n");
        bob.sees(&format!("Ann fires at {}", hers.to_uppercase())).press(his).press("\n");
    }
    bob.press(":Why? q\n").sees("You say: Why? q").press("\t\t");
    ann.sees("Bob has taken a hint")
        .press(":")
        .sees("Bob says: Why? q")
        .press("ha")
        .sees("Say: ha");
    insta::assert_snapshot!("chat", ann.frame);
    ann.press("\n");
    bob.sees("Ann says: ha");
    ann.sees("C1: hit, your Cruiser").press("b4\n").sees("Bob needed").sees("verified");
    bob.sees("You needed").sees("verified");
    bob.sees("decided it").sees("1 lost");
    insta::assert_snapshot!(bob.frame);

    bob.pause().press("><\n").sees("Waiting for Ann");
    ann.sees("Bob wants a rematch").pause().press("><\n").sees("Place your fleet").press("1\n");
    bob.sees("Place your fleet").press("1\n").sees("Your turn");
    bob.sees("(Bob 0, Ann 1)");
    assert!(bob.press("q\n").has_quit());
    ann.sees("Bob has left");
}

#[test]
fn chat_works_from_the_lobby_to_the_review_and_never_reaches_the_board() {
    let mut ann = Player::host();
    ann.sees("battleship join").press(":quick question\n").sees("question (not sent yet)");
    let mut bob = ann.invite();
    bob.sees("Ann says: quick question").sees("Place your fleet").press("d1-d3\na4-b4\n\n");
    ann.sees("Place your fleet").press("a1-c1\na3-b3\n\n").sees("Your turn").press("d1:d2\n");
    bob.sees("Ann says: d2");
    ann.sees("You say: d2").sees("Target D1").press("\n");
    for (hers, his, next) in
        [("D1", "A1", "D2"), ("D2", "B2", "D3"), ("D3", "B1", "A4"), ("A4", "C1", "B4")]
    {
        bob.sees(&format!("Ann fires at {hers}")).press(his).press("\n");
        ann.sees(&format!("Bob fires at {his}")).press(next).press("\n");
    }

    bob.sees("verified").pause().press(">\n").sees("Enter drills");
    ann.sees("verified").pause().press(":one\n:two\n><\n");
    bob.sees("Ann wants a rematch. Esc goes back.").sees("Ann says: one").sees("Ann says: two");
    bob.press(":quit? never\n").sees("You say: quit? never").sees("Enter drills");
    ann.sees("Bob says: quit? never");
    assert!(ann.press("q").has_quit());
    bob.press(":quite gone\n").sees("quite gone (not sent yet)");
}

#[test]
fn a_game_that_an_older_release_gave_by_forfeit_is_shown_as_unsettled() {
    let save = include_str!("../../tests/saves/version-1-overdue.txt");
    let mut ann = Player::start(save.parse().unwrap());
    ann.sees("Unsettled until Bob's fleet is checked.").sees("You resigned.");
    assert!(!ann.frame.contains("forfeit") && !ann.frame.contains("by resignation"));
}

struct Crowded;

impl Machine for Crowded {
    fn open_link(&self, _: Call, _: LinkReporter) -> Result<Box<dyn Link>, String> {
        Err("nobody is called".into())
    }

    fn has_time_for_effects(&self) -> bool {
        false
    }
}

#[test]
fn without_time_for_effects_a_shot_has_no_splash_and_its_reply_still_comes() {
    let pixels_at_landing = |machine: Arc<dyn Machine>| {
        let mut player = Player::at_pace(Pace::Quick, machine, mini_record("A1 A1"));
        player.sees("Your turn").press("b2\n").sees("You fire at B2: miss");
        let pixels = player.frame.matches('▀').count();
        player.sees("Turn 3");
        pixels
    };
    assert!(pixels_at_landing(Arc::new(Crowded)) < pixels_at_landing(Arc::new(OwnMachine)));
}

#[test]
fn ctrl_z_is_explained_where_nothing_can_be_suspended() {
    let ctrl_z = KeyEvent::new(KeyCode::Char('z'), KeyModifiers::CONTROL);
    Player::start(mini_record("A1 A1")).send(Event::Key(ctrl_z)).sees("Ctrl-Z cannot suspend");
}

#[test]
fn a_paste_never_fires_or_quits() {
    let mut player = Player::start(mini_record("A1 A1"));
    player.sees("Your turn").send(Event::Paste("q\r\n?\r\nc2\r\n".into()));
    player.sees("q ? c2").send(Event::Key(KeyCode::Esc.into()));
    player.send(Event::Paste(" Ｄ-4\n".into())).sees("Turn 2").press("\n").sees("You fire at D4");
}
