//! The command tree. Each command's own arguments are in its file.

use clap::{Parser, Subcommand};
use clap_complete::Shell;

use super::view_flags::ViewFlags;
use super::{arena, bot, layout, odds, play, review, serve, stats};

/// Arguments, and what they do. `--help` has room for the first few, and the manual page has all.
pub(super) const EXAMPLES: [(&str, &str); 10] = [
    ("", "Open the menu"),
    ("play --bot admiral", "Take on the strongest opponent"),
    ("play --help", "See what a command takes"),
    ("play --rules russian --hotseat", "Play a friend at this keyboard"),
    ("host --rules quick", "Play a short game with a friend on another machine"),
    ("review", "See how well you aimed in your last game"),
    ("layout sparse", "Draw a fleet for a game on paper"),
    ("assist", "Find the best shots in that game"),
    ("arena hunter captain", "Play two bots against each other"),
    ("arena \"cmd:python3 bot.py\"", "Measure a bot of your own"),
];

fn first_examples() -> String {
    let line = |(arguments, meaning)| format!("\n  battleship {arguments:20} {meaning}");
    format!("Examples:{}", String::from_iter(EXAMPLES.into_iter().take(3).map(line)))
}

#[derive(Debug, Parser)]
#[command(version, about, after_help = first_examples(), max_term_width = 100)]
pub(super) struct CommandLine {
    #[command(subcommand)]
    pub(super) command: Option<Command>,
    #[command(flatten)]
    pub(super) view: ViewFlags,
}

// In the order of `--help`: the players' commands come first.
#[derive(Debug, Subcommand)]
pub(super) enum Command {
    #[command(flatten)]
    Game(play::GameCommand),
    /// Print the review of the newest finished game, shot by shot
    Review(review::ReviewArgs),
    /// Print your results, streaks and habits
    Stats(stats::StatsArgs),
    /// Draw a suggested fleet
    Layout(layout::LayoutArgs),
    /// Print the chance of a ship on each square, given the shots so far
    Odds(odds::OddsArgs),
    /// Let anyone play here with the ssh that they already have
    Serve(serve::ServeArgs),
    /// Measure a bot, or play two against each other
    Arena(arena::ArenaArgs),
    /// Speak the bot protocol as one of the built-in opponents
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_is_accepted() {
        for (arguments, _) in EXAMPLES {
            let words = shlex::split(&format!("battleship {arguments}")).unwrap();
            let refusal = CommandLine::try_parse_from(words).err().filter(clap::Error::use_stderr);
            assert!(refusal.is_none(), "{arguments}: {refusal:?}");
        }
    }
}
