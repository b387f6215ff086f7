"""Clips, and what the window has recorded however it ends."""

import signal
import unittest
import wave

from desktop import Desktop, Window
from harness import WYVERN
from window_case import WindowTest


class OutputsTest(WindowTest):
    def seconds(self, name):
        with wave.open(str(self.dir / name)) as file:
            return file.getnframes() / file.getframerate()

    def test_the_key_records_the_fields_between_its_presses(self):
        window = self.open_walker("--paused")
        self.step_to_field(window, 2)
        window.key("ctrl+F12")
        self.step_to_field(window, 12)
        self.assertEqual(self.save(window, "ctrl+F12")[:6], b"GIF89a")
        self.assertAlmostEqual(self.seconds("walker-001.wav"), 0.2, delta=0.005)
        self.quit(window)

    def test_the_options_record_what_a_run_without_a_window_does(self):
        clip = ("walker.asm", "--frames", "20", "--clip-from", "5", "--video")
        self.wyvern("run", "--headless", *clip, "plain.gif")
        self.assertEqual(self.start("run", *clip, "shown.gif", "--audio", "a.wav").finish(), 0)
        self.assertEqual(*[(self.dir / name).read_bytes() for name in ("shown.gif", "plain.gif")])
        self.assertAlmostEqual(self.seconds("a.wav"), 0.3, delta=0.005)

    def test_a_clash_is_found_before_the_run(self):
        window = self.start("run", "walker.asm", "--record", "same", "--screenshot", "same")
        self.assertEqual(window.finish(), 1)
        self.assertIn("two outputs", window.messages())

    def test_a_recording_outlives_a_signal(self):
        for number in (signal.SIGHUP, signal.SIGTERM):
            window = self.open_walker("--paused", "--record", number.name)
            self.step_to_field(window, 2)
            window.process.send_signal(number)
            window.finish()
            self.assertIn("wyvern-input", (self.dir / number.name).read_text())

    def test_a_recording_outlives_the_display(self):
        desktop = Desktop()
        try:
            window = Window(desktop, [WYVERN, "run", "walker.asm", "--record", "kept", "--video",
                                      "kept.gif", "--break", "ready"], self.dir)
            self.addCleanup(window.close)
            window.focus()
            window.wait_for_title("paused at ready")
        finally:
            desktop.close()
        window.finish()
        self.assertIn("wyvern-input", (self.dir / "kept").read_text())
        self.assertEqual((self.dir / "kept.gif").read_bytes()[-1:], b";")

    def test_a_file_that_is_included_later_is_not_replaced(self):
        (self.dir / "later.inc").write_text("; kept\n")
        window = self.open_walker("--record", "later.inc")
        with open(self.dir / "walker.asm", "r+") as source:
            text = source.read()
            source.seek(0)
            source.write(' include "later.inc"\n' + text)
        window.wait_for_message("[Rr]eloaded")
        self.quit(window)
        self.assertEqual((self.dir / "later.inc").read_text(), "; kept\n")
        self.assertIn("wyvern-input", (self.dir / "later-1.inc").read_text())


if __name__ == "__main__":
    unittest.main()
