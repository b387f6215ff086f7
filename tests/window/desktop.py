"""A private X server, and wyvern's window on it, driven as a user would."""

import os
import re
import struct
import subprocess
import tempfile
import time
from pathlib import Path

PATIENCE = 60  # seconds; only a failing test waits this long


def wait_until(condition, what):
    """Returns the first true value of condition(). `what` may be a function."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what() if callable(what) else what}")
        time.sleep(0.01)
    return value


class Screen:
    """What the X server showed at one moment. A colour is 0xRRGGBB."""

    def __init__(self, xwd):
        header = struct.unpack(">25I", xwd[:100])
        self.width, self.height, self.pitch = header[4], header[5], header[12]
        self.order = "big" if header[7] else "little"
        self.pixels = xwd[header[0] + 12 * header[19]:]

    def at(self, x, y):
        start = y * self.pitch + 4 * x
        return int.from_bytes(self.pixels[start:start + 4], self.order) & 0xFFFFFF

    def row(self, y):
        return [self.at(x, y) for x in range(self.width)]

    def column(self, x):
        return [self.at(x, y) for y in range(self.height)]


class Desktop:
    def __init__(self, width=1280, height=800):
        self.folder = tempfile.TemporaryDirectory()
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", f"{width}x{height}x24", "-nolisten", "tcp",
             "-noreset", "-nocursor", "-r", "-fbdir", self.folder.name],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.display = ":" + self.server.stdout.readline().strip()
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith("SDL_")},
            "DISPLAY": self.display, "SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "dummy",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:"}

    def close(self):
        self.server.terminate()
        self.server.communicate()
        self.folder.cleanup()

    def xdotool(self, *arguments):
        return subprocess.run(["xdotool", *map(str, arguments)], env=self.environment, text=True,
                              capture_output=True, timeout=PATIENCE, check=False).stdout.strip()

    def screen(self):
        return Screen((Path(self.folder.name) / "Xvfb_screen0").read_bytes())


class Window:
    """One run of wyvern. With no window manager, its window is at the screen's top left."""

    def __init__(self, desktop, command, folder, **environment):
        self.desktop = desktop
        self.log = tempfile.TemporaryFile()
        self.read_to = 0
        self.id = None
        self.process = subprocess.Popen([str(word) for word in command], cwd=folder,
                                        stderr=self.log, env={**desktop.environment, **environment})

    def wait_for(self, condition, what):
        def check():
            has_ended = self.process.poll() is not None
            value = condition()
            assert value or not has_ended, f"wyvern ended before {what}:\n{self.messages()}"
            return value
        return wait_until(check, lambda: f"{what}; the title is '{self.title()}'\n{self.messages()}")

    def focus(self):
        self.id = self.id or self.wait_for(
            lambda: self.desktop.xdotool("search", "--onlyvisible", "--name", " - wyvern$"), "a window")
        self.desktop.xdotool("windowmove", self.id, 0, 0, "windowfocus", "--sync", self.id)

    def messages(self):
        return os.pread(self.log.fileno(), 1 << 20, 0).decode(errors="replace")

    def title(self):
        return self.desktop.xdotool("getwindowname", self.id)

    def wait_for_title(self, pattern):
        return self.wait_for(lambda: re.search(pattern, self.title()), f"the title /{pattern}/")

    def wait_for_message(self, pattern):
        """Looks only past the last message that was waited for."""
        match = self.wait_for(lambda: re.compile(pattern).search(self.messages(), self.read_to),
                              f"the message /{pattern}/")
        self.read_to = match.end()
        return match

    def key(self, *keys):
        self.desktop.xdotool("key", *keys)

    def type(self, text):
        self.desktop.xdotool("type", "--", text.replace("\n", "\r"))

    def click(self, x, y, button=1):
        self.desktop.xdotool("mousemove", x, y, "click", button)

    def finish(self):
        """Waits for the end, and returns the exit status."""
        return self.process.wait(PATIENCE)

    def close(self):
        self.process.kill()
        self.process.wait()
        self.log.close()
