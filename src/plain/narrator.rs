//! Saying what has happened in a session since the last time.

use super::boards;
use crate::game::Side;
use crate::session::{LinkState, Session, Stage};
use crate::words;

/// Enough to scroll a typed fleet off the screen before the other player looks.
const PRIVACY_LINES: usize = 60;

pub(super) struct Narrator {
    shows_boards: bool,
    hides_typing: bool,
    stage: Option<Stage>,
    shots_told: usize,
    has_introduced: bool,
    /// Who has the keyboard.
    pub(super) seated: Side,
    invite: Option<String>,
    trouble: Option<String>,
    rematch: Option<String>,
}

impl Narrator {
    pub(super) fn new(session: &Session, shows_boards: bool, is_interactive: bool) -> Self {
        Self {
            shows_boards,
            hides_typing: is_interactive,
            stage: None,
            shots_told: session.game().shots().len(),
            has_introduced: false,
            seated: session.record().side(),
            invite: None,
            trouble: None,
            rematch: None,
        }
    }

    pub(super) fn news(&mut self, session: &Session) -> Vec<String> {
        let (record, stage) = (session.record(), session.stage());
        let mut lines = Vec::new();
        let invite = session.invite().filter(|_| stage == Stage::Meeting);
        lines.extend(changed(
            &mut self.invite,
            invite.map(|command| format!("Your friend runs:\n{command}")),
        ));

        let was = self.stage.replace(stage);
        if was == Some(Stage::Over) && stage != Stage::Over {
            (self.shots_told, self.has_introduced) = (0, false);
        }
        if stage != Stage::Meeting && !std::mem::replace(&mut self.has_introduced, true) {
            self.seated = record.side();
            lines.push(words::sentence(&words::matchup(record)));
            lines.extend(words::studied(record));
        }
        let shots = &record.game.shots()[self.shots_told..];
        let reader = record.you().unwrap_or(self.seated);
        lines.extend(shots.iter().map(|shot| words::shot(record, Some(reader), shot)));
        self.shots_told += shots.len();

        let was_troubled = self.trouble.is_some();
        lines.extend(changed(&mut self.trouble, words::link_trouble(session)));
        if was_troubled && session.link_state() == Some(LinkState::InStep) {
            lines.push("Connected.".into());
        }
        if was != Some(stage) || !shots.is_empty() {
            self.set_scene(session, was, &mut lines);
        }
        lines.extend(changed(&mut self.rematch, words::rematch(session)));
        lines
    }

    fn set_scene(&mut self, session: &Session, was: Option<Stage>, lines: &mut Vec<String>) {
        let (record, game) = (session.record(), session.game());
        if let Stage::Placing(side) | Stage::Aiming(side) = session.stage()
            && std::mem::replace(&mut self.seated, side) != side
            && record.is_hot_seat()
        {
            if self.hides_typing && matches!(was, Some(Stage::Placing(_))) {
                lines.push("\n".repeat(PRIVACY_LINES));
            }
            lines.push(format!("\nPass the keyboard to {}.", record.names[side]));
        }
        match session.stage() {
            Stage::Placing(side) => {
                lines.push(words::sentence(&words::place_your_fleet(record, side)))
            }
            Stage::Aiming(side) if self.shows_boards => {
                let boards = match record.you() {
                    Some(_) => boards::both(game, side),
                    None => boards::enemy(game, side).join("\n"),
                };
                lines.push(format!("\n{boards}\n"));
            }
            Stage::Over => {
                lines.extend(
                    self.shows_boards.then(|| format!("\n{}\n", boards::revealed(record, game))),
                );
                lines.extend(words::ending(record));
                lines.extend(
                    [record.side(), record.side().other()].map(|side| words::score(record, side)),
                );
                lines.extend(words::verification(record));
            }
            Stage::Meeting | Stage::Aiming(_) | Stage::Waiting | Stage::Verifying => {}
        }
    }
}

/// Remembers a line, and returns it if it is new.
fn changed(last: &mut Option<String>, now: Option<String>) -> Option<String> {
    let is_new = *last != now;
    last.clone_from(&now);
    now.filter(|_| is_new)
}
