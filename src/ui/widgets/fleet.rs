//! The state of one fleet, a line for each kind of ship.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use crate::game::{self, Chart, Orientation, Ship, Sinking, Square};
use crate::ui::board::{BEAM, Class, DrawnShip, Paint};
use crate::ui::theme::{Role, Theme, glyph};

const SHORTEST_NAME: usize = 7;

pub(crate) struct FleetPanel<'a> {
    theme: Theme,
    title: String,
    note: String,
    ships: Vec<ShipStatus<'a>>,
    /// As for a board's squares. Above 1, each ship gets that many rows if there is room.
    scale: u16,
}

pub(crate) struct ShipStatus<'a> {
    pub(crate) ship: &'a Ship,
    pub(crate) condition: Condition,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Condition {
    /// With whether each square is hit, as far as the viewer may know.
    Afloat(Vec<bool>),
    Sunk,
    InHand,
    InDock,
}

impl Condition {
    fn seen(span: game::Span, chart: &Chart) -> Self {
        let hits: Vec<bool> = span.squares().map(|at| chart.hits().contains(at)).collect();
        if hits.contains(&false) { Self::Afloat(hits) } else { Self::Sunk }
    }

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
        Self::Afloat(vec![true; on_those_afloat.saturating_sub(before * most_each).min(most_each)])
    }

    fn role(&self) -> Role {
        match self {
            Self::Afloat(_) => Role::Text,
            Self::Sunk | Self::InDock => Role::Dim,
            Self::InHand => Role::Accent,
        }
    }

    fn is_hit(&self, square: usize) -> bool {
        matches!(self, Self::Afloat(hits) if hits.get(square) == Some(&true))
    }
}

impl<'a> FleetPanel<'a> {
    pub(crate) fn new(
        theme: Theme,
        title: String,
        note: String,
        ships: Vec<ShipStatus<'a>>,
    ) -> Self {
        Self { theme, title, note, ships, scale: 1 }
    }

    /// The same, as large as the scale asks and the area allows.
    pub(crate) fn enlarged(self, scale: u16, area: Rect) -> Self {
        let is_narrow =
            |status: &ShipStatus<'_>| u16::from(status.ship.length()) * BEAM <= area.width;
        let fits = self.theme.has_pixels() && self.ships.iter().all(is_narrow);
        let rows_each = area.height.saturating_sub(1) / self.ships.len() as u16;
        Self { scale: if fits { scale.min(rows_each).max(1) } else { 1 }, ..self }
    }

    pub(crate) fn height(&self) -> u16 {
        1 + self.scale * self.ships.len() as u16
    }

    /// Without the spans it shows only what the chart says.
    pub(crate) fn at_sea(
        theme: Theme,
        title: String,
        chart: &'a Chart,
        spans: &[game::Span],
    ) -> Self {
        let rules = chart.rules();
        let status = |(index, ship)| {
            let condition = spans.get(index).map_or_else(
                || Condition::reported(index, chart),
                |&span| Condition::seen(span, chart),
            );
            ShipStatus { ship, condition }
        };
        let note = match rules.sinking() {
            Sinking::None => format!("{}/{} hit", chart.hits().len(), rules.ship_squares()),
            _ => format!("{} afloat", chart.afloat().len()),
        };
        Self::new(theme, title, note, rules.ships().iter().enumerate().map(status).collect())
    }

    fn pips(&self, ShipStatus { ship, condition }: &ShipStatus<'_>) -> Vec<Span<'static>> {
        let pips = (0..usize::from(ship.length())).map(move |square| match condition {
            Condition::Sunk => (glyph::SUNK, Role::Dim),
            _ if condition.is_hit(square) => (glyph::HIT, Role::Bad),
            Condition::InDock => (glyph::WATER, Role::Dim),
            _ => (glyph::HULL, condition.role()),
        });
        let pips: Vec<_> = pips.collect();
        let run = |run: &[(char, Role)]| {
            Span::styled(String::from_iter(run.iter().map(|pip| pip.0)), self.theme.fg(run[0].1))
        };
        pips.chunk_by(PartialEq::eq).map(run).collect()
    }

    /// Names on the left and hulls on the right, if there is room.
    fn lines(&self, area: Rect) -> Option<Vec<Line<'static>>> {
        let kinds: Vec<_> = self.ships.chunk_by(|one, other| one.ship == other.ship).collect();
        let hulls_width =
            |kind: &[ShipStatus<'_>]| kind.len() * (usize::from(kind[0].ship.length()) + 1);
        let longest_name = kinds.iter().map(|kind| Span::raw(kind[0].ship.name()).width()).max()?;
        let room = usize::from(area.width)
            .checked_sub(kinds.iter().map(|kind| hulls_width(kind)).max()?)?;
        let name_width = room.min(longest_name);
        if kinds.len() > area.height.into() || room < longest_name.min(SHORTEST_NAME) {
            return None;
        }
        let line = |kind: &&[ShipStatus<'_>]| {
            let roles = || kind.iter().map(|status| status.condition.role());
            let role = [Role::Accent, Role::Text]
                .into_iter()
                .find(|&role| roles().any(|other| other == role));
            let name = fit(shorten(kind[0].ship.name(), name_width), name_width);
            let name = Span::styled(name, self.theme.fg(role.unwrap_or(Role::Dim)));
            let hulls = kind
                .iter()
                .flat_map(|status| [Span::raw(" ")].into_iter().chain(self.pips(status)));
            [name].into_iter().chain(hulls).collect()
        };
        Some(kinds.iter().map(line).collect())
    }

    /// Only each ship's length, for a fleet too large to list.
    fn lengths(&self) -> Line<'static> {
        let length = |ShipStatus { ship, condition }: &ShipStatus<'_>| match condition {
            Condition::Sunk => Span::styled(format!("{} ", glyph::SUNK), self.theme.fg(Role::Dim)),
            _ => Span::styled(format!("{} ", ship.length()), self.theme.fg(condition.role())),
        };
        self.ships.iter().map(length).collect()
    }

    /// With two rows it is the ship as the board draws it, and with one a block for each square.
    fn draw_picture(&self, status: &ShipStatus<'_>, area: Rect, buffer: &mut Buffer) {
        let ShipStatus { ship, condition } = status;
        let Some(span) = game::Span::new(Square::A1, Orientation::Across, ship.length()) else {
            return;
        };
        let paint = match condition {
            Condition::Afloat(_) => Paint::Grey,
            Condition::InHand => Paint::Allowed,
            Condition::Sunk | Condition::InDock => Paint::Wrecked,
        };
        let drawn = DrawnShip { span, class: Class::of(ship), paint };
        let pixel = |x: u16, y: u16| {
            let colour = match area.height {
                1 => (y == 0 && x % BEAM < BEAM - 1).then_some(paint.role()),
                _ => drawn.pixel(x, y),
            };
            let is_hit = condition.is_hit(usize::from(x / BEAM));
            colour.map_or(Role::Page, |colour| if is_hit { Role::Hit } else { colour })
        };
        let [hull] = Layout::horizontal([Length(u16::from(ship.length()) * BEAM)]).areas(area);
        for cell in hull.positions() {
            let (x, y) = (cell.x - area.x, 2 * (cell.y - area.y));
            let style = self.theme.on(pixel(x, y), pixel(x, y + 1));
            buffer[cell].set_char(glyph::TOP_HALF).set_style(style);
        }
    }
}

/// A ship's name without as many leading words as it takes: "Aircraft Carrier" becomes "Carrier".
fn shorten(name: &str, width: usize) -> &str {
    match name.split_once(' ') {
        Some((_, rest)) if Span::raw(name).width() > width && rest.len() > 2 => {
            shorten(rest, width)
        }
        _ => name,
    }
}

/// The text cut or padded to exactly this width.
fn fit(text: &str, width: usize) -> String {
    let mut fitted = text.to_owned();
    loop {
        match width.checked_sub(Span::raw(&fitted).width()) {
            Some(spare) => return fitted + &" ".repeat(spare),
            None => fitted.pop(),
        };
    }
}

impl Widget for FleetPanel<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let [heading, list] = Layout::vertical([Length(1), Fill(1)]).areas(area);
        let [title, note] =
            Layout::horizontal([Fill(1), Length(self.note.len() as u16 + 1)]).areas(heading);

        Span::styled(fit(&self.title, title.width.into()), self.theme.bold(Role::Text))
            .render(title, buffer);
        Line::styled(&self.note, self.theme.fg(Role::Dim)).right_aligned().render(note, buffer);
        if self.scale > 1 {
            let places =
                Layout::vertical(self.ships.iter().map(|_| Length(self.scale))).split(list);
            for (status, &place) in self.ships.iter().zip(places.iter()) {
                let [name, picture] = Layout::vertical([Length(1), Fill(1)]).areas(place);
                Span::styled(status.ship.name(), self.theme.fg(status.condition.role()))
                    .render(name, buffer);
                self.draw_picture(status, picture, buffer);
            }
            return;
        }
        match self.lines(list) {
            Some(lines) => {
                lines.iter().zip(list.rows()).for_each(|(line, row)| line.render(row, buffer))
            }
            None => Paragraph::new(self.lengths()).wrap(Wrap { trim: true }).render(list, buffer),
        }
    }
}
