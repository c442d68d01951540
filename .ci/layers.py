#!/usr/bin/env python3
"""Checks that the imports within each crate point one way. Run it from the workspace's root.

Test code is left out. A name counts for the file that defines it, whichever `mod.rs` passes it on.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ModulePath = tuple[str, ...]

COMMENT_OR_LITERAL = re.compile(
    r"""//[^\n]*|/\*.*?\*/|\bb?r(\#*)".*?"\1|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'""",
    re.DOTALL,
)
# rustfmt closes an item in the column in which it began.
TEST_ITEM = re.compile(
    r"^( *)#\[cfg\((?:all\()?test\b.*\n(?:\1#.*\n)*(?:.*[;,}]\n|(?:.*\n)+?\1[})\]];?\n)",
    re.MULTILINE,
)
USE = re.compile(r"\b(pub(?:\([^)]*\))? )?use ([^;]+);")


@dataclass
class Module:
    file: Path
    imports: dict[str, ModulePath]
    """Each name that a `use` brings in, and its path as written."""
    mentions: list[ModulePath]
    """The paths that the file needs for itself, as written."""


def leaves(tree: str) -> Iterator[tuple[str, ModulePath]]:
    """`a::{b, c as d}` gives `b` for `a::b`, and `d` for `a::c`."""
    while group := re.search(r"([\w:]*)\{([^{}]*)\}", tree):
        items = [group[1] + item.strip() for item in group[2].split(",") if item.strip()]
        tree = tree[: group.start()] + ",".join(items) + tree[group.end() :]
    for item in tree.split(","):
        written, _, alias = item.strip().partition(" as ")
        path = tuple(written.removesuffix("::self").split("::"))
        yield alias or path[-1], path


def read(file: Path) -> Module:
    code = TEST_ITEM.sub("", COMMENT_OR_LITERAL.sub("", file.read_text("utf-8")))
    body = re.sub(r"pub\(in [\w:]+\)", "", USE.sub("", code))
    mentions = [tuple(path.split("::")) for path in re.findall(r"\w+(?:::\w+)+", body)]
    words = set(re.findall(r"\w+", re.sub(r"\bmod \w+;", "", body)))
    imports = {}
    for exported, tree in USE.findall(code):
        for name, path in leaves(tree):
            imports[name] = path
            if not exported or name in words:
                mentions.append(path)
    return Module(file, imports, mentions)


def read_all(source: Path) -> dict[ModulePath, Module]:
    modules = {}
    for file in sorted(source.rglob("*.rs")):
        parts = file.relative_to(source).with_suffix("").parts
        if parts != ("main",) and not {"tests", "testing"} & set(parts):
            modules[parts[:-1] if parts[-1] in ("mod", "lib") else parts] = read(file)
    return modules


def home(
    modules: dict[ModulePath, Module], at: ModulePath, path: ModulePath
) -> ModulePath | None:
    """The module that defines what `path` names in `at`; `None` for another crate's."""
    for index, name in enumerate(path):
        imported = modules[at].imports.get(name)
        if name in ("crate", "super", "self"):
            at = {"crate": (), "super": at[:-1], "self": at}[name]
        elif (*at, name) in modules:
            at = (*at, name)
        elif imported and imported[0] != name:
            return home(modules, at, imported + path[index + 1 :])
        else:
            return at if index else None
    return at


def reachable(uses: dict[ModulePath, set[ModulePath]], start: ModulePath) -> set[ModulePath]:
    found: set[ModulePath] = set()
    waiting = [start]
    while waiting:
        new = uses[waiting.pop()] - found
        found |= new
        waiting.extend(new)
    return found


def faults(modules: dict[ModulePath, Module]) -> Iterator[str]:
    uses = {}
    for at, module in modules.items():
        homes = {home(modules, at, path) for path in module.mentions}
        uses[at] = {used for used in homes if used is not None and used != at}
        for used in sorted(uses[at]):
            if used[:1] == ("cli",) and at[:1] != ("cli",):
                yield f"{module.file} may not use {modules[used].file}"
    reach = {at: reachable(uses, at) for at in modules}
    circles = {frozenset(other for other in reach[at] if at in reach[other]) for at in modules}
    for circle in sorted(sorted(circle) for circle in circles if circle):
        yield "these files import each other in a circle:"
        for at in circle:
            names = (str(modules[used].file) for used in circle if used in uses[at])
            yield f"  {modules[at].file} -> {', '.join(names)}"


def main() -> None:
    sources = [Path("src"), *sorted(Path().glob("crates/*/src")), *sorted(Path().glob("bindings/*/src"))]
    found = [fault for source in sources for fault in faults(read_all(source))]
    sys.exit("\n".join(found) or (None if len(sources) > 1 else "there are no crates here"))


if __name__ == "__main__":
    main()
