// The sprite card by itself, against its page in the manual.
#include "game.h"

#include <wyvern/snapshot.h>
#include <wyvern/video.h>

#include <stdlib.h>

enum {
    CARD_Y = 0xFF60,
    CARD_X = 0xFF62,
    CARD_CONTROL = 0xFF64,
    CARD_IMAGE = 0xFF65,
    CARD_SELECT = 0xFF66,
    CARD_RING = 0xFF67,
    CARD_RASTER = 0xFF68,
    CARD_STATUS = 0xFF6A,
    CARD_ENABLES = 0xFF6B,
    CARD_UPLOAD = 0xFF6C,
    CARD_DATA = 0xFF6D,
    LAST = 0x80,
    ENABLE = 0x40,
    BUSY = 0x80,
    DUE = 0x01,
    FIRQ_JUMP = 0x010F,
    BACKGROUND = WV_BLUE,
};

typedef struct fixture {
    rig bench;
    wv_sprite_card *card;
} fixture;

static void write_card(fixture *self, uint16_t address, unsigned value) {
    wv_poke(self->bench.machine, address, (uint8_t)value);
}

static uint8_t read_card(const fixture *self, uint16_t address) {
    return wv_peek(self->bench.machine, address);
}

// The CPU idles over a blue screen. Image n is a square of colour n.
static int set_up(void **state) {
    fixture *self = *state = malloc(sizeof *self);
    self->bench = rig_open_engine(WV_DRAGON32);
    self->card = plug_in_card(&self->bench);
    start_game(&self->bench, "sprite_idle", "sprite_idle");
    write_card(self, CARD_UPLOAD, 0);
    for (unsigned i = 0; i < 15 * 72; i++) {
        write_card(self, CARD_DATA, (i / 72 + 1) * 0x11);
    }
    wv_run_fields(self->bench.machine, 2);
    return 0;
}

static int tear_down(void **state) {
    fixture *self = *state;
    wv_sprite_card_destroy(self->card);
    rig_close(&self->bench);
    free(self);
    return 0;
}

static void load(fixture *self, unsigned slot, int line, int column, unsigned control,
                 unsigned image) {
    write_card(self, CARD_SELECT, slot);
    put_word(&self->bench, CARD_Y, line * UNITS_PER_LINE + UNITS_PER_LINE - 1);
    put_word(&self->bench, CARD_X, column * UNITS_PER_CARD_PIXEL + UNITS_PER_CARD_PIXEL - 1);
    write_card(self, CARD_CONTROL, control);
    write_card(self, CARD_IMAGE, image);
}

// To just after the start of a line of this field's picture.
static void run_to_line(fixture *self, int line) {
    wv_machine *machine = self->bench.machine;
    int first = wv_model_describe(wv_machine_model(machine))->first_picture_line;
    wv_run_lines(machine, (uint32_t)(first + line - wv_machine_beam(machine).line));
}

static unsigned pixel(const fixture *self, int line, int column) {
    return wv_machine_frame(
        self->bench.machine)[(WV_PICTURE_TOP + line) * WV_FRAME_WIDTH + WV_PICTURE_LEFT + column];
}

// In the whole frame, border included, once the field has ended.
static unsigned count_colour(fixture *self, wv_colour colour) {
    wv_run_fields(self->bench.machine, 1);
    const uint8_t *frame = wv_machine_frame(self->bench.machine);
    unsigned count = 0;
    for (size_t i = 0; i < (size_t)WV_FRAME_WIDTH * WV_FRAME_HEIGHT; i++) {
        count += frame[i] == colour;
    }
    return count;
}

static void a_sprite_is_12_by_12_and_clipped_to_the_picture(void **state) {
    fixture *self = *state;
    static const struct {
        int line, column;
        unsigned pixels;
    } places[] = {{50, 60, 144}, {-11, -11, 1}, {-12, 0, 0},   {0, -12, 0},  {191, 255, 1},
                  {192, 0, 0},   {0, 256, 0},   {-4, 250, 48}, {256, 512, 0}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        load(self, 3, places[i].line, places[i].column, ENABLE, WV_RED);
        assert_int_equal(count_colour(self, WV_RED), places[i].pixels);
    }
    load(self, 3, 50, 60, ENABLE, WV_RED);
    wv_run_fields(self->bench.machine, 1);
    assert_int_equal(pixel(self, 50, 60), WV_RED);
    assert_int_equal(pixel(self, 61, 71), WV_RED);
}

static void a_nibble_is_a_colour_or_clear(void **state) {
    fixture *self = *state;
    write_card(self, CARD_UPLOAD, 127);
    static const uint8_t row[] = {0x01, 0x24, 0x56, 0x78, 0x9A, 0xCF};
    for (size_t i = 0; i < sizeof row; i++) {
        write_card(self, CARD_DATA, row[i]);
    }
    load(self, 0, 0, 0, ENABLE, 127);
    wv_run_fields(self->bench.machine, 1);
    static const uint8_t colours[] = {BACKGROUND, WV_GREEN,      WV_YELLOW,        WV_RED,
                                      WV_BUFF,    WV_CYAN,       WV_MAGENTA,       WV_ORANGE,
                                      WV_BLACK,   WV_DARK_GREEN, WV_BRIGHT_ORANGE, WV_BLACK};
    for (int column = 0; column < 12; column++) {
        assert_int_equal(pixel(self, 0, column), colours[column]);
    }
}

static void depth_is_by_priority_and_then_position(void **state) {
    fixture *self = *state;
    for (unsigned red = 0; red < 2; red++) {
        load(self, 1 - red, 10, 10, ENABLE + 5, WV_CYAN);
        load(self, red, 9, 10, ENABLE + 6, WV_RED);
        assert_int_equal(count_colour(self, WV_RED), 144);
        load(self, red, 11, 10, ENABLE + 4, WV_RED);
        assert_int_equal(count_colour(self, WV_RED), 12);
        load(self, red, 11, 9, ENABLE + 5, WV_RED);
        assert_int_equal(count_colour(self, WV_RED), 144);
        load(self, red, 10, 9, ENABLE + 5, WV_RED);
        assert_int_equal(count_colour(self, WV_RED), 12);
    }
}

static void enables_switch_every_slot_at_once(void **state) {
    fixture *self = *state;
    for (unsigned slot = 0; slot < 8; slot++) {
        load(self, slot, 0, (int)slot * 12, slot % 2 * ENABLE, WV_RED);
    }
    assert_int_equal(count_colour(self, WV_RED), 4 * 144);
    write_card(self, CARD_ENABLES, 0x05);
    assert_int_equal(count_colour(self, WV_RED), 2 * 144);
    assert_int_equal(pixel(self, 0, 24), WV_RED);
}

static void the_selection_goes_round_the_ring(void **state) {
    fixture *self = *state;
    write_card(self, CARD_SELECT, 4);
    write_card(self, CARD_RING, 6);
    static const uint8_t slots[] = {5, 6, 7, 6, 7, 6};
    for (size_t i = 0; i < sizeof slots; i++) {
        write_card(self, CARD_IMAGE, 0);
        assert_int_equal(read_card(self, CARD_SELECT), slots[i]);
    }
}

static void a_slot_reused_early_loses_its_last_lines(void **state) {
    fixture *self = *state;
    for (int line = 20; line <= 31; line++) {
        load(self, 0, 20, 0, ENABLE, WV_RED);
        run_to_line(self, line);
        write_card(self, CARD_SELECT, 0);
        assert_int_equal(read_card(self, CARD_STATUS) & BUSY, line < 31 ? BUSY : 0);
        load(self, 0, 32, 0, ENABLE, WV_CYAN);
        assert_int_equal(count_colour(self, WV_RED), (line - 20 + 1) * 12);
        assert_int_equal(pixel(self, 32, 0), WV_CYAN);
    }
}

static void a_slot_loaded_late_loses_its_first_lines(void **state) {
    fixture *self = *state;
    run_to_line(self, 22);
    load(self, 0, 20, 0, ENABLE, WV_RED);
    assert_int_equal(count_colour(self, WV_RED), 9 * 12);
}

static void half_a_word_changes_nothing(void **state) {
    fixture *self = *state;
    load(self, 0, 20, 0, ENABLE, WV_RED);
    write_card(self, CARD_SELECT, 0);
    write_card(self, CARD_Y, 0x70);
    assert_int_equal(count_colour(self, WV_RED), 144);
}

static void a_last_entry_reads_as_busy_until_a_slot_is_selected(void **state) {
    fixture *self = *state;
    load(self, 0, 0, 0, LAST, 0);
    assert_int_equal(read_card(self, CARD_STATUS), BUSY);
    write_card(self, CARD_SELECT, 0);
    assert_int_equal(read_card(self, CARD_STATUS), 0);
}

// Where the beam is when the CPU first reaches FIRQ_JUMP, in lines since the field began.
static int line_of_interrupt(fixture *self, int raster) {
    wv_machine *machine = self->bench.machine;
    uint64_t field = wv_machine_beam(machine).field;
    wv_registers registers = wv_machine_registers(machine);
    registers.pc = GAME_LOOP;
    wv_machine_set_registers(machine, &registers);
    put_word(&self->bench, CARD_RASTER, raster * UNITS_PER_LINE);
    wv_run_instruction(machine); // the CPU takes a few cycles to see the last interrupt go
    registers = wv_machine_registers(machine);
    registers.cc &= (uint8_t)~WV_CC_F;
    wv_machine_set_registers(machine, &registers);
    while (wv_machine_registers(machine).pc != FIRQ_JUMP) {
        wv_run_instruction(machine);
        if (wv_machine_beam(machine).field > field + 1) {
            return -1;
        }
    }
    assert_true(read_card(self, CARD_STATUS) & DUE);
    wv_beam beam = wv_machine_beam(machine);
    return (int)(beam.field - field) * 312 + beam.line;
}

static void the_interrupt_comes_as_its_line_begins(void **state) {
    fixture *self = *state;
    assert_int_equal(line_of_interrupt(self, -100), 20);
    assert_int_equal(line_of_interrupt(self, 0), 120);
    assert_int_equal(line_of_interrupt(self, 77), 197);
    assert_int_equal(signed_word(&self->bench, CARD_RASTER), 77 * UNITS_PER_LINE);
    assert_int_equal(line_of_interrupt(self, 10), 197); // it has passed
    assert_int_equal(line_of_interrupt(self, 192), 312);
    assert_int_equal(signed_word(&self->bench, CARD_RASTER), -120 * UNITS_PER_LINE);
    assert_int_equal(line_of_interrupt(self, 193), -1);
}

static void reset_turns_the_slots_and_the_interrupt_off(void **state) {
    fixture *self = *state;
    load(self, 0, 20, 0, ENABLE, WV_MAGENTA);
    put_word(&self->bench, CARD_RASTER, -0x8000);
    wv_machine_reset(self->bench.machine);
    assert_int_equal(read_card(self, CARD_STATUS), 0);
    assert_int_equal(count_colour(self, WV_MAGENTA), 0);
}

static uint8_t *save(wv_machine *machine) {
    size_t size = wv_snapshot_size(machine, WV_SNAPSHOT_WHOLE);
    uint8_t *bytes = malloc(size);
    assert_int_equal(wv_snapshot_save(machine, WV_SNAPSHOT_WHOLE, bytes, size), WV_OK);
    return bytes;
}

static void a_snapshot_in_mid_line_carries_on_the_same(void **state) {
    fixture *copy = *state;
    rig bench = rig_open_demo(WV_DRAGON32, "batched");
    wv_sprite_card *card = plug_in_card(&bench);
    size_t size = wv_snapshot_size(bench.machine, WV_SNAPSHOT_WHOLE);
    wv_run_fields(bench.machine, 30);
    for (int trial = 0; trial < 20; trial++) {
        wv_run_cycles(bench.machine, (uint64_t)random_between(&bench, 1, PAL_CYCLES));
        uint8_t *before = save(bench.machine);
        assert_true(wv_snapshot_has_device(before, size, WV_SPRITE_CARD_NAME));
        assert_int_equal(wv_snapshot_restore(copy->bench.machine, before, size, NULL), WV_OK);
        wv_run_fields(bench.machine, 1);
        wv_run_fields(copy->bench.machine, 1);
        uint8_t *after = save(bench.machine);
        uint8_t *after_copy = save(copy->bench.machine);
        assert_memory_equal(after, after_copy, size);
        free(before);
        free(after);
        free(after_copy);
    }
    wv_sprite_card_destroy(card);
    rig_close(&bench);
}

static void any_writes_keep_to_the_picture_and_the_palette(void **state) {
    fixture *self = *state;
    for (int field = 0; field < 50; field++) {
        for (int i = 0; i < 2000; i++) {
            int value = random_between(&self->bench, 0, one_in(&self->bench, 2) ? 12 : 255);
            write_card(self, (uint16_t)random_between(&self->bench, CARD_Y, CARD_DATA),
                       (unsigned)value);
            wv_run_cycles(self->bench.machine, 5);
        }
        const uint8_t *frame = wv_machine_frame(self->bench.machine);
        for (size_t i = 0; i < (size_t)WV_FRAME_WIDTH * WV_FRAME_HEIGHT; i++) {
            if (frame[i] > WV_BRIGHT_ORANGE ||
                (i % WV_FRAME_WIDTH < WV_PICTURE_LEFT && frame[i] != WV_GREEN)) {
                fail_msg("colour %u at pixel %zu", frame[i], i);
            }
        }
    }
}

static void a_machine_takes_one_card_and_forgets_it_when_it_goes(void **state) {
    fixture *self = *state;
    wv_sprite_card *second;
    assert_int_equal(wv_sprite_card_create(self->bench.machine, &second), WV_ERROR_ARGUMENT);
    assert_null(second);
    load(self, 0, 20, 0, ENABLE, WV_RED);
    wv_sprite_card_destroy(self->card);
    self->card = NULL;
    assert_int_equal(count_colour(self, WV_RED), 0);
}

#define CARD_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        CARD_TEST(a_sprite_is_12_by_12_and_clipped_to_the_picture),
        CARD_TEST(a_nibble_is_a_colour_or_clear),
        CARD_TEST(depth_is_by_priority_and_then_position),
        CARD_TEST(enables_switch_every_slot_at_once),
        CARD_TEST(the_selection_goes_round_the_ring),
        CARD_TEST(a_slot_reused_early_loses_its_last_lines),
        CARD_TEST(a_slot_loaded_late_loses_its_first_lines),
        CARD_TEST(half_a_word_changes_nothing),
        CARD_TEST(a_last_entry_reads_as_busy_until_a_slot_is_selected),
        CARD_TEST(the_interrupt_comes_as_its_line_begins),
        CARD_TEST(reset_turns_the_slots_and_the_interrupt_off),
        CARD_TEST(a_snapshot_in_mid_line_carries_on_the_same),
        CARD_TEST(any_writes_keep_to_the_picture_and_the_palette),
        CARD_TEST(a_machine_takes_one_card_and_forgets_it_when_it_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
