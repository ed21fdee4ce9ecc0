//! The state of one fleet, a line for each kind of ship.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::ship_picture;
use super::ship_status::{Condition, Status, reported, seen};
use crate::game::{self, Chart, Sinking};
use crate::ui::board::BEAM;
use crate::ui::geometry::{below, row};
use crate::ui::theme::{Role, Theme, glyph};

pub(in crate::ui) struct FleetPanel<'a> {
    theme: Theme,
    title: String,
    note: String,
    ships: Vec<Status<'a>>,
    /// As for a board's squares. Above 1, each ship gets that many rows if there is room.
    scale: u16,
}

impl<'a> FleetPanel<'a> {
    pub(in crate::ui) fn new(
        theme: Theme,
        title: String,
        note: String,
        ships: Vec<Status<'a>>,
    ) -> Self {
        Self { theme, title, note, ships, scale: 1 }
    }

    /// The same, as large as the scale asks and the area allows.
    pub(in crate::ui) fn enlarged(self, scale: u16, area: Rect) -> Self {
        let is_narrow = |status: &Status<'_>| u16::from(status.ship.length()) * BEAM <= area.width;
        let fits = self.theme.has_pixels() && self.ships.iter().all(is_narrow);
        let rows_each = area.height.saturating_sub(1) / self.ships.len() as u16;
        Self { scale: if fits { scale.min(rows_each).max(1) } else { 1 }, ..self }
    }

    pub(in crate::ui) fn height(&self) -> u16 {
        1 + self.scale * self.ships.len() as u16
    }

    /// Without the spans it shows only what the chart says.
    pub(in crate::ui) fn at_sea(
        theme: Theme,
        title: String,
        chart: &'a Chart,
        spans: &[game::Span],
    ) -> Self {
        let rules = chart.rules();
        let status = |(index, ship)| {
            let condition =
                spans.get(index).map_or_else(|| reported(index, chart), |&span| seen(span, chart));
            Status { ship, condition }
        };
        let note = match rules.sinking() {
            Sinking::None => format!("{}/{} hit", chart.hits().len(), rules.ship_squares()),
            _ => format!("{} afloat", chart.afloat().len()),
        };
        Self::new(theme, title, note, rules.ships().iter().enumerate().map(status).collect())
    }

    fn role(condition: &Condition) -> Role {
        match condition {
            Condition::Afloat(_) => Role::Text,
            Condition::Sunk | Condition::InDock => Role::Dim,
            Condition::InHand => Role::Accent,
        }
    }

    fn pips(&self, Status { ship, condition }: &Status<'_>) -> Vec<Span<'static>> {
        let pips = (0..usize::from(ship.length())).map(move |square| match condition {
            Condition::Sunk => (glyph::SUNK, Role::Bad),
            Condition::Afloat(hits) if hits.get(square) == Some(&true) => (glyph::HIT, Role::Bad),
            Condition::InDock => (glyph::WATER, Role::Dim),
            _ => (glyph::HULL, Self::role(condition)),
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
            |kind: &[Status<'_>]| kind.len() * (usize::from(kind[0].ship.length()) + 1);
        let longest_name = kinds.iter().map(|kind| Span::raw(kind[0].ship.name()).width()).max()?;
        let room = usize::from(area.width)
            .checked_sub(kinds.iter().map(|kind| hulls_width(kind)).max()?)?;
        let name_width = room.min(longest_name);
        if kinds.len() > area.height.into() || room < longest_name.min(SHORTEST_NAME) {
            return None;
        }
        let line = |kind: &&[Status<'_>]| {
            let roles = || kind.iter().map(|status| Self::role(&status.condition));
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
        let length = |Status { ship, condition }: &Status<'_>| match condition {
            Condition::Sunk => Span::styled(format!("{} ", glyph::SUNK), self.theme.fg(Role::Bad)),
            _ => Span::styled(format!("{} ", ship.length()), self.theme.fg(Self::role(condition))),
        };
        self.ships.iter().map(length).collect()
    }
}

const SHORTEST_NAME: usize = 7;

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
        let (heading, list) = (row(area, 0), below(area, 1));
        let title_width = usize::from(area.width).saturating_sub(self.note.len() + 1);
        Span::styled(fit(&self.title, title_width), self.theme.bold(Role::Text))
            .render(heading, buffer);
        Line::styled(self.note.as_str(), self.theme.fg(Role::Dim)).right_aligned().render(
            Rect {
                x: heading.x + title_width as u16,
                width: heading.width - title_width as u16,
                ..heading
            },
            buffer,
        );
        if self.scale > 1 {
            for (status, top) in self.ships.iter().zip((0..).step_by(self.scale.into())) {
                let name = self.theme.fg(Self::role(&status.condition));
                Span::styled(status.ship.name(), name).render(row(list, top), buffer);
                let room = Rect { height: self.scale - 1, ..below(list, top + 1) };
                ship_picture::draw(status, self.theme, room, buffer);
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
