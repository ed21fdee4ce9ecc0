//! Plays a game, and saves the README's pictures of it: a film of the whole, and its review.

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

const GAME: [&str; 5] = ["play", "--seed", "1", "--bot", "captain"];
/// Arrows, `_` for Space and `!` for Enter, a word for each ship or shot.
const PLACEMENT: &str = "↓→! _→→→→→→! b5! _e9! e5!";
const OPENING: &str = "↓↓→→! ↓↓→→→! ↓! ↓!";
const MIDDLE: &str = "g4 d4 d5 d6 d7 d8 b6 a10 h6 i8";
const END: &str = "h8 j8 g9 c9 i4 h2 j10 g2 i2 j2 b2 a5 e1 d1 f1";
const MOST_BYTES: usize = 1_000_000;

const KEY_PRESS: Duration = Duration::from_millis(110);
const TICK: Duration = Duration::from_millis(110);
/// A turn of the part that is sped up.
const QUICK_TURN: Duration = Duration::from_millis(200);
const READING: Duration = Duration::from_secs(4);

fn main() -> Result<()> {
    let home = tempfile::tempdir()?;
    let mut film = Film { app: Headless::new(home.path(), &GAME)?, frames: Vec::new() };
    film.hold(5 * KEY_PRESS)?;
    film.play(PLACEMENT)?;
    film.play("!")?;
    film.play(OPENING)?;
    film.hurry(MIDDLE)?;
    let poster = film.frames.len() - 1;
    film.hurry(END)?;
    film.expect("Rematch")?;
    film.hold(READING / 2)?;
    film.play("→!")?;
    film.expect("You aimed")?;
    film.hold(READING)?;
    save("game.svg", &svg::film(&film.frames, poster))?;
    film.expect("Worst")?;
    save("review.svg", &svg::still(&film.draw(96, 29)?))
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
                '→' => KeyCode::Right,
                '!' => KeyCode::Enter,
                '_' => KeyCode::Char(' '),
                letter => KeyCode::Char(letter),
            };
            self.app.update(Event::Key(code.into()));
        }
    }

    fn hold(&mut self, duration: Duration) -> Result<()> {
        let buffer = self.draw(120, 30)?;
        self.frames.push(Frame { buffer, duration });
        Ok(())
    }

    /// The script is written for one seed, and a change to the game can send it astray.
    fn expect(&mut self, words: &str) -> Result<()> {
        let text: String = self.draw(120, 30)?.content.iter().map(|cell| cell.symbol()).collect();
        ensure!(text.contains(words), "the script no longer leads to {words:?}");
        Ok(())
    }

    fn draw(&mut self, width: u16, height: u16) -> Result<Buffer> {
        let mut terminal = Terminal::new(TestBackend::new(width, height))?;
        Ok(terminal.draw(|frame| self.app.draw(frame))?.buffer.clone())
    }
}
