#include "exercise.h"

#include <wyvern/annotate.h>
#include <wyvern/input.h>
#include <wyvern/launch.h>
#include <wyvern/roms.h>
#include <wyvern/snapshot.h>
#include <wyvern/sound.h>
#include <wyvern/sprite.h>
#include <wyvern/sprite_card.h>
#include <wyvern/sweep.h>
#include <wyvern/tears.h>

#include <stdlib.h>
#include <string.h>

#define TRY(call)                                                                                  \
    do {                                                                                           \
        wv_status tried = (call);                                                                  \
        if (tried != WV_OK) {                                                                      \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

typedef struct belongings {
    uint64_t *hash;
    wv_machine *machine;
    wv_sprite_card *card;
    wv_symbols *symbols;
    wv_input *input;
    wv_profile *profile;
    wv_tear_finder *tears;
    wv_report *report;
    wv_annotation *annotation;
    wv_sprite sprite;
    wv_assembly *assembly;
    wv_program *program;
    void *binary, *map;
    char *script;
} belongings;

static void release(belongings *b) {
    wv_annotation_destroy(b->annotation);
    wv_report_destroy(b->report);
    wv_tear_finder_destroy(b->tears);
    wv_profile_destroy(b->profile);
    wv_input_destroy(b->input);
    wv_symbols_destroy(b->symbols);
    wv_sprite_card_destroy(b->card);
    wv_machine_destroy(b->machine);
    wv_sprite_free(&b->sprite);
    wv_assembly_free(b->assembly);
    wv_program_destroy(b->program);
    free(b->binary);
    free(b->map);
    free(b->script);
}

// FNV-1a.
static void hash_number(uint64_t *hash, uint64_t number) {
    *hash = (*hash ^ number) * 0x100000001B3U;
}

void hash_bytes(uint64_t *hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash_number(hash, ((const uint8_t *)bytes)[i]);
    }
}

static wv_status hash_report(belongings *b) {
    TRY(wv_profile_report(b->profile, WV_NO_ROUTINE, &b->report));
    for (size_t i = 0; i < b->report->routine_count; i++) {
        const wv_routine *routine = &b->report->routines[i];
        hash_bytes(b->hash, routine->name, strlen(routine->name));
        hash_number(b->hash, routine->figures.calls);
        hash_number(b->hash, routine->figures.self.cycles);
        hash_number(b->hash, routine->figures.inclusive.ticks);
    }
    TRY(wv_annotate(b->profile, b->report->routines[0].id, &b->annotation));
    hash_number(b->hash, b->annotation->cycles);
    return WV_OK;
}

static wv_status hash_snapshot(belongings *b) {
    size_t size = wv_snapshot_size(b->machine, WV_SNAPSHOT_WHOLE);
    b->binary = malloc(size);
    TRY(b->binary != NULL ? WV_OK : WV_ERROR_MEMORY);
    TRY(wv_snapshot_save(b->machine, WV_SNAPSHOT_WHOLE, b->binary, size));
    hash_bytes(b->hash, b->binary, size);
    return wv_snapshot_restore(b->machine, b->binary, size, NULL);
}

static wv_status run_demo(belongings *b, const wv_rom *demo, wv_model model, uint32_t fields) {
    static const char script[] = "wyvern-input 1\n1 joystick right 0 63 fire\n";
    TRY(wv_machine_create(model, &b->machine));
    if (demo->needs_sprite_card) {
        TRY(wv_sprite_card_create(b->machine, &b->card));
    }
    TRY(wv_machine_set_sample_rate(b->machine, 44100));
    TRY(wv_launch_demo(b->machine, demo->name, NULL));
    TRY(wv_symbols_create(&b->symbols));
    TRY(wv_symbols_add_assembly(b->symbols, demo->assembly));
    TRY(wv_symbols_add_boot_rom(b->symbols, model));
    TRY(wv_input_create(&b->input));
    TRY(wv_input_read(b->input, script, sizeof script - 1, NULL));
    TRY(wv_input_type(b->input, fields / 2, " ", NULL));
    TRY(wv_profile_create(
        b->machine, &(wv_profile_options){.symbols = b->symbols, .timeline = true}, &b->profile));

    for (uint32_t field = 0; field < fields; field++) {
        if (field == fields - 2) {
            TRY(wv_tear_finder_create(b->profile, &b->tears));
        }
        wv_input_apply(b->input, field, b->machine);
        wv_run_fields(b->machine, 1);
        int16_t samples[WV_SOUND_CAPACITY];
        size_t count = wv_machine_read_sound(b->machine, samples, WV_SOUND_CAPACITY);
        for (size_t i = 0; i < count; i++) {
            hash_number(b->hash, (uint16_t)samples[i]);
        }
    }
    hash_number(b->hash, wv_tears_found(b->tears)->total);
    TRY(wv_input_record(b->input, fields, b->machine));
    TRY(wv_input_write(b->input, &b->script));
    hash_bytes(b->hash, b->script, strlen(b->script));
    TRY(hash_report(b));
    return hash_snapshot(b);
}

wv_status exercise_demo(const char *name, wv_model model, uint32_t fields, uint64_t *hash) {
    belongings b = {0};
    b.hash = hash;
    wv_status status = run_demo(&b, wv_rom_find(name), model, fields);
    release(&b);
    return status;
}

static wv_status read_source(void *sprite, const char *path, void **bytes, size_t *size,
                             wv_error *error) {
    (void)error;
    const char *text =
        strcmp(path, "main.asm") != 0
            ? sprite
            : " org $4000\ntwice macro\n \\1\n \\1\n endm\nstart twice lslb\n"
              " ldu #$600\n leau b,u\n jmp dot_0_1\n include \"dot.inc\"\n end start\n";
    *size = strlen(text);
    *bytes = malloc(*size);
    TRY(*bytes != NULL ? WV_OK : WV_ERROR_MEMORY);
    memcpy(*bytes, text, *size);
    return WV_OK;
}

static wv_status run_tools(belongings *b) {
    static const uint8_t pixels[] = {4, 1, 2, 3, 4, 0, 1, 4, 2, 3, 4, 3, 3, 1, 4};
    wv_sprite_options sprite_options = {.name = "dot", .width = 5, .height = 3};
    TRY(wv_sprite_make(&(wv_sheet){pixels, 5, 3}, &sprite_options, &b->sprite, NULL));
    wv_asm_options options = {.read = read_source, .user = b->sprite.source, .listing = true};
    TRY(wv_assemble("main.asm", &options, &b->assembly));
    const char *listing = b->assembly->listing;
    hash_bytes(b->hash, listing, strlen(listing));

    size_t size;
    TRY(wv_assembly_write(b->assembly, WV_ASM_DECB, &b->binary, &size, NULL));
    TRY(wv_program_read(b->binary, size, NULL, &b->program, NULL));
    TRY(wv_assembly_write(b->assembly, WV_ASM_MAP, &b->map, &size, NULL));
    TRY(wv_symbols_create(&b->symbols));
    TRY(wv_symbols_read(b->symbols, b->map, size, NULL));
    TRY(wv_symbols_read(b->symbols, listing, strlen(listing), NULL));

    TRY(wv_machine_create(WV_COCO2, &b->machine));
    TRY(wv_launch_program(b->machine, b->program, NULL));
    TRY(wv_profile_create(b->machine, &(wv_profile_options){.symbols = b->symbols}, &b->profile));
    wv_sweep_input input = {.place = WV_IN_B, .last = 7, .step = 1};
    wv_sweep sweep = {
        .routine = b->program->entry, .inputs = &input, .input_count = 1, .max_cycles = 1000};
    wv_sweep_result result;
    TRY(wv_sweep_run(b->profile, &sweep, &result));
    hash_number(b->hash, result.max);
    return hash_report(b);
}

wv_status exercise_tools(uint64_t *hash) {
    belongings b = {0};
    b.hash = hash;
    wv_status status = run_tools(&b);
    release(&b);
    return status;
}
