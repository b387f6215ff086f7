#!/usr/bin/env python3
"""The assembler's speed beside lwasm and asm6809, and how it grows with the source."""

import argparse
import random
import tempfile
from pathlib import Path

from measure import DATA, WYVERN, best_of, peak_megabytes, print_table

ROUTINE = """\
SIZE_{n}   equ     {size}
routine_{n}
        pshs    a,x             ; both are kept
        ldx     #table_{n}
        lda     #SIZE_{n}
loop_{n}   ldb     ,x+
        stb     {size},y
        beq     done_{n}
        jsr     routine_{other}
        deca
        bne     loop_{n}
done_{n}   leau    table_{n},pcr
        puls    a,x,pc
; One byte for each row.
table_{n}  fcb     1,2,$30,SIZE_{n}*2
        fdb     routine_{other}
"""
MACRO = "shunt   macro\n        ldd     \\1,x\n        std     \\2,y\n        endm\n"


def routines(lines):
    """Ordinary code. It starts again at the same address whenever memory is full."""
    count = lines // ROUTINE.count("\n")
    numbers = random.Random(6809)
    return "".join(("        org     $1000\n" if n % 1000 == 0 else "") + ROUTINE.format(
        n=n, size=numbers.randrange(100), other=numbers.randrange(count)) for n in range(count))


def macro_calls(lines):
    return MACRO + "".join(("        org     $1000\n" if n % 5000 == 0 else "")
                           + f"        shunt   {n % 100},{n % 200}\n" for n in range(lines))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lwasm", help="the path of lwasm")
    parser.add_argument("--asm6809", help="the path of asm6809")
    peers = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        output = folder / "out.bin"
        sources = {"sample.asm": DATA / "formats" / "sample.asm"}
        for label, text in [("10,000 lines", routines(10_000)),
                            ("100,000 lines", routines(100_000)),
                            ("10,000 macro calls", macro_calls(10_000))]:
            sources[label] = folder / f"{len(sources)}.asm"
            sources[label].write_text(text)
        rows = []
        for label, source in sources.items():
            command = [WYVERN, "asm", source, "--format", "decb", "-o", output]
            ours = best_of(9, command).cpu
            row = [label, f"{ours * 1000:.1f}", f"{peak_megabytes(command):.0f}"]
            for peer, options in (peers.lwasm, ["--decb"]), (peers.asm6809, ["--coco"]):
                # asm6809 refuses bytes that overlap, and has no `@` labels.
                can_run = peer and (peer is peers.lwasm or label == "10,000 lines")
                theirs = can_run and best_of(3, [peer, *options, f"-o{output}", source]).cpu
                row.append(f"{theirs / ours:.1f}x" if theirs else "-")
            rows.append(row)
    print_table(["Source", "ms", "MiB", "Speed / lwasm", "Speed / asm6809"], rows)


if __name__ == "__main__":
    main()
