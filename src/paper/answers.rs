//! Taking a friend's answer, or changing an earlier one. An answer is kept only if some fleet
//! agrees with it and all the others. Otherwise the player is offered the corrections that would
//! make it fit.

use super::readings::{self, Objection};
use super::written::{OutcomeWord, WrittenReport};
use crate::game::{Chart, NotationError, Report, Rules, Square, text};
use crate::session::PaperChange;

/// When a new answer is impossible, corrections are tried for at most this many of the earlier
/// answers that it clashes with, the latest first.
const MAX_SUSPECTS: usize = 12;

/// What the player asks for, by a key or by a line. The full screen and plain mode read lines alike.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PaperInput {
    /// The friend's answer to a shot.
    Answer(WrittenReport),
    /// Change an earlier answer to this, and keep those after it.
    Fix(WrittenReport),
    /// Take this square's answer out, and keep those after it.
    Erase(Square),
    /// A square with no answer. The player is then asked what the answer was.
    Point(Square),
    /// A change that is made without searching for a fleet.
    Change(PaperChange),
}

impl PaperInput {
    pub(crate) fn parse(line: &str, rules: &Rules) -> Result<Self, NotationError> {
        let line = text::clean(line);
        let change = |change| Ok(Self::Change(change));
        let (word, rest) = text::first_word(&line);
        match (text::fold(word).as_str(), text::fold(rest).as_str()) {
            ("undo", "") => change(PaperChange::Undo),
            ("new", "") => change(PaperChange::NewGame),
            ("end" | "lost" | "resign", "") => change(PaperChange::End),
            ("odds", "") => change(PaperChange::ShowOdds(true)),
            ("no", "odds") => change(PaperChange::ShowOdds(false)),
            ("undo", square) => square.parse().map(Self::Erase),
            ("fix", "") => Err(NotationError::Empty),
            ("fix", _) => Self::square_or(Self::Fix, rest, rules),
            _ => Self::square_or(Self::Answer, &line, rules),
        }
    }

    fn square_or(
        input: fn(WrittenReport) -> Self,
        line: &str,
        rules: &Rules,
    ) -> Result<Self, NotationError> {
        let report = WrittenReport::parse(line, rules).map(input);
        report.or_else(|cause| line.parse().map(Self::Point).or(Err(cause)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PaperReply {
    Change(PaperChange),
    Question(PaperQuestion),
    Refused(Objection),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PaperQuestion {
    pub(crate) title: String,
    /// Why the answer could not be taken as it was.
    pub(crate) objection: Option<Objection>,
    pub(crate) choices: Vec<PaperChoice>,
    /// The square whose answer is lost if nothing is chosen.
    unmarked: Option<Square>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PaperChoice {
    pub(crate) label: String,
    /// What choosing this does. It is `None` for "Change nothing".
    pub(crate) input: Option<PaperInput>,
}

/// The answers of a chart, with one of them added, changed or taken out.
#[derive(Clone)]
struct Amendment<'a> {
    chart: &'a Chart,
    square: Square,
    written: Option<&'a WrittenReport>,
    answers: Vec<WrittenReport>,
}

/// Decides what comes of an input. This searches for fleets, so the full screen calls it on a
/// worker.
pub(crate) fn respond(chart: &Chart, input: &PaperInput) -> PaperReply {
    match input {
        PaperInput::Change(change) => PaperReply::Change(change.clone()),
        PaperInput::Point(square) => ask_about(*square, chart),
        PaperInput::Answer(written) => match answer_at(written.square, chart) {
            Some(earlier) => answered_twice(written, earlier),
            None => Amendment::new(chart, written.square, Some(written)).settle(),
        },
        PaperInput::Fix(WrittenReport { square, .. }) | PaperInput::Erase(square)
            if !chart.is_tried(*square) =>
        {
            PaperReply::Refused(Objection::new(format!("{square} has no answer yet")))
        }
        PaperInput::Fix(written) => Amendment::new(chart, written.square, Some(written)).settle(),
        PaperInput::Erase(square) => Amendment::new(chart, *square, None).settle(),
    }
}

fn answer_at(square: Square, chart: &Chart) -> Option<&Report> {
    chart.reports().iter().find(|report| report.square == square)
}

fn ask_about(square: Square, chart: &Chart) -> PaperReply {
    let reports = OutcomeWord::ALL.map(|outcome| WrittenReport::new(square, outcome));
    let Some(earlier) = answer_at(square, chart) else {
        if let Err(cause) = chart.check_target(square) {
            return PaperReply::Refused(Objection::new(cause));
        }
        let choices = reports.map(|it| PaperChoice::new(it.to_string(), PaperInput::Answer(it)));
        let question = PaperQuestion::new("What did your friend answer?", choices);
        return PaperReply::Question(PaperQuestion { unmarked: Some(square), ..question });
    };
    // An answer that names a ship may have named the wrong one.
    let differs = |report: &WrittenReport| *report != WrittenReport::from(earlier.clone());
    let fixes = reports.into_iter().filter(differs);
    let fixes = fixes.map(|report| PaperChoice::new(report.to_string(), PaperInput::Fix(report)));
    let erase = PaperChoice::new(format!("{square} was not fired at"), PaperInput::Erase(square));
    let choices = [PaperChoice::nothing()].into_iter().chain(fixes).chain([erase]);
    PaperReply::Question(PaperQuestion::new(&format!("Change {earlier}?"), choices))
}

/// The reply to a second answer for one square. The square may be mistyped, so the player is asked
/// before the earlier answer is changed.
fn answered_twice(written: &WrittenReport, earlier: &Report) -> PaperReply {
    let objection = Objection::new(format!("already marked {earlier}"));
    if written.ships.is_empty() && written.outcome == OutcomeWord::of(earlier) {
        return PaperReply::Refused(objection);
    }
    let fix = PaperChoice::new(written.to_string(), PaperInput::Fix(written.clone()));
    let question = PaperQuestion::new("Change that answer?", [PaperChoice::nothing(), fix]);
    PaperReply::Question(PaperQuestion { objection: Some(objection), ..question })
}

impl<'a> Amendment<'a> {
    fn new(chart: &'a Chart, square: Square, written: Option<&'a WrittenReport>) -> Self {
        let mut answers: Vec<_> =
            chart.reports().iter().cloned().map(WrittenReport::from).collect();
        match answers.iter().position(|answer| answer.square == square) {
            Some(index) => drop(answers.splice(index..=index, written.cloned())),
            None => answers.extend(written.cloned()),
        }
        Self { chart, square, written, answers }
    }

    fn settle(&self) -> PaperReply {
        let mut charts = self.charts(self.answers.len());
        let question = match charts.len() {
            1 => return PaperReply::Change(PaperChange::Answers(Box::new(charts.remove(0)))),
            0 => {
                let objection = self.objection();
                let corrections = self.corrections(&objection);
                if corrections.is_empty() {
                    return PaperReply::Refused(objection);
                }
                let choices = [PaperChoice::nothing()].into_iter().chain(corrections);
                let question = PaperQuestion::new("Did your friend slip?", choices);
                PaperQuestion { objection: Some(objection), ..question }
            }
            _ => PaperQuestion::new("Which ship?", charts.into_iter().map(|it| self.choice(it))),
        };
        let unmarked = Some(self.square).filter(|&square| !self.chart.is_tried(square));
        PaperReply::Question(PaperQuestion { unmarked, ..question })
    }

    /// Every chart that the first `answers` answers can mean, and that some fleet agrees with.
    fn charts(&self, answers: usize) -> Vec<Chart> {
        let mut charts = vec![Chart::new(self.chart.rules())];
        for answer in &self.answers[..answers] {
            charts = charts.iter().flat_map(|chart| readings::allowed(chart, answer)).collect();
        }
        charts.retain(readings::is_possible);
        charts
    }

    /// Why no chart fits the amended answers. After a change to an earlier answer, the first
    /// impossible answer may be a later one.
    fn objection(&self) -> Objection {
        let lengths = Vec::from_iter(1..self.answers.len());
        let valid = match self.chart.is_tried(self.square) {
            true => lengths.partition_point(|&length| !self.charts(length).is_empty()),
            false => lengths.len(),
        };
        let (Some(before), Some(first_invalid)) =
            (self.charts(valid).pop(), self.answers.get(valid))
        else {
            return Objection::new("no fleet agrees with the earlier answers");
        };
        let mut objection = readings::objection(&before, first_invalid);
        if first_invalid.square != self.square {
            objection.cause = match self.written {
                Some(written) => format!("no fleet agrees with \"{written}\""),
                None => format!("no fleet agrees with leaving {} out", self.square),
            };
            objection.clashes.retain(|report| report.square != self.square);
            objection.clashes.extend(answer_at(first_invalid.square, self.chart).cloned());
        }
        objection
    }

    /// The ways to make the amendment possible, by changing one of the answers that it clashes
    /// with.
    fn corrections(&self, objection: &Objection) -> Vec<PaperChoice> {
        let suspects = objection.clashes.iter().rev().take(MAX_SUSPECTS);
        // Enter marks a miss, so a new miss may itself be the mistake of a player who knows no
        // other key.
        let is_new_miss = !self.chart.is_tried(self.square)
            && self.written.is_some_and(|written| written.outcome == OutcomeWord::Miss);
        let suspects =
            suspects.map(|report| report.square).chain(is_new_miss.then_some(self.square));

        let mut corrections = Vec::new();
        for square in suspects {
            for outcome in OutcomeWord::ALL {
                let mut corrected = self.clone();
                for answer in corrected.answers.iter_mut().filter(|answer| answer.square == square)
                {
                    *answer = WrittenReport::new(square, outcome);
                }
                let charts = corrected.charts(corrected.answers.len());
                corrections.extend(charts.into_iter().map(|chart| self.choice(chart)));
            }
        }
        corrections
    }

    /// The choice of this chart. Its label lists the reports that neither the old chart nor the
    /// player gave.
    fn choice(&self, chart: Chart) -> PaperChoice {
        let is_news = |report: &&Report| {
            answer_at(report.square, self.chart) != Some(report)
                && self.written != Some(&WrittenReport::from((*report).clone()))
        };
        let label = |report: &Report| {
            let was = answer_at(report.square, self.chart).map(OutcomeWord::of);
            match was.filter(|&was| was != OutcomeWord::of(report)) {
                Some(was) => format!("{report}, not {was}"),
                None => report.to_string(),
            }
        };
        let labels: Vec<String> = chart.reports().iter().filter(is_news).map(label).collect();
        let label = match answer_at(self.square, &chart) {
            Some(unchanged) if labels.is_empty() => unchanged.to_string(),
            _ => labels.join("; "),
        };
        PaperChoice::new(label, PaperInput::Change(PaperChange::Answers(Box::new(chart))))
    }
}

impl PaperQuestion {
    fn new(title: &str, choices: impl IntoIterator<Item = PaperChoice>) -> Self {
        let choices = choices.into_iter().collect();
        Self { title: title.into(), objection: None, choices, unmarked: None }
    }

    /// What is asked before a game that was started from the menu.
    pub(crate) fn about_the_odds() -> Self {
        let choice = |label: &str, shows| {
            PaperChoice::new(label.into(), PaperInput::Change(PaperChange::ShowOdds(shows)))
        };
        let choices = [
            choice("No, keep the score and review it after", false),
            choice("Yes, and mark the game as assisted", true),
        ];
        Self::new("Show the odds as you play?", choices)
    }

    /// The choice that a line names, by its number or by its `Yes` or `No`.
    pub(crate) fn chosen_by(&self, line: &str) -> Option<&PaperChoice> {
        let start = match text::fold(line).as_str() {
            "y" | "yes" => "Yes,",
            "n" | "no" => "No,",
            number => return self.choices.get(number.parse::<usize>().ok()?.checked_sub(1)?),
        };
        self.choices.iter().find(|choice| choice.label.starts_with(start))
    }

    /// The warning that an answer was not recorded, if the player leaves this question to do
    /// something else.
    pub(crate) fn left_open(&self, instead: Option<&PaperInput>) -> Option<String> {
        let is_answered = |&square: &Square| match instead {
            Some(PaperInput::Answer(written)) => written.square == square,
            Some(PaperInput::Change(PaperChange::Answers(chart))) => chart.is_tried(square),
            _ => false,
        };
        let square = self.unmarked.filter(|square| !is_answered(square))?;
        Some(format!("{square} was not recorded."))
    }
}

impl PaperChoice {
    fn new(label: String, input: PaperInput) -> Self {
        Self { label, input: Some(input) }
    }

    /// "Change nothing". It is listed first, so that one Enter too many does no harm.
    fn nothing() -> Self {
        Self { label: "Change nothing".into(), input: None }
    }
}
