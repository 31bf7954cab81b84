//! One grid of the gallery.

use adw::prelude::*;
use adw::subclass::prelude::*;

use crate::fill::design::Design;
use crate::interaction::design::{Summary, picture};
use crate::ui::support::set_accessible_name;
use crate::ui::support::template_widget;
use crate::ui::widgets::thumbnail::Thumbnail;

/// The least side of a cell whose letter can be read.
const LEGIBLE_CELL: usize = 14;
/// Three fit the dialog as it opens.
const USUAL_SIDE: usize = 241;
/// One fits the narrowest window.
const LONGEST_SIDE: usize = 311;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/dialogs/theme/card.ui")]
    pub struct Card {
        /// Keeps the words as wide as the picture.
        #[template_child]
        pub clamp: TemplateChild<adw::Clamp>,
        #[template_child]
        pub thumbnail: TemplateChild<Thumbnail>,
        #[template_child]
        pub counts: TemplateChild<gtk::Label>,
        #[template_child]
        pub weakest: TemplateChild<gtk::Label>,
        #[template_child]
        pub long_entries: TemplateChild<gtk::Label>,
    }

    impl ObjectImpl for Card {}
    impl WidgetImpl for Card {}
}

template_widget! {
    pub struct Card: FlowBoxChild, named "PuzzleDesignCard", holds [Thumbnail]
}

impl Card {
    pub fn display(&self, place: usize, design: &Design) {
        let (imp, summary, size) = (self.imp(), Summary::of(design), design.filled.size());
        let cells = size.rows.max(size.cols);
        let side = (cells * LEGIBLE_CELL + 1).clamp(USUAL_SIDE, LONGEST_SIDE);
        let height = (side - 1) / cells * size.rows + 1;
        imp.clamp.set_maximum_size(side as i32);
        imp.clamp.set_tightening_threshold(side as i32);
        imp.thumbnail.set_size_request(side as i32, height as i32);
        imp.thumbnail.set_scene(picture(design));
        imp.counts.set_text(&summary.counts);
        imp.weakest.set_text(&summary.weakest);
        imp.long_entries.set_text(&summary.long_entries);
        (imp.long_entries).set_tooltip_text(Some(&summary.long_entries));
        let name = tr!(
            "Grid {number}: {summary}",
            number = place + 1,
            summary = summary.spoken()
        );
        set_accessible_name(self, &name);
    }
}
