"""Start-up, loading symbols and tracing, through the command line.

usage: programs.py [XROAR]
"""

import os
import sys
import tempfile
from pathlib import Path

from measure import DATA, WYVERN, best_of, peak_megabytes, print_table

SAMPLE = DATA / "formats" / "sample-decb.bin"
REPEATS = 5
TRACED_SECONDS = 4
LINES = {
    "lwasm map": "Symbol: name_{n} (game.bin) = {address:04X}\n",
    "asm6809 symbols": "name_{n}\tequ\t{address}\n",
    "lwasm listing": "{address:04X} 8604             (         game.asm):{n:05}         name_{n} lda #4\n",
    "asm6809 listing": "{address:04X} 8604             name_{n} lda #4\n",
}


def milliseconds(command):
    return best_of(REPEATS, command).cpu * 1000


def start_up():
    rows = [
        ("--version", ["--version"]),
        ("A binary, to its return", ["run", "--headless", SAMPLE]),
        ("Its source, to its return", ["run", "--headless", DATA / "formats" / "sample.asm"]),
        ("The demo's first field", ["run", "--headless", "--frames", 1]),
    ]
    print_table(["Start-up", "ms"], [(name, f"{milliseconds([WYVERN, *words]):.1f}") for name, words in rows])


def symbols(folder):
    # A listing is only taken if the program has its bytes.
    program = folder / "game.bin"
    program.write_bytes(b"\x00\x60\x00\x10\x00" + b"\x86\x04" * 0x3000 + b"\xff\x00\x00\x10\x00")
    base = milliseconds([WYVERN, "info", program])
    rows = []
    for name, line in LINES.items():
        times = []
        for count in (10_000, 100_000, 1_000_000):
            path = folder / "symbols"
            path.write_text("".join(line.format(n=n, address=0x1000 + n * 14 % 0x6000)
                                    for n in range(count)))
            command = [WYVERN, "info", program, "--symbols", path]
            times.append(f"{milliseconds(command) - base:.1f}")
        rows.append([name, *times, f"{peak_megabytes(command):.0f}"])
    print_table(["Symbols, ms past start-up", "10,000", "100,000", "1,000,000", "Peak MB"], rows)


def trace(xroar):
    rom = DATA / "bench" / "game.rom"
    ours = milliseconds([WYVERN, "run", "--headless", "--rom", rom, "--frames", 50 * TRACED_SECONDS,
                         "--trace", os.devnull])
    rows = [["wyvern", f"{ours:.0f}", 1]]
    if xroar:
        theirs = milliseconds(["sh", "-c", '"$@" >/dev/null', "sh", xroar, "-ui", "null", "-ao", "null",
                               "-no-ratelimit", "-machine", "dragon32", "-no-machine-cart", "-extbas",
                               rom, "-trace", "-trace-timing", "-timeout", TRACED_SECONDS])
        rows.append(["XRoar", f"{theirs:.0f}", f"{theirs / ours:.1f}"])
    print_table([f"Tracing {TRACED_SECONDS} s of game.rom", "ms", "Ratio"], rows)


def main():
    start_up()
    with tempfile.TemporaryDirectory() as folder:
        symbols(Path(folder))
    trace(sys.argv[1] if len(sys.argv) > 1 else None)


if __name__ == "__main__":
    main()
