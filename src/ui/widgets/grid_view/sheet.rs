//! Lays the cells out on whole pixels, fitted to the room there is or zoomed and scrolled.

use std::cell::{Cell, RefCell};

use adw::prelude::*;
use gtk::graphene;
use gtk::subclass::prelude::*;

use super::cell::{CellView, LINE, metrics};
use super::screen_painter;
use super::tiles::Tiles;
use crate::interaction::scene::SceneCell;
use crate::log::OrLog;
use crate::puzzle::{Pos, Size};
use crate::render::grid::Caret;

/// A fitted grid keeps its cells within these sizes, and scrolls if it must.
const FITTED_SIDES: (i32, i32) = (14, 120);
const ZOOMED_SIDES: (i32, i32) = (5, 240);

/// A coin on its way.
pub struct Flight {
    cell: SceneCell,
    from: Pos,
    to: Pos,
    animation: adw::TimedAnimation,
}

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Sheet)]
    pub struct Sheet {
        #[property(get, set = Self::set_hadjustment, override_interface = gtk::Scrollable)]
        hadjustment: RefCell<Option<gtk::Adjustment>>,
        #[property(get, set = Self::set_vadjustment, override_interface = gtk::Scrollable)]
        vadjustment: RefCell<Option<gtk::Adjustment>>,
        #[property(name = "hscroll-policy", type = gtk::ScrollablePolicy, get = |_| gtk::ScrollablePolicy::Minimum, set = |_, _: gtk::ScrollablePolicy| (), override_interface = gtk::Scrollable)]
        #[property(name = "vscroll-policy", type = gtk::ScrollablePolicy, get = |_| gtk::ScrollablePolicy::Minimum, set = |_, _: gtk::ScrollablePolicy| (), override_interface = gtk::Scrollable)]
        pub size: Cell<Size>,
        pub right_to_left: Cell<bool>,
        pub cells: RefCell<Vec<CellView>>,
        pub tiles: RefCell<Tiles>,
        /// In steps from the fitted size.
        pub zoom: Cell<i32>,
        pub side: Cell<i32>,
        pub origin: Cell<(i32, i32)>,
        pub to_reveal: Cell<Option<Pos>>,
        pub overlay: RefCell<Option<(gtk::Widget, Pos)>>,
        pub flight: RefCell<Option<Flight>>,
        pub hovered_edge: Cell<Option<(Pos, crate::puzzle::Direction)>>,
        allocating: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Sheet {
        const NAME: &str = "PuzzleGridSheet";
        type Type = super::Sheet;
        type ParentType = gtk::Widget;
        type Interfaces = (gtk::Scrollable,);

        fn class_init(class: &mut Self::Class) {
            class.set_accessible_role(gtk::AccessibleRole::Grid);
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Sheet {
        fn dispose(&self) {
            self.obj().land();
            while let Some(child) = self.obj().last_child() {
                child.unparent();
            }
        }
    }

    impl ScrollableImpl for Sheet {}

    impl WidgetImpl for Sheet {
        fn request_mode(&self) -> gtk::SizeRequestMode {
            gtk::SizeRequestMode::ConstantSize
        }

        fn size_allocate(&self, width: i32, height: i32, _: i32) {
            let size = self.size.get();
            let (cols, rows) = (size.cols.max(1) as i32, size.rows.max(1) as i32);
            let margin = (width.min(height) / 36).clamp(4, 20);
            let fit = ((width - 2 * margin) / cols).min((height - 2 * margin) / rows);
            let fitted = f64::from(fit.clamp(FITTED_SIDES.0, FITTED_SIDES.1));
            let side = ((fitted * 1.2_f64.powi(self.zoom.get())).round() as i32)
                .clamp(ZOOMED_SIDES.0, ZOOMED_SIDES.1);
            let reveal = self.to_reveal.take().map(|pos| self.obj().seen_at(pos));

            self.allocating.set(true);
            let origin = |adjustment: &RefCell<Option<gtk::Adjustment>>,
                          room: i32,
                          cells: i32,
                          reveal: Option<usize>| {
                let whole = cells * side + 2 * margin;
                let Some(adjustment) = adjustment.borrow().clone() else {
                    return margin;
                };
                let mut scroll = adjustment.value() as i32;
                if let Some(cell) = reveal {
                    let start = cell as i32 * side;
                    scroll = scroll.max(start + side + 2 * margin - room).min(start);
                }
                let page = f64::from(room);
                adjustment.configure(
                    scroll.into(),
                    0.0,
                    whole.max(room).into(),
                    side.into(),
                    page * 0.9,
                    page,
                );
                margin + (room - whole).max(0) / 2 - adjustment.value() as i32
            };
            let x = origin(&self.hadjustment, width, cols, reveal.map(|pos| pos.col));
            let y = origin(&self.vadjustment, height, rows, reveal.map(|pos| pos.row));
            self.allocating.set(false);
            self.side.set(side);
            self.origin.set((x, y));

            let view = gtk::Allocation::new(0, 0, width, height);
            for (pos, cell) in size.positions().zip(self.cells.borrow().iter()) {
                let place = self.obj().place_of(pos);
                let shown = place.intersect(&view).is_some() || cell.is_focusable();
                cell.set_child_visible(shown);
                if shown {
                    cell.size_allocate(&place, -1);
                }
            }
            if let Some((overlay, pos)) = &*self.overlay.borrow() {
                let place = self.obj().place_of(*pos);
                let wide = overlay
                    .measure(gtk::Orientation::Horizontal, -1)
                    .1
                    .max(place.width());
                let tall = overlay
                    .measure(gtk::Orientation::Vertical, wide)
                    .1
                    .max(place.height());
                let left = (place.x() + (place.width() - wide) / 2)
                    .min(width - wide)
                    .max(0);
                let top = (place.y() + (place.height() - tall) / 2)
                    .min(height - tall)
                    .max(0);
                overlay.size_allocate(&gtk::Allocation::new(left, top, wide, tall), -1);
            }
        }

        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            self.obj().draw_cells(snapshot);
            self.obj().draw_hovered_edge(snapshot);
            if let Some((overlay, _)) = &*self.overlay.borrow() {
                self.obj().snapshot_child(overlay, snapshot);
            }
            let Some(flight) = &*self.flight.borrow() else {
                return;
            };
            let (from, to) = (
                self.obj().place_of(flight.from),
                self.obj().place_of(flight.to),
            );
            let progress = flight.animation.value();
            let between = |from: i32, to: i32| f64::from(from) + f64::from(to - from) * progress;
            let side = self.side.get();
            let jumps = flight.from.col.abs_diff(flight.to.col) > 1;
            let lift = if jumps {
                (progress * std::f64::consts::PI).sin() * f64::from(side) * 0.8
            } else {
                0.0
            };
            let (x, y) = (between(from.x(), to.x()), between(from.y(), to.y()) - lift);
            let cairo = snapshot.append_cairo(&graphene::Rect::new(
                x as f32,
                y as f32,
                to.width() as f32,
                to.height() as f32,
            ));
            cairo.translate(x, y);
            screen_painter()
                .disc(&cairo, &flight.cell, metrics(side))
                .or_log("draw the grid");
        }
    }

    impl Sheet {
        fn set_hadjustment(&self, adjustment: Option<gtk::Adjustment>) {
            self.hadjustment
                .replace(adjustment.map(|adjustment| self.followed(adjustment)));
        }

        fn set_vadjustment(&self, adjustment: Option<gtk::Adjustment>) {
            self.vadjustment
                .replace(adjustment.map(|adjustment| self.followed(adjustment)));
        }

        fn followed(&self, adjustment: gtk::Adjustment) -> gtk::Adjustment {
            adjustment.connect_value_changed(glib::clone!(
                #[weak(rename_to = sheet)]
                self,
                move |_| if !sheet.allocating.get() {
                    sheet.obj().queue_allocate();
                }
            ));
            adjustment
        }
    }
}

glib::wrapper! {
    pub struct Sheet(ObjectSubclass<imp::Sheet>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Scrollable;
}

impl Sheet {
    /// Keeps the cells that it can, so that the focus is lost only with its cell.
    pub fn resize(&self, size: Size) {
        let imp = self.imp();
        if imp.size.replace(size) == size {
            return;
        }
        self.land();
        let kept = size.area().min(imp.cells.borrow().len());
        let spare = imp.cells.borrow_mut().split_off(kept);
        spare.iter().rev().for_each(CellView::unparent);
        for _ in kept..size.area() {
            let cell = CellView::new();
            cell.insert_after(self, imp.cells.borrow().last());
            imp.cells.borrow_mut().push(cell);
        }
        imp.cells.borrow().iter().for_each(CellView::forget);
        self.lay_out_with_scrollbars();
    }

    /// Scrollbars may come, go or move. If only the sheet were laid out again, they would ask for a new
    /// layout too late, and GTK would leave the grid out of that frame or a later one.
    fn lay_out_with_scrollbars(&self) {
        self.queue_resize();
    }

    pub fn grid_size(&self) -> Size {
        self.imp().size.get()
    }

    /// In logical pixels.
    pub fn cell_side(&self) -> i32 {
        self.imp().side.get()
    }

    pub fn cell(&self, pos: Pos) -> Option<CellView> {
        self.imp()
            .cells
            .borrow()
            .get(self.imp().size.get().index(pos)?)
            .cloned()
    }

    /// `more` is spoken after the cell's own content when the caret is there.
    pub fn display(&self, pos: Pos, cell: &SceneCell, caret: Option<Caret>, more: &str) {
        let (cells, index) = (self.imp().cells.borrow(), self.imp().size.get().index(pos));
        if index.is_some_and(|index| cells[index].display(pos, cell, caret, more)) {
            self.redraw(pos);
        }
    }

    fn redraw(&self, pos: Pos) {
        self.imp().tiles.borrow_mut().forget(self.seen_at(pos));
        self.queue_draw();
    }

    pub fn redraw_all(&self) {
        self.imp().tiles.borrow_mut().forget_all();
        self.queue_draw();
    }

    fn draw_cells(&self, snapshot: &gtk::Snapshot) {
        let imp = self.imp();
        let ((x, y), side, painter) = (imp.origin.get(), imp.side.get(), screen_painter());
        let awaited = imp.flight.borrow().as_ref().map(|flight| flight.to);
        let draw = |cairo: &cairo::Context, pos| {
            let pos = self.seen_at(pos);
            let Some((mut cell, caret)) = self.cell(pos).and_then(|view| view.content()) else {
                return;
            };
            if awaited == Some(pos) {
                (cell.disc, cell.text) = Default::default();
            }
            // A failed drawing leaves a blank cell until the next one; there is nothing better to do.
            painter
                .cell(cairo, &cell, caret, metrics(side))
                .or_log("draw the grid");
        };
        let view = gtk::Allocation::new(-x, -y, self.width(), self.height());
        snapshot.save();
        snapshot.translate(&graphene::Point::new(x as f32, y as f32));
        (imp.tiles.borrow_mut()).append(snapshot, (imp.size.get(), side), view, draw);
        snapshot.restore();
    }

    pub fn set_right_to_left(&self, right_to_left: bool) {
        if self.imp().right_to_left.replace(right_to_left) != right_to_left {
            self.redraw_all();
            self.queue_allocate();
        }
    }

    /// From a position in the puzzle to one counted from the left of the screen, or back.
    fn seen_at(&self, pos: Pos) -> Pos {
        match self.imp().right_to_left.get() {
            true => self.imp().size.get().mirrored(pos),
            false => pos,
        }
    }

    pub fn place_of(&self, pos: Pos) -> gtk::Allocation {
        let pos = self.seen_at(pos);
        let ((x, y), side) = (self.imp().origin.get(), self.imp().side.get());
        gtk::Allocation::new(
            x + pos.col as i32 * side,
            y + pos.row as i32 * side,
            side + LINE,
            side + LINE,
        )
    }

    pub fn pos_at(&self, x: f64, y: f64) -> Option<Pos> {
        let ((left, top), side) = (self.imp().origin.get(), f64::from(self.imp().side.get()));
        let (col, row) = ((x - f64::from(left)) / side, (y - f64::from(top)) / side);
        let pos = (col >= 0.0 && row >= 0.0).then(|| Pos::new(row as usize, col as usize))?;
        self.imp()
            .size
            .get()
            .contains(pos)
            .then(|| self.seen_at(pos))
    }

    /// Scrolls as little as will bring a cell into view.
    pub fn reveal(&self, pos: Pos) {
        let place = self.place_of(pos);
        let view = gtk::Allocation::new(0, 0, self.width(), self.height());
        if place.intersect(&view) != Some(place) {
            self.keep_in_view(pos);
        }
    }

    /// Like `reveal`, for when the scroll position has changed since the last layout.
    pub fn keep_in_view(&self, pos: Pos) {
        self.imp().to_reveal.set(Some(pos));
        self.lay_out_with_scrollbars();
    }

    /// `None` fits the grid again.
    pub fn zoom_by(&self, steps: Option<i32>, around: Option<Pos>) {
        let imp = self.imp();
        let at_limit = |steps: i32| {
            imp.side.get()
                == if steps > 0 {
                    ZOOMED_SIDES.1
                } else {
                    ZOOMED_SIDES.0
                }
        };
        if !steps.is_some_and(at_limit) {
            imp.zoom
                .set(steps.map_or(0, |steps| (imp.zoom.get() + steps).clamp(-20, 20)));
            imp.to_reveal.set(around);
            self.lay_out_with_scrollbars();
        }
    }

    /// Floats a widget over a cell.
    pub fn set_overlay(&self, overlay: Option<(gtk::Widget, Pos)>) {
        if let Some((widget, _)) = &overlay {
            widget.set_parent(self);
        }
        if let Some((old, _)) = self.imp().overlay.replace(overlay) {
            old.unparent();
        }
    }

    pub fn fly(&self, cell: SceneCell, from: Pos, to: Pos) {
        self.land();
        let sheet = self.downgrade();
        let redraw = adw::CallbackAnimationTarget::new(move |_| {
            if let Some(sheet) = sheet.upgrade() {
                sheet.queue_draw();
            }
        });
        let animation = adw::TimedAnimation::new(self, 0.0, 1.0, 260, redraw);
        animation.set_easing(adw::Easing::EaseInOutCubic);
        animation.connect_done(glib::clone!(
            #[weak(rename_to = sheet)]
            self,
            move |_| sheet.land()
        ));
        self.redraw(to);
        self.imp().flight.replace(Some(Flight {
            cell,
            from,
            to,
            animation: animation.clone(),
        }));
        animation.play();
    }

    fn land(&self) {
        if let Some(flight) = self.imp().flight.take() {
            flight.animation.pause();
            self.redraw(flight.to);
        }
    }
}
