//! One list of clues under its heading, which keeps the cursor's clue in view.

use std::cell::{Cell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;

use crate::interaction::player::{Line, Role, RowState};
use crate::puzzle::RichText;
use crate::ui::pages::player::text::{paragraph, set_rich_text};
use crate::ui::support::set_accessible_name;
use crate::ui::support::template_widget;

const SCROLL_MILLISECONDS: u32 = 160;
/// A row takes some 20 kB, so a longer list has rows only for a stretch of its clues.
const MOST_ROWS: usize = 500;

pub struct Row {
    widget: gtk::ListBoxRow,
    explanation: Option<gtk::Label>,
    /// The clue's label and its text with the definition underlined, and without.
    definition: Option<(gtk::Label, RichText, RichText)>,
    is_defined: Cell<bool>,
    state: Cell<RowState>,
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/pages/player/clues/list.ui")]
    pub struct ClueList {
        #[template_child]
        pub heading: TemplateChild<gtk::Label>,
        #[template_child]
        pub scroller: TemplateChild<gtk::ScrolledWindow>,
        #[template_child]
        pub list: TemplateChild<gtk::ListBox>,
        /// Each with its number in the guide.
        pub lines: RefCell<Vec<(usize, Line)>>,
        /// The states of those lines, and whether explanations show.
        pub states: RefCell<(Vec<RowState>, bool)>,
        /// The place in `lines` of the first row.
        pub first: Cell<usize>,
        pub rows: RefCell<Vec<Row>>,
        /// The place in `lines` to keep in view.
        pub followed: Cell<Option<usize>>,
        pub scrolling: RefCell<Option<adw::TimedAnimation>>,
    }

    impl ObjectImpl for ClueList {}
    impl WidgetImpl for ClueList {}
}

template_widget! {
    pub struct ClueList: Box, named "PuzzleClueList"
}

impl ClueList {
    pub fn new(heading: &str, lines: &[(usize, &Line)], chosen: impl Fn(usize) + 'static) -> Self {
        let this: Self = glib::Object::new();
        let imp = this.imp();
        imp.heading.set_text(heading);
        set_accessible_name(&*imp.list, heading);
        let owned = lines.iter().map(|&(index, line)| (index, line.clone()));
        imp.lines.replace(owned.collect());
        let indices: Vec<_> = lines.iter().map(|&(index, _)| index).collect();
        imp.list.connect_row_activated(glib::clone!(
            #[weak]
            this,
            move |_, row| {
                let place = usize::try_from(row.index()).ok();
                if let Some(&line) =
                    place.and_then(|place| indices.get(this.imp().first.get() + place))
                {
                    chosen(line);
                }
            }
        ));
        imp.scroller.connect_edge_overshot(glib::clone!(
            #[weak]
            this,
            move |_, edge| this.go_past(edge)
        ));
        // Mapping happens during layout, when no widget may be added.
        this.connect_map(|this| {
            glib::idle_add_local_once(glib::clone!(
                #[weak]
                this,
                move || this.make_rows()
            ));
        });
        this
    }

    /// Makes the first rows, unless there are some. A list does so by itself when it is first seen.
    pub fn make_rows(&self) {
        if self.imp().rows.borrow().is_empty() {
            self.make_rows_around(0);
        }
    }

    fn make_rows_around(&self, place: usize) {
        let imp = self.imp();
        for row in imp.rows.take() {
            imp.list.remove(&row.widget);
        }
        let lines = imp.lines.borrow();
        let first = place
            .saturating_sub(MOST_ROWS / 2)
            .min(lines.len().saturating_sub(MOST_ROWS));
        let rows = lines[first..].iter().take(MOST_ROWS);
        let rows: Vec<_> = rows.map(|(_, line)| Row::new(line)).collect();
        for row in &rows {
            imp.list.append(&row.widget);
        }
        imp.first.set(first);
        imp.rows.replace(rows);
        self.show_states();
    }

    /// Scrolling on at the end of the rows brings the clues beyond them.
    fn go_past(&self, edge: gtk::PositionType) {
        let imp = self.imp();
        let beyond = match edge {
            gtk::PositionType::Top => imp.first.get().checked_sub(1),
            gtk::PositionType::Bottom => Some(imp.first.get() + MOST_ROWS),
            _ => None,
        };
        if let Some(place) = beyond.filter(|&place| place < imp.lines.borrow().len()) {
            self.keep_in_view(place, false);
        }
    }

    fn keep_in_view(&self, place: usize, glides: bool) {
        let imp = self.imp();
        imp.followed.set(Some(place));
        let (first, count) = (imp.first.get(), imp.rows.borrow().len());
        if (first..first + count).contains(&place) {
            return self.scroll_soon(glides);
        }
        self.make_rows_around(place);
        // New rows are laid out in the next frame, and so have their places in the one after.
        self.add_tick_callback(|list, _| {
            list.scroll_soon(false);
            glib::ControlFlow::Break
        });
    }

    fn show_states(&self) {
        let imp = self.imp();
        let (states, explains) = &*imp.states.borrow();
        for (row, &state) in imp
            .rows
            .borrow()
            .iter()
            .zip(states.iter().skip(imp.first.get()))
        {
            row.show(state, *explains);
        }
    }

    /// Returns whether the current clue is in this list.
    pub fn follow(&self, states: &[RowState], explains: bool) -> bool {
        let imp = self.imp();
        let state = |(line, _): &(usize, Line)| states.get(*line).copied().unwrap_or_default();
        imp.states
            .replace((imp.lines.borrow().iter().map(state).collect(), explains));
        self.show_states();
        let with = |role| {
            imp.states
                .borrow()
                .0
                .iter()
                .position(|state| state.role == role)
        };
        let current = with(Role::Current);
        let followed = (current.or_else(|| with(Role::Crossing))).or_else(|| with(Role::Related));
        let has_rows = current.is_some() || !imp.rows.borrow().is_empty();
        if let Some(place) = followed.filter(|_| has_rows && followed != imp.followed.get()) {
            self.keep_in_view(place, true);
        }
        current.is_some()
    }

    /// Rows know their places only once they have been laid out, which is by the next frame.
    pub fn scroll_soon(&self, glides: bool) {
        self.add_tick_callback(move |list, _| {
            list.scroll(glides);
            glib::ControlFlow::Break
        });
    }

    fn scroll(&self, glides: bool) -> Option<()> {
        let imp = self.imp();
        let place = imp.followed.get()?.checked_sub(imp.first.get())?;
        let row = imp.rows.borrow().get(place)?.widget.clone();
        let bounds = row.compute_bounds(&*imp.list)?;
        let (top, height) = (f64::from(bounds.y()), f64::from(bounds.height()));
        if let Some(animation) = imp.scrolling.take() {
            animation.pause();
        }
        let adjustment = imp.scroller.vadjustment();
        let (from, page) = (adjustment.value(), adjustment.page_size());
        // A row in view stays put, so that a click does not pull the list from under the pointer.
        if top >= from && top + height <= from + page {
            return None;
        }
        let to = top - (page - height).max(0.0) / 3.0;
        let to = to.min(adjustment.upper() - page).max(0.0);
        let target = adw::CallbackAnimationTarget::new(move |value| adjustment.set_value(value));
        let duration = if glides { SCROLL_MILLISECONDS } else { 0 };
        let animation = adw::TimedAnimation::new(self, from, to, duration, target);
        animation.play();
        imp.scrolling.replace(Some(animation));
        Some(())
    }
}

impl Row {
    fn new(line: &Line) -> Self {
        let number = paragraph(&["number", "numeric"]);
        number.set_text(&line.label);
        number.set_wrap(false);
        number.set_xalign(1.0);
        if line.label.chars().count() > 5 {
            number.set_wrap(true);
            number.set_width_chars(5);
            number.set_max_width_chars(5);
        }
        // The current clue is shown at greater length above the grid.
        let clue = line.text.shortened(1000);
        let text = paragraph(&[]);
        set_rich_text(&text, &clue);
        text.set_hexpand(true);

        let content = gtk::Grid::builder().column_spacing(9).build();
        content.attach(&number, 0, 0, 1, 1);
        content.attach(&text, 1, 0, 1, 1);
        let explanation = (!line.explanation.is_empty()).then(|| {
            let label = paragraph(&["explanation"]);
            set_rich_text(&label, &line.explanation);
            label.set_visible(false);
            content.attach(&label, 1, 1, 1, 1);
            label
        });
        let widget = gtk::ListBoxRow::builder().child(&content).build();
        let name = tr!("{entry}: {clue}", entry = line.name, clue = clue.plain());
        set_accessible_name(&widget, &name);
        Self {
            widget,
            explanation,
            definition: line
                .defined
                .clone()
                .map(|defined| (text, defined, line.text.clone())),
            is_defined: Cell::default(),
            state: Cell::default(),
        }
    }

    fn show(&self, state: RowState, explains: bool) {
        let defines = explains || state.is_revealed;
        if let Some(explanation) = &self.explanation {
            explanation.set_visible(defines);
        }
        if let Some((label, defined, plain)) = &self.definition
            && self.is_defined.replace(defines) != defines
        {
            set_rich_text(label, if defines { defined } else { plain });
        }
        if self.state.replace(state) == state {
            return;
        }
        let is_explained = defines && self.explanation.is_some();
        let marks = [
            (state.role == Role::Current, "current", tr!("Current clue")),
            (
                state.role == Role::Crossing,
                "crossing",
                tr!("Crossing clue"),
            ),
            (state.role == Role::Related, "related", tr!("Related clue")),
            (state.is_filled, "filled", tr!("Filled in")),
            (is_explained, "explained", tr!("Explained")),
        ];
        let mut words = Vec::new();
        for (applies, class, word) in marks {
            if applies {
                self.widget.add_css_class(class);
                words.push(word);
            } else {
                self.widget.remove_css_class(class);
            }
        }
        let description = gtk::accessible::Property::Description(&words.join(", "));
        self.widget.update_property(&[description]);
    }
}
