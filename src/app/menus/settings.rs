//! The settings screen. Each change takes effect, and is kept, at once.

use std::fmt::Display;

use strum::VariantArray;

use crate::app::keys::Action;
use crate::app::parts::field::Field;
use crate::app::parts::form::{self, Form, Row, Value};
use crate::app::{Context, Controls};
use crate::session::preferences::{Glyphs, Pace, Preference, Preferences, ThemeName};
use crate::session::record::Name;

#[derive(Debug)]
pub(crate) struct Settings {
    /// The index of the row that the cursor is on.
    pub(crate) cursor: usize,
    name: Field,
}

impl Settings {
    pub(super) fn open(context: &mut Context) {
        let name = Field::new(context.preferences.name.as_ref(), Name::MAX_CHARS);
        context.open(Self { cursor: 0, name });
    }
}

impl Form for Settings {
    fn rows(&self, now: &Preferences) -> Vec<Row<Self>> {
        let theme = match now.theme {
            ThemeName::Dark => "A night sea, on any terminal.",
            ThemeName::Light => "A day sea, on any terminal.",
            ThemeName::Colorblind => "Dark, with blue and orange for green and red.",
            ThemeName::Mono => "Your terminal's own colours.",
        };
        let pace = match now.pace {
            Pace::Instant => "No pauses and no effects.",
            _ => "How long the computer waits before it fires.",
        };
        vec![
            one_of("Theme", now.theme, Preference::Theme).about(theme),
            one_of("Pace", now.pace, Preference::Pace).about(pace),
            switch("Mouse", now.mouse, Preference::Mouse)
                .about("Turn it off to select text with the mouse."),
            switch("Vi keys", now.vi_keys, Preference::ViKeys)
                .about("h j k l move, and / starts typing a square."),
            Row::text("Your name", &self.name, "(none)", |form: &mut Self| &mut form.name)
                .about("What a friend sees in a two-player game."),
            switch("Bell", now.bell, Preference::Bell)
                .about("Rings on your turn, when a friend has kept you waiting."),
            switch("Learning", now.learning, Preference::Learning)
                .about("Lets the Admiral study where you put ships in past games."),
            glyphs(now.glyphs),
            one_of("Letters on", now.letters, Preference::Letters)
                .about("Boxed sets have letters on the rows. Squares keep their names."),
        ]
    }
}

/// A row that steps through the choices for a preference.
pub(super) fn setting<F: 'static, T: Clone + PartialEq + 'static>(
    label: &'static str,
    shown: impl ToString,
    choices: (&[T], &T),
    preference: fn(T) -> Preference,
) -> Row<F> {
    Row::choice(label, shown, choices, move |_, choice, context| {
        context.set_preference(preference(choice))
    })
}

/// A row that steps through all the variants of an enum.
fn one_of<T>(label: &'static str, current: T, preference: fn(T) -> Preference) -> Row<Settings>
where
    T: VariantArray + Copy + PartialEq + Display,
{
    setting(label, current, (T::VARIANTS, &current), preference)
}

fn switch(label: &'static str, is_on: bool, preference: fn(bool) -> Preference) -> Row<Settings> {
    setting(label, if is_on { "on" } else { "off" }, (&[false, true], &is_on), preference)
}

fn glyphs(glyphs: Glyphs) -> Row<Settings> {
    let row = |shown| setting("Glyphs", shown, (&Glyphs::OFFERED, &glyphs), Preference::Glyphs);
    match glyphs {
        Glyphs::Auto => row("auto").about(
            "As your locale and terminal suggest. If the marks below look wrong, choose ASCII.",
        ),
        Glyphs::Unicode => row("Unicode").about("Lines, dots and pictures."),
        Glyphs::Ascii => row("ASCII").about("Works on any terminal."),
        Glyphs::ForcedAscii => Row::new("Glyphs")
            .beside(Value::Choice("ASCII".into()))
            .about("Fixed for this run by --ascii."),
    }
}

impl Controls for Settings {
    fn act(&mut self, action: Action, context: &mut Context) {
        form::act(self, |settings| &mut settings.cursor, action, context);
        // The name is written only if this key has changed it.
        context.set_preference(Preference::Name(Name::new(self.name.text())));
    }
}
