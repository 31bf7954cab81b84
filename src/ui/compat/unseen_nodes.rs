//! GTK 4.8's cairo renderer draws every row of a scrolled list in every frame, even those that are
//! out of view. The other renderers skip them.

use gtk::prelude::*;
use gtk::{graphene, gsk};

/// Like `snapshot_child`, without what is scrolled away.
pub fn snapshot_seen_part(parent: &gtk::Widget, child: &gtk::Widget, snapshot: &gtk::Snapshot) {
    let renderer = parent.native().and_then(|native| native.renderer());
    if !renderer.is_some_and(|renderer| renderer.is::<gsk::CairoRenderer>()) {
        return parent.snapshot_child(child, snapshot);
    }
    let whole = gtk::Snapshot::new();
    parent.snapshot_child(child, &whole);
    if let Some(seen) = (whole.to_node()).and_then(|node| seen_part(&node, &node.bounds())) {
        snapshot.append_node(seen);
    }
}

/// A node that loses nothing is given back itself, since GTK finds what to repaint by comparing addresses.
fn seen_part(node: &gsk::RenderNode, view: &graphene::Rect) -> Option<gsk::RenderNode> {
    let view = view.intersection(&node.bounds())?;
    let is_same = |old: &gsk::RenderNode, new: &gsk::RenderNode| old.as_ptr() == new.as_ptr();
    if let Some(container) = node.downcast_ref::<gsk::ContainerNode>() {
        let all = Vec::from_iter((0..container.n_children()).map(|at| container.child(at)));
        let seen = Vec::from_iter(all.iter().filter_map(|child| seen_part(child, &view)));
        if seen.len() < all.len() || !all.iter().zip(&seen).all(|(old, new)| is_same(old, new)) {
            return Some(gsk::ContainerNode::new(&seen).upcast());
        }
    } else if let Some(clip) = node.downcast_ref::<gsk::ClipNode>() {
        let seen = seen_part(&clip.child(), &view)?;
        if !is_same(&clip.child(), &seen) {
            return Some(gsk::ClipNode::new(seen, &clip.clip()).upcast());
        }
    } else if let Some(moved) = node.downcast_ref::<gsk::TransformNode>()
        && moved.transform().category() == gsk::TransformCategory::_2dTranslate
    {
        let (x, y) = moved.transform().to_translate();
        let seen = seen_part(&moved.child(), &view.offset_r(-x, -y))?;
        if !is_same(&moved.child(), &seen) {
            return Some(gsk::TransformNode::new(seen, &moved.transform()).upcast());
        }
    }
    Some(node.clone())
}
