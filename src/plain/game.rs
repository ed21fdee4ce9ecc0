//! Playing a session by prompts, until the player quits.

use anyhow::{Result, bail};

use super::Plain;
use super::boards::{self, Boards};
use super::command::{self, PlainCommand};
use super::console::{Quit, Reading};
use super::narrator::{Narrator, PRIVACY_LINES};
use super::{placement, review, spoken};
use crate::bot::Level;
use crate::coach::HintRequest;
use crate::coach::review::Review;
use crate::game::{Draft, Side, Span, Turn, notation, text};
use crate::network::ChatLine;
use crate::session::preferences::Preference;
use crate::session::{Delay, Network, Plan, Rematch, Session, SessionEvent, Stage, Wait, wording};

pub(super) struct PlainGame<'a> {
    pub(super) plain: &'a mut Plain,
    pub(super) session: Session,
    narrator: Narrator,
    /// The ships placed so far, while the player is placing.
    pub(super) draft: Option<Draft>,
    /// The review, from the time that the finished game is summed up.
    review: Option<Review>,
    /// The level on offer after the game: the next up after a win, or the next down for a player who is outclassed.
    other_level: Option<Level>,
}

/// The reply to a typed line, if it has one, or why the line was refused.
pub(super) type Response = Result<Option<String>, String>;

pub(super) fn play(plan: Plan, plain: &mut Plain) -> Result<()> {
    let players =
        plan.players_to_remember().filter(|players| plain.preferences.is_changed_by(players));
    let fault = players.and_then(|players| plain.prefer(players).err());
    plain.console.say_all(fault)?;
    let session = Session::new(plan, &plain.preferences, plain.rng.clone());
    let narrator = Narrator::new(plain.boards, plain.preferences.letters);
    let mut game =
        PlainGame { plain, session, narrator, draft: None, review: None, other_level: None };
    while let Err(error) = game.run() {
        if !game.plain.console.stays(&error, &mut game.session)? {
            return Err(error);
        }
    }
    Ok(())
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
            // Nobody is there to choose between waiting and claiming the game, so a script leaves.
            if is_script && command::delay(&self.session) == Delay::Gone {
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
            if next.is_some_and(|next| !is_script || command::is_script_due(next, &self.session)) {
                if let Some(line) = self.plain.console.take()? {
                    self.respond(&line)?;
                }
                last_prompt = None;
            } else {
                let reading = if is_script {
                    command::script_reading(&self.session)
                } else {
                    Reading::NextLine
                };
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
                SessionEvent::Began => (self.draft, self.review) = (None, None),
                SessionEvent::Failed(cause) => bail!("{cause}"),
                _ => {}
            }
        }
        let mut told = self.narrator.describe(&events, &self.session);
        // The narrator scrolls any secret away, so a handover needs no key.
        if let Stage::Handover(_) = self.session.stage() {
            self.session.take_seat();
            told.extend(self.narrator.describe(&[], &self.session));
        }
        if matches!(self.session.stage(), Stage::Placing(_)) && self.draft.is_none() {
            let draft = self.draft.insert(Draft::new(self.session.game().rules()));
            told.extend(
                (*boards == Boards::EachRound)
                    .then(|| placement::board(draft, preferences.letters)),
            );
        }
        if self.session.stage() == Stage::Over && self.review.is_none() {
            let record = self.session.record();
            let review = self.review.insert(Review::new(&record.game));
            self.other_level = review::sum_up(record, review, self.plain, &mut told);
        }
        Ok(told)
    }

    fn prompt(&self) -> Option<String> {
        let record = self.session.record();
        Some(match self.session.stage() {
            _ if self.session.can_claim_win() => "Type claim to take the win, or quit to leave it unfinished.".into(),
            _ if self.session.can_claim() => "Type claim to leave it unsettled, or quit to leave it unfinished.".into(),
            Stage::Placing(_) => placement::prompt(self.draft.as_ref()?),
            Stage::Aiming(_) if !self.session.volley.squares().is_empty() => {
                let left = record.game.shots_at_once() - self.session.volley.squares().len();
                let chosen = wording::list(self.session.volley.squares());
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
        use PlainCommand::{Board, Claim, Fleet, Help, Hint, Line, Resign, Say, Status, Undo};

        let (command, stage) = (PlainCommand::parse(line), self.session.stage());
        // A person's own typing shows where their ships are.
        self.narrator.has_shown_fleet |=
            self.plain.console.is_interactive() || matches!(command, Some(Board | Fleet | Line(_)));
        let response = match (command, stage) {
            (Some(Help), _) => Ok(Some(self.help())),
            (Some(Board), _) => Ok(Some(self.boards())),
            (Some(Fleet), Stage::Aiming(side)) if self.session.record().is_hot_seat() => {
                return self.peek(side);
            }
            (Some(Fleet), _) if !self.session.game().is_solo() => Ok(Some(self.fleet())),
            (Some(Status), _) => {
                Ok(Some(spoken::status(self.session.record(), self.session.player())))
            }
            (Some(Line(label)), _) => self.describe_line(&label).map(Some),
            (Some(Hint), Stage::Aiming(_)) => self.hint(),
            (Some(Resign), _) if self.session.can_resign() => {
                self.session.resign();
                Ok(None)
            }
            (Some(Claim), _) if self.session.can_claim() => {
                self.session.claim();
                Ok(None)
            }
            (Some(Say(words)), _) => self.say(&words),
            (Some(Undo), Stage::Placing(_)) => self.take_back_ship(),
            (Some(Undo), _) if !self.session.volley.squares().is_empty() => {
                self.session.volley.take_back_last();
                Ok(None)
            }
            (Some(_), _) => Err(format!("\"{}\" does nothing just now", text::excerpt(line))),
            (None, Stage::Placing(_)) => self.place(line)?,
            (None, Stage::CatchingUp | Stage::Approving | Stage::Over) => Ok(self.answer(line)?),
            (None, _) => self.fire(line),
        };
        self.plain.console.say_all(response.unwrap_or_else(|cause| Some(wording::sentence(&cause))))
    }

    /// The rules, and the commands that work at this stage.
    fn help(&self) -> String {
        let (session, game) = (&self.session, self.session.game());
        let (is_placing, is_over) = (self.draft.is_some(), session.stage() == Stage::Over);
        let is_battle = game.turn().is_some();
        let commands = [
            (is_placing, "Type a ship like a1-c1 or a1 b1 c1 to place it."),
            (is_battle, "Type a square like b3 to fire."),
            (true, "On the boards: . water, S a ship, M miss, H hit, X sunk, - must be water."),
            (is_placing, "random, tight, sparse  lay out the whole fleet for you"),
            (is_placing, "undo                   take the last ship back"),
            (
                is_battle && game.shots_at_once() > 1,
                "undo                   take back the last shot of a volley",
            ),
            (session.can_rematch(), "p                      play again"),
            (
                is_over && self.other_level.is_some(),
                "next                   play the level that is on offer",
            ),
            (is_over, "review                 hear the verdict and your mistakes"),
            (
                !is_placing,
                "status                 say what is afloat, which hits are open, and the last shots",
            ),
            (true, "row 5, column e        say what is in one line of the boards"),
            (true, "board                  show the boards"),
            (!game.is_solo(), "fleet                  say where your own ships lie"),
            (
                is_battle,
                "hint                   name the best shot; the game then counts as assisted",
            ),
            (session.can_chat(), "say TEXT               say something to your friend"),
            (session.can_resign(), "resign                 give up the game"),
            (true, "quit                   leave"),
        ];
        let mut lines = wording::rules(game.rules());
        lines.extend(commands.iter().filter(|(works, _)| *works).map(|(_, line)| line.to_string()));
        if is_battle && self.plain.machine.keeps_games() && !session.is_unsaved() {
            lines.push(format!(
                "The game is saved, and {} carries it on.",
                self.plain.machine.command_line("resume")
            ));
        }
        lines.join("\n")
    }

    /// The player's ships, or those placed so far.
    fn own_ships(&self) -> Vec<Span> {
        match &self.draft {
            Some(draft) => draft.spans().collect(),
            None => self.session.game().spans(self.session.player()).to_vec(),
        }
    }

    fn fleet(&self) -> String {
        let (chart, ships) = (self.session.game().chart(self.session.player()), self.own_ships());
        let mut lines = match self.plain.boards {
            _ if ships.is_empty() => return "No ship is placed yet.".into(),
            Boards::EachRound => {
                boards::sea("Your fleet", chart, &ships, self.plain.preferences.letters)
            }
            Boards::WhenAsked => Vec::new(),
        };
        lines.push(spoken::fleet(chart, &ships));
        lines.join("\n")
    }

    /// Shows a fleet in a hot seat once the other player has looked away, and then scrolls it off.
    fn peek(&mut self, side: Side) -> Result<()> {
        let (fleet, console) = (self.fleet(), &mut self.plain.console);
        let warning = wording::look_away(self.session.record(), side).join(" ");
        if !console.ask(&warning)?.trim().is_empty() {
            return console.say("Your fleet stays hidden.");
        }
        let hidden = console.ask(&format!("{fleet}\nPress Enter to hide it."));
        console.say("\n".repeat(PRIVACY_LINES))?;
        hidden?;
        let boards = (self.plain.boards == Boards::EachRound).then(|| self.boards() + "\n");
        self.plain.console.say_all(boards)
    }

    fn boards(&self) -> String {
        let (record, letters) = (self.session.record(), self.plain.preferences.letters);
        match (self.session.stage(), &self.draft) {
            (Stage::Placing(_), Some(draft)) => placement::board(draft, letters),
            (Stage::Over, _) => boards::revealed(record, &record.game, letters),
            _ => boards::in_play(record, self.session.player(), letters),
        }
    }

    fn describe_line(&self, label: &str) -> Result<String, String> {
        let (game, side) = (self.session.game(), self.session.player());
        let line =
            spoken::BoardLine::parse(label, game.rules().size(), self.plain.preferences.letters)?;
        let own = line.describe("Your fleet", game.chart(side), &self.own_ships());
        let record = self.session.record();
        let target = |side: Side| {
            line.describe(&wording::target_title(record, side), game.chart(side.other()), &[])
        };
        Ok(match self.draft {
            Some(_) => own,
            None if game.is_solo() => target(side),
            None if record.is_hot_seat() => format!("{}\n{}", target(side), target(side.other())),
            None => format!("{}\n{own}", target(side)),
        })
    }

    fn hint(&mut self) -> Response {
        let chart = self.session.game().chart(self.session.player().other());
        let request =
            HintRequest { chart: chart.clone(), chosen: self.session.volley.squares().to_vec() };
        let advice = request.answer().map_err(|error| error.to_string())?;
        let is_first = !self.session.record().assisted[self.session.player()];
        self.session.note_hint();
        let best = wording::sentence(&wording::best_shot(&advice.odds, advice.square));
        Ok(Some(best + if is_first { "\nThis game is now marked as assisted." } else { "" }))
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

    /// Fires at the squares on a line, or adds them to the volley until it is full. A faulty line
    /// adds nothing.
    fn fire(&mut self, line: &str) -> Response {
        let squares = match self.session.game().rules().turn() {
            Turn::Volley => notation::squares(line),
            Turn::Single | Turn::Streak | Turn::Salvo => line.parse().map(|square| vec![square]),
        };
        let squares = squares.map_err(|error| error.to_string())?;
        self.session.fire(&squares).map(|()| None).map_err(|error| error.to_string())
    }

    /// Takes the answer to a question: whether to catch up, to run a command, or to play again.
    fn answer(&mut self, line: &str) -> Result<Option<String>> {
        match (text::fold(line).as_str(), self.session.stage(), self.other_level) {
            ("n" | "no", ..) => bail!(Quit),
            ("y" | "yes", Stage::CatchingUp, _) => self.session.catch_up(),
            ("y" | "yes", Stage::Approving, _) => self.session.approve(),
            ("p" | "play" | "y" | "yes" | "rematch", ..) if self.session.can_rematch() => {
                if self.plain.console.may_leave(&mut self.session)? {
                    self.session.rematch(&self.plain.preferences);
                }
            }
            ("next", Stage::Over, Some(level)) => {
                if self.plain.console.may_leave(&mut self.session)? {
                    self.session.start_game_against(level, &self.plain.preferences);
                    return Ok(self.plain.prefer(Preference::Opponent(level)).err());
                }
            }
            ("review", Stage::Over, _) => {
                let (record, review) = (self.session.record(), self.review.as_mut());
                return Ok(review.map(|review| review::in_full(record, review, self.plain)));
            }
            _ => return Ok(Some(command::not_a_choice(line))),
        }
        Ok(None)
    }
}
