#!/usr/bin/env python3
"""What the window costs under Xvfb: its share of a core, running and paused, and rewind memory.

The share is of the whole wyvern process, with its drawing and its sound thread. The X server's own
work is shown beside it. Needs Linux, for /proc.
"""

import argparse
import re
import sys
import tempfile
import time
from pathlib import Path

from measure import DATA, SOURCE, WYVERN, print_table

sys.path.append(str(SOURCE / "tests" / "window"))
from desktop import Desktop, Window, wait_until  # noqa: E402

# The worst that a guest can do to rewind: at the fast rate, change all its RAM over and over.
CHURN = """
        org     $0000
start   orcc    #$50
        sta     $FFDF
        sta     $FFD9
again   ldu     #$FF00
        addd    #$0101
push    rept    32
        pshu    d,x,y,s
        endr
        cmpu    #$0200
        bhi     push
        bra     again
        end     start
"""


def cpu_seconds(process):
    return sum(int((task / "schedstat").read_text().split()[0])
               for task in Path(f"/proc/{process.pid}/task").iterdir()) / 1e9


def status(process, name):
    return int(re.search(rf"^{name}:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text(), re.M)[1])


def open_window(desktop, folder, *arguments):
    window = Window(desktop, [WYVERN, "run", *arguments], folder)
    window.focus()
    return window


def measure_load(desktop, folder, seconds, arguments):
    window = open_window(desktop, folder, *arguments)
    time.sleep(1)

    def counters():
        return (time.monotonic(), cpu_seconds(window.process), cpu_seconds(desktop.server),
                status(window.process, "voluntary_ctxt_switches"))
    before = counters()
    time.sleep(seconds)
    elapsed, own, server, wakes = (end - start for start, end in zip(before, counters()))
    assert "error" not in window.title(), window.messages()
    window.close()
    return f"{own / elapsed:.2%}", f"{server / elapsed:.2%}", f"{wakes / elapsed:.0f}"


def measure_rewind(desktop, folder, arguments):
    """The growth in peak memory from the start to field 4,000, by when the history is full."""
    window = open_window(desktop, folder, "--paused", *arguments)
    window.wait_for_title("paused")
    before = status(window.process, "VmHWM")
    desktop.xdotool("keydown", "Tab")
    wait_until(lambda: time.sleep(0.2) or int(re.search(r"field (\d+)", window.title())[1]) > 4000,
               "field 4,000")
    desktop.xdotool("keyup", "Tab")
    after = status(window.process, "VmHWM")
    window.close()
    return f"{(after - before) / 1024:.1f}", f"{after / 1024:.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=5, help="for each figure")
    seconds = parser.parse_args().seconds
    usual = ["--size", "1280x780"]
    loads = {
        "The demo, 1280x780": usual,
        "The demo, 1920x1080": ["--size", "1920x1080"],
        "The demo, 3840x2160": ["--size", "3840x2160"],
        "--demo scroll": ["--demo", "scroll", *usual],
        "--demo batched": ["--demo", "batched", *usual],
        "compute.rom, which never waits": ["--rom", DATA / "bench" / "compute.rom", *usual],
        "Paused": ["--paused", *usual],
    }
    histories = {
        "The demo": usual,
        "All 64 KiB changing": ["churn.asm", "--machine", "coco2", *usual],
    }
    desktop = Desktop(3840, 2160)
    try:
        with tempfile.TemporaryDirectory() as folder:
            (Path(folder) / "churn.asm").write_text(CHURN)
            desktop.xdotool("mousemove", 3839, 2159)
            print_table(["Window", "wyvern, of a core", "X server", "Wakes a second"],
                        [[name, *measure_load(desktop, folder, seconds, arguments)]
                         for name, arguments in loads.items()])
            print_table(["Over a minute of rewind", "Growth, MB", "Whole process, MB"],
                        [[name, *measure_rewind(desktop, folder, arguments)]
                         for name, arguments in histories.items()])
    finally:
        desktop.close()


if __name__ == "__main__":
    main()
