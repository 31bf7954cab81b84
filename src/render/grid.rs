//! Draws a scene, a cell at a time.

use std::cell::RefCell;
use std::collections::HashMap;
use std::f64::consts::TAU;

use cairo::{Context, Error};

use super::palette::{Palette, Rgb};
use super::shapes;
use crate::interaction::scene::{Disc, Highlight, Ink, MAX_HEAT, Scene, SceneCell, Spot};
use crate::puzzle::crossword::{CellKind, Corner, Shape};
use crate::puzzle::{Direction, Size};

/// Neighbouring cells share the line between them, so a cell covers `side + line` each way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Metrics {
    pub side: f64,
    pub line: f64,
}

impl Metrics {
    /// The width and height of a whole grid.
    pub fn extent(self, size: Size) -> (f64, f64) {
        (
            size.cols as f64 * self.side + self.line,
            size.rows as f64 * self.side + self.line,
        )
    }

    fn inner(self) -> f64 {
        self.side - self.line
    }

    fn middle(self) -> f64 {
        (self.side + self.line) / 2.0
    }

    /// A thickness that is a whole number of lines, so that it is crisp on a screen.
    fn thickness(self, share: f64) -> f64 {
        (self.side * share / self.line).round().max(1.0) * self.line
    }
}

/// The cursor, on the cell being drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Caret {
    pub direction: Option<Direction>,
    /// Whether keys would reach the grid.
    pub focused: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Face {
    Regular,
    Italic,
    Bold,
}

pub struct Painter {
    pub palette: Palette,
    context: pango::Context,
    family: String,
    /// Shaping is most of the cost of a cell, and a grid has few different texts.
    layouts: RefCell<HashMap<(String, i32, Face), pango::Layout>>,
}

impl Painter {
    pub fn new(palette: Palette, family: &str) -> Self {
        Self {
            palette,
            context: super::text::unhinted_context(),
            family: family.to_owned(),
            layouts: RefCell::default(),
        }
    }

    /// Draws every cell, from the origin, with no cursor.
    pub fn scene(&self, cairo: &Context, scene: &Scene, metrics: Metrics) -> Result<(), Error> {
        for (pos, cell) in scene.cells() {
            cairo.save()?;
            cairo.translate(pos.col as f64 * metrics.side, pos.row as f64 * metrics.side);
            self.cell(cairo, cell, None, metrics)?;
            cairo.restore()?;
        }
        Ok(())
    }

    /// Draws one cell at the origin.
    pub fn cell(
        &self,
        cairo: &Context,
        cell: &SceneCell,
        caret: Option<Caret>,
        metrics: Metrics,
    ) -> Result<(), Error> {
        let fill = self.fill(cell, caret.is_some());
        self.ground(cairo, cell, fill, metrics)?;
        let ink = self.palette.ink.legible_on(fill);
        if let Some(shape) = cell.style.as_ref().and_then(|style| style.shape.as_ref()) {
            self.shape(
                cairo,
                shape,
                cell.label.is_some(),
                ink.mixed(fill, 0.3),
                metrics,
            )?;
        }
        self.bars(cairo, cell, metrics)?;
        self.badges(cairo, cell, fill, metrics)?;
        self.outline(cairo, cell, caret, fill, metrics)?;
        self.small_texts(cairo, cell, ink, metrics);
        match cell.disc {
            Some(_) => self.disc(cairo, cell, metrics),
            None => self.letter(cairo, cell, fill, metrics),
        }
    }

    /// Draws a cell's coin alone, as it is while it moves.
    pub fn disc(&self, cairo: &Context, cell: &SceneCell, metrics: Metrics) -> Result<(), Error> {
        let face = match cell.disc {
            Some(Disc::Gold) => Rgb(0.96, 0.76, 0.07),
            _ => Rgb(0.11, 0.44, 0.85),
        };
        let (middle, radius) = (metrics.middle(), metrics.inner() * 0.37);
        for (colour, drop, radius) in [
            (face.mixed(Rgb::BLACK, 0.3), radius * 0.08, radius),
            (face.mixed(Rgb::WHITE, 0.25), 0.0, radius),
            (face, 0.0, radius * 0.84),
        ] {
            colour.apply(cairo);
            cairo.arc(middle, middle + drop, radius, 0.0, TAU);
            cairo.fill()?;
        }
        Rgb::WHITE.legible_on(face).apply(cairo);
        self.centred(
            cairo,
            cell.text.as_str(),
            radius,
            Face::Bold,
            (middle, middle),
            radius * 1.6,
        );
        Ok(())
    }

    fn fill(&self, cell: &SceneCell, has_caret: bool) -> Rgb {
        let palette = &self.palette;
        let own = cell.style.as_ref().and_then(|style| {
            style
                .background
                .map(Rgb::from)
                .or(style.shaded.then_some(palette.shade))
        });
        let plain = match cell.kind {
            CellKind::Block if !palette.hatched => palette.block,
            _ => palette.paper,
        };
        let base = own.unwrap_or(plain);
        // A block, or a cell with a colour of its own, must still show it under a highlight.
        let strength = if base == palette.paper {
            1.0
        } else if base == palette.shade {
            0.55
        } else {
            0.2
        };
        let heat = f64::from(cell.heat) / f64::from(MAX_HEAT);
        match cell.highlight {
            Highlight::Problem => base.mixed(palette.problem, 0.3),
            _ if has_caret && cell.kind == CellKind::Block => base,
            _ if has_caret => base.mixed(palette.cursor, strength),
            Highlight::Selected => base.mixed(palette.accent, 0.38),
            Highlight::Changed => base.mixed(palette.changed, 0.3),
            Highlight::Entry => base.mixed(palette.entry, strength),
            Highlight::Related => base.mixed(palette.related, strength),
            Highlight::None => base.mixed(palette.heat, heat * 0.4),
        }
    }

    fn ground(
        &self,
        cairo: &Context,
        cell: &SceneCell,
        fill: Rgb,
        metrics: Metrics,
    ) -> Result<(), Error> {
        let Metrics { side, line } = metrics;
        let plain = fill == self.palette.paper;
        if cell.kind == CellKind::Void || cell.faint {
            // The lines belong to the neighbours, and the window's colour shows through.
            let (Rgb(red, green, blue), alpha) = match (plain, cell.faint) {
                (true, false) => return Ok(()),
                (true, true) => (self.palette.ink, 0.07),
                (false, faint) => (fill, if faint { 1.0 } else { 0.4 }),
            };
            cairo.set_source_rgba(red, green, blue, alpha);
            cairo.rectangle(line, line, metrics.inner(), metrics.inner());
            return cairo.fill();
        }
        // PDF viewers keep a thin stroke visible at any zoom, but lose a thin gap between two fills.
        fill.apply(cairo);
        cairo.rectangle(line / 2.0, line / 2.0, side, side);
        cairo.fill_preserve()?;
        stroke(cairo, self.palette.line, line)?;
        if cell.kind == CellKind::Block && self.palette.hatched {
            const STRIPES: u32 = 5;
            for stripe in 1..2 * STRIPES {
                let reach = side * f64::from(stripe) / f64::from(STRIPES);
                let (near, far) = (
                    (reach - side).max(0.0) + line / 2.0,
                    reach.min(side) + line / 2.0,
                );
                cairo.move_to(near, far);
                cairo.line_to(far, near);
            }
            stroke(cairo, self.palette.line, line)?;
        }
        Ok(())
    }

    fn shape(
        &self,
        cairo: &Context,
        shape: &Shape,
        labelled: bool,
        colour: Rgb,
        metrics: Metrics,
    ) -> Result<(), Error> {
        cairo.save()?;
        if labelled {
            // The outline gives way to the number.
            let (whole, gap) = (metrics.side + metrics.line, metrics.side * 0.33);
            cairo.rectangle(0.0, gap, whole, whole - gap);
            cairo.rectangle(gap * 1.15, 0.0, whole - gap * 1.15, gap);
            cairo.clip();
        }
        shapes::trace(
            cairo,
            shape,
            metrics.middle(),
            (metrics.inner() - metrics.line) / 2.0,
        );
        stroke(cairo, colour, metrics.line.max(metrics.side * 0.022))?;
        cairo.restore()
    }

    /// Each of the two cells beside a bar draws its own half.
    fn bars(&self, cairo: &Context, cell: &SceneCell, metrics: Metrics) -> Result<(), Error> {
        let (whole, half) = (
            metrics.side + metrics.line,
            metrics.thickness(0.05) + metrics.line,
        );
        for (present, x, y, width, height) in [
            (cell.bars.top, 0.0, 0.0, whole, half),
            (cell.bars.bottom, 0.0, whole - half, whole, half),
            (cell.bars.left, 0.0, 0.0, half, whole),
            (cell.bars.right, whole - half, 0.0, half, whole),
        ] {
            if present {
                cairo.rectangle(x, y, width, height);
            }
        }
        self.palette.ink.apply(cairo);
        cairo.fill()
    }

    fn badges(
        &self,
        cairo: &Context,
        cell: &SceneCell,
        fill: Rgb,
        metrics: Metrics,
    ) -> Result<(), Error> {
        let Metrics { side, line } = metrics;
        let (palette, corner) = (&self.palette, side * 0.24);
        if cell.badges.revealed {
            triangle(
                cairo,
                palette.problem,
                [(side - corner, line), (side, line), (side, line + corner)],
            )?;
        }
        if cell.badges.locked {
            let colour = palette.ink.mixed(fill, 0.35);
            triangle(
                cairo,
                colour,
                [(line, side - corner), (line, side), (line + corner, side)],
            )?;
        }
        if cell.badges.wrong {
            cairo.move_to(side * 0.9, side * 0.1 + line);
            cairo.line_to(side * 0.1 + line, side * 0.9);
            stroke(cairo, palette.problem, side * 0.05)?;
        }
        if cell.badges.doubtful {
            for point in 0..=8 {
                let height = if point % 2 == 0 { 0.93 } else { 0.87 };
                cairo.line_to(
                    line + metrics.inner() * f64::from(point) / 8.0,
                    side * height,
                );
            }
            stroke(cairo, palette.heat, line.max(side * 0.03))?;
        }
        if cell.heat > 0 {
            palette.heat.legible_on(fill).apply(cairo);
            for dot in 0..cell.heat {
                cairo.new_sub_path();
                cairo.arc(
                    side * (0.88 - 0.12 * f64::from(dot)),
                    side * 0.14,
                    side * 0.036,
                    0.0,
                    TAU,
                );
            }
            cairo.fill()?;
        }
        if let Some(spot) = cell.badges.spot {
            let radius = side * if spot == Spot::Best { 0.17 } else { 0.09 };
            let (x, y, radius) = match cell.text.is_empty() {
                true => (metrics.middle(), metrics.middle(), radius),
                false => (side * 0.84, side * 0.16 + line, radius * 0.8),
            };
            palette.accent.apply(cairo);
            cairo.arc(x, y, radius, 0.0, TAU);
            cairo.fill()?;
        }
        Ok(())
    }

    fn outline(
        &self,
        cairo: &Context,
        cell: &SceneCell,
        caret: Option<Caret>,
        fill: Rgb,
        metrics: Metrics,
    ) -> Result<(), Error> {
        let Metrics { side, line } = metrics;
        let frame = |colour: Rgb, width: f64| {
            cairo.rectangle(
                line + width / 2.0,
                line + width / 2.0,
                metrics.inner() - width,
                metrics.inner() - width,
            );
            stroke(cairo, colour, width)
        };
        match cell.highlight {
            Highlight::Changed => frame(self.palette.changed, metrics.thickness(0.05))?,
            Highlight::Selected => frame(self.palette.accent, line)?,
            Highlight::Problem => {
                cairo.set_dash(&[side * 0.12], 0.0);
                frame(self.palette.problem, metrics.thickness(0.05))?;
                cairo.set_dash(&[], 0.0);
            }
            _ => {}
        }
        let Some(caret) = caret else { return Ok(()) };
        let colour = self.palette.accent.legible_on(fill);
        let width = if caret.focused {
            metrics.thickness(0.045).min(3.0 * line)
        } else {
            line
        };
        frame(colour, width)?;
        let (middle, base, reach) = (metrics.middle(), side - width - side * 0.09, side * 0.09);
        let arrow = [
            (base, middle - reach),
            (base + reach, middle),
            (base, middle + reach),
        ];
        match caret.direction {
            Some(Direction::Across) => triangle(cairo, colour, arrow),
            Some(Direction::Down) => triangle(cairo, colour, arrow.map(|(x, y)| (y, x))),
            None => Ok(()),
        }
    }

    fn small_texts(&self, cairo: &Context, cell: &SceneCell, ink: Rgb, metrics: Metrics) {
        if metrics.side < 12.0 * metrics.line {
            return;
        }
        ink.apply(cairo);
        // A number takes more of a small cell, and on a large one need not keep growing.
        let size = (metrics.side * 0.28)
            .max((metrics.side * 0.34).min(6.5))
            .min(metrics.side * 0.12 + 7.0);
        let marks = cell.style.iter().flat_map(|style| &style.marks);
        let label = cell.label.as_ref().map(|label| (&Corner::TopLeft, label));
        let mut taken = 0.0;
        for (corner, text) in label.into_iter().chain(marks) {
            let layout = self.fitted(text, size, Face::Regular, metrics.side * 0.9);
            let width = f64::from(layout.size().0) / f64::from(pango::SCALE);
            let (across, down) = (
                f64::from(*corner as u8 % 3) / 2.0,
                f64::from(*corner as u8 / 3) / 2.0,
            );
            let (margin, capital) = (metrics.line + metrics.side * 0.06, size * CAPITAL_HEIGHT);
            let room = metrics.side + metrics.line - 2.0 * margin;
            let mut x = margin + (room - width) * across;
            if *corner == Corner::TopLeft {
                x += std::mem::replace(&mut taken, width + size * 0.3);
            }
            show(
                cairo,
                &layout,
                x,
                margin + capital + (room - capital) * down,
            );
        }
    }

    fn letter(
        &self,
        cairo: &Context,
        cell: &SceneCell,
        fill: Rgb,
        metrics: Metrics,
    ) -> Result<(), Error> {
        if cell.text.is_empty() || metrics.side < 6.0 * metrics.line {
            return Ok(());
        }
        let own = cell
            .style
            .as_ref()
            .and_then(|style| style.text_colour)
            .map(Rgb::from);
        let ink = own.unwrap_or(self.palette.ink).legible_on(fill);
        let (colour, face) = match cell.ink {
            Ink::Normal => (ink, Face::Regular),
            Ink::Given => (ink, Face::Bold),
            Ink::Pencil => (ink.mixed(fill, 0.45).legible_on(fill), Face::Italic),
            Ink::Ghost => (ink.mixed(fill, 0.58), Face::Italic),
            Ink::Preview => (self.palette.accent.legible_on(fill), Face::Italic),
        };
        colour.apply(cairo);
        let (side, middle) = (metrics.side, metrics.middle());
        let centre = (middle, middle + side * 0.07);
        let text = cell.text.as_str();
        let count = text.chars().count();
        match text
            .char_indices()
            .nth(count.div_ceil(2))
            .filter(|_| count > 4)
        {
            Some((split, _)) => {
                for (part, shift) in [(&text[..split], -0.12), (&text[split..], 0.17)] {
                    self.centred(
                        cairo,
                        part,
                        side * 0.3,
                        face,
                        (middle, centre.1 + side * shift),
                        side * 0.86,
                    );
                }
            }
            None => self.centred(cairo, text, side * 0.6, face, centre, side * 0.86),
        }
        cairo.status()
    }

    fn centred(
        &self,
        cairo: &Context,
        text: &str,
        size: f64,
        face: Face,
        (x, y): (f64, f64),
        room: f64,
    ) {
        let layout = self.fitted(text, size, face, room);
        let scale = f64::from(pango::SCALE);
        let size = layout
            .font_description()
            .map_or(size, |font| f64::from(font.size()) / scale);
        show(
            cairo,
            &layout,
            x - f64::from(layout.size().0) / scale / 2.0,
            y + size * CAPITAL_HEIGHT / 2.0,
        );
    }

    /// At `size`, or smaller if that is wider than `room`.
    fn fitted(&self, text: &str, size: f64, face: Face, room: f64) -> pango::Layout {
        const MOST_CHARACTERS: usize = 24;
        let text = text
            .char_indices()
            .nth(MOST_CHARACTERS)
            .map_or(text, |(end, _)| &text[..end]);
        let layout = self.layout(text, size, face);
        let width = f64::from(layout.size().0) / f64::from(pango::SCALE);
        if width <= room {
            layout
        } else {
            self.layout(text, size * room / width, face)
        }
    }

    fn layout(&self, text: &str, size: f64, face: Face) -> pango::Layout {
        const MOST_KEPT: usize = 2000;
        let size = (size * f64::from(pango::SCALE)).round().max(1.0);
        let mut layouts = self.layouts.borrow_mut();
        if layouts.len() > MOST_KEPT {
            layouts.clear();
        }
        let shape = || {
            let mut font = pango::FontDescription::new();
            font.set_family(&self.family);
            font.set_absolute_size(size);
            match face {
                Face::Regular => {}
                Face::Italic => font.set_style(pango::Style::Italic),
                Face::Bold => font.set_weight(pango::Weight::Bold),
            }
            let layout = pango::Layout::new(&self.context);
            layout.set_font_description(Some(&font));
            layout.set_single_paragraph_mode(true);
            layout.set_text(&text.replace('\0', ""));
            layout
        };
        layouts
            .entry((text.to_owned(), size as i32, face))
            .or_insert_with(shape)
            .clone()
    }
}

/// As a share of the font size, in the usual sans-serif faces.
const CAPITAL_HEIGHT: f64 = 0.71;

fn show(cairo: &Context, layout: &pango::Layout, x: f64, baseline: f64) {
    cairo.move_to(
        x,
        baseline - f64::from(layout.baseline()) / f64::from(pango::SCALE),
    );
    pangocairo::functions::show_layout(cairo, layout);
    cairo.new_path();
}

fn stroke(cairo: &Context, colour: Rgb, width: f64) -> Result<(), Error> {
    colour.apply(cairo);
    cairo.set_line_width(width);
    cairo.stroke()
}

fn triangle(cairo: &Context, colour: Rgb, corners: [(f64, f64); 3]) -> Result<(), Error> {
    for (x, y) in corners {
        cairo.line_to(x, y);
    }
    colour.apply(cairo);
    cairo.fill()
}
