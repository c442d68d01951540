#!/usr/bin/env python3
"""Builds an archive and a wheel for each target into target/dist/, and writes their checksums.

The first target must be this machine's, since its program prints the man page and the completions.
`.ci/release` installs the tools. On a Mac, Rust and those of requirements.txt are enough.
"""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import notices

ROOT = Path(__file__).resolve().parents[2]
DIST, WORK = ROOT / "target/dist", ROOT / "target/ci/release"
VERSION = tomllib.loads((ROOT / "Cargo.toml").read_text())["workspace"]["package"]["version"]
WINDOWS = "x86_64-pc-windows-gnu"
SYSTEMS = {
    "x86_64-unknown-linux-gnu": "linux-x86_64",
    "aarch64-unknown-linux-gnu": "linux-aarch64",
    WINDOWS: "windows-x86_64",
    "aarch64-apple-darwin": "macos-aarch64",
}
FLAGS = ["--release", "--locked", "--quiet"]
MANUAL = ["ARCHITECTURE.md", "CHANGELOG.md", "LICENSE", "README.md", "protocol.md", "docs", "examples"]
COMPLETIONS = {"bash": "mylly.bash", "zsh": "_mylly", "fish": "mylly.fish", "powershell": "_mylly.ps1"}


def run(*command: str | Path, env: dict[str, str] | None = None) -> None:
    if subprocess.run(command, env=env, check=False).returncode:
        sys.exit(f"error: this has failed: {' '.join(map(str, command))}")


def environment(target: str, part: str) -> dict[str, str]:
    # A panic's message names its source file, which must not tell where the release was built.
    cargo = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo"))
    flags = [f"--remap-path-prefix={ROOT}=mylly", f"--remap-path-prefix={cargo}=cargo"]
    env = os.environ | {
        # Each build has a folder of its own, so that they run side by side.
        "CARGO_TARGET_DIR": str(WORK / target / part),
        "CARGO_ENCODED_RUSTFLAGS": "\x1f".join(flags),
        "CARGO_PROFILE_RELEASE_STRIP": "symbols",
    }
    if target == WINDOWS:
        # conda-forge has no standard library for this target, so it is built from its source.
        env |= {"RUSTC_BOOTSTRAP": "1", "CARGO_UNSTABLE_BUILD_STD": "std,panic_unwind"}
    return env


def compile_program(target: str) -> None:
    # Zig links against an old C library, whichever this machine has.
    verb, suffix = ("zigbuild", ".2.17") if "linux" in target else ("build", "")
    run("cargo", verb, *FLAGS, "--target", target + suffix, env=environment(target, "program"))


def compile_wheel(target: str) -> None:
    out = WORK / target / "wheel/out"
    shutil.rmtree(out, ignore_errors=True)
    old = ["--zig", "--compatibility", "manylinux2014"] if "linux" in target else []
    run("maturin", "build", *FLAGS, *old, "--target", target, "--out", out, env=environment(target, "wheel"))


def program(target: str) -> Path:
    return WORK / target / "program" / target / "release" / ("mylly.exe" if target == WINDOWS else "mylly")


def pack_archive(target: str, native: Path, scratch: Path) -> None:
    folder = scratch / f"mylly-{VERSION}-{SYSTEMS[target]}"
    notices.write(folder / "licenses", "mylly", target)
    shutil.copy(program(target), folder)
    files = {name: (ROOT / name).read_bytes() for name in notices.output("git", "ls-files", *MANUAL).split()}
    files["man/mylly.1"] = subprocess.check_output([native, "man"])
    for shell, name in COMPLETIONS.items():
        files[f"completions/{name}"] = subprocess.check_output([native, "completions", shell])
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    shutil.make_archive(
        str(DIST / folder.name), "zip" if target == WINDOWS else "gztar", scratch, folder.name
    )


def pack_wheel(target: str, scratch: Path) -> None:
    [wheel] = (WORK / target / "wheel/out").glob("*.whl")
    run("wheel", "unpack", wheel, "--dest", scratch)
    folder = scratch / f"mylly-{VERSION}"
    notices.write(folder / f"{folder.name}.dist-info/licenses/dependencies", "mylly-python", target)
    run("wheel", "pack", folder, "--dest-dir", DIST)


def pack_web() -> None:
    """Packs what `build.js` has staged, with the licences added."""
    for name in ["package", "site"]:
        notices.write(DIST / name / "licenses", "mylly-js", "wasm32-unknown-unknown")
        shutil.copy(ROOT / "LICENSE", DIST / name)
    run("npm", "pack", "--silent", "--pack-destination", DIST, DIST / "package")
    shutil.rmtree(DIST / "package")
    shutil.make_archive(str(DIST / f"mylly-{VERSION}-site"), "zip", DIST, "site")


def write_checksums() -> None:
    files = sorted(path for path in DIST.iterdir() if path.is_file())
    lines = [f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}\n" for path in files]
    (DIST / "SHA256SUMS").write_text("".join(lines))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--web", action="store_true", help="also build the npm package and the site")
    parser.add_argument("targets", nargs="+", choices=SYSTEMS)
    arguments = parser.parse_args()
    targets: list[str] = arguments.targets
    os.chdir(ROOT)
    shutil.rmtree(DIST, ignore_errors=True)
    DIST.mkdir(parents=True)
    run("cargo", "fetch", "--locked")
    # Most of a build is link-time optimisation, which takes one core.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        builds = [pool.submit(job, it) for job in (compile_program, compile_wheel) for it in targets]
        if arguments.web:
            env = os.environ | {"CARGO_TARGET_DIR": str(WORK / "web")}
            builds.append(pool.submit(run, "node", "bindings/js/build.js", env=env))
        for build in builds:
            build.result()
    for target in targets:
        with TemporaryDirectory() as scratch:
            pack_archive(target, program(targets[0]), Path(scratch))
            pack_wheel(target, Path(scratch))
    if arguments.web:
        pack_web()
    write_checksums()


if __name__ == "__main__":
    main()
