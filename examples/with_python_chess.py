"""Drives mylly through python-chess, whose `play` and `analyse` know only chess positions."""

from chess.engine import BaseCommand, Protocol, SimpleEngine


class Search(BaseCommand[str]):
    """Sends a position and a `go`, and gives the best move."""

    def __init__(self, protocol: Protocol, moves: str, limits: str) -> None:
        super().__init__(protocol)
        self.protocol = protocol
        self.lines = [f"position startpos moves {moves}", f"go {limits}"]

    def start(self) -> None:
        for line in self.lines:
            self.protocol.send_line(line)

    def line_received(self, line: str) -> None:
        if line.startswith("bestmove "):
            self.result.set_result(line.split()[1])
            self.set_finished()


with SimpleEngine.popen_uci("mylly") as engine:
    engine.configure({"Hash": 32})
    engine.ping()
    move = engine.communicate(lambda protocol: Search(protocol, "a7 b6 d7 d6", "depth 6"))
    print(engine.id["name"], "plays", move)
