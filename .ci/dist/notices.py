"""The licences of what is compiled into a file of the release."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import TypedDict

NAMES = ("LICENSE", "LICENCE", "UNLICENSE", "COPYING", "COPYRIGHT", "NOTICE")
MINGW = Path("/usr/share/doc/mingw-w64-common/copyright")


class Crate(TypedDict):
    name: str
    version: str
    source: str | None
    license: str
    authors: list[str]
    repository: str | None
    manifest_path: str


def output(*command: str) -> str:
    return subprocess.check_output(command, text=True)


def rust_docs() -> Path:
    return Path(output("rustc", "--print", "sysroot").strip()) / "share/doc/rust"


def crates(package: str, target: str) -> list[Crate]:
    """Other people's crates in `package`. A macro's own code is not in what it compiles."""
    chosen = ["--locked", "--all-features"]
    edges = ["--edges", "normal,no-proc-macro", "--prefix", "none"]
    tree = output("cargo", "tree", *chosen, *edges, "--package", package, "--target", target)
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    known: list[Crate] = json.loads(output("cargo", "metadata", *chosen, "--format-version", "1"))["packages"]
    return [it for it in known if it["source"] and (it["name"], f"v{it['version']}") in used]


def texts(crate: Crate) -> list[str]:
    files = sorted(Path(crate["manifest_path"]).parent.iterdir())
    if found := [it.read_text("utf-8") for it in files if it.name.upper().startswith(NAMES)]:
        return found
    # A few crates only name their licence. The Boost licence asks for no text beside a compiled program.
    if "MIT" in crate["license"].replace("/", " OR ").split(" OR "):
        holders = ", ".join(crate["authors"]) or f"the authors of {crate['name']}"
        standard = (rust_docs() / "licenses/MIT.txt").read_text("utf-8")
        return [standard.replace("<year> <copyright holders>", holders)]
    if crate["license"] == "BSL-1.0":
        return []
    raise SystemExit(f"error: the crate {crate['name']} has no text of its licence, {crate['license']}")


def write(folder: Path, package: str, target: str) -> None:
    """Makes `folder`. A text that several crates share is written once, below their names."""
    listed = ["mylly contains these crates, unchanged. Each has its source at crates.io.\n"]
    users: dict[str, list[str]] = {}
    for crate in crates(package, target):
        name = f"{crate['name']} {crate['version']}"
        listed.append(f"{name}: {crate['license']}, {crate['repository'] or 'no repository'}")
        for text in texts(crate):
            users.setdefault(text, []).append(name)
    rule = "=" * 80
    listed += [f"\n{rule}\n{', '.join(names)}\n{rule}\n\n{text}" for text, names in users.items()]
    folder.mkdir(parents=True)
    (folder / "crates.txt").write_text("\n".join(listed), "utf-8")
    shutil.copy(rust_docs() / "COPYRIGHT-library.html", folder / "rust-standard-library.html")
    if target.endswith("windows-gnu"):
        shutil.copy(MINGW, folder / "mingw-w64.txt")
