//! The rows of the panel.

use std::rc::Rc;

use glib::markup_escape_text as escaped;
use gtk::prelude::*;

use crate::interaction::clue_help::{Insertion, Item, Topic};
use crate::render;
use crate::ui::support::set_accessible_name;
use crate::ui::widgets::rows::icon_button;

#[derive(Clone)]
pub enum Choice {
    Insert(Insertion),
    Open(Topic),
    More,
}

pub type Listener = Rc<dyn Fn(Choice)>;

pub fn widget(item: &Item, listener: &Listener) -> gtk::Widget {
    let connect = |button: &gtk::Button, choice: Choice| {
        let listener = listener.clone();
        // The clue keeps the focus, and so its caret and its selection.
        button.set_focus_on_click(false);
        button.connect_clicked(move |_| listener(choice.clone()));
    };
    // A box would search for each label's width at its height, wrapping it a dozen times.
    let line = gtk::Grid::new();
    match item {
        Item::Heading(text, topic) => {
            line.add_css_class("help-heading");
            line.attach(&paragraph(text, &["heading"]), 0, 0, 1, 1);
            if let Some(topic) = topic {
                let name = tr!("More {kind}", kind = text);
                let button = icon_button("go-next-symbolic", &name, &name);
                connect(&button, Choice::Open(topic.clone()));
                line.attach(&button, 1, 0, 1, 1);
            }
        }
        Item::Note(text) => return paragraph(text, &["dim-label", "help-text"]).upcast(),
        Item::Words(caption, words) => return links(caption, words, listener.clone()).upcast(),
        Item::Finding {
            text,
            source,
            insertion,
            parts,
        } => {
            let (label, column) = (
                paragraph(&text.plain(), &[]),
                gtk::Box::new(gtk::Orientation::Vertical, 0),
            );
            let attributes = render::text::attributes(text);
            if parts.is_some() {
                dim_remarks(text, &attributes);
            }
            label.set_attributes(Some(&attributes));
            column.append(&label);
            if !source.is_empty() {
                column.append(&paragraph(source, &["caption", "dim-label"]));
            }
            let button = gtk::Button::builder()
                .child(&column)
                .css_classes(["flat", "finding"])
                .build();
            set_accessible_name(&button, &text.plain());
            // A tooltip would hide the next finding.
            let effect = match insertion {
                Insertion::Words(_) => tr!("Insert in the Clue"),
                Insertion::Finish(_) => tr!("Finish the Word"),
                Insertion::Clue(_) => tr!("Use This Clue"),
                Insertion::Explanation(_) => tr!("Add to the Explanation"),
            };
            button.update_property(&[gtk::accessible::Property::Description(&effect)]);
            connect(&button, Choice::Insert(insertion.clone()));
            line.attach(&button, 0, 0, 1, 1);
            if let Some(reading) = parts {
                let name = tr!("Words for {parts}", parts = reading.without_remarks());
                let button = icon_button(
                    "define-word-symbolic",
                    &tr!("Synonyms and Indicators"),
                    &name,
                );
                button.add_css_class("parts");
                connect(&button, Choice::Open(Topic::Parts(reading.clone())));
                line.attach(&button, 1, 0, 1, 1);
            }
        }
        Item::More(text) => {
            let button = gtk::Button::builder()
                .label(text)
                .hexpand(true)
                .halign(gtk::Align::Center)
                .build();
            button.add_css_class("help-more");
            connect(&button, Choice::More);
            line.attach(&button, 0, 0, 1, 1);
        }
    }
    line.upcast()
}

fn paragraph(text: &str, classes: &[&str]) -> gtk::Label {
    gtk::Label::builder()
        .label(text)
        .wrap(true)
        .wrap_mode(pango::WrapMode::WordChar)
        .max_width_chars(30)
        .xalign(0.0)
        .hexpand(true)
        .css_classes(classes)
        .build()
}

fn dim_remarks(text: &crate::puzzle::RichText, attributes: &pango::AttrList) {
    let mut start = 0;
    for span in text.spans() {
        let end = start + span.text.len() as u32;
        if span.emphasis != Default::default() {
            let faint = pango::AttrInt::new_foreground_alpha(0xa000).upcast();
            for mut attribute in [faint, pango::AttrFloat::new_scale(0.85).upcast()] {
                attribute.set_start_index(start);
                attribute.set_end_index(end);
                attributes.insert(attribute);
            }
        }
        start = end;
    }
}

/// Many words in little room, each a link.
fn links(caption: &str, words: &[String], listener: Listener) -> gtk::Label {
    let link = |(place, word): (usize, &String)| {
        format!(
            "<a href=\"{place}\">{}</a>",
            escaped(&word.replace(' ', "\u{a0}"))
        )
    };
    let mut markup = Vec::from_iter(words.iter().enumerate().map(link)).join(", ");
    if !caption.is_empty() {
        markup = format!(
            "{} {markup}",
            escaped(&tr!("{caption}:", caption = caption))
        );
    }
    let label = paragraph("", &["help-text", "help-words"]);
    label.set_markup(&markup);
    label.set_focus_on_click(false);
    set_accessible_name(&label, &label.text().replace('\u{a0}', " "));
    label.add_controller(link_keys(words.len()));
    let words = words.to_vec();
    label.connect_activate_link(move |_, place| {
        if let Some(word) = place.parse().ok().and_then(|place: usize| words.get(place)) {
            listener(Choice::Insert(Insertion::Words(word.clone())));
        }
        glib::Propagation::Stop
    });
    label
}

/// Left and Right go from link to link, and Tab past them all. A label would stop Tab at each.
fn link_keys(links: usize) -> gtk::EventControllerKey {
    use gtk::DirectionType::{TabBackward, TabForward};
    use gtk::gdk::Key;
    let keys = gtk::EventControllerKey::new();
    keys.connect_key_pressed(move |keys, key, _, _| {
        let (way, most, then) = match key {
            Key::Right => (TabForward, 1, glib::Propagation::Stop),
            Key::Left => (TabBackward, 1, glib::Propagation::Stop),
            Key::Tab => (TabForward, links, glib::Propagation::Proceed),
            Key::ISO_Left_Tab => (TabBackward, links, glib::Propagation::Proceed),
            _ => return glib::Propagation::Proceed,
        };
        if let Some(label) = keys.widget() {
            (0..most).all(|_| label.child_focus(way));
        }
        then
    });
    keys
}
