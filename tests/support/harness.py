"""What the end-to-end tests share: where things are, and how to run the program."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
DATA = SOURCE / "tests" / "data"
BUILD = Path(os.environ.get("WYVERN_BUILD", SOURCE / "build"))
WYVERN = BUILD / "wyvern"


class WyvernTest(unittest.TestCase):
    """Gives each test an empty folder, `self.dir`, in which `self.wyvern` runs the program."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.dir = Path(folder.name)

    def wyvern(self, *arguments, status=0):
        result = subprocess.run(
            [WYVERN, *map(str, arguments)], cwd=self.dir, capture_output=True,
            text=True, errors="replace", timeout=300, check=False)
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertNotIn("Sanitizer", result.stderr)
        return result
