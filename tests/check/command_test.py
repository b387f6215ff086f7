"""What `wyvern check` prints, and that our own programs pass it."""

import json
import shutil
import unittest

from harness import DATA, WyvernTest


class Command(WyvernTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(DATA / "debug", self.dir, dirs_exist_ok=True)

    def findings(self, *arguments, status=1):
        result = self.wyvern("check", "--json", *arguments, status=status)
        return json.loads(result.stdout)["findings"]

    def test_json_has_each_finding_with_its_place(self):
        keys = "kind", "address", "file", "line", "count"
        findings = self.findings("three-mistakes.asm")
        self.assertEqual([[each[key] for key in keys] for each in findings],
                         [["unset-read", 0x4000, "three-mistakes.asm", 3, 1],
                          ["rom-write", 0x4006, "three-mistakes.asm", 6, 1],
                          ["runs-data", 0x4009, "three-mistakes.asm", 7, 1]])

    def test_what_ram_holds_makes_no_difference(self):
        for ram in "zero", "pattern", "random":
            (finding,) = self.findings("unset-ram.asm", "--ram", ram)
            self.assertEqual((finding["kind"], finding["line"]), ("unset-read", 5))

    def test_a_wrong_dp_is_found_on_any_machine(self):
        for machine in "dragon32", "dragon64", "coco2":
            (finding,) = self.findings("wrong-dp.asm", "-m", machine)
            self.assertEqual((finding["kind"], finding["line"]), ("wrong-dp", 5))

    def test_a_buffer_over_the_stack_is_traced_to_the_programs_call(self):
        findings = self.findings("buffer-over-stack.asm", "--engine")
        self.assertEqual([each["kind"] for each in findings], ["rom-write", "return-overwritten"])
        for each in findings:
            self.assertEqual((each["calls"][-1]["file"], each["calls"][-1]["line"]),
                             ("buffer-over-stack.asm", 8))

    def test_text_has_the_line_the_count_and_the_calls(self):
        (self.dir / "poll.asm").write_text(
            " org $4000\nstart bsr sub\n rts\nsub ldx #3000\nloop sta $A000\n leax -1,x\n"
            " bne loop\n rts\n end start\n")
        said = self.wyvern("check", "poll.asm", status=1).stdout
        for part in "poll.asm:5: rom-write: ", "3000 times", "called from start (poll.asm:2)":
            self.assertIn(part, said)

    def test_an_unbalanced_handler_is_told_by_how_much(self):
        (self.dir / "irq.asm").write_text(
            " org $4000\nstart ldx #irq\n stx $10D\nstay bra stay\nirq pshs x\n rti\n end start\n")
        (finding,) = self.findings("irq.asm")
        self.assertIn("pushed 2 bytes more", finding["message"])

    def test_a_loop_that_could_be_skipped_is_counted_in_full(self):
        (self.dir / "idle.asm").write_text(
            " org $4000\nstart ldx #30000\nloop tst $5000\n brn loop\n bmi on\non leax -1,x\n"
            " bne loop\n rts\n end start\n")
        self.assertEqual([each["count"] for each in self.findings("idle.asm")], [30000])

    def test_a_program_without_symbols_is_checked(self):
        self.wyvern("asm", "three-mistakes.asm", "--format", "decb", "-o", "bare.bin")
        self.assertEqual([(each["address"], each["line"]) for each in self.findings("bare.bin")],
                         [(0x4000, None), (0x4006, None)])

    def test_the_demos_are_passed(self):
        listed = self.wyvern("run", "--demo", "list").stdout
        names = [line.split()[0] for line in listed.splitlines()]
        self.assertIn("shooter", names)
        for name in names:
            for machine in "dragon32", "coco2":
                with self.subTest(name=name, machine=machine):
                    self.assertEqual(self.findings("--demo", name, "-m", machine, "--frames", 1000,
                                                   "--type", "  1 2 3  ", status=0), [])


if __name__ == "__main__":
    unittest.main()
