//! A grid's figures, and charts of its lengths and letters.

use std::cell::RefCell;
use std::cmp::Reverse;

use adw::prelude::*;
use adw::subclass::prelude::*;

use crate::review::Statistics;
use crate::ui::compat::children::remove_children;
use crate::ui::support::set_accessible_name;
use crate::ui::support::template_widget;

const TALLEST_BAR: usize = 56;
/// Only the commonest are charted where a script has thousands of letters.
const MOST_BARS: usize = 60;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/pages/editor/review/statistics.ui")]
    pub struct StatisticsView {
        #[template_child]
        pub words: TemplateChild<gtk::Label>,
        #[template_child]
        pub blocks: TemplateChild<gtk::Label>,
        #[template_child]
        pub mean_length: TemplateChild<gtk::Label>,
        #[template_child]
        pub lengths: TemplateChild<gtk::Grid>,
        #[template_child]
        pub letters: TemplateChild<gtk::Grid>,
        pub statistics: RefCell<Statistics>,
    }

    impl ObjectImpl for StatisticsView {}

    impl WidgetImpl for StatisticsView {
        fn map(&self) {
            self.obj().refresh();
            self.parent_map();
        }
    }
}

template_widget! {
    pub struct StatisticsView: Bin, named "PuzzleStatisticsView"
}

impl StatisticsView {
    pub fn show(&self, statistics: &Statistics) {
        let old = self.imp().statistics.replace(statistics.clone());
        if self.is_mapped() && old != *statistics {
            self.refresh();
        }
    }

    fn refresh(&self) {
        let imp = self.imp();
        let statistics = imp.statistics.borrow();
        imp.words.set_label(&statistics.words.to_string());
        imp.blocks.set_label(&tr!(
            "{blocks} ({percentage}%)",
            blocks = statistics.blocks,
            percentage = format!("{:.1}", statistics.block_percentage())
        ));
        imp.mean_length
            .set_label(&format!("{:.2}", statistics.mean_length));

        let lengths = statistics.lengths.iter();
        let lengths = lengths.map(|(length, &count)| (length.to_string(), count));
        chart(&imp.lengths, lengths.collect(), |length, count| {
            trn!(
                "Length {length}: {n} word",
                "Length {length}: {n} words",
                count,
                length = length
            )
        });
        let mut letters = statistics.letters.clone();
        // Whoever is after a pangram wants to see the letters that are missing.
        if letters.keys().all(|letter| letter.is_ascii()) {
            for letter in 'A'..='Z' {
                letters.entry(letter.to_string()).or_default();
            }
        }
        chart(
            &imp.letters,
            letters.into_iter().collect(),
            |letter, count| {
                trn!(
                    "{letter}: {n} time",
                    "{letter}: {n} times",
                    count,
                    letter = letter
                )
            },
        );
    }
}

/// Fills `grid` with bars, in rows that fit the narrowest panel.
fn chart(
    grid: &gtk::Grid,
    mut bars: Vec<(String, usize)>,
    describe: impl Fn(&str, usize) -> String,
) {
    remove_children(grid);
    if bars.len() > MOST_BARS {
        bars.sort_by_key(|&(_, count)| Reverse(count));
        bars.truncate(MOST_BARS);
    }
    let most = bars
        .iter()
        .map(|&(_, count)| count)
        .max()
        .unwrap_or(0)
        .max(1);
    let to_a_row = if most < 100 { 13 } else { 7 };
    for (index, (name, count)) in bars.iter().enumerate() {
        let column = gtk::Box::builder()
            .accessible_role(gtk::AccessibleRole::Img)
            .orientation(gtk::Orientation::Vertical)
            .valign(gtk::Align::End)
            .spacing(2)
            .build();
        let figure = gtk::Label::new(Some(&count.to_string()));
        figure.set_css_classes(&["caption", "numeric", "dim-label"]);
        let bar = adw::Bin::new();
        bar.set_height_request((count * TALLEST_BAR).div_ceil(most).max(1) as i32);
        bar.set_css_classes(if *count == 0 {
            &["bar", "empty"]
        } else {
            &["bar"]
        });
        let label = gtk::Label::new(Some(name));
        label.add_css_class("caption-heading");
        column.append(&figure);
        column.append(&bar);
        column.append(&label);
        set_accessible_name(&column, &describe(name, *count));
        grid.attach(
            &column,
            (index % to_a_row) as i32,
            (index / to_a_row) as i32,
            1,
            1,
        );
    }
}
