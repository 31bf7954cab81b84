//! A board's title, size and rules. Each change is a step that can be undone.

use adw::prelude::*;
use adw::subclass::prelude::*;

use crate::interaction::board::Change;
use crate::puzzle::WordBoard;
use crate::puzzle::word_board::{Accents, RuleSet};
use crate::ui::support::languages;
use crate::ui::support::template_widget;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/pages/board/settings.ui")]
    pub struct Settings {
        #[template_child]
        pub title: TemplateChild<gtk::Entry>,
        #[template_child]
        pub rows: TemplateChild<gtk::SpinButton>,
        #[template_child]
        pub cols: TemplateChild<gtk::SpinButton>,
        #[template_child]
        pub classic: TemplateChild<gtk::CheckButton>,
        #[template_child]
        pub crossword: TemplateChild<gtk::CheckButton>,
        #[template_child]
        pub accents: TemplateChild<gtk::CheckButton>,
        #[template_child]
        pub language: TemplateChild<gtk::DropDown>,
    }

    impl ObjectImpl for Settings {}
    impl WidgetImpl for Settings {}
}

template_widget! {
    pub struct Settings: Popover, named "PuzzleBoardSettings"
}

impl Settings {
    /// `change` is also called for what [`Self::show_board`] sets.
    pub fn connect_change(&self, change: impl Fn(Change) + Clone + 'static) {
        let imp = self.imp();
        let send = change.clone();
        imp.title
            .connect_changed(move |field| send(Change::Title(&field.text())));
        imp.title.connect_activate(glib::clone!(
            #[weak(rename_to = settings)]
            self,
            move |_| settings.popdown()
        ));
        for field in [&imp.rows, &imp.cols] {
            field.set_range(
                *WordBoard::SIDES.start() as f64,
                *WordBoard::SIDES.end() as f64,
            );
            let send = change.clone();
            field.connect_value_changed(glib::clone!(
                #[weak]
                imp,
                move |_| {
                    let (rows, cols) = (imp.rows.value() as usize, imp.cols.value() as usize);
                    send(Change::Size { rows, cols })
                }
            ));
        }
        let send = change.clone();
        imp.crossword
            .connect_toggled(move |button| match button.is_active() {
                true => send(Change::Rules(RuleSet::Crossword)),
                false => send(Change::Rules(RuleSet::Classic)),
            });
        imp.language.set_model(Some(&languages::model()));
        let send = change.clone();
        imp.language.connect_selected_notify(move |choice| {
            send(Change::Language(languages::at(choice.selected())))
        });
        imp.accents
            .connect_toggled(move |button| match button.is_active() {
                true => change(Change::Accents(Accents::Count)),
                false => change(Change::Accents(Accents::Ignore)),
            });
    }

    pub fn title_field(&self) -> &gtk::Entry {
        &self.imp().title
    }

    pub fn show_board(&self, board: &WordBoard) {
        let imp = self.imp();
        if imp.title.text() != board.title() {
            imp.title.set_text(board.title());
        }
        imp.rows.set_value(board.rows() as f64);
        imp.cols.set_value(board.cols() as f64);
        match board.rules() {
            RuleSet::Classic => imp.classic.set_active(true),
            RuleSet::Crossword => imp.crossword.set_active(true),
        }
        imp.language
            .set_selected(languages::position(board.language()));
        imp.accents.set_active(board.accents() == Accents::Count);
    }
}
