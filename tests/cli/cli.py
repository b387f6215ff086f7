"""What the command line's tests share."""

import struct

from harness import DATA, WyvernTest

FORMATS = DATA / "formats"


class CommandTest(WyvernTest):
    def write(self, name, contents):
        (self.dir / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return name

    def source(self, body, name="test.asm", origin=0x4000):
        """A program whose lines are parted by '|' or new lines; a label ends with a colon."""
        lines = [line.strip() for line in body.replace("|", "\n").splitlines()]
        text = "".join(("" if line.split(" ")[0].endswith(":") else " ") + line + "\n"
                       for line in lines if line)
        return self.write(name, f" org {origin}\n{text}")

    def run_headless(self, *arguments, status=0):
        return self.wyvern("run", "--headless", *arguments, status=status)

    def memory(self, address, size, *arguments):
        self.run_headless(*arguments, "--dump", f"{address}:{size}=memory.bin")
        return (self.dir / "memory.bin").read_bytes()

    def assert_fails(self, arguments, *phrases):
        message = self.run_headless(*arguments, status=1).stderr
        for phrase in phrases:
            self.assertIn(phrase, message)
        return message

    def png_header(self, name):
        """Width, height and colour type."""
        width, height, _, colour_type = struct.unpack_from(">IIBB", (self.dir / name).read_bytes(), 16)
        return width, height, colour_type
