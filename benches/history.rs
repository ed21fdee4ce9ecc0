//! How the real binary's time grows with the number of saved games, once their summaries are warm.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

/// So many classic games are played and graded, and then saved again and again under new names.
const PLAYED: usize = 20;
const SIZES: [usize; 2] = [100, 10_000];
const RUNS: usize = 51;

fn main() -> Result<()> {
    let played = play()?;
    let homes = [home_with(SIZES[0], played.path())?, home_with(SIZES[1], played.path())?];
    println!("Median of {RUNS} runs     {} games    {} games", SIZES[0], SIZES[1]);
    for arguments in ["stats", "stats --json", "replay --no-boards"] {
        let mut times = [Vec::new(), Vec::new()];
        // They take turns, so that a slow spell of the machine falls on both alike.
        for _ in 0..RUNS {
            for (home, times) in homes.iter().zip(&mut times) {
                times.push(run(home.path(), arguments, "")?);
            }
        }
        let [few, many] = times.map(|mut times| *times.select_nth_unstable(RUNS / 2).1);
        println!("  {arguments:<20}{few:<13.2?}{many:<10.2?}{:.1}x", many.div_duration_f64(few));
    }
    Ok(())
}

fn play() -> Result<TempDir> {
    let home = tempfile::tempdir()?;
    let squares =
        ('a'..='j').flat_map(|column| (1..=10).map(move |row| format!("{column}{row}\n")));
    let typed: String = squares.collect();
    for seed in 0..PLAYED {
        run(home.path(), &format!("play --bot hunter --layout random --seed {seed}"), &typed)?;
    }
    Ok(home)
}

fn home_with(games: usize, played: &Path) -> Result<TempDir> {
    let (home, saves) = (tempfile::tempdir()?, fs::read_dir(played.join("games"))?);
    let saves: Vec<_> = saves.map(|entry| fs::read(entry?.path())).collect::<Result<_, _>>()?;
    fs::create_dir(home.path().join("games"))?;
    for (number, save) in saves.iter().cycle().take(games).enumerate() {
        fs::write(home.path().join(format!("games/2026-03-01-000000-000-{number:08x}.txt")), save)?;
    }
    // Each run grades eight games, with all that have the same shots.
    for _ in 0..PLAYED.div_ceil(8) {
        run(home.path(), "stats", "")?;
    }
    Ok(home)
}

fn run(home: &Path, arguments: &str, typed: &str) -> Result<Duration> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_battleship"));
    command.args(arguments.split(' ')).env("BATTLESHIP_HOME", home);
    let started = Instant::now();
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn()?;
    child.stdin.take().context("no input")?.write_all(typed.as_bytes())?;
    ensure!(child.wait()?.success(), "{arguments} failed");
    Ok(started.elapsed())
}
