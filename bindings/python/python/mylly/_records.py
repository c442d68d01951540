"""Reading files of games."""

from __future__ import annotations

import os
import warnings
from typing import IO, Literal

from . import _mylly


def read_games(
    source: str | os.PathLike[str] | IO[bytes] | IO[str],
    rules: str | None = None,
    *,
    errors: Literal["raise", "skip"] = "raise",
) -> list[_mylly.Record]:
    """The games of a path or an open file, in any format that `mylly convert` reads.

    `rules` are for games that name none. A game that cannot be read raises ValueError, or with
    `errors="skip"` is left out with a warning. Text that is skipped gets a warning too.
    """
    if errors not in ("raise", "skip"):
        raise ValueError(f"errors is 'raise' or 'skip', not {errors!r}")
    data: str | bytes
    if isinstance(source, (str, os.PathLike)):
        with open(source, "rb") as file:
            name, data = os.fspath(source), file.read()
    elif hasattr(source, "read"):
        name, data = getattr(source, "name", "the file"), source.read()
    else:
        raise TypeError(f"source must be a path or an open file, not {type(source).__name__}")
    try:
        records, faults, notes = _mylly.read_games(data.encode() if isinstance(data, str) else data, rules)
    except OSError as why:
        raise ValueError(f"{name}: {why}") from None
    if faults and errors == "raise":
        raise ValueError(f"{name}, {faults[0]}")
    for remark in notes + faults:
        warnings.warn(f"{name}, {remark}", RuntimeWarning, stacklevel=2)
    if not records and not faults:
        raise ValueError(f"{name} holds no game")
    return records
