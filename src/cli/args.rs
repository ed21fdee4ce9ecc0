//! The command tree. Each command's own arguments are in its file.

use clap::{Parser, Subcommand};
use clap_complete::Shell;

use super::view_flags::ViewFlags;
use super::{arena, bot, layout, odds, play, review, serve, stats};

const EXAMPLES: &str = "\
Examples:
  battleship                                    Open the menu
  battleship play --bot admiral                 Take on the strongest opponent
  battleship daily                              Sink today's fleet, against par
  battleship challenge                          Hide a fleet, and send a friend its code
  battleship play --rules russian --hotseat     Play a friend at this keyboard
  battleship host                               Play a friend on another machine
  battleship serve                              Let friends play here, over SSH
  battleship review                             See how well you aimed in your last game
  battleship layout sparse                      Draw a fleet for a game on paper
  battleship assist                             Find the best shots in that game
  battleship arena hunter captain               Play two bots against each other
  battleship arena \"cmd:python3 bot.py\"         Measure a bot of your own";

#[derive(Debug, Parser)]
#[command(version, about, after_help = EXAMPLES, max_term_width = 100)]
pub(super) struct CommandLine {
    #[command(subcommand)]
    pub(super) command: Option<Command>,
    #[command(flatten)]
    pub(super) view: ViewFlags,
}

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    #[command(flatten)]
    Game(play::GameCommand),
    /// Let anyone play here with the ssh that they already have
    Serve(serve::ServeArgs),
    /// Print the review of the newest finished game, shot by shot
    Review(review::ReviewArgs),
    /// Print your results, streaks and habits
    Stats(stats::StatsArgs),
    /// Draw a suggested fleet
    Layout(layout::LayoutArgs),
    /// Show the chance of a ship on each square, given the reports so far
    Odds(odds::OddsArgs),
    /// Measure one bot's shots to sink a fleet, or play two against each other
    Arena(arena::ArenaArgs),
    /// Be a built-in bot, over the bot protocol on standard input and output
    Bot(bot::BotArgs),
    /// Print a completion script for a shell
    Completions {
        /// The shell that will read it
        #[arg(ignore_case = true)]
        shell: Shell,
    },
    /// Print the manual page, in roff
    Man,
}
