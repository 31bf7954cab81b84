//! The start page: new puzzles, work in progress, finished ones, and added folders.

mod bundled;
mod loading;
mod removing;
mod rows;

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::clone;

use super::actions::{Action, Table};
use super::document::{Purpose, Source};
use super::page::InWindow;
use crate::store::{HistoryId, LibraryItem, Shelf, Shelves};

/// Rows are made only for what is shown, which keeps a library of thousands quick.
const FIRST_ROWS: usize = 8;
const MORE_ROWS: usize = 40;

pub const ACTIONS: Table<Library> = Table {
    heading: translatable!("Library"),
    actions: &[
        Action::new(
            "search-library",
            translatable!("Search"),
            &["<Control>f"],
            |library| {
                library.imp().search_bar.set_search_mode(true);
                library.imp().search.grab_focus();
            },
        ),
        Action::new(
            "add-folder",
            translatable!("Add a folder"),
            &[],
            Library::choose_folder,
        ),
        Action::local(translatable!("Remove the puzzle"), &["Delete"]),
        Action::new(
            "undo-removal",
            translatable!("Undo the removal"),
            &["<Control>z"],
            |library| library.settle_removal(true),
        ),
    ],
};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/library/library.ui")]
    pub struct Library {
        #[template_child]
        pub search_bar: TemplateChild<gtk::SearchBar>,
        #[template_child]
        pub search: TemplateChild<gtk::SearchEntry>,
        #[template_child]
        pub progress: TemplateChild<gtk::ProgressBar>,
        #[template_child]
        pub no_results: TemplateChild<adw::StatusPage>,
        #[template_child]
        pub new_group: TemplateChild<adw::PreferencesGroup>,
        #[template_child]
        pub cards: TemplateChild<gtk::Box>,
        #[template_child]
        pub shelves: TemplateChild<gtk::Box>,
        pub contents: RefCell<Shelves>,
        /// What the rows show, so that they stay in place while it does.
        pub shown: RefCell<Vec<Listing>>,
        pub extra_rows: RefCell<HashMap<Shelf, usize>>,
        /// Removed, though perhaps not yet for good.
        pub hidden: RefCell<HashSet<HistoryId>>,
        pub removal: RefCell<Option<removing::Removal>>,
        pub is_loading: Cell<bool>,
        pub is_stale: Cell<bool>,
        pub has_left: Arc<AtomicBool>,
        pub activation: RefCell<Option<glib::SignalHandlerId>>,
    }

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

    impl WidgetImpl for Library {
        /// Other windows and programs change the library while this one is in the background.
        fn root(&self) {
            self.parent_root();
            let library = self.obj();
            self.activation.replace(library.window().map(|window| {
                window.connect_is_active_notify(clone!(
                    #[weak]
                    library,
                    move |window| {
                        if window.is_active() {
                            library.reload();
                        }
                    }
                ))
            }));
        }

        fn unroot(&self) {
            self.has_left.store(true, Ordering::Relaxed);
            self.obj().settle_removal(false);
            if let Some((window, handler)) = self.obj().window().zip(self.activation.take()) {
                window.disconnect(handler);
            }
            self.parent_unroot();
        }
    }

    impl BoxImpl for Library {}
}

glib::wrapper! {
    pub struct Library(ObjectSubclass<imp::Library>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

#[derive(Clone, PartialEq)]
pub struct Listing {
    shelf: Shelf,
    items: Vec<LibraryItem>,
    left_out: usize,
}

impl Library {
    pub fn new() -> Self {
        let library: Self = glib::Object::new();
        let imp = library.imp();
        rows::cards().iter().for_each(|card| imp.cards.append(card));
        imp.search_bar.connect_entry(&*imp.search);
        imp.search_bar.set_key_capture_widget(Some(&library));
        imp.search.connect_search_changed(clone!(
            #[weak]
            library,
            move |_| {
                library.imp().extra_rows.take();
                library.display();
            }
        ));
        imp.search.connect_activate(clone!(
            #[weak]
            library,
            move |_| {
                library.display();
                let first = library
                    .imp()
                    .shown
                    .borrow()
                    .iter()
                    .find_map(|listing| listing.items.first().cloned());
                first.inspect(|item| library.open(item));
            }
        ));
        library.reload();
        library
    }

    pub fn focus_first(&self) {
        self.imp().cards.child_focus(gtk::DirectionType::TabForward);
    }

    fn listings(&self) -> Vec<Listing> {
        let imp = self.imp();
        let (contents, hidden) = (imp.contents.borrow(), imp.hidden.borrow());
        let list = |(shelf, mut items): (Shelf, Vec<&LibraryItem>)| {
            items.retain(|item| item.history.is_none_or(|id| !hidden.contains(&id)));
            let room = FIRST_ROWS + imp.extra_rows.borrow().get(&shelf).unwrap_or(&0);
            let left_out = items.len().saturating_sub(room);
            let items: Vec<_> = items.into_iter().take(room).cloned().collect();
            (!items.is_empty() || matches!(shelf, Shelf::Folder(_))).then_some(Listing {
                shelf,
                items,
                left_out,
            })
        };
        contents
            .search(&imp.search.text())
            .into_iter()
            .filter_map(list)
            .collect()
    }

    fn display(&self) {
        let (imp, listings) = (self.imp(), self.listings());
        let is_searching = !imp.search.text().trim().is_empty();
        imp.new_group.set_visible(!is_searching);
        imp.no_results
            .set_visible(is_searching && listings.is_empty());
        if *imp.shown.borrow() == listings {
            return;
        }
        let focused = self
            .rows()
            .iter()
            .position(|row| row.state_flags().contains(gtk::StateFlags::FOCUS_WITHIN));
        while let Some(shelf) = imp.shelves.first_child() {
            imp.shelves.remove(&shelf);
        }
        listings
            .iter()
            .for_each(|listing| imp.shelves.append(&self.shelf(listing)));
        imp.shown.replace(listings);
        if let Some(index) = focused {
            let rows = self.rows();
            match rows.get(index).or(rows.last()) {
                Some(row) => _ = row.grab_focus(),
                None => self.focus_first(),
            }
        }
    }

    fn rows(&self) -> Vec<gtk::Widget> {
        let children = |parent: gtk::Widget| {
            std::iter::successors(parent.first_child(), gtk::Widget::next_sibling)
        };
        let lists =
            children(self.imp().shelves.get().upcast()).filter_map(|shelf| shelf.last_child());
        lists.flat_map(children).collect()
    }

    fn shelf(
        &self,
        Listing {
            shelf,
            items,
            left_out,
        }: &Listing,
    ) -> gtk::Box {
        let title = match shelf {
            Shelf::Continue => tr!("Continue"),
            Shelf::Bundled => tr!("Try One"),
            Shelf::Folder(folder) => folder
                .file_name()
                .unwrap_or(folder.as_os_str())
                .to_string_lossy()
                .into_owned(),
            Shelf::Finished => tr!("Finished"),
        };
        let header = gtk::Box::new(gtk::Orientation::Horizontal, 6);
        header.append(
            &gtk::Label::builder()
                .label(&title)
                .xalign(0.0)
                .hexpand(true)
                .ellipsize(pango::EllipsizeMode::End)
                .css_classes(["heading"])
                .build(),
        );
        let list = gtk::ListBox::builder()
            .selection_mode(gtk::SelectionMode::None)
            .css_classes(["boxed-list"])
            .build();
        super::set_accessible_name(&list, &title);
        items.iter().for_each(|item| list.append(&self.row(item)));

        if let Shelf::Folder(folder) = shelf {
            header.set_tooltip_text(Some(&folder.to_string_lossy()));
            header.append(&self.folder_remover(folder, &title));
            if items.is_empty() {
                list.append(
                    &adw::ActionRow::builder()
                        .title(tr!("No unopened puzzles here"))
                        .css_classes(["dim-label"])
                        .build(),
                );
            }
        }
        if *left_out > 0 {
            let more = adw::ActionRow::builder()
                .title(tr!("Show More"))
                .activatable(true)
                .build();
            more.add_suffix(
                &gtk::Label::builder()
                    .label(left_out.to_string())
                    .css_classes(["dim-label", "numeric"])
                    .build(),
            );
            more.connect_activated(clone!(
                #[weak(rename_to = library)]
                self,
                #[strong]
                shelf,
                move |_| {
                    *library
                        .imp()
                        .extra_rows
                        .borrow_mut()
                        .entry(shelf.clone())
                        .or_default() += MORE_ROWS;
                    library.display_soon();
                }
            ));
            list.append(&more);
        }
        let group = gtk::Box::new(gtk::Orientation::Vertical, 12);
        group.append(&header);
        group.append(&list);
        group
    }

    /// A row must outlive the click or key that it is handling.
    fn display_soon(&self) {
        glib::idle_add_local_once(clone!(
            #[weak(rename_to = library)]
            self,
            move || library.display()
        ));
    }

    fn row(&self, item: &LibraryItem) -> adw::ActionRow {
        let row = rows::puzzle_row(item);
        row.connect_activated(clone!(
            #[weak(rename_to = library)]
            self,
            #[strong]
            item,
            move |_| library.open(&item)
        ));
        if item.history.is_some() {
            self.add_remover(&row, item);
        }
        row
    }

    fn open(&self, item: &LibraryItem) {
        let source = match (item.history, item.path.clone()) {
            (Some(id), path) => Some(Source::History(id, path)),
            (None, Some(path)) => Some(Source::File(path, Purpose::Suitable)),
            (None, None) => bundled::puzzle(item).map(Source::Bundled),
        };
        if let Some((window, source)) = self.window().zip(source) {
            window.open_source(source);
        }
    }
}
