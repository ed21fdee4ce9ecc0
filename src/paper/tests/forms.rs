//! Any position, written in any form, reads back. With one cell changed or added, it reads as the
//! changed position or is refused.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use rand::seq::SliceRandom;

use super::*;
use crate::game::Square;
use crate::layout::{self, Mode};
use crate::rng;
use crate::testing::{rules, seeded};

/// `M`, `H` or `X` for each square that was fired at. In a log, only the sinking shot is an `X`.
type Marks = BTreeMap<Square, char>;
type Cells = Vec<Vec<String>>;

/// What stands before a row, between its cells and after it.
const RULINGS: [[&str; 3]; 6] = [
    ["", " ", ""],
    ["", ",", ""],
    ["", ";", ""],
    ["", "\t", ""],
    ["| ", " | ", " |"],
    ["\"", "\",\"", "\""],
];
const NEW_CELLS: [&str; 12] = [".", "M", "H", "X", "O", "^", "7", "zz", "🟥", "hit", "B2", "Bob"];

/// No two sets of these ships have the same total length, so a grid's wrecks can be read one way.
fn board() -> Rules {
    rules("6x5", "4,3,2")
}

fn game(seed: u64, shots: usize) -> Chart {
    let (rules, rng) = (board(), &mut rng::stream(seed, 0));
    let fleet = layout::suggest(&rules, Mode::Random, rng).unwrap();
    let mut squares: Vec<Square> = rules.size().squares().collect();
    squares.shuffle(rng);
    let mut chart = Chart::new(&rules);
    for square in squares.into_iter().take(shots) {
        if !chart.afloat().is_empty() {
            chart.record(fleet.answer(square, chart.hits())).unwrap();
        }
    }
    chart
}

fn write(cells: &Cells, [before, between, after]: [&str; 3]) -> String {
    let spell =
        |cell: &String| if cell.is_empty() && between == " " { " ".into() } else { cell.clone() };
    let line = |row: &Vec<String>| row.iter().map(spell).collect::<Vec<_>>().join(between);
    cells.iter().map(|row| format!("{before}{}{after}\n", line(row))).collect()
}

fn grid_marks(chart: &Chart) -> Marks {
    let sets = [(chart.misses(), 'M'), (chart.hits(), 'H'), (chart.wrecks(), 'X')];
    sets.into_iter().flat_map(|(set, mark)| set.iter().map(move |square| (square, mark))).collect()
}

fn log_marks(chart: &Chart) -> Marks {
    let mark = |report: &Report| ['M', 'H', 'X'][report.outcome.kind() as usize];
    chart.reports().iter().map(|report| (report.square, mark(report))).collect()
}

/// Replaces or adds one cell, and returns its row and column.
fn change(cells: &mut Cells, [row, column]: [Index; 2], new: &str, adds: bool) -> (usize, usize) {
    let row = row.index(cells.len());
    let column = column.index(cells[row].len() + usize::from(adds));
    cells[row].splice(column..column + usize::from(!adds), [new.to_owned()]);
    (row, column)
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_grid_is_read_as_written_or_refused(
        (seed, shots) in (any::<u64>(), 0..22_usize),
        (ruling, has_labels, has_blanks) in (select(&RULINGS), any::<bool>(), any::<bool>()),
        (place, new, adds) in (any::<[Index; 2]>(), select(&NEW_CELLS), any::<bool>()),
    ) {
        let marks = grid_marks(&game(seed, shots));
        let untried = if has_blanks && (has_labels || ruling[1] != " ") { "" } else { "." };
        let square = |column: usize, row: usize| Square::new(column as u8, row as u8).unwrap();
        let cell = |column, row| marks.get(&square(column, row)).map_or(untried.into(), char::to_string);
        let mut cells: Cells = (0..5).map(|row| (0..6).map(|column| cell(column, row)).collect()).collect();
        if has_labels {
            (1..).zip(&mut cells).for_each(|(label, row)| row.insert(0, label.to_string()));
            cells.insert(0, ["", "A", "B", "C", "D", "E", "F"].map(String::from).to_vec());
        }
        let read = |cells: &Cells| import(&write(cells, ruling), &board()).map(|it| grid_marks(&it.chart));
        prop_assert_eq!(read(&cells).unwrap(), marks.clone());

        let (row, _) = change(&mut cells, place, new, adds);
        let text = write(&cells, ruling);
        // A square and a mark alone in a row of an empty sheet are a log of one report.
        prop_assume!(!(marks.len() <= 1 && new == "B2"));
        let Ok(result) = read(&cells) else { return Ok(()) };
        let (labels, mut expected) = (usize::from(has_labels), Marks::new());
        for (y, x, cell) in cells[labels..].iter().enumerate().flat_map(|(y, row)| row[labels..].iter().enumerate().map(move |(x, cell)| (y, x, cell))) {
            match cell.as_str() {
                "" | "." => {}
                "M" | "H" | "X" | "hit" => drop(expected.insert(square(x, y), cell.to_uppercase().remove(0))),
                other => prop_assert!(x == 6 && y + labels == row && (other == "Bob" || other == "7"), "{text}"),
            }
        }
        prop_assert_eq!(result, expected, "{}", text);
    }

    #[test]
    fn a_log_is_read_as_written_or_refused(
        (seed, shots) in (any::<u64>(), 1..22_usize),
        (ruling, header) in (select(&RULINGS), select(&["square result", "result square", "shot square result", "shot square result notes"])),
        (place, new, adds, shows_header) in (any::<[Index; 2]>(), select(&NEW_CELLS), any::<bool>(), any::<bool>()),
    ) {
        let (chart, columns) = (game(seed, shots), Vec::from_iter(header.split(' ')));
        let has_notes = columns.contains(&"notes");
        prop_assume!(!has_notes || ruling[1] != " ");
        let cell = |column: &str, number: usize, report: &Report| match column {
            "shot" => number.to_string(),
            "square" => report.square.to_string(),
            "result" => report.to_string().split_once(' ').unwrap().1.to_owned(),
            _ => format!("thought for {number} minutes"),
        };
        let row = |(number, report)| columns.iter().map(|column| cell(column, number, report)).collect();
        let mut cells: Cells = (1..).zip(chart.reports()).map(row).collect();
        let is_square_last = columns[0] == "result" && chart.sinkings().next().is_some();
        prop_assume!(!is_square_last || ruling[1] != " ");
        let above = usize::from(shows_header || has_notes || is_square_last);
        cells.splice(..0, (above == 1).then(|| columns.iter().map(|&name| name.into()).collect()));
        let read = |cells: &Cells| import(&write(cells, ruling), &board()).map(|it| it.chart);
        prop_assert_eq!(read(&cells).unwrap(), chart.clone());

        let (row, column) = change(&mut cells, place, new, adds);
        let Ok(result) = read(&cells) else { return Ok(()) };
        let mut expected = log_marks(&chart);
        if let Some(report) = row.checked_sub(above).filter(|_| !adds).map(|at| &chart.reports()[at]) {
            match columns[column] {
                "square" => expected.remove(&report.square).and_then(|mark| expected.insert(new.parse().ok()?, mark)),
                "result" => expected.insert(report.square, new.to_uppercase().remove(0)),
                _ => None,
            };
            prop_assert_eq!(expected.len(), chart.reports().len(), "{}", write(&cells, ruling));
        }
        prop_assert_eq!(log_marks(&result), expected, "{}", write(&cells, ruling));
    }
}
