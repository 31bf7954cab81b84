//! Autofill's panel: the fill on offer, and what to do when there is none.

mod search;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::clone;

use super::definition::Definition;
use super::designer::Designer;
use super::rows::{Signal, WordRows};
use super::{alternatives, puzzle_words};
use crate::fill::WayOut;
use crate::interaction::words::{Detail, Filling, Offer, Phase};
use crate::stack::ChangeType;
use crate::ui::compat::children::remove_children;
use crate::ui::pages::editor::workbench::Workbench;
use crate::ui::support::actions::{Action, Table};
use crate::ui::support::lexicon::{MINIMUM_KEY, lexicon};
use crate::ui::support::settings::settings;
use crate::ui::support::task::Task;
use crate::ui::support::template_widget;
use crate::ui::support::window::InWindow;
use crate::words::Index;

pub const FILL_ACTIONS: Table<Autofill> = Table {
    heading: translatable!("Reviewing a Fill"),
    actions: &[
        Action::new(
            "accept-fill",
            translatable!("Accept the fill"),
            &["<Control>Return"],
            Autofill::accept,
        ),
        Action::new(
            "next-fill",
            translatable!("Another fill"),
            &["<Control>Page_Down"],
            Autofill::next,
        ),
        Action::new(
            "previous-fill",
            translatable!("Previous fill"),
            &["<Control>Page_Up"],
            Autofill::previous,
        ),
        Action::on_grid(
            "stop-fill",
            translatable!("Stop searching, then discard"),
            &["Escape"],
            Autofill::stop,
        ),
        Action::unlisted("discard-fill", Autofill::discard),
    ],
};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/pages/editor/words/autofill.ui")]
    pub struct Autofill {
        #[template_child]
        pub heading: TemplateChild<gtk::Label>,
        #[template_child]
        pub progress: TemplateChild<gtk::Label>,
        #[template_child]
        pub spinner: TemplateChild<gtk::Spinner>,
        #[template_child]
        pub steps: TemplateChild<gtk::Box>,
        #[template_child]
        pub rows: TemplateChild<WordRows>,
        #[template_child]
        pub message: TemplateChild<gtk::ScrolledWindow>,
        #[template_child]
        pub explanation: TemplateChild<gtk::Label>,
        #[template_child]
        pub ways: TemplateChild<gtk::Box>,
        #[template_child]
        pub definition: TemplateChild<Definition>,
        #[template_child]
        pub stop: TemplateChild<gtk::Button>,
        #[template_child]
        pub accept: TemplateChild<gtk::Button>,
        #[template_child]
        pub choices: TemplateChild<gtk::ScrolledWindow>,
        #[template_child]
        pub alternatives: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub goal_status: TemplateChild<gtk::Label>,
        pub on_accept: OnceCell<Box<dyn Fn()>>,
        pub bench: OnceCell<Workbench>,
        pub actions: OnceCell<Vec<gio::Action>>,
        /// It previews the changes of blocks that give a fill.
        pub designer: glib::WeakRef<Designer>,
        pub worker: Task,
        pub pointer: Rc<alternatives::Pointer>,
        pub filling: RefCell<Option<Filling>>,
    }

    impl ObjectImpl for Autofill {}

    impl WidgetImpl for Autofill {
        fn map(&self) {
            self.parent_map();
            super::super::soon(&*self.obj(), super::Autofill::display);
        }

        fn unmap(&self) {
            self.parent_unmap();
            super::super::soon(&*self.obj(), super::Autofill::display);
        }

        fn unroot(&self) {
            self.worker.cancel();
            self.filling.take();
            self.parent_unroot();
        }
    }
}

template_widget! {
    pub struct Autofill: Box, named "PuzzleAutofill", holds [WordRows, Definition]
}

impl Autofill {
    pub fn attach(&self, bench: &Workbench, on_accept: impl Fn() + 'static) {
        let imp = self.imp();
        imp.on_accept.get_or_init(|| Box::new(on_accept));
        imp.alternatives.connect_row_selected(clone!(
            #[weak(rename_to = autofill)]
            self,
            move |_, row| autofill.choose(row.map(|row| row.index() as usize))
        ));
        imp.pointer.watch(
            &imp.alternatives,
            clone!(
                #[weak(rename_to = autofill)]
                self,
                move || super::soon(&autofill, Self::display)
            ),
        );
        imp.bench.get_or_init(|| bench.clone());
        imp.definition.attach();
        imp.rows.connect_signal(clone!(
            #[weak(rename_to = autofill)]
            self,
            move |signal| autofill.hear_rows(signal)
        ));
        bench.add_overlay(clone!(
            #[weak(rename_to = autofill)]
            self,
            move |scene| {
                if let Some(filling) = autofill
                    .imp()
                    .filling
                    .borrow()
                    .as_ref()
                    .filter(|_| autofill.is_mapped())
                {
                    filling.draw(scene);
                }
            }
        ));
        bench.watch(self, ChangeType::CONTENT, Self::follow_grid);
        lexicon().on_load(self, Self::follow_lists);
        self.listen_for_escape(self.upcast_ref(), gtk::PropagationPhase::Bubble);
        self.listen_for_escape(bench.grid().upcast_ref(), gtk::PropagationPhase::Capture);
        self.enable_actions();
    }

    pub fn actions(&self) -> &[gio::Action] {
        self.imp().actions.get_or_init(|| FILL_ACTIONS.bind(self))
    }

    fn bench(&self) -> &Workbench {
        self.imp()
            .bench
            .get()
            .expect("the panel is attached before it is shown")
    }

    fn with<T>(&self, look: impl FnOnce(&mut Filling) -> T) -> Option<T> {
        self.imp().filling.borrow_mut().as_mut().map(look)
    }

    /// Fills the selection, or else the grid.
    pub fn start(&self) {
        let view = self.bench().view();
        let selection = view.has_selection().then(|| view.selection());
        self.begin(Filling::new(
            self.bench().crossword(),
            selection,
            settings().int(MINIMUM_KEY),
        ));
    }

    /// Refills the selection, or else the corner around the current entry.
    pub fn improve(&self, index: &Index) {
        let (bench, minimum) = (self.bench(), settings().int(MINIMUM_KEY));
        self.begin(Filling::improving(
            bench.crossword(),
            &bench.view(),
            minimum,
            index,
        ));
    }

    fn choose(&self, alternative: Option<usize>) {
        let shown = self.with(|filling| filling.shown());
        if let Some(alternative) = alternative.filter(|_| alternative != shown) {
            self.with(|filling| filling.show(alternative));
            self.display();
        }
    }

    fn begin(&self, filling: Result<Filling, String>) {
        self.bench().grid().grab_focus();
        match filling {
            Ok(filling) => {
                self.imp().filling.replace(Some(filling));
                self.set_visible(true);
                self.search();
            }
            Err(reason) => self.toast(&reason),
        }
    }

    fn display(&self) {
        let imp = self.imp();
        let has_fill = self.with(|filling| filling.fill().is_some()) == Some(true);
        if let Some(words) = has_fill
            .then(|| puzzle_words(&self.bench().crossword()))
            .flatten()
        {
            let is_in_use = imp.pointer.is_aiming() || imp.choices.focus_child().is_some();
            self.with(|filling| {
                filling.rank(words.index(), !is_in_use);
                filling.assess(words.index());
            });
        }
        self.enable_actions();
        self.bench().redraw();
        let Some(filling) = self.with(|filling| filling.clone()) else {
            return;
        };
        let (is_corner, choices) = (filling.is_improving_a_corner(), filling.alternatives());
        let words = if is_corner {
            Vec::new()
        } else {
            filling.words()
        };
        imp.choices.set_visible(!choices.is_empty());
        alternatives::display(&imp.alternatives, &choices, filling.shown());
        let status = filling.goal_status();
        imp.goal_status.set_visible(!status.is_empty());
        imp.goal_status.set_text(&status);
        imp.heading.set_text(&filling.heading());
        imp.progress.set_text(&filling.progress());
        imp.spinner.set_visible(filling.is_busy());
        imp.spinner.set_spinning(filling.is_busy());
        imp.steps.set_visible(filling.fill().is_some());
        imp.stop.set_visible(filling.is_searching());
        imp.accept
            .set_visible(!matches!(filling.phase(), Phase::NoFill { .. }));
        imp.rows.display(&words, words.is_empty());
        imp.message
            .set_visible(words.is_empty() && choices.is_empty());
        imp.explanation.set_text(&filling.explanation());
        if imp.ways.focus_child().is_some() {
            self.bench().grid().grab_focus();
        }
        remove_children(&*imp.ways);
        if let (Phase::NoFill { ways: Some(_), .. }, Some(designer)) =
            (filling.phase(), imp.designer.upgrade())
        {
            (designer.remedy_buttons().iter()).for_each(|button| imp.ways.append(button));
        }
        for &way in filling.ways() {
            imp.ways
                .append(&self.way_button(way, &filling.describe(way)));
        }
        self.define();
    }

    fn way_button(&self, way: WayOut, text: &str) -> gtk::Button {
        let label = gtk::Label::builder()
            .label(text)
            .ellipsize(pango::EllipsizeMode::End)
            .build();
        let button = gtk::Button::builder().child(&label).build();
        crate::ui::support::set_accessible_name(&button, text);
        button.connect_clicked(clone!(
            #[weak(rename_to = autofill)]
            self,
            move |_| autofill.take_way_out(way)
        ));
        button
    }

    /// While they are off, their keys are free for the other stages.
    fn enable_actions(&self) {
        for action in self
            .actions()
            .iter()
            .filter_map(|action| action.downcast_ref::<gio::SimpleAction>())
        {
            let enabled = self.with(|filling| match action.name().as_str() {
                "accept-fill" => filling.fill().is_some(),
                "next-fill" => filling.has_next(),
                "previous-fill" => filling.has_previous(),
                "stop-fill" => filling.is_searching(),
                _ => true,
            });
            action.set_enabled(enabled == Some(true) && self.is_mapped());
        }
    }

    /// The word that has the pointer or the focus, or else the fill's word in the current entry.
    pub fn word(&self) -> Option<Offer> {
        let crossword = self.bench().crossword();
        let current = self.bench().view().entry(&crossword);
        let current = current.map(|entry| crossword.phrase_cells(entry));
        let is_current = |word: &Offer| match word.detail {
            Detail::Entry(entry, _) => Some(crossword.phrase_cells(entry)) == current,
            _ => false,
        };
        let pointed = self.imp().rows.pointed().map(|(_, word)| word);
        pointed.or_else(|| {
            self.with(|filling| filling.words())?
                .into_iter()
                .find(is_current)
        })
    }

    pub fn focus_words(&self) {
        let imp = self.imp();
        let shown = imp.alternatives.selected_row().map(Cast::upcast);
        match imp.ways.first_child().or(shown) {
            Some(way) => way.grab_focus(),
            None => imp.rows.focus_row(0),
        };
    }

    fn define(&self) {
        self.imp().definition.display(self.word().as_ref());
    }

    fn hear_rows(&self, signal: Signal) {
        match signal {
            Signal::Pointed => self.define(),
            Signal::Left => _ = self.bench().grid().grab_focus(),
            Signal::Chosen(index) => {
                if let Some(Detail::Entry(entry, _)) =
                    self.imp().rows.offer(index).map(|word| word.detail)
                {
                    self.bench().jump_to(&Vec::from_iter(entry.cells()));
                }
            }
            Signal::FillChosen(_) | Signal::Ended | Signal::Released | Signal::Scrolled => {}
        }
    }

    pub fn next(&self) {
        match self.with(Filling::next) {
            Some(true) => self.search(),
            _ => self.display(),
        }
    }

    fn previous(&self) {
        self.with(Filling::previous);
        self.rest();
    }

    fn stop(&self) {
        self.with(Filling::stop);
        if self.with(|filling| filling.fill().is_some()) == Some(true) {
            self.rest();
        } else {
            self.discard();
            self.toast(&tr!("Stopped before a fill was found"));
        }
    }

    fn accept(&self) {
        if let Some(filling) = self.close() {
            self.bench().act(|editing| filling.accept(editing));
            if let Some(on_accept) = self.imp().on_accept.get() {
                on_accept();
            }
            self.announce(&self.bench().stack().undo_label().unwrap_or_default());
        }
    }

    fn take_way_out(&self, way: WayOut) {
        let Some(filling) = self.close() else { return };
        let mut next = None;
        self.bench().act(|editing| {
            let (outcome, filling) = filling.take(way, editing);
            next = Some(filling);
            outcome
        });
        if let Some(filling) = next {
            self.begin(filling);
        }
    }

    pub fn discard(&self) {
        self.close();
    }

    fn close(&self) -> Option<Filling> {
        let filling = self.imp().filling.take();
        if self.focus_child().is_some() {
            self.bench().grid().grab_focus();
        }
        self.set_visible(false);
        self.rest();
        filling
    }

    fn listen_for_escape(&self, widget: &gtk::Widget, phase: gtk::PropagationPhase) {
        let keys = gtk::EventControllerKey::new();
        keys.set_propagation_phase(phase);
        keys.connect_key_pressed(clone!(
            #[weak(rename_to = autofill)]
            self,
            #[upgrade_or]
            glib::Propagation::Proceed,
            move |_, key, _, _| {
                let focus = autofill.root().and_then(|root| root.focus());
                let in_rebus = focus.is_some_and(|focus| focus.is::<gtk::Text>());
                if key != gtk::gdk::Key::Escape || in_rebus || !autofill.is_mapped() {
                    return glib::Propagation::Proceed;
                }
                match autofill.with(|filling| filling.is_searching()) {
                    Some(true) => autofill.stop(),
                    _ => autofill.discard(),
                }
                glib::Propagation::Stop
            }
        ));
        widget.add_controller(keys);
    }
}
