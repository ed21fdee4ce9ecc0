//! A game in plain mode, from placing the fleet to the offer of a rematch.

use anyhow::{Result, bail};
use strum::VariantArray;

use super::boards::{self, Boards};
use super::command::{self, Command, Refusal};
use super::console::{Quit, Reading};
use super::narrator::{Narrator, PRIVACY_LINES};
use super::review::{self, Ended};
use super::{Plain, spoken};
use crate::bot::Level;
use crate::coach::HintRequest;
use crate::game::{Draft, Fleet, Orientation, Side, Span, Square, Turn, notation, text};
use crate::layout::Mode;
use crate::network::ChatLine;
use crate::session::preferences::Preference;
use crate::session::{Delay, Network, Plan, Rematch, Session, SessionEvent, Stage, Wait, wording};

const CATCH_UP_PROMPT: &str =
    "Type yes to catch up, taking your own moves on trust, or no to leave the game unfinished.";

struct PlainGame<'a> {
    plain: &'a mut Plain,
    session: Session,
    narrator: Narrator,
    /// The ships placed so far, while the player is placing.
    draft: Option<Draft>,
    /// This is set once the game is over and has been summed up.
    ended: Option<Ended>,
}

/// The reply to a typed line, if it has one, or why the line was refused.
type Response = Result<Option<String>, Refusal>;

/// Plays this game and any rematches, until the player quits.
pub(super) fn play(plan: Plan, plain: &mut Plain) -> Result<()> {
    let players =
        plan.players_to_remember().filter(|players| plain.preferences.is_changed_by(players));
    let fault = players.and_then(|players| plain.prefer(players).err());
    plain.console.say_all(fault)?;
    let session = Session::new(plan, &plain.preferences, plain.rng.clone());
    let narrator = Narrator::default();
    let mut game = PlainGame { plain, session, narrator, draft: None, ended: None };
    while let Err(error) = game.run() {
        if !game.plain.console.stays(&error, &mut game.session)? {
            return Err(error);
        }
    }
    Ok(())
}

impl PlainGame<'_> {
    /// Tells the news, prompts, and takes a line or waits for one, over and over.
    fn run(&mut self) -> Result<()> {
        let is_script = !self.plain.console.is_interactive;
        let mut last_prompt = None;
        loop {
            let news = self.advance()?;
            self.plain.console.say_all(&news)?;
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
            if !news.is_empty() || prompt != last_prompt {
                self.plain.console.say_all(&prompt)?;
            }
            last_prompt = prompt;

            let next = self.plain.console.lines_ahead.front();
            if next.is_some_and(|next| !is_script || command::is_script_due(next, &self.session)) {
                if let Some(line) = self.plain.console.take()? {
                    self.respond(&line)?;
                }
                last_prompt = None;
            } else if is_script {
                let reading = command::script_reading(&self.session);
                self.plain.console.wait(Some(&mut self.session), reading)?;
            } else {
                self.plain.console.wait(Some(&mut self.session), Reading::NextLine)?;
            }
        }
    }

    /// Lets everything happen that needs no player, and returns what there is to tell of it.
    fn advance(&mut self) -> Result<Vec<String>> {
        self.plain.console.finish_work(&mut self.session)?;
        let events = self.session.take_events();
        for event in &events {
            if self.plain.preferences.bell && event.rings_for(self.session.player()) {
                self.plain.console.ring()?;
            }
            match event {
                SessionEvent::Began => (self.draft, self.ended) = (None, None),
                SessionEvent::Failed(cause) => bail!("{cause}"),
                _ => {}
            }
        }
        let mut told = self.narrator.describe(&events, &self.session, self.plain);
        // The narrator has scrolled any fleet off the screen, so the next player in a hot seat
        // takes over without pressing a key.
        if let Stage::Handover(_) = self.session.stage() {
            self.session.take_seat();
            told.extend(self.narrator.describe(&[], &self.session, self.plain));
        }
        if matches!(self.session.stage(), Stage::Placing(_)) && self.draft.is_none() {
            self.draft = Some(Draft::new(self.session.game().rules()));
            told.extend((self.plain.boards == Boards::EachRound).then(|| self.boards()));
        }
        if self.session.stage() == Stage::Over && self.ended.is_none() {
            self.ended = Some(review::sum_up(self.session.record(), self.plain, &mut told));
        }
        Ok(told)
    }

    /// The question for this stage, if the player has anything to answer or to wait for.
    fn prompt(&self) -> Option<String> {
        let (record, chosen) = (self.session.record(), self.session.volley.squares());
        Some(match self.session.stage() {
            _ if self.session.can_claim() => {
                let can_win = self.session.can_claim_win();
                let effect = if can_win { "take the win" } else { "leave it unsettled" };
                format!("Type claim to {effect}, or quit to leave it unfinished.")
            }
            Stage::Placing(_) => placement_prompt(self.draft.as_ref()?),
            Stage::Aiming(_) if !chosen.is_empty() => {
                let left = record.game.shots_at_once() - chosen.len();
                let chosen = wording::list(chosen);
                format!("Chosen: {chosen}. Where else do you fire, {left} to go? Or type undo.")
            }
            Stage::Aiming(side) => {
                format!("{} Where do you fire?", wording::your_turn(record, side))
            }
            Stage::CatchingUp => CATCH_UP_PROMPT.into(),
            Stage::Approving => {
                let command = wording::unapproved_command(record);
                format!("{command}\nType yes to run it from the folder that you are in, or no.")
            }
            Stage::Over if self.session.rematch_offer() == Rematch::WeAsked => return None,
            Stage::Over if self.session.can_rematch() => {
                let offer = |level: Level| format!("next to try the {}, ", level.title());
                let next = self.ended.as_ref()?.level_to_try.map(offer).unwrap_or_default();
                format!("Type p to play again, {next}review to see your mistakes, or q to quit.")
            }
            Stage::Over => "Type review to see your mistakes, or q to quit.".into(),
            Stage::Waiting(Wait::Meeting) => {
                "Waiting for the other player. Type quit to cancel.".into()
            }
            Stage::Waiting(Wait::Fleet | Wait::Shot) if self.session.network().is_some() => {
                format!("Waiting for {}...", record.opponent_name())
            }
            Stage::Waiting(_) | Stage::Handover(_) | Stage::ChallengeMade(_) => return None,
        })
    }

    /// Obeys a command, or takes the line as the move or the answer that the stage asks for.
    fn respond(&mut self, line: &str) -> Result<()> {
        let (command, stage) = (Command::parse(line), self.session.stage());
        let (record, side) = (self.session.record(), self.session.player());
        // A person's own typing stays on the screen, and shows where their ships are.
        self.narrator.has_shown_fleet |= self.plain.console.is_interactive
            || matches!(command, Some(Command::Board | Command::Fleet | Command::RowOrColumn(_)));
        let response = match (command, stage) {
            (Some(Command::Help), _) => Ok(Some(self.help())),
            (Some(Command::Board), _) => Ok(Some(self.boards())),
            (Some(Command::Fleet), Stage::Aiming(_)) if record.is_hot_seat() => return self.peek(),
            (Some(Command::Fleet), _) if !record.game.is_solo() => Ok(Some(self.fleet())),
            (Some(Command::Status), _) => Ok(Some(spoken::status(record, side))),
            (Some(Command::RowOrColumn(label)), _) => self.row_or_column(&label),
            (Some(Command::Hint), Stage::Aiming(_)) => self.hint(),
            (Some(Command::Resign), _) if self.session.can_resign() => {
                self.session.resign();
                Ok(None)
            }
            (Some(Command::Claim), _) if self.session.can_claim() => {
                self.session.claim();
                Ok(None)
            }
            (Some(Command::Say(words)), _) => self.chat(&words),
            (Some(Command::Undo), Stage::Placing(_)) => self.take_back_ship(),
            (Some(Command::Undo), _) if !self.session.volley.squares().is_empty() => {
                self.session.volley.take_back_last();
                Ok(None)
            }
            (Some(_), _) => {
                Err(format!("\"{}\" does nothing just now", text::excerpt(line)).into())
            }
            (None, Stage::Placing(_)) => match notation::choice(Mode::VARIANTS, line) {
                Some(mode) => self.place_suggested_fleet(mode)?,
                None => self.place_ship(line),
            },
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
        let is_volley = is_battle && game.shots_at_once() > 1;
        let offers_level = self.ended.as_ref().is_some_and(|ended| ended.level_to_try.is_some());
        let mut lines = wording::rules(game.rules());
        lines.extend(is_placing.then(|| "Type a ship like a1-c1 or a1 b1 c1 to place it.".into()));
        lines.extend(is_battle.then(|| "Type a square like b3 to fire.".into()));
        lines.push(
            "On the boards: . water, S a ship, M miss, H hit, X sunk, - must be water.".into(),
        );
        for (works, command, effect) in [
            (is_placing, "random, tight, sparse", "lay out the whole fleet for you"),
            (is_placing, "undo", "take the last ship back"),
            (is_volley, "undo", "take back the last shot of a volley"),
            (session.can_rematch(), "p", "play again"),
            (is_over && offers_level, "next", "play the level that is on offer"),
            (is_over, "review", "hear the verdict and your mistakes"),
            (!is_placing, "status", "say what is afloat, which hits are open, and the last shots"),
            (true, "row 5, column e", "say what is in one line of the boards"),
            (true, "board", "show the boards"),
            (!game.is_solo(), "fleet", "say where your own ships lie"),
            (is_battle, "hint", "name the best shot; the game then counts as assisted"),
            (session.can_chat(), "say TEXT", "say something to your friend"),
            (session.can_resign(), "resign", "give up the game"),
            (true, "quit", "leave"),
        ] {
            lines.extend(works.then(|| format!("{command:23}{effect}")));
        }
        if is_battle && self.plain.machine.keeps_games() && !session.is_unsaved() {
            let resume = self.plain.machine.command_line("resume");
            lines.push(format!("The game is saved, and {resume} carries it on."));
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

    fn own_board(&self) -> String {
        let chart = self.session.game().chart(self.session.player());
        boards::sea("Your fleet", chart, &self.own_ships(), self.plain.preferences.letters)
    }

    /// Says where the player's ships lie, under their board unless boards are off.
    fn fleet(&self) -> String {
        let (chart, ships) = (self.session.game().chart(self.session.player()), self.own_ships());
        match self.plain.boards {
            _ if ships.is_empty() => "No ship is placed yet.".into(),
            Boards::EachRound => format!("{}\n{}", self.own_board(), spoken::fleet(chart, &ships)),
            Boards::WhenAsked => spoken::fleet(chart, &ships),
        }
    }

    /// Shows a fleet in a hot seat once the other player has looked away, and then scrolls it off.
    fn peek(&mut self) -> Result<()> {
        let (fleet, console) = (self.fleet(), &mut self.plain.console);
        let warning = wording::look_away(self.session.record(), self.session.player()).join(" ");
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
        match self.session.stage() {
            Stage::Placing(_) => self.own_board(),
            Stage::Over => boards::revealed(record, &record.game, letters),
            _ => boards::in_play(record, self.session.player(), letters),
        }
    }

    /// Describes one row or column of each board that [`Self::boards`] would show during play.
    fn row_or_column(&self, label: &str) -> Response {
        let (record, side) = (self.session.record(), self.session.player());
        let describe = |heading: &str, sea: Side, ships: &[Span]| {
            let letters = self.plain.preferences.letters;
            spoken::row_or_column(label, heading, record.game.chart(sea), ships, letters)
        };
        let own = describe("Your fleet", side, &self.own_ships())?;
        let target = |side: Side| describe(&wording::target_title(record, side), side.other(), &[]);
        Ok(Some(match self.draft {
            Some(_) => own,
            None if record.game.is_solo() => target(side)?,
            None if record.is_hot_seat() => format!("{}\n{}", target(side)?, target(side.other())?),
            None => format!("{}\n{own}", target(side)?),
        }))
    }

    fn hint(&mut self) -> Response {
        let chart = self.session.game().chart(self.session.player().other()).clone();
        let advice =
            HintRequest { chart, chosen: self.session.volley.squares().to_vec() }.answer()?;
        let is_first = !self.session.record().assisted[self.session.player()];
        self.session.note_hint();
        let best = wording::sentence(&wording::best_shot(&advice.odds, advice.square));
        Ok(Some(best + if is_first { "\nThis game is now marked as assisted." } else { "" }))
    }

    fn chat(&mut self, words: &str) -> Response {
        if !self.session.can_chat() {
            return Err(wording::no_chat(&self.session).into());
        }
        let words = ChatLine::whole(words)?;
        if words.is_blank() {
            return Err("type your words after say".into());
        }
        self.session.say(words);
        Ok(None)
    }

    /// Places the whole fleet in this mode. The outer error is a failure of the console, which ends
    /// the game.
    fn place_suggested_fleet(&mut self, mode: Mode) -> Result<Response> {
        self.session.suggest(mode);
        self.plain.console.finish_work(&mut self.session)?;
        let fleet = self.session.take_suggestion().transpose().map_err(Refusal::from);
        Ok(fleet.map(|fleet| fleet.map(|fleet| self.place_fleet(fleet))))
    }

    /// Places the next ship where the line says.
    fn place_ship(&mut self, line: &str) -> Response {
        let Some(draft) = &mut self.draft else { return Ok(None) };
        let index = draft.spans().count();
        let ship = draft.rules().ships()[index].clone();
        let span = notation::ship_span(line, ship.length(), self.plain.preferences.letters)?;
        draft.place(index, span)?;
        Ok(Some(match draft.finish() {
            Some(fleet) => self.place_fleet(fleet),
            None if self.session.record().is_hot_seat() => format!("Your {ship} is placed."),
            None => self.with_board(format!("Your {ship} lies at {}.", span.in_words())),
        }))
    }

    fn take_back_ship(&mut self) -> Response {
        let Some(draft) = &mut self.draft else { return Ok(None) };
        let last = draft.spans().count().checked_sub(1).ok_or("there is no ship to take back")?;
        draft.lift(last);
        let news = format!("Your {} is taken back.", draft.rules().ships()[last]);
        Ok(Some(self.with_board(news)))
    }

    /// Adds a board of the ships placed so far, unless boards are off or the other player could see
    /// it.
    fn with_board(&self, news: String) -> String {
        let is_shown =
            self.plain.boards == Boards::EachRound && !self.session.record().is_hot_seat();
        if is_shown { format!("{news}\n{}", self.own_board()) } else { news }
    }

    /// Gives the finished fleet to the session, and returns what to tell the player.
    fn place_fleet(&mut self, fleet: Fleet) -> String {
        let places = wording::list(fleet.spans().iter().map(|span| span.in_words()));
        self.session.place(fleet);
        self.draft = None;
        match self.session.record().is_hot_seat() {
            true => "Your fleet is placed.".into(),
            false => format!("Your ships lie at {places}."),
        }
    }

    /// Fires at the squares on a line, or adds them to the volley until it is full. A faulty line
    /// adds nothing.
    fn fire(&mut self, line: &str) -> Response {
        let squares = match self.session.game().rules().turn() {
            Turn::Volley => notation::squares(line)?,
            Turn::Single | Turn::Streak | Turn::Salvo => vec![line.parse()?],
        };
        self.session.fire(&squares)?;
        Ok(None)
    }

    /// Takes the answer to a question: whether to catch up, to run a command, or to play again.
    /// Returns any reply.
    fn answer(&mut self, line: &str) -> Result<Option<String>> {
        match (text::fold(line).as_str(), self.session.stage(), &mut self.ended) {
            ("n" | "no", ..) => bail!(Quit),
            ("y" | "yes", Stage::CatchingUp, _) => self.session.catch_up(),
            ("y" | "yes", Stage::Approving, _) => self.session.approve(),
            ("p" | "play" | "y" | "yes" | "rematch", ..) if self.session.can_rematch() => {
                if self.plain.console.may_leave(&mut self.session)? {
                    self.session.rematch(&self.plain.preferences);
                }
            }
            ("next", Stage::Over, &mut Some(Ended { level_to_try: Some(level), .. })) => {
                if self.plain.console.may_leave(&mut self.session)? {
                    self.session.start_game_against(level, &self.plain.preferences);
                    return Ok(self.plain.prefer(Preference::Opponent(level)).err());
                }
            }
            ("review", Stage::Over, Some(Ended { review, .. })) => {
                return Ok(Some(review::in_full(self.session.record(), review, self.plain)));
            }
            _ => return Ok(Some(wording::sentence(&command::not_a_choice(line)))),
        }
        Ok(None)
    }
}

/// Asks for the next ship. The question for the first ship comes with an example.
fn placement_prompt(draft: &Draft) -> String {
    let (rules, index) = (draft.rules(), draft.spans().count());
    let ship = &rules.ships()[index];
    if !draft.has_room_for(index) {
        return format!("No room is left for the {ship}. Type undo to take a ship back.");
    }
    let length = wording::count(ship.length().into(), "square");
    let from_corner = |way| rules.size().nudge(Square::A1, way, ship.length());
    let example = Orientation::BOTH.into_iter().find_map(from_corner).filter(|_| index == 0);
    let how =
        |span: Span| format!(" Type it like {}, or type random, tight or sparse.", span.in_words());
    format!("Where is your {ship} ({length})?{}", example.map(how).unwrap_or_default())
}
