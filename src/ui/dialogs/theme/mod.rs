//! New Crossword from a Theme: a page for the entries, then a page of the grids designed for them.

mod card;
mod entries;
mod gallery_page;
mod settings_row;

use std::cell::{Cell, RefCell};
use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::clone;

use crate::document::Purpose;
use crate::fill::design::Brief;
use crate::interaction::design::{Refusal, ThemeForm, describe_help};
use crate::puzzle::Crossword;
use crate::ui::compat::children::remove_children;
use crate::ui::support::designer::{last_style, remember_style};
use crate::ui::support::keys::on_keys;
use crate::ui::support::task::Task;
use crate::ui::support::template_widget;
use crate::ui::support::window::{InWindow, Packed, WindowRequest};
use crate::ui::support::{announce, set_accessible_name};
use entries::Entries;
use gallery_page::{Ending, GalleryPage};
use settings_row::SettingsRow;

/// A half-typed entry often has no room, and is not worth a complaint.
const TYPING_PAUSE: Duration = Duration::from_millis(400);

thread_local! {
    /// What a dialog held when it was closed with no grid chosen. The next one starts from it.
    static UNFINISHED: RefCell<Option<ThemeForm>> = const { RefCell::new(None) };
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/dialogs/theme/dialog.ui")]
    pub struct ThemeDialog {
        #[template_child]
        pub pages: TemplateChild<gtk::Stack>,
        #[template_child]
        pub design: TemplateChild<gtk::Button>,
        #[template_child]
        pub entries: TemplateChild<Entries>,
        #[template_child]
        pub lengths: TemplateChild<gtk::Label>,
        #[template_child]
        pub refusal: TemplateChild<gtk::Box>,
        #[template_child]
        pub reason: TemplateChild<gtk::Label>,
        #[template_child]
        pub helps: TemplateChild<gtk::Box>,
        #[template_child]
        pub settings: TemplateChild<SettingsRow>,
        #[template_child]
        pub gallery: TemplateChild<GalleryPage>,
        #[template_child]
        pub find: TemplateChild<gtk::Button>,
        pub form: RefCell<ThemeForm>,
        /// Counts changes to the form, so that a pause can tell whether it was the last.
        pub edits: Cell<u64>,
        pub checking: Task,
    }

    impl ObjectImpl for ThemeDialog {}
    impl WidgetImpl for ThemeDialog {}

    impl WindowImpl for ThemeDialog {
        fn close_request(&self) -> glib::Propagation {
            self.edits.set(self.edits.get() + 1);
            self.checking.cancel();
            let form = self.form.borrow().clone();
            UNFINISHED.set((!form.text.trim().is_empty()).then_some(form));
            self.parent_close_request()
        }
    }
}

template_widget! {
    pub struct ThemeDialog: Window, named "PuzzleThemeDialog",
    holds [Entries, SettingsRow, GalleryPage],
    with bind_template_instance_callbacks
}

/// The window's action `new-from-entries`, whose parameter is a text with an entry on each line.
pub fn entries_action(window: &impl IsA<gtk::Window>) -> gio::SimpleAction {
    let action = gio::SimpleAction::new("new-from-entries", Some(glib::VariantTy::STRING));
    let window = window.as_ref().downgrade();
    action.connect_activate(move |_, text| {
        if let Some((window, text)) = window.upgrade().zip(text.and_then(|text| text.str())) {
            let mut form = fresh_form();
            form.text = text.to_owned();
            present_with(&window, form);
        }
    });
    action
}

pub fn present(window: &impl IsA<gtk::Window>) {
    let form = UNFINISHED.take().unwrap_or_else(fresh_form);
    present_with(window.as_ref(), form);
}

fn fresh_form() -> ThemeForm {
    let mut form = ThemeForm::default();
    form.set_convention(last_style());
    form
}

fn present_with(window: &gtk::Window, form: ThemeForm) {
    let dialog: ThemeDialog = glib::Object::builder()
        .property("transient-for", window)
        .build();
    let imp = dialog.imp();
    if (1..dialog.default_width()).contains(&window.width()) {
        dialog.set_default_size(window.width(), window.height());
    }
    imp.entries.set_text(&form.text);
    imp.form.replace(form);
    imp.entries.connect_changed(clone!(
        #[weak]
        dialog,
        move |text| dialog.edit(TYPING_PAUSE, |form| form.text = text)
    ));
    imp.entries.connect_done(clone!(
        #[weak]
        dialog,
        move || dialog.design()
    ));
    imp.settings.connect_changed(clone!(
        #[weak]
        dialog,
        move |change| dialog.edit(Duration::ZERO, change)
    ));
    imp.gallery.connect_ended(clone!(
        #[weak]
        dialog,
        move |ending| dialog.leave_gallery(ending)
    ));
    let escape = clone!(
        #[weak]
        dialog,
        #[upgrade_or]
        false,
        move || dialog.escape()
    );
    on_keys(&dialog, "Escape", gtk::PropagationPhase::Bubble, escape);
    dialog.edit(Duration::ZERO, |_| {});
    dialog.present();
    imp.entries.focus_text();
}

#[gtk::template_callbacks]
impl ThemeDialog {
    /// Changes the form, shows it, and checks it after `pause`.
    fn edit(&self, pause: Duration, change: impl FnOnce(&mut ThemeForm)) {
        let imp = self.imp();
        let mut form = imp.form.borrow().clone();
        change(&mut form);
        imp.form.replace(form.clone());
        let lineup = form.lineup();
        imp.lengths.set_text(&lineup.describe());
        imp.entries.set_lineup(lineup);
        imp.settings.display(&form);
        // What the search finds starts a new list, so it is offered only to an empty one.
        imp.find.set_visible(form.text.trim().is_empty());
        imp.design.set_sensitive(true);
        imp.checking.cancel();
        let (edit, dialog) = (imp.edits.get() + 1, self.downgrade());
        imp.edits.set(edit);
        glib::timeout_add_local_once(pause, move || {
            if let Some(dialog) = dialog.upgrade().filter(|it| it.imp().edits.get() == edit) {
                dialog.check(|_, _| {});
            }
        });
    }

    #[template_callback]
    fn find_entries(&self) {
        let window = self.transient_for();
        self.close();
        window.iter().for_each(super::theme_search::present);
    }

    fn check(&self, go_on: fn(&Self, Brief)) {
        let form = self.imp().form.borrow().clone();
        let show = move |dialog: &Self, verdict: Result<Brief, Refusal>| {
            dialog.show_refusal(verdict.as_ref().err());
            if let Ok(brief) = verdict {
                go_on(dialog, brief);
            }
        };
        self.imp().checking.run(self, move |_| form.check(), show);
    }

    fn show_refusal(&self, refusal: Option<&Refusal>) {
        let imp = self.imp();
        if imp.helps.focus_child().is_some() || imp.design.is_focus() && refusal.is_some() {
            imp.entries.focus_text();
        }
        remove_children(&*imp.helps);
        imp.design.set_sensitive(refusal.is_none());
        imp.refusal.set_visible(refusal.is_some());
        let Some(refusal) = refusal else {
            return imp.reason.set_text("");
        };
        if imp.reason.text() != refusal.reason {
            announce::through(&imp.reason, &refusal.reason);
        }
        imp.helps.set_visible(!refusal.helps.is_empty());
        for &help in &refusal.helps {
            let text = describe_help(help, imp.form.borrow().size());
            let label = gtk::Label::builder().label(&text).wrap(true).build();
            let button = gtk::Button::builder().child(&label).build();
            set_accessible_name(&button, &text);
            button.connect_clicked(clone!(
                #[weak(rename_to = dialog)]
                self,
                move |_| dialog.edit(Duration::ZERO, |form| form.take_help(help))
            ));
            imp.helps.append(&button);
        }
    }

    fn shows_gallery(&self) -> bool {
        self.imp().pages.visible_child_name().as_deref() == Some("gallery")
    }

    #[template_callback]
    fn design(&self) {
        let imp = self.imp();
        imp.settings.take_typed_numbers();
        imp.edits.set(imp.edits.get() + 1);
        self.check(|dialog, brief| {
            dialog.imp().pages.set_visible_child_name("gallery");
            dialog.imp().gallery.start(brief);
        });
    }

    fn escape(&self) -> bool {
        match self.shows_gallery() {
            true => self.imp().gallery.escape(),
            false => self.close(),
        }
        true
    }

    fn leave_gallery(&self, ending: Ending) {
        let imp = self.imp();
        let refusal = match ending {
            Ending::Chosen(crossword) => return self.open(crossword),
            Ending::Back => None,
            Ending::Refused(obstacle) => Some(obstacle.into()),
        };
        imp.pages.set_visible_child_name("theme");
        imp.entries.focus_text();
        self.show_refusal(refusal.as_ref());
    }

    fn open(&self, crossword: Crossword) {
        let Some(window) = self.transient_for() else {
            return;
        };
        remember_style(self.imp().form.take().convention());
        self.close();
        let packed = Packed::new(crossword);
        window.request(WindowRequest::Start(packed, Purpose::Edit, None));
    }
}
