//! Giving freed memory back to the system, which glibc seldom does by itself.

/// Once the main loop is idle, and so has dropped whatever is on its way out.
pub fn release_soon() {
    glib::idle_add_local_once(|| _ = gio::spawn_blocking(release));
}

fn release() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        // SAFETY: it takes no pointers, and may be called from any thread at any time.
        unsafe extern "C" {
            safe fn malloc_trim(keep: usize) -> std::ffi::c_int;
        }
        malloc_trim(0);
    }
}
