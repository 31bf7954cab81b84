//! The header bar and the menu around a document's page.

use std::cell::OnceCell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::clone;

use crate::document::Document;
use crate::ui::pages::history::HistoryPanel;
use crate::ui::pages::page::Page;
use crate::ui::support::later::Later;
use crate::ui::support::window::InWindow;
use crate::ui::support::{set_accessible_name, template_widget};
use crate::ui::widgets::breakpoint::Breakpoint;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/shell/window/frame.ui")]
    pub struct Frame {
        #[template_child]
        pub room: TemplateChild<Breakpoint>,
        #[template_child]
        pub header: TemplateChild<adw::HeaderBar>,
        #[template_child]
        pub title: TemplateChild<adw::WindowTitle>,
        #[template_child]
        pub back: TemplateChild<gtk::Button>,
        #[template_child]
        pub undo: TemplateChild<gtk::Button>,
        #[template_child]
        pub redo: TemplateChild<gtk::Button>,
        #[template_child]
        pub menu_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub menu: TemplateChild<gio::Menu>,
        #[template_child]
        pub body: TemplateChild<adw::Bin>,
        #[template_child]
        pub flap: TemplateChild<adw::Flap>,
        #[template_child]
        pub history: TemplateChild<HistoryPanel>,
        pub describing: Later,
        pub shown: OnceCell<(Document, Box<dyn Page>)>,
    }

    impl ObjectImpl for Frame {}
    impl WidgetImpl for Frame {}
}

template_widget! {
    pub struct Frame: Box, named "PuzzleDocumentFrame", holds [Breakpoint, HistoryPanel]
}

impl Frame {
    pub fn new(document: &Document, page: Box<dyn Page>) -> Self {
        let frame: Self = glib::Object::new();
        let (imp, header) = (frame.imp(), page.header());
        if let Some(end) = &header.end {
            imp.header.pack_end(end);
            imp.room
                .bind_property("narrow", end, "visible")
                .invert_boolean()
                .build();
        }
        if let Some(menu) = &header.menu {
            imp.menu.prepend_section(None, menu);
        }
        if document.is_test_solve() {
            imp.title.set_subtitle(&tr!("Test Solve"));
            imp.back.set_tooltip_text(Some(&tr!("End the Test")));
            set_accessible_name(&*imp.back, &tr!("End the Test"));
        }
        imp.menu_button.set_menu_model(Some(&*imp.menu));
        imp.body.set_child(Some(&page.widget()));
        imp.shown.get_or_init(|| (document.clone(), page));

        let stack = document.stack();
        stack.connect_history_changed(clone!(
            #[weak]
            frame,
            move |_| frame.refresh()
        ));

        document.connect_path_notify(clone!(
            #[weak]
            frame,
            move |_| frame.refresh()
        ));
        frame.set_up_history();
        frame
    }

    fn set_up_history(&self) {
        let imp = self.imp();
        imp.flap.connect_reveal_flap_notify(clone!(
            #[weak(rename_to = frame)]
            self,
            move |flap| {
                let (history, grid) = (&frame.imp().history, frame.page().grid());
                if flap.reveals_flap() {
                    frame.page().finish_editing();
                    history.open(&frame.document().stack(), grid);
                } else {
                    if history.focus_child().is_some() {
                        grid.grab_focus();
                    }
                    history.close();
                }
            }
        ));
        let keys = gtk::EventControllerKey::new();
        keys.connect_key_pressed(clone!(
            #[weak(rename_to = frame)]
            self,
            #[upgrade_or]
            glib::Propagation::Proceed,
            move |_, key, _, _| {
                (key == gtk::gdk::Key::Escape)
                    .then(|| frame.toggle_history())
                    .is_some()
                    .into()
            }
        ));
        imp.history.add_controller(keys);
    }

    pub fn toggle_history(&self) {
        let flap = &self.imp().flap;
        flap.set_reveal_flap(!flap.reveals_flap());
    }

    /// The page goes first, since it may have something to record.
    pub fn leave(&self) {
        self.imp().describing.cancel();
        self.page().leaving();
        self.imp().history.close();
        self.document().close();
        crate::ui::compat::memory::release_soon();
    }

    fn shown(&self) -> &(Document, Box<dyn Page>) {
        self.imp()
            .shown
            .get()
            .expect("a frame is made with its page")
    }

    pub fn document(&self) -> &Document {
        &self.shown().0
    }

    pub fn page(&self) -> &dyn Page {
        &*self.shown().1
    }

    fn describe_steps(&self) {
        let (imp, stack) = (self.imp(), self.document().stack());
        let undo = stack
            .undo_label()
            .map_or_else(|| tr!("Undo"), |step| tr!("Undo “{step}”", step = step));
        let redo = stack
            .redo_label()
            .map_or_else(|| tr!("Redo"), |step| tr!("Redo “{step}”", step = step));
        imp.undo.set_tooltip_text(Some(&undo));
        imp.redo.set_tooltip_text(Some(&redo));
        imp.undo
            .update_property(&[gtk::accessible::Property::Description(&undo)]);
        imp.redo
            .update_property(&[gtk::accessible::Property::Description(&redo)]);
    }

    /// Brings the titles, the tooltips and the window's actions up to date with the stack.
    pub fn refresh(&self) {
        let Some(window) = self.window() else {
            return;
        };
        let (imp, document) = (self.imp(), self.document());
        let stack = document.stack();
        imp.describing.run(self, Self::describe_steps);
        window.enable("undo", stack.can_undo());
        window.enable("redo", stack.can_redo());
        window.enable("save", document.can_be_saved());
        window.enable("save-as", document.can_be_saved());
        window.enable("revert", document.can_revert());
        window.enable("forget-history", stack.place().head > 0);
        imp.history.set_has_file(document.path().is_some());

        let unsaved = stack.is_modified() && !document.is_play();
        let title = if unsaved {
            format!("• {}", document.title())
        } else {
            document.title()
        };
        if window.title().as_deref() != Some(&title) {
            window.set_title(Some(&title));
        }
        imp.title.set_title(&title);
    }
}
