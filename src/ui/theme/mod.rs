//! Colours and glyphs. Drawing code names a [`Role`], and the [`Theme`] gives it a colour that
//! suits the player's settings and the terminal.

pub(crate) mod glyph;
mod palette;

use ratatui::style::{Color, Modifier, Style};

use palette::Ink;
pub(crate) use palette::{HOTTEST, Role};

use crate::session::preferences::{Glyphs, Preferences, ThemeName};

/// What the terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Capabilities {
    pub(crate) depth: Depth,
    pub(crate) charset: Charset,
}

impl Capabilities {
    pub(crate) const FULL: Self = Self { depth: Depth::TrueColor, charset: Charset::Unicode };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Charset {
    Unicode,
    /// The few lines and shapes that the Linux console's fonts share.
    Console,
    Ascii,
}

/// How many colours the terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depth {
    TrueColor,
    Colors256,
    Colors16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Theme {
    pub(crate) name: ThemeName,
    pub(crate) capabilities: Capabilities,
}

impl Theme {
    /// The player's choice of glyphs overrides what was detected.
    pub(crate) fn new(preferences: &Preferences, detected: Capabilities) -> Self {
        let charset = match preferences.glyphs {
            Glyphs::Auto => detected.charset,
            Glyphs::Unicode => Charset::Unicode,
            Glyphs::Ascii | Glyphs::ForcedAscii => Charset::Ascii,
        };
        Self { name: preferences.theme, capabilities: Capabilities { charset, ..detected } }
    }

    /// A role's colour. The mono theme keeps the terminal's own colours. The other themes paint
    /// every cell, so that they look the same on any background.
    pub(crate) fn color(self, role: Role) -> Color {
        let Ink(rgb, index, basic) = match self.name {
            ThemeName::Dark => palette::dark_and_light(role)[0],
            ThemeName::Light => palette::dark_and_light(role)[1],
            ThemeName::Colorblind => palette::colorblind(role),
            ThemeName::Mono => return Color::Reset,
        };
        match self.capabilities.depth {
            Depth::TrueColor => Color::from_u32(rgb),
            Depth::Colors256 => Color::Indexed(index),
            Depth::Colors16 => basic,
        }
    }

    pub(crate) fn fg(self, role: Role) -> Style {
        Style::new().fg(self.color(role))
    }

    pub(crate) fn bold(self, role: Role) -> Style {
        self.fg(role).add_modifier(Modifier::BOLD)
    }

    /// Text of one role's colour on a background of another's.
    pub(crate) fn on(self, foreground: Role, background: Role) -> Style {
        self.fg(foreground).bg(self.color(background))
    }

    /// Bold text on a block of the role's colour, or in reverse if there is no colour.
    pub(crate) fn badge(self, role: Role) -> Style {
        let reversed = if self.has_color() { Modifier::empty() } else { Modifier::REVERSED };
        self.on(Role::Page, role).add_modifier(Modifier::BOLD | reversed)
    }

    pub(crate) fn has_color(self) -> bool {
        self.name != ThemeName::Mono
    }

    /// Whether a cell can be split into two colours.
    pub(crate) fn has_half_blocks(self) -> bool {
        self.has_color() && self.capabilities.charset == Charset::Unicode
    }

    /// Whether seas and faces can be drawn as pictures, which need more than 16 colours.
    pub(crate) fn has_pixels(self) -> bool {
        self.has_half_blocks() && self.capabilities.depth != Depth::Colors16
    }
}

#[cfg(test)]
mod tests;
