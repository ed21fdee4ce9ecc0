mod answers;
mod forms;
mod imports;

use super::*;
use crate::game::{Chart, Hits, Report, Rules, Sinking};
use crate::testing::chart;

/// The position after some lines, which are parted by slashes.
#[track_caller]
fn position(rules: &Rules, lines: &str) -> Chart {
    let read = import(&lines.replace('/', "\n"), rules);
    read.unwrap_or_else(|cause| panic!("{lines}: {cause:#}")).chart
}

#[track_caller]
fn refusal(rules: &Rules, lines: &str) -> String {
    format!("{:#}", import(&lines.replace('/', "\n"), rules).expect_err(lines))
}

fn reports(chart: &Chart) -> Vec<String> {
    chart.reports().iter().map(Report::to_string).collect()
}
