//! Two versions side by side, and restoring all or part of the first.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::clone;

use crate::interaction::compare::{Comparison, Difference, Scored, differences, words_first};
use crate::interaction::picking::Picker;
use crate::interaction::scene::Letters;
use crate::interaction::version::{self, Version};
use crate::interaction::{Input, Key, Scene};
use crate::puzzle::{Pos, Puzzle};
use crate::stack::{Frame, PuzzleStack, StackError};
use crate::ui::support::lexicon::lexicon;
use crate::ui::support::prompts;
use crate::ui::support::set_accessible_name;
use crate::ui::support::template_widget;
use crate::ui::support::when;
use crate::ui::widgets::grid_view::GridView;
use crate::ui::widgets::rows::{remove_all, shortening_factory};

/// A list box is not for thousands of rows, and nobody would read them.
const MOST_DIFFERENCES: usize = 400;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/pages/history/compare.ui")]
    pub struct CompareWindow {
        #[template_child]
        pub first_choice: TemplateChild<gtk::DropDown>,
        #[template_child]
        pub second_choice: TemplateChild<gtk::DropDown>,
        #[template_child]
        pub first_grid: TemplateChild<GridView>,
        #[template_child]
        pub second_grid: TemplateChild<GridView>,
        #[template_child]
        pub summary: TemplateChild<gtk::Label>,
        #[template_child]
        pub differences: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub cells_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub whole_button: TemplateChild<gtk::Button>,
        pub stack: OnceCell<PuzzleStack>,
        pub versions: RefCell<Vec<Version>>,
        pub scenes: RefCell<[Scene; 2]>,
        pub picker: RefCell<Picker>,
    }

    pub fn set_up_class(class: &mut <CompareWindow as ObjectSubclass>::Class) {
        class.add_binding_action(
            gtk::gdk::Key::Escape,
            gtk::gdk::ModifierType::empty(),
            "window.close",
        );
    }

    impl ObjectImpl for CompareWindow {}
    impl WidgetImpl for CompareWindow {}
    impl WindowImpl for CompareWindow {}
}

template_widget! {
    pub struct CompareWindow: Window, named "PuzzleCompareWindow",
    holds [GridView],
    then imp::set_up_class
}

impl CompareWindow {
    /// Starts with `frame` beside the puzzle as it is now, and with `cells` selected.
    pub fn new(stack: &PuzzleStack, frame: &Frame, cells: BTreeSet<Pos>) -> Self {
        let window: Self = glib::Object::new();
        let imp = window.imp();
        let now = Version {
            id: stack.place().current,
            title: tr!("Now"),
        };
        let others = stack
            .versions()
            .into_iter()
            .filter(|other| other.id != frame.id && !stack.is_minor_version(other));
        let versions: Vec<_> = [now, titled_version(frame)]
            .into_iter()
            .chain(others.map(|other| titled_version(&other)))
            .collect();
        let titles =
            gtk::StringList::from_iter(versions.iter().map(|version| version.title.clone()));
        imp.stack.get_or_init(|| stack.clone());
        imp.versions.replace(versions);
        imp.picker.replace(Picker::new(cells));
        (imp.first_grid).set_spoken_name(&tr!("Grid to restore from"));
        (imp.second_grid).set_spoken_name(&tr!("Grid to compare with"));
        imp.cells_button
            .set_visible(matches!(stack.puzzle(), Some(Puzzle::Crossword(_))));

        for (choice, grid, index) in [
            (&imp.first_choice, &imp.first_grid, 1),
            (&imp.second_choice, &imp.second_grid, 0),
        ] {
            choice.set_factory(Some(&shortening_factory()));
            choice.set_model(Some(&titles));
            choice.set_selected(index);
            choice.connect_selected_notify(clone!(
                #[weak]
                window,
                move |_| window.compare()
            ));
            grid.connect_input(clone!(
                #[weak]
                window,
                move |input| window.pick(&input)
            ));
        }
        imp.whole_button.connect_clicked(clone!(
            #[weak]
            window,
            move |_| window.restore(Version::restore)
        ));
        imp.cells_button.connect_clicked(clone!(
            #[weak]
            window,
            move |_| {
                let cells = window.imp().picker.borrow().cells.clone();
                window.restore(|version, stack| version.restore_cells(stack, &cells));
            }
        ));
        lexicon().on_load(&window, Self::compare);
        window.compare();
        imp.first_grid.grab_focus();
        window
    }

    fn chosen(&self, choice: &gtk::DropDown) -> Option<Version> {
        self.imp()
            .versions
            .borrow()
            .get(choice.selected() as usize)
            .cloned()
    }

    fn comparison(&self) -> Option<(Comparison, Vec<Scored>)> {
        let (imp, stack) = (self.imp(), self.imp().stack.get()?);
        let puzzle = |choice| stack.puzzle_of(self.chosen(choice)?.id);
        let versions = [&puzzle(&imp.first_choice)?, &puzzle(&imp.second_choice)?];
        let letters = version::letters(stack);
        let found = differences(versions, letters);
        // A score would tell a solver that a guess is a word.
        let has_words = letters == Letters::Answers && found.iter().any(|row| row.is_answer);
        let rows = match has_words.then(|| lexicon().collection()).flatten() {
            Some(lists) => words_first(versions, found, &lists.index),
            None => found.into_iter().map(|row| (row, [None; 2])).collect(),
        };
        Some((Comparison::new(versions, letters), rows))
    }

    fn compare(&self) {
        let imp = self.imp();
        remove_all(&imp.differences);
        let Some((Comparison { scenes, cells }, differences)) = self.comparison() else {
            imp.summary.set_label(&StackError::Unreadable.to_string());
            imp.scenes.take();
            return self.show_scenes();
        };
        imp.summary.set_label(&match cells.len() {
            0 => tr!("The grids are the same"),
            count => trn!("{n} cell differs", "{n} cells differ", count),
        });
        for difference in differences.iter().take(MOST_DIFFERENCES) {
            imp.differences.append(&difference_row(difference));
        }
        if let Some(more @ 1..) = differences.len().checked_sub(MOST_DIFFERENCES) {
            imp.differences.append(&gtk::Label::new(Some(&trn!(
                "{n} more difference",
                "{n} more differences",
                more
            ))));
        }
        imp.scenes.replace(scenes);
        self.show_scenes();
    }

    fn pick(&self, input: &Input) {
        let imp = self.imp();
        match input {
            Input::Hover(_) => {}
            Input::Key(Key::Escape, _) => self.close(),
            _ => {
                imp.picker
                    .borrow_mut()
                    .apply(input, imp.scenes.borrow()[0].size());
                self.show_scenes();
            }
        }
    }

    fn show_scenes(&self) {
        let imp = self.imp();
        let (scenes, picker) = (imp.scenes.borrow().clone(), imp.picker.borrow().clone());
        for (grid, mut scene) in [&imp.first_grid, &imp.second_grid].into_iter().zip(scenes) {
            if imp.cells_button.get_visible() {
                picker.show(&mut scene);
            }
            grid.set_scene(scene);
        }
        let is_past = imp.first_choice.selected() > 0;
        imp.whole_button.set_sensitive(is_past);
        imp.cells_button
            .set_sensitive(is_past && !picker.cells.is_empty());
    }

    fn restore(&self, restore: impl FnOnce(&Version, &PuzzleStack) -> Result<(), StackError>) {
        let (Some(version), Some(stack)) = (
            self.chosen(&self.imp().first_choice),
            self.imp().stack.get(),
        ) else {
            return;
        };
        match restore(&version, stack) {
            Ok(()) => self.close(),
            Err(error) => prompts::tell(self, &tr!("Could Not Restore"), &error.to_string()),
        }
    }
}

/// By its name, or else by its step and time.
pub fn titled_version(frame: &Frame) -> Version {
    let unnamed = || {
        tr!(
            "{step}, {time}",
            step = frame.step.label,
            time = when::clock(frame.time)
        )
    };
    Version {
        id: frame.id,
        title: frame.name.as_deref().map_or_else(unnamed, String::from),
    }
}

/// Each side's text stands under its grid.
fn difference_row((Difference { name, sides, .. }, scores): &Scored) -> gtk::ListBoxRow {
    let label = |text: &str| {
        gtk::Label::builder()
            .label(text)
            .xalign(0.0)
            .yalign(0.0)
            .wrap(true)
            .wrap_mode(pango::WrapMode::WordChar)
    };
    let [first, second] = sides
        .clone()
        .map(|text| if text.is_empty() { tr!("(none)") } else { text });
    let grid = gtk::Grid::builder()
        .column_homogeneous(true)
        .column_spacing(24)
        .css_classes(["difference"])
        .build();
    grid.attach(
        &label(name).css_classes(["caption", "dim-label"]).build(),
        0,
        0,
        2,
        1,
    );
    for ((column, text), score) in (0..).zip([&first, &second]).zip(scores) {
        let side = gtk::Box::new(gtk::Orientation::Horizontal, 8);
        side.append(&label(text).build());
        if let Some(score) = score {
            let score = label(&score.to_string()).wrap(false);
            side.append(&score.css_classes(["dim-label", "numeric"]).build());
        }
        grid.attach(&side, column, 1, 1, 1);
    }
    let row = gtk::ListBoxRow::builder()
        .child(&grid)
        .activatable(false)
        .build();
    let mut spoken = tr!(
        "{name}: {first} against {second}",
        name = name,
        first = first,
        second = second
    );
    if *scores != [None; 2] {
        let [first, second] =
            scores.map(|score| score.map_or_else(|| tr!("(none)"), |score| score.to_string()));
        spoken = tr!(
            "{words}, scoring {first} against {second}",
            words = spoken,
            first = first,
            second = second
        );
    }
    set_accessible_name(&row, &spoken);
    row
}
