"""The `mylly` command. The program is inside the extension, so the data ships once."""

import signal
import sys

from ._mylly import run_program


def main() -> None:
    # Python's handler only sets a flag, which the program would never look at.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(run_program(["mylly", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
