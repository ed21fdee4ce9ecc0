//! Playing a session by prompts, until the player quits.

use anyhow::{Result, bail};
use strum::VariantArray;

use super::boards::{self, Boards};
use super::command::{self, PlainCommand};
use super::console::{Quit, Reading};
use super::narrator::{Narrator, PRIVACY_LINES};
use super::placement::PlainPlacement;
use super::state::Plain;
use super::{review, script, spoken};
use crate::bot::Level;
use crate::coach::review::Review;
use crate::coach::stats::Grading;
use crate::coach::{Aim, HintRequest};
use crate::game::{Fleet, Side, Turn, notation, text};
use crate::layout::Mode;
use crate::network::ChatLine;
use crate::session::{Network, Plan, Rematch, Session, SessionEvent, Stage, Wait, wording};

struct PlainGame<'a> {
    plain: &'a mut Plain,
    session: Session,
    narrator: Narrator,
    placement: Option<PlainPlacement>,
    /// Of a finished game, once it has been summed up.
    review: Option<Review>,
    /// The level on offer after it: the next up after a win, or the next down after several losses.
    other_level: Option<Level>,
}

/// What to say to a line, if anything, or why it was refused.
type Response = Result<Option<String>, String>;

pub(super) fn play(plan: Plan, plain: &mut Plain) -> Result<()> {
    let players =
        plan.players_to_remember().filter(|players| plain.preferences.is_changed_by(players));
    let fault = players.and_then(|players| plain.prefer(players).err());
    plain.console.say_all(fault)?;
    let plan = if plan.is_open { offer_open_games(plan, plain)? } else { plan };
    let session = Session::new(plan, &plain.preferences, plain.rng.clone());
    let narrator = Narrator::new(plain.boards, plain.preferences.letters);
    PlainGame { plain, session, narrator, placement: None, review: None, other_level: None }.run()
}

/// Someone about to open a game on a server may rather join one that waits. A script is only told.
fn offer_open_games(own: Plan, plain: &mut Plain) -> Result<Plan> {
    let open = plain.machine.open_invitations();
    if open.is_empty() {
        return Ok(own);
    }
    plain.console.say("These games are waiting for a player:")?;
    if !plain.console.is_interactive() {
        return plain.console.say(wording::open_invitations(&open)).map(|()| own);
    }
    let numbered = (1..).zip(&open).map(|(number, open)| format!("{number}  {}", open.description));
    plain.console.say_all(numbered)?;
    loop {
        let line =
            plain.console.ask("Type a number to join that game, or host to open your own.")?;
        let answer = text::fold(&line);
        match answer.parse().ok().and_then(|number: usize| open.get(number.checked_sub(1)?)) {
            Some(chosen) => return Ok(own.joining(chosen.code)),
            None if answer == "host" => return Ok(own),
            None => plain.console.say(command::not_a_choice(&line))?,
        }
    }
}

impl PlainGame<'_> {
    fn run(&mut self) -> Result<()> {
        let is_script = !self.plain.console.is_interactive();
        let mut last_prompt = None;
        loop {
            let told = self.advance()?;
            self.plain.console.say_all(&told)?;
            if let Stage::ChallengeMade(challenge) = self.session.stage() {
                let command = self.plain.machine.command_line(&challenge.command());
                let lines = [wording::SEND_A_CHALLENGE, &command, wording::HOW_TO_TAKE_IT];
                return self.plain.console.say_all(lines);
            }
            if is_script && self.session.stage() == Stage::CatchingUp {
                self.plain.console.say("Catching up.")?;
                self.session.catch_up();
                continue;
            }
            if is_script && script::gives_up(&self.session) {
                let can_resume = self.session.network().is_some_and(Network::is_resumable);
                let resume = self.plain.machine.command_line("resume");
                let advice = can_resume.then(|| format!(" Both can carry on with {resume}."));
                return self.plain.console.say(format!("Leaving.{}", advice.unwrap_or_default()));
            }
            let prompt = self.prompt();
            if !told.is_empty() || prompt != last_prompt {
                self.plain.console.say_all(&prompt)?;
            }
            last_prompt = prompt;

            let next = self.plain.console.peek();
            if next.is_some_and(|next| !is_script || script::is_time_for(next, &self.session)) {
                if let Some(line) = self.plain.console.take()? {
                    self.respond(&line)?;
                }
                last_prompt = None;
            } else {
                let reading =
                    if is_script { script::reading(&self.session) } else { Reading::NextLine };
                self.plain.console.wait(Some(&mut self.session), reading)?;
            }
        }
    }

    /// Lets everything happen that needs no player, and returns what there is to tell of it.
    fn advance(&mut self) -> Result<Vec<String>> {
        let Plain { console, boards, preferences, .. } = self.plain;
        console.serve(&mut self.session)?;
        let events = self.session.take_events();
        for event in &events {
            if preferences.bell && event.rings_for(self.session.player()) {
                console.ring()?;
            }
            match event {
                SessionEvent::Began => (self.placement, self.review) = (None, None),

                SessionEvent::Failed(cause) => bail!("{cause}"),
                SessionEvent::TurnCame
                | SessionEvent::RematchOffered
                | SessionEvent::Shot(_)
                | SessionEvent::Ended { .. }
                | SessionEvent::TookHint(_)
                | SessionEvent::Said { .. }
                | SessionEvent::Remark(_)
                | SessionEvent::Notice(_) => {}
            }
        }
        let mut told = self.narrator.describe(&events, &self.session);
        // The narrator scrolls any secret away, so a handover needs no key.
        if let Stage::Handover(_) = self.session.stage() {
            self.session.take_seat();
            told.extend(self.narrator.describe(&[], &self.session));
        }
        if matches!(self.session.stage(), Stage::Placing(_)) && self.placement.is_none() {
            let placement = self
                .placement
                .insert(PlainPlacement::new(self.session.game().rules(), preferences.letters));
            told.extend((*boards == Boards::EachRound).then(|| placement.board()));
        }
        if self.session.stage() == Stage::Over && self.review.is_none() {
            told.extend(self.sum_up());
        }
        Ok(told)
    }

    /// What the finished game means beside the others.
    fn sum_up(&mut self) -> Vec<String> {
        let record = self.session.record();
        let standing = self.plain.store.standing(record);
        self.other_level = record.next_level().or(standing.easier_level);
        let review = self.review.insert(Review::new(&record.game));
        let mut lines = Vec::from_iter(standing.occasion());
        lines.extend(review::in_brief(record, review, self.plain));
        lines.extend(standing.progress(Grading::of(review, record.side())));
        lines.extend(wording::match_score(record).map(|score| format!("Match: {score}.")));
        lines.extend(standing.score);
        let aim = review.aim(record.side()).map(Aim::worth);
        // A screen reader would say the colour of every square.
        let is_ascii = self.plain.console.is_ascii() || self.plain.boards == Boards::WhenAsked;
        let share = wording::Share::of(record, aim, standing.daily_streak);
        lines.extend(
            share.map(|share| format!("\nTo send to a friend:\n{}\n", share.text(is_ascii))),
        );
        lines
    }

    fn prompt(&self) -> Option<String> {
        let record = self.session.record();
        Some(match self.session.stage() {
            _ if self.session.can_claim() => "Type claim to leave it unsettled, or quit to leave it unfinished.".into(),
            Stage::Placing(_) => self.placement.as_ref()?.prompt(),
            Stage::Aiming(_) if !self.session.volley().squares().is_empty() => {
                let left = record.game.shots_at_once() - self.session.volley().squares().len();
                let chosen = wording::list(self.session.volley().squares());
                format!("Chosen: {chosen}. Where else do you fire, {left} to go? Or type undo.")
            }
            Stage::Aiming(side) => format!("{} Where do you fire?", wording::your_turn(record, side)),
            Stage::CatchingUp => {
                "Type yes to catch up, taking your own moves on trust, or no to leave the game unfinished.".into()
            }
            Stage::Approving => {
                let command = wording::unapproved_command(record);
                format!("{command}\nType yes to run it from the folder that you are in, or no.")
            }
            Stage::Over if self.session.rematch_offer() == Rematch::WeAsked => return None,
            Stage::Over if self.session.can_rematch() => {
                let next = self.other_level.map(|level| format!("next to try the {}, ", level.title()));
                format!("Type p to play again, {}review to see your mistakes, or q to quit.", next.unwrap_or_default())
            }
            Stage::Over => "Type review to see your mistakes, or q to quit.".into(),
            Stage::Waiting(Wait::Meeting) => "Waiting for the other player. Type quit to cancel.".into(),
            Stage::Waiting(Wait::Fleet | Wait::Shot) if self.session.network().is_some() => {
                format!("Waiting for {}...", record.opponent_name())
            }
            Stage::Waiting(_) | Stage::Handover(_) | Stage::ChallengeMade(_) => return None,
        })
    }

    fn respond(&mut self, line: &str) -> Result<()> {
        let response = match (PlainCommand::parse(line), self.session.stage()) {
            (Some(PlainCommand::Help), _) => Ok(Some(self.help())),
            (Some(PlainCommand::Board), _) => Ok(Some(self.boards())),
            (Some(PlainCommand::Fleet), Stage::Aiming(side))
                if self.session.record().is_hot_seat() =>
            {
                return self.peek(side);
            }
            (Some(PlainCommand::Fleet), _) if self.has_fleet() => {
                Ok(Some(self.fleet(self.session.player())))
            }
            (Some(PlainCommand::Status), _) => Ok(Some(self.status())),
            (Some(PlainCommand::Line(label)), _) => self.describe_line(&label).map(Some),
            (Some(PlainCommand::Hint), Stage::Aiming(_)) => self.hint(),
            (Some(PlainCommand::Resign), _) if self.session.can_resign() => {
                self.session.resign();
                Ok(None)
            }
            (Some(PlainCommand::Claim), _) if self.session.can_claim() => {
                self.session.claim();
                Ok(None)
            }
            (Some(PlainCommand::Say(words)), _) => self.say(&words),
            (None | Some(PlainCommand::Undo), Stage::Placing(_)) => {
                match notation::choice(Mode::VARIANTS, line) {
                    Some(mode) => self.lay_out(mode)?,
                    None => self.place(line),
                }
            }
            (Some(PlainCommand::Undo), _) if !self.session.volley().squares().is_empty() => {
                self.session.volley_mut().take_back_last();
                Ok(None)
            }
            (Some(_), _) => Err(format!("\"{}\" does nothing just now", text::excerpt(line))),
            (None, Stage::CatchingUp) => Ok(self.answer(line, Session::catch_up)?),
            (None, Stage::Approving) => Ok(self.answer(line, Session::approve)?),
            (None, Stage::Over) => Ok(self.play_again(line)?),

            (None, _) => self.fire(line),
        };
        self.plain.console.say_all(response.unwrap_or_else(|cause| Some(wording::sentence(&cause))))
    }

    fn help(&self) -> String {
        let (rules, machine) = (wording::rules(self.session.game().rules()), &self.plain.machine);
        let resume = machine.command_line("resume");
        let saved = format!("; the game is saved, and {resume} carries it on");
        let is_saved = machine.keeps_games() && !self.session.is_unsaved();
        format!("{}\n{}{}", rules.join("\n"), command::HELP, if is_saved { &saved } else { "" })
    }

    fn has_fleet(&self) -> bool {
        let game = self.session.game();
        !game.is_solo() && game.is_placed(self.session.player())
    }

    fn fleet(&self, side: Side) -> String {
        let game = self.session.game();
        let in_words = spoken::fleet(game.chart(side), game.spans(side));
        match self.plain.boards {
            Boards::EachRound => {
                format!(
                    "{}\n{in_words}",
                    boards::own(game, side, self.plain.preferences.letters).join("\n")
                )
            }
            Boards::WhenAsked => in_words,
        }
    }

    /// Shows a fleet in a hot seat once the other player has looked away, and then scrolls it off.
    fn peek(&mut self, side: Side) -> Result<()> {
        let (fleet, console) = (self.fleet(side), &mut self.plain.console);
        if !console
            .ask(&wording::look_away(self.session.record(), side).join(" "))?
            .trim()
            .is_empty()
        {
            return console.say("Your fleet stays hidden.");
        }
        let hidden = console.ask(&format!("{fleet}\nPress Enter to hide it."));
        console.say("\n".repeat(PRIVACY_LINES))?;
        hidden?;
        console.say_all((self.plain.boards == Boards::EachRound).then(|| {
            boards::in_play(self.session.record(), side, self.plain.preferences.letters) + "\n"
        }))
    }

    fn boards(&mut self) -> String {
        self.narrator.has_shown_fleet = true;
        let letters = self.plain.preferences.letters;
        match (self.session.stage(), &self.placement) {
            (Stage::Placing(_), Some(placement)) => placement.board(),
            (Stage::Over, _) => {
                boards::revealed(self.session.record(), self.session.game(), letters)
            }
            _ => boards::in_play(self.session.record(), self.session.player(), letters),
        }
    }

    fn status(&self) -> String {
        spoken::status(self.session.record(), self.session.player())
    }

    fn describe_line(&mut self, label: &str) -> Result<String, String> {
        self.narrator.has_shown_fleet = true;
        let (game, side) = (self.session.game(), self.session.player());
        let line =
            spoken::BoardLine::parse(label, game.rules().size(), self.plain.preferences.letters)?;
        if let Some(placement) = &self.placement {
            return Ok(line.describe("Your fleet", game.chart(side), &placement.spans()));
        }
        let record = self.session.record();
        let target = |side: Side| {
            line.describe(&wording::target_title(record, side), game.chart(side.other()), &[])
        };
        let ours = match record.is_hot_seat() {
            _ if game.is_solo() => return Ok(target(side)),
            true => target(side.other()),
            false => line.describe("Your fleet", game.chart(side), game.spans(side)),
        };
        Ok(format!("{}\n{ours}", target(side)))
    }

    fn hint(&mut self) -> Response {
        let chart = self.session.game().chart(self.session.player().other());
        let request =
            HintRequest { chart: chart.clone(), chosen: self.session.volley().squares().to_vec() };
        let advice = request.answer().map_err(|error| error.to_string())?;
        let is_first = !self.session.record().assisted[self.session.player()];
        self.session.note_hint();
        let best = wording::sentence(&wording::best_shot(&advice.odds, advice.square));
        Ok(Some(if is_first {
            format!("{best}\nThis game is now marked as assisted.")
        } else {
            best
        }))
    }

    fn say(&mut self, words: &str) -> Response {
        if !self.session.can_chat() {
            return Err(wording::no_chat(&self.session));
        }
        let words = ChatLine::whole(words)?;
        if words.is_blank() {
            return Err("type your words after say".into());
        }
        self.session.say(words);
        Ok(None)
    }

    fn place(&mut self, line: &str) -> Response {
        let Some(placement) = &mut self.placement else { return Ok(None) };
        self.narrator.has_shown_fleet |= self.plain.console.is_interactive();
        let is_secret = self.session.record().is_hot_seat();
        let done = if PlainCommand::parse(line) == Some(PlainCommand::Undo) {
            format!("Your {} is taken back.", placement.undo()?)
        } else {
            match placement.take(line)? {
                (ship, _) if is_secret => format!("Your {ship} is placed."),
                (ship, span) => format!("Your {ship} lies at {}.", span.in_words()),
            }
        };
        if let Some(fleet) = placement.finish() {
            return Ok(Some(self.take_fleet(fleet)));
        }
        let is_shown = self.plain.boards == Boards::EachRound && !is_secret;
        Ok(Some(if is_shown { format!("{done}\n{}", placement.board()) } else { done }))
    }

    fn lay_out(&mut self, mode: Mode) -> Result<Response> {
        self.narrator.has_shown_fleet |= self.plain.console.is_interactive();
        self.session.suggest(mode);
        self.plain.console.serve(&mut self.session)?;
        let fleet = self.session.take_suggestion().transpose().map_err(|error| error.to_string());
        Ok(fleet.map(|fleet| fleet.map(|fleet| self.take_fleet(fleet))))
    }

    /// Returns what to say of it.
    fn take_fleet(&mut self, fleet: Fleet) -> String {
        let placed = match self.session.record().is_hot_seat() {
            true => "Your fleet is placed.".into(),
            false => format!(
                "Your ships lie at {}.",
                wording::list(fleet.spans().iter().map(|span| span.in_words()))
            ),
        };
        self.session.place(fleet);
        self.placement = None;
        placed
    }

    /// A volley is fired once it is full. A line with a fault in it adds nothing.
    fn fire(&mut self, line: &str) -> Response {
        let squares = match self.session.game().rules().turn() {
            Turn::Volley => notation::squares(line),
            Turn::Single | Turn::Streak | Turn::Salvo => line.parse().map(|square| vec![square]),
        };
        let squares = squares.map_err(|error| error.to_string())?;
        self.session.fire(&squares).map(|()| None).map_err(|error| error.to_string())
    }

    /// Takes a yes, or leaves the game at a no.
    fn answer(&mut self, line: &str, agree: fn(&mut Session)) -> Result<Option<String>, Quit> {
        match text::fold(line).as_str() {
            "y" | "yes" => agree(&mut self.session),
            "n" | "no" => return Err(Quit),
            _ => return Ok(Some(command::not_a_choice(line))),
        }
        Ok(None)
    }

    fn play_again(&mut self, line: &str) -> Result<Option<String>, Quit> {
        match text::fold(line).as_str() {
            "p" | "play" | "y" | "yes" | "rematch" if self.session.can_rematch() => {
                self.session.rematch(&self.plain.preferences);
                Ok(None)
            }
            "next" => {
                let Some(level) = self.other_level else {
                    return Ok(Some(command::not_a_choice(line)));
                };
                self.session.take_on(level, &self.plain.preferences);
                Ok(None)
            }
            "review" => {
                let (record, review) = (self.session.record(), self.review.as_mut());
                Ok(review.map(|review| review::in_full(record, review, self.plain)))
            }
            "n" | "no" => Err(Quit),
            _ => Ok(Some(command::not_a_choice(line))),
        }
    }
}
