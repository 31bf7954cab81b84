//! The editor's live review, and the status line that opens it.

mod row;
mod statistics;

use std::cell::{OnceCell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::{BoxedAnyObject, clone};

use crate::interaction::cursor::Cursor;
use crate::log::OrLog;
use crate::puzzle::crossword::Convention;
use crate::review::{Finding, Review, Rule, Severity};
use crate::stack::ChangeType;
use crate::ui::compat::children::children;
use crate::ui::pages::editor::workbench::Workbench;
use crate::ui::support::lexicon::lexicon;
use crate::ui::support::task::Task;
use crate::ui::support::template_widget;
use row::FindingRow;
use statistics::StatisticsView;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/pages/editor/review/panel.ui")]
    pub struct ReviewPanel {
        #[template_child]
        pub status: TemplateChild<gtk::ToggleButton>,
        #[template_child]
        pub status_icon: TemplateChild<gtk::Image>,
        #[template_child]
        pub status_label: TemplateChild<gtk::Label>,
        #[template_child]
        pub rules: TemplateChild<gtk::DropDown>,
        #[template_child]
        pub states: TemplateChild<gtk::Stack>,
        #[template_child]
        pub list: TemplateChild<gtk::ListView>,
        #[template_child]
        pub findings: TemplateChild<gio::ListStore>,
        #[template_child]
        pub statistics: TemplateChild<StatisticsView>,
        pub bench: OnceCell<Workbench>,
        pub review: RefCell<Option<Review>>,
        pub reviewing: Task,
    }

    pub fn set_up_class(class: &mut <ReviewPanel as ObjectSubclass>::Class) {
        class.install_action(
            "review.toggle-waiver",
            Some(glib::VariantTy::STRING),
            |panel, _, key| {
                panel.toggle_waiver(key.and_then(glib::Variant::str).unwrap_or_default());
            },
        );
        class.add_binding(
            gtk::gdk::Key::Escape,
            gtk::gdk::ModifierType::empty(),
            |panel| {
                panel.imp().status.set_active(false);
                glib::Propagation::Stop
            },
        );
    }

    impl ObjectImpl for ReviewPanel {}

    impl WidgetImpl for ReviewPanel {
        fn map(&self) {
            self.parent_map();
            self.obj().show_details();
        }
    }
}

template_widget! {
    pub struct ReviewPanel: Box, named "PuzzleReviewPanel",
    holds [BoxedAnyObject, StatisticsView],
    with bind_template_instance_callbacks,
    then imp::set_up_class
}

#[gtk::template_callbacks]
impl ReviewPanel {
    /// Joins `side`, where it takes the place of `stages` while its status line is pressed.
    pub fn attach(bench: &Workbench, side: &gtk::Stack, stages: &gtk::Widget) -> gtk::ToggleButton {
        let panel: Self = glib::Object::new();
        let imp = panel.imp();
        imp.bench.get_or_init(|| bench.clone());
        imp.list.set_factory(Some(&FindingRow::factory()));
        crate::ui::compat::wheel::steady(&imp.list);
        side.add_child(&panel);
        side.connect_visible_child_notify(clone!(
            #[weak]
            imp,
            move |side| {
                let is_shown = side
                    .visible_child()
                    .is_some_and(|child| child == *imp.obj());
                imp.status.set_active(is_shown);
            }
        ));
        imp.status.connect_toggled(clone!(
            #[weak]
            panel,
            #[weak]
            side,
            #[weak]
            stages,
            move |status| panel.take_turns(status.is_active(), &side, &stages)
        ));
        // Missing details, waivers and the choice of rules are all metadata.
        bench
            .session()
            .listen(&panel, ChangeType::ALL, Self::look_again);
        lexicon().on_load(&panel, Self::look_again);
        panel.look_again();
        imp.status.get()
    }

    fn bench(&self) -> &Workbench {
        let bench = self.imp().bench.get();
        bench.expect("a review panel is made with its workbench")
    }

    fn take_turns(&self, is_open: bool, side: &gtk::Stack, stages: &gtk::Widget) {
        // A panel that is about to be hidden must not take the focus with it.
        if side.focus_child().is_some() {
            self.bench().grid().grab_focus();
        }
        if is_open {
            side.set_visible_child(self);
            if !(self.imp().list.is_mapped() && self.imp().list.grab_focus()) {
                self.child_focus(gtk::DirectionType::TabForward);
            }
        } else if side.visible_child().is_some_and(|child| child == *self) {
            side.set_visible_child(stages);
        }
    }

    #[template_callback]
    fn close(&self) {
        self.imp().status.set_active(false);
    }

    fn look_again(&self) {
        let crossword = self.bench().crossword();
        let lists = lexicon().collection();
        let review =
            move |_: &_| Review::with_words(&crossword, lists.as_ref().map(|lists| &lists.index));
        self.imp().reviewing.run(self, review, Self::show);
    }

    fn show(&self, review: Review) {
        let imp = self.imp();
        imp.status_label.set_label(&review.summary());
        crate::ui::support::set_accessible_name(
            &*imp.status,
            &tr!("Review: {summary}", summary = review.summary()),
        );
        let mut severities = [Severity::Broken, Severity::Advice].into_iter();
        let gravest = severities.find(|&severity| review.count(severity) > 0);
        row::show_sign(&imp.status_icon, gravest);
        imp.review.replace(Some(review));
        if self.is_mapped() {
            self.show_details();
        }
    }

    fn show_details(&self) {
        let imp = self.imp();
        let Some(review) = &*imp.review.borrow() else {
            return;
        };
        imp.rules.set_selected(rules_row(review));
        imp.statistics.show(&review.statistics);
        self.list_findings(&review.findings);
        imp.states
            .set_visible_child_name(if review.findings.is_empty() {
                "clear"
            } else {
                "list"
            });
    }

    /// Findings that remain keep their rows, and so the focus and the scroll position.
    fn list_findings(&self, new: &[Finding]) {
        let imp = self.imp();
        let old: Vec<BoxedAnyObject> = imp.findings.iter().flatten().collect();
        let keep = |(old, new): &(&BoxedAnyObject, &Finding)| {
            let remains = old.borrow::<Finding>().key == new.key;
            if remains {
                old.borrow_mut::<Finding>().clone_from(new);
            }
            remains
        };
        let start = old.iter().zip(new).take_while(keep).count();
        let (old, new) = (&old[start..], &new[start..]);
        let end = old
            .iter()
            .rev()
            .zip(new.iter().rev())
            .take_while(keep)
            .count();
        let added = new[..new.len() - end].iter().cloned();
        let added: Vec<_> = added.map(BoxedAnyObject::new).collect();
        imp.findings
            .splice(start as u32, (old.len() - end) as u32, &added);
        let items = children(&*imp.list);
        let rows = items.filter_map(|item| item.first_child().and_downcast::<FindingRow>());
        rows.for_each(|row| row.refresh());
    }

    #[template_callback]
    fn choose_rules(&self) {
        let row = self.imp().rules.selected();
        let shown = self.imp().review.borrow().as_ref().map(rules_row);
        if shown.is_none_or(|shown| shown == row) {
            return;
        }
        let label = |rules: String| tr!("Changed the rules to {rules}", rules = rules);
        self.bench()
            .act(|editing| match RULES.get(row as usize).copied().flatten() {
                Some(rules) => editing.set_convention(rules, label(rules.name())),
                None => editing.set_themeless(label(tr!("American themeless"))),
            });
    }

    fn toggle_waiver(&self, key: &str) {
        let finding = self.imp().review.borrow().as_ref().and_then(|review| {
            review
                .findings
                .iter()
                .find(|finding| finding.key == key)
                .cloned()
        });
        if let Some(finding) = finding {
            self.bench().act(|editing| editing.toggle_waiver(&finding));
        }
    }

    #[template_callback]
    fn jump(&self, position: u32) {
        let item = self.imp().findings.item(position);
        let Some(item) = item.and_downcast::<BoxedAnyObject>() else {
            return;
        };
        let finding = item.borrow::<Finding>().clone();
        let (bench, is_about_clues) = (self.bench(), finding.rule.is_about_clues());
        if let Some(&pos) = finding.cells.first() {
            // Clues are written, and cells filled, one at a time.
            let one_at_a_time = is_about_clues || finding.rule == Rule::EmptyCells;
            let cells = if one_at_a_time {
                &[pos]
            } else {
                &finding.cells[..]
            };
            let mut view = bench.view().showing(cells, &bench.crossword());
            if let Some(direction) = finding.direction {
                view.cursor = Cursor { pos, direction };
            }
            bench.session().set_view(view);
            bench.grid().grab_focus();
        }
        if is_about_clues {
            self.close();
            self.activate_action("win.stage-clues", None)
                .or_log("show the Clues stage");
        }
    }
}

/// As the template lists them. `None` is the American themeless.
const RULES: [Option<Convention>; 5] = [
    Some(Convention::American),
    None,
    Some(Convention::British),
    Some(Convention::Barred),
    Some(Convention::FreeForm),
];

fn rules_row(review: &Review) -> u32 {
    let rules = Some(review.convention).filter(|_| !review.themeless);
    RULES.iter().position(|&known| known == rules).unwrap_or(0) as u32
}
