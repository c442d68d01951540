"""Tries the files of target/dist/ as a user would, with no Rust and no checkout. `.ci/release` runs it."""

import gzip
import json
import os
import pty
import re
import shutil
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
DIST = ROOT / "target/dist"
SYSTEMS = Path(os.environ["MYLLY_SYSTEMS"])
DRIVE_C = Path(os.environ["WINEPREFIX"]) / "drive_c"
PINNED = (ROOT / "tests/engine/command_line.rs").read_text()
BENCH_NODES = re.search(r'BENCH_NODES: &str = "(\d+)"', PINNED)[1]
PATIENCE = 900

OLD_X86, OLD_ARM = (SYSTEMS / f"glibc/{cpu}-conda-linux-gnu/sysroot" for cpu in ["x86_64", "aarch64"])
# What starts a program of each system. Both kinds of Linux get glibc 2.17.
LAUNCHERS = {
    "linux-x86_64": [OLD_X86 / "lib64/ld-linux-x86-64.so.2", "--library-path", OLD_X86 / "lib64"],
    "linux-aarch64": ["qemu-aarch64", "-L", OLD_ARM],
    "windows-x86_64": ["wine"],
}
PYTHONS = {
    "linux-x86_64": ("linux-64/bin/python", "manylinux2014_x86_64"),
    "linux-aarch64": ("linux-aarch64/bin/python", "manylinux2014_aarch64"),
    "windows-x86_64": ("win-64/python.exe", "win_amd64"),
}
# Every Windows 10 has these, and the sets of functions whose names begin with `api-ms-win-core-`.
WINDOWS_DLLS = """advapi32 bcryptprimitives combase kernel32 msvcrt ntdll ole32 oleaut32 pdh powrprof psapi
shell32 user32 userenv ws2_32""".split()


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release") / "Mühle ä"
    for system in LAUNCHERS:
        shutil.unpack_archive(one(DIST, f"mylly-*-{system}.*"), folder / system)
    return {system: one(folder / system, "*") for system in LAUNCHERS}


@pytest.fixture(autouse=True)
def work_in_an_empty_folder(tmp_path, monkeypatch):
    (tmp_path / "pöytä ä").mkdir()
    monkeypatch.chdir(tmp_path / "pöytä ä")


def one(folder, pattern):
    [found] = folder.glob(pattern)
    return found


def bare_environment():
    kept = {name: os.environ[name] for name in ["WINEPREFIX", "WINEDEBUG", "LC_ALL"]}
    return kept | {"PATH": "/usr/bin:/bin", "HOME": os.getcwd()}


def run(*command, env=None, stdin=""):
    env = env or bare_environment()
    ran = subprocess.run(command, env=env, input=stdin, capture_output=True, text=True, timeout=PATIENCE)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def program(unpacked, system):
    return one(unpacked[system], "mylly*")


def mylly(unpacked, system):
    return [*LAUNCHERS[system], program(unpacked, system)]


def nodes(bench_output):
    return bench_output.splitlines()[-1].split()[0]


def test_every_file_has_its_checksum():
    subprocess.run(["sha256sum", "--check", "--strict", "SHA256SUMS"], cwd=DIST, check=True)
    listed = (DIST / "SHA256SUMS").read_text().split()[1::2]
    assert sorted([*listed, "SHA256SUMS", "site"]) == sorted(os.listdir(DIST))
    assert len(listed) == 2 * len(LAUNCHERS) + 2


def test_no_file_tells_where_it_was_built():
    for archive in DIST.glob("mylly-*"):
        kind = "zip" if archive.suffix in [".zip", ".whl"] else "gztar"
        shutil.unpack_archive(archive, archive.name, kind)
    cargo = os.environ.get("CARGO_HOME", Path.home() / ".cargo")
    places = [f"{place}/".encode() for place in [ROOT, cargo]]
    for path in filter(Path.is_file, Path().rglob("*")):
        content = path.read_bytes()
        content = gzip.decompress(content) if path.suffix == ".bin" else content
        assert not any(place in content for place in places), path


@pytest.mark.parametrize("system", LAUNCHERS)
def test_an_archive_has_licences_a_man_page_and_completions(unpacked, system):
    folder = unpacked[system]
    assert "MIT" in (folder / "LICENSE").read_text()
    crates = (folder / "licenses/crates.txt").read_text()
    assert "\nclap " in crates and "Mozilla Public License" in crates
    assert ("\nwindows-sys " in crates) == system.startswith("windows")
    man = ["man", "--warnings", "--local-file", folder / "man/mylly.1"]
    page = subprocess.run(man, capture_output=True, text=True, check=True)
    assert "MYLLY TABLES VERIFY" in page.stdout and page.stderr == ""
    completing = 'source "$0"; COMP_WORDS=(mylly sol) COMP_CWORD=1; _mylly mylly sol mylly; echo "$COMPREPLY"'
    assert run("bash", "-c", completing, folder / "completions/mylly.bash") == "solve\n"


def test_the_windows_program_needs_only_windows_own_libraries(unpacked):
    headers = run("x86_64-w64-mingw32-objdump", "-p", program(unpacked, "windows-x86_64"))
    needed = {name.lower() for name in re.findall(r"DLL Name: (\S+)\.dll", headers, re.IGNORECASE)}
    assert "kernel32" in needed
    assert {name for name in needed if not name.startswith("api-ms-win-core-")} <= set(WINDOWS_DLLS)


@pytest.mark.parametrize("system", LAUNCHERS)
def test_an_archive_gives_the_bench_count(unpacked, system):
    assert nodes(run(*mylly(unpacked, system), "bench")) == BENCH_NODES


@pytest.mark.parametrize("system", LAUNCHERS)
def test_an_archive_passes_its_own_check(unpacked, system):
    command = mylly(unpacked, system)
    # Within Wine, a program is started with no launcher.
    engine = command[1:] if system.startswith("windows") else command
    # The step that is skipped is for another dialect.
    assert run(*command, "check", "--", *engine).endswith(" 0 failed, 1 skipped\n")


def test_windows_plays_linux_with_no_forfeit(unpacked):
    linux, windows = (program(unpacked, system) for system in ["linux-x86_64", "windows-x86_64"])
    engines = ["--engine", "name=Linux", f"cmd={linux}"]
    engines += ["--engine", "name=Windows", "cmd=wine", f'args="{windows}"']
    flags = ["--games", "200", "--tc", "0.5+0.005", "--concurrency", "2", "--out", "m"]
    print(run(linux, "match", *engines, *flags))
    games = [json.loads(line) for line in Path("m/games.jsonl").read_text().splitlines()]
    assert len(games) == 200
    assert [game for game in games if "forfeit" in game] == []


@pytest.mark.parametrize(
    ("system", "flags"),
    [
        ("windows-x86_64", "--max-men 6"),
        ("windows-x86_64", "--rules lasker --max-men 4 --placing"),
        ("windows-x86_64", "--rules morabaraba --rule Men=5"),
        ("linux-aarch64", "--max-men 4 --placing"),
    ],
)
def test_each_system_solves_the_same_bytes(unpacked, system, flags):
    def solve(system):
        run(*mylly(unpacked, system), "solve", *flags.split(), "--out", system)
        return {path.relative_to(system): path.read_bytes() for path in Path(system).rglob("*.mtb")}

    expected = solve("linux-x86_64")
    assert len(expected) > 10
    assert solve(system) == expected


def test_a_double_click_opens_the_board(unpacked):
    opened = DRIVE_C / "opened.txt"
    opened.unlink(missing_ok=True)
    (DRIVE_C / "browser.bat").write_text("@echo %1 > C:\\opened.txt\n")
    run("wine", "reg", "delete", r"HKCR\http\shell", "/f")
    run("wine", "reg", "add", r"HKCR\http\shell\open\command", "/d", r"cmd /c C:\browser.bat %1", "/f")
    # Like Explorer, `start` gives the program a console of its own.
    click = ["wine", "start", "/unix", program(unpacked, "windows-x86_64")]
    subprocess.run(click, env=bare_environment(), check=True)
    try:
        deadline = time.monotonic() + 60
        while not (opened.exists() and opened.read_text().endswith("\n")):
            assert time.monotonic() < deadline, "no browser was opened"
            time.sleep(0.1)
        address = opened.read_text().strip()
        assert address.startswith("http://127.0.0.1:")
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        assert b"page/main.js" in direct.open(address, timeout=60).read()
    finally:
        run("wine", "taskkill", "/f", "/im", "mylly.exe")


def read_terminal(terminal):
    """Gives nothing once the program has ended, which Linux tells by an error."""
    try:
        return os.read(terminal, 4096)
    except OSError:
        return b""


def at_a_terminal(command, folder, conversation):
    """Waits for each text of the conversation, and then types its answer. Returns the exit status."""
    process, keyboard = pty.fork()
    if process == 0:
        os.chdir(folder)
        os.execvpe(
            "timeout", ["timeout", "--foreground", "--signal=KILL", "60", *command], bare_environment()
        )
    screen = b""
    for awaited, typed in conversation:
        # Wine draws a space as a move of the cursor.
        while awaited not in screen.replace(b"\x1b[1C", b" "):
            shown = read_terminal(keyboard)
            assert shown, screen
            screen += shown
        # Wine takes over the keyboard only when the program begins to read.
        time.sleep(2)
        os.write(keyboard, typed)
    while read_terminal(keyboard):
        pass
    return os.waitstatus_to_exitcode(os.waitpid(process, 0)[1])


@pytest.mark.parametrize("system", ["linux-x86_64", "windows-x86_64"])
def test_at_a_terminal_it_is_the_engine_and_names_the_board(unpacked, system):
    command = ["wine", "cmd", "/c", r".\mylly"] if system.startswith("windows") else ["./mylly"]
    conversation = [(b"mylly gui", b"isready\r"), (b"readyok", b"quit\r")]
    assert at_a_terminal(command, unpacked[system], conversation) == 0


def test_a_dropped_file_that_is_no_game_leaves_its_error_on_the_screen(unpacked):
    # Wine gives a program that it starts at a terminal a console of its own, as Explorer does.
    command = [*mylly(unpacked, "windows-x86_64"), r"C:\no such.pgn"]
    assert at_a_terminal(command, ".", [(b"no game to show", b" "), (b"Press Enter", b"\r")]) == 1


def test_ctrl_c_under_windows_costs_nobody_a_game(unpacked):
    windows = mylly(unpacked, "windows-x86_64")
    engines = ["--engine", "name=A", "--engine", "name=B", "--each", f"cmd={windows[1]}"]
    command = [*windows, "match", *engines, "--games", "1000", "--nodes", "20000", "--out", "m"]
    assert at_a_terminal(command, ".", [(b"/1000", b"\x03")]) == 130
    assert "forfeit" not in Path("m/games.jsonl").read_text()


@pytest.mark.parametrize("system", LAUNCHERS)
def test_a_wheel_runs_on_the_oldest_python(system):
    python, platform = PYTHONS[system]
    foreign = ["--platform", platform, "--python-version", "3.10", "--only-binary", ":all:", "--no-compile"]
    wheel = one(DIST, f"*{platform}*.whl")
    # Later releases of NumPy call a function that Wine 8 lacks.
    run(sys.executable, "-m", "pip", "install", *foreign, "--target", ".", wheel, "numpy<2", env=os.environ)
    assert "\npyo3 " in one(Path(), "mylly-*.dist-info/licenses/dependencies/crates.txt").read_text()
    # This Python itself crashes if the old loader is run by hand. maturin has checked the wheel's symbols.
    python = [*([] if system == "linux-x86_64" else LAUNCHERS[system]), SYSTEMS / python]
    assert nodes(run(*python, "-m", "mylly", "bench")) == BENCH_NODES
    script = (
        "import mylly; e = mylly.VectorEnv(8); e.step(e.random_actions()); print(mylly.Oracle().values(e))"
    )
    assert run(*python, "-c", script).strip() == "[0. 0. 0. 0. 0. 0. 0. 0.]"


def test_the_npm_package_gives_the_bench_count():
    run("npm", "install", "--no-audit", "--prefix", ".", one(DIST, "*.tgz"), env=os.environ)
    assert "\nserde " in Path("node_modules/mylly/licenses/crates.txt").read_text()
    assert nodes(run(shutil.which("node"), "node_modules/.bin/mylly", stdin="bench\n")) == BENCH_NODES


def test_the_site_has_the_files_that_its_page_names():
    shutil.unpack_archive(one(DIST, "*-site.zip"))
    named = re.findall(r'="(release-[^"]+)"', Path("site/index.html").read_text())
    assert named and all(Path("site", name).is_file() for name in [*named, "licenses/crates.txt"])


def test_publishing_attaches_every_file_but_only_to_its_own_tag():
    Path("gh").write_text('#!/bin/sh\nprintf "%s\\n" "$@"\n')
    Path("gh").chmod(0o755)
    env = bare_environment() | {"PATH": f"{os.getcwd()}:/usr/bin:/bin"}
    version = one(DIST, "*.tgz").name.removeprefix("mylly-").removesuffix(".tgz")
    given = run(ROOT / ".ci/publish", f"v{version}", DIST, env=env).splitlines()
    assert {Path(word).name for word in given} >= set(os.listdir(DIST)) - {"site"}
    refused = subprocess.run([ROOT / ".ci/publish", "v0.0.0", DIST], env=env, capture_output=True, text=True)
    assert (refused.returncode, refused.stdout) == (1, "") and version in refused.stderr
