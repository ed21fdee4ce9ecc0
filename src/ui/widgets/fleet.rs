//! The list of a fleet's ships, and the race: how many hits each player still needs.
//!
//! *Twins* are ships of one name and length, such as the Russian fleet's four boats.

use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span, Text};
use unicode_width::UnicodeWidthStr;

use crate::game::{Chart, Ship, Sinking};
use crate::ui::font::headline;
use crate::ui::layout::{below, right_of};
use crate::ui::surface::Surface;
use crate::ui::text;
use crate::ui::theme::{Role, glyph};

/// Ships' names may be cut to this length. If there is less room, the names are left out.
const SHORTEST_NAME: usize = 7;
/// The size of a large score: a name, and under it two large digits with words beside them.
const SCORE: Size = Size::new(12, 4);
/// The width that a list needs to name its ships.
const LIST_WIDTH: u16 = 16;

/// A ship's state in the list. Twins share a line and a name, and the name takes the colour of
/// whichever of their conditions is declared first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Condition {
    /// The player is placing it now.
    InHand,
    /// The ship is afloat, with this number of hits that are known to be on it.
    Afloat(usize),
    /// The player has yet to place it.
    Unplaced,
    Sunk,
}

/// One player's line in the race.
pub(crate) struct Score {
    pub(crate) name: String,
    pub(crate) colour: Role,
    pub(crate) hits_needed: usize,
}

impl Condition {
    /// What the reports say of the ship at this index in the rules. Reports cannot tell twins
    /// apart, so sinkings are shown on the last twins, and hits that named the ship on the first.
    fn reported(index: usize, chart: &Chart) -> Self {
        let ships = chart.rules().ships();
        let (ship, length) = (&ships[index], usize::from(ships[index].length()));
        let (before, afloat) = (ship.count_in(&ships[..index]), ship.count_in(chart.afloat()));
        if before >= afloat {
            return Self::Sunk;
        }
        let on_wrecks = (ship.count_in(ships) - afloat) * length;
        // A ship that is afloat has a square left, unless the rules never announce a sinking.
        let most_each = if chart.rules().sinking() == Sinking::None { length } else { length - 1 };
        let hits = chart.hits_on(ship).len().saturating_sub(on_wrecks + before * most_each);
        Self::Afloat(hits.min(most_each))
    }

    fn role(self) -> Role {
        match self {
            Self::InHand => Role::Accent,
            Self::Afloat(_) => Role::Text,
            Self::Unplaced | Self::Sunk => Role::Dim,
        }
    }
}

/// Lists ships by name if there is room for that, and otherwise by their outlines alone.
pub(crate) fn draw_ships(ships: &[(&Ship, Condition)], area: Rect, surface: &mut Surface<'_>) {
    let named = with_names(ships, area, surface);
    surface.render(named.unwrap_or_else(|| without_names(ships, area.width, surface)), area);
}

/// A ship seen from the side, with a cell for each of its squares.
fn outline((ship, condition): (&Ship, Condition), surface: &Surface<'_>) -> Line<'static> {
    let (length, has_blocks) = (usize::from(ship.length()), surface.theme.has_half_blocks());
    let cell = |square: usize| match condition {
        Condition::Afloat(hits) if square < hits => surface.span(glyph::HIT, Role::Bad),
        Condition::Sunk => surface.span(glyph::GONE_UNDER, Role::Frame),
        Condition::Unplaced if !has_blocks => surface.span(glyph::WATER, Role::Dim),
        _ if !has_blocks => surface.span(glyph::HULL, condition.role()),
        _ if square == (length - 1) / 2 => surface.span(glyph::BRIDGE, condition.role()),
        _ => surface.span(glyph::DECK, condition.role()),
    };
    (0..length).map(cell).collect()
}

/// A line for each kind of ship, with its name and the outline of each twin, if those lines fit.
fn with_names(
    ships: &[(&Ship, Condition)],
    area: Rect,
    surface: &Surface<'_>,
) -> Option<Text<'static>> {
    let kinds = || ships.chunk_by(|one, other| one.0 == other.0);
    let outlines = kinds().map(|twins| twins.len() * usize::from(twins[0].0.length() + 1)).max()?;
    let longest_name = ships.iter().map(|(ship, _)| ship.name().width()).max()?;
    let width = usize::from(area.width).checked_sub(outlines)?.min(longest_name);
    let line = |twins: &[(&Ship, Condition)]| {
        let role = twins.iter().map(|twin| twin.1).min().map_or(Role::Dim, Condition::role);
        let name = surface.span(fit(twins[0].0.name(), width) + " ", role);
        let outlines = twins.iter().flat_map(|&twin| outline(twin, surface) + Span::raw(" "));
        Line::from_iter([name].into_iter().chain(outlines))
    };
    let fits = kinds().count() <= area.height.into() && width >= longest_name.min(SHORTEST_NAME);
    fits.then(|| kinds().map(line).collect())
}

/// The outlines alone, on as many lines as they take. The ships afloat come first.
fn without_names(ships: &[(&Ship, Condition)], width: u16, surface: &Surface<'_>) -> Text<'static> {
    let mut ships = ships.to_vec();
    ships.sort_by_key(|&(_, condition)| condition == Condition::Sunk);
    text::flow(ships.into_iter().map(|ship| outline(ship, surface)), 1, width)
}

/// A ship's name, padded or cut to exactly this width. Leading words go first, so that "Aircraft
/// Carrier" becomes "Carrier".
fn fit(name: &str, width: usize) -> String {
    match (width.checked_sub(name.width()), name.split_once(' ')) {
        (Some(spare), _) => name.to_owned() + &" ".repeat(spare),
        (None, Some((_, rest))) if rest.len() > 2 => fit(rest, width),
        (None, _) => fit(&name[..name.char_indices().last().map_or(0, |(at, _)| at)], width),
    }
}

/// Draws the scores, and the ships that are left to sink on the `target` sea. The scores are
/// written large if the ships still have room beside them or under them.
pub(crate) fn draw_race(scores: &[Score], target: &Chart, area: Rect, surface: &mut Surface<'_>) {
    let conditions = (0..).map(|index| Condition::reported(index, target));
    let ships = Vec::from_iter(target.rules().ships().iter().zip(conditions));
    let is_side_by_side = area.width > SCORE.width + 1 + LIST_WIDTH;
    let list_height = match area.width {
        ..LIST_WIDTH => without_names(&ships, area.width, surface).height(),
        _ => ships.len(),
    };
    let height_if_large = SCORE.height * scores.len() as u16 + 1 + list_height as u16;
    let is_large = is_side_by_side || height_if_large <= area.height;

    // A spare row keeps the race clear of the messages above it.
    let area = below(area, (height_if_large < area.height || is_side_by_side).into());
    let mut rest = if is_side_by_side { Rect { width: SCORE.width + 1, ..area } } else { area };
    for score in scores {
        rest = below(draw_score(score, is_large, rest, surface), is_side_by_side.into());
    }
    let list = match is_side_by_side {
        true => right_of(area, rest.width + 1),
        false => below(rest, (!is_large).into()),
    };
    surface.write("To sink", Role::Dim, list);
    draw_ships(&ships, below(list, 1), surface);
}

/// The race of a player who fires at the `target` sea and is not fired at.
pub(crate) fn draw_solo_race(target: &Chart, area: Rect, surface: &mut Surface<'_>) {
    let score = Score { name: "You".into(), colour: Role::Good, hits_needed: target.hits_needed() };
    draw_race(&[score], target, area, surface);
}

/// Draws a player's name and how many hits they need. Returns the rest of the area.
fn draw_score(score: &Score, is_large: bool, area: Rect, surface: &mut Surface<'_>) -> Rect {
    let (needed, under) = (score.hits_needed, below(area, 1));
    let hits = if needed == 1 { "hit" } else { "hits" };
    surface.render(surface.strong(&score.name, score.colour), area);
    let digits = headline(&needed.to_string(), surface.theme);
    if !is_large || digits.height() == 1 || needed >= 100 {
        let (long, short) = (format!("{needed} {hits} to win"), format!("{needed} to win"));
        surface.render(if long.len() <= area.width.into() { long } else { short }, under);
        return below(under, 1);
    }
    let number = Rect { width: digits.width() as u16 + 1, height: SCORE.height - 1, ..under };
    let beside = Rect { x: number.right(), width: SCORE.width - number.width, ..number };
    surface.render(digits.style(surface.theme.fg(score.colour)), number);
    surface.render(Text::styled(format!("{hits}\nto\nwin"), surface.theme.fg(Role::Dim)), beside);
    below(area, SCORE.height)
}
