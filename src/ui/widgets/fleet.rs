//! The state of one fleet, and the race to sink each other's.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use crate::game::{Chart, Ship, Sinking};
use crate::ui::geometry::below;
use crate::ui::pixels::headline;
use crate::ui::theme::{Role, Theme, glyph};

/// A ship's name is cut to this length at most, and is otherwise left out.
const SHORTEST_NAME: usize = 7;
/// A name, and under it two large digits with words beside them.
const SCORE: Size = Size::new(12, 4);
/// In this width the ships are listed by name.
const LIST_WIDTH: u16 = 16;

pub(crate) struct ShipList<'a> {
    pub(crate) theme: Theme,
    pub(crate) ships: Vec<(&'a Ship, Condition)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Condition {
    /// With the hits that are known to be on it.
    Afloat {
        hits: usize,
    },
    Sunk,
    InHand,
    InDock,
}

/// How many hits each side still needs, and the ships that the player has yet to sink.
pub(crate) struct Race<'a> {
    pub(crate) theme: Theme,
    pub(crate) runners: Vec<Runner<'a>>,
    /// The sea that the player fires at.
    pub(crate) target: &'a Chart,
}

pub(crate) struct Runner<'a> {
    pub(crate) name: String,
    pub(crate) colour: Role,
    pub(crate) target: &'a Chart,
}

impl Condition {
    /// Reports cannot tell twins apart, so the last are shown sunk, and named hits fill the first.
    fn reported(index: usize, chart: &Chart) -> Self {
        let ships = chart.rules().ships();
        let (ship, length) = (&ships[index], usize::from(ships[index].length()));
        let (before, afloat) = (ship.count_in(&ships[..index]), ship.count_in(chart.afloat()));
        if before >= afloat {
            return Self::Sunk;
        }
        let on_those_afloat =
            chart.hits_on(ship).len().saturating_sub((ship.count_in(ships) - afloat) * length);
        let most_each = if chart.rules().sinking() == Sinking::None { length } else { length - 1 };
        Self::Afloat { hits: on_those_afloat.saturating_sub(before * most_each).min(most_each) }
    }

    fn role(&self) -> Role {
        match self {
            Self::Afloat { .. } => Role::Text,
            Self::Sunk | Self::InDock => Role::Dim,
            Self::InHand => Role::Accent,
        }
    }
}

impl ShipList<'_> {
    /// A ship seen from the side, a cell for each square, and a space after it.
    fn outline(&self, (ship, condition): &(&Ship, Condition)) -> Vec<Span<'static>> {
        let length = usize::from(ship.length());
        let square = |square: usize| match condition {
            Condition::Afloat { hits } if square < *hits => (glyph::HIT, Role::Bad),
            Condition::Sunk => (glyph::GONE_UNDER, Role::Frame),
            _ if !self.theme.has_half_blocks() && *condition == Condition::InDock => {
                (glyph::WATER, Role::Dim)
            }
            _ if !self.theme.has_half_blocks() => (glyph::HULL, condition.role()),
            _ if square == (length - 1) / 2 => (glyph::BRIDGE, condition.role()),
            _ => (glyph::DECK, condition.role()),
        };
        let cells = (0..length).map(square).chain([(' ', Role::Text)]);
        cells.map(|(glyph, role)| Span::styled(glyph.to_string(), self.theme.fg(role))).collect()
    }

    /// A line for each kind of ship, with its name, if there is room.
    fn with_names(&self, area: Rect) -> Option<Text<'static>> {
        let kinds: Vec<_> = self.ships.chunk_by(|one, other| one.0 == other.0).collect();
        let outlines =
            kinds.iter().map(|kind| kind.len() * (usize::from(kind[0].0.length()) + 1)).max()?;
        let longest_name = kinds.iter().map(|kind| Span::raw(kind[0].0.name()).width()).max()?;
        let width = usize::from(area.width).checked_sub(outlines)?.min(longest_name);
        if kinds.len() > area.height.into() || width < longest_name.min(SHORTEST_NAME) {
            return None;
        }
        let line = |kind: &&[(&Ship, Condition)]| {
            let roles = kind.iter().map(|(_, condition)| condition.role());
            let role = roles.min_by_key(|&role| (role != Role::Accent, role != Role::Text));
            let name = Span::styled(
                fit(kind[0].0.name(), width) + " ",
                self.theme.fg(role.unwrap_or(Role::Dim)),
            );
            [name]
                .into_iter()
                .chain(kind.iter().flat_map(|ship| self.outline(ship)))
                .collect::<Line<'_>>()
        };
        Some(kinds.iter().map(line).collect())
    }

    /// The outlines alone, on as many lines as they take. The ships afloat come first.
    fn without_names(&self, width: u16) -> Text<'static> {
        let mut ships: Vec<_> = self.ships.iter().collect();
        ships.sort_by_key(|(_, condition)| *condition == Condition::Sunk);
        let mut lines: Vec<Vec<Span<'_>>> = Vec::new();
        for outline in ships.into_iter().map(|ship| self.outline(ship)) {
            match lines.last_mut() {
                Some(line) if line.len() + outline.len() <= usize::from(width) + 1 => {
                    line.extend(outline)
                }
                _ => lines.push(outline),
            }
        }
        lines.into_iter().map(Line::from).collect()
    }
}

impl Widget for ShipList<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        self.with_names(area)
            .unwrap_or_else(|| self.without_names(area.width))
            .render(area, buffer);
    }
}

/// A ship's name at exactly this width. Leading words go first: "Aircraft Carrier" becomes "Carrier".
fn fit(name: &str, width: usize) -> String {
    match (width.checked_sub(Span::raw(name).width()), name.split_once(' ')) {
        (Some(spare), _) => name.to_owned() + &" ".repeat(spare),
        (None, Some((_, rest))) if rest.len() > 2 => fit(rest, width),
        (None, _) => fit(&name[..name.char_indices().last().map_or(0, |(at, _)| at)], width),
    }
}

impl<'a> Race<'a> {
    /// For a player who fires at a sea and is not fired at.
    pub(crate) fn alone(theme: Theme, target: &'a Chart) -> Self {
        Self {
            theme,
            runners: vec![Runner { name: "You".into(), colour: Role::Good, target }],
            target,
        }
    }
}

impl Runner<'_> {
    /// Returns the rest of the area.
    fn draw(&self, is_large: bool, theme: Theme, area: Rect, buffer: &mut Buffer) -> Rect {
        let needed = self.target.hits_needed();
        Span::styled(&self.name, theme.bold(self.colour)).render(area, buffer);
        let (hits, under) = (if needed == 1 { "hit" } else { "hits" }, below(area, 1));
        let digits = headline(&needed.to_string(), theme);
        if !is_large || digits.height() == 1 || needed >= 100 {
            let words = format!("{needed} {hits} to win");
            let words =
                if words.len() <= area.width.into() { words } else { format!("{needed} to win") };
            Span::raw(words).render(under, buffer);
            return below(under, 1);
        }
        let score = Rect { width: digits.width() as u16 + 1, height: SCORE.height - 1, ..under };
        digits.style(theme.fg(self.colour)).render(score, buffer);
        let beside = Rect { x: score.right(), width: SCORE.width - score.width, ..score };
        Text::styled(format!("{hits}\nto\nwin"), theme.fg(Role::Dim)).render(beside, buffer);
        below(area, SCORE.height)
    }
}

impl Widget for Race<'_> {
    /// The numbers are written large if the ships still have room beside them or under them.
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self { theme, runners, target } = self;
        let ships = target.rules().ships().iter().enumerate();
        let ships = ships.map(|(index, ship)| (ship, Condition::reported(index, target)));
        let ships = ShipList { theme, ships: ships.collect() };
        let is_wide = area.width > SCORE.width + 1 + LIST_WIDTH;
        let list_height = if area.width < LIST_WIDTH {
            ships.without_names(area.width).height()
        } else {
            ships.ships.len()
        };
        let heights = SCORE.height * runners.len() as u16 + 1 + list_height as u16;
        let is_large = is_wide || heights <= area.height;

        // A spare row keeps the race clear of the words above it.
        let area = below(area, (heights < area.height || is_wide).into());
        let mut rest = if is_wide { Rect { width: SCORE.width + 1, ..area } } else { area };
        for runner in &runners {
            rest = below(runner.draw(is_large, theme, rest, buffer), is_wide.into());
        }
        let list = match is_wide {
            true => Rect { x: rest.right() + 1, width: area.width - rest.width - 1, ..area },
            false => below(rest, (!is_large).into()),
        };
        Span::styled("To sink", theme.fg(Role::Dim)).render(list, buffer);
        ships.render(below(list, 1), buffer);
    }
}
