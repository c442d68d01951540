"""Prints how many times as fast one mylly searches as another, and fails if it is clearly the slower."""

import statistics
import subprocess
import sys

ROUNDS = 30
# A busy machine can make either program seem this much the slower.
FLOOR = 0.95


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
    if median < FLOOR:
        sys.exit(f"error: {first} is slower than {second}")


if __name__ == "__main__":
    main()
