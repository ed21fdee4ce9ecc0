//! The menu of plain mode: choosing a game, changing the settings, and looking back on past games.

use anyhow::Result;
use rand::Rng;
use strum::VariantArray;

use super::command::{self, Refusal};
use super::{Plain, drill, review};
use crate::bot::Level;
use crate::game::notation::{self, Rule, RulesDraft};
use crate::game::{PerSide, Preset, text};
use crate::layout;
use crate::network::{self, Invitation, Medium};
use crate::outside_bot::BotSpec;
use crate::session::preferences::{Preference, Preferences};
use crate::session::record::{Name, PaperOdds, Record};
use crate::session::solo::{Challenge, Source};
use crate::session::{Plan, wording};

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
host               invite a friend; host open waits in the lobby for anyone
lobby              list who is waiting
join CODE          join a friend, or someone in the lobby
name               may be followed by the name that others see
standings          hear the table, on a server for members";
const OTHER_HELP: &str = "\
assist             keep the score of a game on paper; may be followed by no odds
review             hear the verdict on your last finished game
drill              practise five positions, from your own mistakes
stats              hear your results and your aim
q                  quit";

const RULES_HELP: &str = "\
To change them, type rules and then classic, boxed, quick, mini or russian, or one of:
size 12x10, fleet 5,4,3, touching no, turn volley, sinking name, hits named.";

impl Plain {
    /// Takes lines until one starts a game.
    pub(super) fn menu(&mut self) -> Result<Plan> {
        self.console.say("BATTLESHIP")?;
        let lobby = self.machine.lobby();
        if !lobby.is_empty() {
            self.console.say(format!("Somebody is waiting:\n{}", wording::lobby(&lobby)))?;
        }
        let is_server = self.machine.medium() == Medium::Server;
        let network_help = if is_server { SERVER_HELP } else { TCP_HELP };
        loop {
            let line = self.console.ask(MENU)?;
            let (word, rest) = text::first_word(&line);
            let answer = match (text::fold(word).as_str(), rest) {
                ("drill" | "drills", "") => {
                    drill::play(self)?;
                    continue;
                }
                ("review", "") => Ok(review::of_latest(self)),
                ("stats", "") => Ok(review::statistics(self)),
                ("opponent", _) => self.choose_opponent(rest),
                ("rules", _) => self.choose_rules(rest),
                ("lobby" | "join", "") if is_server => Ok(wording::lobby(&self.machine.lobby())),
                ("name", _) if is_server => self.choose_name(rest),
                ("standings", "") if is_server => match self.machine.standings() {
                    Ok(table) => Ok(table.to_string().trim_end().into()),
                    Err(cause) => Err(cause.into()),
                },
                ("help" | "?", "") => Ok([GAMES_HELP, network_help, OTHER_HELP].join("\n")),
                _ => match self.choose_game(&line, is_server) {
                    Ok(plan) => return Ok(plan),
                    Err(cause) => Err(cause),
                },
            };
            self.console.say(answer.unwrap_or_else(|cause| wording::sentence(&cause)))?;
        }
    }

    /// The game that a line asks for. A line that a friend sent may be pasted whole, so its first
    /// word may be `battleship` or `ssh`.
    fn choose_game(&mut self, line: &str, is_server: bool) -> Result<Plan, Refusal> {
        let (word, rest) = text::first_word(line);
        let Preferences { rules, name, opponent, .. } = self.preferences.clone();
        let attempt = |source| self.store.attempt(source, self.machine.today(), name.clone());
        let networked =
            |invitation| Plan::from(Record::networked(invitation, &rules, name.clone()));
        let option = text::fold(&rest.replace('-', " "));
        Ok(match (text::fold(word).as_str(), option.trim()) {
            ("p" | "play", _) => {
                let level = if rest.is_empty() { opponent } else { level(rest)? };
                Record::against(BotSpec::Level(level), self.rng.next_u64(), &rules, name).into()
            }
            ("c" | "continue", "") => {
                let found = self.store.unfinished_and_stats().map(|(saved, _)| saved);
                let nothing = found.complaint().unwrap_or("no game is unfinished".into());
                found.value.ok_or(nothing)?.into()
            }
            ("hotseat", _) => {
                let (first, second) = rest.split_once(',').unwrap_or(text::first_word(rest));
                let names = PerSide::new(Name::new(first), Name::new(second));
                self.preferences.hot_seat(names, &rules).into()
            }
            ("daily", "") => attempt(Source::Daily(self.machine.today())),
            ("challenge", "") => Record::challenging().into(),
            _ if Challenge::is_named_in(line) => attempt(Source::Challenge(line.parse()?)),
            ("assist", option @ ("" | "no odds")) => self.on_paper(!option.is_empty()),
            ("host", option @ ("" | "open")) if is_server => {
                Plan { is_open: !option.is_empty(), ..networked(Invitation::host_on_server()) }
            }
            ("join" | "ssh", _) if is_server => {
                let code = line.parse()?;
                let saved = self.store.awaited_game(code, &self.machine.lobby());
                saved.map_or_else(|| networked(Invitation::guest_on_server(code)), Plan::from)
            }
            ("host", _) if !is_server => {
                networked(Invitation::host(None, network::parse_port(rest)?))
            }
            ("join" | "battleship", _) if !is_server => networked(Invitation::from_command(line)?),
            _ => return Err(command::not_a_choice(line).into()),
        })
    }

    /// The unfinished game on paper, or else a new one. In a new one a person is asked whether to
    /// show the odds, while a script gets them, as it does from the `assist` command.
    fn on_paper(&self, hides_odds: bool) -> Plan {
        let kept = self.store.paper_game(self.preferences.name.clone());
        // If the output has failed, the next line to be printed reports that.
        let _ = self.console.say_all(kept.complaint());
        let shows_odds_at_once = !hides_odds && !self.console.is_interactive;
        let odds = if shows_odds_at_once { PaperOdds::Shown } else { PaperOdds::Unasked };
        Plan { hides_odds, ..kept.value.unwrap_or_else(|| Plan::on_paper(odds, &self.preferences)) }
    }

    fn choose_name(&mut self, typed: &str) -> Result<String, Refusal> {
        if let Some(name) = Name::new(typed) {
            self.prefer(Preference::Name(Some(name)))?;
        }
        Ok(match (&self.preferences.name, self.machine.offered_name()) {
            (Some(name), _) => format!("Others see you as {name}."),
            (None, Some(offer)) => format!("You have no name. To take one, type: name {offer}"),
            (None, None) => "You have no name. To take one, type it after name.".into(),
        })
    }

    fn choose_opponent(&mut self, word: &str) -> Result<String, Refusal> {
        if !word.is_empty() {
            self.prefer(Preference::Opponent(level(word)?))?;
        }
        let stats = self.store.stats().value;
        let with_mark = |level: Level| {
            format!("{level}{}", if stats.has_beaten(level) { " (beaten)" } else { "" })
        };
        let levels = wording::list(Level::VARIANTS.iter().copied().map(with_mark));
        Ok(format!("The levels are {levels}. You play the {}.", self.preferences.opponent.title()))
    }

    /// Makes a change such as `russian` or `turn volley`, if one is given, and says the rules.
    fn choose_rules(&mut self, change: &str) -> Result<String, Refusal> {
        if let Some(preset) = notation::choice(Preset::VARIANTS, change) {
            self.prefer(Preference::Rules(preset.rules()))?;
        } else if !change.is_empty() {
            let (rule, value) = change.split_once([' ', '=']).unwrap_or((change, ""));
            let mut draft = RulesDraft::from(&self.preferences.rules);
            draft.set(Rule::named(rule)?, value)?;
            let rules = draft.finish()?;
            layout::check(&rules)?;
            self.prefer(Preference::Rules(rules))?;
        }
        Ok(format!("{}\n{RULES_HELP}", wording::rules(&self.preferences.rules).join("\n")))
    }
}

fn level(word: &str) -> Result<Level, String> {
    let (typed, levels) = (text::excerpt(word), notation::one_of(Level::VARIANTS));
    notation::choice(Level::VARIANTS, word)
        .ok_or(format!("\"{typed}\" is no opponent; choose {levels}"))
}
