//! The header bar and the menu around a document's page.

use std::cell::OnceCell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::clone;

use crate::ui::document::Document;
use crate::ui::page::Page;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/window/frame.ui")]
    pub struct Frame {
        #[template_child]
        pub header: TemplateChild<adw::HeaderBar>,
        #[template_child]
        pub title: TemplateChild<adw::WindowTitle>,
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
        pub shown: OnceCell<(Document, Box<dyn Page>)>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Frame {
        const NAME: &str = "PuzzleDocumentFrame";
        type Type = super::Frame;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Frame {}
    impl WidgetImpl for Frame {}
    impl BoxImpl for Frame {}
}

glib::wrapper! {
    pub struct Frame(ObjectSubclass<imp::Frame>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Frame {
    pub fn new(document: &Document, page: Box<dyn Page>) -> Self {
        let frame: Self = glib::Object::new();
        let (imp, header) = (frame.imp(), page.header());
        header
            .title
            .inspect(|title| imp.header.set_title_widget(Some(title)));
        header.end.inspect(|end| imp.header.pack_end(end));
        header
            .menu
            .inspect(|menu| imp.menu.prepend_section(None, menu));
        imp.menu_button.set_menu_model(Some(&*imp.menu));
        imp.body.set_child(Some(&page.widget()));
        imp.shown.get_or_init(|| (document.clone(), page));

        let stack = document.stack();
        stack.connect_changed(clone!(
            #[weak]
            frame,
            move |_, _, _| frame.refresh()
        ));
        stack.connect_notify_local(
            None,
            clone!(
                #[weak]
                frame,
                move |_, _| frame.refresh()
            ),
        );
        document.connect_path_notify(clone!(
            #[weak]
            frame,
            move |_| frame.refresh()
        ));
        frame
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

    /// Brings the titles, the tooltips and the window's actions up to date with the stack.
    pub fn refresh(&self) {
        let Some(window) = self.root().and_downcast::<super::Window>() else {
            return;
        };
        let (imp, document) = (self.imp(), self.document());
        let stack = document.stack();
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
        window.enable("undo", stack.can_undo());
        window.enable("redo", stack.can_redo());
        window.enable("save", document.can_be_saved());
        window.enable("save-as", document.can_be_saved());

        let unsaved = stack.is_modified() && stack.stack_type() == crate::stack::StackType::Edit;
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
