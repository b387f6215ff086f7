// A real machine has no engine at $C000, so a game that calls it is assembled with its own copy.
#include "program/media/pack/pack.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const modules[] = {"USE_CARD",      "USE_BEAM",   "USE_SCROLL", "USE_PRESHIFT",
                                      "USE_COLLISION", "USE_SCORE",  "USE_SOUND",  "USE_INPUT",
                                      "USE_RANDOM",    "USE_SPRITES"};

// What the game's images define, and what then carries the quick routines for them.
static const char *const tunings[][2] = {{"IMAGES_PRESHIFTED_16", "CARRY_PRESHIFTED_16"},
                                         {"IMAGES_ERASE", "CARRY_ERASE"},
                                         {"IMAGES_BOX_12", "CARRY_BOX_12"},
                                         {"IMAGES_BOX_16", "CARRY_BOX_16"}};

enum {
    MODULE_COUNT = WV_COUNT_OF(modules),
    TUNING_COUNT = WV_COUNT_OF(tunings),
    USUAL_PLACE = 0x2800,
};

static const wv_asm_symbol *find_symbol(const wv_assembly *assembly, const char *name) {
    for (size_t i = 0; i < assembly->symbol_count; i++) {
        if (strcmp(assembly->symbols[i].name, name) == 0) {
            return &assembly->symbols[i];
        }
    }
    return NULL;
}

static wv_range range_of(const wv_assembly *assembly) {
    wv_range all = {WV_ADDRESS_SPACE, 0};
    for (size_t i = 0; i < assembly->segment_count; i++) {
        const wv_asm_segment *each = &assembly->segments[i];
        all.start = each->address < all.start ? each->address : all.start;
        all.end = each->address + each->size > all.end ? each->address + each->size : all.end;
    }
    return all;
}

typedef struct trial {
    const char *path;
    wv_asm_options options;
    const char **defines; // the caller's, and room for the rest
    bool is_carried[MODULE_COUNT];
    char place[24]; // ENGINE_AT=address, or empty
} trial;

static wv_status try_assembly(const trial *self, wv_assembly **assembly) {
    wv_asm_options options = self->options;
    options.defines = self->defines;
    self->defines[options.define_count++] = "ENGINE_CARRIED";
    for (size_t i = 0; i < MODULE_COUNT; i++) {
        self->defines[options.define_count] = modules[i];
        options.define_count += self->is_carried[i];
    }
    self->defines[options.define_count] = self->place;
    options.define_count += self->place[0] != '\0';
    wv_assembly_free(*assembly);
    return wv_assemble(self->path, &options, assembly);
}

static wv_range engine_range(const wv_assembly *assembly) {
    const wv_asm_symbol *start = find_symbol(assembly, "ENGINE_CODE_START");
    const wv_asm_symbol *end = find_symbol(assembly, "ENGINE_CODE_END");
    return start != NULL && end != NULL ? (wv_range){(uint16_t)start->value, (uint16_t)end->value}
                                        : (wv_range){0, 0};
}

static size_t size_of(const wv_assembly *assembly, wv_range within) {
    size_t total = 0;
    for (size_t i = 0; i < assembly->segment_count; i++) {
        const wv_asm_segment *each = &assembly->segments[i];
        uint32_t start = each->address > within.start ? each->address : within.start;
        uint32_t end =
            each->address + each->size < within.end ? each->address + each->size : within.end;
        total += end > start ? end - start : 0;
    }
    return total;
}

// A module is needed if the game does not assemble without it.
static wv_status carry_engine(trial *self, wv_assembly **assembly, wv_error *error) {
    wv_range game = range_of(*assembly);
    for (size_t i = 0; i < TUNING_COUNT; i++) {
        if (find_symbol(*assembly, tunings[i][0]) != NULL) {
            self->defines[self->options.define_count++] = tunings[i][1];
        }
    }
    for (size_t i = 0; i < MODULE_COUNT; i++) {
        self->is_carried[i] = find_symbol(*assembly, modules[i]) == NULL;
    }
    for (size_t i = 0; i < MODULE_COUNT; i++) {
        if (self->is_carried[i]) {
            self->is_carried[i] = false;
            self->is_carried[i] = try_assembly(self, assembly) != WV_OK;
        }
    }
    wv_status status = try_assembly(self, assembly);
    wv_range engine = status == WV_OK ? engine_range(*assembly) : (wv_range){0, 0};
    uint32_t size = engine.end - engine.start;
    const wv_asm_symbol *rings = status == WV_OK && find_symbol(*assembly, "tiles_draw") != NULL
                                     ? find_symbol(*assembly, "TILES_RAM_SIZE")
                                     : NULL;
    if (rings != NULL && size_of(*assembly, range_of(*assembly)) + (size_t)rings->value >
                             WV_STACK_FLOOR - USUAL_PLACE) {
        wv_assembly_free(*assembly);
        *assembly = NULL;
        return wv_fail(error, WV_ERROR_LIMIT, 0,
                       "the game and the %u bytes of the engine that it uses leave no room in 32K "
                       "for the scrolling background's RAM",
                       (unsigned)size);
    }
    if (status != WV_OK || size_of(*assembly, engine) <= size) {
        return status;
    }
    // The game has an address of its own, where the engine would usually go.
    if (game.end > WV_STACK_FLOOR - size) {
        wv_assembly_free(*assembly);
        *assembly = NULL;
        return wv_fail(error, WV_ERROR_LIMIT, 0,
                       "the game leaves no room for the %u bytes of the engine that it uses, from "
                       "$%04X or below $%04X",
                       (unsigned)size, USUAL_PLACE, WV_STACK_FLOOR);
    }
    snprintf(self->place, sizeof self->place, "ENGINE_AT=%u", (unsigned)(WV_STACK_FLOOR - size));
    return try_assembly(self, assembly);
}

wv_status wv_assemble_with_engine(const char *path, const wv_asm_options *options,
                                  wv_assembly **assembly, wv_error *error) {
    wv_status status = wv_assemble(path, options, assembly);
    if (status == WV_OK && find_symbol(*assembly, "ENGINE_ENTRY") != NULL &&
        range_of(*assembly).start < WV_CARTRIDGE_ADDRESS) {
        trial self = {
            path,
            *options,
            calloc(options->define_count + MODULE_COUNT + TUNING_COUNT + 2, sizeof(char *)),
            {false},
            ""};
        if (self.defines == NULL) {
            wv_assembly_free(*assembly);
            *assembly = NULL;
            return wv_out_of_memory(error);
        }
        for (size_t i = 0; i < options->define_count; i++) {
            self.defines[i] = options->defines[i];
        }
        status = carry_engine(&self, assembly, error);
        free((void *)self.defines);
    }
    return status == WV_ERROR_MEMORY ? wv_out_of_memory(error) : status;
}
