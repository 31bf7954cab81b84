//! Reading and clicking the cells of the grid.

use super::{App, Node, wait_for};

impl App {
    fn grid(&self) -> Option<(Vec<Node>, Node)> {
        let (grid, window) = self.locate(|node| node.name() == "Puzzle grid")?;
        Some((grid.children(), window))
    }

    /// Rows and columns count from 1, as users see them.
    #[track_caller]
    fn locate_cell(&self, row: usize, column: usize) -> (Node, Node) {
        let start = format!("Row {row}, column {column},");
        self.wait(&start, || {
            let (cells, window) = self.grid()?;
            let second_row = cells
                .iter()
                .position(|cell| cell.name().starts_with("Row 2,"));
            let likely = cells
                .get((row - 1) * second_row.unwrap_or(0) + column - 1)
                .into_iter();
            Some((
                likely
                    .chain(&cells)
                    .find(|cell| cell.name().starts_with(&start))?
                    .clone(),
                window,
            ))
        })
    }

    #[track_caller]
    pub fn cell_node(&self, row: usize, column: usize) -> Node {
        self.locate_cell(row, column).0
    }

    /// What a screen reader says of a cell: "Row 1, column 2, A, number 2, circled".
    #[track_caller]
    pub fn cell(&self, row: usize, column: usize) -> String {
        self.cell_node(row, column).name()
    }

    #[track_caller]
    pub fn expect_cell(&self, row: usize, column: usize, part: &str) {
        let has = || self.cell(row, column).contains(part).then_some(());
        wait_for(
            || format!("expected {part:?} in {:?}", self.cell(row, column)),
            has,
        );
    }

    #[track_caller]
    pub fn click_cell(&self, row: usize, column: usize) {
        self.point_at_cell(row, column, &["click", "1"]);
    }

    /// Moves the pointer to a cell, then runs xdotool's `commands`.
    #[track_caller]
    pub fn point_at_cell(&self, row: usize, column: usize, commands: &[&str]) {
        let (cell, window) = self.locate_cell(row, column);
        self.point(&cell, &window, commands);
    }

    /// Waits until the cell has the cursor and the keyboard.
    #[track_caller]
    pub fn expect_cursor(&self, row: usize, column: usize) {
        let what = format!("the cursor in row {row}, column {column}");
        self.wait_until(&what, || self.cell_node(row, column).is_focused());
    }

    /// Rows parted by spaces: `#` a block, `_` a void, `.` an empty cell or a mere suggestion.
    pub fn picture(&self) -> String {
        let mut picture = String::new();
        for name in self
            .grid()
            .into_iter()
            .flat_map(|(cells, _)| cells)
            .map(|cell| cell.name())
        {
            let [_, column, content, ..] = name.split(", ").collect::<Vec<_>>()[..] else {
                continue;
            };
            if column == "column 1" && !picture.is_empty() {
                picture.push(' ');
            }
            picture.push_str(match content {
                "block" => "#",
                "void" => "_",
                _ if content == "empty" || content.starts_with("suggested ") => ".",
                letters => letters,
            });
        }
        picture
    }

    #[track_caller]
    pub fn expect_grid(&self, picture: &str) {
        self.expect(|| self.picture(), picture);
    }
}
