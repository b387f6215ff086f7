"""The build, installed in a scratch folder outside the checkout."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import BUILD


class InstalledTest(unittest.TestCase):
    """`self.shell` runs commands that can find the installed program and library."""

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.scratch = Path(folder.name)
        cls.prefix = cls.scratch / "prefix"
        subprocess.run(["cmake", "--install", BUILD, "--prefix", cls.prefix],
                       check=True, stdout=subprocess.DEVNULL)
        cls.libraries = next(cls.prefix.rglob("libwyvern-core.a")).parent

    def shell(self, script, folder=None):
        environment = os.environ | {
            "PATH": f"{self.prefix / 'bin'}:{os.environ['PATH']}",
            "PREFIX": str(self.prefix),
            "CMAKE_PREFIX_PATH": str(self.prefix),
            "PKG_CONFIG_PATH": str(self.libraries / "pkgconfig"),
            "LD_LIBRARY_PATH": str(self.libraries),
        }
        result = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", script], cwd=folder or self.scratch,
            env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT, text=True, errors="replace", timeout=600, check=False)
        self.assertEqual(result.returncode, 0, f"{script}\n{result.stdout}")
        return result.stdout
