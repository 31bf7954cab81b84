#!/usr/bin/env python3
"""Keep po/ in step with the sources.

usage: translations.py update   rewrite POTFILES and the template, and merge it into each language
       translations.py check    fail if they are out of date, or a translation is missing or unsound

Debian 12's xgettext reads Rust as C and loses strings, so the calls of our three macros are
rewritten as C for it first.
"""

import ast
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PO = ROOT / "po"
TEMPLATE = PO / "puzzlestack.pot"

LITERAL = r'"(?:[^"\\]|\\.)*"'
CALL = re.compile(
    rf"\b(?:tr|translatable)!\(\s*(?P<text>{LITERAL})"
    rf"|\btrn!\(\s*(?P<one>{LITERAL})\s*,\s*(?P<many>{LITERAL})",
    re.DOTALL,
)
INLINE_TESTS = re.compile(r"^#\[cfg\(test\)\]\nmod tests \{.*", re.MULTILINE | re.DOTALL)
COMMENT = re.compile(r"^\s*//.*", re.MULTILINE)
PLACEHOLDER = re.compile(r"\{\w+\}")

Message = dict[str, str]


def c_literal(rust: str) -> str:
    joined = re.sub(r"\\\n\s*", "", rust).replace("\n", "\\n")
    return re.sub(r"\\u\{(\w+)\}", lambda code: chr(int(code[1], 16)), joined)


def as_c(rust: str) -> str:
    calls = CALL.finditer(COMMENT.sub("", INLINE_TESTS.sub("", rust)))
    return "".join(
        f"gettext({c_literal(call['text'])});\n"
        if call["text"]
        else f"ngettext({c_literal(call['one'])}, {c_literal(call['many'])}, n);\n"
        for call in calls
    )


def files_with_strings() -> list[str]:
    rust = (path for path in ROOT.glob("src/**/*.rs") if as_c(path.read_text()))
    templates = (path for path in ROOT.glob("src/**/*.ui") if "translatable=" in path.read_text())
    data = [*ROOT.glob("data/*.in"), *ROOT.glob("data/*.gschema.xml")]
    return sorted(str(path.relative_to(ROOT)) for path in [*rust, *templates, *data])


def extract(files: list[str]) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        for name in files:
            copy = Path(scratch, name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            if name.endswith(".rs"):
                copy.write_text(as_c((ROOT / name).read_text()))
            else:
                shutil.copy(ROOT / name, copy)
        options = ["--from-code=UTF-8", "--add-location=file", "--add-comments=Translators", "--no-wrap"]
        header = ["--package-name=puzzlestack", "--copyright-holder=The Puzzle Stack developers"]
        for mode, is_rust in [("--language=C", True), ("--join-existing", False)]:
            chosen = [name for name in files if name.endswith(".rs") == is_rust]
            run("xgettext", *options, *header, mode, "-o", "all.pot", *chosen, cwd=scratch)
        template = Path(scratch, "all.pot").read_text()
    # The date would make every update a change, and a "%" in our text is no C format.
    return re.sub(r'^("POT-Creation-Date: .*|#, c-format)\n', "", template, flags=re.MULTILINE)


def run(*command: str | Path, cwd: str | Path = ROOT) -> str:
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def messages(catalogue: str) -> list[Message]:
    """Each message as its fields by name; `fuzzy` is there if it is so marked."""
    found = []
    for block in catalogue.split("\n\n")[1:]:
        fields = re.findall(rf"^(msg[\w\[\]]+) ((?:{LITERAL}\n?)+)", block, re.MULTILINE)
        message = {name: ast.literal_eval(f"({text})") for name, text in fields}
        if re.search(r"^#,.*fuzzy", block, re.MULTILINE):
            message["fuzzy"] = ""
        if "msgid" in message:
            found.append(message)
    return found


def identities(catalogue: str) -> set[tuple[str, ...]]:
    names = ("msgctxt", "msgid", "msgid_plural")
    return {tuple(message.get(name, "") for name in names) for message in messages(catalogue)}


def fault(message: Message) -> str | None:
    forms = [text for name, text in message.items() if name.startswith("msgstr")]
    if "fuzzy" in message or not all(forms):
        return "is not translated"
    wanted = set(PLACEHOLDER.findall(message.get("msgid_plural", message["msgid"])))
    # A plural form may spell out its number.
    optional = {"{n}"} if len(forms) > 1 else set()
    if any((set(PLACEHOLDER.findall(form)) ^ wanted) - optional for form in forms):
        return "has other placeholders than its original"
    return None


def languages() -> list[Path]:
    return [PO / f"{language}.po" for language in (PO / "LINGUAS").read_text().split()]


def update() -> None:
    files = files_with_strings()
    (PO / "POTFILES").write_text("".join(f"{name}\n" for name in files))
    TEMPLATE.write_text(extract(files))
    for catalogue in languages():
        run("msgmerge", "--quiet", "--no-wrap", "--no-fuzzy-matching", "--no-location", "-o", catalogue, catalogue, TEMPLATE)
        run("msgattrib", "--no-obsolete", "--no-wrap", "-o", catalogue, catalogue)


def check() -> list[str]:
    files = files_with_strings()
    listed = (PO / "POTFILES").read_text().split()
    faults = [f"{name} has strings but is missing from po/POTFILES" for name in files if name not in listed]
    faults += [f"{name} is in po/POTFILES but has no strings" for name in listed if name not in files]
    current = identities(extract(files))
    for catalogue in [TEMPLATE, *languages()]:
        if identities(catalogue.read_text()) != current:
            faults.append(f"po/{catalogue.name} is out of date: run build-aux/translations.py update")
    for catalogue in languages():
        run("msgfmt", "--check-format", "--check-domain", "-o", "/dev/null", catalogue)
        unsound = ((message, fault(message)) for message in messages(catalogue.read_text()))
        faults += [f"po/{catalogue.name}: {message['msgid']!r} {cause}" for message, cause in unsound if cause]
    return faults


def main() -> None:
    if sys.argv[1:] == ["update"]:
        update()
    elif sys.argv[1:] == ["check"]:
        sys.exit("\n".join(check()) or 0)
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main()
