//! The colours, chosen separately for each depth: rounding a navy to 256 colours gives grey.

use ratatui::style::Color::{self, *};

use crate::game::Side;

/// What a colour is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Page,
    /// Behind the title, the key bar and the chosen row.
    Band,
    /// Behind what an opponent says.
    Bubble,
    Text,
    Dim,
    /// The crosshair, and whatever else to look at first. Nothing that stays on a sea outshines it.
    Accent,
    Good,
    Bad,
    Frame,
    /// Each player's colour in a hot seat.
    Player(Side),
    Sea,
    /// Every other square, where squares are too large for a dot to mark the grid.
    Swell,
    /// The crosshair's row and column.
    Lit,
    /// The sea of a fleet on its last ship and on its last square: 0 and 1 alternate, and 2 is lit.
    Dusk(u8),
    Alarm(u8),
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
    /// The middle of the fire on a hit.
    Flame,
    /// The hottest part of a fire.
    Blaze,
    /// The white heart of an explosion or a splash.
    Flash,
    Smoke,
    /// The deck of a wreck.
    Charred,
    Wreck,
    OtherWreck,
    OnWreck,
    /// What is left of the fire on a large wreck.
    Ember,
    /// A ship in hand, where it may be dropped and where it may not.
    Allowed,
    Forbidden,
    /// The water under the odds, from 0 for unlikely to [`HOTTEST`], and the digits on that water.
    Heat(u8),
    OnHeat(u8),
    /// A letter in an opponent's portrait.
    Portrait(u8),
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
        Role::Bubble => ink(0x27405f, 238, Black),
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
        Role::Lit => ink(0x174a80, 19, Blue),
        Role::Dusk(0) => ink(0x272557, 53, Blue),
        Role::Dusk(1) => ink(0x2e2b63, 54, Blue),
        Role::Dusk(_) => ink(0x3f3a80, 55, Blue),
        Role::Alarm(0) => ink(0x3f1429, 52, Blue),
        Role::Alarm(1) => ink(0x4a1830, 52, Blue),
        Role::Alarm(_) => ink(0x63223f, 88, Blue),
        Role::Ripple => ink(0x5389c0, 68, Cyan),
        Role::Wake => ink(0x7fabd8, 110, Cyan),
        Role::Foam => ink(0xf2f8ff, 231, White),
        Role::Hull => ink(0xa3b0c0, 249, Gray),
        Role::OtherHull => ink(0x7c8da3, 246, Cyan),
        Role::Deck => ink(0x566478, 240, DarkGray),
        Role::Turret => ink(0xc3ccd8, 252, White),
        Role::OnHull => ink(0x1d2733, 235, Black),
        Role::Hit => ink(0xf03e2f, 196, LightRed),
        Role::OnHit => ink(0xffffff, 231, White),
        Role::Flame => ink(0xff9440, 208, Yellow),
        Role::Blaze => ink(0xffdf5e, 227, LightYellow),
        Role::Flash => ink(0xffffff, 231, White),
        Role::Smoke => ink(0x6b7280, 243, DarkGray),
        Role::Charred => ink(0x23272f, 235, Black),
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
        Role::Portrait(letter) => portrait(letter),
    }
}

pub(super) const fn light(role: Role) -> Ink {
    match role {
        Role::Page => ink(0xfaf8f2, 231, White),
        Role::Band => ink(0xe4e9ee, 254, Gray),
        Role::Bubble => ink(0xdde5ee, 254, Gray),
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
        Role::Lit => ink(0xdcf0fc, 195, White),
        Role::Dusk(0) => ink(0xd3cdf5, 189, LightCyan),
        Role::Dusk(1) => ink(0xdbd6f8, 189, LightCyan),
        Role::Dusk(_) => ink(0xefecfd, 231, LightCyan),
        Role::Alarm(0) => ink(0xf7cfd0, 224, LightCyan),
        Role::Alarm(1) => ink(0xfad9d9, 224, LightCyan),
        Role::Alarm(_) => ink(0xfeefee, 231, LightCyan),
        Role::Ripple => ink(0x3f7bae, 25, Blue),
        Role::Wake => ink(0x3f7bae, 25, Blue),
        Role::Foam => ink(0x123c75, 18, Blue),
        Role::Hull => ink(0x556272, 240, Black),
        Role::OtherHull => ink(0x6a7888, 242, DarkGray),
        Role::Deck => ink(0x97a3b1, 247, Gray),
        Role::Turret => ink(0xf0f3f7, 255, White),
        Role::OnHull => ink(0xffffff, 231, White),
        Role::Hit => ink(0xd92b1c, 160, Red),
        Role::OnHit => ink(0xffffff, 231, White),
        Role::Flame => ink(0xff9440, 208, Yellow),
        Role::Blaze => ink(0xffc933, 220, LightYellow),
        Role::Flash => ink(0xffffff, 231, White),
        Role::Smoke => ink(0x7d8490, 244, DarkGray),
        Role::Charred => ink(0x4a3a35, 238, DarkGray),
        Role::Wreck => ink(0xa8968c, 138, Gray),
        Role::OtherWreck => ink(0xb0a398, 249, Gray),
        Role::OnWreck => ink(0x6e2a1c, 88, Red),
        Role::Ember => ink(0xc2603f, 131, Red),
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
        Role::Portrait(letter) => portrait(letter),
    }
}

/// A face keeps its colours in every theme. A capital letter is the shade of its small letter.
const fn portrait(letter: u8) -> Ink {
    let (rgb, index) = match letter {
        b'b' => (0x9a6240, 130), // brown skin
        b'B' => (0x7a4a2f, 94),
        b'e' => (0x9aa3ad, 247), // grey
        b'f' => (0xecd5c5, 224), // fair skin
        b'F' => (0xc9ab9c, 181),
        b'g' => (0xf7c440, 221), // gold
        b'G' => (0xc98f22, 172),
        b'h' => (0xd9742b, 166), // ginger hair
        b'i' => (0xbfeaff, 159), // ice
        b'k' => (0x15171d, 233), // black
        b'm' => (0x7d2730, 88),  // mouth
        b'n' => (0x17224d, 17),  // navy
        b'o' => (0x6c8a3a, 64),  // olive
        b'O' => (0x47602a, 58),
        b'p' => (0xf08c86, 210), // pink
        b'r' => (0xdb3b34, 160), // red
        b's' => (0xf2c29b, 223), // skin
        b'S' => (0xd79a74, 180),
        b't' => (0xd9a56f, 179), // tan skin
        b'T' => (0xb98351, 137),
        b'w' => (0xf4f6fa, 231), // white
        b'y' => (0x2f6fd6, 26),  // blue
        _ => (0x44688f, 60),     // the sky behind
    };
    ink(rgb, index, Reset)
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
