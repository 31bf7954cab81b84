//! The start page.

use adw::subclass::prelude::*;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/library/library.ui")]
    pub struct Library {}

    #[glib::object_subclass]
    impl ObjectSubclass for Library {
        const NAME: &str = "PuzzleLibrary";
        type Type = super::Library;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Library {}
    impl WidgetImpl for Library {}
    impl BoxImpl for Library {}
}

glib::wrapper! {
    pub struct Library(ObjectSubclass<imp::Library>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Library {
    pub fn new() -> Self {
        glib::Object::new()
    }
}
