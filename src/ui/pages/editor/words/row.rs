//! One word of a list. A row is made once, and shows one word after another.

use std::cell::RefCell;

use gtk::prelude::*;
use gtk::subclass::prelude::*;

use crate::interaction::words::{Detail, Offer, Verdict};
use crate::ui::support::set_accessible_name;
use crate::ui::support::template_widget;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/pages/editor/words/row.ui")]
    pub struct WordRow {
        #[template_child]
        pub word: TemplateChild<gtk::Label>,
        #[template_child]
        pub place: TemplateChild<gtk::Label>,
        #[template_child]
        pub remarks: TemplateChild<gtk::Label>,
        #[template_child]
        pub proof: TemplateChild<gtk::Box>,
        #[template_child]
        pub average: TemplateChild<gtk::Label>,
        #[template_child]
        pub room: TemplateChild<gtk::Image>,
        #[template_child]
        pub score: TemplateChild<gtk::Label>,
        #[template_child]
        pub more: TemplateChild<gtk::Button>,
        pub offer: RefCell<Option<Offer>>,
    }

    impl ObjectImpl for WordRow {}
    impl WidgetImpl for WordRow {}
}

template_widget! {
    pub struct WordRow: ListBoxRow, named "PuzzleWordRow"
}

impl WordRow {
    pub fn menu_button(&self) -> &gtk::Button {
        &self.imp().more
    }

    pub fn display(&self, offer: Option<&Offer>) {
        let imp = self.imp();
        self.set_visible(offer.is_some());
        let Some(offer) = offer.filter(|&offer| imp.offer.borrow().as_ref() != Some(offer)) else {
            return;
        };
        imp.offer.replace(Some(offer.clone()));
        let (word, verdict) = (offer.title(), offer.notes.verdict);
        let score = offer
            .score
            .map_or_else(|| "–".to_owned(), |score| score.to_string());
        imp.word.set_text(&word);
        imp.score.set_text(&score);
        let strike = (verdict == Some(Verdict::Dead)).then(|| {
            let attributes = pango::AttrList::new();
            attributes.insert(pango::AttrInt::new_strikethrough(true));
            attributes
        });
        imp.word.set_attributes(strike.as_ref());
        for label in [&imp.word, &imp.score] {
            label.set_opacity(if strike.is_some() { 0.55 } else { 1.0 });
        }
        let mut remarks = offer.notes.remarks();
        imp.remarks.set_text(&remarks.join(", "));
        imp.proof
            .set_visible(matches!(verdict, Some(Verdict::Fills(_))));
        remarks.extend(verdict.map(|verdict| match verdict {
            Verdict::Fills(average) => {
                let average = format!("{average:.1}");
                imp.average.set_text(&average);
                tr!("leads to a fill that averages {score}", score = average)
            }
            Verdict::Dead => tr!("leads to no fill"),
        }));
        imp.room
            .set_visible(matches!(offer.detail, Detail::Room(_)) && verdict.is_none());
        imp.place
            .set_visible(matches!(offer.detail, Detail::Entry(..)));
        let spoken = match &offer.detail {
            Detail::None => tr!("{word}, score {score}", word = word, score = score),
            Detail::Room(bars) => {
                imp.room
                    .set_icon_name(Some(&format!("word-room-{bars}-symbolic")));
                tr!(
                    "{word}, score {score}, room {bars} of 4",
                    word = word,
                    score = score,
                    bars = bars
                )
            }
            Detail::Entry(_, entry) => {
                imp.place.set_text(entry);
                tr!(
                    "{word}, score {score}, {entry}",
                    word = word,
                    score = score,
                    entry = entry
                )
            }
        };
        remarks.insert(0, spoken);
        set_accessible_name(self, &remarks.join(", "));
    }
}
