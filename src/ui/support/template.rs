//! The registration that every widget with a `.ui` template needs.

/// Makes the public widget for the struct of the same name in the module `imp`.
///
/// `named` is its class in templates. `holds` lists our own widgets that its template names, `with`
/// a method of its class to call once the template is bound, and `then` a function to hand the class to.
macro_rules! template_widget {
    ($(#[$doc:meta])* pub struct $name:ident: $parent:ident, $($rest:tt)*) => {
        template_widget!(@$parent [$(#[$doc])* $name, $($rest)*]);
    };
    (@Bin $widget:tt) => { template_widget!($widget [BinImpl] [adw::Bin] []); };
    (@Box $widget:tt) => { template_widget!($widget [BoxImpl] [gtk::Box] []); };
    (@FlowBoxChild $widget:tt) => {
        template_widget!($widget [FlowBoxChildImpl] [gtk::FlowBoxChild] []);
    };
    (@ListBoxRow $widget:tt) => {
        template_widget!($widget [ListBoxRowImpl] [gtk::ListBoxRow] [gtk::Actionable]);
    };
    (@ActionRow $widget:tt) => {
        template_widget!($widget [ActionRowImpl, PreferencesRowImpl, ListBoxRowImpl]
            [adw::ActionRow, adw::PreferencesRow, gtk::ListBoxRow] [gtk::Actionable]);
    };
    (@PreferencesGroup $widget:tt) => {
        template_widget!($widget [PreferencesGroupImpl] [adw::PreferencesGroup] []);
    };
    (@PreferencesPage $widget:tt) => {
        template_widget!($widget [PreferencesPageImpl] [adw::PreferencesPage] []);
    };
    (@Popover $widget:tt) => {
        template_widget!($widget [PopoverImpl] [gtk::Popover] [gtk::Native, gtk::ShortcutManager]);
    };
    (@Window $widget:tt) => {
        template_widget!($widget [AdwWindowImpl] [adw::Window, gtk::Window]
            [gtk::Native, gtk::Root, gtk::ShortcutManager]);
    };
    (@PreferencesWindow $widget:tt) => {
        template_widget!($widget [PreferencesWindowImpl, AdwWindowImpl]
            [adw::PreferencesWindow, adw::Window, gtk::Window]
            [gtk::Native, gtk::Root, gtk::ShortcutManager]);
    };
    (
        [$(#[$doc:meta])* $name:ident, named $class:literal
            $(, holds [$($child:ty),*])? $(, with $call:ident)? $(, then $set_up:path)?]
        [$($parent_impl:ident),*] [$parent:ty $(, $ancestor:ty)*] [$($interface:ty),*]
    ) => {
        glib::wrapper! {
            $(#[$doc])*
            pub struct $name(ObjectSubclass<imp::$name>)
                @extends $parent, $($ancestor,)* gtk::Widget,
                @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget $(, $interface)*;
        }

        // `object_subclass` takes a bare name, and no path.
        const _: () = {
            use imp::$name;

            #[glib::object_subclass]
            impl ObjectSubclass for $name {
                const NAME: &str = $class;
                type Type = self::$name;
                type ParentType = $parent;

                fn class_init(class: &mut Self::Class) {
                    $($(<$child>::ensure_type();)*)?
                    class.bind_template();
                    $(class.$call();)?
                    $($set_up(class);)?
                }

                fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
                    object.init_template();
                }
            }
        };

        $(impl $parent_impl for imp::$name {})*
    };
}

pub(crate) use template_widget;
