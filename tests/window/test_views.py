"""What is on the screen and in the speaker, and what clicks do."""

import array
import random
import unittest

from window_case import WindowTest

BAR_ADDRESS = 0x0600 + 48 * 32 + 16  # of walker.asm's red bar, which is 8x2 pixels at 128, 96
PANEL = 0x191C25

TONE = """
        org     $4000
start   orcc    #$50
        lda     #$3C            ; sound on, from the DAC
        sta     $FF23
wave    eora    #$FC            ; 2 + 5 + 2 + 5*176 + 3 = 892 cycles for each half
        sta     $FF20
        ldb     #176
wait@   decb
        bne     wait@
        bra     wave
        end     start
"""


def channels(colour):
    return colour >> 16, colour >> 8 & 255, colour & 255


def is_red(colour):
    red, green, blue = channels(colour)
    return red > 150 and green < 60 and blue < 60


def is_green(colour):
    red, green, blue = channels(colour)
    return green > 180 and red < 80 and blue < 80


def extent(colours, matches):
    """The first index that matches and how many do, or None."""
    found = [index for index, colour in enumerate(colours) if matches(colour)]
    return (found[0], len(found)) if found else None


class ViewTest(WindowTest):
    def walker_at_field(self, field, *arguments, **options):
        window = self.open_walker("--paused", *arguments, **options)
        self.step_to_field(window, field)
        return window

    def wait_for_screen(self, window, measure, wanted):
        seen = [None]

        def check():
            seen[0] = measure(self.desktop.screen())
            return seen[0] == wanted
        try:
            window.wait_for(check, "the screen")
        except AssertionError:
            self.assertEqual(seen[0], wanted)
            raise

    def frame(self, window):
        """The left, top, width and height of walker.asm's green frame."""
        def find():
            screen = self.desktop.screen()
            across, down = extent(screen.row(100)[:700], is_green), extent(screen.column(40), is_green)
            return across and down and (across[0], down[0], across[1], down[1])
        return window.wait_for(find, "the picture")


class Picture(ViewTest):
    def test_it_is_sharp_and_follows_the_window(self):
        window = self.walker_at_field(8, "--picture-only", size="960x720")
        for scale in 3, 2:
            self.desktop.xdotool("windowsize", window.id, 320 * scale, 240 * scale)
            x, y = (32 + 128) * scale, (24 + 96) * scale
            self.wait_for_screen(
                window, lambda screen: (extent(screen.row(y), is_red), extent(screen.column(x), is_red),
                                        len(set(screen.row(y)[:320 * scale]))),
                ((x, 8 * scale), (y, 2 * scale), 2))

    def test_an_ntsc_picture_is_narrower(self):
        window = self.walker_at_field(8, "--picture-only", "--machine", "coco2", size="960x720")
        width = 960 * 6 // 7
        self.wait_for_screen(window, lambda screen: extent(screen.row(100), is_green),
                             ((960 - width) // 2, width))

    def test_stepping_by_line_shows_how_far_the_beam_has_come(self):
        window = self.walker_at_field(8, "--picture-only", size="960x720")
        window.key(*["F7"] * 100)
        window.wait_for_title(r"line 100\)")
        # The frame starts at line 96, and its bottom border at line 0.
        self.wait_for_screen(window, lambda screen: extent(screen.column(900)[:600], is_green), (0, 4 * 3))

    def test_the_grid_has_a_line_between_each_two_bytes(self):
        window = self.walker_at_field(8, "--picture-only", size="960x720")
        window.key("ctrl+7")
        self.wait_for_screen(
            window, lambda screen: [x for x in range(960) if screen.at(x, 200) != screen.at(0, 200)],
            list(range(32 * 3, 288 * 3 + 1, 8 * 3)))

    def test_the_raster_bars_show_a_routine_on_its_lines_in_its_colour(self):
        (self.dir / "busy.asm").write_text(
            " org $4000\nstart orcc #$50\nwait lda $FF02\npoll@ tst $FF03\n bpl poll@\n"
            f"work ldx #{216 * 57 // 8}\nloop@ leax -1,x\n bne loop@\n inc $3000\n bra wait\n end start\n")
        window = self.open("busy.asm", "--paused", size="1280x780")
        self.step_to_field(window, 4)

        # 216 lines from field sync reach half way down the picture, which is at twice its size.
        def measure(screen):
            colour = screen.at(745, 100)
            down = extent(screen.column(745)[:520], lambda seen: seen == colour)
            return down and (round(down[1] / 8) * 4, colour != PANEL and colour in screen.column(799))
        self.wait_for_screen(window, measure, (96, True))


class Clicks(ViewTest):
    def test_a_pixel_gives_its_address_and_its_writer(self):
        window = self.walker_at_field(8, size="1280x780")
        left, top, width, height = self.frame(window)
        window.click(left + width * (32 + 132) // 320, top + height * (24 + 97) // 240, button=3)
        window.wait_for_message(rf"set the watchpoint at \${BAR_ADDRESS:04X}")
        window.key("F5")
        window.wait_for_message(rf"draw\+13 wrote \$FF to \${BAR_ADDRESS:04X}")

    def test_a_routine_opens_its_code_where_a_click_sets_a_breakpoint(self):
        self.edit("walker.asm", "DELAYS  equ     100", "DELAYS  equ     255")
        window = self.walker_at_field(60, size="1280x780")
        for heading_clicks, routine in [(0, "think"), (1, "count_frame")]:
            window.key("ctrl+1")
            for _ in range(heading_clicks):
                window.click(840, 143)  # sort by name
            window.click(840, 170)
            window.click(900, 180)
            window.wait_for_message(f"set the breakpoint at {routine}\n")
        window.key("F5")
        window.wait_for_title("paused at count_frame,")

    def test_a_row_opens_to_show_its_loops(self):
        (self.dir / "loops.asm").write_text(
            " org $4000\nstart bsr fill\n bra start\n" + " nop\n" * 40 + "fill ldx #$600\n"
            "again clr ,x+\n cmpx #$1000\n bne again\n rts\n end start\n")
        window = self.open("loops.asm", "--paused", size="1280x780")
        self.step_to_field(window, 8)
        window.click(799, 170)
        window.click(900, 189)  # the dearest of its labels
        window.click(900, 180)
        window.wait_for_message("set the breakpoint at again\n")

    def test_an_idle_routine_does_not_top_the_table(self):
        self.edit("walker.asm", "DELAYS  equ     100", "DELAYS  equ     255")
        window = self.walker_at_field(60, "--idle", "think", size="1280x780")
        window.click(840, 170)
        window.click(900, 180)
        window.wait_for_message("set the breakpoint at rom_read_joysticks")

    def test_the_graph_shows_frames_of_a_game_that_takes_two_fields_over_each(self):
        # A field and a half of work in every two fields is three quarters of the budget.
        (self.dir / "slow.asm").write_text(
            f" org $4000\nstart orcc #$50\nloop ldx #{17784 * 3 // 2 // 15}\n"
            "w@ inc $600\n leax -1,x\n bne w@\n lda $FF02\n sync\n bra loop\n end start\n")
        window = self.open("slow.asm", "--paused", "-m", "dragon32", size="1280x780")
        self.step_to_field(window, 60)

        def heights(screen):
            columns = [screen.column(64 + int((field + 0.5) * 701 / 256))[570:744]
                       for field in (40, 41)]
            return [round(column.count(column[-20]) / len(column) * 8) for column in columns]
        self.wait_for_screen(window, heights, [6, 6])

    def test_a_field_in_the_graph_rewinds_to_its_end(self):
        window = self.walker_at_field(40, size="1280x780")
        window.click(64 + int(20.5 * 701 / 256), 700)
        window.wait_for_title("field 21, line 0")

    def test_buttons_do_what_their_keys_do(self):
        window = self.open_walker(size="1280x780")
        window.click(35, 21)
        field = int(window.wait_for_title(r"paused .* field (\d+)")[1])
        window.click(285, 21)
        window.wait_for_title(f"field {field + 1},")

    def test_no_sequence_of_keys_and_clicks_upsets_it(self):
        chance = random.Random(8)
        keys = ("F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 shift+F6 shift+F10 Tab Escape Return Next Prior d 1 "
                "shift+F8 shift+F9 ctrl+b ctrl+d ctrl+e ctrl+g ctrl+w ctrl+j ctrl+r ctrl+shift+r ctrl+s ctrl+l").split()
        keys += [f"ctrl+{digit}" for digit in range(1, 10)]
        window = self.open()
        for width, height in (1200, 760), (640, 480), (640, 790), (90, 60):
            steps = ["windowsize", window.id, width, height]
            for _ in range(40):
                steps += ["key", "--delay", 0, chance.choice(keys),
                          "mousemove", chance.randrange(width), chance.randrange(height),
                          "click", "--delay", 0, chance.choice([1, 3, 4, 5])]
            self.desktop.xdotool(*steps)
        window.key("Escape")
        self.quit(window)


class Sound(WindowTest):
    def test_a_tone_reaches_the_device_at_its_pitch(self):
        (self.dir / "tone.asm").write_text(TONE)
        played = self.dir / "played.raw"
        window = self.open("tone.asm", SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(played))

        def periods():
            data = played.read_bytes() if played.exists() else b""
            samples = array.array("h", data[:len(data) // 2 * 2])
            rises = [i for i in range(1, len(samples)) if samples[i - 1] < 2000 <= samples[i]]
            return len(rises) > 200 and sorted(b - a for a, b in zip(rises, rises[1:]))
        found = window.wait_for(periods, "a tone")
        self.assertAlmostEqual(found[len(found) // 2], 48000 * 2 * 892 * 16 / 14318180, delta=1.5)
        self.quit(window)


if __name__ == "__main__":
    unittest.main()
