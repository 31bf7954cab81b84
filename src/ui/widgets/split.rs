//! A grid beside its panel, or above it when the window is narrow.

use std::cell::{Cell, RefCell};

use gtk::prelude::*;
use gtk::subclass::prelude::*;

use crate::ui::compat::unseen_nodes::snapshot_seen_part;

const LEAST_WIDE: i32 = 640;
const LEAST_MAIN: i32 = 160;

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Split)]
    pub struct Split {
        #[property(get, set = Self::set_main, nullable)]
        main: RefCell<Option<gtk::Widget>>,
        #[property(get, set = Self::set_side, nullable)]
        side: RefCell<Option<gtk::Widget>>,
        /// The panel's share of the width.
        #[property(get, set, construct, minimum = 0.0, maximum = 1.0, default = 0.34)]
        side_share: Cell<f64>,
        /// The panel's share of the height when it is below, unless a square grid leaves it more.
        #[property(get, set, construct, minimum = 0.0, maximum = 1.0, default = 0.42)]
        below_share: Cell<f64>,
        #[property(get)]
        narrow: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Split {
        const NAME: &str = "PuzzleSplit";
        type Type = super::Split;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("split");
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Split {
        fn constructed(&self) {
            self.parent_constructed();
            self.obj().add_css_class("wide");
        }

        fn dispose(&self) {
            self.set_main(None);
            self.set_side(None);
        }
    }

    impl WidgetImpl for Split {
        fn request_mode(&self) -> gtk::SizeRequestMode {
            gtk::SizeRequestMode::ConstantSize
        }

        fn measure(&self, orientation: gtk::Orientation, _: i32) -> (i32, i32, i32, i32) {
            let size = |child: gtk::Widget| match orientation {
                // Asked for its height at no given width, AdwClamp 1.9 may contradict itself.
                gtk::Orientation::Vertical => least(
                    &child,
                    orientation,
                    child.measure(gtk::Orientation::Horizontal, -1).1,
                ),
                _ => least(&child, orientation, -1),
            };
            let sizes = self.children().map(|child| child.map_or(0, size));
            let least = match orientation {
                gtk::Orientation::Vertical if self.narrow.get() => sizes[0] + sizes[1],
                _ => sizes[0].max(sizes[1]),
            };
            (least, least, -1, -1)
        }

        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            let [main, side] = self.children();
            if let Some(main) = main {
                self.obj().snapshot_child(&main, snapshot);
            }
            if let Some(side) = side {
                snapshot_seen_part(self.obj().upcast_ref(), &side, snapshot);
            }
        }

        fn size_allocate(&self, width: i32, height: i32, _: i32) {
            let [Some(main), side] = self.children() else {
                return;
            };
            let place = |child: &gtk::Widget, x, y, width: i32, height: i32| {
                let width = width.max(least(child, gtk::Orientation::Horizontal, -1));
                let height = height.max(least(child, gtk::Orientation::Vertical, width));
                child.size_allocate(&gtk::Allocation::new(x, y, width, height), -1);
            };
            let least_side = side
                .as_ref()
                .map_or(0, |side| least(side, gtk::Orientation::Horizontal, -1));
            let least_main = least(&main, gtk::Orientation::Horizontal, -1).max(LEAST_MAIN);
            let narrow = width < LEAST_WIDE.max(least_side + least_main);
            if narrow != self.narrow.get() {
                self.become_narrow(narrow);
            }
            let Some(side) = side else {
                return place(&main, 0, 0, width, height);
            };
            if narrow {
                let share = (f64::from(height) * self.below_share.get()) as i32;
                let spare = if self.below_share.get() > 0.0 {
                    height - width
                } else {
                    0
                };
                let below = share
                    .max(spare)
                    .max(least(&side, gtk::Orientation::Vertical, width));
                place(&main, 0, 0, width, height - below);
                place(&side, 0, height - below, width, below);
            } else {
                let share = (f64::from(width) * self.side_share.get()) as i32;
                let beside = share.max(300).max(least_side).min(width - least_main);
                let leftwards = self.obj().direction() == gtk::TextDirection::Rtl;
                place(
                    &main,
                    if leftwards { beside } else { 0 },
                    0,
                    width - beside,
                    height,
                );
                place(
                    &side,
                    if leftwards { 0 } else { width - beside },
                    0,
                    beside,
                    height,
                );
            }
        }
    }

    impl Split {
        fn children(&self) -> [Option<gtk::Widget>; 2] {
            [&self.main, &self.side]
                .map(|child| child.borrow().clone().filter(|child| child.is_visible()))
        }

        /// Listeners change the layout, which must not happen during an allocation.
        fn become_narrow(&self, narrow: bool) {
            let split = self.obj().clone();
            glib::idle_add_local_once(move || {
                if split.imp().narrow.replace(narrow) != narrow {
                    split.remove_css_class(if narrow { "wide" } else { "narrow" });
                    split.add_css_class(if narrow { "narrow" } else { "wide" });
                    split.notify_narrow();
                    split.queue_resize();
                }
            });
        }

        fn set_main(&self, main: Option<gtk::Widget>) {
            if let Some(main) = &main {
                main.insert_after(&*self.obj(), gtk::Widget::NONE);
            }
            if let Some(old) = self.main.replace(main) {
                old.unparent();
            }
        }

        fn set_side(&self, side: Option<gtk::Widget>) {
            if let Some(side) = &side {
                side.add_css_class("side-panel");
                side.insert_before(&*self.obj(), gtk::Widget::NONE);
            }
            if let Some(old) = self.side.replace(side) {
                old.unparent();
            }
        }
    }

    fn least(child: &gtk::Widget, orientation: gtk::Orientation, for_size: i32) -> i32 {
        child.measure(orientation, for_size).0
    }
}

glib::wrapper! {
    pub struct Split(ObjectSubclass<imp::Split>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}
