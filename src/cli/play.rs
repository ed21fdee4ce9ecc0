//! The commands that show a game: `play`, `daily`, `challenge`, `resume`, `replay`, `assist`,
//! `host` and `join`.

use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::Subcommand;
use jiff::civil::Date;
use rand::Rng;
use strum::VariantArray;

use super::choice::Choice;
use super::failure::BadArguments;
use super::rule_flags::RuleFlags;
use super::saved;
use super::seed_flag::SeedFlag;
use super::view_flags::ViewFlags;
use crate::game::Game;
use crate::game::PerSide;
use crate::layout::{self, Mode};
use crate::network::{DEFAULT_PORT, Invitation, Seat};
use crate::outside_bot::BotSpec;
use crate::paper::Import;
use crate::rng;
use crate::services::{Machine, Start, Startup};
use crate::session::preferences::Preferences;
use crate::session::record::PaperOdds;
use crate::session::record::{Computer, Name, Record};
use crate::session::solo::{Source, daily};
use crate::session::{NewGame, Plan};
use crate::store::{self, Home, Store, settings_file};
use crate::system::shown;

const OTHER_RULES: &str =
    "The game that you left off has other rules, and is kept under Past games.";

#[derive(Debug, Subcommand)]
pub(super) enum GameCommand {
    /// Play the computer, or a friend at this keyboard
    Play {
        /// Your opponent: a level, or cmd:COMMAND for a bot of your own
        #[arg(long, value_name = "BOT", conflicts_with = "hotseat")]
        bot: Option<BotSpec>,
        /// Two players at this keyboard
        #[arg(long)]
        hotseat: bool,
        /// Keep the Admiral from studying your past games
        #[arg(long)]
        no_learning: bool,
        #[command(flatten)]
        seed: SeedFlag,
        #[command(flatten)]
        player: PlayerFlags,
        #[command(flatten)]
        rules: RuleFlags,
        #[command(flatten)]
        view: ViewFlags,
    },
    /// Sink today's fleet, the same for everyone, against par
    Daily {
        /// Practise on an earlier day's fleet
        #[arg(long, value_name = "YYYY-MM-DD", value_parser = daily::parse_date)]
        date: Option<Date>,
        #[command(flatten)]
        view: ViewFlags,
    },
    /// Hide a fleet and get a line to send a friend, or sink theirs
    Challenge(ChallengeArgs),
    /// Carry on the newest unfinished game
    Resume {
        /// A saved game to carry on instead
        file: Option<PathBuf>,
        /// Move a network game to this port; the host may give 0 for any
        #[arg(long, value_name = "N")]
        port: Option<u16>,
        #[command(flatten)]
        view: ViewFlags,
    },
    /// Step through the newest finished game
    Replay {
        /// A saved game to show instead
        file: Option<PathBuf>,
        #[command(flatten)]
        view: ViewFlags,
    },
    /// Keep the score of a game on paper, and get the odds
    Assist {
        /// A log of reports, or a grid, to start from [default: where you left off]
        file: Option<PathBuf>,
        /// Only keep the score, for the review afterwards
        #[arg(long)]
        no_odds: bool,
        #[command(flatten)]
        rules: RuleFlags,
        #[command(flatten)]
        view: ViewFlags,
    },
    /// Invite a friend on another machine
    Host {
        /// Listen on this IP address only
        #[arg(long, value_name = "ADDRESS")]
        bind: Option<IpAddr>,
        /// The port to listen on, or 0 for any
        #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT)]
        port: u16,
        #[command(flatten)]
        player: PlayerFlags,
        #[command(flatten)]
        rules: RuleFlags,
        #[command(flatten)]
        view: ViewFlags,
    },
    /// Accept a friend's invitation
    Join {
        /// The address and the nine digits, as the host shows them
        #[arg(required = true, value_name = "ADDRESS CODE")]
        invitation: Vec<String>,
        #[command(flatten)]
        player: PlayerFlags,
        #[command(flatten)]
        view: ViewFlags,
    },
    /// What `host` and `join` are for a visitor to a server.
    #[cfg(feature = "ssh")]
    #[command(skip)]
    Meet {
        invitation: Invitation,
        is_open: bool,
        player: PlayerFlags,
        rules: RuleFlags,
        view: ViewFlags,
    },
}

#[derive(Debug, clap::Args)]
pub(super) struct ChallengeArgs {
    /// The code that a friend sent; without one, you hide a fleet for them
    code: Vec<String>,
    /// Skip placement, and take a fleet laid out this way
    #[arg(long, value_name = "MODE", value_parser = Choice::of(Mode::VARIANTS), conflicts_with = "code")]
    layout: Option<Mode>,
    #[command(flatten)]
    view: ViewFlags,
}

#[derive(Debug, clap::Args)]
pub(super) struct PlayerFlags {
    /// Skip placement, and take a fleet laid out this way
    #[arg(long, value_name = "MODE", value_parser = Choice::of(Mode::VARIANTS))]
    layout: Option<Mode>,
    /// Your name, up to 20 characters; with --hotseat, give it again for the second player
    #[arg(long = "name", value_name = "NAME", value_parser = visible_name)]
    names: Vec<String>,
}

/// What a command starts, and how it is to be shown. With no command, that is the menu.
pub(super) fn prepare(
    command: Option<GameCommand>,
    home: Home,
    machine: Arc<dyn Machine>,
    fallback_seed: u64,
) -> Result<(Startup, ViewFlags)> {
    let (preferences, notice) = settings_file::load(home.settings.as_deref());
    let store = Store::new(&home);
    let notice = notice.or_else(|| store.lock_fault());
    let mut startup = Startup { notice, ..Startup::new(home, machine, preferences, fallback_seed) };
    let preferences = &mut startup.preferences;
    let (start, view) = match command {
        None => (Start::Menu, ViewFlags::default()),
        Some(GameCommand::Play { bot, hotseat, no_learning, seed, player, rules, view }) => {
            startup.seed = seed.given().unwrap_or(fallback_seed);
            preferences.learning &= !no_learning;
            let game = if hotseat {
                let given = PerSide::new(player.name(0), player.name(1));
                NewGame::HotSeat { players: preferences.seat(given) }
            } else {
                // The app draws from stream 0, and the bot must not share a secret with it.
                let seed = rng::stream(startup.seed, 1).next_u64();
                NewGame::Bot { bot: bot.unwrap_or(preferences.bot()), seed }
            };
            (player.start(game, &rules, preferences)?, view)
        }
        Some(GameCommand::Daily { date, view }) => {
            let today = startup.machine.today();
            let date = date.unwrap_or(today);
            ensure!(
                date <= today,
                BadArguments::new(format!("{date} has not come yet; today is {today}"))
            );
            (Start::Play(store.attempt(Source::Daily(date), today, preferences.name.clone())), view)
        }
        Some(GameCommand::Challenge(ChallengeArgs { code, layout, view })) if code.is_empty() => {
            (Start::Play(Plan { layout, ..Record::challenging().into() }), view)
        }
        Some(GameCommand::Challenge(ChallengeArgs { code, view, .. })) => {
            let source = Source::Challenge(code.join(" ").parse().map_err(BadArguments::new)?);
            let today = startup.machine.today();
            (Start::Play(store.attempt(source, today, preferences.name.clone())), view)
        }
        Some(GameCommand::Resume { file, port, view }) => {
            (resume(file, port, &store, &*startup.machine, &mut startup.notice)?, view)
        }
        Some(GameCommand::Replay { file, view }) => {
            let record = saved::finished(file, &store, &*startup.machine, &mut startup.notice)?;
            (Start::Replay(record), view)
        }
        Some(GameCommand::Assist { file, no_odds, rules, view }) => {
            let odds = if no_odds { PaperOdds::Hidden } else { PaperOdds::Shown };
            let plan = assist(file, odds, &rules, &mut startup)?;
            (Start::Play(Plan { hides_odds: no_odds, ..plan }), view)
        }
        Some(GameCommand::Host { bind, port, player, rules, view }) => {
            let game = NewGame::Apart { invitation: Invitation::host(bind, port), is_open: false };
            (player.start(game, &rules, preferences)?, view)
        }
        Some(GameCommand::Join { invitation, player, view }) => {
            let invitation =
                Invitation::from_command(&invitation.join(" ")).map_err(BadArguments::new)?;
            let game = NewGame::Apart { invitation, is_open: false };
            (player.start(game, &RuleFlags::default(), preferences)?, view)
        }
        #[cfg(feature = "ssh")]
        Some(GameCommand::Meet { invitation, is_open, player, rules, view }) => {
            (player.start(NewGame::Apart { invitation, is_open }, &rules, preferences)?, view)
        }
    };
    Ok((Startup { start, ..startup }, view))
}

fn resume(
    file: Option<PathBuf>,
    port: Option<u16>,
    store: &Store,
    machine: &dyn Machine,
    notice: &mut Option<String>,
) -> Result<Start> {
    let (file, record) = saved::unfinished(file, store, machine, notice)?;
    let runs_a_program =
        matches!(record.computer(), Some(Computer { bot: BotSpec::Program(_), .. }));
    ensure!(
        !runs_a_program || store.holds(&file),
        "{} runs the command on its \"bot\" line; if you trust it, move it to the games folder first",
        file.display()
    );
    ensure!(
        port.is_none() || record.remote().is_some(),
        BadArguments::new("--port is for a network game, and this is not one")
    );
    Ok(Start::Play(Plan { file: Some(file), port, ..record.into() }))
}

/// The last game on paper is carried on, unless a file with reports or other rules are asked for.
fn assist(
    file: Option<PathBuf>,
    odds: PaperOdds,
    flags: &RuleFlags,
    Startup { preferences, home, notice, .. }: &mut Startup,
) -> Result<Plan> {
    if flags.is_given() {
        preferences.rules = flags.rules()?;
    }
    let (rules, name) = (&preferences.rules, &preferences.name);
    let import = file.as_ref().map(|file| store::paper::import(file, rules)).transpose()?;
    let kept = Store::new(home).paper_game(name.clone());
    let mut notes = Vec::from_iter(notice.take().into_iter().chain(kept.complaint()));

    let plan = match (import, kept.value) {
        (Some(Import { chart, is_grid, remark }), _) if !chart.reports().is_empty() => {
            notes.extend(remark);
            let game = Game::on_paper(&chart, if is_grid { chart.reports().len() } else { 0 });
            Record::on_paper(game, odds, name.clone()).into()
        }
        (_, kept) => {
            notes.extend(file.map(|file| format!("{} holds no report.", shown(&file))));
            match kept {
                Some(kept) if !flags.is_given() || kept.record.rules() == rules => kept,
                other => {
                    notes.extend(other.map(|_| OTHER_RULES.into()));
                    Plan::new(NewGame::Paper(odds), preferences)
                }
            }
        }
    };
    *notice = notes.into_iter().reduce(|one, other| format!("{one} {other}"));
    Ok(plan)
}

/// An empty name asks for the usual one, but one that only looks empty is a mistake.
fn visible_name(input: &str) -> Result<String, String> {
    if input.trim().is_empty() || Name::new(input).is_some() {
        Ok(input.into())
    } else {
        Err("a name needs something that can be seen".into())
    }
}

impl PlayerFlags {
    fn name(&self, index: usize) -> Option<Name> {
        Name::new(self.names.get(index)?)
    }

    /// Any rule flag starts from the classic game. Without one, the rules are those last chosen.
    fn start(
        &self,
        game: NewGame,
        flags: &RuleFlags,
        kept: &Preferences,
    ) -> Result<Start, BadArguments> {
        let rules = if flags.is_given() { flags.rules()? } else { kept.rules.clone() };
        let is_guest =
            matches!(&game, NewGame::Apart { invitation, .. } if invitation.seat == Seat::Guest);
        if let Some(mode) = self.layout.filter(|_| !is_guest) {
            layout::suggest(&rules, mode, &mut rng::stream(0, 0)).map_err(BadArguments::new)?;
        }
        let name = self.name(0).or(kept.name.clone());
        let plan = Plan::new(game, &Preferences { rules, name, ..kept.clone() });
        Ok(Start::Play(Plan { layout: self.layout, ..plan }))
    }
}
