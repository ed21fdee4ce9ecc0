//! A game on paper in plain mode, where each line is one of the friend's answers.

use anyhow::Result;

use super::boards::{self, Boards};
use super::command::Command;
use super::{Plain, review, spoken};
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
    /// The question that the player was asked about their last answer, until they reply.
    question: Option<PaperQuestion>,
    /// The odds and the best shot, while the odds are shown and the game is not over.
    advice: Option<Advice>,
    /// The review, once the game is over.
    review: Option<Review>,
}

/// Keeps the score until the player quits.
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
    /// The friend's sea.
    fn chart(&self) -> &Chart {
        self.session.game().chart(Side::Second)
    }

    fn respond(&mut self, line: &str) -> Result<()> {
        let (chart, letters) = (self.chart(), self.plain.preferences.letters);
        if let Some(choice) = self.question.as_ref().and_then(|question| question.chosen_by(line)) {
            return match choice.input.clone() {
                Some(input) => self.apply(&input),
                None => self.drop_question(None),
            };
        }
        let answer = match Command::parse(line) {
            Some(Command::Undo) if self.question.is_some() => return self.drop_question(None),
            Some(Command::Help) => {
                format!("{}\n{HELP}", wording::rules(chart.rules()).join("\n"))
            }
            Some(Command::Status) => spoken::enemy_status(chart).join("\n"),
            Some(Command::RowOrColumn(label)) => {
                spoken::row_or_column(&label, "Enemy waters", chart, &[], letters)
                    .unwrap_or_else(|cause| wording::sentence(&cause))
            }
            Some(Command::Board) => return self.show(Boards::EachRound),
            Some(Command::Hint) if self.advice.is_some() => {
                return self.show(Boards::WhenAsked);
            }
            Some(Command::Hint) => "Type odds to see them. The game is then assisted.".into(),
            _ if text::fold(line) == "review" => match &mut self.review {
                Some(review) => review::in_full(self.session.record(), review, self.plain),
                None => "The review comes when the game is over. Type end to end it.".into(),
            },
            _ => match PaperInput::parse(line, chart.rules()) {
                Ok(input) => {
                    self.drop_question(Some(&input))?;
                    return self.apply(&input);
                }
                Err(_) if line.is_empty() || line.starts_with('#') => return Ok(()),
                Err(cause) => wording::sentence(&cause),
            },
        };
        self.plain.console.say(answer)
    }

    /// Closes the open question, and warns if that leaves an answer unmarked. `instead` is what the
    /// player typed in place of a reply.
    fn drop_question(&mut self, instead: Option<&PaperInput>) -> Result<()> {
        let warning = self.question.take().and_then(|question| question.left_open(instead));
        self.plain.console.say_all(warning)
    }

    /// Makes the change that the input asks for, or else asks a question about it, or refuses it.
    fn apply(&mut self, input: &PaperInput) -> Result<()> {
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
        self.plain.console.finish_work(&mut self.session)?;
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
        if record.is_finished() {
            let mut lines = Vec::from_iter(wording::ending(record));
            self.review = Some(review::sum_up(record, self.plain, &mut lines).review);
            self.plain.console.say_all(lines)?;
        }
        Ok(())
    }

    fn introduction(&self) -> String {
        let rules = wording::rules_title(self.chart().rules());
        let so_far = wording::count(self.chart().reports().len(), "answer");
        if self.session.is_new_paper_game() {
            return "A new game. Type undo to bring the last one back.".into();
        }
        format!("{rules} rules, {so_far} so far. Type each like e5 miss, or type help.")
    }

    /// Says the best shot, if the odds are shown. With [`Boards::EachRound`] the board comes first.
    fn show(&self, boards: Boards) -> Result<()> {
        let (chart, letters) = (self.chart(), self.plain.preferences.letters);
        if boards == Boards::EachRound {
            let odds = self.advice.as_ref().map(|it| text_board::odds(chart, &it.odds, letters));
            self.plain.console.say(match odds {
                Some(odds) => format!("\n{odds}\n\n{}", text_board::ODDS_LEGEND),
                None => format!("\n{}\n", boards::sea("Enemy waters", chart, &[], letters)),
            })?;
        }
        let best = self.advice.as_ref().map(|it| wording::best_shot(&it.odds, it.square));
        self.plain.console.say_all(best.as_ref().map(wording::sentence))
    }
}
