//! Telling the player what has changed in a game since the last prompt.

use super::boards::{self, Boards};
use super::{Plain, spoken};
use crate::game::{Outcome, Shot};
use crate::network::Directions;
use crate::session::record::Record;
use crate::session::{LinkStatus, Network, Session, SessionEvent, Stage, Wait, wording};

/// This many empty lines are enough to scroll a fleet off the screen before the other player looks.
pub(super) const PRIVACY_LINES: usize = 60;

/// Remembers what has been said in this game, so that only news is told.
#[derive(Default)]
pub(super) struct Narrator {
    /// The stage that was last described.
    stage: Option<Stage>,
    /// Whether a fleet was typed or printed since placing began.
    pub(super) has_shown_fleet: bool,
    /// Whether the link was down when it was last described.
    was_cut_off: bool,
    invitation: SaidOnce,
    introduction: SaidOnce,
    link_trouble: SaidOnce,
    result: SaidOnce,
    survivors: SaidOnce,
    verification: SaidOnce,
    rematch: SaidOnce,
}

/// Something that is said again only when it changes.
#[derive(Default)]
struct SaidOnce(Option<String>);

impl SaidOnce {
    /// Takes the text as it is now, and returns it if it is news.
    fn update(&mut self, now: Option<String>) -> Option<String> {
        let is_new = self.0 != now;
        self.0.clone_from(&now);
        now.filter(|_| is_new)
    }
}

impl Narrator {
    /// The lines that tell of these events, and of any change of stage.
    pub(super) fn describe(
        &mut self,
        events: &[SessionEvent],
        session: &Session,
        plain: &Plain,
    ) -> Vec<String> {
        let (record, stage) = (session.record(), session.stage());
        // The session holds only the latest game, so events of an earlier one cannot be described.
        let began = events.iter().rposition(|event| *event == SessionEvent::Began);
        if began.is_some() {
            *self = Self::default();
        }
        let events = &events[began.unwrap_or(0)..];

        let mut lines = Vec::from_iter(self.opening(session));
        if began.is_some() && !record.is_finished() {
            let score = wording::match_score(record);
            lines.extend(score.map(|score| format!("Match so far: {score}.")));
        }
        lines.extend(events.iter().filter_map(|event| tell(event, session, plain.boards)));
        lines.extend(self.describe_link(session));
        let has_shots = events.iter().any(|event| matches!(event, SessionEvent::Shot(_)));
        if self.stage != Some(stage) || has_shots {
            let was_placing = matches!(self.stage.replace(stage), Some(Stage::Placing(_)));
            if was_placing && record.is_hot_seat() && std::mem::take(&mut self.has_shown_fleet) {
                lines.push("\n".repeat(PRIVACY_LINES));
            }
            lines.extend(scene(session, plain));
        }
        // A network game is over only once the other side has revealed its fleet. That usually
        // takes no time, so the result is told earlier only if the link is in trouble.
        let is_unsettled = stage == Stage::Waiting(Wait::Reveal) && self.link_trouble.0.is_some();
        if stage == Stage::Over || is_unsettled {
            lines.extend(self.result.update(Some(result(record))));
            if plain.boards == Boards::WhenAsked && stage == Stage::Over {
                let survivors = record.sides().map(|side| spoken::survivors(record, side));
                let survivors =
                    survivors.into_iter().flatten().reduce(|all, more| all + "\n" + &more);
                lines.extend(self.survivors.update(survivors));
            }
            lines.extend(self.verification.update(wording::verification(record)));
        }
        lines.extend(self.rematch.update(wording::rematch(session)));
        lines
    }

    /// The invitation while a host waits for a friend, and afterwards who plays whom.
    fn opening(&mut self, session: &Session) -> Option<String> {
        if session.stage() == Stage::Waiting(Wait::Meeting) {
            self.invitation.update(session.network().and_then(Network::directions).map(invitation))
        } else {
            self.introduction.update(Some(introduction(session.record())))
        }
    }

    fn describe_link(&mut self, session: &Session) -> Option<String> {
        let trouble = wording::link_trouble(session);
        let is_in_step = session.network().map(Network::status) == Some(LinkStatus::InStep);
        let is_back = self.was_cut_off && is_in_step;
        self.was_cut_off = trouble.is_some() && !is_in_step;
        self.link_trouble.update(trouble).or(is_back.then(|| "Connected.".into()))
    }
}

fn tell(event: &SessionEvent, session: &Session, boards: Boards) -> Option<String> {
    let record = session.record();
    match event {
        SessionEvent::Shot(shot) => Some(tell_shot(shot, record, boards)),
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
fn tell_shot(shot: &Shot, record: &Record, boards: Boards) -> String {
    let mut told = wording::shot(record, spoken::listener(record), shot);
    let Outcome::Sunk { span, .. } = shot.report.outcome else { return told };
    if let Some(span) = span.filter(|_| boards == Boards::WhenAsked) {
        told += &format!(" It lay at {}.", span.in_words());
    }
    if !record.game.is_solo() && record.you() != Some(shot.by.other()) {
        let answer = wording::answer(&shot.report);
        told += &format!(" {}", wording::quote(record, shot.by.other(), &answer));
    }
    told
}

/// The boards, or the instructions, that open a stage.
fn scene(session: &Session, plain: &Plain) -> Option<String> {
    let (record, letters) = (session.record(), plain.preferences.letters);
    Some(match session.stage() {
        Stage::CatchingUp => {
            let missed = wording::missed_moves(session).join("\n");
            format!("{}\n{missed}", wording::save_is_behind(record))
        }
        Stage::Placing(side) => wording::sentence(&wording::place_your_fleet(record, side)),
        Stage::Handover(to) => format!("\nPass the keyboard to {}.", record.names[to]),
        _ if plain.boards == Boards::WhenAsked => return None,
        Stage::Aiming(side) => format!("\n{}\n", boards::in_play(record, side, letters)),
        Stage::Over => format!("\n{}\n", boards::revealed(record, &record.game, letters)),
        Stage::Approving | Stage::Waiting(_) | Stage::ChallengeMade(_) => return None,
    })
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
