//! `battleship man`: one manual page for every command, made from the command tree.

use std::io::{self, Write};

use clap::{Arg, Command, CommandFactory};
use roff::{Inline, Roff, bold, italic, roman};

use super::args::{CommandLine, EXAMPLES};

/// The headings of the options that many commands take. Each is listed once, as a section.
const SHARED: [&str; 2] = ["Rules", "Display"];

const DESCRIPTION: &str = "With no command, it opens the menu, where Enter starts a game. Aim with \
    the arrows, and fire with Enter. On any screen, ? explains the keys. Every move is saved. \
    Every command takes --help.";

const ENVIRONMENT: [(&str, &str); 5] = [
    ("BATTLESHIP_HOME", "One folder for both games and settings.toml, in place of those below."),
    ("NO_COLOR", "Picks the theme mono, unless you have chosen a theme."),
    ("TERM, COLORTERM", "Say how many colours the terminal has. TERM=dumb picks plain mode."),
    ("LC_ALL, LC_CTYPE, LANG", "A locale that is not UTF-8 draws the full screen in ASCII."),
    ("RAYON_NUM_THREADS", "How many cores to use, and so how many series the arena plays at once."),
];

const FILES: [(&str, &str); 2] = [
    ("~/.local/share/battleship/games", "A text file for each game. XDG_DATA_HOME moves it."),
    ("~/.config/battleship/settings.toml", "The settings. XDG_CONFIG_HOME moves it."),
];

const EXIT_STATUS: [(&str, &str); 3] = [
    ("0", "Done, or quit."),
    ("1", "An error, whose cause is one line on standard error."),
    ("2", "Bad arguments."),
];

pub(super) fn run(out: &mut impl Write) -> io::Result<()> {
    let mut tree = CommandLine::command().disable_help_subcommand(true).disable_help_flag(true);
    tree.build();
    let mut page = Page::default();
    page.introduce(&tree);

    page.section("Commands");
    tree.get_subcommands().for_each(|command| page.command(command));
    for heading in SHARED {
        page.section(heading);
        let command = tree.get_subcommands().find(|command| takes(command, heading));
        let args = command.into_iter().flat_map(Command::get_arguments);
        args.filter(|arg| arg.get_help_heading() == Some(heading)).for_each(|arg| page.arg(arg));
    }

    page.list("Environment", ENVIRONMENT);
    page.list("Files", FILES);
    page.list("Exit status", EXIT_STATUS);
    page.list(
        "Examples",
        EXAMPLES.map(|(words, meaning)| (format!("battleship {words}"), meaning)),
    );
    page.0.to_writer(out)
}

#[derive(Default)]
struct Page(Roff);

impl Page {
    fn introduce(&mut self, tree: &Command) {
        let source = concat!("battleship ", env!("CARGO_PKG_VERSION"));
        self.0.control("TH", ["BATTLESHIP", "1", "\"\"", source]);
        // A flag that is hyphenated or spread out cannot be copied.
        self.0.control("nh", []).control("ad", ["l"]);
        self.section("Name").text([roman(format!("battleship - {}", about(tree)))]);
        self.section("Synopsis").text([bold("battleship"), roman(" [COMMAND] [DISPLAY]")]);
        self.0.control("br", []).text([bold("battleship --help"), roman(" | "), bold("--version")]);
        self.section("Description").text([roman(DESCRIPTION)]);
    }

    fn command(&mut self, command: &Command) {
        self.0.control("TP", []).text(synopsis(command)).text([roman(about(command))]);
        self.0.control("RS", []);
        command.get_positionals().chain(own_options(command)).for_each(|arg| self.arg(arg));
        self.0.control("RE", []);
    }

    fn arg(&mut self, arg: &Arg) {
        let term = match arg.get_long() {
            None => vec![italic(value_name(arg))],
            Some(flag) if arg.get_action().takes_values() => {
                vec![bold(format!("--{flag}")), roman(" "), italic(value_name(arg))]
            }
            Some(flag) => vec![bold(format!("--{flag}"))],
        };
        self.0.control("TP", []).text(term).text([roman(meaning(arg))]);
    }

    fn list<'a>(
        &mut self,
        title: &str,
        items: impl IntoIterator<Item = (impl AsRef<str>, &'a str)>,
    ) {
        self.section(title);
        for (term, meaning) in items {
            self.0.control("TP", []).text([bold(term.as_ref().trim_end())]).text([roman(meaning)]);
        }
    }

    fn section(&mut self, title: &str) -> &mut Roff {
        self.0.control("SH", [title.to_uppercase().as_str()])
    }
}

/// As in `battleship arena BOT [BOT] [OPTIONS] [RULES]`.
fn synopsis(command: &Command) -> Vec<Inline> {
    let positionals = command.get_positionals().map(|arg| {
        if arg.is_required_set() { value_name(arg) } else { format!("[{}]", value_name(arg)) }
    });
    let own = own_options(command).next().map(|_| "Options");
    let shared = SHARED.into_iter().filter(|heading| takes(command, heading));
    let groups = own.into_iter().chain(shared).map(|name| format!("[{}]", name.to_uppercase()));
    let rest = String::from_iter(positionals.chain(groups).map(|word| format!(" {word}")));
    vec![bold(format!("battleship {}", command.get_name())), roman(rest)]
}

fn takes(command: &Command, heading: &str) -> bool {
    command.get_arguments().any(|arg| arg.get_help_heading() == Some(heading))
}

fn own_options(command: &Command) -> impl Iterator<Item = &Arg> {
    let is_shared = |arg: &Arg| arg.get_help_heading().is_some_and(|it| SHARED.contains(&it));
    command.get_arguments().filter(move |arg| !arg.is_positional() && !is_shared(arg))
}

fn about(command: &Command) -> String {
    command.get_about().map(ToString::to_string).unwrap_or_default()
}

fn value_name(arg: &Arg) -> String {
    arg.get_value_names().unwrap_or_default().join(" ")
}

fn meaning(arg: &Arg) -> String {
    let mut meaning = arg.get_help().map(ToString::to_string).unwrap_or_default();
    if arg.get_action().takes_values() {
        if let [default] = arg.get_default_values() {
            meaning += &format!(" [default: {}]", default.display());
        }
        let values = arg.get_possible_values();
        let names = Vec::from_iter(values.iter().map(|value| value.get_name()));
        if !names.is_empty() {
            meaning += &format!(" [values: {}]", names.join(", "));
        }
    }
    meaning
}
