// Every row of the probes' manifest, and the work that the speed workloads must get done.
#include "support/machines.h"
#include "support/test.h"

#include <wyvern/video.h>

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NAME, MACHINE, FIELDS, KIND, RANGE, EXPECTED, PROBE_COLUMNS };

// Splits the next line of a table in place. False after the last.
static bool next_row(char **text, char **columns, size_t count) {
    char *line = strchr(*text, '\n');
    if (line == NULL || *++line == '\0') {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        columns[i] = line;
        line += strcspn(line, "\t\n");
        if (*line == '\t') {
            *line++ = '\0';
        }
    }
    *text = line;
    return true;
}

static wv_machine *run_rom(const char *folder, const char *name, wv_model model,
                           const char *fields) {
    char path[1024];
    snprintf(path, sizeof path, "%s/tests/data/%s/%s.rom", SOURCE_DIR, folder, name);
    wv_machine *machine = test_machine_with_rom_file(model, path);
    assert_int_equal(wv_run_fields(machine, (uint32_t)strtoul(fields, NULL, 10)), WV_STOP_DONE);
    return machine;
}

static wv_model model_named(const char *name) {
    wv_model model = 0;
    while (strcmp(wv_model_describe(model)->name, name) != 0) {
        model++;
    }
    return model;
}

static bool ram_matches(const wv_machine *machine, char *const *row) {
    char *length;
    unsigned long address = strtoul(row[RANGE], &length, 16);
    char found[256] = "";
    for (size_t i = 0; i < strtoul(length + 1, NULL, 10); i++) {
        snprintf(found + 2 * i, 3, "%02x", wv_peek(machine, (uint16_t)(address + i)));
    }
    if (strcmp(found, row[EXPECTED]) != 0) {
        print_error("%s on %s: %s, not %s\n", row[NAME], row[MACHINE], found, row[EXPECTED]);
        return false;
    }
    return true;
}

static bool picture_matches(const wv_machine *machine, char *const *row) {
    static const uint32_t labels[] = {0x00FF00, 0xFFFF00, 0x0000FF, 0xFF0000, 0xFFFFFF, 0x00FFFF,
                                      0xFF00FF, 0xFF8000, 0x000000, 0x004000, 0x401000, 0xFFC040};
    static uint8_t expected[WV_PICTURE_HEIGHT][WV_PICTURE_WIDTH][3];
    char path[1024];
    snprintf(path, sizeof path, "%s/tests/data/probes/%s", SOURCE_DIR, row[EXPECTED]);
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, path));
    image.format = PNG_FORMAT_RGB;
    assert_int_equal(PNG_IMAGE_SIZE(image), sizeof expected);
    assert_true(png_image_finish_read(&image, NULL, expected, 0, NULL));

    const uint8_t *frame = wv_machine_frame(machine);
    for (size_t y = 0; y < WV_PICTURE_HEIGHT; y++) {
        for (size_t x = 0; x < WV_PICTURE_WIDTH; x++) {
            const uint8_t *rgb = expected[y][x];
            uint8_t colour = frame[(WV_PICTURE_TOP + y) * WV_FRAME_WIDTH + WV_PICTURE_LEFT + x];
            if (labels[colour] != (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2])) {
                print_error("%s on %s differs at %zu,%zu\n", row[NAME], row[MACHINE], x, y);
                return false;
            }
        }
    }
    return true;
}

static void every_probe_gives_its_result(void **state) {
    (void)state;
    char *manifest = test_read_file(SOURCE_DIR "/tests/data/probes/manifest.tsv", NULL);
    unsigned passed = 0;
    char *row[PROBE_COLUMNS];
    for (char *text = manifest; next_row(&text, row, PROBE_COLUMNS);) {
        wv_machine *machine = run_rom("probes", row[NAME], model_named(row[MACHINE]), row[FIELDS]);
        passed += strcmp(row[KIND], "ram") == 0 ? ram_matches(machine, row)
                                                : picture_matches(machine, row);
        wv_machine_destroy(machine);
    }
    free(manifest);
    assert_int_equal(passed, 70);
}

static void workloads_reach_their_pass_counts(void **state) {
    (void)state;
    char *table = test_read_file(SOURCE_DIR "/tests/data/bench/passes.tsv", NULL);
    unsigned workloads = 0;
    char *row[3];
    for (char *text = table; next_row(&text, row, 3); workloads++) {
        wv_machine *machine = run_rom("bench", row[0], WV_DRAGON32, row[1]);
        unsigned long expected = strtoul(row[2], NULL, 10);
        unsigned passes = (unsigned)wv_peek(machine, 0x12) << 8 | wv_peek(machine, 0x13);
        assert_in_range(passes, expected - 1, expected + 1);
        wv_machine_destroy(machine);
    }
    free(table);
    assert_int_equal(workloads, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_probe_gives_its_result),
        cmocka_unit_test(workloads_reach_their_pass_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
