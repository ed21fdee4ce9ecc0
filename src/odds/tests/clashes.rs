use super::*;

fn clash_of(rules: &Rules, earlier: &[&str], new: &str) -> Vec<usize> {
    clash(&chart(rules, earlier), &Report::parse(new, rules).unwrap())
}

/// Whether some fleet gives the reports at these positions, when all the shots are fired.
fn is_possible(fleets: &[Fleet], reports: &[Report], heeded: &[usize]) -> bool {
    fleets.iter().any(|fleet| {
        let mut fired = SquareSet::default();
        reports.iter().enumerate().all(|(at, report)| {
            fired.insert(report.square);
            !heeded.contains(&at) || fleet.answer(report.square, &fired) == *report
        })
    })
}

#[test]
fn only_the_reports_that_matter_are_blamed() {
    let rules = Rules::classic();
    let earlier = ["J10 miss", "A2 miss", "E5 hit", "E6 sunk E5-E6 Destroyer", "B1 miss"];
    assert_eq!(clash_of(&rules, &earlier, "A1 hit"), [1, 4]);
    assert_eq!(clash_of(&rules, &earlier, "E5 miss"), [2]);
    assert_eq!(clash_of(&rules, &earlier, "E7 sunk E5-E7 Cruiser"), [3]);
    assert!(clash_of(&rules, &earlier, "H8 sunk H8-H9 Destroyer").is_empty());
    assert!(clash_of(&rules, &earlier, "C3 hit").is_empty());
    assert!(clash_of(&rules, &earlier, "Z26 hit").is_empty());
}

#[test]
fn six_hits_that_need_six_ships_all_clash() {
    let earlier = ["B2 hit", "A10 miss", "E5 hit", "H8 hit", "C9 hit", "I3 hit"];
    assert_eq!(clash_of(&Rules::classic(), &earlier, "G1 hit"), [0, 2, 3, 4, 5]);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_clash_is_impossible_and_has_no_report_to_spare(rules in small_rules(), seeds: [u64; 2]) {
        let fleets = brute_force(&Chart::new(&rules));
        prop_assume!(fleets.len() < 20_000);
        let mut chart = Chart::new(&rules);
        for new in lies(&rules, seeds) {
            if chart.check_target(new.square).is_err() {
                continue;
            }
            let reports: Vec<Report> = chart.reports().iter().cloned().chain([new.clone()]).collect();
            let all: Vec<usize> = (0..reports.len()).collect();
            let mut blamed = clash(&chart, &new);
            if is_possible(&fleets, &reports, &all) {
                prop_assert!(blamed.is_empty());
                chart.record(new).unwrap();
                continue;
            }
            blamed.push(reports.len() - 1);
            prop_assert!(!is_possible(&fleets, &reports, &blamed));
            for spared in 0..blamed.len() - 1 {
                let rest = [&blamed[..spared], &blamed[spared + 1..]].concat();
                prop_assert!(is_possible(&fleets, &reports, &rest));
            }
        }
    }
}
