//! A game on paper in plain mode, where each line is one of the friend's answers.

use anyhow::Result;

use super::Plain;
use super::boards::{self, Boards};
use super::command::PlainCommand;
use super::review;
use super::spoken::{self, BoardLine};
use crate::coach::review::Review;
use crate::coach::{Advice, HintRequest};
use crate::game::{Chart, Side, text};
use crate::paper::{self, PaperInput, PaperQuestion, PaperReply};
use crate::session::record::PaperOdds;
use crate::session::{PaperChange, Plan, Session, SessionEvent, text_board, wording};

const HELP: &str = "\
Type each answer, like e5 miss, e5 hit or e5 sunk.
fix e5 hit       change an earlier answer, and keep those after it
undo             take the last answer back; undo e5 takes out an earlier one
odds, no odds    show the odds, which marks the game as assisted, or hide them
status           say what is afloat, and which hits are open
row 5, column e  say what is in one line of the board
board            show the board
end              end the game, as when your friend has won
new              end it, and start another; undo brings it back
quit             leave; assist carries on from here";

struct PlainPaper<'a> {
    plain: &'a mut Plain,
    session: Session,
    question: Option<PaperQuestion>,
    /// The odds and the best shot, while the odds are shown and the game is not over.
    advice: Option<Advice>,
    /// The review, once the game is over.
    review: Option<Review>,
}

pub(super) fn play(plan: Plan, plain: &mut Plain) -> Result<()> {
    let session = Session::new(plan, &plain.preferences, plain.rng.clone());
    let mut game = PlainPaper { plain, session, question: None, advice: None, review: None };
    game.follow_session(None)?;
    loop {
        let prompt = match (&game.question, &game.review) {
            (Some(_), _) => "Which is it? Type its number.",
            (None, Some(_)) => "Type review to see your mistakes, new, undo, or q to quit.",
            (None, None) => "What did your friend answer?",
        };
        match game.plain.console.ask_during(prompt, Some(&mut game.session)) {
            Err(error) if game.plain.console.stays(&error, &mut game.session)? => {}
            line => game.respond(&line?)?,
        }
    }
}

impl PlainPaper<'_> {
    fn chart(&self) -> &Chart {
        self.session.game().chart(Side::Second)
    }

    fn respond(&mut self, line: &str) -> Result<()> {
        let (chart, letters) = (self.chart(), self.plain.preferences.letters);
        if let Some(choice) = self.question.as_ref().and_then(|question| question.chosen_by(line)) {
            return match choice.input.clone() {
                Some(input) => self.step(&input),
                None => self.drop_question(None),
            };
        }
        let answer = match PlainCommand::parse(line) {
            Some(PlainCommand::Undo) if self.question.is_some() => return self.drop_question(None),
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
            Some(PlainCommand::Board) => return self.show(Boards::EachRound),
            Some(PlainCommand::Hint) if self.advice.is_some() => {
                return self.show(Boards::WhenAsked);
            }
            Some(PlainCommand::Hint) => "Type odds to see them. The game is then assisted.".into(),
            _ if text::fold(line) == "review" => match &mut self.review {
                Some(review) => review::in_full(self.session.record(), review, self.plain),
                None => "The review comes when the game is over. Type end to end it.".into(),
            },
            _ => match PaperInput::parse(line, chart.rules()) {
                Ok(input) => {
                    self.drop_question(Some(&input))?;
                    return self.step(&input);
                }
                Err(_) if line.is_empty() || line.starts_with('#') => return Ok(()),
                Err(cause) => wording::sentence(&cause),
            },
        };
        self.plain.console.say(answer)
    }

    fn drop_question(&mut self, instead: Option<&PaperInput>) -> Result<()> {
        let warning = self.question.take().and_then(|question| question.left_open(instead));
        self.plain.console.say_all(warning)
    }

    fn step(&mut self, input: &PaperInput) -> Result<()> {
        self.question = None;
        let cause = match paper::respond(self.chart(), input) {
            PaperReply::Change(PaperChange::NewGame)
                if !self.plain.console.may_leave(&mut self.session)? =>
            {
                return Ok(());
            }
            PaperReply::Change(change) => match self.session.change_paper(change) {
                Ok(news) => return self.follow_session(news),
                Err(cause) => cause,
            },
            PaperReply::Question(question) => return self.ask(question),
            PaperReply::Refused(objection) => objection.to_string(),
        };
        self.plain.console.say(wording::sentence(&cause))
    }

    fn ask(&mut self, question: PaperQuestion) -> Result<()> {
        let console = &self.plain.console;
        console.say_all(question.objection.as_ref().map(wording::sentence))?;
        console.say(&question.title)?;
        let numbered = (1..).zip(&question.choices);
        console.say_all(numbered.map(|(number, choice)| format!("{number}. {}", choice.label)))?;
        self.question = Some(question);
        Ok(())
    }

    /// Waits for the save, and then says how the game stands.
    fn follow_session(&mut self, news: Option<String>) -> Result<()> {
        self.plain.console.serve(&mut self.session)?;
        for event in self.session.take_events() {
            match event {
                SessionEvent::Began => self.plain.console.say(self.introduction())?,
                SessionEvent::Failed(cause) => anyhow::bail!(cause),
                SessionEvent::Notice(cause) => self.plain.console.say(wording::sentence(&cause))?,
                _ => {}
            }
        }
        self.plain.console.say_all(news)?;
        (self.advice, self.review) = (None, None);
        let record = self.session.record();
        match record.paper_odds() {
            Some(PaperOdds::Unasked) => return self.ask(PaperQuestion::about_the_odds()),
            Some(PaperOdds::Shown) if !record.is_finished() => {
                match (HintRequest { chart: self.chart().clone(), chosen: Vec::new() }).answer() {
                    Ok(advice) => self.advice = Some(advice),
                    Err(cause) => self.plain.console.say(wording::sentence(&cause))?,
                }
            }
            _ => {}
        }
        self.show(self.plain.boards)?;
        if self.session.record().is_finished() { self.sum_up() } else { Ok(()) }
    }

    fn introduction(&self) -> String {
        let rules = wording::rules_title(self.chart().rules());
        let so_far = wording::count(self.chart().reports().len(), "answer");
        match self.session.is_new_paper_game() {
            true => "A new game. Type undo to bring the last one back.".into(),
            false => {
                format!("{rules} rules, {so_far} so far. Type each like e5 miss, or type help.")
            }
        }
    }

    fn show(&self, boards: Boards) -> Result<()> {
        let (chart, letters) = (self.chart(), self.plain.preferences.letters);
        if boards == Boards::EachRound {
            let board = match &self.advice {
                Some(Advice { odds, .. }) => {
                    format!(
                        "{}\n\n{}",
                        text_board::odds(chart, odds, letters),
                        text_board::ODDS_LEGEND
                    )
                }
                None => boards::sea("Enemy waters", chart, &[], letters).join("\n") + "\n",
            };
            self.plain.console.say(format!("\n{board}"))?;
        }
        let best = self.advice.as_ref().map(|it| wording::best_shot(&it.odds, it.square));
        self.plain.console.say_all(best.as_ref().map(wording::sentence))
    }

    fn sum_up(&mut self) -> Result<()> {
        let record = self.session.record();
        let mut lines = Vec::from_iter(wording::ending(record));
        let review = self.review.insert(Review::new(&record.game));
        review::sum_up(record, review, self.plain, &mut lines);
        self.plain.console.say_all(lines)
    }
}
