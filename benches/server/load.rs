//! Many players, who each play whole games against the Admiral at one shot a second.

use std::net::SocketAddr;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use battleship::game::Rules;
use rustix::process::{Resource, Rlimit, Signal, getrlimit, setrlimit};
use tokio::task::JoinSet;
use tokio::time::{self, Instant};

use crate::client::Client;
use crate::player::Player;
use crate::process::{self, Server};

const GAME: &str = "play --bot admiral --layout random";
const SECOND: Duration = Duration::from_secs(1);
/// How long a player stays on the end screen, while the server reviews the game.
const READING_TIME: Duration = Duration::from_secs(10);
/// It only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);
/// Words that only the battle shows, and that only the end screen shows.
const BATTLE: &str = "Enter fire";
const END_SCREEN: &str = "Rematch";

/// The waits after each shot. They run from when its keys were due, so that a player who is held up
/// cannot hide the delay.
#[derive(Default)]
struct Waits {
    /// Until the crosshair is seen to move.
    frames: Vec<Duration>,
    /// Until the Admiral's reply. Those to a sinking are left out, since they pause for longer.
    replies: Vec<Duration>,
}

pub(crate) async fn run(players: u16, games: u16) -> Result<()> {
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
            println!("{players} players, each playing {games} games at one shot a second");
        }
        let players = measure(&server, home.path(), players, games).await?;
        drop((reviews, players));
        println!("  Troubles logged: {:?}", server.stop(Signal::TERM).await?);
    }
    Ok(())
}

async fn measure(server: &Server, home: &Path, count: u16, games: u16) -> Result<Vec<Player>> {
    let (empty, mut players) = (server.kilobytes()?, Vec::new());
    for key in 0..count {
        players.push(begin_game(server.address, key).await?);
    }
    let (start, mut tasks) = (Instant::now() + SECOND, JoinSet::new());
    let before = [server.cpu_time()?, process::cpu_time(std::process::id())?];
    for (key, mut player) in (0..count).zip(players) {
        let (address, start) = (server.address, start + SECOND * key.into() / count.into());
        tasks.spawn(async move {
            let mut waits = Waits::default();
            play(&mut player, start, &mut waits).await?;
            for _ in 1..games {
                drop(player);
                player = begin_game(address, key).await?;
                play(&mut player, Instant::now() + SECOND, &mut waits).await?;
            }
            Ok((player, waits))
        });
    }
    let results: Vec<_> = tasks.join_all().await.into_iter().collect::<Result<_>>()?;
    let (players, waits): (Vec<_>, Vec<_>) = results.into_iter().unzip();
    let cores = |time: Duration| time.div_duration_f64(start.elapsed());
    let own = cores(process::cpu_time(std::process::id())? - before[1]);
    println!(
        "  Cores: {:.2} for the server, {own:.2} for the players",
        cores(server.cpu_time()? - before[0])
    );
    let frames: Vec<Duration> = waits.iter().flat_map(|waits| waits.frames.clone()).collect();
    let replies = waits.iter().flat_map(|waits| &waits.replies);
    let pause = *replies.clone().min().context("the Admiral never replied")?;
    let seen = frames.len();
    println!("  Key to frame: {}", spread(frames));
    println!("  The usual pause, taken from the quickest reply: {pause:.1?}");
    println!("  Replies beyond that: {}", spread(replies.map(|&wait| wait - pause).collect()));
    let each = server.kilobytes()?.saturating_sub(empty) / usize::from(count);
    println!("  Memory: {empty} kB, and {each} kB for each; {} threads", server.count("task")?);
    let saved = (0..count).map(|key| process::saves(home, key).matches("\nshot 1 ").count());
    println!("  Players' shots: {seen} seen, {} in the saves", saved.sum::<usize>());
    Ok(players)
}

async fn begin_game(server: SocketAddr, key: u16) -> Result<Player> {
    let mut player = Player::arrive(server, Some(key), GAME).await?;
    player.wait_for(BATTLE).await?;
    Ok(player)
}

/// Fires along each row in turn until the game ends, and then reads the end screen.
async fn play(player: &mut Player, start: Instant, waits: &mut Waits) -> Result<()> {
    let mut due = start;
    // A1 comes last, in case the crosshair starts there and so would not move.
    for square in Rules::classic().size().squares().cycle().skip(1).take(100) {
        watch_until(player, due).await?;
        if player.text().contains(END_SCREEN) {
            break;
        }
        let shot = fire(player, square.to_string(), due, waits);
        time::timeout(PATIENCE, shot).await.with_context(|| player.text())??;
        due += SECOND;
    }
    time::timeout(PATIENCE, player.wait_for(END_SCREEN)).await??;
    watch_until(player, Instant::now() + READING_TIME).await
}

/// Types a square and Enter. Nothing is noted if the game turns out to be over.
async fn fire(player: &mut Player, square: String, due: Instant, waits: &mut Waits) -> Result<()> {
    let (crosshair, logged) = (player.crosshair(), format!("You fire at {square}:"));
    player.press(&format!("{}\r", square.to_lowercase())).await?;
    let mut frame = None;
    loop {
        player.watch().await?;
        frame = frame.or_else(|| (player.crosshair() != crosshair).then(|| due.elapsed()));
        let screen = player.text();
        let log = screen.split_once(&logged).map_or("", |(_, log)| log);
        let (answer, has_reply) = (log.lines().next().unwrap_or(""), log.contains(" fires at "));
        // The word "sunk" may have wrapped onto the next line, but only a sinking has this comma.
        let has_sunk = answer.contains("hit,");
        if has_reply || has_sunk {
            waits.frames.push(frame.unwrap_or(due.elapsed()));
            waits.replies.extend((!has_sunk).then(|| due.elapsed()));
            return Ok(());
        }
        if screen.contains(END_SCREEN) {
            return Ok(());
        }
    }
}

async fn watch_until(player: &mut Player, end: Instant) -> Result<()> {
    while let Ok(watched) = time::timeout_at(end, player.watch()).await {
        watched?;
    }
    Ok(())
}

fn spread(mut waits: Vec<Duration>) -> String {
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
