"""A typed client for mylly. Run as a script, it plays a short game."""

import json
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self


class EngineError(Exception):
    """The engine refused a command, or ended."""


@dataclass(frozen=True)
class Result:
    """The answer to a search. The score is the mover's, in `cp` or in moves to `mate`."""

    move: str | None
    cp: int | None
    mate: int | None
    pv: list[str]


class Engine:
    """A running mylly. Use it in a `with` statement, which ends the process."""

    def __init__(self, command: Sequence[str] = ("mylly",)) -> None:
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.communicate("quit\n")

    def ask(self, command: str, reply: str = "readyok") -> list[str]:
        """Sends a command, and returns its lines up to the one that starts with `reply`."""
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin and stdout
        if "\n" in command:
            raise ValueError("a command is one line")
        # Some commands have no answer. After `isready` has had its own, any error has come too.
        stdin.write(f"{command}\nisready\n" if reply == "readyok" else f"{command}\n")
        stdin.flush()
        lines: list[str] = []
        while not (lines and lines[-1].startswith(reply)):
            if not (line := stdout.readline()):
                raise EngineError("the engine has ended")
            lines.append(line.rstrip())
        for line in lines:
            if line.startswith("info string error: "):
                raise EngineError(line.removeprefix("info string error: "))
        return lines

    def set_option(self, name: str, value: str | int) -> None:
        self.ask(f"setoption name {name} value {value}")

    def set_position(self, fen: str | None = None, moves: Sequence[str] = ()) -> None:
        start = f"fen {fen}" if fen else "startpos"
        self.ask(" ".join(["position", start, "moves", *moves]))

    def play(self, move: str) -> None:
        self.ask(f"moves {move}")

    def undo(self, turns: int = 1) -> None:
        self.ask(f"undo {turns}")

    def state(self) -> dict[str, Any]:
        """The whole game, as protocol.md describes it."""
        state: dict[str, Any] = json.loads(self.ask("state")[0].removeprefix("state "))
        return state

    def go(self, **limits: int) -> Result:
        """Searches within limits such as `depth=8`, `nodes=5000` or `movetime=100`."""
        if not limits:
            raise ValueError("a search with no limit would never end")
        words = " ".join(f"{name} {value}" for name, value in limits.items())
        *lines, last = self.ask(f"go {words}", "bestmove")
        best_lines = [line.split() for line in lines if " multipv 1 " in line]
        info = best_lines[-1] if best_lines else ["pv"]
        cp, mate = (int(info[info.index(key) + 1]) if key in info else None for key in ("cp", "mate"))
        move = last.split()[1]
        return Result(None if move == "none" else move, cp, mate, info[info.index("pv") + 1 :])


if __name__ == "__main__":
    with Engine() as engine:
        engine.set_position(moves=["d6", "f4"])
        print(engine.go(depth=6))
        while move := engine.go(nodes=500).move:
            engine.play(move)
        game = engine.state()
        print(game["status"], "after", len(game["history"]), "turns")
