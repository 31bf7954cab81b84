//! The bar above the clues: the clock, the ways to write, and help.

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::clone;

use crate::interaction::player::clock_text;
use crate::ui::support::settings::settings;
use crate::ui::support::template_widget;
use crate::ui::widgets::breakpoint::Breakpoint;

/// For the clock to grow to hours.
const SPARE_WIDTH: i32 = 24;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/pages/player/tools.ui")]
    pub struct Tools {
        #[template_child]
        pub room: TemplateChild<Breakpoint>,
        #[template_child]
        pub bar: TemplateChild<gtk::Box>,
        #[template_child]
        pub pause_icon: TemplateChild<gtk::Image>,
        #[template_child]
        pub time: TemplateChild<gtk::Label>,
        #[template_child]
        pub block: TemplateChild<gtk::Button>,
        #[template_child]
        pub pencil: TemplateChild<gtk::ToggleButton>,
        #[template_child]
        pub scratchpad: TemplateChild<gtk::Button>,
        #[template_child]
        pub check: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub reveal: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub check_menu: TemplateChild<gio::MenuModel>,
        #[template_child]
        pub reveal_menu: TemplateChild<gio::MenuModel>,
    }

    impl ObjectImpl for Tools {
        fn constructed(&self) {
            self.parent_constructed();
            let tools = self.obj().clone();
            let shows_time = settings();
            let shows_time = shows_time.bind("show-timer", &*self.time, "visible");
            shows_time.get_only().build();
            for (button, menu) in [
                (&self.check, self.check_menu.get()),
                (&self.reveal, self.reveal_menu.get()),
            ] {
                // A menu's widgets are slow to make, so they wait until they are wanted.
                button.set_create_popup_func(move |button| {
                    if button.menu_model().is_none() {
                        button.set_menu_model(Some(&menu));
                    }
                });
            }
            tools.name_menus();
            self.room.connect_narrow_notify(clone!(
                #[weak]
                tools,
                move |_| tools.name_menus()
            ));
        }
    }

    impl WidgetImpl for Tools {
        fn map(&self) {
            self.parent_map();
            if !self.room.narrow() {
                let least = self.bar.measure(gtk::Orientation::Horizontal, -1).0;
                self.room.set_least_wide(least + SPARE_WIDTH);
            }
        }
    }
}

template_widget! {
    pub struct Tools: Bin, named "PuzzleSolvingTools", holds [Breakpoint]
}

impl Tools {
    /// In words where there is room for them.
    fn name_menus(&self) {
        let imp = self.imp();
        for (button, name, icon) in [
            (&imp.check, tr!("Check"), "object-select-symbolic"),
            (&imp.reveal, tr!("Reveal"), "view-reveal-symbolic"),
        ] {
            match imp.room.narrow() {
                true => button.set_icon_name(icon),
                false => button.set_label(&name),
            }
        }
    }

    pub fn pencil(&self) -> &gtk::ToggleButton {
        &self.imp().pencil
    }

    pub fn scratchpad(&self) -> &gtk::Button {
        &self.imp().scratchpad
    }

    /// An anagram is of no use until the entries have their lengths.
    pub fn set_places_blocks(&self, places_blocks: bool) {
        self.imp().block.set_visible(places_blocks);
        self.imp().scratchpad.set_visible(!places_blocks);
    }

    pub fn set_solved(&self, is_solved: bool) {
        self.imp().pencil.set_sensitive(!is_solved);
        self.imp().check.set_sensitive(!is_solved);
        self.imp().reveal.set_sensitive(!is_solved);
    }

    pub fn show_time(&self, seconds: u32, can_pause: bool) {
        let (imp, time) = (self.imp(), clock_text(seconds));
        if imp.time.text() != time {
            imp.time.set_text(&time);
        }
        imp.pause_icon.set_visible(can_pause);
    }
}
