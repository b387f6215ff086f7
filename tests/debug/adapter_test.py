"""Runs adapter_test.mjs, which drives `wyvern dap` with VS Code's own test client."""

import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from harness import BUILD, DATA, SOURCE, WYVERN, WyvernTest

sys.path.append(str(SOURCE / "tests" / "window"))
from desktop import Desktop  # noqa: E402

CLIENT = "@vscode/debugadapter-testsupport"
NODE_FOLDER = BUILD / "node"


@unittest.skipUnless((NODE_FOLDER / "node_modules" / CLIENT).exists(),
                     f"needs npm install --prefix {NODE_FOLDER} {CLIENT}")
class Adapter(WyvernTest):
    def test_as_an_editor(self):
        shutil.copytree(DATA / "debug", self.dir / "my game")
        shutil.copytree(DATA / "symbols" / "c", self.dir / "c")
        desktop = Desktop()
        self.addCleanup(desktop.close)
        result = subprocess.run(
            ["node", Path(__file__).with_suffix(".mjs"), NODE_FOLDER, WYVERN], cwd=self.dir,
            env=desktop.environment, capture_output=True, text=True, timeout=600, check=False)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        self.assertNotRegex(result.stdout + result.stderr, "Sanitizer|runtime error")


if __name__ == "__main__":
    unittest.main()
