//! Taking a friend's answer, or changing an earlier one. An answer is kept only if some fleet
//! agrees with it and all the others. Otherwise the player is offered the corrections that would
//! make it fit.

use strum::VariantArray;

use super::readings::{self, Objection};
use super::written::WrittenReport;
use crate::game::{Chart, NotationError, OutcomeKind, Report, Rules, Square, text};
use crate::session::PaperChange;

/// When a new answer is impossible, corrections are tried for at most this many of the earlier
/// answers that it clashes with, the latest first.
const MAX_SUSPECTS: usize = 12;

/// What the player asks for, by a key or by a line. The full screen and plain mode read lines
/// alike.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PaperInput {
    /// The friend's answer to a shot.
    Answer(WrittenReport),
    /// Change an earlier answer to this, and keep those after it.
    Fix(WrittenReport),
    /// Take this square's answer out, and keep those after it.
    Erase(Square),
    /// A square that was given without an answer. The player is then asked what the answer was.
    Point(Square),
    /// A change that needs no search for a fleet, such as ending the game.
    Change(PaperChange),
}

impl PaperInput {
    /// Reads a typed line: a command like `undo`, a report, or a square by itself.
    pub(crate) fn parse(line: &str, rules: &Rules) -> Result<Self, NotationError> {
        let line = text::clean(line);
        let change = |change| Ok(Self::Change(change));
        let report_or_square = |line: &str, input: fn(WrittenReport) -> Self| {
            let report = WrittenReport::parse(line, rules).map(input);
            report.or_else(|cause| line.parse().map(Self::Point).or(Err(cause)))
        };
        let (word, rest) = text::first_word(&line);
        match (text::fold(word).as_str(), text::fold(rest).as_str()) {
            ("undo", "") => change(PaperChange::Undo),
            ("new", "") => change(PaperChange::NewGame),
            ("end" | "lost" | "resign", "") => change(PaperChange::End),
            ("odds", "") => change(PaperChange::ShowOdds(true)),
            ("no", "odds") => change(PaperChange::ShowOdds(false)),
            ("undo", square) => square.parse().map(Self::Erase),
            ("fix", "") => Err(NotationError::Empty),
            ("fix", _) => report_or_square(rest, Self::Fix),
            _ => report_or_square(&line, Self::Answer),
        }
    }
}

/// What comes of an input: a change for the session to make, a question, or a refusal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PaperReply {
    Change(PaperChange),
    Question(PaperQuestion),
    Refused(Objection),
}

/// A question for the player, who answers by picking one of the choices.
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
    /// The square whose answer is amended.
    square: Square,
    /// That square's new answer, or `None` if its answer is taken out.
    written: Option<&'a WrittenReport>,
    /// Every answer in order, with the amendment made.
    answers: Vec<WrittenReport>,
}

/// Decides what comes of an input. This searches for fleets, so the full screen calls it on a
/// worker.
pub(crate) fn respond(chart: &Chart, input: &PaperInput) -> PaperReply {
    match input {
        PaperInput::Change(change) => PaperReply::Change(change.clone()),
        PaperInput::Point(square) => ask_about(*square, chart),
        PaperInput::Answer(written) => match chart.report_on(written.square) {
            Some(earlier) => answered_twice(written, earlier),
            None => Amendment::new(chart, written.square, Some(written)).reply(),
        },
        PaperInput::Fix(WrittenReport { square, .. }) | PaperInput::Erase(square)
            if !chart.is_tried(*square) =>
        {
            PaperReply::Refused(Objection::new(format!("{square} has no answer yet")))
        }
        PaperInput::Fix(written) => Amendment::new(chart, written.square, Some(written)).reply(),
        PaperInput::Erase(square) => Amendment::new(chart, *square, None).reply(),
    }
}

/// The question for a square that was given without an answer: what the friend answered, or how to
/// change the answer that the square already has.
fn ask_about(square: Square, chart: &Chart) -> PaperReply {
    let reports = OutcomeKind::VARIANTS.iter().map(|&outcome| WrittenReport::new(square, outcome));
    if let Some(earlier) = chart.report_on(square) {
        // An answer that names a ship is offered again too, since it may have named the wrong one.
        let fixes = reports.filter(|report| *report != WrittenReport::from(earlier));
        let fixes = fixes.map(|fix| PaperChoice::new(fix.to_string(), PaperInput::Fix(fix)));
        let erase = PaperInput::Erase(square);
        let erase = PaperChoice::new(format!("{square} was not fired at"), erase);
        let changes = fixes.chain([erase]).collect();
        PaperReply::Question(PaperQuestion::offering(&format!("Change {earlier}?"), None, changes))
    } else if let Err(cause) = chart.check_target(square) {
        PaperReply::Refused(Objection::new(cause))
    } else {
        let choices = reports.map(|it| PaperChoice::new(it.to_string(), PaperInput::Answer(it)));
        let question = PaperQuestion::new("What did your friend answer?", choices);
        PaperReply::Question(PaperQuestion { unmarked: Some(square), ..question })
    }
}

/// The reply to a second answer for one square. The square may be mistyped, so the player is asked
/// before the earlier answer is changed.
fn answered_twice(written: &WrittenReport, earlier: &Report) -> PaperReply {
    let objection = Objection::new(format!("already marked {earlier}"));
    if written.ships.is_empty() && written.outcome == earlier.outcome.kind() {
        return PaperReply::Refused(objection);
    }
    let fix = PaperChoice::new(written.to_string(), PaperInput::Fix(written.clone()));
    PaperReply::Question(PaperQuestion::offering("Change that answer?", Some(objection), vec![fix]))
}

impl<'a> Amendment<'a> {
    fn new(chart: &'a Chart, square: Square, written: Option<&'a WrittenReport>) -> Self {
        let mut answers: Vec<_> = chart.reports().iter().map(WrittenReport::from).collect();
        match answers.iter().position(|answer| answer.square == square) {
            Some(index) => drop(answers.splice(index..=index, written.cloned())),
            None => answers.extend(written.cloned()),
        }
        Self { chart, square, written, answers }
    }

    /// Makes the amendment if it leaves exactly one chart. If it leaves several, asks which is
    /// meant. If it leaves none, offers corrections, or refuses if there are none to offer.
    fn reply(&self) -> PaperReply {
        let mut charts = self.charts(self.answers.len());
        let question = match charts.len() {
            1 => return PaperReply::Change(PaperChange::Answers(Box::new(charts.remove(0)))),
            0 => {
                let objection = self.objection();
                let corrections = self.corrections(&objection);
                if corrections.is_empty() {
                    return PaperReply::Refused(objection);
                }
                PaperQuestion::offering("Did your friend slip?", Some(objection), corrections)
            }
            _ => PaperQuestion::new("Which ship?", charts.into_iter().map(|it| self.choice(it))),
        };
        let unmarked = Some(self.square).filter(|&square| !self.chart.is_tried(square));
        PaperReply::Question(PaperQuestion { unmarked, ..question })
    }

    /// Every chart that the first `count` answers can mean, and that some fleet agrees with.
    fn charts(&self, count: usize) -> Vec<Chart> {
        let mut charts = vec![Chart::new(self.chart.rules())];
        for answer in &self.answers[..count] {
            charts = charts.iter().flat_map(|chart| readings::allowed(chart, answer)).collect();
        }
        charts.retain(readings::is_possible);
        charts
    }

    /// Why no chart fits the amended answers. After a change to an earlier answer, the first
    /// impossible answer may be a later one.
    fn objection(&self) -> Objection {
        let lengths = Vec::from_iter(1..self.answers.len());
        // `valid` is how many of the first answers are possible together. After a change to an
        // earlier answer, a binary search finds that number. A new answer needs no search, since it
        // comes last and all those before it were possible.
        let valid = match self.chart.is_tried(self.square) {
            true => lengths.partition_point(|&length| !self.charts(length).is_empty()),
            false => lengths.len(),
        };
        let (Some(before), Some(invalid)) = (self.charts(valid).pop(), self.answers.get(valid))
        else {
            return Objection::new("no fleet agrees with the earlier answers");
        };
        let mut objection = readings::objection(&before, invalid);
        // If the first impossible answer is a later one, the message blames the player's change,
        // and lists the later answer among those that clash with the change.
        if invalid.square != self.square {
            objection.cause = match self.written {
                Some(written) => format!("no fleet agrees with \"{written}\""),
                None => format!("no fleet agrees with leaving {} out", self.square),
            };
            objection.clashes.retain(|report| report.square != self.square);
            objection.clashes.extend(self.chart.report_on(invalid.square).cloned());
        }
        objection
    }

    /// The ways to make the amendment possible, by changing one of the answers that it clashes
    /// with.
    fn corrections(&self, objection: &Objection) -> Vec<PaperChoice> {
        let mut suspects = Vec::from_iter(objection.clashes.iter().rev().map(|it| it.square));
        suspects.truncate(MAX_SUSPECTS);
        // Enter marks a miss, so a new miss may itself be the mistake of a player who has not found
        // the keys for a hit and a sinking.
        let is_miss = self.written.is_some_and(|written| written.outcome == OutcomeKind::Miss);
        suspects.extend((is_miss && !self.chart.is_tried(self.square)).then_some(self.square));

        let mut corrections = Vec::new();
        for square in suspects {
            for &outcome in OutcomeKind::VARIANTS {
                let mut corrected = self.clone();
                if let Some(answer) = corrected.answers.iter_mut().find(|it| it.square == square) {
                    *answer = WrittenReport::new(square, outcome);
                }
                let charts = corrected.charts(corrected.answers.len());
                corrections.extend(charts.into_iter().map(|chart| self.choice(chart)));
            }
        }
        corrections
    }

    /// The choice that replaces the old chart with this one. Its label lists the reports that
    /// neither the old chart nor the player gave.
    fn choice(&self, chart: Chart) -> PaperChoice {
        let is_news = |report: &&Report| {
            self.chart.report_on(report.square) != Some(report)
                && self.written != Some(&WrittenReport::from(*report))
        };
        let label = |report: &Report| match self.chart.report_on(report.square) {
            Some(was) if was.outcome.kind() != report.outcome.kind() => {
                format!("{report}, not {}", was.outcome.kind())
            }
            _ => report.to_string(),
        };
        let labels: Vec<String> = chart.reports().iter().filter(is_news).map(label).collect();
        let label = match chart.report_on(self.square) {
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

    /// A question that offers some changes. "Change nothing" is listed before them, so that one
    /// Enter too many does no harm.
    fn offering(title: &str, objection: Option<Objection>, changes: Vec<PaperChoice>) -> Self {
        let nothing = PaperChoice { label: "Change nothing".into(), input: None };
        Self { objection, ..Self::new(title, [nothing].into_iter().chain(changes)) }
    }

    /// The question that is asked before a game that was started from the menu.
    pub(crate) fn about_the_odds() -> Self {
        let input = |shows| PaperInput::Change(PaperChange::ShowOdds(shows));
        let no = PaperChoice::new("No, keep the score and review it after".into(), input(false));
        let yes = PaperChoice::new("Yes, and mark the game as assisted".into(), input(true));
        Self::new("Show the odds as you play?", [no, yes])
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

    /// The warning that an answer was not recorded, for a player who leaves this question without
    /// choosing. `instead` is the input that the player gave in place of a choice. There is no
    /// warning if that input answers the same square.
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
}
