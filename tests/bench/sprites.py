"""How long the sprite compiler takes, and the cycles that it finds.

usage: sprites.py [SHEET.png WxH MODE]...
"""

import re
import sys
from pathlib import Path

from measure import DATA, WYVERN, best_of, print_table


def main():
    sheets = [(DATA / "sprites" / "sheet.png", "12x12", "128x96"),
              (DATA / "art" / "mono.png", "16x16", "256x192"),
              *zip(sys.argv[1::3], sys.argv[2::3], sys.argv[3::3])]
    rows = []
    for sheet, size, mode in sheets:
        cost = best_of(5, [WYVERN, "sprite", sheet, "--size", size, "--mode", mode, "-o", "-"])
        cycles = [int(count) for count in re.findall(r"^; cycles: +(\d+)", cost.output, re.M)]
        rows.append([Path(sheet).name, size, len(cycles), f"{sum(cycles) / len(cycles):.1f}",
                     f"{cost.cpu:.2f}"])
    print_table(["Sheet", "Frame", "Routines", "Mean cycles", "CPU seconds"], rows)


if __name__ == "__main__":
    main()
