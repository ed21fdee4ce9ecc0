//! The Admiral over whole matches: against players with habits, and hiding from shooters.
//!
//! `cargo bench --bench opponents` plays every match, and `-- NAME` only those so named. The
//! players are written here, apart from the Admiral's theories of them.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use battleship::bot::{Bot, Dossier, Level};
use battleship::game::{Chart, Fleet, Orientation, Outcome, Report, Rules, Span, Square};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};

const SEED: u64 = 2026;

/// Plays one match of so many games, and gives the shots that each took.
type Match = fn(usize, &mut Xoshiro256PlusPlus) -> Vec<usize>;

/// A name, how many matches are played, which of their games count, and how one is played.
const MATCHES: [(&str, usize, RangeInclusive<usize>, Match); 12] = [
    ("same", 20, 3..=10, |games, rng| in_turn(&[random(rng)], games, rng)),
    ("three", 20, 11..=20, |games, rng| in_turn(&[(); 3].map(|()| random(rng)), games, rng)),
    ("mirror", 20, 11..=20, |games, rng| {
        let fleet = random(rng);
        shoot(games, rng, |_, rng| mirrored(&fleet, rng))
    }),
    ("half", 15, 11..=30, |games, rng| within(|span| span.last().column() < 5, games, rng)),
    ("triangle", 15, 11..=30, |games, rng| {
        within(|span| span.last().column() + span.last().row() <= 10, games, rng)
    }),
    ("across", 30, 11..=40, |games, rng| {
        within(|span| span.orientation() == Orientation::Across, games, rng)
    }),
    ("destroyer", 15, 11..=30, |games, rng| {
        let place = random(rng).spans()[4];
        within(|span| span.length() > 2 || span == place, games, rng)
    }),
    ("hider", 10, 1..=100, against_hider),
    ("hiding-first", 4_000, 1..=1, |games, rng| hide(games, rng, Level::Captain, Rng::next_u64)),
    ("hiding-captain", 20, 1..=100, |games, rng| hide(games, rng, Level::Captain, Rng::next_u64)),
    ("hiding-fixed", 20, 1..=100, |games, rng| {
        let seed = rng.next_u64();
        hide(games, rng, Level::Captain, |_| seed)
    }),
    ("hiding-admiral", 20, 1..=100, |games, rng| hide(games, rng, Level::Admiral, Rng::next_u64)),
];

fn main() {
    let (flags, names): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|arg| arg.starts_with('-'));
    // `cargo test --all-targets` runs benchmarks too, but without this flag.
    if !flags.iter().any(|flag| flag == "--bench") {
        return;
    }
    for (name, matches, counted, play) in MATCHES {
        if names.is_empty() || names.iter().any(|wanted| wanted == name) {
            let rng = &mut Xoshiro256PlusPlus::seed_from_u64(SEED);
            let mut means = Vec::new();
            for _ in 0..matches {
                let shots = play(*counted.end(), rng);
                means.push(mean(shots[counted.start() - 1..].iter().map(|&shots| shots as f64)));
            }
            // The games of one match depend on each other, so the error is that of the matches.
            let shots = mean(means.iter().copied());
            let variance = mean(means.iter().map(|one| (one - shots).powi(2)));
            let error = (variance / (matches - 1) as f64).sqrt();
            println!("{name:15} {shots:.2} ± {error:.2}  games {counted:?} of {matches} matches");
        }
    }
}

/// A learning Admiral fires at each fleet. The player is shown its shots in the game before.
fn shoot(
    games: usize,
    rng: &mut Xoshiro256PlusPlus,
    mut player: impl FnMut(&Chart, &mut Xoshiro256PlusPlus) -> Fleet,
) -> Vec<usize> {
    let no_shots = Chart::new(&Rules::classic());
    let (mut dossier, mut chart, mut shots) = (Dossier::default(), no_shots.clone(), Vec::new());
    for _ in 0..games {
        let fleet = player(&chart, rng);
        chart =
            sink(&Bot::new(Level::Admiral, rng.next_u64()).with_dossier(dossier.clone()), &fleet);
        dossier.observe_game(Some(&fleet), &chart, &no_shots);
        shots.push(chart.reports().len());
    }
    shots
}

/// The Admiral hides from a shooter of this level, and each learns what it can of the other.
fn hide(
    games: usize,
    rng: &mut Xoshiro256PlusPlus,
    level: Level,
    shooter_seed: impl Fn(&mut Xoshiro256PlusPlus) -> u64,
) -> Vec<usize> {
    let no_shots = Chart::new(&Rules::classic());
    let (mut on_shooter, mut on_hider) = (Dossier::default(), Dossier::default());
    let mut shots = Vec::new();
    for _ in 0..games {
        let hider = Bot::new(Level::Admiral, rng.next_u64()).with_dossier(on_shooter.clone());
        let fleet = hider.place(no_shots.rules()).expect("the classic fleet fits");
        let chart =
            sink(&Bot::new(level, shooter_seed(rng)).with_dossier(on_hider.clone()), &fleet);
        on_shooter.observe_game(None, &no_shots, &chart);
        if level == Level::Admiral {
            on_hider.observe_game(Some(&fleet), &chart, &no_shots);
        }
        shots.push(chart.reports().len());
    }
    shots
}

fn in_turn(fleets: &[Fleet], games: usize, rng: &mut Xoshiro256PlusPlus) -> Vec<usize> {
    let mut fleets = fleets.iter().cycle();
    shoot(games, rng, |_, _| fleets.next().expect("there is a fleet").clone())
}

fn within(
    allowed: impl Fn(Span) -> bool,
    games: usize,
    rng: &mut Xoshiro256PlusPlus,
) -> Vec<usize> {
    shoot(games, rng, |_, rng| draw(|span| f64::from(allowed(span)), rng))
}

/// The player keeps a fading mean of how many search shots came before each place was tried, and
/// draws places with the weight e^(0.6 × that).
fn against_hider(games: usize, rng: &mut Xoshiro256PlusPlus) -> Vec<usize> {
    let mut lateness: HashMap<Span, f64> = HashMap::new();
    shoot(games, rng, |last_game, rng| {
        let search = search_shots(last_game);
        for span in (2..=5).flat_map(places) {
            let late = search.iter().take_while(|&&square| !span.contains(square)).count();
            let mean = lateness.entry(span).or_default();
            *mean += 0.1 * (late as f64 - *mean);
        }
        draw(|span| (0.6 * lateness[&span]).exp(), rng)
    })
}

/// The shots fired with no hit open.
fn search_shots(chart: &Chart) -> Vec<Square> {
    let (mut search, mut open_hits) = (Vec::new(), 0);
    for report in chart.reports() {
        if open_hits == 0 {
            search.push(report.square);
        }
        open_hits += u8::from(report.outcome.is_hit());
        if let Outcome::Sunk { ship, .. } = &report.outcome {
            open_hits -= ship.length();
        }
    }
    search
}

fn random(rng: &mut Xoshiro256PlusPlus) -> Fleet {
    draw(|_| 1.0, rng)
}

/// A classic fleet whose chance is in proportion to the product of its places' weights.
fn draw(weight: impl Fn(Span) -> f64, rng: &mut Xoshiro256PlusPlus) -> Fleet {
    let rules = Rules::classic();
    let running_totals = |length| {
        let mut total = 0.0;
        let mut totals = Vec::new();
        for span in places(length) {
            total += weight(span);
            totals.push((span, total));
        }
        totals
    };
    let ships: Vec<_> = rules.ships().iter().map(|ship| running_totals(ship.length())).collect();
    loop {
        let spans = ships.iter().map(|totals| {
            let ticket = rng.random::<f64>() * totals[totals.len() - 1].1;
            totals[totals.partition_point(|&(_, total)| total <= ticket)].0
        });
        if let Ok(fleet) = Fleet::new(&rules, spans.collect()) {
            return fleet;
        }
    }
}

fn places(length: u8) -> impl Iterator<Item = Span> {
    let size = Rules::classic().size();
    let from = move |first| {
        [Orientation::Across, Orientation::Down].map(|way| Span::new(first, way, length))
    };
    size.squares().flat_map(from).flatten().filter(move |span| size.contains(span.last()))
}

/// Any of the fleet's eight images, itself included.
fn mirrored(fleet: &Fleet, rng: &mut Xoshiro256PlusPlus) -> Fleet {
    let [mirror, flip, turn] = [(); 3].map(|()| rng.random::<bool>());
    let image = |square: Square| {
        let column = if mirror { 9 - square.column() } else { square.column() };
        let row = if flip { 9 - square.row() } else { square.row() };
        if turn { Square::new(row, column) } else { Square::new(column, row) }
    };
    let spans = fleet
        .spans()
        .iter()
        .filter_map(|span| Span::between(image(span.first())?, image(span.last())?));
    Fleet::new(fleet.rules(), spans.collect()).expect("an image of a fleet is a fleet")
}

fn sink(bot: &Bot, fleet: &Fleet) -> Chart {
    let mut chart = Chart::new(fleet.rules());
    while !chart.afloat().is_empty() {
        let square = bot.aim(&chart).expect("a ship afloat has a square untried");
        let mut ships = fleet.rules().ships().iter().zip(fleet.spans());
        let outcome = match ships.find(|(_, span)| span.contains(square)) {
            None => Outcome::Miss,
            Some((ship, &span)) if span.squares().all(|at| at == square || chart.is_tried(at)) => {
                Outcome::Sunk { ship: ship.clone(), span: Some(span) }
            }
            Some(_) => Outcome::Hit,
        };
        chart.record(Report::new(square, outcome)).expect("the report is true");
    }
    chart
}

fn mean(numbers: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = numbers.len() as f64;
    numbers.sum::<f64>() / count
}
