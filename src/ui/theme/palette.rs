//! The colours, chosen separately for each depth: rounding a navy to 256 colours gives grey.

use ratatui::style::Color::{self, *};

use crate::game::Side;

/// What a colour is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Page,
    /// Behind the title, the key bar and the chosen row.
    Band,
    Text,
    Dim,
    /// The crosshair, and whatever else to look at first. Nothing that stays on a sea outshines it.
    Accent,
    Good,
    Bad,
    Frame,
    /// Each player's own, in a hot seat.
    Player(Side),
    Sea,
    /// Every other square, where squares are too large for a dot to mark the grid.
    Swell,
    /// The crosshair's row and column.
    Lit,
    Ripple,
    /// Quieter than foam: a miss, and the water's dots under the crosshair.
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
    /// The heart of a large hit.
    Flame,
    /// A hit, for the moment that it flashes.
    Blaze,
    OnBlaze,
    Wreck,
    OtherWreck,
    OnWreck,
    /// What is left of the fire on a large wreck.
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
        Role::Player(Side::First) => ink(0x6fd8f0, 81, LightCyan),
        Role::Player(Side::Second) => ink(0xf59ad6, 218, LightMagenta),
        Role::Sea => ink(0x0d3159, 17, Blue),
        Role::Swell => ink(0x103863, 18, Blue),
        Role::Lit => ink(0x1b5490, 20, Black),
        Role::Ripple => ink(0x5389c0, 68, Cyan),
        Role::Wake => ink(0x7fabd8, 110, Cyan),
        Role::Foam => ink(0xf2f8ff, 231, White),
        Role::Hull => ink(0xa3b0c0, 249, Gray),
        Role::OtherHull => ink(0x7c8da3, 246, Cyan),
        Role::Deck => ink(0xbcc6d3, 251, White),
        Role::Turret => ink(0x4d5a6b, 240, DarkGray),
        Role::OnHull => ink(0x1d2733, 235, Black),
        Role::Hit => ink(0xf03e2f, 196, LightRed),
        Role::OnHit => ink(0xffffff, 231, White),
        Role::Flame => ink(0xff9440, 208, Yellow),
        Role::Blaze => ink(0xffdf5e, 227, LightYellow),
        Role::OnBlaze => ink(0x3d1723, 52, Black),
        Role::Wreck => ink(0x4b5261, 239, Black),
        Role::OtherWreck => ink(0x5a4e48, 237, Black),
        Role::OnWreck => ink(0xcfa797, 181, LightRed),
        Role::Ember => ink(0xa5503c, 131, Red),
        Role::Allowed => ink(0x58d68d, 78, Green),
        Role::Forbidden => ink(0xff8578, 210, LightRed),
        Role::Heat(0) => ink(0x0d3159, 17, Blue),
        Role::Heat(1) => ink(0x14507a, 24, Blue),
        Role::Heat(2) => ink(0x1a7570, 29, Cyan),
        Role::Heat(3) => ink(0x2f9a62, 35, Green),
        Role::Heat(_) => ink(0x5cc96f, 77, LightGreen),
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
        Role::Accent => ink(0x6212b0, 54, Blue),
        Role::Good => ink(0x146c3a, 22, Blue),
        Role::Bad => ink(0xb3261e, 124, Red),
        Role::Frame => ink(0x6485a8, 67, DarkGray),
        Role::Player(Side::First) => ink(0x00657a, 24, Blue),
        Role::Player(Side::Second) => ink(0xa8206e, 125, Magenta),
        Role::Sea => ink(0xb5dcf5, 153, LightCyan),
        Role::Swell => ink(0xbfe2f8, 153, LightCyan),
        Role::Lit => ink(0xe6f4fd, 195, White),
        Role::Ripple => ink(0x3f7bae, 25, Blue),
        Role::Wake => ink(0x3f7bae, 25, Blue),
        Role::Foam => ink(0x123c75, 18, Blue),
        Role::Hull => ink(0x556272, 240, Black),
        Role::OtherHull => ink(0x6a7888, 242, DarkGray),
        Role::Deck => ink(0x97a3b1, 247, Gray),
        Role::Turret => ink(0x414c5a, 238, Black),
        Role::OnHull => ink(0xffffff, 231, White),
        Role::Hit => ink(0xd92b1c, 160, Red),
        Role::OnHit => ink(0xffffff, 231, White),
        Role::Flame => ink(0xff9440, 208, Yellow),
        Role::Blaze => ink(0xffc933, 220, LightYellow),
        Role::OnBlaze => ink(0x3d1723, 52, Black),
        Role::Wreck => ink(0x9aa4b0, 247, Gray),
        Role::OtherWreck => ink(0xb0a398, 249, Gray),
        Role::OnWreck => ink(0x6e2a1c, 88, Red),
        Role::Ember => ink(0xa8614f, 131, Red),
        Role::Allowed => ink(0x1b7f46, 28, Blue),
        Role::Forbidden => ink(0xc4352a, 160, Red),
        Role::Heat(0) => ink(0xb5dcf5, 153, LightCyan),
        Role::Heat(1) => ink(0xa2dccb, 116, LightCyan),
        Role::Heat(2) => ink(0x7ccb8f, 114, LightGreen),
        Role::Heat(3) => ink(0x4aa866, 71, Green),
        Role::Heat(_) => ink(0x1a6b3c, 22, Black),
        Role::OnHeat(0) => ink(0x365c85, 24, Blue),
        Role::OnHeat(1..=3) => ink(0x18222f, 234, Black),
        Role::OnHeat(_) => ink(0xffffff, 231, White),
    }
}

/// The dark theme with blue against orange wherever that has green against red.
pub(super) const fn colorblind(role: Role) -> Ink {
    match role {
        Role::Good | Role::Allowed => ink(0x6cc4ff, 117, LightCyan),
        Role::Bad | Role::Forbidden | Role::Hit => ink(0xff9f1c, 214, Yellow),
        Role::Player(Side::Second) => ink(0xffb866, 215, Yellow),
        Role::Accent => ink(0xfff27a, 228, LightYellow),
        Role::OnHit => ink(0x000000, 16, Black),
        Role::Flame => ink(0xb85c00, 130, Red),
        Role::Blaze => ink(0xffffff, 231, White),
        Role::OnWreck => ink(0xcdb48c, 180, Yellow),
        Role::Ember => ink(0x96702e, 136, Yellow),
        Role::Heat(2) => ink(0x2a6cb5, 26, Cyan),
        Role::Heat(3) => ink(0x5f9fe0, 75, LightCyan),
        Role::Heat(4..) => ink(0xa9d2ff, 153, White),
        _ => dark(role),
    }
}
