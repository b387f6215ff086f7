"""Disks that imgtool makes: their files, loaders and damage."""

import unittest

from harness import DATA
from media_case import RESULT, MediaTest, code, decb, dragondos, noise

TRACK = 18 * 256
TABLE = 17 * TRACK + 256
GAME = decb(0x4000, code(7))


class DiskTest(MediaTest):
    def test_every_container_is_told_by_its_content(self):
        data = code(7) + noise(9000)
        for container in ("jvc", "vdk"):
            for system, header in (("rsdos", decb), ("dgndos", dragondos)):
                file = header(0x4000, data)
                for shape in ([], ["--tracks=40"], ["--heads=2", "--tracks=80"]):
                    if system == "rsdos" and len(shape) == 2:
                        continue  # imgtool numbers that disk's granules through both sides
                    with self.subTest(container=container, system=system, shape=shape):
                        self.disk("image", {"GAME.BIN": file}, f"coco_{container}_{system}", *shape)
                        self.assertEqual(self.memory(0x4000, len(data), "image"), data)

    def test_the_disk_chooses_the_machine(self):
        probe = self.assembled(f"lda $A000|sta {RESULT}|rts")
        self.assertEqual(self.result(self.disk("a", {"A.BIN": decb(0x4000, probe)})), 0xA1)
        self.disk("b", {"A.BIN": dragondos(0x4000, probe)}, "coco_jvc_dgndos")
        self.assertEqual(self.result("b"), 0x80)

    def test_the_user_chooses_among_several_programs(self):
        image = DATA / "media" / "two-files.dsk"
        self.assert_fails([image], "OTHER.BIN", "GAME.BIN", "--file")
        self.assert_fails([image, "--file", "absent"], "no file named absent")
        self.assertRegex(self.wyvern("info", image).stdout, r"OTHER.BIN +16 +code")
        self.disk("two", {"OTHER.BIN": decb(0x4000, code(1)), "GAME.BIN": GAME})
        for name in ("game", "Game.bin", "GAME/BIN"):
            self.assertEqual(self.result("two", "--file", name), 7)

    def test_symbols_are_beside_the_image_by_either_name(self):
        self.disk("work.dsk", {"GAME.BIN": GAME})
        for name in ("work.sym", "game.sym", "GAME.SYM"):
            self.write(name, "store equ $4002\n")
            self.assertIn("store", self.wyvern("info", "work.dsk", "--labels").stdout)
            (self.dir / name).unlink()

    def test_a_boot_track_is_started(self):
        image = bytearray(self.read(self.disk("boot", {})))
        image[34 * TRACK:34 * TRACK + 8] = b"OS" + code(9)
        self.assertEqual(self.result(self.write("boot", image)), 9)

    def test_padding_and_a_picture_in_the_directory_change_nothing(self):
        image = bytearray(self.read(self.disk("whole", {"GAME.BIN": GAME})))
        image[TABLE + 288:TABLE + 320] = b"\x8f" * 8 + b"BAS\0\0\x20".ljust(24, b"\0")
        for padding in (b"\x1a" * 128, b"\xff" * 250):
            self.assertEqual(self.result(self.write("padded", image + padding)), 7)

    def test_damage_is_placed(self):
        whole = self.read(self.disk("whole", {"GAME.BIN": decb(0x4000, noise(6000))}))
        first = whole[TABLE + 256 + 13]
        for link, phrase in ((first, f"loops at granule {first}"), (0xFF, "marked free"),
                             (0x90, "leaves the disk")):
            image = bytearray(whole)
            image[TABLE + first] = link
            self.assert_fails([self.write("bad", image)], "GAME.BIN", phrase, "track 17")
            self.assertIn(phrase, self.wyvern("info", "bad", status=1).stderr)
        self.assert_fails([self.write("cut", whole[:20 * TRACK + 300])], "track 20, sector 2")
        self.assert_fails([self.write("cut.dsk", whole[:3 * TRACK])], "truncated", "track 3")

    def test_a_dragondos_chain_that_loops_is_placed(self):
        self.disk("whole", {"GAME.BIN": dragondos(0x4000, code(7))}, "coco_jvc_dgndos")
        image = bytearray(self.read("whole"))
        entry = 20 * TRACK + 512
        image[entry] |= 0x20
        image[entry + 24:entry + 50] = bytes([1, 0x21] + [0] * 23 + [1])
        self.assert_fails([self.write("bad", image)], "GAME.BIN", "loops at directory entry 1")


class LoaderTest(MediaTest):
    def loader(self, text, **files):
        files = {f"{name}.BIN": contents for name, contents in {"GAME": GAME, **files}.items()}
        return self.disk("image", {"START.BAS": text, **files})

    def test_tokenised_loaders_are_followed(self):
        # 10 CLEAR 200,&H3FFF:POKE 12289,5:LOADM"GAME":EXEC, in the tokens of each machine
        def program(line):
            return b"\x26\x30\x00\x0a" + line + b"\0\0\0"

        coco = program(b'\x95 200,&H3FFF:\x92 12289,5:\xd3M"GAME":\xa2')
        dragon = program(b'\x96 200,&H3FFF:\x93 12289,5:\xdc"GAME.BIN":\xa4')
        self.loader(b"\xff\0" + bytes([len(coco)]) + coco, OTHER=decb(0x4000, code(1)))
        header = b"\x55\x01\x24\x01\0%c\x8b\x8d\xaa" % len(dragon)
        self.disk("dragon", {"START.BAS": header + dragon,
                             "GAME.BIN": dragondos(0x4000, code(7))}, "coco_jvc_dgndos")
        for image in ("image", "dragon"):
            self.assertEqual(self.memory(RESULT, 2, image), b"\x07\x05")

    def test_text_is_read_as_people_save_it(self):
        for text in ('10 LOADM"GAME"\r20 EXEC\r', '\r\n10 loadm "game.bin:0" : exec &h4000\r\n\x1a',
                     '\ufeff10\tLOADM"GAME/BIN\n20 DEFUSR0=16384:A=USR0(0)\n',
                     '1 GOTO 30\r20 EXEC:END\r30 PCLEAR 1:N$="GA"+"ME":LOADM N$:GOTO 20\r'):
            with self.subTest(text):
                self.assertEqual(self.result(self.loader(text)), 7)

    def test_text_is_followed_on_a_dragondos_disk_too(self):
        files = {"GO.BAS": '10 RUN"B.BIN"\n', "A.BIN": dragondos(0x4000, code(1)),
                 "B.BIN": dragondos(0x4000, code(7))}
        self.assertEqual(self.result(self.disk("image", files, "coco_vdk_dgndos")), 7)

    def test_loops_data_conditions_and_earlier_calls(self):
        self.loader("""10 FOR A=&H3100 TO &H3105:READ V$:POKE A,VAL("&H"+V$):NEXT:EXEC &H3100
            20 DATA 86,2A,B7,30,01,39
            30 IF PEEK(&HFFFE)*256+PEEK(&HFFFF)=&H8C1B THEN WIDTH 40 ELSE GOSUB 60
            40 IF INKEY$="" THEN 40
            50 LOADM"GAME",256:EXEC:END
            60 POKE &H3002,(3+4)*2-1 AND NOT 1:RETURN
            """)
        self.assertEqual(self.memory(RESULT, 3, "image"), bytes([7, 42, 12]))
        self.assertEqual(self.memory(0x4100, 6, "image"), code(7))

    def test_a_dot_asks_for_a_file_with_no_extension(self):
        for name in ("P.", "P/"):
            self.disk("image", {"LOADER.BAS": f'10 LOADM"{name}":EXEC\r',
                                "P.00": decb(0x4000, code(1)), "P": GAME})
            self.assertEqual(self.result("image"), 7)

    def test_a_disk_beside_the_program_is_named_as_what_chose_the_machine(self):
        disk = self.disk("image", {"GAME.BIN": GAME})
        result = self.wyvern("run", "--headless", self.source("rts"), "--disk", disk)
        self.assertIn("coco2, because the disk is in the CoCo's format", result.stderr)

    def test_one_loader_may_run_another(self):
        self.disk("image", {"PART2.BAS": '10 LOADM"GAME":EXEC\r', "MAIN.BAS": '10 RUN"PART2"\r',
                            "GAME.BIN": GAME})
        self.assertEqual(self.result("image"), 7)

    def test_the_screen_and_stack_are_as_the_loader_left_them(self):
        probe = decb(0x7E00, self.assembled(f"sts {RESULT}|lda $FF22|sta {RESULT + 2}|rts"))
        self.loader('10 CLEAR 100,&H7000:CLS:PRINT@33,"HI";:PMODE 3,1:PCLS 2:SCREEN 1,1\r'
                    '20 LOADM"GAME":EXEC\r', GAME=probe)
        memory = self.memory(0, 0x4000, "image")
        self.assertIn(int.from_bytes(memory[RESULT:RESULT + 2], "big"), range(0x6F80, 0x6F9C))
        self.assertEqual(memory[RESULT + 2] & 0xF8, 0xE8)
        self.assertEqual(memory[0x420:0x424], b"\x60HI\x60")
        self.assertEqual(memory[0xE00:0x2600], b"\x55" * 0x1800)

    def test_numbers_are_read_as_basic_reads_them(self):
        self.loader('10 LOADM"GAME":POKE 12289,2E2:POKE 12290,250E-1:POKE 12291,1.15*100+.5\r'
                    '20 READ A,B,C,D:POKE 12292,A:POKE 12293,B:POKE 12294,C:POKE 12295,-D\r'
                    '30 POKE 12296,VAL("+3"):EXEC 1.6384E4\r40 DATA +5, 1E+2 ,,-9\r')
        self.assertEqual(list(self.memory(RESULT, 9, "image")), [7, 200, 25, 115, 5, 100, 0, 9, 3])

    def test_a_call_is_not_the_game_if_the_loader_goes_on_to_load_more(self):
        first = decb(0x5000, code(1))
        for text in ('10 GOTO 30\r20 LOADM"GAME":EXEC:END\r30 LOADM"FIRST":EXEC:GOTO 20\r',
                     '10 GOTO 30\r20 LOADM"GAME":EXEC:END\r30 LOADM"FIRST":EXEC:IF 1 THEN 20\r',
                     '10 LOADM"GAME"\r20 EXEC\r30 GOTO 20\r'):
            with self.subTest(text):
                self.assertEqual(self.result(self.loader(text, FIRST=first)), 7)
        self.disk("image", {"A.BAS": '10 LOADM"FIRST":EXEC:N$="B":RUN N$\r', "FIRST.BIN": first,
                            "B.BAS": '10 LOADM"GAME":EXEC\r', "GAME.BIN": GAME})
        self.assertEqual(self.result("image", "--file", "a"), 7)

    def test_the_coco_3s_words_are_named_in_text_too(self):
        for word, rest in ("WIDTH", "40:A=1"), ("PALETTE", " 0,0"), ("HSCREEN", " 2"), ("RGB", ""):
            self.loader(f'10 {word}{rest}\r20 LOADM"GAME":EXEC\r')
            for command, status in (["run", "--headless"], 1), (["info"], 0):
                result = self.wyvern(*command, "image", status=status)
                self.assertIn(f"{word} needs a CoCo 3", result.stdout + result.stderr)
                self.assertNotIn("--rom", result.stdout + result.stderr)
        self.assertEqual(self.result(self.loader('10 WIDTH=32:LOADM"GAME":EXEC\r')), 7)

    def test_what_cannot_be_followed_is_named(self):
        for text, phrase in (("20 CIRCLE(1,2),3", "CIRCLE"), ("20 INPUT A", "choose"),
                             ('20 A$=INKEY$:IF A$<>"1" THEN 20', "choose"),
                             ("20 EXEC 2^14", "^ needs"), ("20 READ A:DATA 8E5F", "a number"),
                             ("20 GOTO 20", "does not get as far"), ('20 LOADM"LOST"', "LOST.BIN")):
            self.loader(f'{text}\r30 LOADM"GAME":EXEC\r')
            self.assert_fails(["image"], "START.BAS, line 20", phrase, "from GAME.BIN")


if __name__ == "__main__":
    unittest.main()
