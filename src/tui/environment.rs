//! Works out from the environment variables which colours and glyphs a terminal can show.

use crate::ui::theme::{Capabilities, Charset, Depth};

/// Terminals that have at least 256 colours, though their `TERM` need not say so.
const COLORFUL_TERMINALS: [&str; 12] = [
    "alacritty",
    "contour",
    "foot",
    "ghostty",
    "iterm2",
    "kitty",
    "konsole",
    "mintty",
    "rio",
    "tmux",
    "vte",
    "wezterm",
];

/// `variable` gives the value of an environment variable, which is empty if it is not set.
pub(crate) fn capabilities(variable: impl Fn(&str) -> String) -> Capabilities {
    Capabilities { depth: depth(&variable), charset: charset(&variable) }
}

fn depth(variable: &impl Fn(&str) -> String) -> Depth {
    let term = variable("TERM").to_ascii_lowercase();
    let claims_true_color = matches!(variable("COLORTERM").as_str(), "truecolor" | "24bit")
        || term.ends_with("-direct");
    let claims_256 = term.contains("256")
        || term.split(['-', '.']).any(|word| COLORFUL_TERMINALS.contains(&word));
    // GNU screen passes on the COLORTERM of the terminal around it, but not its true colour.
    let is_gnu_screen =
        !variable("STY").is_empty() || (term.starts_with("screen") && !is_tmux(variable));

    if is_linux_console(&term) && !claims_256 {
        Depth::Colors16
    } else if claims_true_color && !is_gnu_screen {
        Depth::TrueColor
    } else if claims_true_color || claims_256 {
        Depth::Colors256
    } else {
        Depth::Colors16
    }
}

fn charset(variable: &impl Fn(&str) -> String) -> Charset {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].map(variable).into_iter().find(|it| !it.is_empty());
    let is_utf8 = match locale {
        Some(locale) => match locale.split_once('.') {
            Some((_, charset)) => charset.to_ascii_lowercase().replace('-', "").starts_with("utf8"),
            // A locale such as `en_IN` is UTF-8 without saying so.
            None => !matches!(locale.as_str(), "C" | "POSIX"),
        },
        // Containers often have no locale and a terminal that is fine. Only tmux takes a missing
        // locale to mean ASCII, and shows `_` for every other character.
        None => !is_tmux(variable),
    };
    if !is_utf8 {
        Charset::Ascii
    } else if is_linux_console(&variable("TERM")) {
        Charset::Console
    } else {
        Charset::Unicode
    }
}

fn is_tmux(variable: &impl Fn(&str) -> String) -> bool {
    !variable("TMUX").is_empty() || variable("TERM").starts_with("tmux")
}

/// GNU screen on the console calls itself `screen.linux`.
fn is_linux_console(term: &str) -> bool {
    term.split(['-', '.']).any(|word| word == "linux")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detect(environment: &str) -> Capabilities {
        capabilities(|wanted| {
            let mut variables = environment.split(' ').filter_map(|pair| pair.split_once('='));
            variables.find(|(name, _)| *name == wanted).map_or("", |(_, value)| value).into()
        })
    }

    #[test]
    fn the_locale_and_the_terminal_choose_the_charset() {
        for (environment, charset) in [
            ("TERM=xterm", Charset::Unicode),
            ("LANG=de_DE.utf8@euro TMUX=1", Charset::Unicode),
            ("LC_ALL= LC_CTYPE=UTF-8 LANG=C", Charset::Unicode),
            ("LANG=en_IN", Charset::Unicode),
            ("LANG=en_US.ISO-8859-1", Charset::Ascii),
            ("LC_ALL=C LANG=en_US.UTF-8", Charset::Ascii),
            ("LANG=ru_RU.KOI8-R", Charset::Ascii),
            ("TERM=screen TMUX=1", Charset::Ascii),
            ("TERM=tmux-256color", Charset::Ascii),
            ("TERM=linux LANG=POSIX", Charset::Ascii),
            ("TERM=linux", Charset::Console),
            ("TERM=screen.linux LANG=C.UTF-8", Charset::Console),
        ] {
            assert_eq!(detect(environment).charset, charset, "{environment}");
        }
    }

    #[test]
    fn the_nearest_terminal_chooses_the_depth() {
        for (environment, depth) in [
            ("TERM=xterm COLORTERM=truecolor", Depth::TrueColor),
            ("TERM=xterm-direct", Depth::TrueColor),
            ("TERM=screen COLORTERM=truecolor TMUX=1", Depth::TrueColor),
            ("TERM=screen COLORTERM=truecolor", Depth::Colors256),
            ("TERM=xterm-256color COLORTERM=24bit STY=1", Depth::Colors256),
            ("TERM=wezterm", Depth::Colors256),
            ("TERM=xterm-kitty", Depth::Colors256),
            ("TERM=iTerm2.app", Depth::Colors256),
            ("TERM=linux COLORTERM=truecolor", Depth::Colors16),
            ("TERM=screen", Depth::Colors16),
            ("", Depth::Colors16),
        ] {
            assert_eq!(detect(environment).depth, depth, "{environment}");
        }
    }
}
