"""What the benchmarks share. Times are CPU seconds, the best of several runs."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
DATA = SOURCE / "tests" / "data"
BUILD = Path(os.environ.get("WYVERN_BUILD", SOURCE / "build"))
WYVERN = BUILD / "wyvern"


@dataclass
class Cost:
    cpu: float  # seconds, user and system
    wall: float  # seconds
    output: str


def run_once(command, statuses=(0,), **options):
    """Runs a command, which must end with one of `statuses`."""
    start = time.perf_counter()
    with subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True, errors="replace",
                          **options) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in statuses:
        sys.exit(f"{command[0]} failed with status {process.returncode}:\n{output}")
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - start, output)


def best_of(repeats, command, **options):
    return min((run_once(command, **options) for _ in range(repeats)), key=lambda cost: cost.cpu)


def peak_megabytes(command, **options):
    """Through GNU time, because a child of Python starts with Python's own peak."""
    return int(run_once(["time", "-f", "%M", *command], **options).output.split()[-1]) / 1024


def print_table(header, rows):
    """In Markdown, ready for docs/performance.md."""
    cells = [[str(cell) for cell in row] for row in [header, *rows]]
    widths = [max(map(len, column)) for column in zip(*cells)]
    cells.insert(1, ["-" * width for width in widths])
    for row in cells:
        print("| " + " | ".join(cell.ljust(width) for cell, width in zip(row, widths)) + " |")
    print()
