use proptest::prelude::*;
use strum::VariantArray;

use super::written::WrittenReport;
use super::*;
use crate::game::SquareSet;
use crate::layout::{self, Mode};
use crate::session::PaperChange;
use crate::testing::{any_rules, seeded};

fn say(chart: &Chart, line: &str) -> PaperReply {
    respond(chart, &PaperInput::parse(line, chart.rules()).unwrap())
}

#[track_caller]
fn taken(reply: PaperReply) -> Chart {
    let PaperReply::Change(PaperChange::Answers(chart)) = reply else { panic!("{reply:?}") };
    *chart
}

/// What a classic game with these answers makes of a line: all its answers, the choices or the
/// refusal.
fn told(lines: &str, line: &str) -> String {
    told_under(&Rules::classic(), lines, line)
}

fn told_under(rules: &Rules, lines: &str, line: &str) -> String {
    match say(&position(rules, lines), line) {
        PaperReply::Question(question) => {
            let labels = question.choices.into_iter().map(|choice| choice.label);
            let objection = question.objection.map(|objection| objection.to_string());
            objection.into_iter().chain(labels).collect::<Vec<_>>().join(" | ")
        }
        PaperReply::Refused(objection) => objection.to_string(),
        reply => reports(&taken(reply)).join("/"),
    }
}

#[test]
fn a_sinking_asks_only_when_several_readings_have_a_fleet() {
    assert_eq!(told("D3 hit", "d4 sunk"), "D3 hit/D4 sunk D3-D4 Destroyer");
    assert_eq!(
        told("D3 hit/D4 hit", "d5 sunk"),
        "D5 sunk D3-D5 Submarine | D5 sunk D3-D5 Cruiser | D5 sunk D4-D5 Destroyer"
    );
    // The Destroyer would leave A1 a ship on its own.
    assert_eq!(
        told("B1 miss/A1 hit/A2 hit", "a3 sunk"),
        "A3 sunk A1-A3 Submarine | A3 sunk A1-A3 Cruiser"
    );
    assert_eq!(told("", "j9 sunk"), "no ship afloat fits \"J9 sunk\"");
}

#[test]
fn a_named_hit_asks_only_when_several_ships_could_lie_there() {
    let named = Rules::mini().with_hits(Hits::Named);
    assert_eq!(told_under(&named, "", "a1 hit"), "A1 hit Cruiser | A1 hit Submarine");
    assert_eq!(told_under(&named, "A1 hit sub", "d4 hit"), "A1 hit Submarine/D4 hit Cruiser");
}

#[test]
fn a_clash_offers_to_change_the_answers_that_it_clashes_with() {
    let lines = "A2 miss/E5 hit/B1 miss/E6 miss";
    assert_eq!(
        told(lines, "a1 hit"),
        "no fleet agrees with \"A1 hit\"; it clashes with A2 miss and B1 miss \
         | Change nothing | B1 hit, not miss | A2 hit, not miss"
    );
    let before = position(&Rules::classic(), lines);
    let PaperReply::Question(question) = say(&before, "a1 hit") else { panic!() };
    let mended = taken(respond(&before, question.choices[2].input.as_ref().unwrap()));
    assert_eq!(reports(&mended), ["A2 hit", "E5 hit", "B1 miss", "E6 miss", "A1 hit"]);
}

#[test]
fn a_sinking_that_went_unsaid_is_among_the_offers() {
    let offers = told("A1 hit/A2 hit/B1 miss/B2 miss", "a3 miss");
    assert!(offers.contains("| A2 sunk A1-A2 Destroyer, not hit |"), "{offers}");
    assert!(offers.contains("| A3 hit |"), "{offers}");
}

#[test]
fn an_earlier_answer_is_changed_and_those_after_it_are_kept() {
    let lines = "E5 hit/A1 miss/J9 hit";
    assert_eq!(told(lines, "fix e5 miss"), "E5 miss/A1 miss/J9 hit");
    assert_eq!(told(lines, "undo a1"), "E5 hit/J9 hit");
    assert_eq!(told(lines, "fix b2 miss"), "B2 has no answer yet");
    assert_eq!(told(lines, "e5 hit"), "already marked E5 hit");
    assert_eq!(told(lines, "e5 miss"), "already marked E5 hit | Change nothing | E5 miss");
    assert_eq!(told(lines, "e5"), "Change nothing | E5 miss | E5 sunk | E5 was not fired at");
}

#[test]
fn a_change_that_clashes_with_a_later_answer_offers_to_change_both() {
    let offers = told("E5 hit/E6 hit/E7 sunk Cruiser", "fix e5 miss");
    assert!(offers.starts_with("no fleet agrees with \"E5 miss\"; it clashes with E7 sunk"));
    assert!(offers.ends_with("| E7 hit, not sunk | E7 sunk E6-E7 Destroyer"), "{offers}");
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
        let (mut now, mut fired) = (Chart::new(&rules), SquareSet::default());
        for at in order.into_iter().map(|index| squares[index]) {
            if now.afloat().is_empty() {
                break;
            }
            let truth = fleet.answer(at, &fired);
            fired.insert(at);
            let input = PaperInput::Answer(WrittenReport::new(at, truth.outcome.kind()));
            now = match respond(&now, &input) {
                PaperReply::Question(question) => {
                    prop_assert_eq!(&question.objection, &None);
                    let mut choices = question.choices.into_iter();
                    let chosen = choices.find(|choice| choice.label == truth.to_string()).unwrap();
                    taken(respond(&now, &chosen.input.unwrap()))
                }
                reply => taken(reply),
            };
            prop_assert_eq!(now.reports().last(), Some(&truth));
        }
    }
}
