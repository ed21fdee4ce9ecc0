//! `battleship serve` under load, on loopback. The players run in this process, on the same cores.
//! It reads the server's time and memory from `/proc`, so it needs Linux.

#[path = "../tests/it/ssh/client.rs"]
mod client;

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result};
use tokio::task::JoinSet;
use tokio::time::{self, Instant};

use client::Client;

const PLAYERS: u16 = 300;
/// Few enough that no game ends.
const SHOTS: u32 = 20;
const GAME: &str = "play --bot admiral --layout random";
const IDLE_TIME: Duration = Duration::from_secs(10);
const VISITS: u32 = 10_000;
const REVIEWER: Option<u16> = Some(PLAYERS);

struct Server {
    process: Child,
    address: SocketAddr,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let home = tempfile::tempdir()?;
    let server = Server::start(home.path())?;
    let empty = server.kilobytes()?;

    let before = server.cpu_time()?;
    let players = fire(&server, "Firing once a second").await;
    println!("  {:.1} s of the server's CPU", (server.cpu_time()? - before).as_secs_f64());
    let each = (server.kilobytes()? - empty) / u64::from(PLAYERS);
    println!("Memory: {empty} kB, and {each} kB for each player");
    time::sleep(Duration::from_secs(3)).await;
    let before = server.cpu_time()?;
    time::sleep(IDLE_TIME).await;
    println!("Idle: {:?} of CPU in {IDLE_TIME:?}", server.cpu_time()? - before);
    drop(players);

    play_large_game(server.address).await;
    let reviews = tokio::spawn(review_for_ever(server.address));
    drop(fire(&server, "The same, during 26x26 reviews").await);
    reviews.abort();
    drop(server);

    come_and_go(&Server::start(home.path())?).await
}

async fn fire(server: &Server, title: &str) -> Vec<Client> {
    let mut clients = Vec::new();
    for key in 0..PLAYERS {
        clients.push(start_game(server.address, Some(key)).await);
    }
    let (start, mut games) = (Instant::now() + Duration::from_secs(1), JoinSet::new());
    for (number, client) in (0..).zip(clients) {
        games.spawn(play(client, start + Duration::from_secs(1) * number / PLAYERS.into()));
    }
    let (clients, waits): (Vec<_>, Vec<_>) = games.join_all().await.into_iter().unzip();
    let mut waits = waits.concat();
    waits.sort();
    let [median, high, worst] = [50, 99, 100].map(|rank| waits[(waits.len() - 1) * rank / 100]);
    println!("{title}: key to frame {median:.1?}, 99th percentile {high:.1?}, worst {worst:.1?}");
    clients
}

async fn start_game(server: SocketAddr, key: Option<u16>) -> Client {
    let mut client = Client::log_in(server, key).await.with_terminal(80, 24).await.run(GAME).await;
    client.expect("Target").await;
    client
}

/// Each shot is Enter and then an arrow. Effects draw frames too, so the one that counts is the
/// first in which the crosshair has moved.
async fn play(mut client: Client, start: Instant) -> (Client, Vec<Duration>) {
    let mut waits = Vec::new();
    for shot in 0..SHOTS {
        let due = start + Duration::from_secs(shot.into());
        while time::timeout_at(due, client.listen()).await.is_ok() {}
        let before = crosshair(&client.heard).to_owned();
        client.heard.clone_from(&before);
        let arrow = match (shot / 10 % 2, shot % 10) {
            (_, 9) => 'B',
            (0, _) => 'C',
            _ => 'D',
        };
        client.send(&format!("\r\x1b[{arrow}")).await;
        while crosshair(&client.heard) == before {
            client.listen().await.expect("the game goes on");
        }
        // From when the key was due, so that a slow frame cannot hide the keys that it held up.
        waits.push(due.elapsed());
    }
    (client, waits)
}

/// Every frame ends by moving the terminal's cursor there.
fn crosshair(frames: &str) -> &str {
    &frames[frames.rfind('\x1b').unwrap_or(0)..]
}

async fn play_large_game(server: SocketAddr) {
    let game =
        "play --size 26x26 --fleet 8,7,6,5,5,4,4,3,3,2 --layout random --bot random --no-boards";
    let mut client = Client::log_in(server, REVIEWER).await.run(game).await;
    let squares =
        ('a'..='z').flat_map(|column| (1..=26).map(move |row| format!("{column}{row}\n")));
    client.send(&squares.collect::<String>()).await;
    client.expect("Type p to play again").await;
}

async fn review_for_ever(server: SocketAddr) {
    loop {
        let mut client = Client::log_in(server, REVIEWER).await.run("review").await;
        while client.channel.wait().await.is_some() {}
    }
}

/// Half are guests, and each hangs up in the middle of a game.
async fn come_and_go(server: &Server) -> Result<()> {
    for visit in 1..=VISITS {
        let key = (visit % 2 == 0).then_some((visit % u32::from(PLAYERS)) as u16);
        drop(start_game(server.address, key).await);
        if visit % (VISITS / 5) == 0 {
            println!("After {visit} visits: {} kB", server.kilobytes()?);
        }
    }
    Ok(())
}

impl Server {
    fn start(home: &std::path::Path) -> Result<Self> {
        let mut process = Command::new(env!("CARGO_BIN_EXE_battleship"))
            .args(
                "serve --bind 127.0.0.1 --port 0 --max-per-address 1000 --max-connections 1000"
                    .split(' '),
            )
            .env("BATTLESHIP_HOME", home)
            .stdout(Stdio::piped())
            .spawn()?;
        let mut log = BufReader::new(process.stdout.take().context("no log")?).lines();
        let port = log.find_map(|line| {
            line.ok()?.strip_prefix("ssh -p ")?.split(' ').next()?.parse::<u16>().ok()
        });
        thread::spawn(move || log.count());
        Ok(Self { process, address: ([127, 0, 0, 1], port.context("no port")?).into() })
    }

    fn kilobytes(&self) -> Result<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let line =
            status.lines().find_map(|line| line.strip_prefix("VmRSS:")).context("no VmRSS")?;
        Ok(line.trim_end_matches("kB").trim().parse()?)
    }

    /// Of the threads that are alive, to the nanosecond.
    fn cpu_time(&self) -> Result<Duration> {
        let mut total = Duration::ZERO;
        for thread in fs::read_dir(format!("/proc/{}/task", self.process.id()))? {
            let times = fs::read_to_string(thread?.path().join("schedstat")).unwrap_or_default();
            total += Duration::from_nanos(
                times.split(' ').next().and_then(|time| time.parse().ok()).unwrap_or(0),
            );
        }
        Ok(total)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
