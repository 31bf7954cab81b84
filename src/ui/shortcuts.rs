//! The shortcuts window, filled from the action tables.

use std::fmt::Write;

use glib::markup_escape_text;
use gtk::prelude::*;

use super::actions;
use crate::i18n::translate;

/// Before GTK 4.14 a shortcuts window can be filled only from XML.
pub fn show(parent: &impl IsA<gtk::Window>) {
    let property = |name: &str, value: &str| {
        format!(
            "<property name='{name}'>{}</property>",
            markup_escape_text(value)
        )
    };
    let mut groups = String::new();
    for table in actions::tables() {
        let _ = write!(
            groups,
            "<child><object class='GtkShortcutsGroup'>{}",
            property("title", &translate(table.heading()))
        );
        for shortcut in table.shortcuts() {
            let _ = write!(
                groups,
                "<child><object class='GtkShortcutsShortcut'>{}{}</object></child>",
                property("title", &translate(shortcut.title)),
                property(
                    "accelerator",
                    &shortcut.keys[..shortcut.keys.len().min(2)].join(" ")
                ),
            );
        }
        groups.push_str("</object></child>");
    }
    let builder = gtk::Builder::from_string(&format!(
        "<interface><object class='GtkShortcutsWindow' id='window'><child><object class='GtkShortcutsSection'>\
         <property name='max-height'>14</property>{groups}</object></child></object></interface>"
    ));
    if let Some(window) = builder.object::<gtk::Window>("window") {
        window.set_transient_for(Some(parent));
        window.set_modal(true);
        window.present();
    }
}
