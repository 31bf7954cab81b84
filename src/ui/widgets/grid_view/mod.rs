//! The one grid widget. It draws a [`Scene`] and sends [`Input`], whatever the puzzle.
//!
//! A page [binds](GridView::bind) it to a stack and a [`SceneSource`], and from then on it follows
//! the stack by itself. `sheet` lays out and scrolls a light widget for each `cell`, and paints them
//! in `tiles`. `input` turns keys and clicks into [`Input`], and `cell_field` takes a rebus.

mod cell;
mod cell_field;
mod edges;
mod input;
mod painter;
mod sheet;
mod tiles;

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::clone;

pub use input::shortcut_key;
pub use painter::{on_palette_change, screen_painter, thumbnail_painter};

use crate::interaction::composing::Composer;
use crate::interaction::scene::{Highlight, Ink, SceneCell};
use crate::interaction::{Input, Scene};
use crate::puzzle::Pos;
use crate::puzzle::crossword::Letter;
use crate::render::grid::Caret;
use crate::stack::{ChangeType, PuzzleStack};
use crate::ui::support::actions::{Action, Table};
use crate::ui::support::later::Later;
use crate::ui::support::template_widget;
use sheet::Sheet;

pub const KEYS: Table<GridView> = Table {
    heading: translatable!("Crossword Grid"),
    actions: &[
        Action::local(translatable!("Move, or turn"), &["Left Right", "Up Down"]),
        Action::local(
            translatable!("Next or previous entry"),
            &["Tab", "<Shift>Tab"],
        ),
        Action::local(translatable!("Start or end of the entry"), &["Home", "End"]),
        Action::local(translatable!("Erase and step back"), &["BackSpace"]),
        Action::local(translatable!("Erase and stay"), &["Delete"]),
        Action::local(translatable!("Erase and advance"), &["space"]),
        Action::local(
            translatable!("Several letters in one cell"),
            &["Insert", "Escape"],
        ),
        Action::local(translatable!("Leave the grid"), &["<Control>Tab", "F6"]),
    ],
};

/// What a grid shows.
pub trait SceneSource {
    fn scene(&self) -> Scene;

    /// Whether the stack's last change also moved the cursor, as undoing a title may.
    fn has_moved(&self) -> bool {
        false
    }

    /// Called once the grid has followed a change of the stack.
    fn after_change(&self) {}
}

type Listener = Rc<dyn Fn(Input)>;
type WeakSource = Box<dyn Fn() -> Option<Box<dyn SceneSource>>>;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(resource = "/io/github/puzzlestack/PuzzleStack/widgets/grid_view/grid_view.ui")]
    #[properties(wrapper_type = super::GridView)]
    pub struct GridView {
        #[template_child]
        pub sheet: TemplateChild<Sheet>,
        /// Whether Tab is sent as input. Otherwise it leaves the grid.
        #[property(get, set)]
        takes_tab: Cell<bool>,
        /// Whether a click on the line between two cells is sent as [`Input::Edge`].
        #[property(get, set)]
        takes_edges: Cell<bool>,
        pub source: OnceCell<WeakSource>,
        pub handler: RefCell<Option<(PuzzleStack, glib::SignalHandlerId)>>,
        pub scene: RefCell<Scene>,
        pub preview: RefCell<Option<Scene>>,
        pub listener: RefCell<Option<Listener>>,
        /// The one cell that can take the focus.
        pub doorway: glib::WeakRef<cell::CellView>,
        pub moving_doorway: Later,
        pub shows_focus: Cell<bool>,
        pub focused: Cell<bool>,
        pub input_method: OnceCell<gtk::IMMulticontext>,
        /// What the input method has not yet committed.
        pub composing: RefCell<String>,
        pub takes_drops: Cell<bool>,
        pub composer: RefCell<Composer>,
        pub hovered: Cell<Option<Pos>>,
        pub last_click: Cell<(f64, f64)>,
        pub cell_entry: RefCell<Option<(gtk::Entry, Pos)>>,
    }

    pub fn set_up_class(class: &mut <GridView as ObjectSubclass>::Class) {
        class.set_css_name("puzzlegrid");
    }

    #[glib::derived_properties]
    impl ObjectImpl for GridView {
        fn constructed(&self) {
            self.parent_constructed();
            self.obj().listen_to_keys();
            self.obj().listen_to_pointer();
            on_palette_change(&*self.obj(), |grid| grid.imp().sheet.redraw_all());
        }

        fn dispose(&self) {
            if let Some((stack, handler)) = self.handler.take() {
                stack.disconnect(handler);
            }
            while let Some(menu) = self.obj().last_child().and_downcast::<gtk::Popover>() {
                menu.unparent();
            }
        }
    }

    impl WidgetImpl for GridView {
        fn grab_focus(&self) -> bool {
            self.obj().move_doorway(self.obj().has_keyboard());
            self.doorway.upgrade().is_some_and(|cell| cell.grab_focus())
        }

        /// The grid is one stop for Tab, however many cells it has. Its menu has stops of its own.
        fn focus(&self, direction: gtk::DirectionType) -> bool {
            match self.obj().focus_child() {
                Some(child) => child.is::<gtk::Popover>() && child.child_focus(direction),
                None => self.grab_focus(),
            }
        }
    }
}

template_widget! {
    pub struct GridView: Bin, named "PuzzleGridView", holds [Sheet], then imp::set_up_class
}

impl GridView {
    /// Shows the scenes of `source`, and a new one whenever `stack` changes what a grid can show.
    pub fn bind<T: ObjectType + SceneSource>(&self, stack: &PuzzleStack, source: &T) {
        let source = source.downgrade();
        self.imp()
            .source
            .get_or_init(|| Box::new(move || Some(Box::new(source.upgrade()?))));
        let handler = stack.connect_changed(clone!(
            #[weak(rename_to = grid)]
            self,
            move |_, new_frame, change_type| grid.follow_stack(new_frame, change_type)
        ));
        self.imp().handler.replace(Some((stack.clone(), handler)));
    }

    fn source(&self) -> Option<Box<dyn SceneSource>> {
        self.imp().source.get()?()
    }

    fn follow_stack(&self, new_frame: bool, change_type: ChangeType) {
        let Some(source) = self.source() else { return };
        if !new_frame {
            self.finish_editing(false);
            self.imp().composer.take();
        }
        // Only a `Puzzle` change can bring another size, for which the cells are rebuilt.
        if ChangeType::CONTENT.contains(&change_type) || source.has_moved() {
            glib::g_debug!(crate::log::DOMAIN, "{} heeds {change_type:?}", self.type_());
            self.redraw();
        }
        source.after_change();
    }

    /// Takes a new scene from the source, for a move of the cursor or the like, which is no frame.
    pub fn redraw(&self) {
        if let Some(source) = self.source() {
            glib::g_debug!(crate::log::DOMAIN, "{} redraws", self.type_());
            self.set_scene(source.scene());
        }
    }

    /// For a window that has more than one grid.
    pub fn set_spoken_name(&self, name: &str) {
        crate::ui::support::set_accessible_name(&*self.imp().sheet, name);
    }

    /// A grid has one listener: its page.
    pub fn connect_input(&self, listener: impl Fn(Input) + 'static) {
        self.imp().listener.replace(Some(Rc::new(listener)));
    }

    /// While a preview is shown, a key or click only ends it: nobody edits what they cannot see.
    fn send(&self, input: Input) {
        let previewing = self.imp().preview.borrow().is_some();
        let listener = self.imp().listener.borrow().clone();
        match (input, listener) {
            (Input::Hover(_) | Input::Drag(_) | Input::Drop(_), _) if previewing => {}
            (Input::Drop(_), _) if !self.imp().takes_drops.get() => {}
            _ if previewing => self.set_preview(None),
            (input, Some(listener)) => {
                let imp = self.imp();
                let input = imp.composer.borrow_mut().take(input, &imp.scene.borrow());
                listener(input)
            }
            (_, None) => {}
        }
    }

    /// For a grid that is bound to no stack. Only the cells that differ from the last scene are redrawn.
    pub fn set_scene(&self, scene: Scene) {
        let (cursor, size) = (scene.cursor, scene.size());
        let old = self.imp().scene.replace(scene);
        self.update_cells();
        if let Some(pos) = cursor.filter(|_| old.cursor != cursor || old.size() != size) {
            self.imp().sheet.reveal(pos);
        }
    }

    /// Shows another scene, such as an earlier step, in place of the page's own until `None`.
    pub fn set_preview(&self, preview: Option<Scene>) {
        self.imp().preview.replace(preview);
        self.update_cells();
    }

    /// The cells that are selected on the page, whatever is being previewed.
    pub fn selected_cells(&self) -> std::collections::BTreeSet<Pos> {
        let scene = self.imp().scene.borrow();
        let selected = scene
            .cells()
            .filter(|(_, cell)| cell.highlight == Highlight::Selected);
        selected.map(|(pos, _)| pos).collect()
    }

    fn with_shown<T>(&self, read: impl FnOnce(&Scene) -> T) -> T {
        let imp = self.imp();
        read(imp.preview.borrow().as_ref().unwrap_or(&imp.scene.borrow()))
    }

    fn is_right_to_left(&self) -> bool {
        self.with_shown(|scene| scene.language().is_right_to_left())
    }

    fn update_cells(&self) {
        let imp = self.imp();
        let (had_focus, size) = (self.has_keyboard(), self.with_shown(Scene::size));
        let is_resized = imp.sheet.grid_size() != size;
        imp.sheet.resize(size);
        imp.sheet.set_right_to_left(self.is_right_to_left());
        self.with_shown(|scene| {
            for (pos, cell) in scene.cells() {
                self.display(scene, pos, cell);
            }
        });
        if is_resized || !had_focus {
            return self.move_doorway(had_focus);
        }
        // Moving the focus restyles and lays out the window, so the frame for a key goes first.
        let window = self.root().and_downcast::<gtk::Window>();
        (imp.shows_focus).set(window.is_some_and(|window| window.gets_focus_visible()));
        imp.moving_doorway.run(self, |grid| {
            let before = grid.imp().doorway.upgrade();
            grid.move_doorway(grid.has_keyboard());
            // GTK would have done so on the key's release, had the focus moved by then.
            if grid.imp().shows_focus.get()
                && before != grid.imp().doorway.upgrade()
                && let Some(window) = grid.root().and_downcast::<gtk::Window>()
            {
                window.set_focus_visible(true);
            }
        });
    }

    fn has_keyboard(&self) -> bool {
        self.focus_child().is_some() && !self.is_editing_in_cell()
    }

    fn move_doorway(&self, has_focus: bool) {
        let imp = self.imp();
        imp.moving_doorway.cancel();
        let (size, cursor) = self.with_shown(|scene| (scene.size(), scene.cursor));
        let (old, new) = (
            imp.doorway.upgrade(),
            imp.sheet.cell(size.clamp(cursor.unwrap_or_default())),
        );
        if old == new {
            return;
        }
        imp.doorway.set(new.as_ref());
        if let Some(new) = new {
            new.set_focusable(true);
            if !new.is_child_visible() {
                new.set_child_visible(true);
                imp.sheet.queue_allocate();
            }
            if has_focus {
                new.grab_focus();
            }
        }
        if let Some(old) = old {
            old.set_focusable(false);
        }
    }

    fn display(&self, scene: &Scene, pos: Pos, cell: &SceneCell) {
        let caret = (scene.cursor == Some(pos)).then(|| Caret {
            direction: scene.direction,
            focused: self.imp().focused.get(),
        });
        let mut cell = Cow::Borrowed(cell);
        if caret.is_some() {
            self.report_cursor();
            let composing = self.imp().composing.borrow();
            if !composing.is_empty() {
                let cell = cell.to_mut();
                (cell.text, cell.ink) = (Letter::new(&composing), Ink::Preview);
            }
        }
        (self.imp().sheet).display(pos, &cell, caret, &scene.cursor_description);
    }

    fn show_caret(&self) {
        self.with_shown(|scene| {
            let pos = scene.cursor?;
            self.display(scene, pos, scene.cell(pos)?);
            Some(())
        });
    }

    /// Animates the coin that the scene has at `to` arriving from `from`, unless animations are off.
    pub fn slide(&self, from: Pos, to: Pos) {
        let cell = self.imp().scene.borrow().cell(to).cloned();
        if let Some(cell) = cell {
            self.imp().sheet.fly(cell, from, to);
        }
    }

    /// `None` fits the grid to its room again.
    pub fn zoom_by(&self, steps: Option<i32>) {
        self.imp()
            .sheet
            .zoom_by(steps, self.with_shown(|scene| scene.cursor));
    }

    pub fn scroll_position(&self) -> (i32, i32) {
        let value = |adjustment: Option<gtk::Adjustment>| {
            adjustment.map_or(0, |adjustment| adjustment.value() as i32)
        };
        let sheet = &self.imp().sheet;
        (value(sheet.hadjustment()), value(sheet.vadjustment()))
    }

    pub fn set_scroll_position(&self, (x, y): (i32, i32)) {
        if self.scroll_position() == (x, y) {
            return;
        }
        let sheet = &self.imp().sheet;
        for (adjustment, value) in [(sheet.hadjustment(), x), (sheet.vadjustment(), y)] {
            if let Some(adjustment) = adjustment {
                adjustment.set_value(value.into());
            }
        }
        if let Some(pos) = self.with_shown(|scene| scene.cursor) {
            sheet.keep_in_view(pos);
        }
    }

    /// Shows a menu where the last click was.
    pub fn pop_up(&self, menu: &impl IsA<gio::MenuModel>) {
        let (x, y) = self.imp().last_click.get();
        let popover = gtk::PopoverMenu::from_model(Some(menu));
        popover.set_parent(self);
        popover.set_has_arrow(false);
        popover.set_halign(gtk::Align::Start);
        popover.set_pointing_to(Some(&gtk::gdk::Rectangle::new(x as i32, y as i32, 1, 1)));
        // The chosen action runs after `closed`, and needs the popover's parent to be found.
        popover.connect_closed(|popover| {
            glib::idle_add_local_once(clone!(
                #[strong]
                popover,
                move || popover.unparent()
            ));
        });
        popover.popup();
    }
}
