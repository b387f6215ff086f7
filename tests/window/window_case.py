"""What the window's end-to-end tests share."""

import shutil
from pathlib import Path

from desktop import Desktop, Window
from harness import WYVERN, WyvernTest

VARIABLES = 0x3000  # walker.asm's


class Walker:
    """The variables of walker.asm."""

    def __init__(self, memory):
        self.frames = int.from_bytes(memory[0:2], "big")
        self.column = memory[2]
        self.buttons = memory[3]
        self.sticks = tuple(memory[4:8])
        self.typed = memory[9:9 + memory[8]]


class WindowTest(WyvernTest):
    """Each class has its own X server, and each test a folder with walker.asm in it."""

    @classmethod
    def setUpClass(cls):
        cls.desktop = Desktop()
        cls.addClassCleanup(cls.desktop.close)

    def setUp(self):
        super().setUp()
        shutil.copy(Path(__file__).with_name("walker.asm"), self.dir)
        self.desktop.xdotool("mousemove", 1279, 799)

    def start(self, *arguments, **environment):
        window = Window(self.desktop, [WYVERN, *arguments], self.dir, **environment)
        self.addCleanup(window.close)
        self.addCleanup(lambda: self.assertNotRegex(window.messages(), "Sanitizer|runtime error"))
        return window

    def open(self, *arguments, size="1200x760", **environment):
        window = self.start("run", "--size", size, *arguments, **environment)
        window.focus()
        return window

    def open_walker(self, *arguments, **options):
        return self.open("walker.asm", "--dump", f"{VARIABLES}:64=walker.ram", *arguments, **options)

    def open_ready_walker(self, *arguments):
        """Running, and past its set-up, in which it would miss keys."""
        window = self.open_walker("--break", "ready", *arguments)
        window.wait_for_title("paused at ready")
        window.key("F5")
        return window

    def quit(self, window):
        window.key("ctrl+q")
        self.assertEqual(window.finish(), 0, window.messages())

    def quit_walker(self, window):
        self.quit(window)
        return Walker((self.dir / "walker.ram").read_bytes())

    def step_to_field(self, window, field):
        """From a pause. Keys arrive in order, so this does not depend on the host's speed."""
        now = int(window.wait_for_title(r"paused .* field (\d+)")[1])
        window.key(*["F6"] * (field - now))
        window.wait_for_title(rf"field {field}, line 0\)")

    def save(self, window, key):
        window.key(key)
        return (self.dir / window.wait_for_message(r"saved ([^:\s]+)[:\n]")[1]).read_bytes()

    def edit(self, name, old, new):
        path = self.dir / name
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new))
