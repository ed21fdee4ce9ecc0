//! `battleship man` and `battleship completions`, both made from the command tree.

use std::io::{self, Write};

use clap::{Arg, CommandFactory, ValueHint};
use clap_complete::Shell;
use clap_mangen::Man;

use super::CommandLine;

/// Each example must fit in 71 columns, or `man` wraps it in a window of 80.
const DESCRIPTION: &str =
    "With no command, it opens the menu, where Enter starts a game. Aim with \
    the arrows, and fire with Enter. On any screen, ? explains the keys. Every move is saved.

Games are kept in ~/.local/share/battleship/games, and settings in \
    ~/.config/battleship/settings.toml. XDG_DATA_HOME and XDG_CONFIG_HOME move them, and \
    BATTLESHIP_HOME names one folder for both.

NO_COLOR picks the theme mono, unless you have chosen a theme. TERM and COLORTERM say how many \
    colours there are, and TERM=dumb picks plain mode. The locale decides between Unicode and \
    ASCII. RAYON_NUM_THREADS sets how many cores the arena uses.

The exit status is 0 when done, 2 for bad arguments and 1 for any other error.

Examples:
  battleship play --bot admiral     Take on the strongest opponent
  battleship play --hotseat         Play a friend at this keyboard
  battleship host --rules quick     Play a friend on another machine
  battleship review                 See how well you aimed
  battleship layout sparse          Draw a fleet for a game on paper
  battleship assist                 Find the best shots in that game
  battleship arena hunter captain   Play two bots against each other
  battleship arena cmd:./my-bot     Measure a bot of your own";

/// One page for the program and all its commands.
pub(super) fn man(out: &mut impl Write) -> io::Result<()> {
    let tree = CommandLine::command();
    let page = Man::new(tree.clone().long_about(DESCRIPTION));
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    page.render_options_section(out)?;
    for command in tree.get_subcommands() {
        let name = format!("battleship {}", command.get_name());
        let page = Man::new(command.clone().bin_name(&name).disable_help_flag(true));
        let mut text = Vec::new();
        page.render_synopsis_section(&mut text)?;
        page.render_description_section(&mut text)?;
        page.render_options_section(&mut text)?;
        // The sections of a command's own page become subsections of this one.
        let subsections = String::from_utf8_lossy(&text).replace("\n.SH ", "\n.SS ");
        write!(out, ".SH {}\n{subsections}", name.to_uppercase())?;
    }
    Ok(())
}

pub(super) fn completions(shell: Shell, out: &mut impl Write) -> io::Result<()> {
    let mut tree =
        CommandLine::command().mut_subcommands(|command| command.mut_args(files_only_for_paths));
    // The generator panics if it cannot write, so it is not given the real output.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut tree, "battleship", &mut script);
    out.write_all(&script)
}

/// Marks a value that is no path, such as a seed or a name. Otherwise the shells offer files for
/// it.
fn files_only_for_paths(arg: Arg) -> Arg {
    if arg.get_action().takes_values() && arg.get_value_hint() == ValueHint::Unknown {
        arg.value_hint(ValueHint::Other)
    } else {
        arg
    }
}
