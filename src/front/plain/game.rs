//! Playing a session by prompts, until the player quits.

use anyhow::{Result, bail};
use rand::Rng;

use super::Plain;
use super::boards::{self, Boards};
use super::command::{self, PlainCommand};
use super::console::{Quit, Reading, Typed};
use super::narrator::Narrator;
use super::placement::PlainPlacement;
use crate::game::{Side, Square, text};
use crate::layout;
use crate::odds::Odds;
use crate::play::link_protocol::Seat;
use crate::play::session::{
    LinkStatus, Network, Outage, Plan, Rematch, Session, SessionEvent, Stage, Wait,
};
use crate::play::wording;

struct PlainGame<'a> {
    plain: &'a mut Plain,
    session: Session,
    narrator: Narrator,
    placement: Option<PlainPlacement>,
}

/// What to say to a line, if anything, or why it was refused.
type Response = Result<Option<String>, String>;

pub(super) fn play(plan: Plan, plain: &mut Plain) -> Result<()> {
    let session = Session::new(plan, &plain.preferences);
    let narrator = Narrator::new(plain.boards);
    let mut game = PlainGame { plain, session, narrator, placement: None };
    let mut last_prompt = None;
    loop {
        let news = game.catch_up()?;
        let prompt = game.prompt();
        game.plain.console.say_all(&news)?;
        if !news.is_empty() || prompt != last_prompt {
            game.plain.console.say_all(&prompt)?;
        }
        last_prompt = prompt;
        if game.is_time_for_line() {
            if let Some(line) = game.plain.console.take()? {
                game.respond(&line)?;
            }
            last_prompt = None;
        } else {
            let reading = game.reading();
            game.plain.console.wait(Some(&mut game.session), reading)?;
        }
    }
}

impl PlainGame<'_> {
    /// Lets everything happen that needs no player, and returns what there is to tell of it.
    fn catch_up(&mut self) -> Result<Vec<String>> {
        let Plain { console, rng, boards, .. } = self.plain;
        console.serve(&mut self.session);
        while let Stage::Waiting(Wait::Layout(mode)) = self.session.stage() {
            self.session.lay_out(layout::suggest(self.session.game().rules(), mode, rng));
            console.serve(&mut self.session);
        }
        // The narrator scrolls any secret away, so a handover needs no key.
        self.session.take_seat();
        let events = self.session.take_events();
        for event in &events {
            match event {
                SessionEvent::Began => self.placement = None,
                SessionEvent::Failed(cause) => bail!("{cause}"),
                _ => {}
            }
        }
        let mut news = self.narrator.news(&events, &self.session);
        if matches!(self.session.stage(), Stage::Placing(_)) && self.placement.is_none() {
            let placement = self.placement.insert(PlainPlacement::new(self.session.game().rules()));
            news.extend((*boards == Boards::EachRound).then(|| placement.board()));
        }
        Ok(news)
    }

    fn prompt(&self) -> Option<String> {
        let record = self.session.record();
        match self.session.stage() {
            Stage::Placing(_) => self.placement.as_ref().map(PlainPlacement::prompt),
            Stage::Aiming(side) => {
                Some(format!("{} Where do you fire?", wording::your_turn(record, side)))
            }
            Stage::Over if self.session.rematch_offer() == Rematch::WeAsked => None,
            Stage::Over if self.session.can_rematch() => {
                Some("Type p to play again, or q to quit.".into())
            }
            Stage::Over => Some("Type q to quit.".into()),
            Stage::Waiting(Wait::Meeting) => {
                Some("Waiting for the other player. Type quit to cancel.".into())
            }
            Stage::Waiting(Wait::Fleet | Wait::Shot) if self.session.network().is_some() => {
                Some(format!("Waiting for {}...", record.opponent_name()))
            }
            Stage::Waiting(_) | Stage::Handover(_) => None,
        }
    }

    fn link(&self) -> Option<LinkStatus> {
        self.session.network().map(Network::status)
    }

    fn is_in_step(&self) -> bool {
        self.link() == Some(LinkStatus::InStep)
    }

    /// Whether the other machine owes an answer that it gives without its player.
    fn is_reply_due(&self) -> bool {
        let Some(remote) = self.session.record().remote() else { return false };
        match self.session.stage() {
            Stage::Waiting(Wait::Meeting) => remote.invitation.seat == Seat::Guest,
            Stage::Waiting(Wait::Report | Wait::Reveal) => self.is_in_step(),
            _ => false,
        }
    }

    /// A script is not read while a reply is due, or its end could cut the game short. Once the
    /// other player has left, it is read on, to see whether there is anything left to wait for.
    fn reading(&self) -> Reading {
        match self.link() {
            _ if self.plain.console.is_interactive() => Reading::NextLine,
            _ if self.is_reply_due() => Reading::Nothing,
            Some(LinkStatus::Down(Outage::Left)) => Reading::Ahead,
            _ => Reading::NextLine,
        }
    }

    /// A script's moves may come early, and are held until their turn. Its end is held for as long
    /// as the other side may still finish the game.
    fn is_time_for_line(&self) -> bool {
        let is_waiting = match self.session.stage() {
            Stage::Waiting(_) | Stage::Handover(_) => true,
            Stage::Over => self.session.rematch_offer() == Rematch::WeAsked,
            Stage::Placing(_) | Stage::Aiming(_) => false,
        };
        match self.plain.console.peek() {
            None => false,
            Some(_) if !is_waiting || self.plain.console.is_interactive() => true,
            Some(Typed::Line(line)) => PlainCommand::parse(line) == Some(PlainCommand::Help),
            Some(Typed::Bad(_) | Typed::Quit) => true,
            Some(Typed::End) => !self.is_in_step(),
        }
    }

    fn respond(&mut self, line: &str) -> Result<()> {
        let side = self.session.player();
        let response = match (PlainCommand::parse(line), self.session.stage()) {
            (Some(PlainCommand::Help), _) => Ok(Some(self.help())),
            (Some(PlainCommand::Board), _) => Ok(Some(self.boards(side))),
            (Some(PlainCommand::Hint), Stage::Aiming(_)) => self.hint(side),
            (Some(PlainCommand::Resign), _) if self.session.can_resign() => {
                self.session.resign();
                Ok(None)
            }
            (None | Some(PlainCommand::Undo), Stage::Placing(_)) => self.place(line),
            (Some(_), _) => Err(format!("\"{}\" does nothing just now", text::excerpt(line))),
            (None, Stage::Over) => Ok(self.play_again(line)?),
            (None, _) => self.fire(line),
        };
        self.plain.console.say_all(response.unwrap_or_else(|cause| Some(wording::sentence(&cause))))
    }

    fn help(&self) -> String {
        format!("{}\n{}", wording::rules(self.session.game().rules()).join("\n"), command::HELP)
    }

    fn boards(&mut self, side: Side) -> String {
        self.narrator.has_shown_fleet = true;
        match (self.session.stage(), &self.placement) {
            (Stage::Placing(_), Some(placement)) => placement.board(),
            (Stage::Over, _) => boards::revealed(self.session.record(), self.session.game()),
            _ => boards::both(self.session.game(), side),
        }
    }

    fn hint(&mut self, side: Side) -> Response {
        let odds =
            Odds::of(self.session.game().chart(side.other())).map_err(|error| error.to_string())?;
        self.session.note_hint();
        Ok(Some(wording::sentence(&wording::best_shot(&odds))))
    }

    fn place(&mut self, line: &str) -> Response {
        let Some(placement) = &mut self.placement else { return Ok(None) };
        let is_private = self.session.record().is_hot_seat();
        self.narrator.has_shown_fleet |= self.plain.console.is_interactive();
        if PlainCommand::parse(line) == Some(PlainCommand::Undo) {
            placement.undo()?;
        } else if let Some(fleet) = placement.take(line, &mut self.plain.rng)? {
            let placed = if is_private {
                "Your fleet is placed.".into()
            } else {
                format!("Your ships lie at {fleet}.")
            };
            self.session.place(fleet);
            self.placement = None;
            return Ok(Some(placed));
        }
        Ok((self.plain.boards == Boards::EachRound && !is_private).then(|| placement.board()))
    }

    fn fire(&mut self, line: &str) -> Response {
        let square = line.parse::<Square>().map_err(|error| error.to_string())?;
        self.session.fire(&[square]).map(|()| None).map_err(|error| error.to_string())
    }

    fn play_again(&mut self, line: &str) -> Result<Option<String>, Quit> {
        match text::fold(line).as_str() {
            "p" | "play" | "y" | "yes" | "rematch" if self.session.can_rematch() => {
                self.session.rematch(self.plain.rng.next_u64(), &self.plain.preferences);
                Ok(None)
            }
            "n" | "no" => Err(Quit),
            _ => Ok(Some(command::not_a_choice(line))),
        }
    }
}
