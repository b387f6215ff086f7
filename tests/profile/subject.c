#include "profile/subject.h"

#include "support/buffer.h"

#include <wyvern/launch.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static wv_status read_source(void *user, const char *path, void **bytes, size_t *size,
                             wv_error *error) {
    (void)path;
    (void)error;
    wv_buffer text = {0};
    wv_buffer_print(&text, " org $4000\n%s", *(const char **)user);
    *bytes = text.data;
    *size = text.size;
    return WV_OK;
}

static void add_bare_symbols(subject *self) {
    for (size_t i = 0; i < self->assembly->symbol_count; i++) {
        const wv_asm_symbol *symbol = &self->assembly->symbols[i];
        wv_symbol bare = {
            .name = symbol->name, .value = (uint16_t)symbol->value, .kind = WV_SYMBOL_UNKNOWN};
        if (symbol->kind != WV_ASM_LOCAL) {
            assert_int_equal(wv_symbols_add(self->symbols, &bare), WV_OK);
        }
    }
}

subject subject_load(const char *source, naming names) {
    subject self = {0};
    wv_asm_options options = {.read = read_source, .user = (void *)&source, .listing = true};
    if (wv_assemble("test.asm", &options, &self.assembly) != WV_OK) {
        const wv_asm_diagnostic *first = self.assembly->diagnostics;
        fail_msg("line %" PRIu32 ": %s", first->line, first->message);
    }
    assert_int_equal(wv_symbols_create(&self.symbols), WV_OK);
    assert_int_equal(wv_symbols_add_boot_rom(self.symbols, WV_DRAGON64), WV_OK);
    if (names == WITH_SOURCE) {
        assert_int_equal(wv_symbols_add_assembly(self.symbols, self.assembly), WV_OK);
    } else if (names == WITH_BARE_SYMBOLS) {
        add_bare_symbols(&self);
    } else if (names == WITH_LISTING) {
        const char *listing = self.assembly->listing;
        assert_int_equal(wv_symbols_read(self.symbols, listing, strlen(listing), NULL), WV_OK);
    }

    assert_int_equal(wv_machine_create(WV_DRAGON64, &self.machine), WV_OK);
    wv_boot(self.machine);
    wv_run_fields(self.machine, 1);
    while (wv_machine_cpu_state(self.machine) != WV_CPU_RUNNING) {
        wv_run_instruction(self.machine);
    }
    for (size_t i = 0; i < self.assembly->segment_count; i++) {
        const wv_asm_segment *part = &self.assembly->segments[i];
        assert_int_equal(wv_machine_load_ram(self.machine, part->address, part->bytes, part->size),
                         WV_OK);
    }
    wv_machine_set_registers(self.machine, &(wv_registers){.s = 0x7F00, .cc = WV_CC_I | WV_CC_F});
    wv_begin_call(self.machine, subject_address(&self, "start"));
    return self;
}

void subject_free(subject *self) {
    wv_report_destroy(self->report);
    wv_profile_destroy(self->profile);
    wv_machine_destroy(self->machine);
    wv_symbols_destroy(self->symbols);
    wv_assembly_free(self->assembly);
}

void subject_profile(subject *self, wv_profile_options options) {
    options.symbols = self->symbols;
    options.in_call = true;
    assert_int_equal(wv_profile_create(self->machine, &options, &self->profile), WV_OK);
}

void subject_finish(subject *self) {
    uint64_t start = wv_machine_cycles(self->machine);
    assert_int_equal(wv_run_fields(self->machine, 100), WV_STOP_RETURNED);
    subject_report(self, WV_NO_ROUTINE);
    assert_int_equal(self->report->total.cycles, wv_machine_cycles(self->machine) - start);
}

void subject_report(subject *self, wv_routine_id subtree) {
    wv_report_destroy(self->report);
    wv_report_options options = {.subtree = subtree, .histograms = true};
    assert_int_equal(wv_profile_report_with(self->profile, &options, &self->report), WV_OK);
    const wv_report *report = self->report;
    uint64_t routines = 0, waiting = 0, nodes = 0, roots = 0;
    for (size_t i = 0; i < report->routine_count; i++) {
        routines += report->routines[i].figures.self.cycles;
        waiting += report->routines[i].figures.waiting.cycles;
    }
    for (size_t i = 0; i < report->tree_size; i++) {
        nodes += report->tree[i].figures.self.cycles;
        roots += report->tree[i].depth == 0 ? report->tree[i].figures.inclusive.cycles : 0;
    }
    assert_int_equal(routines, report->total.cycles);
    assert_int_equal(waiting, report->waiting.cycles);
    assert_int_equal(nodes, report->total.cycles);
    assert_int_equal(roots, report->total.cycles);
}

uint16_t subject_address(const subject *self, const char *label) {
    for (size_t i = 0; i < self->assembly->symbol_count; i++) {
        if (strcmp(self->assembly->symbols[i].name, label) == 0) {
            return (uint16_t)self->assembly->symbols[i].value;
        }
    }
    fail_msg("no label %s", label);
    return 0;
}

const wv_figures *subject_figures(const subject *self, const char *name) {
    for (size_t i = 0; i < self->report->routine_count; i++) {
        if (strcmp(self->report->routines[i].name, name) == 0) {
            return &self->report->routines[i].figures;
        }
    }
    fail_msg("no routine %s", name);
    abort();
}

void assert_rows(const subject *self, const char *rows) {
    wv_buffer expected = {0}, actual = {0};
    wv_buffer_print(&expected, "\n%s", rows);
    wv_buffer_print(&actual, "\n");
    bool all_found = true;
    for (size_t i = 0; i < self->report->routine_count; i++) {
        const wv_figures *figures = &self->report->routines[i].figures;
        if (figures->inclusive.cycles + figures->calls + figures->jumps == 0) {
            continue;
        }
        size_t start = actual.size - 1;
        wv_buffer_print(&actual, "%s %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64,
                        self->report->routines[i].name, figures->calls, figures->jumps,
                        figures->self.cycles, figures->inclusive.cycles);
        if (figures->calls > 0) {
            wv_buffer_print(&actual, " %" PRIu64 " %" PRIu64, figures->min, figures->max);
        }
        wv_buffer_print(&actual, "\n");
        all_found &= strstr(expected.data, (const char *)actual.data + start) != NULL;
    }
    if (!all_found || actual.size != expected.size) {
        fail_msg("expected:%sbut found:%s", (const char *)expected.data, (const char *)actual.data);
    }
    free(expected.data);
    free(actual.data);
}
