//! Where the ships afloat are likely to be, over all of the Admiral's theories.

use std::collections::BTreeMap;

use super::Theory;
use crate::game::Chart;

/// Chances for each square, in reading order.
pub(super) struct Outlook {
    /// That a ship already hit lies there.
    pub(super) struck: Vec<f64>,
    /// For each length afloat, that a ship of that length lies there and has not been hit.
    pub(super) unfound: BTreeMap<u8, Vec<f64>>,
}

impl Outlook {
    /// There is none if the chart is too tangled to estimate, or if no theory explains it.
    pub(super) fn of(chart: &Chart, theories: &[Theory]) -> Option<Self> {
        let size = chart.rules().size();
        let mut struck = vec![0.0; size.area()];
        let mut unfound: BTreeMap<u8, Vec<f64>> =
            chart.afloat().iter().map(|ship| (ship.length(), struck.clone())).collect();

        // Each theory counts by how well it explains the reports, which is Bayes' rule.
        let mut evidence = 0.0;
        for theory in theories {
            let puzzle = theory.puzzle(chart);
            let estimate = theory.estimate(&puzzle).ok()?;
            evidence += theory.scale * estimate.mass();
            for (berth, mass) in estimate.berths() {
                let length = berth.span.length();
                let chances =
                    if berth.hits > 0 { &mut struck } else { unfound.get_mut(&length)? };
                berth.span.squares().for_each(|at| chances[size.index(at)] += theory.scale * mass);
            }
        }
        unfound.values_mut().flatten().chain(&mut struck).for_each(|chance| *chance /= evidence);
        (evidence > 0.0).then_some(Self { struck, unfound })
    }
}
