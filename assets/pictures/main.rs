//! Plays a game, and saves the README's pictures of it: a film of the battle, and its review.

mod svg;

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use battleship::Headless;
use crossterm::event::{Event, KeyCode};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use svg::Frame;

const GAME: [&str; 7] = ["play", "--seed", "3", "--bot", "captain", "--layout", "random"];
/// Arrows and `!` for Enter, a word for each shot. The opening is two hits and a sinking.
const OPENING: &str = "←←! ↓! ↑↑!";
const MISS: &str = "→→→!";
const MIDDLE: &str = "h8 g7 a10 j10 g8 g9 g6 e8 b3 b2 b4 b5 b6 d9 i3 h3 j3";
const END: &str = "i2! →!";
const MOST_BYTES: usize = 1_000_000;

const KEY_PRESS: Duration = Duration::from_millis(110);
const TICK: Duration = Duration::from_millis(66);
/// A turn of the part that is sped up.
const QUICK_TURN: Duration = Duration::from_millis(200);
const READING: Duration = Duration::from_secs(4);

fn main() -> Result<()> {
    let home = tempfile::tempdir()?;
    let mut film = Film { app: Headless::new(home.path(), &GAME)?, frames: Vec::new() };
    film.hold(5 * KEY_PRESS)?;
    film.play(OPENING)?;
    let poster = film.frames.len() - 28;
    film.play(MISS)?;
    film.hurry(MIDDLE)?;
    film.play(END)?;
    film.expect("Rematch")?;
    film.hold(READING)?;
    save("game.svg", &svg::film(&film.frames, poster))?;
    film.press("→!");
    save("review.svg", &svg::still(&film.draw()?))
}

fn save(name: &str, svg: &str) -> Result<()> {
    ensure!(svg.len() < MOST_BYTES, "{name} has grown to {} bytes", svg.len());
    Ok(fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join("assets").join(name), svg)?)
}

struct Film {
    app: Headless,
    frames: Vec<Frame>,
}

impl Film {
    /// Presses each key in its own frame, and after each word lets the effects play out.
    fn play(&mut self, script: &str) -> Result<()> {
        for word in script.split(' ') {
            for key in word.chars() {
                self.press(&key.to_string());
                self.hold(KEY_PRESS)?;
            }
            while self.app.tick(TICK) {
                self.hold(TICK)?;
            }
            self.hold(2 * KEY_PRESS)?;
        }
        Ok(())
    }

    /// Fires at each square, with one frame for the turn.
    fn hurry(&mut self, squares: &str) -> Result<()> {
        for square in squares.split(' ') {
            self.press(&format!("{square}!"));
            while self.app.tick(TICK) {}
            self.hold(QUICK_TURN)?;
        }
        Ok(())
    }

    fn press(&mut self, keys: &str) {
        for key in keys.chars() {
            let code = match key {
                ' ' => continue,
                '↑' => KeyCode::Up,
                '↓' => KeyCode::Down,
                '←' => KeyCode::Left,
                '→' => KeyCode::Right,
                '!' => KeyCode::Enter,
                letter => KeyCode::Char(letter),
            };
            self.app.update(Event::Key(code.into()));
        }
    }

    fn hold(&mut self, duration: Duration) -> Result<()> {
        let buffer = self.draw()?;
        self.frames.push(Frame { buffer, duration });
        Ok(())
    }

    /// The script is written for one seed, and a change to the game can send it astray.
    fn expect(&mut self, words: &str) -> Result<()> {
        let text: String = self.draw()?.content.iter().map(|cell| cell.symbol()).collect();
        ensure!(text.contains(words), "the script no longer leads to {words:?}");
        Ok(())
    }

    fn draw(&mut self) -> Result<Buffer> {
        let mut terminal = Terminal::new(TestBackend::new(80, 24))?;
        Ok(terminal.draw(|frame| self.app.draw(frame))?.buffer.clone())
    }
}
