//! `battleship completions` and `battleship man`, both made from the command tree.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use super::args::CommandLine;

pub(super) fn completions(shell: Shell, out: &mut impl Write) -> io::Result<()> {
    // The generator panics if it cannot write, so it is not given the real output.
    let mut script = Vec::new();
    clap_complete::generate(
        shell,
        &mut CommandLine::command(),
        env!("CARGO_PKG_NAME"),
        &mut script,
    );
    out.write_all(&script)
}

/// One page for everything, where clap_mangen would refer to a page for each command.
pub(super) fn man_page(out: &mut impl Write) -> io::Result<()> {
    let mut tree = CommandLine::command().disable_help_subcommand(true);
    tree.build();
    let page = Man::new(tree.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    for command in tree.get_subcommands() {
        writeln!(out, ".SH \"BATTLESHIP {}\"", command.get_name().to_uppercase())?;
        let page = Man::new(command.clone());
        let mut sections = Vec::new();
        page.render_synopsis_section(&mut sections)?;
        page.render_description_section(&mut sections)?;
        page.render_options_section(&mut sections)?;
        out.write_all(String::from_utf8_lossy(&sections).replace(".SH ", ".SS ").as_bytes())?;
    }
    page.render_extra_section(out)?;
    page.render_version_section(out)
}
