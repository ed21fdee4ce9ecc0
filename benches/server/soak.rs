//! Visitors who play the computer and each other, paste, hang up at random and come back, while the
//! server is stopped and started twice. Each game has new keys, so that its saves can be found.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::net::SocketAddr;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rustix::process::Signal;
use tokio::task::{JoinSet, LocalSet};
use tokio::time::{self, Instant};

use crate::player::Player;
use crate::process::{self, Server};

/// Games at once. Half are between two visitors.
const TABLES: u64 = 16;
const VISITS_PER_GAME: usize = 4;
const SAMPLE_EVERY: Duration = Duration::from_secs(30);
/// After this long, a visitor who is stuck at the door goes away.
const PATIENCE: Duration = Duration::from_secs(20);

/// What all the visitors have done.
struct Soak {
    server: Cell<SocketAddr>,
    keys_used: Cell<u16>,
    visits: Cell<usize>,
    pastes: Cell<usize>,
    by_key: RefCell<BTreeMap<u16, Witnessed>>,
}

#[derive(Default)]
struct Witnessed {
    side: u8,
    /// As a save would have them: `shot 1 E5 `.
    shots_shown: BTreeSet<String>,
    enters: usize,
}

pub(crate) async fn run(minutes: u16) -> Result<()> {
    LocalSet::new().run_until(soak(u32::from(minutes) * 2)).await
}

async fn soak(samples: u32) -> Result<()> {
    let home = tempfile::tempdir()?;
    let (mut server, mut troubles) = (Server::start(home.path())?, Vec::new());
    let (keys_used, visits, pastes, by_key) = Default::default();
    let soak = Rc::new(Soak { server: server.address.into(), keys_used, visits, pastes, by_key });
    let mut tables = JoinSet::new();
    for table in 0..TABLES {
        tables.spawn_local(Rc::clone(&soak).play_for_ever(table));
    }
    println!("seconds  visits      kB  threads  files");
    let start = Instant::now();
    let report = |server: &Server| {
        let (seconds, visits) = (start.elapsed().as_secs(), soak.visits.get());
        let (memory, threads, files) =
            (server.kilobytes()?, server.count("task")?, server.count("fd")?);
        println!("{seconds:7} {visits:7} {memory:7} {threads:8} {files:6}");
        anyhow::Ok(())
    };
    for sample in 1..=samples {
        time::sleep_until(start + SAMPLE_EVERY * sample).await;
        report(&server)?;
        // Both come early, which leaves a long stretch in which to level off.
        let stops = [(samples / 8, Signal::TERM), (samples / 4, Signal::KILL)];
        if let Some((_, signal)) = stops.into_iter().find(|&(at, _)| at == sample) {
            println!("Restarting after {signal:?}");
            troubles.extend(server.stop(signal).await?);
            server = Server::start(home.path())?;
            soak.server.set(server.address);
        }
    }
    tables.shutdown().await;
    println!("Once everyone has left");
    time::sleep(SAMPLE_EVERY).await;
    report(&server)?;
    troubles.extend(server.stop(Signal::TERM).await?);
    println!("Troubles logged: {troubles:?}");
    soak.check_saves(home.path())
}

impl Soak {
    async fn play_for_ever(self: Rc<Self>, table: u64) {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(table);
        loop {
            let keys = [0, 1].map(|_| self.keys_used.replace(self.keys_used.get() + 1));
            // A visit fails when the server stops, or when a game that is over cannot be resumed.
            let _ = match table % 2 {
                0 => self.play_computer(keys[0], rng).await,
                _ => self.play_each_other(keys, rng).await,
            };
            time::sleep(Duration::from_millis(200)).await;
        }
    }

    async fn play_computer(&self, key: u16, rng: &mut Xoshiro256PlusPlus) -> Result<()> {
        let game = "play --rules quick --bot admiral --layout random";
        let is_guest = rng.random_ratio(1, 5);
        let key = (!is_guest).then_some(key);
        let first = self.arrive(key, game).await?;
        self.play(first, key, 1, rng.random()).await;
        for _ in 1..VISITS_PER_GAME {
            self.play(self.arrive(key, "resume").await?, key, 1, rng.random()).await;
        }
        Ok(())
    }

    async fn play_each_other(&self, keys: [u16; 2], rng: &mut Xoshiro256PlusPlus) -> Result<()> {
        let [host_key, guest_key] = keys.map(Some);
        let mut host = self.arrive(host_key, "host --rules quick --layout random").await?;
        time::timeout(PATIENCE, host.wait_for(" join ")).await??;
        let screen = host.text();
        let code =
            screen.split(" join ").nth(1).and_then(|rest| rest.get(..11)).context("no code")?;
        let mut guest = self.arrive(guest_key, &format!("join {code} --layout random")).await?;
        for visit in 1..=VISITS_PER_GAME {
            let [one, other] = rng.random();
            tokio::join!(self.play(host, host_key, 1, one), self.play(guest, guest_key, 2, other));
            if visit == VISITS_PER_GAME {
                break;
            }
            host = self.arrive(host_key, "resume").await?;
            guest = self.arrive(guest_key, "resume").await?;
        }
        Ok(())
    }

    async fn arrive(&self, key: Option<u16>, command: &str) -> Result<Player> {
        let player =
            time::timeout(PATIENCE, Player::arrive(self.server.get(), key, command)).await??;
        self.visits.set(self.visits.get() + 1);
        Ok(player)
    }

    /// Makes a few moves, and hangs up without a word, often just after a key.
    async fn play(&self, mut player: Player, key: Option<u16>, side: u8, seed: u64) {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let _ = self.make_moves(&mut player, key, side, rng).await;
    }

    /// A guest has no saves to check.
    fn witness(&self, key: Option<u16>, side: u8, note: impl FnOnce(&mut Witnessed)) {
        if let Some(key) = key {
            let unseen = Witnessed { side, ..Witnessed::default() };
            note(self.by_key.borrow_mut().entry(key).or_insert(unseen));
        }
    }

    async fn make_moves(
        &self,
        player: &mut Player,
        key: Option<u16>,
        side: u8,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Result<()> {
        time::timeout(PATIENCE, player.wait_for("Enter fire")).await??;
        for _ in 0..rng.random_range(1..40) {
            let mut square =
                || format!("{}{}\r", rng.random_range('a'..='g'), rng.random_range(1..=7));
            let squares: Vec<String> = (0..200).map(|_| square()).collect();
            if rng.random_ratio(1, 20) {
                player.press(&format!("\x1b[200~{}", squares[..100].concat())).await?;
                time::sleep(Duration::from_millis(150)).await;
                player.press(&format!("{}\x1b[201~\x15", squares[100..].concat())).await?;
                self.pastes.set(self.pastes.get() + 1);
            } else {
                self.witness(key, side, |seen| seen.enters += 1);
                player.press(&squares[0]).await?;
            }
            let until = Instant::now() + Duration::from_millis(rng.random_range(0..900));
            while let Ok(watched) = time::timeout_at(until, player.watch()).await {
                watched?;
                let screen = player.text();
                self.witness(key, side, |seen| seen.shots_shown.extend(shots_in(&screen, side)));
                ensure!(!screen.contains("Rematch"), "the game is over");
            }
        }
        Ok(())
    }

    fn check_saves(&self, home: &Path) -> Result<()> {
        let (mut shown, mut lost, mut unasked, mut repeated) = (0, 0, 0, 0);
        for (&key, seen) in self.by_key.borrow().iter() {
            let saves = process::saves(home, key);
            shown += seen.shots_shown.len();
            lost += seen.shots_shown.iter().filter(|&shot| !saves.contains(shot)).count();
            // A game that is resumed before its last window has closed goes on in a second save.
            let own = format!("shot {} ", seen.side);
            let fired: Vec<_> = saves.lines().filter(|line| line.starts_with(&own)).collect();
            let distinct = BTreeSet::from_iter(&fired).len();
            repeated += usize::from(distinct < fired.len());
            unasked += usize::from(distinct > seen.enters);
        }
        let (visits, pastes) = (self.visits.get(), self.pastes.get());
        println!("{visits} visits, {} keys and {pastes} pastes.", self.by_key.borrow().len());
        println!("Of {shown} shots shown, {lost} are in no save.");
        println!("{repeated} players have the same shot in two saves.");
        println!("{unasked} players fired more often than they pressed Enter.");
        ensure!(shown > 0 && lost + unasked == 0, "the soak failed");
        Ok(())
    }
}

/// The shots that the log on a screen tells of, as a save would have them.
fn shots_in(screen: &str, side: u8) -> impl Iterator<Item = String> {
    [("You fire at ", side), (" fires at ", 3 - side)].into_iter().flat_map(move |(words, side)| {
        let squares = screen.split(words).skip(1).filter_map(|rest| rest.split_once(':'));
        squares.map(move |(square, _)| format!("shot {side} {square} "))
    })
}
