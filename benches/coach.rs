//! Fits the coach's constants, and measures it on other games.
//!
//! `cargo bench --bench coach -- fit` prints what the constants of `src/coach` were set from, and
//! `-- measure` prints the figures of `docs/reference/coach.md`. They share no seed.

use std::ops::Range;

use battleship::bot::Level;
use battleship::coach_figures::{ShotFigures, of_game};

type Game = Vec<ShotFigures>;

const FITTING: Range<u64> = 0..70;
const MEASURING: Range<u64> = 1_000..1_100;
/// Games are also cut short after so many shots.
const CUTS: [usize; 4] = [20, 27, 35, 45];
/// Each level that is fitted to, its true mean shots, and how far from that its aim may be.
const TARGETS: [(Level, f64, f64); 2] =
    [(Level::Commander, 51.24, 2.0), (Level::Hunter, 59.62, 4.0)];

fn main() {
    // `cargo test --all-targets` runs benchmarks too, but names no task.
    for task in std::env::args().skip(1) {
        match task.as_str() {
            "fit" => fit(),
            "measure" => measure(),
            _ => {}
        }
    }
}

fn fit() {
    let games = TARGETS.map(|(level, ..)| play(level, FITTING));
    let shots = games.iter().flatten().flatten();
    let shots: Vec<&ShotFigures> =
        shots.filter(|shot| shot.given_up > 0.0 && shot.given_up < 1.0).collect();

    let typical = slope(shots.iter().map(|shot| (shot.given_up.powi(2), shot.estimated)));
    println!("TYPICAL_COST {typical:.2}, over {} shots", shots.len());

    println!("EVEN_TRUST: the scatter about that, by the searching misses to come");
    for searching in [0.0..3.0, 3.0..7.0, 7.0..12.0, 12.0..16.0, 16.0..30.0] {
        let alike = shots.iter().filter(|shot| searching.contains(&shot.searching));
        let errors = alike.map(|shot| shot.estimated - typical * shot.given_up.powi(2));
        println!("  {searching:?}  {:.2}", Sample::of(errors).deviation);
    }

    println!("WORTH_A_LESSON: the Commander's lessons a game, at each price");
    for price in [0.3, 0.4, 0.5, 0.6] {
        let is_dear = |shot: &&ShotFigures| shot.has_flaw && shot.loss >= price;
        let lessons = games[0].iter().map(|game| game.iter().filter(is_dear).count() as f64);
        println!("  {price}  {}", Sample::of(lessons));
    }

    // Each point is what a cut leaves to be made up, against what the waste would make up.
    let mut points = Vec::new();
    for ((_, truth, tolerance), games) in TARGETS.into_iter().zip(&games) {
        for cut in CUTS {
            let mean = |of: fn(&[ShotFigures]) -> f64| {
                Sample::of(games.iter().map(|game| of(cut_short(game, cut)))).mean
            };
            points.push((
                mean(waste_to_come) / tolerance,
                (truth - mean(flattering_aim)) / tolerance,
            ));
        }
    }
    println!("LATE_LOSSES {:.1}", slope(points.into_iter()));
}

fn measure() {
    for level in [Level::Admiral, Level::Commander, Level::Hunter, Level::Rookie] {
        let games = play(level, MEASURING);
        let over_games = |of: &dyn Fn(&Game) -> f64| Sample::of(games.iter().map(of));
        let lessons = |game: &Game| game.iter().filter(|shot| shot.has_lesson).count() as f64;
        println!("{level}, {} games", games.len());
        println!("  shots      {}", over_games(&|game| game.len() as f64));
        println!("  aim        {}", over_games(&|game| aim(game)));
        for cut in CUTS {
            println!("  aim at {cut}  {}", over_games(&|game| aim(cut_short(game, cut))));
        }
        println!("  lost       {}", over_games(&|game| game.iter().map(|shot| shot.loss).sum()));
        println!("  lessons    {}", over_games(&lessons));
    }
}

fn play(level: Level, seeds: Range<u64>) -> Vec<Game> {
    seeds.map(|seed| of_game(level, seed)).collect()
}

fn cut_short(game: &Game, cut: usize) -> &[ShotFigures] {
    &game[..cut.min(game.len())]
}

fn aim_and_waste(shots: &[ShotFigures]) -> (f64, f64) {
    shots.last().and_then(|shot| shot.aim_and_waste).expect("every cut leaves enough shots")
}

fn aim(shots: &[ShotFigures]) -> f64 {
    aim_and_waste(shots).0
}

fn left(shots: &[ShotFigures]) -> f64 {
    shots.last().map_or(0.0, |shot| shot.left)
}

/// The aim if the rest of the game were played well.
fn flattering_aim(shots: &[ShotFigures]) -> f64 {
    shots.iter().map(|shot| 1.0 + shot.luck).sum::<f64>() + left(shots)
}

fn waste_to_come(shots: &[ShotFigures]) -> f64 {
    aim_and_waste(shots).1 * left(shots)
}

/// Least squares, for a line through the origin.
fn slope(points: impl Iterator<Item = (f64, f64)>) -> f64 {
    let (products, squares) =
        points.fold((0.0, 0.0), |sums, (x, y)| (sums.0 + x * y, sums.1 + x * x));
    products / squares
}

struct Sample {
    mean: f64,
    deviation: f64,
    count: f64,
}

impl Sample {
    fn of(values: impl Iterator<Item = f64>) -> Self {
        let values: Vec<f64> = values.collect();
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        Self { mean, deviation: (squares / (count - 1.0)).sqrt(), count }
    }
}

impl std::fmt::Display for Sample {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { mean, deviation, count } = self;
        write!(f, "{mean:.2} ± {:.2}, spread {deviation:.1}", deviation / count.sqrt())
    }
}
