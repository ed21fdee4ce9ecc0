//! `battleship completions`: a shell's script, made from the command tree.

use std::io::{self, Write};

use clap::{Arg, Command, CommandFactory, ValueHint};
use clap_complete::Shell;

use super::args::CommandLine;

pub(super) fn run(shell: Shell, out: &mut impl Write) -> io::Result<()> {
    let mut tree = CommandLine::command().mut_subcommands(|it| it.mut_args(files_only_for_paths));
    // The generator panics if it cannot write, so it is not given the real output.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut tree, "battleship", &mut script);
    out.write_all(&script)?;
    if shell == Shell::Fish {
        tree.get_subcommands().try_for_each(|command| fish_positionals(command, out))?;
    }
    Ok(())
}

/// Left alone, the shells offer files for a seed or a name.
fn files_only_for_paths(arg: Arg) -> Arg {
    if arg.get_action().takes_values() && arg.get_value_hint() == ValueHint::Unknown {
        arg.value_hint(ValueHint::Other)
    } else {
        arg
    }
}

/// For fish, the generator completes only options.
fn fish_positionals(command: &Command, out: &mut impl Write) -> io::Result<()> {
    let first = command.get_positionals().next();
    let Some(arg) = first.filter(|arg| arg.get_value_hint() == ValueHint::Other) else {
        return Ok(());
    };
    let values = arg.get_possible_values();
    let words = Vec::from_iter(values.iter().map(|value| value.get_name())).join(" ");
    let condition = format!("__fish_battleship_using_subcommand {}", command.get_name());
    writeln!(out, r#"complete -c battleship -n "{condition}" -f -a "{words}""#)
}
