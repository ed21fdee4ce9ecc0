//! The colour of each role in each theme. Colours are chosen separately for each depth of colour,
//! because rounding a navy blue to the nearest of 256 colours gives grey.

use ratatui::style::Color::{self, *};

use crate::game::Side;

/// What a colour is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// The background of the whole window.
    Page,
    /// Behind the title, the key bar and the chosen row.
    Band,
    /// Behind what an opponent says.
    Bubble,
    Text,
    Dim,
    /// The crosshair, and whatever else the player should look at first. Nothing that stays on a
    /// sea has more contrast with the water.
    Accent,
    Good,
    Bad,
    /// Scroll bars, a graph's zero line and other quiet lines.
    Frame,
    /// Each player's colour, when two people share the keyboard.
    Player(Side),
    Sea,
    /// The water on every other square of a picture, which shows the grid as a chessboard does.
    Swell,
    /// The crosshair's row and column.
    Lit,
    /// The water of a fleet that has one ship left. Shades 0, 1 and 2 replace `Sea`, `Swell` and
    /// `Lit`.
    Dusk(u8),
    /// The water of a fleet that has one square left, in the same three shades.
    Alarm(u8),
    /// The faintest marks on water, such as its dots and waves.
    Ripple,
    /// Stronger marks on water: an earlier miss, and the dots in the crosshair's row and column.
    Wake,
    /// The strongest marks on water, such as the latest miss.
    Foam,
    Hull,
    /// A second shade of hull, so that ships which touch can be told apart.
    OtherHull,
    Deck,
    Turret,
    /// A glyph written on a hull. The other roles that start with `On` are for glyphs too.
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
    /// A second shade of wreck, so that wrecks which touch can be told apart.
    OtherWreck,
    OnWreck,
    /// What is left of the fire on a large wreck.
    Ember,
    /// The ship being placed, where it may be dropped. Also a shot that is aimed and not yet fired.
    Allowed,
    /// The ship being placed, where it may not be dropped.
    Forbidden,
    /// The water under the odds, from 0 for the least likely squares to [`HOTTEST`].
    Heat(u8),
    /// The digits on water of that `Heat`.
    OnHeat(u8),
    /// The colour that a letter stands for in the portraits of `assets/opponents`.
    Portrait(u8),
}

/// The level of [`Role::Heat`] that the likeliest squares get.
pub(crate) const HOTTEST: u8 = 4;

/// One colour at each of the three depths: as RGB, as an index into the 256 colours, and as one of
/// the basic 16.
#[derive(Clone, Copy)]
pub(super) struct Ink(pub(super) u32, pub(super) u8, pub(super) Color);

/// A role's colour in the dark theme and in the light theme.
pub(super) const fn dark_and_light(role: Role) -> [Ink; 2] {
    match role {
        Role::Page => [Ink(0x0a1220, 233, Black), Ink(0xfaf8f2, 231, White)],
        Role::Band => [Ink(0x16263f, 235, Black), Ink(0xe4e9ee, 254, Gray)],
        Role::Bubble => [Ink(0x27405f, 238, Black), Ink(0xdde5ee, 254, Gray)],
        Role::Text => [Ink(0xe2eaf5, 254, White), Ink(0x18222f, 234, Black)],
        Role::Dim => [Ink(0x93a4bd, 247, Gray), Ink(0x536275, 240, Black)],
        Role::Accent => [Ink(0xffc94d, 221, LightYellow), Ink(0x6212b0, 54, Blue)],
        Role::Good => [Ink(0x6fe3a0, 78, LightGreen), Ink(0x146c3a, 22, Blue)],
        Role::Bad => [Ink(0xff8578, 210, LightRed), Ink(0xb3261e, 124, Red)],
        Role::Frame => [Ink(0x4a6b99, 67, Cyan), Ink(0x6485a8, 67, DarkGray)],
        Role::Player(Side::First) => [Ink(0x6fd8f0, 81, LightCyan), Ink(0x00657a, 24, Blue)],
        Role::Player(Side::Second) => {
            [Ink(0xf59ad6, 218, LightMagenta), Ink(0xa8206e, 125, Magenta)]
        }
        Role::Sea => [Ink(0x0d3159, 17, Blue), Ink(0xb5dcf5, 153, LightCyan)],
        Role::Swell => [Ink(0x103863, 18, Blue), Ink(0xbfe2f8, 153, LightCyan)],
        Role::Lit => [Ink(0x174a80, 19, Blue), Ink(0xdcf0fc, 195, White)],
        Role::Dusk(0) => [Ink(0x272557, 53, Blue), Ink(0xd3cdf5, 189, LightCyan)],
        Role::Dusk(1) => [Ink(0x2e2b63, 54, Blue), Ink(0xdbd6f8, 189, LightCyan)],
        Role::Dusk(_) => [Ink(0x3f3a80, 55, Blue), Ink(0xefecfd, 231, LightCyan)],
        Role::Alarm(0) => [Ink(0x3f1429, 52, Blue), Ink(0xf7cfd0, 224, LightCyan)],
        Role::Alarm(1) => [Ink(0x4a1830, 52, Blue), Ink(0xfad9d9, 224, LightCyan)],
        Role::Alarm(_) => [Ink(0x63223f, 88, Blue), Ink(0xfeefee, 231, LightCyan)],
        Role::Ripple => [Ink(0x5389c0, 68, Cyan), Ink(0x3f7bae, 25, Blue)],
        Role::Wake => [Ink(0x7fabd8, 110, Cyan), Ink(0x3f7bae, 25, Blue)],
        Role::Foam => [Ink(0xf2f8ff, 231, White), Ink(0x123c75, 18, Blue)],
        Role::Hull => [Ink(0xa3b0c0, 249, Gray), Ink(0x556272, 240, Black)],
        Role::OtherHull => [Ink(0x7c8da3, 246, Cyan), Ink(0x6a7888, 242, DarkGray)],
        Role::Deck => [Ink(0x566478, 240, DarkGray), Ink(0x97a3b1, 247, Gray)],
        Role::Turret => [Ink(0xc3ccd8, 252, White), Ink(0xf0f3f7, 255, White)],
        Role::OnHull => [Ink(0x1d2733, 235, Black), Ink(0xffffff, 231, White)],
        Role::Hit => [Ink(0xf03e2f, 196, LightRed), Ink(0xd92b1c, 160, Red)],
        Role::OnHit => [Ink(0xffffff, 231, White), Ink(0xffffff, 231, White)],
        Role::Flame => [Ink(0xff9440, 208, Yellow), Ink(0xff9440, 208, Yellow)],
        Role::Blaze => [Ink(0xffdf5e, 227, LightYellow), Ink(0xffc933, 220, LightYellow)],
        Role::Flash => [Ink(0xffffff, 231, White), Ink(0xffffff, 231, White)],
        Role::Smoke => [Ink(0x6b7280, 243, DarkGray), Ink(0x7d8490, 244, DarkGray)],
        Role::Charred => [Ink(0x23272f, 235, Black), Ink(0x4a3a35, 238, DarkGray)],
        Role::Wreck => [Ink(0x4b5261, 239, Black), Ink(0xa8968c, 138, Gray)],
        Role::OtherWreck => [Ink(0x5a4e48, 237, Black), Ink(0xb0a398, 249, Gray)],
        Role::OnWreck => [Ink(0xcfa797, 181, LightRed), Ink(0x6e2a1c, 88, Red)],
        Role::Ember => [Ink(0xa5503c, 131, Red), Ink(0xc2603f, 131, Red)],
        Role::Allowed => [Ink(0x58d68d, 78, Green), Ink(0x1b7f46, 28, Blue)],
        Role::Forbidden => [Ink(0xff8578, 210, LightRed), Ink(0xc4352a, 160, Red)],
        Role::Heat(0) => [Ink(0x0d3159, 17, Blue), Ink(0xb5dcf5, 153, LightCyan)],
        Role::Heat(1) => [Ink(0x14507a, 24, Blue), Ink(0xa2dccb, 116, LightCyan)],
        Role::Heat(2) => [Ink(0x1a7570, 29, Cyan), Ink(0x7ccb8f, 114, LightGreen)],
        Role::Heat(3) => [Ink(0x2f9a62, 35, Green), Ink(0x4aa866, 71, Green)],
        Role::Heat(_) => [Ink(0x5cc96f, 77, LightGreen), Ink(0x1a6b3c, 22, Black)],
        Role::OnHeat(0) => [Ink(0x7fa3cc, 110, Gray), Ink(0x365c85, 24, Blue)],
        Role::OnHeat(1) => [Ink(0xc5d8ec, 253, White), Ink(0x18222f, 234, Black)],
        Role::OnHeat(2) => [Ink(0xffffff, 231, Black), Ink(0x18222f, 234, Black)],
        Role::OnHeat(3) => [Ink(0x0a1220, 16, Black), Ink(0x18222f, 234, Black)],
        Role::OnHeat(_) => [Ink(0x0a1220, 16, Black), Ink(0xffffff, 231, White)],
        Role::Portrait(letter) => [portrait(letter); 2],
    }
}

/// A face keeps its colours in every theme. A capital letter is a darker shade of its small letter.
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
    Ink(rgb, index, Reset)
}

/// The dark theme, with blue and orange in place of its green and red.
pub(super) const fn colorblind(role: Role) -> Ink {
    match role {
        Role::Good | Role::Allowed => Ink(0x6cc4ff, 117, LightCyan),
        Role::Bad | Role::Forbidden | Role::Hit => Ink(0xff9f1c, 214, Yellow),
        Role::Player(Side::Second) => Ink(0xffb866, 215, Yellow),
        Role::Accent => Ink(0xfff27a, 228, LightYellow),
        Role::OnHit => Ink(0x000000, 16, Black),
        Role::Flame => Ink(0xb85c00, 130, Red),
        Role::Blaze => Ink(0xffffff, 231, White),
        Role::OnWreck => Ink(0xcdb48c, 180, Yellow),
        Role::Ember => Ink(0x96702e, 136, Yellow),
        Role::Heat(2) => Ink(0x2a6cb5, 26, Cyan),
        Role::Heat(3) => Ink(0x5f9fe0, 75, LightCyan),
        Role::Heat(4..) => Ink(0xa9d2ff, 153, White),
        _ => dark_and_light(role)[0],
    }
}
