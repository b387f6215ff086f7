#!/usr/bin/env python3
"""The debugger, beside a plain run. A step back is the slowest of 20, in CPU time."""

from measure import BUILD, DATA, WYVERN, best_of, print_table, run_once

FIELDS = 3800


def headless(program, *options):
    source = ["--demo", program] if isinstance(program, str) else ["--rom", program]
    return best_of(3, [WYVERN, "run", "--headless", "--frames", FIELDS, *source, *options]).cpu


def main():
    columns = {}
    for program in ["shooter", *sorted((DATA / "bench").glob("*.rom"))]:
        runs = [dict(map(str.split, run_once([BUILD / "tests/bench/bench_debugger", program])
                         .output.splitlines())) for _ in range(3)]
        took = {name: min(float(run[name]) for run in runs) for name in runs[0]}
        unhit = headless(program, "--break", "$FEFE", "--watch", "$FEFE")
        columns[getattr(program, "stem", program)] = {
            "Step back, ms": 1000 * took["step_back"],
            "The last 500 instructions, ms": 1000 * took["last_steps"],
            "Running back through the whole past, ms": 1000 * took["run_back"],
            "Running with calls and a past, as in a headless editor / plain":
                took["lean"] / took["plain"],
            "Running with calls, past and last writers / plain": took["debugged"] / took["plain"],
            "Headless `--break` and `--watch`, not hit / plain": unhit / headless(program),
        }
    print_table(["", *columns], [[title, *(f"{column[title]:.1f}" for column in columns.values())]
                                 for title in columns["shooter"]])


if __name__ == "__main__":
    main()
