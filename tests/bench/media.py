#!/usr/bin/env python3
"""Reading a ten-minute recording, and a clip's memory as it grows."""

import random
import struct
import tempfile
import wave
from array import array
from pathlib import Path

from measure import WYVERN, best_of, peak_megabytes, print_table, run_once

# It reads every block of the tape, through the built-in ROM.
READER = """ org $2000
 ldy #6
 jsr [$A004]
next ldx #$4000
 stx $7E
 jsr [$A006]
 tst $7C
 bpl next
 leay -1,y
 bne next
 rts
"""


def make_recording(folder):
    """Six programs of 18,000 bytes, in 16-bit stereo at 44,100 Hz."""
    names = []
    for number in range(6):
        names.append(folder / f"part{number}.bin")
        data = b"\x39" + random.Random(number).randbytes(17999)
        names[-1].write_bytes(struct.pack(">BHH", 0, len(data), 0x2000) + data + b"\xff\0\0\x20\0")
    path = folder / "long.wav"
    run_once([WYVERN, "pack", *names, "-o", path])
    with wave.open(str(path)) as file:
        mono = array("h", file.readframes(file.getnframes()))
    stereo = mono * 2
    stereo[::2] = stereo[1::2] = mono
    with wave.open(str(path), "wb") as file:
        file.setparams((2, 2, 44100, 0, "NONE", ""))
        file.writeframes(stereo)
    return path, len(mono) / 44100


def main():
    run = [WYVERN, "run", "--headless"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        recording, seconds = make_recording(folder)
        (folder / "reader.asm").write_text(READER)
        checksum = best_of(3, ["md5sum", recording]).cpu
        rows = []
        for label, command in (
                ("Start its last program", [*run, recording, "--file", "part5"]),
                ("Play all of it to the ROM", [*run, folder / "reader.asm", "--tape", recording])):
            cost = best_of(3, command).cpu
            rows.append([label, f"{cost:.2f}", f"{cost / checksum:.1f}x",
                         f"{peak_megabytes(command):.0f}"])
        print_table([f"A recording of {seconds:.0f} s", "Seconds", "Time / md5sum", "MiB"], rows)

        rows = []
        for fields in 500, 5000, 30000:
            plain = [*run, "--frames", fields]
            clip = [*plain, "--video", folder / "clip.gif", "--audio", folder / "clip.wav"]
            rows.append([fields, f"{peak_megabytes(plain):.1f}", f"{peak_megabytes(clip):.1f}",
                         f"{fields / best_of(1, clip).cpu:.0f}"])
        print_table(["Fields of the demo", "MiB", "MiB with a clip", "Fields a second"], rows)


if __name__ == "__main__":
    main()
