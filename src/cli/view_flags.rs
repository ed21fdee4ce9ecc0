//! The flags for wherever a game is shown, and the choice of front end.

use std::io::{self, IsTerminal};
use std::{env, panic};

use anyhow::Result;
use crossterm::tty::IsTty;
use strum::VariantArray;

use super::choice::Choice;
use super::letters_flag::LettersFlag;
use crate::outside_bot::process;
use crate::plain::{self, Boards, Streams};
use crate::services::Startup;
use crate::session::preferences::{Glyphs, Pace, ThemeName};
use crate::tui;

#[derive(Clone, Copy, Debug, Default, clap::Args)]
#[command(next_help_heading = "Display")]
pub(super) struct ViewFlags {
    /// Play in lines of text, not on the full screen
    #[arg(long)]
    plain: bool,
    /// Plain, with boards only on request: for screen readers
    #[arg(long)]
    no_boards: bool,
    /// Colours
    #[arg(long, value_name = "NAME", value_parser = Choice::of(ThemeName::VARIANTS))]
    theme: Option<ThemeName>,
    #[command(flatten)]
    picture: LettersFlag,
    /// Print nothing but ASCII
    #[arg(long)]
    ascii: bool,
    /// No effects and no pauses
    #[arg(long)]
    no_animation: bool,
}

pub(super) enum FrontEnd {
    Screen,
    Plain(Boards),
}

impl ViewFlags {
    /// These flags work before a command as well as after it.
    pub(super) fn or(self, other: Self) -> Self {
        Self {
            plain: self.plain || other.plain,
            no_boards: self.no_boards || other.no_boards,
            theme: self.theme.or(other.theme),
            picture: LettersFlag { letters: self.picture.letters.or(other.picture.letters) },
            ascii: self.ascii || other.ascii,
            no_animation: self.no_animation || other.no_animation,
        }
    }

    pub(super) fn apply(self, startup: &mut Startup) {
        if self.ascii {
            startup.preferences.glyphs = Glyphs::ForcedAscii;
        }
        startup.ascii = self.ascii || startup.preferences.glyphs == Glyphs::Ascii;
        startup.preferences.theme = self.theme.unwrap_or(startup.preferences.theme);
        startup.preferences.letters = self.picture.letters.unwrap_or(startup.preferences.letters);
        if self.no_animation {
            startup.preferences.pace = Pace::Instant;
        }
    }

    /// Applies the flags and the player's environment, and chooses the front end.
    pub(super) fn choose(
        self,
        startup: &mut Startup,
        has_terminal: bool,
        variable: impl Fn(&str) -> String,
    ) -> FrontEnd {
        if !variable("NO_COLOR").is_empty() && !startup.preferences.has_chosen_theme {
            startup.preferences.theme = ThemeName::Mono;
        }
        self.apply(startup);
        if self.no_boards {
            FrontEnd::Plain(Boards::WhenAsked)
        } else if self.plain || !has_terminal || variable("TERM") == "dumb" {
            FrontEnd::Plain(Boards::EachRound)
        } else {
            FrontEnd::Screen
        }
    }

    pub(super) fn show(self, mut startup: Startup) -> Result<()> {
        // Git Bash without ConPTY gives pipes. `is_terminal` accepts them, but they carry only lines.
        let has_terminal = io::stdin().is_tty() && io::stdout().is_tty();
        let is_git_bash = !has_terminal && io::stdin().is_terminal() && io::stdout().is_terminal();
        if is_git_bash && !self.plain && !self.no_boards {
            let advice = "This window has no full screen. For that, run: winpty battleship";
            startup.notice.get_or_insert(advice.into());
        }
        let variable = |name: &str| env::var_os(name).unwrap_or_default().to_string_lossy().into();
        let view = self.choose(&mut startup, has_terminal, variable);
        exit_on_panic();
        let outcome = match view {
            FrontEnd::Screen => tui::run(startup),
            FrontEnd::Plain(boards) => {
                process::kill_all_on_signal()?;
                plain::run(startup, boards, Streams::standard())
            }
        };
        process::kill_all();
        outcome
    }
}

/// Without this, a worker's panic would leave the front end waiting for it for ever.
fn exit_on_panic() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        report(panic);
        process::kill_all();
        std::process::exit(1);
    }));
}
