#include "program/samples.h"

static const struct {
    const char *path;
    wv_format format;
    size_t segments;
} samples[] = {
    {SAMPLE("sample-dragondos.bin"), WV_FORMAT_DRAGONDOS, 1},
    {SAMPLE("sample-decb.bin"), WV_FORMAT_DECB, 2},
    {SAMPLE("sample.s19"), WV_FORMAT_SRECORD, 2},
    {SAMPLE("sample.hex"), WV_FORMAT_INTEL_HEX, 2},
    {SAMPLE("sample-lwasm.hex"), WV_FORMAT_INTEL_HEX, 2},
    {SAMPLE("sample.cas"), WV_FORMAT_CASSETTE, 1},
};

static void assert_is_the_sample(const wv_program *program) {
    size_t size;
    uint8_t *expected = test_read_file(SAMPLE("sample.raw"), &size);
    uint8_t *loaded = calloc(0x10000, 1);
    for (size_t i = 0; i < program->segment_count; i++) {
        const wv_segment *segment = &program->segments[i];
        memcpy(loaded + segment->address, segment->bytes, segment->size);
    }
    assert_memory_equal(loaded + SAMPLE_LOAD, expected, size);
    assert_int_equal(program->entry, SAMPLE_ENTRY);
    assert_false(program->entry_is_guessed);
    free(loaded);
    free(expected);
}

static wv_program *accept(const uint8_t *bytes, size_t size, const wv_program_options *options) {
    wv_program *program;
    wv_error error;
    if (wv_program_read(bytes, size, options, &program, &error) != WV_OK) {
        fail_msg("%s", error.message);
    }
    return program;
}

static wv_error refuse(const uint8_t *bytes, size_t size, const wv_program_options *options,
                       const char *cause) {
    wv_program *program;
    wv_error error;
    assert_int_not_equal(wv_program_read(bytes, size, options, &program, &error), WV_OK);
    assert_null(program);
    assert_mentions(&error, cause);
    return error;
}

static void expect(wv_program *program, wv_format format, uint16_t address, uint16_t entry) {
    assert_int_equal(program->format, format);
    assert_int_equal(program->segments[0].address, address);
    assert_int_equal(program->entry, entry);
    wv_program_destroy(program);
}

static void every_form_holds_the_same_program_whatever_its_name(void **state) {
    (void)state;
    static const char *const names[] = {NULL, "x.bin", "x.rom", "x.cas", "x.hex"};
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        size_t size;
        uint8_t *bytes = test_read_file(samples[i].path, &size);
        for (size_t n = 0; n < COUNT_OF(names); n++) {
            wv_program *program = accept(bytes, size, &(wv_program_options){.file_name = names[n]});
            assert_int_equal(program->format, samples[i].format);
            assert_int_equal(program->segment_count, samples[i].segments);
            assert_is_the_sample(program);
            wv_program_destroy(program);
        }
        free(bytes);
    }
}

static void a_cut_file_is_refused_unless_it_is_still_whole(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        size_t size;
        uint8_t *bytes = test_read_file(samples[i].path, &size);
        for (size_t cut = 0; cut < size; cut++) {
            wv_program *program;
            wv_error error;
            if (wv_program_read(bytes, cut, NULL, &program, &error) == WV_OK) {
                // S-records may end with their count, and then name no entry.
                if (program->format == WV_FORMAT_SRECORD && program->entry_is_guessed) {
                    program->entry = SAMPLE_ENTRY;
                    program->entry_is_guessed = false;
                }
                assert_is_the_sample(program);
                wv_program_destroy(program);
            } else if (cut >= 8) {
                assert_mentions(&error, strstr(error.message, "not an") ? "record" : "truncated");
            }
        }
        free(bytes);
    }
}

static void padding_changes_nothing(void **state) {
    (void)state;
    static const uint8_t fills[] = {0x00, 0x1A};
    for (size_t i = 0; i < COUNT_OF(samples) * COUNT_OF(fills); i++) {
        size_t size;
        uint8_t *bytes = test_read_file(samples[i / 2].path, &size);
        uint8_t padded[4096];
        memset(padded, fills[i % 2], sizeof padded);
        wv_program *program = accept(memcpy(padded, bytes, size), sizeof padded, NULL);
        assert_is_the_sample(program);
        wv_program_destroy(program);
        free(bytes);
    }
}

static void a_headerless_file_needs_a_name_or_an_address(void **state) {
    (void)state;
    wv_program_options load = {.file_name = "x.bin", .has_load = true, .load = 0x3000};
    wv_program_options named = {.file_name = "GAME.CCC"};
    refuse(BYTES("\x12\x39"), NULL, "--load");
    expect(accept(BYTES("\x12\x39"), &load), WV_FORMAT_RAW, 0x3000, 0x3000);
    expect(accept(BYTES("\x12\x39"), &named), WV_FORMAT_CARTRIDGE, 0xC000, 0xC000);
    expect(accept(BYTES("DK\x12\x39"), &named), WV_FORMAT_CARTRIDGE, 0xC000, 0xC002);

    // These only start as a DECB binary and a tape do.
    expect(accept(BYTES("\x00\x10\x20\x30\x40\x39"), &load), WV_FORMAT_RAW, 0x3000, 0x3000);
    expect(accept(BYTES("\x55\x55\x55\x39"), &named), WV_FORMAT_CARTRIDGE, 0xC000, 0xC000);
}

static void a_load_address_may_not_contradict_a_header(void **state) {
    (void)state;
    static const char file[] = "\x55\x02\x40\x00\x00\x01\x00\x00\xAA\x39";
    wv_program_options options = {.has_load = true, .load = 0x4000};
    expect(accept(BYTES(file), &options), WV_FORMAT_DRAGONDOS, 0x4000, 0x4000);
    options.load = 0x3000;
    refuse(BYTES(file), &options, "own load address, $4000");
    options.format = WV_FORMAT_RAW;
    expect(accept(BYTES(file), &options), WV_FORMAT_RAW, 0x3000, 0x3000);
}

static void faults_are_named(void **state) {
    (void)state;
    static const uint8_t zeros[0x40001];
    refuse(zeros, 0, NULL, "empty");
    refuse(zeros, sizeof zeros, &(wv_program_options){.file_name = "x.rom"}, "too large");
    refuse(zeros, sizeof zeros, &(wv_program_options){.has_load = true, .load = 0xC000}, "$FFFF");
    refuse(zeros, sizeof zeros, &(wv_program_options){.file_name = "x.vdk"}, "disk image");
    refuse(BYTES("\x55\x01\x24\x01\x00\x01\x00\x00\xAA\x00"), NULL, "BASIC");
    refuse(BYTES("\xFF\x00\x02\x00\x00"), NULL, "BASIC");
    refuse(BYTES("\x00\x00\x02\xFF\xFF\x12\x39\xFF\x00\x00\x40\x00"), NULL, "$FFFF");
    refuse(BYTES("\x00\x00\x01\x40\x00\x39\x12\x00\x00\x40\x00"), NULL, "damaged");
    refuse(BYTES(":00000001FF\n"), NULL, "no code");
    refuse(BYTES(" org $4000\n rts\n"), NULL, "source");
}

static void hex_records_are_checked_line_by_line(void **state) {
    (void)state;
    assert_int_equal(refuse(BYTES("\nS105400012396E\nS9030000FC\n"), NULL, "give $6F").line, 2);
    assert_int_equal(refuse(BYTES(":02400000123974\n:00000001FF\n"), NULL, "give $73").line, 1);
    assert_int_equal(refuse(BYTES(":02400000123973\n:00400001FE\n"), NULL, "checksum").line, 2);
    refuse(BYTES("S105400012396F\nS5030002FA\nS9030000FC\n"), NULL, "2 data records");
    refuse(BYTES("S105400012396F\nS9030000FC\nS105400012396F\n"), NULL, "after the end");
    refuse(BYTES(":020000040001F9\n:02400000123973\n:00000001FF\n"), NULL, "$14000");
}

static void hex_records_may_use_wide_addresses(void **state) {
    (void)state;
    expect(accept(BYTES("\xEF\xBB\xBF s3070000400012396d\t\r\ns70500004001b9\r\n"), NULL),
           WV_FORMAT_SRECORD, 0x4000, 0x4001);
    expect(
        accept(BYTES(":020000020400F8\n:020000001239B3\n:0400000500004001B6\n:00000001FF"), NULL),
        WV_FORMAT_INTEL_HEX, 0x4000, 0x4001);
}

typedef struct tape {
    uint8_t bytes[256];
    size_t bits;
} tape;

static void record_bits(tape *out, unsigned value, unsigned count) {
    for (unsigned i = 0; i < count; i++, out->bits++) {
        out->bytes[out->bits / 8] |= (uint8_t)((value >> i & 1) << out->bits % 8);
    }
}

// `slip` extra bits of leader come first, as when a recording is converted.
static void record_block(tape *out, unsigned slip, unsigned type, const uint8_t *data,
                         size_t size) {
    record_bits(out, 0x555555, 16);
    record_bits(out, slip % 2 == 0 ? 0x55 : 0xAA, slip);
    record_bits(out, 0x3C55, 16);
    record_bits(out, type | (unsigned)size << 8, 16);
    unsigned sum = type + (unsigned)size;
    for (size_t i = 0; i < size; i++) {
        record_bits(out, data[i], 8);
        sum += data[i];
    }
    record_bits(out, sum, 8);
    record_bits(out, 0x55, 8);
}

static void tapes_need_not_be_aligned_and_may_start_with_basic(void **state) {
    (void)state;
    for (unsigned slip = 0; slip < 8; slip++) {
        tape out = {0};
        record_block(&out, slip, 0, BYTES("LOADER  \x00\x00\x00\x00\x00\x00\x00"));
        record_block(&out, slip, 1, BYTES("\x55\x3C\x00"));
        record_block(&out, slip, 0xFF, BYTES(""));
        refuse(out.bytes, sizeof out.bytes, NULL, "BASIC program");

        record_block(&out, slip, 0, BYTES("GAME    \x02\x00\x00\x30\x01\x30\x00"));
        record_block(&out, slip, 1, BYTES("\x12\x39"));
        size_t last_data_bit = out.bits - 17;
        record_block(&out, slip, 0xFF, BYTES(""));
        wv_program *program = accept(out.bytes, sizeof out.bytes, NULL);
        assert_string_equal(program->name, "GAME");
        assert_memory_equal(program->segments[0].bytes, "\x12\x39", 2);
        expect(program, WV_FORMAT_CASSETTE, 0x3000, 0x3001);

        out.bytes[last_data_bit / 8] ^= (uint8_t)(1 << last_data_bit % 8);
        refuse(out.bytes, sizeof out.bytes, NULL, "checksum in block 5");
    }
}

static void a_gapped_tape_may_have_segments(void **state) {
    (void)state;
    tape out = {0};
    record_block(&out, 0, 0, BYTES("EDTASM  \x02\x00\xFF\x00\x00\x00\x00"));
    record_block(&out, 0, 1, BYTES("\x00\x00\x01\x20\x00\x39\xFF\x00\x00\x20\x00"));
    record_block(&out, 0, 0xFF, BYTES(""));
    expect(accept(out.bytes, sizeof out.bytes, NULL), WV_FORMAT_CASSETTE, 0x2000, 0x2000);
}

static void source_is_told_by_name_or_content(void **state) {
    (void)state;
    assert_true(wv_program_is_source(BYTES(" rts\n"), &(wv_program_options){.file_name = "X.ASM"}));
    assert_true(wv_program_is_source(BYTES("* game\nstart\tORG $4000\n"), NULL));
    assert_false(wv_program_is_source(BYTES("Dear reader,\n"), NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_holds_the_same_program_whatever_its_name),
        cmocka_unit_test(a_cut_file_is_refused_unless_it_is_still_whole),
        cmocka_unit_test(padding_changes_nothing),
        cmocka_unit_test(a_headerless_file_needs_a_name_or_an_address),
        cmocka_unit_test(a_load_address_may_not_contradict_a_header),
        cmocka_unit_test(faults_are_named),
        cmocka_unit_test(hex_records_are_checked_line_by_line),
        cmocka_unit_test(hex_records_may_use_wide_addresses),
        cmocka_unit_test(tapes_need_not_be_aligned_and_may_start_with_basic),
        cmocka_unit_test(a_gapped_tape_may_have_segments),
        cmocka_unit_test(source_is_told_by_name_or_content),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
