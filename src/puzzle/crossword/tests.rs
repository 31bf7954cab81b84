use super::*;

impl Crossword {
    /// A row a line: `#` is a block, `_` a void, `.` an empty cell, and anything else a letter.
    pub(crate) fn sketch(picture: &str) -> Self {
        let rows: Vec<Vec<char>> = picture
            .split_whitespace()
            .map(|row| row.chars().collect())
            .collect();
        let size = Size::new(rows.len(), rows[0].len());
        let at = |pos: Pos| rows[pos.row][pos.col];
        let squares = Grid::from_fn(size, |pos| match at(pos) {
            '#' => Square::of(CellKind::Block),
            '_' => Square::of(CellKind::Void),
            _ => Square::default(),
        });
        let letters = Grid::from_fn(size, |pos| {
            Letter::new(at(pos).to_string().trim_matches('.'))
        });
        Self::assemble(Parts {
            letters,
            ..Parts::new(Layout::new(squares, None))
        })
        .unwrap()
    }

    /// The grid as `sketch` takes it.
    pub(crate) fn picture(&self) -> String {
        let cell = |pos| match self.layout.square(pos).kind {
            CellKind::Block => "#",
            CellKind::Void => "_",
            CellKind::Open if self.letter(pos).is_empty() => ".",
            CellKind::Open => self.letter(pos).as_str(),
        };
        let row = |row| {
            (0..self.cols())
                .map(|col| cell(Pos::new(row, col)))
                .collect::<String>()
        };
        (0..self.rows()).map(row).collect::<Vec<_>>().join(" ")
    }

    /// The entry named like "1A" or "2D".
    pub(crate) fn named(&self, name: &str) -> Entry {
        let (number, letter) = name.split_at(name.len() - 1);
        let direction = if letter == "A" {
            Direction::Across
        } else {
            Direction::Down
        };
        self.layout
            .entry_labelled(number, direction)
            .unwrap_or_else(|| panic!("no entry {name}"))
    }

    pub(crate) fn write_clue(&mut self, name: &str, text: &str) {
        self.edit_clue_of(self.named(name), |clue| clue.text = text.into());
    }

    pub(crate) fn clue_text(&self, name: &str) -> String {
        self.clue_of(self.named(name))
            .map(|clue| clue.text.plain())
            .unwrap_or_default()
    }

    /// Gives every entry a clue that names its answer.
    pub(crate) fn clued(mut self) -> Self {
        for entry in self.layout.entries().to_vec() {
            let text = format!("Clue for {}", self.answer(entry.cells()));
            self.edit_clue_of(entry, |clue| clue.text = text.as_str().into());
        }
        self
    }
}

fn lattice() -> Crossword {
    Crossword::sketch("BREAD L#A#R EAGLE N#E#S DARTS").clued()
}

#[test]
fn runs_of_one_cell_get_no_number() {
    let crossword = lattice();
    let name = |entry: &Entry| format!("{} {}", entry.number, crossword.answer(entry.cells()));
    let names: Vec<_> = crossword.layout.entries().iter().map(name).collect();
    assert_eq!(
        names,
        [
            "1 BREAD", "4 EAGLE", "5 DARTS", "1 BLEND", "2 EAGER", "3 DRESS"
        ]
    );
}

#[test]
fn a_block_and_its_removal_bring_back_every_clue() {
    let start = lattice();
    for pos in start.layout.open_cells() {
        let mut crossword = start.clone();
        crossword.set_kind([pos], CellKind::Block, Symmetry::HalfTurn);
        assert!(!crossword.clues.tray.is_empty());
        crossword.set_kind([pos], CellKind::Open, Symmetry::HalfTurn);
        assert_eq!(crossword.clues, start.clues, "{pos:?}");
    }
}

#[test]
fn a_clue_returns_when_the_grid_grows_back() {
    let mut crossword = Crossword::sketch("... ... ...");
    crossword.write_clue("5A", "Last");
    crossword.write_clue("1A", "Not 5-Across");
    let before = crossword.clone();
    crossword.resize(2, 3).unwrap();
    assert_eq!(crossword.clues.tray.len(), 1);
    crossword.resize(3, 3).unwrap();
    assert_eq!(crossword, before);
}

#[test]
fn a_reference_returns_with_a_deleted_row() {
    let mut crossword = Crossword::sketch("BAT ORE WED");
    crossword.write_clue("5A", "Marry");
    crossword.write_clue("1A", "Not 5-Across");
    crossword.delete_line(Direction::Across, 2).unwrap();
    crossword.insert_line(Direction::Across, 2).unwrap();
    let letters = Letter::spell("WED").into_iter().enumerate();
    crossword.set_letters(letters.map(|(col, letter)| (Pos::new(2, col), letter)));

    let clue = crossword.clue_of(crossword.named("1A")).unwrap();
    let references = clue.cross_references(crossword.layout());
    assert_eq!(references[0].entry, Some(crossword.named("5A")));
}
