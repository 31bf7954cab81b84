//! A wrapping text field that keeps italics and bold. It has no undo of its own: the stack's is used.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use glib::clone;
use gtk::gdk::{Key, ModifierType};
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use crate::puzzle::RichText;
use crate::puzzle::text::Emphasis;
use crate::ui::support::set_accessible_name;
use crate::ui::widgets::grid_view::shortcut_key;

const TAGS: [(&str, Emphasis); 6] = [
    ("italic", Emphasis::ITALIC),
    ("bold", Emphasis::BOLD),
    ("underline", Emphasis::UNDERLINE),
    ("struck", Emphasis::STRUCK),
    ("subscript", Emphasis::SUBSCRIPT),
    ("superscript", Emphasis::SUPERSCRIPT),
];

pub enum FieldEvent {
    Edited(RichText),
    /// What comes next is a step of its own: the focus left, or there was a paste or a change of emphasis.
    Pause,
    /// Enter, in a field of one paragraph.
    Done {
        backwards: bool,
    },
}

type Listener = Rc<dyn Fn(FieldEvent)>;

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::RichField)]
    pub struct RichField {
        #[property(set = Self::set_field_name, type = String, name = "field-name")]
        #[property(get, set)]
        multiline: Cell<bool>,
        /// Takes no emphasis.
        #[property(get, set)]
        plain: Cell<bool>,
        pub value: RefCell<RichText>,
        /// To be switched on or off for the next text typed.
        pub pending: Cell<Emphasis>,
        /// Bytes that are underlined as a clue's definition.
        pub marks: RefCell<Vec<Range<usize>>>,
        pub showing: Cell<bool>,
        /// The width at which the value was last wrapped.
        pub wrapped_at: Cell<Option<i32>>,
        pub listener: RefCell<Option<Listener>>,
    }

    impl RichField {
        fn set_field_name(&self, name: String) {
            set_accessible_name(&*self.obj(), &name);
        }
    }

    #[glib::object_subclass]
    impl ObjectSubclass for RichField {
        const NAME: &str = "PuzzleRichField";
        type Type = super::RichField;
        type ParentType = gtk::TextView;
    }

    #[glib::derived_properties]
    impl ObjectImpl for RichField {
        fn constructed(&self) {
            self.parent_constructed();
            self.obj().set_up();
        }
    }

    impl WidgetImpl for RichField {
        /// A text view wraps while it is being allocated, too late to ask for the height that this takes.
        fn size_allocate(&self, width: i32, height: i32, baseline: i32) {
            self.parent_size_allocate(width, height, baseline);
            if self.wrapped_at.replace(Some(width)) != Some(width) {
                let field = self.obj().downgrade();
                glib::idle_add_local_once(move || {
                    if let Some(field) = field.upgrade() {
                        field.queue_resize();
                    }
                });
            }
        }
    }

    impl TextViewImpl for RichField {}
}

glib::wrapper! {
    pub struct RichField(ObjectSubclass<imp::RichField>)
        @extends gtk::TextView, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Scrollable;
}

impl RichField {
    fn set_up(&self) {
        self.add_css_class("rich-field");
        self.set_wrap_mode(gtk::WrapMode::WordChar);
        self.set_accepts_tab(false);
        // GTK's chooser fails assertions when its field scrolls away or moves to another row. An input
        // method's own still works.
        self.set_input_hints(gtk::InputHints::NO_EMOJI);
        self.connect_insert_emoji(|field| field.stop_signal_emission_by_name("insert-emoji"));
        for margin in ["left-margin", "right-margin", "top-margin", "bottom-margin"] {
            self.set_property(margin, 8);
        }
        self.connect_multiline_notify(|field| {
            field.set_height_request(if field.multiline() { 72 } else { -1 })
        });

        let buffer = self.buffer();
        buffer.set_enable_undo(false);
        buffer.create_tag(Some("italic"), &[("style", &pango::Style::Italic)]);
        buffer.create_tag(Some("bold"), &[("weight", &700)]);
        buffer.create_tag(
            Some("underline"),
            &[("underline", &pango::Underline::Single)],
        );
        buffer.create_tag(Some("marked"), &[("underline", &pango::Underline::Single)]);
        buffer.create_tag(Some("struck"), &[("strikethrough", &true)]);
        buffer.create_tag(
            Some("subscript"),
            &[("scale", &0.75), ("rise", &(-3 * pango::SCALE))],
        );
        buffer.create_tag(
            Some("superscript"),
            &[("scale", &0.75), ("rise", &(5 * pango::SCALE))],
        );
        buffer.connect_changed(clone!(
            #[weak(rename_to = field)]
            self,
            move |_| field.typed()
        ));
        buffer.connect_paste_done(clone!(
            #[weak(rename_to = field)]
            self,
            move |_, _| {
                field.join_lines();
                field.show_emphasis();
                field.tell(FieldEvent::Pause);
            }
        ));
        self.connect_paste_clipboard(|field| field.tell(FieldEvent::Pause));
        self.connect_has_focus_notify(|field| field.tell(FieldEvent::Pause));

        let keys = gtk::EventControllerKey::new();
        keys.set_propagation_phase(gtk::PropagationPhase::Capture);
        keys.connect_key_pressed(clone!(
            #[weak(rename_to = field)]
            self,
            #[upgrade_or]
            glib::Propagation::Proceed,
            move |keys, key, code, state| field
                .key_pressed(keys, shortcut_key(key, code), state)
                .into()
        ));
        self.add_controller(keys);
    }

    fn key_pressed(&self, keys: &gtk::EventControllerKey, key: Key, state: ModifierType) -> bool {
        let control = state.contains(ModifierType::CONTROL_MASK);
        match key {
            Key::i if control => self.toggle(Emphasis::ITALIC),
            Key::b if control => self.toggle(Emphasis::BOLD),
            Key::Return | Key::KP_Enter if self.multiline() => {
                self.tell(FieldEvent::Pause);
                return false;
            }
            // An input method may want this Enter to end its composition.
            Key::Return | Key::KP_Enter
                if keys
                    .current_event()
                    .is_some_and(|event| self.im_context_filter_keypress(event)) => {}
            Key::Return | Key::KP_Enter => {
                self.tell(FieldEvent::Pause);
                self.tell(FieldEvent::Done {
                    backwards: state.contains(ModifierType::SHIFT_MASK),
                });
            }
            _ => return false,
        }
        true
    }

    pub fn connect_event(&self, listener: impl Fn(FieldEvent) + 'static) {
        self.imp().listener.replace(Some(Rc::new(listener)));
    }

    fn tell(&self, event: FieldEvent) {
        let listener = self.imp().listener.borrow().clone();
        if let Some(listener) = listener {
            listener(event);
        }
    }

    fn plain_text(&self) -> String {
        let (start, end) = self.buffer().bounds();
        self.buffer().text(&start, &end, true).into()
    }

    fn byte_offset(&self, place: &gtk::TextIter) -> usize {
        self.buffer()
            .text(&self.buffer().start_iter(), place, true)
            .len()
    }

    /// Shows the puzzle's text, and tells nobody.
    pub fn set_value(&self, value: &RichText) {
        let imp = self.imp();
        if *imp.value.borrow() == *value {
            return;
        }
        imp.value.replace(value.clone());
        imp.pending.take();
        imp.wrapped_at.take();
        if self.plain_text() != value.plain() {
            imp.showing.set(true);
            self.buffer().set_text(&value.plain());
            imp.showing.set(false);
        }
        self.show_emphasis();
    }

    fn typed(&self) {
        let imp = self.imp();
        // GTK would leave the old text on show for a frame if one is already due.
        self.queue_draw();
        if imp.showing.get() {
            return;
        }
        let (old, text) = (imp.value.borrow().clone(), self.plain_text());
        let mut value = old.retyped(&text);
        let caret = self.byte_offset(&self.buffer().iter_at_offset(self.caret()));
        let added = text.len().saturating_sub(old.plain().len());
        let (pending, start) = (imp.pending.take(), caret.saturating_sub(added));
        for (_, emphasis) in TAGS
            .into_iter()
            .filter(|&(_, emphasis)| pending.has(emphasis) && text.is_char_boundary(start))
        {
            value = value.toggled(start..caret, emphasis);
        }
        self.adopt(value);
    }

    /// Text copied from a document brings its line ends along.
    fn join_lines(&self) {
        let (old, caret) = (self.imp().value.borrow().clone(), self.caret());
        if self.multiline() || !old.plain().contains(['\n', '\r']) {
            return;
        }
        let mut joined = RichText::default();
        for span in old.trimmed().spans() {
            joined.push(
                &span.text.replace('\r', "").replace('\n', " "),
                span.emphasis,
            );
        }
        self.set_value(&joined);
        self.focus_at(caret);
        self.tell(FieldEvent::Edited(joined));
    }

    fn adopt(&self, value: RichText) {
        self.imp().value.replace(value.clone());
        self.show_emphasis();
        self.tell(FieldEvent::Edited(value));
    }

    /// For the selected text, or else for what is typed next.
    pub fn toggle(&self, emphasis: Emphasis) {
        if self.plain() {
            return;
        }
        let imp = self.imp();
        let Some((start, end)) = self.buffer().selection_bounds() else {
            let pending = imp.pending.get();
            return imp.pending.set(if pending.has(emphasis) {
                pending.without(emphasis)
            } else {
                pending.with(emphasis)
            });
        };
        let value = imp
            .value
            .borrow()
            .toggled(self.byte_offset(&start)..self.byte_offset(&end), emphasis);
        self.tell(FieldEvent::Pause);
        self.adopt(value);
        self.tell(FieldEvent::Pause);
    }

    fn show_emphasis(&self) {
        let buffer = self.buffer();
        buffer.remove_all_tags(&buffer.start_iter(), &buffer.end_iter());
        let mut start = 0;
        for span in self.imp().value.borrow().spans() {
            let end = start + span.text.chars().count() as i32;
            for (tag, _) in TAGS
                .into_iter()
                .filter(|&(_, emphasis)| span.emphasis.has(emphasis))
            {
                buffer.apply_tag_by_name(
                    tag,
                    &buffer.iter_at_offset(start),
                    &buffer.iter_at_offset(end),
                );
            }
            start = end;
        }
        let text = self.plain_text();
        let place = |byte| Some(buffer.iter_at_offset(text.get(..byte)?.chars().count() as i32));
        for mark in self.imp().marks.borrow().iter() {
            if let Some((start, end)) = place(mark.start).zip(place(mark.end)) {
                buffer.apply_tag_by_name("marked", &start, &end);
            }
        }
    }

    pub fn set_marks(&self, marks: Vec<Range<usize>>) {
        if self.imp().marks.replace(marks.clone()) != marks {
            self.show_emphasis();
        }
    }

    pub fn value(&self) -> RichText {
        self.imp().value.borrow().clone()
    }

    /// In bytes. With nothing selected it is empty, and at the caret.
    pub fn selection(&self) -> Range<usize> {
        let caret = self.buffer().iter_at_offset(self.caret());
        let (start, end) = self.buffer().selection_bounds().unwrap_or((caret, caret));
        self.byte_offset(&start)..self.byte_offset(&end)
    }

    /// Makes an edit that is a step of its own, and leaves the caret at a byte of the new text.
    pub fn edit(&self, value: RichText, caret: usize) {
        let caret = value.plain()[..caret].chars().count() as i32;
        self.tell(FieldEvent::Pause);
        self.set_value(&value);
        self.focus_at(caret);
        self.tell(FieldEvent::Edited(value));
        self.tell(FieldEvent::Pause);
    }

    pub fn caret(&self) -> i32 {
        self.buffer().cursor_position()
    }

    /// A position of -1, or one past the end, is the end.
    pub fn focus_at(&self, caret: i32) {
        self.grab_focus();
        self.buffer()
            .place_cursor(&self.buffer().iter_at_offset(caret));
    }
}
