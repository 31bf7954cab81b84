//! The preferences window.

use adw::prelude::*;
use adw::subclass::prelude::*;

use crate::ui::support::settings::settings;
use crate::ui::support::template_widget;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/dialogs/preferences/preferences.ui")]
    pub struct Preferences {
        #[template_child]
        space: TemplateChild<adw::ComboRow>,
        #[template_child]
        enter: TemplateChild<adw::ComboRow>,
        #[template_child]
        entry_end: TemplateChild<adw::ComboRow>,
        #[template_child]
        arrows_turn_first: TemplateChild<gtk::Switch>,
        #[template_child]
        skip_filled: TemplateChild<gtk::Switch>,
        #[template_child]
        check_as_you_type: TemplateChild<gtk::Switch>,
        #[template_child]
        show_word_breaks: TemplateChild<gtk::Switch>,
        #[template_child]
        show_timer: TemplateChild<gtk::Switch>,
    }

    impl ObjectImpl for Preferences {
        fn constructed(&self) {
            self.parent_constructed();
            bind_choice("space-key", &self.space, &["erase", "turn"]);
            bind_choice("enter-key", &self.enter, &["next-entry", "turn"]);
            bind_choice(
                "entry-end",
                &self.entry_end,
                &["stay", "first-gap", "next-entry"],
            );
            for (key, switch) in [
                ("arrows-turn-first", &self.arrows_turn_first),
                ("skip-filled", &self.skip_filled),
                ("check-as-you-type", &self.check_as_you_type),
                ("show-word-breaks", &self.show_word_breaks),
                ("show-timer", &self.show_timer),
            ] {
                settings().bind(key, &**switch, "active").build();
            }
        }
    }

    impl WidgetImpl for Preferences {}
    impl WindowImpl for Preferences {}
}

template_widget! {
    pub struct Preferences: PreferencesWindow, named "PuzzlePreferences",
    holds [crate::ui::dialogs::word_lists::WordListsPage]
}

pub fn present(parent: &impl IsA<gtk::Window>) {
    present_page(parent, "general");
}

pub fn present_word_lists(parent: &impl IsA<gtk::Window>) {
    present_page(parent, "words");
}

fn present_page(parent: &impl IsA<gtk::Window>, page: &str) {
    let window: Preferences = glib::Object::new();
    window.set_visible_page_name(page);
    window.set_transient_for(Some(parent));
    window.present();
}

/// `choices` are the key's values, in the order of the row's items.
fn bind_choice(key: &str, row: &adw::ComboRow, choices: &'static [&str]) {
    settings()
        .bind(key, row, "selected")
        .mapping(|value, _| {
            let index = choices
                .iter()
                .position(|&known| Some(known) == value.str())?;
            Some(u32::try_from(index).ok()?.to_value())
        })
        .set_mapping(|selected, _| {
            let index = usize::try_from(selected.get::<u32>().ok()?).ok()?;
            Some(choices.get(index)?.to_variant())
        })
        .build();
}
