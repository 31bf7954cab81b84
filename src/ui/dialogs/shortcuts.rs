//! The shortcuts window, filled from the action tables. GTK's own is too wide for a narrow screen.

use adw::prelude::*;
use glib::markup_escape_text;

use crate::i18n::translate;
use crate::ui::support::actions::{Keys, Shortcut};
use crate::ui::support::{prompts, set_accessible_name};

/// Further keys, such as the keypad's, would only crowd the row.
const MOST_KEYS: usize = 2;

pub fn present(parent: &impl IsA<gtk::Window>, tables: &[&dyn Keys]) {
    let page = adw::PreferencesPage::new();
    for table in tables {
        let group = adw::PreferencesGroup::new();
        group.set_title(&markup_escape_text(&translate(table.heading())));
        table
            .shortcuts()
            .iter()
            .for_each(|shortcut| group.add(&row(shortcut)));
        page.add(&group);
    }
    let window = adw::PreferencesWindow::builder()
        .title(tr!("Keyboard Shortcuts"))
        .transient_for(parent)
        .default_width(560)
        .default_height(640)
        .build();
    window.add(&page);
    prompts::close_on_escape(&window);
    window.present();
}

fn row(shortcut: &Shortcut) -> adw::ActionRow {
    let keys = gtk::Box::builder()
        .orientation(gtk::Orientation::Vertical)
        .spacing(4)
        .valign(gtk::Align::Center)
        .margin_top(8)
        .margin_bottom(8)
        .build();
    for key in shortcut.keys.iter().take(MOST_KEYS) {
        keys.append(
            &gtk::ShortcutLabel::builder()
                .accelerator(*key)
                .halign(gtk::Align::End)
                .build(),
        );
    }
    let row = adw::ActionRow::builder()
        .title(markup_escape_text(&translate(shortcut.title)))
        .build();
    row.add_suffix(&keys);
    let spoken: Vec<_> = shortcut
        .keys
        .iter()
        .take(MOST_KEYS)
        .map(|key| spoken(key))
        .collect();
    if !spoken.is_empty() {
        let title = translate(shortcut.title);
        row.reset_relation(gtk::AccessibleRelation::LabelledBy);
        set_accessible_name(&row, &format!("{title}: {}", spoken.join(", ")));
    }
    row
}

/// In words, what a `GtkShortcutLabel` shows of one key, of several, or of a range such as `1...9`.
fn spoken(keys: &str) -> String {
    let name = |key: &str| match gtk::accelerator_parse(key) {
        Some((key, held)) => gtk::accelerator_get_label(key, held).into(),
        None => key.to_owned(),
    };
    match keys.split_once("...") {
        Some((first, last)) => tr!("{first} to {last}", first = name(first), last = name(last)),
        None => Vec::from_iter(keys.split(' ').map(name)).join(", "),
    }
}
