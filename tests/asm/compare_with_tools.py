#!/usr/bin/env python3
"""Checks the assembler against lwasm and asm6809 on seeded random sources.

With --dialect, a source must give its tool's file. Without, it must have the same effect, or be
called ambiguous; and it is ambiguous only if both tools take it and their results differ.
"""

import argparse
import collections
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from random_source import SLOTS, Source

TOOL_OPTIONS = {"lwasm": ["--6809", "--decb"], "asm6809": ["--6809", "--coco"]}


def signed(data):
    return int.from_bytes(data, "big", signed=True)


def instruction_effect(code, address, page):
    """What a memory instruction does, whichever of its encodings it has."""
    prefix = code[:1] if code[0] in (0x10, 0x11) else b""
    opcode, rest = code[len(prefix)], code[len(prefix) + 1:]
    if opcode >> 4 in (0x0, 0x9, 0xD):
        return prefix, opcode + (0x70 if opcode < 0x10 else 0x20), bytes([page]) + rest
    if opcode >> 4 in (0x7, 0xB, 0xF):
        return prefix, opcode, rest
    post, index, indirect = rest[0], rest[0] & 0x60, rest[0] & 0x10
    if post < 0x80:
        return prefix, opcode, index, 0, (post & 15) - (post & 16)
    if post & 15 in (4, 8, 9):
        return prefix, opcode, index, indirect, signed(rest[1:])
    if post & 15 in (12, 13):
        return prefix, opcode, "pc", indirect, (address + len(code) + signed(rest[1:])) & 0xFFFF
    return prefix, opcode, rest


def effect(file, source):
    """What a DECB file puts at each address, and its entry."""
    result = {}
    while file[0] == 0:
        size, address = int.from_bytes(file[1:3], "big"), int.from_bytes(file[3:5], "big")
        block, file = file[5:5 + size], file[5 + size:]
        if address >= SLOTS:
            result[address] = instruction_effect(block, address, source.pages[address])
        else:
            result.update(enumerate(block, address))
    return result, file[3:5]


def assemble(command, folder, text):
    """The file, or None, and the messages."""
    (folder / "in.asm").write_text(text)
    (folder / "out.bin").unlink(missing_ok=True)
    run = subprocess.run([*command, "-oout.bin", "in.asm"], cwd=folder, text=True,
                         capture_output=True, timeout=20)
    return (folder / "out.bin").read_bytes() if run.returncode == 0 else None, run.stderr


def check(source, paths, folder):
    """The outcome, which starts with FAULT if it is one."""
    text = source.text()
    wyvern = [paths["wyvern"], "asm", "--format=decb"]
    files = {tool: assemble([paths[tool], *options], folder, text)[0]
             for tool, options in TOOL_OPTIONS.items()}
    effects = {tool: effect(file, source) for tool, file in files.items() if file}
    owners = [tool for tool in effects if source.style in (tool, "common")]
    if not owners:
        return "its own tool refuses it"
    for tool in owners:
        if assemble([*wyvern, f"--dialect={tool}"], folder, text)[0] != files[tool]:
            return f"FAULT: not {tool}'s bytes with --dialect"
    tools_differ = len(effects) == 2 and effects["lwasm"] != effects["asm6809"]
    file, messages = assemble(wyvern, folder, text)
    if file:
        if any(effect(file, source) != effects[tool] for tool in owners):
            return "FAULT: another effect, and no error"
        return "the same effect"
    if not re.match(r"in\.asm:\d+: error: ambiguous", messages) or not tools_differ:
        return "FAULT: refused\n" + messages
    for tool in owners:
        file = assemble(wyvern, folder, f" opt {tool}\n{text}")[0]
        if not file or effect(file, source) != effects[tool]:
            return f"FAULT: 'opt {tool}' does not settle it"
    return "ambiguous, and settled by opt"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "wyvern", "lwasm", "asm6809":
        parser.add_argument(f"--{name}", required=True, type=lambda path: Path(path).resolve(),
                            help=f"the path of {name}")
    parser.add_argument("--count", type=int, default=300, help="sources in each syntax")
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--keep", type=Path, help="a folder for the sources that show a fault")
    options = parser.parse_args()
    faults = 0
    with tempfile.TemporaryDirectory() as folder:
        for style in "lwasm", "asm6809", "common":
            tally = collections.Counter()
            for seed in range(options.seed, options.seed + options.count):
                source = Source(style, seed)
                outcome = check(source, vars(options), Path(folder))
                tally[outcome.split(":")[0]] += 1
                if outcome.startswith("FAULT"):
                    print(f"{style} {seed}: {outcome}")
                    if options.keep:
                        (options.keep / f"{style}-{seed}.asm").write_text(source.text())
            print(f"{style}:", "; ".join(f"{count} {what}" for what, count in tally.most_common()))
            # A run in which the tool takes few of the sources has shown nothing.
            faults += tally["FAULT"] + (tally["its own tool refuses it"] > options.count / 2)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
