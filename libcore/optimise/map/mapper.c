#include "optimise/map/mapper.h"

#include <wyvern/video.h>

#include <stdlib.h>

enum { LONGEST_BLANK = 128 }; // a run of $00 and $FF, within what has been loaded

static void note_rows(wv_mapper *self) {
    size_t last = SIZE_MAX;
    for (unsigned row = 0; row < WV_PICTURE_HEIGHT; row++) {
        wv_row_source source = wv_machine_row_source(self->machine, row);
        size_t first = source.address / WV_SHORTEST_ROW;
        for (size_t i = 0; first != last && i < source.bytes / WV_SHORTEST_ROW; i++) {
            uint8_t *fields = &self->fields_shown[(first + i) % sizeof self->fields_shown];
            *fields = (uint8_t)(*fields + (*fields < WV_LEAST_FIELDS_SHOWN));
        }
        last = first;
    }
}

static void plan_field(wv_mapper *self) {
    uint64_t period = wv_target_ticks_per_field(self->target);
    self->probe.wake_ticks = (wv_target_ticks(self->target) / period + 1) * period;
}

void wv_mapper_note_field(wv_mapper *self) {
    if (wv_target_ticks(self->target) >= self->probe.wake_ticks) {
        note_rows(self);
        plan_field(self);
    }
}

static void on_wake(wv_probe *probe) {
    wv_mapper_note_field(WV_MAPPER_OF(probe));
}

static void on_interrupt(wv_probe *probe, wv_interrupt line, uint64_t cycles) {
    (void)probe, (void)line, (void)cycles;
}

static void on_host_moved(wv_probe *probe, wv_host_move why) {
    (void)probe, (void)why;
}

static void on_ram_given(wv_probe *probe, size_t offset, size_t size) {
    (void)probe, (void)offset, (void)size;
}

wv_status wv_mapper_create(wv_machine *machine, const wv_symbols *symbols, wv_mapper **mapper) {
    *mapper = NULL;
    wv_mapper *self = calloc(1, sizeof *self);
    if (self == NULL) {
        return WV_ERROR_MEMORY;
    }
    self->machine = machine;
    self->target = wv_machine_target(machine);
    self->symbols = symbols;
    if (!wv_target_set_meter(self->target, &self->meter)) {
        free(self);
        return WV_ERROR_ARGUMENT;
    }
    wv_target_set_probe(self->target, &self->probe); // no other can be there without a meter
    self->probe.wake = on_wake;
    self->probe.interrupt = on_interrupt;
    self->probe.host_moved = on_host_moved;
    self->probe.ram_given = on_ram_given;
    plan_field(self);
    wv_mapper_watch_bytes(self);
    wv_mapper_watch_stacks(self);
    *mapper = self;
    return WV_OK;
}

void wv_mapper_destroy(wv_mapper *mapper) {
    if (mapper != NULL) {
        wv_target_set_probe(mapper->target, NULL);
        wv_target_set_meter(mapper->target, NULL);
        free(mapper);
    }
}

void wv_mapper_note_loaded(wv_mapper *mapper, wv_memory_kind memory, uint32_t offset,
                           uint32_t size) {
    wv_mapper_mark(mapper, (wv_location){.memory = memory, .offset = offset}, size, WV_BYTE_LOADED);
}

void wv_mapper_guess_loaded(wv_mapper *mapper) {
    uint32_t ram_size = wv_model_describe(wv_machine_model(mapper->machine))->ram_size;
    for (uint32_t at = 0, blank = LONGEST_BLANK; at < ram_size; at++) {
        uint8_t value = wv_peek_ram(mapper->machine, (uint16_t)at);
        if (value == 0 || value == UINT8_MAX) {
            blank++;
            continue;
        }
        blank = blank < LONGEST_BLANK ? blank : 0;
        wv_mapper_note_loaded(mapper, WV_MEMORY_RAM, at - blank, blank + 1);
        blank = 0;
    }
}
