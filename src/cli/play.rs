//! The commands that show a game: `play`, `daily`, `challenge`, `resume`, `replay`, `assist`,
//! `host` and `join`. A server takes the same arguments, less any that name a file, an address or a
//! program.

use std::net::IpAddr;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};
use jiff::civil::Date;
use rand::Rng;
use strum::VariantArray;

use super::BadArguments;
use super::flags::{RuleFlags, SeedFlag, bot_spec, choice};
use crate::game::{Game, PerSide, Rules};
use crate::layout::{self, Mode};
use crate::network::{DEFAULT_PORT, Invitation};
use crate::outside_bot::BotSpec;
use crate::paper::Import;
use crate::rng;
use crate::services::{Start, Startup};
use crate::session::Plan;
use crate::session::record::{Computer, Name, PaperOdds, Record, Saved};
use crate::session::solo::{Source, daily};
use crate::store::{self, Found};
use crate::system::shown;

const OTHER_RULES: &str =
    "The game that you left off has other rules, and is kept under Past games.";

#[derive(Debug, clap::Subcommand)]
pub(super) enum GameCommand {
    /// Play the computer, or a friend at this keyboard
    Play {
        /// The computer's level, or cmd:COMMAND to play a bot of your own
        #[arg(long, value_name = "BOT", value_parser = bot_spec(), conflicts_with = "hotseat")]
        bot: Option<BotSpec>,
        #[command(flatten)]
        args: PlayArgs,
    },
    #[command(flatten)]
    Solo(SoloCommand),
    /// Carry on the newest unfinished game
    Resume {
        /// A saved game to carry on instead
        file: Option<PathBuf>,
        /// Carry on a network game on another port; the host may give 0 for any free one
        #[arg(long, value_name = "N")]
        port: Option<u16>,
    },
    /// Step through the newest finished game
    Replay {
        /// A saved game to show instead
        file: Option<PathBuf>,
    },
    /// Keep the score of a game on paper, and get the odds
    Assist {
        /// A file of answers so far, like "E5 hit", or a grid, to start from [default: where you
        /// left off]
        file: Option<PathBuf>,
        #[command(flatten)]
        args: AssistArgs,
    },
    /// Invite a friend on another machine
    Host {
        /// Listen on this IP address only
        #[arg(long, value_name = "ADDRESS")]
        bind: Option<IpAddr>,
        /// The port to listen on, or 0 for any free one
        #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT)]
        port: u16,
        #[command(flatten)]
        game: NewGameFlags,
    },
    /// Accept a friend's invitation
    Join {
        /// The address and the nine-digit code that are shown on the host's screen
        #[arg(required = true, value_name = "ADDRESS CODE")]
        invitation: Vec<String>,
        #[command(flatten)]
        player: PlayerFlags,
    },
}

#[derive(Debug, clap::Args)]
pub(super) struct PlayArgs {
    /// Play a friend at this keyboard; give --name twice to name you both
    #[arg(long)]
    hotseat: bool,
    /// Keep the Admiral from studying your past games
    #[arg(long)]
    no_learning: bool,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    game: NewGameFlags,
}

// The games in which nobody fires back.
#[derive(Debug, clap::Subcommand)]
pub(super) enum SoloCommand {
    /// Sink today's fleet, the same for everyone, and try to beat par
    Daily {
        /// Practise on an earlier day's fleet
        #[arg(long, value_name = "YYYY-MM-DD", value_parser = daily::parse_date)]
        date: Option<Date>,
    },
    /// Hide a fleet and get a line to send a friend, or sink theirs
    Challenge {
        /// The code that a friend sent; without one, you hide a fleet for them
        code: Vec<String>,
        /// Have your fleet placed for you, in this way
        #[arg(long, value_name = "MODE", value_parser = choice(Mode::VARIANTS), conflicts_with = "code")]
        layout: Option<Mode>,
    },
}

#[derive(Debug, clap::Args)]
pub(super) struct AssistArgs {
    /// Hide the odds, and only keep the score for the review afterwards
    #[arg(long)]
    no_odds: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Debug, clap::Args)]
pub(super) struct NewGameFlags {
    #[command(flatten)]
    player: PlayerFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Debug, clap::Args)]
pub(super) struct PlayerFlags {
    /// Have your fleet placed for you, in this way
    #[arg(long, value_name = "MODE", value_parser = choice(Mode::VARIANTS))]
    layout: Option<Mode>,
    /// Your name, up to 20 characters
    #[arg(long = "name", value_name = "NAME", value_parser = visible_name)]
    names: Vec<String>,
}

/// Adds to what the player is told at the start.
pub(super) fn add_notices(startup: &mut Startup, notices: impl IntoIterator<Item = String>) {
    let all = startup.notice.take().into_iter().chain(notices);
    startup.notice = all.reduce(|one, other| format!("{one} {other}"));
}

impl GameCommand {
    /// What the front end is to open. This may also change the preferences for this run, and add
    /// notices.
    pub(super) fn start(self, startup: &mut Startup) -> Result<Start> {
        let plan = match self {
            Self::Play { bot, args } => args.plan(bot, startup)?,
            Self::Solo(command) => command.plan(startup)?,
            Self::Resume { file, port } => resume(file, port, startup)?,
            Self::Replay { file } => return finished(file, startup).map(Start::Replay),
            Self::Assist { file, args } => args.plan(file, startup)?,
            Self::Host { bind, port, game } => game.host(Invitation::host(bind, port), startup)?,
            Self::Join { invitation, player } => {
                let invitation = Invitation::from_command(&invitation.join(" "));
                player.join(invitation.map_err(BadArguments::new)?, startup)
            }
        };
        if let Some(file) = &plan.file {
            startup.store.check_not_open_elsewhere(file)?;
        }
        Ok(Start::Play(plan))
    }
}

impl PlayArgs {
    fn plan(self, bot: Option<BotSpec>, startup: &mut Startup) -> Result<Plan> {
        startup.seed = self.seed.seed.unwrap_or(startup.seed);
        startup.preferences.learning &= !self.no_learning;
        let (player, rules) = (&self.game.player, self.game.rules(startup)?);
        let record = if self.hotseat {
            startup.preferences.hot_seat(PerSide::new(player.name(0), player.name(1)), &rules)
        } else {
            // The player's suggested fleets come from stream 0. The bot's seed comes from another,
            // so that its choices have nothing in common with those fleets.
            let seed = rng::stream(startup.seed, 1).next_u64();
            let bot = bot.unwrap_or(startup.preferences.bot());
            Record::against(bot, seed, &rules, player.own_name(startup))
        };
        Ok(Plan { layout: player.layout, ..record.into() })
    }
}

impl SoloCommand {
    fn plan(self, Startup { store, machine, preferences, .. }: &Startup) -> Result<Plan> {
        let today = machine.today();
        let source = match self {
            Self::Daily { date: Some(date) } if date > today => {
                bail!(BadArguments::new(format!("{date} has not come yet; today is {today}")))
            }
            Self::Daily { date } => Source::Daily(date.unwrap_or(today)),
            Self::Challenge { code, layout } if code.is_empty() => {
                return Ok(Plan { layout, ..Record::challenging().into() });
            }
            Self::Challenge { code, .. } => {
                Source::Challenge(code.join(" ").parse().map_err(BadArguments::new)?)
            }
        };
        Ok(store.attempt(source, today, preferences.name.clone()))
    }
}

impl AssistArgs {
    /// The last game on paper is carried on, unless a file with reports or other rules are asked
    /// for.
    fn plan(self, file: Option<PathBuf>, startup: &mut Startup) -> Result<Plan> {
        let rules = self.rules.or_last_chosen(&startup.preferences.rules)?;
        startup.preferences.rules = rules.clone();
        let name = startup.preferences.name.clone();
        let odds = if self.no_odds { PaperOdds::Hidden } else { PaperOdds::Shown };
        let import = file.as_ref().map(|file| store::import(file, &rules)).transpose()?;
        let kept = startup.store.paper_game(name.clone());
        add_notices(startup, kept.complaint());

        if let Some(Import { chart, is_grid, remark, .. }) = import
            && !chart.reports().is_empty()
        {
            add_notices(startup, remark);
            let game = Game::on_paper(&chart, if is_grid { chart.reports().len() } else { 0 });
            return Ok(Record::on_paper(game, odds, name).into());
        }
        add_notices(startup, file.map(|file| format!("{} holds no report.", shown(&file))));
        match kept.value {
            Some(kept) if !self.rules.is_given() || *kept.record.rules() == rules => {
                Ok(Plan { hides_odds: self.no_odds, ..kept })
            }
            other => {
                add_notices(startup, other.map(|_| OTHER_RULES.into()));
                Ok(Plan::on_paper(odds, &startup.preferences))
            }
        }
    }
}

impl NewGameFlags {
    pub(super) fn host(&self, invitation: Invitation, startup: &Startup) -> Result<Plan> {
        let record =
            Record::networked(invitation, &self.rules(startup)?, self.player.own_name(startup));
        Ok(Plan { layout: self.player.layout, ..record.into() })
    }

    /// The rules asked for, if the layout asked for is possible under them.
    fn rules(&self, startup: &Startup) -> Result<Rules, BadArguments> {
        let rules = self.rules.or_last_chosen(&startup.preferences.rules)?;
        if let Some(mode) = self.player.layout {
            layout::suggest(&rules, mode, &mut rng::stream(0, 0)).map_err(BadArguments::new)?;
        }
        Ok(rules)
    }
}

impl PlayerFlags {
    /// The host sets the rules, so the player's own stand in for them until the two have met.
    pub(super) fn join(&self, invitation: Invitation, startup: &Startup) -> Plan {
        let record =
            Record::networked(invitation, &startup.preferences.rules, self.own_name(startup));
        Plan { layout: self.layout, ..record.into() }
    }

    fn name(&self, index: usize) -> Option<Name> {
        Name::new(self.names.get(index)?)
    }

    fn own_name(&self, startup: &Startup) -> Option<Name> {
        self.name(0).or(startup.preferences.name.clone())
    }
}

/// Checks a name. An empty one asks for the default, but one of invisible characters is a mistake.
fn visible_name(input: &str) -> Result<String, String> {
    if input.trim().is_empty() || Name::new(input).is_some() {
        Ok(input.into())
    } else {
        Err("a name needs something that can be seen".into())
    }
}

fn resume(file: Option<PathBuf>, port: Option<u16>, startup: &mut Startup) -> Result<Plan> {
    let Saved { file, record, .. } = match file {
        None => newest(startup.store.game_to_resume(), "unfinished", startup)?,
        Some(file) => Saved { record: store::load(&file)?, file },
    };
    // A finished network game can be resumed while it has its code, since the friend may still be
    // waiting to check our fleet.
    let has_code = record.remote().is_some_and(|remote| remote.invitation.code.is_some());
    let name = file.display();
    ensure!(
        !record.is_finished() || has_code,
        "{name} is finished; watch it with battleship replay"
    );
    // A save from somebody else could name any command as its bot.
    let runs_a_program =
        matches!(record.computer(), Some(Computer { bot: BotSpec::Program(_), .. }));
    ensure!(
        !runs_a_program || startup.store.holds(&file),
        "{name} runs the command on its \"bot\" line; if you trust it, move it to the games folder first"
    );
    if port.is_some() && record.remote().is_none() {
        bail!(BadArguments::new("--port is for a network game, and this is not one"));
    }
    Ok(Plan { file: Some(file), port, ..record.into() })
}

/// The finished game in `file`, or else the newest one.
pub(super) fn finished(file: Option<PathBuf>, startup: &mut Startup) -> Result<Record> {
    let saved = match file {
        None => newest(startup.store.latest_finished(), "finished", startup)?,
        Some(file) => Saved { record: store::load(&file)?, file },
    };
    ensure!(
        saved.record.is_finished() || saved.record.is_unsettled(),
        "{} is not finished; carry it on with battleship resume",
        saved.file.display()
    );
    Ok(startup.store.with_learning(saved))
}

/// The game that a search of the saves found. Any saves that it could not read become the notice.
fn newest(found: Found<Option<Saved>>, kind: &str, startup: &mut Startup) -> Result<Saved> {
    if let Some(error) = found.folder_error {
        bail!(error);
    }
    let advice = format!("Start one with {}", startup.machine.command_line("play"));
    let reason = found.complaint().unwrap_or(advice);
    startup.notice = found.complaint().or(startup.notice.take());
    found.value.ok_or_else(|| anyhow!("there is no {kind} game. {reason}"))
}
