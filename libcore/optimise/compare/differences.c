// Where two builds' memory differs, and what wrote it.
#include "optimise/compare/parts.h"
#include "optimise/screen.h"
#include "support/hash.h"

#include <string.h>

enum { VDG_PORT = 0xFF22, SAM_MODE = 0xFFC0, SAM_MODE_END = 0xFFC6, BLOCK = 1024 };

static void note(wv_comparison *result, wv_difference difference, const unsigned addresses[2],
                 uint8_t old_value, uint8_t new_value) {
    if (result->differing_bytes++ == 0) {
        result->difference = difference;
        for (size_t i = 0; i < 2; i++) {
            result->builds[i].address = (uint16_t)addresses[i];
            result->builds[i].value = i == WV_OLD ? old_value : new_value;
        }
    }
}

static void compare_bytes(const wv_build builds[2], wv_difference where, const unsigned starts[2],
                          uint32_t size, wv_comparison *result) {
    uint8_t bytes[2][BLOCK];
    for (uint32_t done = 0; done < size; done += BLOCK) {
        uint32_t count = size - done < BLOCK ? size - done : BLOCK;
        for (size_t i = 0; i < 2; i++) {
            (where == WV_IN_SCREEN ? wv_peek_ram_bytes : wv_peek_bytes)(
                builds[i].machine, (uint16_t)(starts[i] + done), bytes[i], count);
        }
        if (memcmp(bytes[WV_OLD], bytes[WV_NEW], count) == 0) {
            continue;
        }
        for (uint32_t at = 0; at < count; at++) {
            if (bytes[WV_OLD][at] != bytes[WV_NEW][at]) {
                note(result, where, (unsigned[]){starts[0] + done + at, starts[1] + done + at},
                     bytes[WV_OLD][at], bytes[WV_NEW][at]);
            }
        }
    }
}

static void compare_screens(const wv_build builds[2], wv_comparison *result) {
    wv_shown_screen old = wv_find_screen(builds[WV_OLD].machine);
    wv_shown_screen new = wv_find_screen(builds[WV_NEW].machine);
    if (old.sam_mode != new.sam_mode) {
        note(result, WV_IN_DISPLAY_MODE, (unsigned[]){SAM_MODE, SAM_MODE}, old.sam_mode,
             new.sam_mode);
    } else if (old.vdg_mode != new.vdg_mode) {
        note(result, WV_IN_DISPLAY_MODE, (unsigned[]){VDG_PORT, VDG_PORT}, old.vdg_mode,
             new.vdg_mode);
    } else {
        uint16_t scanned =
            old.scanned_size < new.scanned_size ? old.scanned_size : new.scanned_size;
        compare_bytes(builds, WV_IN_SCREEN, (unsigned[]){old.address, new.address},
                      scanned > old.size ? scanned : old.size, result);
    }
}

bool wv_find_difference(const wv_build builds[2], const wv_compare_options *options,
                        wv_comparison *result) {
    result->differing_bytes = 0;
    for (size_t i = 0; i < options->range_count; i++) {
        const wv_memory_range *old = &builds[WV_OLD].ranges[i], *new = &builds[WV_NEW].ranges[i];
        compare_bytes(builds, WV_IN_MEMORY, (unsigned[]){old->address, new->address}, old->size,
                      result);
    }
    if (options->range_count == 0 || options->screen_too) {
        compare_screens(builds, result);
    }
    return result->differing_bytes > 0;
}

uint64_t wv_sum_compared(const wv_build *build, const wv_compare_options *options) {
    uint64_t sum = WV_EMPTY_HASH;
    for (size_t i = 0; i < options->range_count; i++) {
        for (uint32_t at = 0; at < build->ranges[i].size; at++) {
            sum = wv_hash_byte(sum,
                               wv_peek(build->machine, (uint16_t)(build->ranges[i].address + at)));
        }
    }
    if (options->range_count == 0 || options->screen_too) {
        wv_shown_screen screen = wv_find_screen(build->machine);
        uint8_t bytes[WV_LARGEST_SCREEN];
        wv_peek_ram_bytes(build->machine, screen.address, bytes, screen.size);
        sum = wv_hash_bytes(sum, bytes, screen.size);
    }
    return sum;
}

static bool is_watched(const wv_writer_watch *watch, const wv_access *access) {
    uint16_t address = watch->result->address;
    if (watch->difference == WV_IN_SCREEN) {
        return access->ram_address == address;
    }
    return watch->difference == WV_IN_DISPLAY_MODE && address == SAM_MODE
               ? access->address >= SAM_MODE && access->address < SAM_MODE_END
               : access->address == address;
}

void wv_note_writer(void *watch, wv_machine *machine, const wv_access *access) {
    const wv_writer_watch *self = watch;
    if (is_watched(self, access)) {
        const wv_target *target = wv_machine_target(machine);
        self->result->has_writer = true;
        self->result->writer = self->symbols != NULL
                                   ? wv_symbols_locate(self->symbols, target, access->instruction)
                                   : wv_target_locate(target, access->instruction);
        self->result->written_arrival = *self->arrivals;
    }
}
