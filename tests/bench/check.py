#!/usr/bin/env python3
"""What `wyvern check` costs beside a plain run. The goal is 4 times at the most."""

import argparse
import shlex
import tempfile
from pathlib import Path

from measure import DATA, WYVERN, print_table, run_once
from machine import AWKWARD_WORKLOADS, OWN_WORKLOADS, further_workloads
from profiler import WORKLOADS
from profiler_shapes import banked_options

FIELDS = 10000
DEMOS = ("shooter", "scroll", "zones", "beam")


def row(name, options, repeats):
    """Taking turns spreads the host's noise over both."""
    options = [*options, "--frames", FIELDS]
    costs = [(run_once([WYVERN, "run", "--headless", *options]).cpu,
              run_once([WYVERN, "check", *options], statuses=(0, 1)).cpu) for _ in range(repeats)]
    plain, checked = map(min, zip(*costs))
    return name, f"{plain:.3f}", f"{checked / plain:.2f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("programs", nargs="*", help="more to time, each with its options")
    chosen = parser.parse_args()
    cases = [(name, ["--rom", DATA / "bench" / f"{name}.rom"]) for name in WORKLOADS]
    cases += [(f"the {name} demo", ["--demo", name]) for name in DEMOS]
    cases += [(shlex.split(words)[0], shlex.split(words)) for words in chosen.programs]
    with tempfile.TemporaryDirectory() as folder:
        roms = [rom for sources in (OWN_WORKLOADS, AWKWARD_WORKLOADS)
                for rom in further_workloads(sources, Path(folder))]
        cases += [(rom.stem, ["--rom", rom]) for rom in roms]
        cases.append(("banks", banked_options(Path(folder))))
        print_table([f"{FIELDS} fields", "Plain run, s", "Check, times that"],
                    (row(name, options, chosen.repeats) for name, options in cases))


if __name__ == "__main__":
    main()
