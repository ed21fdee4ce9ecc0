//! Help with a game on paper, a report a line.

use anyhow::Result;

use super::boards::Boards;
use super::command::PlainCommand;
use super::spoken::{self, BoardLine};
use super::state::Plain;
use crate::game::{Report, Square, text};
use crate::odds::Odds;
use crate::paper::written::WrittenReport;
use crate::paper::{PaperInput, PaperReply, Position};
use crate::session::{text_board, wording};

const PROMPT: &str = "What did your friend answer?";
const HELP: &str = "\
Type each answer, like e5 miss, e5 hit or e5 sunk.
undo             take the last answer back
status           say what is afloat, and which hits are open
row 5, column e  say what is in one line of the board
board            show the odds
new              forget every answer, and start another game
quit             leave; assist carries on from here";

struct PlainPaper<'a> {
    plain: &'a mut Plain,
    position: Position,
    odds: Option<Odds>,
    best: Option<Square>,
    /// What the last report could mean, while the player is being asked.
    choices: Vec<Report>,
}

pub(super) fn run(position: Position, plain: &mut Plain) -> Result<()> {
    let (rules, reports) =
        (wording::rules_title(position.chart().rules()), position.chart().reports().len());
    let so_far = wording::count(reports, "answer");
    plain
        .console
        .say(format!("{rules} rules, {so_far} so far. Type each like e5 miss, or type help."))?;
    let mut assist = PlainPaper { plain, position, odds: None, best: None, choices: Vec::new() };
    assist.step(&PaperInput::Look)?;
    loop {
        let prompt =
            if assist.choices.is_empty() { PROMPT } else { "Which is it? Type its number." };
        let line = assist.plain.console.ask(prompt)?;
        assist.respond(&line)?;
    }
}

impl PlainPaper<'_> {
    fn respond(&mut self, line: &str) -> Result<()> {
        let (chart, letters) = (self.position.chart(), self.plain.preferences.letters);
        let number = text::fold(line).parse::<usize>().ok();
        let chosen = number.and_then(|number| self.choices.get(number.checked_sub(1)?));
        if let Some(report) = chosen.cloned() {
            return self.step(&PaperInput::Report(report.into()));
        }
        let answer = match PlainCommand::parse(line) {
            Some(PlainCommand::Undo) if !self.choices.is_empty() => {
                return self.step(&PaperInput::Look);
            }
            Some(PlainCommand::Undo) => return self.step(&PaperInput::Undo),
            Some(PlainCommand::Help) => {
                format!("{}\n{HELP}", wording::rules(chart.rules()).join("\n"))
            }
            Some(PlainCommand::Status) => spoken::enemy_status(chart).join("\n"),
            Some(PlainCommand::Line(label)) => {
                match BoardLine::parse(&label, chart.rules().size(), letters) {
                    Ok(board_line) => board_line.describe("Enemy waters", chart, &[]),
                    Err(cause) => wording::sentence(&cause),
                }
            }
            Some(PlainCommand::Board) => return self.advise(Boards::EachRound),
            Some(PlainCommand::Hint) => return self.advise(Boards::WhenAsked),
            _ if text::fold(line) == "new" => {
                return self.step(&PaperInput::Restart);
            }
            _ if line.is_empty() || line.starts_with('#') => return Ok(()),
            _ => match WrittenReport::parse(line, chart.rules()) {
                Ok(report) => {
                    let dropped =
                        self.choices.first().filter(|asked| asked.square != report.square);
                    let warning =
                        dropped.map(|asked| format!("{} was not recorded.", asked.square));
                    self.plain.console.say_all(warning)?;
                    return self.step(&PaperInput::Report(report));
                }
                Err(cause) => {
                    self.plain.console.say(wording::sentence(&cause))?;
                    return self.advise(self.plain.boards);
                }
            },
        };
        self.plain.console.say(answer)
    }

    fn step(&mut self, input: &PaperInput) -> Result<()> {
        let (reply, note) = self.plain.store.paper_file().step(&self.position, input);
        self.plain.console.say_all(note.map(|note| wording::sentence(&note)))?;
        self.choices.clear();
        match reply {
            PaperReply::Advice { position, odds, best } => {
                (self.position, self.odds, self.best) = (*position, Some(odds), best);
            }
            PaperReply::Refused(objection) => {
                self.plain.console.say(wording::sentence(&objection))?
            }
            PaperReply::Question(choices) => {
                self.choices = choices;
                let numbered =
                    (1..).zip(&self.choices).map(|(number, choice)| format!("{number}. {choice}"));
                return self.plain.console.say_all(numbered);
            }
        }
        self.advise(self.plain.boards)
    }

    fn advise(&self, boards: Boards) -> Result<()> {
        let Some(odds) = &self.odds else { return Ok(()) };
        if boards == Boards::EachRound {
            let board =
                text_board::odds(self.position.chart(), odds, self.plain.preferences.letters);
            self.plain.console.say(format!("\n{board}\n\n{}", text_board::ODDS_LEGEND))?;
        }
        self.plain.console.say(wording::paper_advice(odds, self.best))
    }
}
