"""Prints Flare's own AI and Ringmaster side by side. scripts/flare runs it in build/flare."""

import argparse
import sys
from pathlib import Path

import alone
import picture
import scenes


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev flare", epilog="--play plays the game instead.")
    parser.add_argument("--daemon", required=True, help=argparse.SUPPRESS)
    parser.add_argument("--seeds", type=int, default=3, help="for each fight (default: 3)")
    parser.add_argument("--only", default="", metavar="TEXT", help="types whose names hold this")
    options = parser.parse_args()
    names = [name for name in alone.attacking_types() if options.only in name]
    if not names:
        parser.error(f"no attacking type has '{options.only}' in its name")
    if options.seeds < 1:
        parser.error("--seeds must be at least 1")
    seeds = range(1, options.seeds + 1)

    if not options.only:
        scenes.print_table(seeds, options.daemon)
        picture.draw(Path("flare.svg"), options.daemon)
        print("\nThe picture is build/flare/flare.svg\n", flush=True)
    print(f"Playing {len(names)} types alone", file=sys.stderr)
    rows = alone.measure(names, seeds, options.daemon)
    print("Each pair is Flare's AI / Ringmaster, in 120 s.\n")
    alone.print_table(rows, len(seeds))
    print()
    alone.print_shortfalls(rows)


if __name__ == "__main__":
    main()
