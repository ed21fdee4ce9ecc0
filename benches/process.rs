//! What the real binary costs in a pseudo-terminal of 80x24: the time to its first frame beside that
//! of an empty ratatui app, and on Linux its peak memory and its wake-ups while idle.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use portable_pty::{Child, CommandBuilder, PtySize, native_pty_system};
use tempfile::TempDir;

const GAME: &str = env!("CARGO_BIN_EXE_battleship");
const STARTS: usize = 301;
const IDLE: Duration = Duration::from_secs(3);

fn main() -> Result<()> {
    first_frames()?;
    if cfg!(target_os = "linux") {
        memory_and_idling()?;
    }
    Ok(())
}

/// The programs take turns, so that a slow spell of the machine falls on all alike.
fn first_frames() -> Result<()> {
    let (bare, game) = (build_bare_app()?, Path::new(GAME));
    // Each with the last thing that its first frame draws, and how often it does.
    let programs: [(&str, &Path, &[&str], &str, usize); 3] = [
        ("two bare grids", &bare, &[], "┘", 2),
        ("battleship", game, &[], " quit", 1),
        ("battleship play", game, &["play"], " menu", 1),
    ];
    let mut times = programs.map(|_| Vec::new());
    for _ in 0..STARTS {
        for ((_, program, arguments, last, count), times) in programs.iter().zip(&mut times) {
            let mut running = Running::start(program, arguments)?;
            let started = Instant::now();
            running.press("\n")?;
            let mut output = Vec::new();
            while String::from_utf8_lossy(&output).matches(last).count() < *count {
                output.extend(running.read()?);
            }
            times.push(started.elapsed());
        }
    }
    times.iter_mut().for_each(|times| times.sort());
    println!("First frame, of {STARTS} starts    median          fastest tenth");
    for ((name, ..), own) in programs.iter().zip(&times) {
        let [median, tenth] = [STARTS / 2, STARTS / 10].map(|rank| {
            format!("{:.2?} {:.2}x", own[rank], own[rank].div_duration_f64(times[0][rank]))
        });
        println!("  {name:<28}{median:<16}{tenth}");
    }
    Ok(())
}

/// It is a program of its own, so that it loads none of the game's code.
fn build_bare_app() -> Result<PathBuf> {
    let arguments = ["build", "--quiet", "--release", "--example", "bare"];
    ensure!(Command::new(env!("CARGO")).args(arguments).status()?.success(), "cannot build it");
    Ok(Path::new(GAME).with_file_name("examples").join("bare"))
}

/// Twenty turns against the Admiral, with the odds shown.
fn memory_and_idling() -> Result<()> {
    let arguments =
        ["play", "--bot", "admiral", "--layout", "random", "--seed", "1", "--no-animation"];
    let mut game = Running::start(Path::new(GAME), &arguments)?;
    game.press("\n")?;
    game.wait_for("Your turn")?;
    // The first only asks.
    game.press("\t\t")?;
    let squares =
        "acegi".chars().flat_map(|column| [2, 4, 6, 8].map(|row| format!("{column}{row}")));
    for (square, next_turn) in squares.zip(2..) {
        game.press(&format!("{square}\r"))?;
        game.wait_for(&format!("Turn {next_turn}"))?;
        // Time for the odds to be worked out, as a player would give them.
        thread::sleep(Duration::from_millis(300));
    }
    game.wait_for("Best: ")?;
    thread::sleep(IDLE);

    let process = PathBuf::from(format!("/proc/{}", game.child.process_id().context("no id")?));
    let before = context_switches(&process)?;
    thread::sleep(IDLE);
    println!("Wake-ups in {IDLE:?} of idling    {}", context_switches(&process)? - before);
    println!("Peak memory                 {} KiB", status(&process, "VmHWM:")?);
    Ok(())
}

fn context_switches(process: &Path) -> Result<u64> {
    let threads = fs::read_dir(process.join("task"))?;
    threads.map(|thread| status(&thread?.path(), "ctxt_switches:")).sum()
}

/// The sum of the figures whose names end like this.
fn status(process: &Path, name: &str) -> Result<u64> {
    let status = fs::read_to_string(process.join("status"))?;
    let figures =
        status.lines().filter_map(|line| line.split_once(name)?.1.split_whitespace().next());
    figures.map(|figure| Ok(figure.parse::<u64>()?)).sum()
}

struct Running {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Box<dyn Read + Send>,
    screen: vt100::Parser,
    _home: TempDir,
}

impl Running {
    /// A shell holds the program back until Enter, so that the time to set up a terminal and fork
    /// does not flatter the ratio.
    fn start(program: &Path, arguments: &[&str]) -> Result<Self> {
        let (home, screen) = (tempfile::tempdir()?, vt100::Parser::default());
        let pair = native_pty_system().openpty(PtySize::default())?;
        let mut command = CommandBuilder::new("/bin/sh");
        command.args(["-c", r#"echo ready; read go; exec "$0" "$@""#]);
        command.arg(program);
        command.args(arguments);
        command.env_clear();
        command.env("BATTLESHIP_HOME", home.path());
        command.env("TERM", "xterm-256color");
        command.env("COLORTERM", "truecolor");
        let (keyboard, output) = (pair.master.take_writer()?, pair.master.try_clone_reader()?);
        let child = pair.slave.spawn_command(command)?;
        let mut running = Self { child, keyboard, output, screen, _home: home };
        running.wait_for("ready")?;
        Ok(running)
    }

    fn press(&mut self, keys: &str) -> Result<()> {
        Ok(self.keyboard.write_all(keys.as_bytes())?)
    }

    fn read(&mut self) -> Result<Vec<u8>> {
        let mut bytes = [0; 1 << 14];
        let count = self.output.read(&mut bytes)?;
        ensure!(count > 0, "the program has ended");
        Ok(bytes[..count].to_vec())
    }

    fn wait_for(&mut self, words: &str) -> Result<()> {
        while !self.screen.screen().contents().contains(words) {
            let bytes = self.read()?;
            self.screen.process(&bytes);
        }
        Ok(())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
