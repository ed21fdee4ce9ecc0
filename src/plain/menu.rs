//! Choosing what to play.

use anyhow::Result;
use rand::Rng;
use strum::VariantArray;

use super::state::Plain;
use super::{command, drill, review};
use crate::bot::Level;
use crate::game::notation::{self, Rule, RulesDraft};
use crate::game::{PerSide, Preset, Rules, RulesError, text};
use crate::layout;
use crate::network::{self, Invitation, Medium};
use crate::outside_bot::BotSpec;
use crate::services::Start;
use crate::session::preferences::Preference;
use crate::session::record::{Name, PaperOdds, Record};
use crate::session::solo::{Challenge, Source};
use crate::session::{NewGame, Plan, wording};

const MENU: &str = "Type p to play, q to quit, or help for more.";
const GAMES_HELP: &str = "\
p                  play the computer; may be followed by a level, as in p admiral
c                  continue the last unfinished game
opponent           list the levels; may be followed by one to choose
rules              say the rules; may be followed by a change, as in rules turn volley
daily              sink today's fleet, the same for everyone
challenge          hide a fleet for a friend; may be followed by their code, to sink theirs
hotseat            two players at this keyboard; may be followed by Ann, Bob";
const TCP_HELP: &str = "\
host               invite a friend on another machine; may be followed by a port
join ADDRESS CODE  accept an invitation";
const SERVER_HELP: &str = "\
host               invite a friend; host open invites anyone on this server
join               list the open invitations; may be followed by a code, to accept one";
const OTHER_HELP: &str = "\
assist             keep the score of a game on paper; may be followed by no odds
review             hear the verdict on your last finished game
drill              practise five positions, from your own mistakes
stats              hear your results and your aim
q                  quit";

const RULES_HELP: &str = "\
To change them, type rules and then classic, boxed, quick, mini or russian, or one of:
size 12x10, fleet 5,4,3, touching no, turn volley, sinking name, hits named.";

enum MenuChoice {
    Play(Box<Plan>),
    Drill,
    Tell(String),
}

impl Plain {
    pub(super) fn menu(&mut self) -> Result<Start> {
        self.console.say("BATTLESHIP")?;
        loop {
            let line = self.console.ask(MENU)?;
            match self.choose(&line) {
                Ok(MenuChoice::Play(plan)) => return Ok(Start::Play(*plan)),
                Ok(MenuChoice::Drill) => drill::play(self)?,
                Ok(MenuChoice::Tell(answer)) | Err(answer) => self.console.say(answer)?,
            }
        }
    }

    /// What a line asks for, or why it is refused.
    fn choose(&mut self, line: &str) -> Result<MenuChoice, String> {
        let (word, rest) = text::first_word(line);
        let medium = self.machine.medium();
        let apart = |invitation: Result<Invitation, String>| match invitation {
            Ok(invitation) => Ok(NewGame::Apart { invitation, is_open: false }),
            Err(cause) => Err(wording::sentence(&cause)),
        };
        let game = match text::fold(word).as_str() {
            "p" | "play" => {
                let level = if rest.is_empty() { self.preferences.opponent } else { level(rest)? };
                NewGame::Bot { bot: BotSpec::Level(level), seed: self.rng.next_u64() }
            }
            "c" | "continue" | "help" | "?" if !rest.is_empty() => {
                return Err(command::not_a_choice(line));
            }
            "c" | "continue" => {
                let found = self.store.unfinished_and_stats().map(|(saved, _)| saved);
                let nothing = found.complaint().unwrap_or("No game is unfinished.".into());
                return found
                    .value
                    .map(|saved| MenuChoice::Play(Box::new(saved.into())))
                    .ok_or(nothing);
            }
            "daily" if rest.is_empty() => {
                return Ok(self.try_at(Source::Daily(self.machine.today())));
            }
            "challenge" if rest.is_empty() => {
                return Ok(MenuChoice::Play(Box::new(Record::challenging().into())));
            }
            word if word != "hotseat" && Challenge::is_named_in(line) => {
                let challenge = line.parse().map_err(|cause| wording::sentence(&cause))?;
                return Ok(self.try_at(Source::Challenge(challenge)));
            }
            "assist" if rest.is_empty() => return Ok(self.on_paper(false)),
            "assist" if text::fold(&rest.replace('-', " ")) == "no odds" => {
                return Ok(self.on_paper(true));
            }
            "review" if rest.is_empty() => {
                return Ok(MenuChoice::Tell(review::of_latest(self)));
            }
            "drill" | "drills" if rest.is_empty() => return Ok(MenuChoice::Drill),
            "stats" if rest.is_empty() => {
                return Ok(MenuChoice::Tell(review::statistics(self)));
            }
            "opponent" => return self.choose_opponent(rest).map(MenuChoice::Tell),
            "rules" => {
                return self
                    .choose_rules(rest)
                    .map(MenuChoice::Tell)
                    .map_err(|cause| wording::sentence(&cause));
            }
            "hotseat" => {
                let (first, second) = rest.split_once(',').unwrap_or(text::first_word(rest));
                let given = PerSide::new(Name::new(first), Name::new(second));
                NewGame::HotSeat { players: self.preferences.seat(given) }
            }
            "host" if medium == Medium::Server => {
                let is_open = text::fold(rest).trim_start_matches('-') == "open";
                if !is_open && !rest.is_empty() {
                    return Err(command::not_a_choice(line));
                }
                NewGame::Apart { invitation: Invitation::host_on_server(), is_open }
            }
            "join" if medium == Medium::Server && rest.is_empty() => {
                return Ok(MenuChoice::Tell(wording::open_invitations(
                    &self.machine.open_invitations(),
                )));
            }
            "join" | "ssh" if medium == Medium::Server => {
                apart(Invitation::from_server_command(line))?
            }
            "host" => apart(network::parse_port(rest).map(|port| Invitation::host(None, port)))?,
            "join" | "battleship" if medium == Medium::Tcp => {
                apart(Invitation::from_command(line))?
            }
            "help" | "?" => {
                let friends = if medium == Medium::Server { SERVER_HELP } else { TCP_HELP };
                return Ok(MenuChoice::Tell([GAMES_HELP, friends, OTHER_HELP].join("\n")));
            }
            _ => return Err(command::not_a_choice(line)),
        };
        Ok(MenuChoice::Play(Box::new(Plan::new(game, &self.preferences))))
    }

    fn try_at(&self, source: Source) -> MenuChoice {
        let name = self.preferences.name.clone();
        MenuChoice::Play(Box::new(self.store.attempt(source, self.machine.today(), name)))
    }

    /// A person is asked about the odds. A script gets them, as from the command.
    fn on_paper(&self, hides_odds: bool) -> MenuChoice {
        let kept = self.store.paper_game(self.preferences.name.clone());
        // If this cannot be said, nor can the next line, which reports it.
        let _ = self.console.say_all(kept.complaint());
        let is_asked = hides_odds || self.console.is_interactive();
        let new = NewGame::Paper(if is_asked { PaperOdds::Unasked } else { PaperOdds::Shown });
        let plan = kept.value.unwrap_or_else(|| Plan::new(new, &self.preferences));
        MenuChoice::Play(Box::new(Plan { hides_odds, ..plan }))
    }

    fn choose_opponent(&mut self, word: &str) -> Result<String, String> {
        if !word.is_empty() {
            self.prefer(Preference::Opponent(level(word)?))?;
        }
        let stats = self.store.stats().value;
        let with_mark = |level: Level| {
            format!("{level}{}", if stats.has_beaten(level) { " (beaten)" } else { "" })
        };
        let (levels, chosen) = (
            wording::list(Level::VARIANTS.iter().copied().map(with_mark)),
            self.preferences.opponent,
        );
        Ok(format!("The levels are {levels}. You play the {}.", chosen.title()))
    }

    fn choose_rules(&mut self, change: &str) -> Result<String, String> {
        if !change.is_empty() {
            let rules =
                changed(&self.preferences.rules, change).map_err(|error| error.to_string())?;
            layout::check(&rules).map_err(|error| error.to_string())?;
            self.prefer(Preference::Rules(rules))?;
        }
        Ok(format!("{}\n{RULES_HELP}", wording::rules(&self.preferences.rules).join("\n")))
    }

    /// The choice holds for this run even if it cannot be kept.
    pub(super) fn prefer(&mut self, preference: Preference) -> Result<(), String> {
        let kept = self.store.remember(&preference);
        self.preferences.set(preference);
        let kept =
            kept.inspect_err(|error| self.machine.note_fault(&format!("cannot save {error:#}")));
        kept.map_err(|error| format!("Chosen, but not kept for next time: {error:#}"))
    }
}

fn level(word: &str) -> Result<Level, String> {
    notation::choice(Level::VARIANTS, word).ok_or_else(|| {
        format!(
            "\"{}\" is no opponent; choose {}.",
            text::excerpt(word),
            notation::one_of(Level::VARIANTS)
        )
    })
}

/// The rules after a change such as `russian` or `turn volley`.
fn changed(rules: &Rules, change: &str) -> Result<Rules, RulesError> {
    if let Some(preset) = notation::choice(Preset::VARIANTS, change) {
        return Ok(preset.rules());
    }
    let (rule, value) = change.split_once([' ', '=']).unwrap_or((change, ""));
    let mut draft = RulesDraft::from(rules);
    draft.set(Rule::named(rule)?, value)?;
    draft.finish()
}
