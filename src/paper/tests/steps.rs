use proptest::prelude::*;
use strum::VariantArray;

use super::*;
use crate::game::SquareSet;
use crate::layout::{self, Mode};
use crate::testing::{any_rules, seeded};

fn mark(position: &Position, at: &str, outcome: OutcomeWord) -> PaperReply {
    respond(position, &PaperInput::Report(WrittenReport::new(square(at), outcome)))
}

#[track_caller]
fn taken(reply: PaperReply) -> Position {
    let PaperReply::Advice { position, .. } = reply else { panic!("{reply:?}") };
    *position
}

/// The last report, the choices or the refusal.
fn told(reply: PaperReply) -> String {
    match reply {
        PaperReply::Advice { position, .. } => reports(&position).pop().unwrap(),
        PaperReply::Question(choices) => crate::game::notation::one_of(&choices),
        PaperReply::Refused(objection) => objection.to_string(),
    }
}

#[test]
fn a_report_is_answered_with_the_odds() {
    let reply = mark(&position(&Rules::mini(), "A1 hit"), "A2", Miss);
    let PaperReply::Advice { odds, .. } = reply else { panic!("{reply:?}") };
    assert_eq!((odds.best(), odds.chance(square("B1"))), (Some(square("B1")), 1.0));
}

#[test]
fn a_sinking_asks_only_when_several_readings_have_a_fleet() {
    let classic = Rules::classic();
    let sink = |lines, at| told(mark(&position(&classic, lines), at, Sunk));
    assert_eq!(sink("D3 hit", "D4"), "D4 sunk D3-D4 Destroyer");
    assert_eq!(
        sink("D3 hit/D4 hit", "D5"),
        "D5 sunk D3-D5 Submarine, D5 sunk D3-D5 Cruiser or D5 sunk D4-D5 Destroyer"
    );
    // The Destroyer would leave A1 a ship on its own.
    assert_eq!(
        sink("B1 miss/A1 hit/A2 hit", "A3"),
        "A3 sunk A1-A3 Submarine or A3 sunk A1-A3 Cruiser"
    );
}

#[test]
fn a_named_hit_asks_only_when_several_ships_could_lie_there() {
    let named = Rules::mini().with_hits(Hits::Named);
    let hit = |lines, at| told(mark(&position(&named, lines), at, Hit));
    assert_eq!(hit("", "A1"), "A1 hit Cruiser or A1 hit Submarine");
    assert_eq!(hit("A1 hit Submarine", "D4"), "D4 hit Cruiser");
}

#[test]
fn a_refusal_gives_the_reports_that_it_clashes_with() {
    let before = position(&Rules::classic(), "A2 miss/E5 hit/B1 miss/E6 miss");
    assert_eq!(
        told(mark(&before, "A1", Hit)),
        "no fleet agrees with \"A1 hit\"; it clashes with A2 miss and B1 miss"
    );
    assert_eq!(told(mark(&before, "E5", Miss)), "already fired at E5; it clashes with E5 hit");
    assert_eq!(told(mark(&before, "J9", Sunk)), "no ship afloat fits \"J9 sunk\"");
    let sinking = told(mark(&before, "E7", Sunk));
    assert_eq!(sinking, "no ship afloat fits \"E7 sunk\"; it clashes with E6 miss");
}

#[test]
fn undo_goes_all_the_way_back() {
    let rules = Rules::mini();
    let mut now = position(&rules, "A1 hit/B1 sunk/C3 hit");
    for earlier in ["A1 hit/B1 sunk", "A1 hit", ""] {
        now = taken(respond(&now, &PaperInput::Undo));
        assert_eq!(now, position(&rules, earlier));
    }
    assert_eq!(told(respond(&now, &PaperInput::Undo)), "there is no report to take back");
    assert_eq!(taken(respond(&now, &PaperInput::Look)), Position::new(&rules));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn an_honest_friend_is_never_refused_or_misread(
        rules in any_rules(4),
        hits in prop::sample::select(Hits::VARIANTS),
        sinking in prop::sample::select(Sinking::VARIANTS),
        order in Just((0..16usize).collect::<Vec<_>>()).prop_shuffle(),
    ) {
        let rules = rules.with_hits(hits).with_sinking(sinking);
        let fleet = layout::suggest(&rules, Mode::Random, &mut crate::rng::stream(1, 0));
        let Ok(fleet) = fleet else { return Ok(()) };
        let squares: Vec<_> = rules.size().squares().collect();
        let (mut now, mut fired) = (Position::new(&rules), SquareSet::default());
        for at in order.into_iter().map(|index| squares[index]) {
            if now.chart().afloat().is_empty() {
                break;
            }
            let truth = fleet.answer(at, &fired);
            fired.insert(at);
            let in_full = WrittenReport::from(truth.clone());
            now = match mark(&now, &at.to_string(), in_full.outcome) {
                PaperReply::Question(choices) => {
                    prop_assert!(choices.contains(&truth));
                    taken(respond(&now, &PaperInput::Report(in_full)))
                }
                reply => taken(reply),
            };
            prop_assert_eq!(now.chart().reports().iter().cloned().next_back(), Some(truth));
        }
    }
}
