"""Signals, threads, forks, and the command."""

import _thread
import functools
import multiprocessing
import re
import signal
import subprocess
import sys
import sysconfig
import threading
import urllib.request
from pathlib import Path

import mylly
import pytest

COMMAND = Path(sysconfig.get_path("scripts")) / "mylly"


@pytest.fixture
def ctrl_c_soon():
    """The timer can only fire during a call if that call has released the GIL."""
    old = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.3, _thread.interrupt_main)
    timer.start()
    yield
    timer.cancel()
    signal.signal(signal.SIGINT, old)


def test_ctrl_c_stops_a_search_and_the_engine_goes_on(ctrl_c_soon):
    engine = mylly.Engine()
    with pytest.raises(KeyboardInterrupt):
        engine.search(mylly.Game("dooz"), seconds=3600)
    assert engine.search(mylly.Game(), depth=1).best_move


def test_ctrl_c_stops_an_evaluation(ctrl_c_soon):
    with pytest.raises(KeyboardInterrupt):
        mylly.evaluate(lambda _, masks: masks, "dooz", positions=1_000_000)


def test_ctrl_c_stops_the_openings_of_a_batch(ctrl_c_soon):
    batches = []
    with pytest.raises(KeyboardInterrupt):
        # Python looks for a signal only after `extend`, which would by then hold a finished batch.
        batches.extend(map(functools.partial(mylly.VectorEnv, rules="dooz", opening=100), [200_000]))
    assert not batches


def test_ctrl_c_stops_a_solve_and_frees_its_folder(ctrl_c_soon, tmp_path):
    with pytest.raises(KeyboardInterrupt):
        mylly.solve(folder=tmp_path, max_men=7, threads=1, force=True, progress=False)
    assert not (tmp_path / "losses-00-7.mtb").exists()
    assert mylly.solve(folder=tmp_path, max_men=3, progress=False) == tmp_path


def use_everything(engine, oracle, folder):
    mylly.solve(folder=folder, max_men=3, threads=2, progress=False)
    assert engine.search(mylly.Game("dooz"), depth=2).best_move
    assert list(oracle.values(mylly.VectorEnv(2))) == [0, 0]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not fork")
def test_everything_works_after_a_fork(tmp_path):
    shared = (mylly.Engine(options={"Threads": 2}), mylly.Oracle())
    use_everything(*shared, tmp_path / "parent")
    child = multiprocessing.get_context("fork").Process(
        target=use_everything, args=(*shared, tmp_path / "child"), daemon=True
    )
    child.start()
    child.join(120)
    assert child.exitcode == 0


def test_the_command_serves_the_protocol_and_has_its_exit_codes():
    def run(*words, text=""):
        return subprocess.run([COMMAND, *words], input=text, capture_output=True, text=True, check=False)

    assert (
        "bestmove g4-g7x"
        in run(text="position fen WW./.../.../.....W/.../.../BBB w 0 0\ngo depth 2\n").stdout
    )
    assert run("--version").stdout == f"mylly {mylly.__version__}\n"
    assert [run(*words).returncode for words in (["label", "no-such-file"], ["--wrong"])] == [1, 2]


def test_the_command_starts_without_numpy():
    code = "import sys, mylly.__main__; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_command_serves_the_board(tmp_path, monkeypatch):
    for variable in ("HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(variable, str(tmp_path))
    words = [COMMAND, "gui", "--no-browser", "--port", "0"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            address = next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as page:
                assert b"<html" in page.read()
        finally:
            server.terminate()
