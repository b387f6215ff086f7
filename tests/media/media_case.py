"""What the tests of disks and tapes share: images made without wyvern, and MAME's tools."""

import math
import random
import struct
import subprocess
import wave

from harness import WyvernTest

RESULT = 0x3000


def code(value):
    """lda #value, sta RESULT, rts."""
    return bytes([0x86, value, 0xB7, RESULT >> 8, RESULT & 255, 0x39])


def decb(address, data, entry=None):
    entry = address if entry is None else entry
    return struct.pack(">BHH", 0, len(data), address) + data + struct.pack(">BHH", 255, 0, entry)


def dragondos(address, data):
    return struct.pack(">BBHHHB", 0x55, 2, address, len(data), address, 0xAA) + data


def block(kind, data, leader=1):
    body = bytes([kind, len(data)]) + data
    return b"\x55" * leader + b"\x3c" + body + bytes([sum(body) & 255, 0x55])


def data_blocks(data, leader=128):
    pieces = [data[at:at + 255] for at in range(0, len(data), 255)]
    blocks = [block(1, piece, leader if i == 0 else 1) for i, piece in enumerate(pieces)]
    return b"".join(blocks) + block(255, b"")


def tape_file(name, data, load=0, entry=None, kind=2, extra=b""):
    header = name.ljust(8).encode() + struct.pack(
        ">BBBHH", kind, 0, 0, load if entry is None else entry, load)
    return block(0, header + extra, 128) + data_blocks(data)


def signal(image, rate, speed=1.0):
    """A .cas image as sine waves of 1200 and 2400 Hz, from -1 to 1."""
    samples = [0.0] * (rate // 10)
    time = 0.0
    for byte in image:
        for bit in range(8):
            length = rate / speed / (2400 if byte >> bit & 1 else 1200)
            while time < length:
                samples.append(math.sin(2 * math.pi * time / length))
                time += 1
            time -= length
    return samples + [0.0] * (rate // 10)


def noise(count, seed=1):
    return random.Random(seed).randbytes(count)


class MediaTest(WyvernTest):
    def write(self, name, contents):
        (self.dir / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return name

    def read(self, name):
        return (self.dir / name).read_bytes()

    def source(self, body, name="game.asm", origin=0x4000):
        """A program whose lines are parted by '|' or new lines; a label ends with a colon."""
        lines = [line.strip() for line in body.replace("|", "\n").splitlines()]
        text = "".join(("" if line.split(" ")[0].endswith(":") else " ") + line + "\n"
                       for line in lines if line)
        return self.write(name, f" org {origin}\n{text}")

    def assembled(self, body, origin=0x4000):
        self.wyvern("asm", self.source(body, "piece.asm", origin), "-o", "piece.bin")
        return self.read("piece.bin")

    def tool(self, *arguments):
        return subprocess.run(arguments, cwd=self.dir, capture_output=True, text=True,
                              check=True).stdout

    def disk(self, name, files, kind="coco_jvc_rsdos", *shape):
        self.tool("imgtool", "create", kind, name, *shape)
        for file_name, contents in files.items():
            self.tool("imgtool", "put", kind, name, self.write("put", contents), file_name)
        return name

    def extracted(self, name, file_name, kind="coco_jvc_rsdos"):
        self.tool("imgtool", "get", kind, name, file_name, "got")
        return self.read("got")

    def recording(self, name, channels, rate, width=2):
        with wave.open(str(self.dir / name), "wb") as file:
            file.setparams((len(channels), width, rate, 0, "NONE", ""))
            values = [value for frame in zip(*channels) for value in frame]
            file.writeframes(bytes(round(128 + 127 * value) for value in values) if width == 1 else
                             struct.pack(f"<{len(values)}h", *(round(32767 * v) for v in values)))
        return name

    def memory(self, address, size, *arguments):
        self.wyvern("run", "--headless", *arguments, "--dump", f"{address}:{size}=memory")
        return self.read("memory")

    def result(self, *arguments):
        return self.memory(RESULT, 1, *arguments)[0]

    def assert_fails(self, arguments, *phrases):
        message = self.wyvern("run", "--headless", *arguments, status=1).stderr
        for phrase in phrases:
            self.assertIn(phrase, message)
