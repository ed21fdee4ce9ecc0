//! The colours, chosen separately for each depth: rounding a navy to 256 colours gives grey.

use ratatui::style::Color::{self, *};

/// What a colour is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Page,
    /// Behind the title, the key bar and the chosen row.
    Band,
    Text,
    Dim,
    Accent,
    Good,
    Bad,
    Frame,
    Sea,
    /// Every other square, where squares are too large for a dot to mark the grid.
    Swell,
    /// The crosshair's row and column.
    Lit,
    Ripple,
    /// Quieter than foam: a large miss, and the water's dots under the crosshair.
    Wake,
    Foam,
    Hull,
    /// A hull that touches another.
    OtherHull,
    Deck,
    Turret,
    OnHull,
    Hit,
    OnHit,
    Blaze,
    Wreck,
    OtherWreck,
    WreckDeck,
    Ember,
    /// A ship in hand, where it may be dropped and where it may not.
    Allowed,
    Forbidden,
    /// From 0 to [`HOTTEST`].
    Heat(u8),
    OnHeat(u8),
}

pub(crate) const HOTTEST: u8 = 4;

pub(super) struct Ink {
    pub(super) rgb: u32,
    pub(super) index: u8,
    pub(super) basic: Color,
}

const fn ink(rgb: u32, index: u8, basic: Color) -> Ink {
    Ink { rgb, index, basic }
}

pub(super) const fn dark(role: Role) -> Ink {
    match role {
        Role::Page => ink(0x0a1220, 233, Black),
        Role::Band => ink(0x16263f, 235, Black),
        Role::Text => ink(0xe2eaf5, 254, White),
        Role::Dim => ink(0x93a4bd, 247, Gray),
        Role::Accent => ink(0xffc94d, 221, LightYellow),
        Role::Good => ink(0x6fe3a0, 78, LightGreen),
        Role::Bad => ink(0xff8578, 210, LightRed),
        Role::Frame => ink(0x4a6b99, 67, Cyan),
        Role::Sea => ink(0x0d3159, 17, Blue),
        Role::Swell => ink(0x103863, 18, Blue),
        Role::Lit => ink(0x1b5490, 20, Black),
        Role::Ripple => ink(0x5389c0, 68, Cyan),
        Role::Wake => ink(0x7fabd8, 110, Cyan),
        Role::Foam => ink(0xf2f8ff, 231, White),
        Role::Hull => ink(0xb4bfcc, 250, Gray),
        Role::OtherHull => ink(0x8595a9, 246, Cyan),
        Role::Deck => ink(0xdde4ec, 254, White),
        Role::Turret => ink(0x4d5a6b, 240, DarkGray),
        Role::OnHull => ink(0x1d2733, 235, Black),
        Role::Hit => ink(0xf03e2f, 196, LightRed),
        Role::OnHit => ink(0xffffff, 231, White),
        Role::Blaze => ink(0xffdf5e, 227, LightYellow),
        Role::Wreck => ink(0x74293a, 88, Black),
        Role::OtherWreck => ink(0x55305c, 53, Black),
        Role::WreckDeck => ink(0x3d1723, 52, Black),
        Role::Ember => ink(0xff9a85, 216, LightRed),
        Role::Allowed => ink(0x58d68d, 78, Green),
        Role::Forbidden => ink(0xff8578, 210, LightRed),
        Role::Heat(0) => ink(0x0d3159, 17, Blue),
        Role::Heat(1) => ink(0x14507a, 24, Blue),
        Role::Heat(2) => ink(0x1a7570, 29, Cyan),
        Role::Heat(3) => ink(0x5ec06a, 77, Green),
        Role::Heat(_) => ink(0xf2e653, 227, LightYellow),
        Role::OnHeat(0) => ink(0x7fa3cc, 110, Gray),
        Role::OnHeat(1) => ink(0xc5d8ec, 253, White),
        Role::OnHeat(2) => ink(0xffffff, 231, Black),
        Role::OnHeat(_) => ink(0x0a1220, 16, Black),
    }
}

pub(super) const fn light(role: Role) -> Ink {
    match role {
        Role::Page => ink(0xfaf8f2, 231, White),
        Role::Band => ink(0xe4e9ee, 254, Gray),
        Role::Text => ink(0x18222f, 234, Black),
        Role::Dim => ink(0x536275, 240, Black),
        Role::Accent => ink(0x8a3ea8, 90, Blue),
        Role::Good => ink(0x146c3a, 22, Blue),
        Role::Bad => ink(0xb3261e, 124, Red),
        Role::Frame => ink(0x6485a8, 67, DarkGray),
        Role::Sea => ink(0xb5dcf5, 153, LightCyan),
        Role::Swell => ink(0xbfe2f8, 153, LightCyan),
        Role::Lit => ink(0xe6f4fd, 195, White),
        Role::Ripple => ink(0x3f7bae, 25, Blue),
        Role::Wake => ink(0x3f7bae, 25, Blue),
        Role::Foam => ink(0x123c75, 18, Blue),
        Role::Hull => ink(0x46525f, 239, Black),
        Role::OtherHull => ink(0x657383, 242, DarkGray),
        Role::Deck => ink(0x97a3b1, 247, Gray),
        Role::Turret => ink(0x2a323c, 236, Black),
        Role::OnHull => ink(0xffffff, 231, White),
        Role::Hit => ink(0xd92b1c, 160, Red),
        Role::OnHit => ink(0xffffff, 231, White),
        Role::Blaze => ink(0xffc933, 220, LightYellow),
        Role::Wreck => ink(0x74293a, 88, Magenta),
        Role::OtherWreck => ink(0x55305c, 53, Black),
        Role::WreckDeck => ink(0x3d1723, 52, Black),
        Role::Ember => ink(0xff9a85, 216, White),
        Role::Allowed => ink(0x1b7f46, 28, Blue),
        Role::Forbidden => ink(0xc4352a, 160, Red),
        Role::Heat(0) => ink(0xd3ebfa, 195, LightCyan),
        Role::Heat(1) => ink(0xb4e2d2, 158, LightCyan),
        Role::Heat(2) => ink(0x7ccb8f, 114, LightGreen),
        Role::Heat(3) => ink(0x2c7d47, 28, Green),
        Role::Heat(_) => ink(0x12472a, 22, Black),
        Role::OnHeat(0..=2) => ink(0x18222f, 234, Black),
        Role::OnHeat(3) => ink(0xffffff, 231, Black),
        Role::OnHeat(_) => ink(0xffffff, 231, White),
    }
}

/// The dark theme with blue against orange wherever that has green against red.
pub(super) const fn colorblind(role: Role) -> Ink {
    match role {
        Role::Good | Role::Allowed => ink(0x6cc4ff, 117, LightCyan),
        Role::Bad | Role::Forbidden | Role::Hit => ink(0xff9f1c, 214, Yellow),
        Role::Accent => ink(0xfff27a, 228, LightYellow),
        Role::OnHit => ink(0x000000, 16, Black),
        Role::Blaze => ink(0xffffff, 231, White),
        Role::Wreck => ink(0x6b4414, 94, Black),
        Role::OtherWreck => ink(0x474038, 238, Black),
        Role::WreckDeck => ink(0x2e1d08, 16, Black),
        Role::Ember => ink(0xffcf87, 223, Yellow),
        Role::Heat(2) => ink(0x2a6cb5, 26, Cyan),
        Role::Heat(3) => ink(0x79b4ee, 111, LightCyan),
        Role::Heat(4..) => ink(0xe3f1ff, 195, White),
        _ => dark(role),
    }
}
