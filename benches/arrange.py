#!/usr/bin/env python3
"""Measure `puzzlestack arrange` on seeded word lists, beside genxword if that is installed.

Usage: benches/arrange.py [PROGRAM], where PROGRAM defaults to target/release/puzzlestack.
Both programs' grids are measured by the same code. Exits with 1 if a target is missed.
"""

import gzip
import importlib
import json
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import mean

ROOT = Path(__file__).resolve().parent.parent
ORDINARY_SCORE = 56
BLANK = "-"

Arranger = Callable[[list[str], int], list[str]]
"""Takes words and a seed, and gives the rows of a grid."""


@dataclass
class Result:
    """One list as one program laid it out."""

    words: int
    placed: int
    strays: int
    crossings: int
    holes: int
    fill: float
    seconds: float


def ordinary_words() -> list[str]:
    """Return the built-in list's common words of 3 to 12 letters."""
    text = gzip.decompress((ROOT / "data/words/english.dict.gz").read_bytes()).decode()
    scored = re.findall(r"^([a-z]{3,12});(\d+)$", text, re.MULTILINE)
    return sorted(
        word.upper() for word, score in scored if int(score) >= ORDINARY_SCORE
    )


def puzzlestack(program: str, words: list[str], seed: int) -> list[str]:
    """Run the whole command, so that starting up and writing the file count too."""
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "words.txt"), Path(folder, "out.ipuz")
        source.write_text("".join(f"{word}\tA clue\n" for word in words))
        command = [
            program,
            "arrange",
            str(source),
            "-o",
            str(target),
            "--seed",
            str(seed),
        ]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=False)
        solution = json.loads(target.read_text())["solution"]
    return ["".join(c if c and c.isalpha() else BLANK for c in row) for row in solution]


def genxword(words: list[str], seed: int) -> list[str]:
    """Follow `genxword --auto`, which grows its grid until 90% of the words are placed."""
    control = importlib.import_module("genxword.control")
    random.seed(seed)
    setup = control.Genxword(auto=True)
    setup.wlist([f"{word} A clue" for word in words], len(words))
    setup.grid_size()
    for side in range(setup.nrow, setup.nrow + 12, 2):
        layout = control.Crossword(side, side, BLANK, setup.wordlist)
        layout.compute_crossword()
        if len(layout.best_wordlist) >= 0.9 * len(words):
            break
    return ["".join(row) for row in layout.best_grid]


def measure(arranger: Arranger, words: list[str], seed: int) -> Result:
    """Arrange one list, and read the result off the grid."""
    start = time.perf_counter()
    rows = arranger(words, seed)
    seconds = time.perf_counter() - start
    columns = ["".join(column) for column in zip(*rows, strict=True)]
    runs = re.findall(r"[A-Z]{2,}", " ".join(rows + columns))
    letters = sum(cell != BLANK for row in rows for cell in row)

    def is_hole(row: int, col: int) -> bool:
        across, down = rows[row][col - 1 : col + 2], columns[col][row - 1 : row + 2]
        return all(re.fullmatch(f"[A-Z]{BLANK}[A-Z]", line) for line in (across, down))

    def extent(lines: list[str]) -> int:
        used = [index for index, line in enumerate(lines) if line.strip(BLANK)]
        return used[-1] - used[0] + 1

    return Result(
        words=len(words),
        placed=len(set(runs) & set(words)),
        strays=sum(run not in words for run in runs),
        crossings=sum(map(len, runs)) - letters,
        holes=sum(
            is_hole(r, c) for r in range(1, len(rows)) for c in range(1, len(columns))
        ),
        fill=letters / (extent(rows) * extent(columns)),
        seconds=seconds,
    )


def report(label: str, name: str, results: list[Result]) -> None:
    """Print one row of the table."""
    cells = [
        label,
        name,
        f"{sum(r.placed == r.words for r in results)} of {len(results)}",
        f"{sum(r.placed for r in results) / sum(r.words for r in results):.1%}",
        f"{mean(r.fill for r in results):.1%}",
        f"{mean(r.crossings / r.placed for r in results):.2f}",
        f"{mean(r.holes for r in results):.1f}",
        f"{mean(r.seconds for r in results):.2f} s",
        f"{max(r.seconds for r in results):.2f} s",
    ]
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> int:
    """Print the table, and tell whether the targets are met."""
    program = (
        sys.argv[1] if len(sys.argv) > 1 else str(ROOT / "target/release/puzzlestack")
    )
    arrangers: dict[str, Arranger] = {"Puzzle Stack": partial(puzzlestack, program)}
    try:
        importlib.import_module("genxword.control")
        arrangers["genxword"] = genxword
    except ImportError as error:
        print(f"warning: no comparison with genxword: {error}", file=sys.stderr)

    pool, draw = ordinary_words(), random.Random(1)
    series = {"20 to 30": [draw.sample(pool, draw.randint(20, 30)) for _ in range(50)]}
    series["300"] = [draw.sample(pool, 300) for _ in range(3)]

    print(
        "| Words | Program | Lists complete | Words placed | Fill | Crossings a word | Holes | Mean | Slowest |"
    )
    print("|---|---|---|---|---|---|---|---|---|")
    results = {}
    for label, lists in series.items():
        for name, arranger in arrangers.items():
            results[label, name] = [
                measure(arranger, words, n) for n, words in enumerate(lists)
            ]
            report(label, name, results[label, name])

    ours = results["20 to 30", "Puzzle Stack"]
    targets = {
        "every word placed in 49 lists": sum(r.placed == r.words for r in ours) >= 49,
        "each list in under a second": all(r.seconds < 1 for r in ours),
        "35% fill on average": mean(r.fill for r in ours) >= 0.35,
        "no stray run": not any(r.strays for r in ours),
    }
    for target, met in targets.items():
        print(f"{'met' if met else 'MISSED'}: {target}")
    return 0 if all(targets.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
