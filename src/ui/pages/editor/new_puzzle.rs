//! The dialog that starts a crossword: a style, a size, and a blank grid or a pattern.

use std::cell::{Cell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;

use super::size_rows::SizeRows;
use crate::document::Purpose;
use crate::fill::design::{Brief, Event, Obstacle};
use crate::interaction::Scene;
use crate::interaction::design::Patterns;
use crate::interaction::scene::Letters;
use crate::puzzle::crossword::Convention;
use crate::puzzle::{Crossword, Direction, Size};
use crate::ui::compat::children::remove_children;
use crate::ui::compat::flow_box::lay_out_now;
use crate::ui::support::designer::{last_style, remember_style, run_search, search_for};
use crate::ui::support::lexicon::lexicon;
use crate::ui::support::task::Task;
use crate::ui::support::window::{InWindow, Packed, WindowRequest};
use crate::ui::support::{set_accessible_name, template_widget};
use crate::ui::widgets::thumbnail::Thumbnail;

const GENERATED: usize = 5;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/pages/editor/new_puzzle.ui")]
    pub struct NewCrossword {
        #[template_child]
        pub british: TemplateChild<gtk::ToggleButton>,
        #[template_child]
        pub barred: TemplateChild<gtk::ToggleButton>,
        #[template_child]
        pub size: TemplateChild<SizeRows>,
        #[template_child]
        pub usual_sizes: TemplateChild<gtk::Box>,
        #[template_child]
        pub choices: TemplateChild<gtk::FlowBox>,
        #[template_child]
        pub status: TemplateChild<gtk::Label>,
        pub patterns: RefCell<Option<Patterns>>,
        pub adjusting: Cell<bool>,
        pub worker: Task,
    }

    impl ObjectImpl for NewCrossword {}
    impl WidgetImpl for NewCrossword {}

    impl WindowImpl for NewCrossword {
        fn close_request(&self) -> glib::Propagation {
            self.adjusting.set(true);
            self.worker.cancel();
            self.patterns.take();
            self.parent_close_request()
        }
    }
}

template_widget! {
    pub struct NewCrossword: Window, named "PuzzleNewCrossword",
    holds [SizeRows],
    with bind_template_instance_callbacks
}

pub fn choose_new_crossword(window: &impl IsA<gtk::Window>) {
    let dialog: NewCrossword = glib::Object::builder()
        .property("transient-for", window)
        .build();
    let (imp, style) = (dialog.imp(), last_style());
    crate::ui::support::prompts::close_on_escape(&dialog);
    match style {
        Convention::British => imp.british.set_active(true),
        Convention::Barred => imp.barred.set_active(true),
        _ => dialog.choose_style(),
    }
    imp.size.connect_changed(glib::clone!(
        #[weak]
        dialog,
        move || dialog.offer()
    ));
    lexicon().on_load(&dialog, NewCrossword::generate);
    dialog.present();
    lay_out_now(&imp.choices);
    if let Some(blank) = imp.choices.child_at_index(0) {
        blank.grab_focus();
    }
}

#[gtk::template_callbacks]
impl NewCrossword {
    fn convention(&self) -> Convention {
        match (
            self.imp().british.is_active(),
            self.imp().barred.is_active(),
        ) {
            (true, _) => Convention::British,
            (_, true) => Convention::Barred,
            _ => Convention::American,
        }
    }

    fn with<T>(&self, look: impl FnOnce(&mut Patterns) -> T) -> Option<T> {
        self.imp().patterns.borrow_mut().as_mut().map(look)
    }

    /// The button that is let go is heard before the one that is pressed.
    #[template_callback]
    fn press_style(&self, button: &gtk::ToggleButton) {
        if button.is_active() {
            self.choose_style();
        }
    }

    fn choose_style(&self) {
        let (imp, convention) = (self.imp(), self.convention());
        remove_children(&*imp.usual_sizes);
        for &side in Patterns::usual_sides(convention) {
            let button = gtk::Button::with_label(&format!("{side}×{side}"));
            button.add_css_class("flat");
            button.connect_clicked(glib::clone!(
                #[weak(rename_to = dialog)]
                self,
                move |_| dialog.set_grid_size(Size::new(side, side))
            ));
            imp.usual_sizes.append(&button);
        }
        let own_size = self.with(|patterns| patterns.unusual_size()).flatten();
        self.set_grid_size(own_size.unwrap_or(Brief::usual_size(convention)));
    }

    fn set_grid_size(&self, size: Size) {
        self.imp().adjusting.set(true);
        self.imp().size.set_size(size);
        self.imp().adjusting.set(false);
        self.offer();
    }

    /// Shows the grids of the chosen style and size.
    fn offer(&self) {
        let imp = self.imp();
        if imp.adjusting.replace(true) {
            return;
        }
        let patterns = Patterns::new(self.convention(), imp.size.grid_size());
        imp.adjusting.set(false);
        imp.worker.cancel();
        while let Some(choice) = imp.choices.child_at_index(1) {
            imp.choices.remove(&choice);
        }
        for (place, crossword) in patterns.offered().iter().enumerate() {
            self.display(place, crossword);
        }
        if let Some(blank) = imp.choices.child_at_index(0) {
            imp.choices.select_child(&blank);
        }
        imp.patterns.replace(Some(patterns));
        self.generate();
    }

    fn display(&self, place: usize, crossword: &Crossword) {
        let choices = &self.imp().choices;
        let choice = choices.child_at_index(place as i32).unwrap_or_else(|| {
            let choice = gtk::FlowBoxChild::new();
            choices.append(&choice);
            choice
        });
        present(&choice, crossword, place == 0);
    }

    fn generate(&self) {
        let imp = self.imp();
        let request = self.with(|patterns| patterns.request()).flatten();
        imp.status.set_visible(request.is_some());
        if let Some(request) = request {
            imp.status.set_text(&tr!("Designing patterns…"));
            let search = search_for(request, GENERATED);
            run_search(&imp.worker, self, search, Self::hear, Self::finish);
        }
    }

    fn hear(&self, event: Event) {
        if let Event::Design { design, .. } = event
            && let Some(place) = self.with(|it| it.add(&design.unfilled)).flatten()
        {
            self.display(place, &design.unfilled);
        }
    }

    fn finish(&self, obstacle: Option<Obstacle>) {
        let status = &self.imp().status;
        status.set_visible(obstacle.is_some());
        status.set_text(&obstacle.map(|it| it.to_string()).unwrap_or_default());
    }

    fn chosen(&self) -> Option<Crossword> {
        let index = self.imp().choices.selected_children().first()?.index();
        let index = usize::try_from(index).ok()?;
        self.with(|patterns| patterns.offered().get(index).cloned())?
    }

    #[template_callback]
    fn create(&self) {
        self.imp().size.grid_size();
        if let Some((crossword, window)) = self.chosen().zip(self.transient_for()) {
            remember_style(self.convention());
            self.close();
            window.request(WindowRequest::Start(
                Packed::new(crossword),
                Purpose::Edit,
                None,
            ));
        }
    }
}

fn present(choice: &gtk::FlowBoxChild, crossword: &Crossword, is_blank: bool) {
    let (columns, rows) = (crossword.cols(), crossword.rows());
    let caption = match is_blank {
        true => tr!("Blank {columns}×{rows}", columns = columns, rows = rows),
        false => trn!(
            "{columns}×{rows}, {n} word",
            "{columns}×{rows}, {n} words",
            crossword.layout().entries().len(),
            columns = columns,
            rows = rows
        ),
    };
    let thumbnail = Thumbnail::new(108);
    thumbnail.set_scene(Scene::of_crossword(crossword, Letters::Answers));
    let card = gtk::Box::new(gtk::Orientation::Vertical, 6);
    card.append(&thumbnail);
    card.append(
        &gtk::Label::builder()
            .label(&caption)
            .wrap(true)
            .css_classes(["caption"])
            .build(),
    );
    let mut name = caption;
    if let Some(lengths) = theme_lengths(crossword).filter(|_| !is_blank) {
        let theme = tr!("Theme: {lengths}", lengths = lengths);
        let label = gtk::Label::builder().label(&theme).wrap(true);
        card.append(&label.css_classes(["caption", "dim-label"]).build());
        name = format!("{name}. {theme}");
    }
    choice.set_child(Some(&card));
    set_accessible_name(choice, &name);
}

/// The longest Across entries, by which a constructor with a theme chooses a grid.
fn theme_lengths(crossword: &Crossword) -> Option<String> {
    const SHORTEST: usize = 9;
    const MOST: usize = 4;
    let entries = crossword.layout().entries().iter();
    let across = entries.filter(|entry| entry.direction == Direction::Across);
    let mut lengths: Vec<_> = across.map(|entry| entry.len).collect();
    lengths.retain(|&len| len >= SHORTEST);
    lengths.sort_unstable();
    let longest: Vec<_> = lengths
        .iter()
        .rev()
        .take(MOST)
        .map(usize::to_string)
        .collect();
    (crossword.convention() == Convention::American && !longest.is_empty())
        .then(|| longest.join("/"))
}
