//! Reports, logs and grids as people write them. These readers refuse rather than guess.

mod grids;
mod logs;
mod reports;
mod words;
mod wrecks;

pub(crate) use logs::{LogLine, is_grid, log_lines};
pub(crate) use reports::{OutcomeWord, WrittenReport};
pub(crate) use wrecks::{GridReading, grid_readings};
