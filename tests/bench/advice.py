#!/usr/bin/env python3
"""How long wyvern advise takes, beside assembling and playing the same game once."""

import json
import sys
import tempfile
from pathlib import Path

from measure import DATA, SOURCE, WYVERN, best_of, peak_megabytes, print_table

sys.path.append(str(SOURCE / "tests" / "advice"))
from random_programs import large_program  # noqa: E402


def main():
    with tempfile.TemporaryDirectory() as name:
        sources = {"plain.asm": DATA / "advice" / "plain.asm"}
        for lines in 1_000, 10_000:
            sources[f"{lines:,} lines"] = Path(name) / f"{lines}.asm"
            sources[f"{lines:,} lines"].write_text(large_program(lines))
        rows = []
        for label, source in sources.items():
            command = [WYVERN, "advise", source, "-m", "dragon32", "--json"]
            ours = best_of(3, command)
            played = best_of(3, [WYVERN, "run", source, "-m", "dragon32", "--headless"]).cpu
            safe = sum(each["safety"] == "safe" for each in json.loads(ours.output)["savings"])
            rows.append([label, f"{safe:,}", f"{ours.cpu:.2f}", f"{ours.cpu / played:.0f}",
                         f"{peak_megabytes(command):.0f}"])
    print_table(["Source", "Safe savings", "Seconds", "Time / run", "MiB"], rows)


if __name__ == "__main__":
    main()
