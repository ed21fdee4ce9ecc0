use super::Role::*;
use super::*;

/// The 16 basic colours as xterm shows them.
fn basic(color: Color) -> u32 {
    match color {
        Color::Black => 0x000000,
        Color::Red => 0xcd0000,
        Color::Green => 0x00cd00,
        Color::Yellow => 0xcdcd00,
        Color::Blue => 0x0000ee,
        Color::Magenta => 0xcd00cd,
        Color::Cyan => 0x00cdcd,
        Color::Gray => 0xe5e5e5,
        Color::DarkGray => 0x7f7f7f,
        Color::LightRed => 0xff0000,
        Color::LightGreen => 0x00ff00,
        Color::LightYellow => 0xffff00,
        Color::LightMagenta => 0xff00ff,
        Color::LightCyan => 0x00ffff,
        Color::White => 0xffffff,
        other => panic!("{other} is not in any palette"),
    }
}

fn channels(color: Color) -> [u8; 3] {
    match color {
        Color::Rgb(red, green, blue) => [red, green, blue],
        Color::Indexed(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        Color::Indexed(cube) => {
            [36, 6, 1].map(|unit| [0, 95, 135, 175, 215, 255][usize::from((cube - 16) / unit % 6)])
        }
        named => [16, 8, 0].map(|shift| (basic(named) >> shift) as u8),
    }
}

/// The contrast ratio of WCAG 2.
fn contrast(one: Color, other: Color) -> f64 {
    let [one, other] = [one, other].map(|color| {
        let [red, green, blue] = channels(color).map(|channel| match f64::from(channel) / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            value => ((value + 0.055) / 1.055).powf(2.4),
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    });
    one.max(other) / one.min(other)
}

fn assert_contrast(least: f64, pairs: &[(&[Role], &[Role])]) {
    let mut faults = Vec::new();
    for name in [ThemeName::Dark, ThemeName::Light, ThemeName::Colorblind] {
        for depth in [Depth::TrueColor, Depth::Colors256, Depth::Colors16] {
            let theme = Theme { name, capabilities: Capabilities { depth, ..Capabilities::FULL } };
            for (inks, papers) in pairs {
                for (ink, paper) in
                    inks.iter().flat_map(|ink| papers.iter().map(move |paper| (ink, paper)))
                {
                    let ratio = contrast(theme.color(*ink), theme.color(*paper));
                    if ratio < least {
                        faults
                            .push(format!("{name} {depth:?}: {ink:?} on {paper:?} is {ratio:.2}"));
                    }
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn text_has_a_contrast_of_four_and_a_half() {
    assert_contrast(4.5, &[(&[Text, Dim, Accent, Good, Bad], &[Page, Band]), (&[Text], &[Sea])]);
    assert_contrast(4.5, &[(&crate::game::Side::BOTH.map(Player), &[Page])]);
    for level in 0..=HOTTEST {
        assert_contrast(4.5, &[(&[OnHeat(level)], &[Heat(level)])]);
    }
}

#[test]
fn markers_have_a_contrast_of_three() {
    let hulls = &[Hull, OtherHull, Allowed, Forbidden];
    assert_contrast(
        3.0,
        &[
            (&[Ripple], &[Sea, Swell]),
            (&[Foam, Wake, Accent], &[Sea, Swell, Lit]),
            (&[Hull, OtherHull, Allowed], &[Sea, Swell]),
            (&[OnHull], hulls),
            (&[OnHit], &[Hit]),
            (&[OnWreck], &[Wreck, OtherWreck]),
            (&[Frame], &[Page]),
        ],
    );
}

/// Sixteen colours are too few to rank, and there the crosshair relies on its size.
#[test]
fn the_crosshair_stands_out_most_and_a_wreck_less_than_any_hit_or_ship() {
    for name in [ThemeName::Dark, ThemeName::Light, ThemeName::Colorblind] {
        for depth in [Depth::TrueColor, Depth::Colors256] {
            let theme = Theme { name, capabilities: Capabilities { depth, ..Capabilities::FULL } };
            let strength = |role| contrast(theme.color(role), theme.color(Sea));
            let assert_outshines = |one, other| {
                assert!(strength(one) > strength(other), "{name} {depth:?}: {one:?}, {other:?}");
            };
            let lasting = [Hit, Flame, Hull, OtherHull, Deck, Turret, Wake, Ember, Allowed];
            for role in lasting.into_iter().chain((0..=HOTTEST).map(Heat)) {
                assert_outshines(Accent, role);
            }
            for role in [Hit, Hull, OtherHull] {
                assert_outshines(role, Wreck);
                assert_outshines(role, OtherWreck);
            }
        }
    }
}

#[test]
fn mono_keeps_the_terminals_own_colours() {
    let mono = Theme { name: ThemeName::Mono, capabilities: Capabilities::FULL };
    assert_eq!(mono.on(Hit, Sea), Style::new().fg(Color::Reset).bg(Color::Reset));
    assert!(mono.badge(Accent).add_modifier.contains(Modifier::REVERSED));
}

#[test]
fn every_state_of_a_square_has_its_own_glyph_in_every_charset() {
    use glyph::*;
    for convert in [to_ascii, to_console] {
        let mut glyphs = [
            WATER, CLEARED, PENCIL, EVIDENCE, MISS, HIT, SUNK, CLASH, HULL, STERN, BOW_ACROSS,
            BOW_DOWN,
        ]
        .map(convert);
        glyphs.sort_unstable();
        assert!(glyphs.windows(2).all(|pair| pair[0] != pair[1]), "{glyphs:?}");
    }
}
