//! Playing a session by prompts, until the player quits.

use anyhow::{Result, bail};
use rand::Rng;

use super::command::{self, Command};
use super::console::{Quit, Typed};
use super::narrator::Narrator;
use super::placement::Placement;
use super::{Plain, boards};
use crate::game::{Side, Square, text};
use crate::layout::Mode;
use crate::odds::Odds;
use crate::peer::Role;
use crate::session::{LinkState, Plan, Session, Stage};
use crate::words;

struct Table<'a> {
    plain: &'a mut Plain,
    session: Session,
    narrator: Narrator,
    placement: Option<Placement>,
    layout: Option<Mode>,
}

/// What to say to a line, or why it was refused.
type Answer = Result<Option<String>, String>;

pub(super) fn play(Plan { record, file, layout }: Plan, plain: &mut Plain) -> Result<()> {
    let session = Session::new(record, file, plain.preferences.learning);
    let narrator = Narrator::new(&session, plain.shows_boards, plain.console.is_interactive());
    let mut table = Table { plain, session, narrator, placement: None, layout };
    let mut last_prompt = None;
    loop {
        let has_news = table.catch_up()?;
        let prompt = table.prompt();
        if has_news || prompt != last_prompt {
            prompt.iter().try_for_each(|prompt| table.plain.console.say(prompt))?;
        }
        last_prompt = prompt;
        if table.is_time_for_line() {
            if let Some(line) = table.plain.console.take()? {
                table.answer(&line)?;
            }
            last_prompt = None;
        } else {
            let wants_line = table.plain.console.is_interactive() || !table.is_reply_due();
            table.plain.console.wait(Some(&mut table.session), wants_line)?;
        }
    }
}

impl Table<'_> {
    /// Lets everything happen that needs no player, and tells of it.
    fn catch_up(&mut self) -> Result<bool> {
        let Plain { console, dice, .. } = self.plain;
        console.settle(&mut self.session)?;
        if let Err(error) = self.session.lay_out(&mut self.layout, dice) {
            console.say(words::sentence(&error))?;
        }
        console.settle(&mut self.session)?;
        if let Some(cause) = self.session.failure() {
            bail!("{cause}");
        }
        let news = self.narrator.news(&self.session);
        news.iter().try_for_each(|line| console.say(line))?;
        if matches!(self.session.stage(), Stage::Placing(_)) && self.placement.is_none() {
            let placement = self.placement.insert(Placement::new(self.session.game().rules()));
            if self.plain.shows_boards {
                self.plain.console.say(placement.board())?;
            }
        }
        Ok(!news.is_empty())
    }

    fn prompt(&self) -> Option<String> {
        let record = self.session.record();
        match self.session.stage() {
            Stage::Placing(_) => self.placement.as_ref().map(Placement::prompt),
            Stage::Aiming(side) => {
                Some(format!("{} Where do you fire?", words::your_turn(record, side)))
            }
            Stage::Over if self.session.we_want_rematch() => None,
            Stage::Over => Some("Type p to play again, or q to quit.".into()),
            Stage::Meeting => Some("Waiting for the other player. Type quit to cancel.".into()),
            Stage::Waiting if self.session.link_state() == Some(LinkState::InStep) => {
                (!self.is_reply_due()).then(|| format!("Waiting for {}...", record.opponent_name()))
            }
            Stage::Waiting | Stage::Verifying => None,
        }
    }

    /// Whether the other machine owes an answer that it gives without its player.
    fn is_reply_due(&self) -> bool {
        let Some(remote) = self.session.record().remote() else { return false };
        let is_owed = remote.aimed.is_some() || self.session.stage() == Stage::Verifying;
        let is_calling =
            remote.invitation.role == Role::Guest && self.session.stage() == Stage::Meeting;
        is_calling || (is_owed && self.session.link_state() == Some(LinkState::InStep))
    }

    /// A script's moves may come early, and are held until their turn. Its end is held for as long
    /// as the other side may still finish the game.
    fn is_time_for_line(&self) -> bool {
        let is_waiting = match self.session.stage() {
            Stage::Meeting | Stage::Waiting | Stage::Verifying => true,
            Stage::Over => self.session.we_want_rematch(),
            Stage::Placing(_) | Stage::Aiming(_) => false,
        };
        match self.plain.console.peek() {
            None => false,
            Some(_) if !is_waiting || self.plain.console.is_interactive() => true,
            Some(Typed::Line(line)) => {
                matches!(Command::parse(line), Some(Command::Quit | Command::Help))
            }
            Some(Typed::Bad(_)) => true,
            Some(Typed::End) => self.session.link_state() != Some(LinkState::InStep),
        }
    }

    fn answer(&mut self, line: &str) -> Result<()> {
        let side = self.session.record().you().unwrap_or(self.narrator.seated);
        let answer = match (Command::parse(line), self.session.stage()) {
            (Some(Command::Help), _) => Ok(Some(self.help())),
            (Some(Command::Board), _) => Ok(Some(self.boards(side))),
            (Some(Command::Hint), Stage::Aiming(_)) => self.hint(side),
            (Some(Command::Resign), _) if self.session.can_resign() => {
                self.session.resign(side);
                Ok(None)
            }
            (None | Some(Command::Undo), Stage::Placing(_)) => self.place(line),
            (Some(_), _) => Err(format!("\"{}\" does nothing just now", text::excerpt(line))),
            (None, Stage::Over) => self.play_again(line)?,
            (None, _) => self.fire(line),
        };
        let reply = answer.unwrap_or_else(|cause| Some(words::sentence(&cause)));
        reply.into_iter().try_for_each(|reply| self.plain.console.say(reply))
    }

    fn help(&self) -> String {
        format!("{}\n{}", words::rules(self.session.game().rules()).join("\n"), command::HELP)
    }

    fn boards(&self, side: Side) -> String {
        match (self.session.stage(), &self.placement) {
            (Stage::Placing(_), Some(placement)) => placement.board(),
            (Stage::Over, _) => boards::revealed(self.session.record(), self.session.game()),
            _ => boards::both(self.session.game(), side),
        }
    }

    fn hint(&mut self, side: Side) -> Answer {
        let odds =
            Odds::of(self.session.game().chart(side.other())).map_err(|error| error.to_string())?;
        self.session.note_hint(side);
        Ok(Some(words::sentence(&words::best_shot(&odds))))
    }

    fn place(&mut self, line: &str) -> Answer {
        let Some(placement) = &mut self.placement else { return Ok(None) };
        if Command::parse(line) == Some(Command::Undo) {
            placement.undo()?;
        } else if let Some(fleet) = placement.take(line, &mut self.plain.dice)? {
            self.session.place(fleet);
            self.placement = None;
            return Ok(None);
        }
        let is_private = self.session.record().is_hot_seat();
        Ok((self.plain.shows_boards && !is_private).then(|| placement.board()))
    }

    fn fire(&mut self, line: &str) -> Answer {
        let square = line.parse::<Square>().map_err(|error| error.to_string())?;
        self.session.fire(square).map(|()| None).map_err(|declined| declined.to_string())
    }

    fn play_again(&mut self, line: &str) -> Result<Answer> {
        match text::fold(line).as_str() {
            "p" | "play" | "y" | "yes" | "rematch" => {
                self.session.rematch(self.plain.dice.next_u64(), self.plain.preferences.learning);
                Ok(Ok(None))
            }
            "n" | "no" => bail!(Quit),
            _ => Ok(Ok(Some(command::not_a_choice(line)))),
        }
    }
}
