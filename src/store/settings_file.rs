//! `settings.toml`, where the preferences are kept.

use std::fmt::Display;
use std::fs;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use strum::VariantArray;
use toml_edit::{Document, DocumentMut, Item, Value};

use super::{NO_HOME, Store, files};
use crate::bot::Level;
use crate::game::notation::{self, Rule, RulesDraft};
use crate::game::{Letters, PerSide, Rules, Side, text};
use crate::layout;
use crate::session::preferences::{Glyphs, Pace, Preference, Preferences, ThemeName};
use crate::session::record::Name;

const MAX_FILE_BYTES: usize = 64 * 1024;
/// A file with more lines that are not TOML is not read at all.
const MAX_BROKEN_LINES: usize = 20;

impl Store {
    /// The saved preferences, and a warning if the file is faulty. The valid settings in a faulty
    /// file are still used.
    pub(crate) fn preferences(&self) -> (Preferences, Option<String>) {
        let mut preferences = Preferences::default();
        let fault = self.settings.as_ref().and_then(|file| read(file, &mut preferences).err());
        (preferences, fault.map(|fault| format!("settings.toml: {fault:#}")))
    }

    /// Writes one change, and keeps the rest of the file, comments and all. A file that is faulty
    /// or read-only is left as it is.
    pub(crate) fn remember(&self, preference: &Preference) -> Result<()> {
        let file = self.settings.as_ref().context(NO_HOME)?;
        let is_read_only = fs::metadata(file).is_ok_and(|found| found.permissions().readonly());
        ensure!(!is_read_only, "settings.toml is read-only");
        let mut document = read(file, &mut Preferences::default()).context("settings.toml")?;
        for (key, mut value) in entries(preference) {
            // The decor is the spaces and the comment around the value.
            if let Some(old) = document.get(key).and_then(Item::as_value) {
                *value.decor_mut() = old.decor().clone();
            }
            document[key] = Item::Value(value);
        }
        if let Some(folder) = file.parent() {
            files::clear_leftovers(folder);
        }
        files::replace(file, &document.to_string()).context("settings.toml")
    }
}

/// The keys and values that hold a preference. The rules take a key each. Any other preference
/// takes one key, which is the name of its variant.
fn entries(preference: &Preference) -> Vec<(&'static str, Value)> {
    let word = |word: &dyn Display| Value::from(word.to_string());
    let name = |name: &Option<Name>| name.as_ref().map_or("".into(), |name| word(name));
    let value = match preference {
        Preference::Theme(theme) => word(theme),
        Preference::Glyphs(glyphs) => word(glyphs),
        Preference::Letters(letters) => word(letters),
        Preference::Pace(pace) => word(pace),
        Preference::Opponent(level) => word(level),
        Preference::Mouse(on) | Preference::ViKeys(on) => Value::from(*on),
        Preference::Bell(on) | Preference::Learning(on) => Value::from(*on),
        Preference::Name(own) => name(own),
        Preference::Players(both) => Value::from_iter(Side::BOTH.map(|side| name(&both[side]))),
        Preference::Rules(rules) => {
            let value = |rule| match rule {
                Rule::Touching => Value::from(rules.touching()),
                _ => word(&rule.value_in(rules)),
            };
            return Rule::VARIANTS.iter().map(|&rule| (rule.into(), value(rule))).collect();
        }
    };
    vec![(preference.into(), value)]
}

/// Applies every valid setting, and then reports the first fault.
fn read(file: &Path, preferences: &mut Preferences) -> Result<DocumentMut> {
    let (document, broken_line) = parse_valid_lines(files::read_or_empty(file, MAX_FILE_BYTES)?);
    let line = |span| format!("line {}", line_index(document.raw(), span) + 1);
    let mut faults = Vec::from_iter(broken_line);
    let mut rules = RulesDraft::from(&Rules::classic());
    for (key, item) in document.iter() {
        let applied = match Rule::named(key) {
            Ok(rule) => set_rule(rule, item, &mut rules),
            Err(_) => apply(key, item, preferences),
        };
        faults.extend(applied.with_context(|| line(item.span())).err());
    }
    // If the ships do not suit the board, both are classic and the other rules stand.
    preferences.rules = playable(rules.clone()).unwrap_or_else(|fault| {
        let place = ["fleet", "size"].into_iter().find_map(|key| document.get(key)?.span());
        faults.push(fault.context(line(place)));
        rules.choices().clone()
    });
    faults.into_iter().next().map_or_else(|| Ok(document.into_mut()), Err)
}

/// Parses the file without any lines that are not TOML. The error names the first such line.
fn parse_valid_lines(mut source: String) -> (Document<String>, Option<anyhow::Error>) {
    let mut first_fault = None;
    for _ in 0..MAX_BROKEN_LINES {
        let error = match Document::parse(source.clone()) {
            Ok(document) => return (document, first_fault),
            Err(error) => error,
        };
        let broken = line_index(&source, error.span());
        let cause = text::clean(error.message());
        first_fault.get_or_insert_with(|| anyhow!("line {}: {cause}", broken + 1));
        // The line is emptied and not removed, so that later faults keep their line numbers.
        let mend = |(at, line)| [if at == broken { "" } else { line }, "\n"];
        source = source.lines().enumerate().flat_map(mend).collect();
    }
    let empty = Document::parse(String::new()).expect("an empty file is TOML");
    (empty, first_fault.map(|fault| anyhow!("{fault}; no setting was read")))
}

fn line_index(source: &str, span: Option<Range<usize>>) -> usize {
    source.get(..span.map_or(0, |span| span.start)).unwrap_or_default().matches('\n').count()
}

fn apply(key: &str, item: &Item, preferences: &mut Preferences) -> Result<()> {
    preferences.set(match key {
        "theme" => Preference::Theme(choice(ThemeName::VARIANTS, item)?),
        "glyphs" => Preference::Glyphs(choice(&Glyphs::OFFERED, item)?),
        "letters" => Preference::Letters(choice(Letters::VARIANTS, item)?),
        "pace" => Preference::Pace(choice(Pace::VARIANTS, item)?),
        "mouse" => Preference::Mouse(switch(item)?),
        "vi_keys" => Preference::ViKeys(switch(item)?),
        "bell" => Preference::Bell(switch(item)?),
        "name" => Preference::Name(Name::new(words(item)?)),
        "players" => Preference::Players(players(item)?),
        "learning" => Preference::Learning(switch(item)?),
        "opponent" => Preference::Opponent(choice(Level::VARIANTS, item)?),
        _ => bail!("there is no setting \"{}\"", text::excerpt(key)),
    });
    Ok(())
}

fn set_rule(rule: Rule, item: &Item, rules: &mut RulesDraft) -> Result<()> {
    let yes_or_no = item.as_bool().map(|is_on| if is_on { "yes" } else { "no" });
    Ok(rules.set(rule, yes_or_no.map_or_else(|| words(item), Ok)?)?)
}

fn playable(draft: RulesDraft) -> Result<Rules> {
    let rules = draft.finish()?;
    layout::check(&rules)?;
    Ok(rules)
}

fn words(item: &Item) -> Result<&str> {
    item.as_str().context("expected text in quotes")
}

fn players(item: &Item) -> Result<PerSide<Option<Name>>> {
    let names: Vec<_> = item.as_array().into_iter().flatten().map(Value::as_str).collect();
    match names[..] {
        [Some(first), Some(second)] => Ok(PerSide::new(Name::new(first), Name::new(second))),
        _ => bail!("expected two names, as in [\"Ann\", \"Bob\"]"),
    }
}

fn switch(item: &Item) -> Result<bool> {
    item.as_bool().context("expected true or false")
}

fn choice<T: Display + Clone>(choices: &[T], item: &Item) -> Result<T> {
    let found = item.as_str().and_then(|word| notation::choice(choices, word));
    found.with_context(|| format!("expected {}", notation::one_of(choices)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Hits, Turn};

    fn store(file: &Path) -> Store {
        Store { settings: Some(file.into()), ..Store::default() }
    }

    fn file_holding(text: &str) -> (tempfile::TempDir, std::path::PathBuf) {
        let home = tempfile::tempdir().unwrap();
        let file = home.path().join("settings.toml");
        fs::write(&file, text).unwrap();
        (home, file)
    }

    #[test]
    fn changes_are_kept_beside_what_the_player_wrote() {
        let (_home, file) = file_holding("\u{feff}# Mine\r\ntheme = \"Light\" # by day\r\n");
        let changes = [
            Preference::Theme(ThemeName::Mono),
            Preference::Rules(Rules::russian().with_hits(Hits::Named).with_turn(Turn::Volley)),
            Preference::Letters(Letters::Rows),
            Preference::Name(Name::new("A \"B\"")),
            Preference::Players(PerSide::new(None, Name::new("Bob, Jr."))),
            Preference::ViKeys(true),
            Preference::Bell(false),
            Preference::Glyphs(Glyphs::Ascii),
            Preference::Pace(Pace::Quick),
            Preference::Mouse(false),
            Preference::Learning(false),
            Preference::Opponent(Level::Admiral),
        ];
        let mut expected = Preferences::default();
        for change in changes {
            store(&file).remember(&change).unwrap();
            expected.set(change);
        }
        assert_eq!(store(&file).preferences(), (expected, None));
        assert!(
            fs::read_to_string(file).unwrap().starts_with("# Mine\ntheme = \"mono\" # by day\n")
        );
    }

    #[test]
    fn a_faulty_file_is_named_by_line_and_never_overwritten() {
        for (text, fault) in [
            ("mouse = false\ntheme = dark", "line 2: "),
            (
                "mouse = false\n\npace = \"warp\"",
                "line 3: expected relaxed, normal, quick or instant",
            ),
            ("colour = 1", "line 1: there is no setting \"colour\""),
            (
                "turn = \"salvo\"\nsize = \"4x4\"",
                "line 2: the Aircraft Carrier (5 squares) is too long",
            ),
        ] {
            let (_home, file) = file_holding(text);
            let note = store(&file).preferences().1.unwrap();
            assert!(note.starts_with(&format!("settings.toml: {fault}")), "{note}");
            assert!(store(&file).remember(&Preference::Mouse(true)).is_err());
            assert_eq!(fs::read_to_string(file).unwrap(), text);
        }
    }

    #[test]
    fn sound_rules_apply_beside_a_faulty_one() {
        let (_home, file) = file_holding("size = \"8x8\"\nturn = \"salvoo\"\ntouching = false");
        let (Preferences { rules, .. }, note) = store(&file).preferences();
        assert_eq!(
            (rules.size().width(), rules.turn(), rules.touching()),
            (8, Turn::Single, false)
        );
        let choices = "single, streak, salvo or volley, not \"salvoo\"";
        assert_eq!(note.unwrap(), format!("settings.toml: line 2: turn is {choices}"));

        let (_home, file) = file_holding("theme = light\nturn = \"salvo\"");
        assert_eq!(store(&file).preferences().0.rules.turn(), Turn::Salvo);

        let (_home, file) = file_holding("size = \"4x4\"\nturn = \"salvo\"");
        assert_eq!(store(&file).preferences().0.rules, Rules::classic().with_turn(Turn::Salvo));
    }

    #[cfg(unix)]
    #[test]
    fn a_change_keeps_the_files_mode_and_a_link_to_it() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let (home, file) = file_holding("");
        fs::set_permissions(&file, fs::Permissions::from_mode(0o664)).unwrap();
        let link = home.path().join("link.toml");
        symlink(&file, &link).unwrap();
        store(&link).remember(&Preference::Mouse(false)).unwrap();
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o664);
        assert!(link.is_symlink() && !store(&file).preferences().0.mouse);
    }

    #[test]
    fn a_read_only_file_is_used_and_left_alone() {
        let (_home, file) = file_holding("mouse = false");
        let mut permissions = fs::metadata(&file).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&file, permissions).unwrap();
        let error = store(&file).remember(&Preference::Mouse(true)).unwrap_err();
        assert_eq!(error.to_string(), "settings.toml is read-only");
        assert!(!store(&file).preferences().0.mouse);
    }
}
