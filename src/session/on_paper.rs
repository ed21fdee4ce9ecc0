//! A game on paper, against a friend at the same table. The player marks the friend's answers, and
//! unlike the moves of any other game they can be corrected and taken back.

use super::preferences::Preferences;
use super::record::{PaperOdds, Record};
use super::{LiveGame, Request, Session, SessionEvent, Versus, wording};
use crate::game::{Chart, Game, Report, Side, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PaperChange {
    /// Replace the chart of the friend's sea.
    Answers(Box<Chart>),
    /// Take back the latest step: starting a new game, ending the game, or marking an answer.
    Undo,
    /// End the game, and begin another under the same rules.
    NewGame,
    /// End the game with ships afloat, as when the friend has won.
    End,
    ShowOdds(bool),
}

/// What to tell the player about a change, if anything, or why the change was refused.
type PaperOutcome = Result<Option<String>, String>;

#[derive(Debug, Default)]
pub(super) struct OnPaper {
    /// The previous game, kept until the new one has an answer. Its file stays as it was until
    /// then, so starting a new game by mistake costs nothing, even if the player quits.
    previous_game: Option<Box<Record>>,
}

impl Session {
    pub(crate) fn change_paper(&mut self, change: PaperChange) -> PaperOutcome {
        self.against(|paper: &mut OnPaper, live| paper.change(change, live)).unwrap_or(Ok(None))
    }

    /// Whether undoing would bring the last game on paper back.
    pub(crate) fn is_new_paper_game(&self) -> bool {
        self.versus().is_some_and(|paper: &OnPaper| paper.previous_game.is_some())
    }
}

impl Versus for OnPaper {
    fn rematch(&mut self, _: u64, _: &Preferences, live: &mut LiveGame) {
        self.begin_another(live);
    }
}

impl OnPaper {
    pub(super) fn start(is_saved: bool, hides_odds: bool, live: &mut LiveGame) -> Self {
        if hides_odds {
            live.record.set_paper_odds(PaperOdds::Hidden);
        }
        // A game that comes from a log or a grid has answers but no save yet.
        if has_answers(live) && (hides_odds || !is_saved) {
            live.save();
        }
        Self::default()
    }

    fn change(&mut self, change: PaperChange, live: &mut LiveGame) -> PaperOutcome {
        match change {
            PaperChange::Answers(chart) => return self.mark(&chart, live),
            PaperChange::Undo => return self.undo(live),
            PaperChange::End | PaperChange::ShowOdds(_) if live.record.is_finished() => {
                return Err("the game is over".into());
            }
            PaperChange::End | PaperChange::NewGame if !has_answers(live) => {
                return Err("this game has no answer yet".into());
            }
            PaperChange::End => live.revise(ended(live.game())),
            PaperChange::NewGame => self.begin_another(live),
            PaperChange::ShowOdds(shows) => {
                let odds = if shows { PaperOdds::Shown } else { PaperOdds::Hidden };
                live.record.set_paper_odds(odds);
                if has_answers(live) {
                    live.save();
                }
            }
        }
        Ok(None)
    }

    /// Replaces the answers with this chart's.
    fn mark(&mut self, chart: &Chart, live: &mut LiveGame) -> PaperOutcome {
        let before = live.game().clone();
        let old = before.chart(Side::Second);
        let was_ended = before.resigner().is_some();
        if was_ended && chart.reports().len() > old.reports().len() {
            return Err("the game is over; undo carries it on".into());
        }
        // This is a new game's first answer, so the previous game is now over for good.
        if let Some(last) = self.previous_game.take() {
            if !last.is_finished() {
                live.request(Request::Save(Box::new(Record { game: ended(&last.game), ..*last })));
            }
            live.request(Request::Begin { file: None, record: Box::new(live.record.clone()) });
        }
        if live.record.paper_odds() == Some(PaperOdds::Unasked) {
            live.record.set_paper_odds(PaperOdds::Hidden);
        }
        // The answers that were copied from a grid have no order. Count those that are still there.
        let unordered = &old.reports()[..before.unordered_shots()];
        let unordered = unordered.iter().filter(|report| chart.is_tried(report.square)).count();
        let mut game = Game::on_paper(chart, unordered);
        // The review does not judge shots that were aimed on the strength of a wrong answer.
        let misled = before.misled.iter().chain(shots_after_correction(old, chart));
        game.misled = misled.filter(|&square| chart.is_tried(square)).collect();
        live.revise(if was_ended { ended(&game) } else { game });
        Ok(describe_changes(old, chart))
    }

    fn undo(&mut self, live: &mut LiveGame) -> PaperOutcome {
        if let Some(record) = self.previous_game.take() {
            live.record = *record;
            live.tell(SessionEvent::Began);
            live.save();
            return Ok(None);
        }
        let mut game = live.game().clone();
        if game.take_back_resignation().is_some() {
            live.revise(game);
            return Ok(None);
        }
        let kept = game.shots().len().checked_sub(1).ok_or("there is no answer to take back")?;
        self.mark(&game.chart(Side::Second).rewound(kept), live)
    }

    /// Shows a new game, but asks for no new file until [`Self::mark`] has its first answer.
    fn begin_another(&mut self, live: &mut LiveGame) {
        let last = live.record.clone();
        let (odds, name) = (last.paper_odds().unwrap_or_default(), last.names[Side::First].clone());
        let game = Game::on_paper(&Chart::new(last.rules()), 0);
        live.record = Record::on_paper(game, odds, Some(name));
        live.last_saved = None;
        live.tell(SessionEvent::Began);
        self.previous_game = Some(Box::new(last));
    }
}

fn has_answers(live: &LiveGame) -> bool {
    !live.game().shots().is_empty()
}

/// The game, ended by resignation unless it is already won.
fn ended(game: &Game) -> Game {
    let mut game = game.clone();
    let _ = game.resign(Side::First);
    game
}

/// The shots that were fired after the first answer that the new chart changes or takes out.
fn shots_after_correction(old: &Chart, new: &Chart) -> Vec<Square> {
    let Some(wrong) = old.reports().iter().position(|it| !new.reports().contains(it)) else {
        return Vec::new();
    };
    let later = new.reports().iter().skip(wrong).map(|report| report.square);
    later.filter(|&square| square != old.reports()[wrong].square).collect()
}

/// What differs between two charts, as in `Marked E5 miss.`
fn describe_changes(old: &Chart, new: &Chart) -> Option<String> {
    let is_gone = |report: &&Report| !new.is_tried(report.square);
    let gone: Vec<_> = old.reports().iter().filter(is_gone).collect();
    let marked: Vec<_> = new.reports().iter().filter(|it| !old.reports().contains(it)).collect();
    let said = [("Took back", gone), ("Marked", marked)].into_iter();
    let sentences = said.filter(|(_, reports)| !reports.is_empty());
    let sentences = sentences.map(|(verb, reports)| format!("{verb} {}.", wording::list(reports)));
    sentences.reduce(|one, other| format!("{one} {other}"))
}
