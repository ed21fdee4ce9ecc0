//! Many players, who each fire at the Admiral once a second.

use std::cmp::Ordering;
use std::net::SocketAddr;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use battleship::game::Square;
use rustix::process::{Resource, Rlimit, Signal, getrlimit, setrlimit};
use tokio::task::JoinSet;
use tokio::time::{self, Instant};

use crate::client::Client;
use crate::player::Player;
use crate::process::{self, Server};

const GAME: &str = "play --bot admiral --layout random";
const SECOND: Duration = Duration::from_secs(1);
const IDLE_TIME: Duration = Duration::from_secs(10);

/// For each shot, from when its key was due, so that a slow frame cannot hide the keys behind it.
#[derive(Default)]
struct Waits {
    frames: Vec<Duration>,
    /// A result waits for the disk, and for the Admiral's reply to the shot before.
    results: Vec<Duration>,
    /// The Admiral's, which is never shown before a pause of 550 ms unless the next shot is fired.
    replies: Vec<Duration>,
}

pub(crate) async fn run(players: u16, shots: u16) -> Result<()> {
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
            println!("{players} players, firing once a second for {shots} s");
        }
        let idlers = measure(&server, home.path(), players, shots).await?;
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

async fn measure(server: &Server, home: &Path, count: u16, shots: u16) -> Result<Vec<Player>> {
    let (empty, mut players) = (server.kilobytes()?, Vec::new());
    for key in 0..count {
        players.push(Player::arrive(server.address, Some(key), GAME).await?);
        players[usize::from(key)].wait_for("Target").await?;
    }
    let (start, mut games) = (Instant::now() + SECOND, JoinSet::new());
    let before = [server.cpu_time()?, process::cpu_time(std::process::id())?];
    for (number, player) in (0..).zip(players) {
        games.spawn(play(player, shots, start + SECOND * number / count.into()));
    }
    let games: Vec<_> = games.join_all().await.into_iter().collect::<Result<_>>()?;
    let (players, waits): (Vec<_>, Vec<_>) = games.into_iter().unzip();
    let cores = |time: Duration| time.div_duration_f64(start.elapsed());
    let own = cores(process::cpu_time(std::process::id())? - before[1]);
    println!(
        "  Cores: {:.2} for the server, {own:.2} for the players",
        cores(server.cpu_time()? - before[0])
    );
    println!("  Key to frame: {}", spread(waits.iter().flat_map(|waits| &waits.frames)));
    println!("  Key to result: {}", spread(waits.iter().flat_map(|waits| &waits.results)));
    println!("  Key to reply: {}", spread(waits.iter().flat_map(|waits| &waits.replies)));
    let ended = waits.iter().filter(|waits| waits.replies.len() < shots.into()).count();
    println!("  Games that ended early: {ended}");
    let each = (server.kilobytes()? - empty) / usize::from(count);
    println!("  Memory: {empty} kB, and {each} kB for each; {} threads", server.count("task")?);
    let saved = (0..count).map(|key| process::saves(home, key).matches("\nshot 1 ").count());
    let seen: usize = waits.iter().map(|waits| waits.results.len()).sum();
    println!("  Players' shots: {seen} seen, {} in the saves", saved.sum::<usize>());
    Ok(players)
}

/// Each shot is Enter and then an arrow, sent on time whatever has been shown. Effects draw frames
/// too, so the one that counts is the first in which the crosshair has moved. A player stops early
/// if their game ends.
async fn play(mut player: Player, shots: u16, start: Instant) -> Result<(Player, Waits)> {
    let (shots, (top, left)) = (usize::from(shots), player.crosshair());
    let due = |shot: usize| start + SECOND * shot as u32;
    let crosshair_after = |shot: usize| {
        let square = target(shot + 1);
        (top + u16::from(square.row()), left + 2 * u16::from(square.column()))
    };
    let (mut fired, mut waits) = (0, Waits::default());
    while waits.frames.len() < shots || waits.replies.len() < shots {
        let Ok(watched) = time::timeout_at(due(fired), player.watch()).await else {
            if fired < shots {
                player.press(&format!("\r{}", arrow(target(fired), target(fired + 1)))).await?;
            }
            fired += 1;
            continue;
        };
        watched?;
        let footer = player.footer();
        if !footer.contains("Target") && !footer.contains("target") {
            break;
        }
        // A frame that shows one shot shows those before it too.
        let note = |waits: &mut Vec<Duration>, is_shown: &dyn Fn(&usize) -> bool| {
            if let Some(latest) = (waits.len()..fired.min(shots)).rfind(is_shown) {
                waits.extend((waits.len()..=latest).map(|shot| due(shot).elapsed()));
            }
        };
        note(&mut waits.frames, &|&shot| player.crosshair() == crosshair_after(shot));
        let log_after = |shot| footer.split_once(&format!("You fire at {}:", target(shot)));
        note(&mut waits.results, &|&shot| log_after(shot).is_some());
        note(&mut waits.replies, &|&shot| {
            log_after(shot).is_some_and(|(_, log)| log.contains("fires"))
        });
    }
    Ok((player, waits))
}

/// The shots go along the first row, back along the second, and so on.
fn target(shot: usize) -> Square {
    let (row, along) = ((shot / 10) as u8, (shot % 10) as u8);
    Square::new(if row % 2 == 0 { along } else { 9 - along }, row).expect("few shots are fired")
}

fn arrow(from: Square, to: Square) -> &'static str {
    match to.column().cmp(&from.column()) {
        Ordering::Greater => "\x1b[C",
        Ordering::Equal => "\x1b[B",
        Ordering::Less => "\x1b[D",
    }
}

fn spread<'a>(waits: impl Iterator<Item = &'a Duration>) -> String {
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
