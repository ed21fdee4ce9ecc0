//! Reports, logs, grids and fleets as people write them. These readers refuse rather than guess.
//!
//! Every text is first a `sheet` of lines and cells. That holds a log (`logs`, a line of which is
//! read by `reports`), a grid (found by `grid_lines` or `screen`, and read by `grids` and
//! `wrecks`), or `fleets`.

mod cells;
mod columns;
mod fleets;
mod grid_lines;
mod grids;
mod logs;
mod reports;
mod screen;
mod sheet;
mod words;
mod wrecks;

pub(crate) use fleets::fleets;
pub(super) use grid_lines::WrittenGrid;
pub(super) use logs::{LogLine, log_lines};
pub(crate) use reports::WrittenReport;
pub(super) use sheet::Sheet;
pub(crate) use words::OutcomeWord;
pub(super) use wrecks::{GridReading, grid_readings};
