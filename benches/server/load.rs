//! Many players, who each fire at the Admiral once a second.

use std::net::SocketAddr;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use rustix::process::{Resource, Rlimit, Signal, getrlimit, setrlimit};
use tokio::task::JoinSet;
use tokio::time::{self, Instant};

use crate::client::Client;
use crate::player::Player;
use crate::process::{self, Server};

/// Few enough that no game ends.
const SHOTS: u8 = 16;
const GAME: &str = "play --bot admiral --layout random";
const SECOND: Duration = Duration::from_secs(1);
const IDLE_TIME: Duration = Duration::from_secs(10);

/// From when a key was due, so that a slow frame cannot hide the keys that it held up.
struct Waits {
    frame: Duration,
    /// The shot's result is shown only once it is on the disk.
    result: Duration,
}

pub(crate) async fn run(players: u16) -> Result<()> {
    let files = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: files.maximum, ..files })?;
    // Both are deleted at the end. Deleting thousands of files slows a disk for minutes.
    let homes = [tempfile::tempdir()?, tempfile::tempdir()?];
    for (home, has_reviewer) in homes.iter().zip([false, true]) {
        let server = Server::start(home.path())?;
        let mut reviews = JoinSet::new();
        if has_reviewer {
            println!("The same, while another visitor has a 26x26 game reviewed again and again");
            play_large_game(server.address, players).await;
            reviews.spawn(review_for_ever(server.address, players));
        } else {
            println!("{players} players, firing once a second for {SHOTS} s");
        }
        let idlers = measure(&server, home.path(), players).await?;
        if !has_reviewer {
            time::sleep(IDLE_TIME).await;
            let before = server.cpu_time()?;
            time::sleep(IDLE_TIME).await;
            println!("  Idle: {:?} of CPU in {IDLE_TIME:?}", server.cpu_time()? - before);
        }
        drop((reviews, idlers));
        println!("  Troubles logged: {:?}", server.stop(Signal::TERM).await?);
    }
    Ok(())
}

async fn measure(server: &Server, home: &Path, count: u16) -> Result<Vec<Player>> {
    let (empty, mut players) = (server.kilobytes()?, Vec::new());
    for key in 0..count {
        players.push(Player::arrive(server.address, Some(key), GAME).await?);
        players[usize::from(key)].wait_for("Target").await?;
    }
    let (start, mut games) = (Instant::now() + SECOND, JoinSet::new());
    let before = [server.cpu_time()?, process::cpu_time(std::process::id())?];
    for (number, player) in (0..).zip(players) {
        games.spawn(play(player, start + SECOND * number / count.into()));
    }
    let games: Vec<_> = games.join_all().await.into_iter().collect::<Result<_>>()?;
    let (players, waits): (Vec<_>, Vec<_>) = games.into_iter().unzip();
    let cores = |time: Duration| time.div_duration_f64(start.elapsed());
    let own = cores(process::cpu_time(std::process::id())? - before[1]);
    println!(
        "  Cores: {:.2} for the server, {own:.2} for the players",
        cores(server.cpu_time()? - before[0])
    );
    println!("  Key to frame: {}", spread(waits.iter().flatten().map(|waits| waits.frame)));
    println!("  Key to result: {}", spread(waits.iter().flatten().map(|waits| waits.result)));
    let each = (server.kilobytes()? - empty) / usize::from(count);
    println!("  Memory: {empty} kB, and {each} kB for each; {} threads", server.count("task")?);
    let saved = (0..count).map(|key| process::saves(home, key).matches("\nshot 1 ").count());
    println!("  Players' shots in the saves: {}", saved.sum::<usize>());
    Ok(players)
}

/// Each shot is Enter and then an arrow. Effects draw frames too, so the one that counts is the
/// first in which the crosshair has moved.
async fn play(mut player: Player, start: Instant) -> Result<(Player, Vec<Waits>)> {
    let mut waits = Vec::new();
    for shot in 0..SHOTS {
        let due = start + SECOND * shot.into();
        while let Ok(watched) = time::timeout_at(due, player.watch()).await {
            watched?;
        }
        let (arrow, square) = match shot {
            0..9 => ('C', format!("{}1", char::from(b'A' + shot))),
            9 => ('B', "J1".into()),
            _ => ('D', format!("{}2", char::from(b'J' + 10 - shot))),
        };
        let before = player.crosshair();
        player.press(&format!("\r\x1b[{arrow}")).await?;
        while player.crosshair() == before {
            player.watch().await?;
        }
        let frame = due.elapsed();
        player.wait_for(&format!("You fire at {square}:")).await?;
        waits.push(Waits { frame, result: due.elapsed() });
    }
    Ok((player, waits))
}

fn spread(waits: impl Iterator<Item = Duration>) -> String {
    let mut waits: Vec<_> = waits.collect();
    waits.sort();
    let [median, high, worst] = [50, 99, 100].map(|rank| waits[(waits.len() - 1) * rank / 100]);
    format!("median {median:.1?}, 99th percentile {high:.1?}, worst {worst:.1?}")
}

async fn play_large_game(server: SocketAddr, key: u16) {
    let game =
        "play --size 26x26 --fleet 8,7,6,5,5,4,4,3,3,2 --layout random --bot random --no-boards";
    let mut client = Client::log_in(server, Some(key)).await.run(game).await;
    let squares =
        ('a'..='z').flat_map(|column| (1..=26).map(move |row| format!("{column}{row}\n")));
    client.send(&squares.collect::<String>()).await;
    client.expect("Type p to play again").await;
}

async fn review_for_ever(server: SocketAddr, key: u16) {
    loop {
        let mut client = Client::log_in(server, Some(key)).await.run("review").await;
        while client.channel.wait().await.is_some() {}
    }
}
