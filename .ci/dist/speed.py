"""Prints how many times as fast one mylly searches as another."""

import statistics
import subprocess
import sys

ROUNDS = 30


def speed(program: str) -> int:
    return int(subprocess.check_output([program, "bench"], text=True).split()[-2])


def main() -> None:
    first, second = sys.argv[1:]
    ratios = []
    for _ in range(ROUNDS):
        # In this order, a machine that grows steadily faster favours neither.
        before, *between, after = map(speed, [first, second, second, first])
        ratios.append((before + after) / sum(between))
    low, median, high = statistics.quantiles(ratios)
    print(f"{median:.3f} times as fast; half of the {ROUNDS} rounds are within {low:.3f} and {high:.3f}")


if __name__ == "__main__":
    main()
