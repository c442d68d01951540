"""A small Nine Men's Morris engine: the standard rules, alpha-beta, and what a match needs of the protocol."""

import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

# In the order of a position's text, in which each three are a line.
POINTS = re.findall("..", "a7d7g7b6d6f6c5d5e5a4b4c4e4f4g4c3d3e3b2d2f2a1d1g1")
RANKS = [POINTS[index : index + 3] for index in range(0, 24, 3)]
BY_FILE = sorted(POINTS)
LINES = RANKS + [BY_FILE[index : index + 3] for index in range(0, 24, 3)]
# For each point, the two other points of each of its lines, and the points one step away.
PARTNERS = {p: [set(line) - {p} for line in LINES if p in line] for p in POINTS}
ROADS = [pair for a, b, c in LINES for pair in ((a, b), (b, a), (b, c), (c, b))]
NEIGHBOURS = {p: {b for a, b in ROADS if a == p} for p in POINTS}
WIN = 10_000


class Position(NamedTuple):
    """Seen from the side to move."""

    own: frozenset[str] = frozenset()
    enemy: frozenset[str] = frozenset()
    own_hand: int = 9
    enemy_hand: int = 9


def in_mill(point: str, men: frozenset[str]) -> bool:
    return any(pair <= men for pair in PARTNERS[point])


def turns(position: Position) -> Iterator[tuple[str, Position]]:
    """Each legal move, with the position that it leads to."""
    own, enemy, hand, enemy_hand = position
    if len(own) + hand < 3:
        return
    empty = [p for p in POINTS if p not in own and p not in enemy]
    for source in [""] if hand else sorted(own):
        for target in empty:
            if source and len(own) > 3 and target not in NEIGHBOURS[source]:
                continue
            men = own - {source} | {target}
            step = f"{source}-{target}" if source else target
            after = Position(enemy, men, enemy_hand, max(hand - 1, 0))
            if enemy and in_mill(target, men):
                for victim in sorted([p for p in enemy if not in_mill(p, enemy)] or enemy):
                    yield f"{step}x{victim}", after._replace(own=enemy - {victim})
            else:
                yield step, after


def evaluate(position: Position, mobility: int) -> int:
    """100 for each man, and `mobility` for each free road."""
    own, enemy, hand, enemy_hand = position
    score = 100 * (len(own) + hand - len(enemy) - enemy_hand)
    taken = own | enemy
    for men, weight in ((own, mobility), (enemy, -mobility)):
        score += weight * sum(len(NEIGHBOURS[man] - taken) for man in men)
    return score


def search(position: Position, depth: int, alpha: int, beta: int, mobility: int) -> tuple[int, str]:
    """The score and the best move."""
    if depth == 0:
        return evaluate(position, mobility), "none"
    best = (-WIN - depth, "none")
    for move, after in turns(position):
        score = -search(after, depth - 1, -beta, -max(alpha, best[0]), mobility)[0]
        if score > best[0]:
            best = (score, move)
        if score >= beta:
            break
    return best


def set_up(words: list[str]) -> Position:
    """Reads what follows `position`."""
    position = Position()
    if words[0] == "fen":
        cells = list(zip(POINTS, words[1].replace("/", ""), strict=True))
        white, black = (frozenset(p for p, cell in cells if cell == side) for side in "WB")
        position = Position(white, black, int(words[3]), int(words[4]))
        if words[2] == "b":
            position = Position(black, white, int(words[4]), int(words[3]))
    for move in words[words.index("moves") + 1 :] if "moves" in words else []:
        position = next(after for text, after in turns(position) if text == move)
    return position


def main() -> None:
    position, mobility = Position(), 0
    for line in sys.stdin:
        match line.split():
            case ["uci"]:
                print("id name Toy\noption name Mobility type spin default 0 min 0 max 100\nuciok")
            case ["isready"]:
                print("readyok")
            case ["setoption", "name", "Mobility", "value", value]:
                mobility = int(value)
            case ["position", *words]:
                position = set_up(words)
            case ["go", *words]:
                # Two plies fit in any time, so it reads no other limit.
                depth = max(int(words[words.index("depth") + 1]), 1) if "depth" in words else 2
                score, move = search(position, depth, -2 * WIN, 2 * WIN, mobility)
                print(f"info depth {depth} score cp {score}\nbestmove {move}")
            case ["quit"]:
                break
        sys.stdout.flush()


if __name__ == "__main__":
    main()
