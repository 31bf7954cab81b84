//! The outlines that a style can put in a cell.

use std::f64::consts::{PI, TAU};

use crate::puzzle::crossword::Shape;

/// Adds the shape to the path, centred on (`middle`, `middle`) and reaching out to `radius`.
pub fn trace(cairo: &cairo::Context, shape: &Shape, middle: f64, radius: f64) {
    let at = |x: f64, y: f64| (middle + x * radius, middle + y * radius);
    let polygon = |corners: &[(f64, f64)]| {
        for &(x, y) in corners {
            let (x, y) = at(x, y);
            cairo.line_to(x, y);
        }
    };
    cairo.new_sub_path();
    match shape {
        Shape::Circle | Shape::Other(_) => cairo.arc(middle, middle, radius, 0.0, TAU),
        Shape::Square => polygon(&[(-0.82, -0.82), (0.82, -0.82), (0.82, 0.82), (-0.82, 0.82)]),
        Shape::Diamond => polygon(&[(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)]),
        Shape::Triangle => polygon(&[(0.0, -0.95), (0.97, 0.88), (-0.97, 0.88)]),
        Shape::Star => polygon(&std::array::from_fn::<_, 10, _>(|point| {
            let reach = if point % 2 == 0 { 1.05 } else { 0.58 };
            let (sin, cos) = (point as f64 * PI / 5.0).sin_cos();
            (reach * sin, 0.08 - reach * cos)
        })),
        Shape::Heart => {
            polygon(&[(0.0, 0.95)]);
            for [one, two, end] in [
                [at(-1.7, -0.2), at(-0.6, -1.4), at(0.0, -0.5)],
                [at(0.6, -1.4), at(1.7, -0.2), at(0.0, 0.95)],
            ] {
                cairo.curve_to(one.0, one.1, two.0, two.1, end.0, end.1);
            }
        }
    }
    cairo.close_path();
}
