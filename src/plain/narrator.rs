//! Saying what has happened in a game since the last time.

use super::boards::{self, Boards};
use super::spoken;
use crate::game::{Letters, Outcome, Shot};
use crate::network::Directions;
use crate::session::record::Record;
use crate::session::{LinkStatus, Network, Session, SessionEvent, Stage, Wait, wording};

/// Enough to scroll a fleet off the screen before the other player looks.
pub(super) const PRIVACY_LINES: usize = 60;

pub(super) struct Narrator {
    boards: Boards,
    letters: Letters,
    stage: Option<Stage>,
    /// Whether a fleet was typed or printed since placing began.
    pub(super) has_shown_fleet: bool,
    said: Said,
    was_cut_off: bool,
}

/// The last text of each kind that was printed in this game.
#[derive(Default)]
struct Said {
    invite: SaidOnce,
    introduction: SaidOnce,
    trouble: SaidOnce,
    result: SaidOnce,
    survivors: SaidOnce,
    verification: SaidOnce,
    rematch: SaidOnce,
}

/// Something that is said again only when it changes.
#[derive(Default)]
struct SaidOnce(Option<String>);

impl SaidOnce {
    fn update(&mut self, now: Option<String>) -> Option<String> {
        let is_new = self.0 != now;
        self.0.clone_from(&now);
        now.filter(|_| is_new)
    }
}

impl Narrator {
    pub(super) fn new(boards: Boards, letters: Letters) -> Self {
        let said = Said::default();
        Self { boards, letters, stage: None, has_shown_fleet: false, said, was_cut_off: false }
    }

    pub(super) fn describe(&mut self, events: &[SessionEvent], session: &Session) -> Vec<String> {
        let (record, stage) = (session.record(), session.stage());
        // Events from before the latest game began can no longer be put into words.
        let began = events.iter().rposition(|event| *event == SessionEvent::Began);
        if began.is_some() {
            *self = Self::new(self.boards, self.letters);
        }
        let events = &events[began.unwrap_or(0)..];

        let mut lines = Vec::from_iter(self.opening(session));
        if began.is_some() && !record.is_finished() {
            let score = wording::match_score(record);
            lines.extend(score.map(|score| format!("Match so far: {score}.")));
        }
        lines.extend(events.iter().filter_map(|event| self.tell(event, session)));
        lines.extend(self.describe_link(session));
        let has_shots = events.iter().any(|event| matches!(event, SessionEvent::Shot(_)));
        if self.stage != Some(stage) || has_shots {
            let was_placing = matches!(self.stage.replace(stage), Some(Stage::Placing(_)));
            if was_placing && record.is_hot_seat() && std::mem::take(&mut self.has_shown_fleet) {
                lines.push("\n".repeat(PRIVACY_LINES));
            }
            lines.extend(self.scene(session));
        }
        // The other side's fleet usually arrives at once, so the wait is mentioned only if the link
        // is in trouble.
        let is_unsettled = stage == Stage::Waiting(Wait::Reveal) && self.said.trouble.0.is_some();
        if stage == Stage::Over || is_unsettled {
            lines.extend(self.said.result.update(Some(result(record))));
            let survivors = record.sides().map(|side| spoken::survivors(record, side));
            let survivors = survivors.into_iter().flatten().collect::<Vec<_>>().join("\n");
            let is_wanted =
                self.boards == Boards::WhenAsked && stage == Stage::Over && !survivors.is_empty();
            lines.extend(self.said.survivors.update(is_wanted.then_some(survivors)));
            lines.extend(self.said.verification.update(wording::verification(record)));
        }
        lines.extend(self.said.rematch.update(wording::rematch(session)));
        lines
    }

    fn opening(&mut self, session: &Session) -> Option<String> {
        if session.stage() == Stage::Waiting(Wait::Meeting) {
            self.said.invite.update(session.network().and_then(Network::directions).map(invitation))
        } else {
            self.said.introduction.update(Some(introduction(session.record())))
        }
    }

    fn tell(&self, event: &SessionEvent, session: &Session) -> Option<String> {
        let record = session.record();
        match event {
            SessionEvent::Shot(shot) => Some(self.tell_shot(shot, record)),
            SessionEvent::TookHint(side) => Some(wording::took_hint(record, *side)),
            SessionEvent::Said { by, line } => {
                let is_unsent = *by == record.side() && session.network()?.unsent_lines() > 0;
                let note = if is_unsent { wording::unsent(session) } else { "" };
                Some(wording::said(record, *by, line) + note)
            }
            SessionEvent::Notice(cause) => Some(wording::sentence(cause)),
            _ => None,
        }
    }

    /// A shot as a sentence. When boards are not printed, a sinking also lists the ship's squares.
    /// An opponent who loses a ship then announces it.
    fn tell_shot(&self, shot: &Shot, record: &Record) -> String {
        let mut told = wording::shot(record, spoken::reader(record), shot);
        let Outcome::Sunk { span, .. } = shot.report.outcome else { return told };
        if let Some(span) = span.filter(|_| self.boards == Boards::WhenAsked) {
            told += &format!(" It lay at {}.", span.in_words());
        }
        if !record.game.is_solo() && record.you() != Some(shot.by.other()) {
            let answer = wording::answer(&shot.report);
            told += &format!(" {}", wording::quote(record, shot.by.other(), &answer));
        }
        told
    }

    fn describe_link(&mut self, session: &Session) -> Option<String> {
        let trouble = wording::link_trouble(session);
        let is_in_step = session.network().map(Network::status) == Some(LinkStatus::InStep);
        let is_back = self.was_cut_off && is_in_step;
        self.was_cut_off = trouble.is_some() && !is_in_step;
        self.said.trouble.update(trouble).or(is_back.then(|| "Connected.".into()))
    }

    fn scene(&self, session: &Session) -> Option<String> {
        let record = session.record();
        let boards = match session.stage() {
            Stage::CatchingUp => {
                let missed = wording::missed_moves(session).join("\n");
                return Some(format!("{}\n{missed}", wording::save_is_behind(record)));
            }
            Stage::Placing(side) => {
                return Some(wording::sentence(&wording::place_your_fleet(record, side)));
            }
            Stage::Handover(to) => {
                return Some(format!("\nPass the keyboard to {}.", record.names[to]));
            }
            _ if self.boards == Boards::WhenAsked => return None,
            Stage::Aiming(side) => boards::in_play(record, side, self.letters),
            Stage::Over => boards::revealed(record, &record.game, self.letters),
            Stage::Approving | Stage::Waiting(_) | Stage::ChallengeMade(_) => {
                return None;
            }
        };
        Some(format!("\n{boards}\n"))
    }
}

fn invitation(directions: &Directions) -> String {
    let Directions { command, notes, .. } = directions.clone();
    [vec!["Your friend runs:".into(), command], notes].concat().join("\n")
}

fn introduction(record: &Record) -> String {
    let mut lines = vec![wording::sentence(&wording::matchup(record))];
    lines.extend(wording::hosts_rules(record).unwrap_or_default());
    lines.extend(record.attempt().map(wording::attempt_goal));
    lines.extend(wording::studied(record));
    lines.join("\n")
}

fn result(record: &Record) -> String {
    let mut lines = Vec::from_iter(wording::ending(record));
    lines.extend(record.shooters().map(|side| wording::score(record, side)));
    lines.join("\n")
}
