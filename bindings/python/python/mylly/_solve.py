"""Solving, with a progress bar."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from . import _mylly

if TYPE_CHECKING:
    from pathlib import Path


class _Bar:
    """Redraws one line of standard error, which terminals and notebooks both show in place."""

    WIDTH = 25

    def __init__(self) -> None:
        self.start = time.monotonic()
        self.percent: int | None = None

    def __call__(self, share: float) -> None:
        if int(100 * share) == self.percent:
            return
        self.percent = int(100 * share)
        elapsed = time.monotonic() - self.start
        left = f", about {elapsed * (1 - share) / share:.0f} s left" if 0.01 <= share < 1 else ""
        bar = "#" * int(self.WIDTH * share)
        line = f"solving [{bar:{self.WIDTH}}] {self.percent:3}% in {elapsed:.0f} s{left}"
        print(f"\r{line:75}", end="", file=sys.stderr, flush=True)

    def close(self) -> None:
        if self.percent is not None:
            print(file=sys.stderr)


def solve(
    rules: str = "standard",
    folder: str | os.PathLike[str] | None = None,
    *,
    max_men: int | None = None,
    placing: bool = False,
    threads: int | None = None,
    force: bool = False,
    progress: bool | Callable[[float], object] = True,
) -> Path:
    """Writes the tables for `rules`, as `mylly solve` does, and returns their folder.

    House rules such as "standard Men=4" are solved whole, and most regional games from the end of placing.

    By default that is where `Oracle` and `Engine` look. `max_men` solves only sliding and flying
    with up to so many men a side, and `placing` adds placing to that. `progress` may be a function
    of the share that is done. After Ctrl-C, the next call goes on from the last whole file.
    """
    bar = _Bar()
    report = progress if callable(progress) else bar if progress else lambda _: None
    try:
        return _mylly.solve(rules, folder, max_men, placing, threads, force, report)
    finally:
        bar.close()
