// The saved state of the CPU alone, in the order of docs/snapshots.md, and its checkpoints.
#include "machine/alone/alone.h"
#include "support/error.h"
#include "target/codec.h"

#include <stdlib.h>
#include <string.h>

static const uint8_t magic[] = {0x89, 'W', 'Y', '6', '8', '0', '9', '\n', 0, 1}; // with the version

enum { ALL_LINES = WV_LINE_IRQ | WV_LINE_FIRQ | WV_LINE_NMI };

static void code_pages(wv_codec *codec, wv_cpu *cpu) {
    wv_page pages[WV_CPU_PAGES];
    memcpy(pages, cpu->pages, sizeof pages);
    wv_codec reader = *codec;
    reader.pass = codec->pass == WV_PASS_CHECK ? WV_PASS_LOAD : codec->pass;
    for (wv_page *page = pages; page < pages + WV_CPU_PAGES; page++) {
        page->memory = (wv_memory_kind)wv_code_number(&reader, page->memory, 1, WV_MEMORY_BUS);
        page->offset = (uint32_t)wv_code_number(&reader, page->offset, 4, UINT32_MAX);
        reader.is_out_of_range |= !wv_alone_page_exists(cpu, *page);
    }
    codec->at = reader.at;
    codec->is_out_of_range = reader.is_out_of_range;
    if (codec->pass == WV_PASS_LOAD) {
        wv_alone_set_pages(cpu, 0, WV_CPU_PAGES, pages);
    }
}

static void code_state(wv_codec *codec, wv_cpu *cpu) {
    codec->at = sizeof magic;
    WV_CODE(uint64_t, cpu->clock.cycles, 8, WV_LONGEST_RUN / WV_TICKS_PER_CYCLE);
    wv_code_processor(codec, &cpu->target);
    WV_CODE(unsigned, cpu->lines.levels, 1, ALL_LINES);
    WV_CODE(unsigned, cpu->lines.last_levels, 1, ALL_LINES);
    WV_CODE(unsigned, cpu->lines.last_sample, 1, ALL_LINES);
    WV_CODE(unsigned, cpu->lines.settled_sample, 1, ALL_LINES);
    if (codec->pass == WV_PASS_LOAD) {
        wv_alone_set_clock(cpu, cpu->clock.cycles);
        cpu->lines.cycles = cpu->clock.cycles;
    }
    wv_code_bytes(codec, cpu->ram, cpu->ram_size, UINT8_MAX);
    code_pages(codec, cpu);
}

size_t wv_alone_state_size(const wv_target *target) {
    wv_codec codec = {.pass = WV_PASS_MEASURE};
    code_state(&codec, target->alone);
    return codec.at + WV_CHECKSUM_SIZE;
}

wv_status wv_alone_save(wv_target *target, uint8_t *bytes, size_t capacity) {
    if (capacity < wv_alone_state_size(target)) {
        return WV_ERROR_ARGUMENT;
    }
    wv_codec codec = {.pass = WV_PASS_SAVE, .out = bytes};
    memcpy(bytes, magic, sizeof magic);
    code_state(&codec, target->alone);
    wv_append_checksum(bytes, codec.at);
    return WV_OK;
}

wv_status wv_alone_restore(wv_target *target, const uint8_t *bytes, size_t size, wv_error *error) {
    if (size < sizeof magic || memcmp(bytes, magic, sizeof magic) != 0) {
        return wv_fail(error, WV_ERROR_INPUT, 0, "this is not a saved state of the CPU alone");
    }
    if (!wv_checksum_matches(bytes, size)) {
        return wv_fail(error, WV_ERROR_INPUT, 0, "the saved state is damaged or cut short");
    }
    wv_codec check = {.pass = WV_PASS_CHECK, .in = bytes, .size = size};
    bool is_same_size = size == wv_alone_state_size(target);
    if (is_same_size) {
        code_state(&check, target->alone);
    }
    if (!is_same_size || check.is_out_of_range) {
        return wv_fail(error, WV_ERROR_INPUT, 0, "the state was saved with other memory than this");
    }
    wv_target_will_move(target);
    code_state(&(wv_codec){.pass = WV_PASS_LOAD, .in = bytes, .size = size}, target->alone);
    wv_target_moved(target, WV_MOVE_RESTORE);
    return WV_OK;
}

typedef struct alone_checkpoint {
    wv_processor processor;
    wv_clock clock;
    wv_call_in_progress call;
    wv_lines lines;
    wv_page pages[WV_CPU_PAGES];
    uint8_t ram[];
} alone_checkpoint;

void *wv_alone_take_checkpoint(wv_target *target) {
    const wv_cpu *cpu = target->alone;
    alone_checkpoint *saved = malloc(sizeof *saved + cpu->ram_size);
    if (saved == NULL) {
        return NULL;
    }
    saved->processor = cpu->cpu;
    saved->clock = cpu->clock;
    saved->call = target->call;
    saved->lines = cpu->lines;
    memcpy(saved->pages, cpu->pages, sizeof cpu->pages);
    if (cpu->ram_size > 0) {
        memcpy(saved->ram, cpu->ram, cpu->ram_size);
    }
    return saved;
}

void wv_alone_restore_checkpoint(wv_target *target, const void *checkpoint, uint64_t ram_blocks) {
    (void)ram_blocks;
    const alone_checkpoint *saved = checkpoint;
    wv_cpu *cpu = target->alone;
    cpu->cpu = saved->processor;
    cpu->clock = saved->clock;
    target->call = saved->call;
    cpu->lines = saved->lines;
    if (cpu->ram_size > 0) {
        memcpy(cpu->ram, saved->ram, cpu->ram_size);
    }
    wv_alone_set_pages(cpu, 0, WV_CPU_PAGES, saved->pages);
}
