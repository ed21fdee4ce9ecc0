//! Saying what has happened in a game since the last time.

use super::boards::{self, Boards};
use crate::game::Side;
use crate::play::record::Record;
use crate::play::session::{LinkState, Session, Stage};
use crate::play::wording;

/// Enough to scroll a fleet off the screen before the other player looks.
const PRIVACY_LINES: usize = 60;

/// One for each game of a session.
pub(super) struct Narrator {
    boards: Boards,
    stage: Option<Stage>,
    shots_told: usize,
    /// Who has the keyboard.
    pub(super) seated: Side,
    /// Whether their fleet was typed or printed since they sat down.
    pub(super) has_shown_fleet: bool,
    invite: Topic,
    introduction: Topic,
    trouble: Topic,
    result: Topic,
    rematch: Topic,
}

/// Something that is said again only when it changes.
#[derive(Default)]
struct Topic(Option<String>);

impl Topic {
    fn update(&mut self, now: Option<String>) -> Option<String> {
        let is_new = self.0 != now;
        self.0.clone_from(&now);
        now.filter(|_| is_new)
    }
}

impl Narrator {
    pub(super) fn new(record: &Record, shots_told: usize, boards: Boards) -> Self {
        Self {
            boards,
            stage: None,
            shots_told,
            seated: record.side(),
            has_shown_fleet: false,
            invite: Topic::default(),
            introduction: Topic::default(),
            trouble: Topic::default(),
            result: Topic::default(),
            rematch: Topic::default(),
        }
    }

    pub(super) fn news(&mut self, session: &Session) -> Vec<String> {
        let (record, stage) = (session.record(), session.stage());
        let mut lines = Vec::new();
        if stage == Stage::Meeting {
            let invite = session.invite().map(|command| format!("Your friend runs:\n{command}"));
            lines.extend(self.invite.update(invite));
        } else {
            lines.extend(self.introduction.update(Some(introduction(record))));
        }

        let shots = &record.game.shots()[self.shots_told..];
        lines.extend(shots.iter().map(|shot| wording::shot(record, Some(self.seated), shot)));
        self.shots_told += shots.len();

        if self.trouble.0.is_some() && session.link_state() == Some(LinkState::InStep) {
            lines.push("Connected.".into());
        }
        lines.extend(self.trouble.update(wording::link_trouble(session)));
        if self.stage != Some(stage) || !shots.is_empty() {
            self.stage = Some(stage);
            lines.extend(self.handover(record, stage));
            lines.extend(self.scene(record, stage));
        }
        lines.extend(self.result.update((stage == Stage::Over).then(|| result(record))));
        lines.extend(self.rematch.update(wording::rematch(session)));
        lines
    }

    fn handover(&mut self, record: &Record, stage: Stage) -> Option<String> {
        let (Stage::Placing(side) | Stage::Aiming(side)) = stage else { return None };
        if side == self.seated {
            return None;
        }
        let gap = "\n".repeat(if self.has_shown_fleet { PRIVACY_LINES } else { 1 });
        self.seated = side;
        self.has_shown_fleet = false;
        Some(format!("{gap}Pass the keyboard to {}.", record.names[side]))
    }

    fn scene(&self, record: &Record, stage: Stage) -> Option<String> {
        let boards = match stage {
            Stage::Placing(side) => {
                return Some(wording::sentence(&wording::place_your_fleet(record, side)));
            }
            _ if self.boards == Boards::WhenAsked => return None,
            Stage::Aiming(side) if record.is_hot_seat() => {
                boards::enemy(&record.game, side).join("\n")
            }
            Stage::Aiming(side) => boards::both(&record.game, side),
            Stage::Over => boards::revealed(record, &record.game),
            Stage::Meeting | Stage::Waiting | Stage::Verifying => return None,
        };
        Some(format!("\n{boards}\n"))
    }
}

fn introduction(record: &Record) -> String {
    let mut lines = vec![wording::sentence(&wording::matchup(record))];
    lines.extend(wording::studied(record));
    lines.join("\n")
}

fn result(record: &Record) -> String {
    let mut lines = Vec::from_iter(wording::ending(record));
    lines.extend(record.sides().map(|side| wording::score(record, side)));
    lines.extend(wording::verification(record));
    lines.join("\n")
}
