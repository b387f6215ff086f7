#include "support/buffer.h"

#include <wyvern/coverage.h>

#include <stdlib.h>
#include <string.h>

typedef struct owned_coverage {
    wv_coverage coverage; // first, so that a pointer to it is one to all this
    wv_buffer lines, branches;
} owned_coverage;

// One of the symbols' lines of code. Several may have the same file and number.
typedef struct piece {
    const wv_source_line *source;
    size_t index;
} piece;

typedef struct builder {
    const wv_profile *profile;
    const wv_symbols *symbols;
    owned_coverage *made;
    bool is_called[0x10000];
} builder;

static int compare_lines(const wv_source_line *a, const wv_source_line *b) {
    int order = a->file == b->file ? 0 : strcmp(a->file, b->file);
    return order != 0 ? order : (a->number > b->number) - (a->number < b->number);
}

static int compare_pieces(const void *left, const void *right) {
    const piece *a = left, *b = right;
    int order = compare_lines(a->source, b->source);
    return order != 0 ? order : (a->index > b->index) - (a->index < b->index);
}

// As it was assembled or, where a listing leaves bytes out, as it is now.
static wv_instruction instruction_at(const builder *self, const wv_source_line *line, unsigned at) {
    uint8_t bytes[WV_LONGEST_INSTRUCTION];
    wv_target_peek_bytes(wv_profile_target(self->profile), (uint16_t)(line->address + at), bytes,
                         sizeof bytes);
    for (unsigned i = 0; i < sizeof bytes && at + i < line->known_size; i++) {
        bytes[i] = line->bytes[at + i];
    }
    return wv_disassemble(bytes, (uint16_t)(line->address + at));
}

static void note_calls(builder *self, const wv_source_line *line) {
    wv_instruction instruction;
    for (unsigned at = 0; at < line->size; at += instruction.size) {
        instruction = instruction_at(self, line, at);
        if (instruction.flow == WV_FLOW_CALL && instruction.has_target) {
            self->is_called[instruction.target] = true;
        }
    }
}

static const wv_symbol *routine_at(const builder *self, const wv_source_line *line) {
    const wv_symbol *label = wv_symbols_at(self->symbols, line->address);
    while (label != NULL && (label->overlay != line->overlay || label->is_system)) {
        label = wv_symbols_next(self->symbols, label);
    }
    bool is_routine = label != NULL && label->kind <= WV_SYMBOL_UNKNOWN &&
                      (line->assembly != NULL || self->is_called[line->address]);
    return is_routine ? label : NULL;
}

// Returns the runs of its busiest instruction.
static uint64_t add_piece(builder *self, const wv_source_line *source, wv_covered_line *line) {
    uint64_t most = 0;
    wv_instruction instruction;
    for (unsigned at = 0; at < source->size; at += instruction.size) {
        instruction = instruction_at(self, source, at);
        wv_instruction_cost cost =
            wv_profile_line_instruction(self->profile, source, (uint16_t)(source->address + at));
        most = cost.runs > most ? cost.runs : most;
        if (at == 0 && line->routine == NULL) {
            line->routine = routine_at(self, source);
            line->entries = cost.runs;
        }
        // BRN is a way to skip a byte, and has only one way to go.
        if (instruction.flow == WV_FLOW_BRANCH && strstr(instruction.mnemonic, "brn") == NULL) {
            wv_covered_branch branch = {cost.taken, cost.runs - cost.taken};
            wv_buffer_append(&self->made->branches, &branch, sizeof branch);
            line->branch_count++;
        }
    }
    return most;
}

static void add_line(builder *self, const piece *pieces, size_t count) {
    wv_covered_line line = {.source = pieces->source};
    uint64_t earlier_uses = 0;
    for (size_t i = 0; i < count; i++) {
        bool is_other_use = i > 0 && pieces[i].source->assembly == NULL &&
                            pieces[i].index != pieces[i - 1].index + 1;
        earlier_uses = is_other_use ? line.runs : earlier_uses;
        uint64_t runs = earlier_uses + add_piece(self, pieces[i].source, &line);
        line.runs = runs > line.runs ? runs : line.runs;
    }
    wv_buffer_append(&self->made->lines, &line, sizeof line);
}

static bool add_lines(builder *self) {
    wv_buffer list = {0};
    for (size_t i = 0; i < wv_symbols_line_count(self->symbols); i++) {
        piece added = {wv_symbols_get_line(self->symbols, i), i};
        if (added.source->is_code && !added.source->is_system) {
            wv_buffer_append(&list, &added, sizeof added);
            note_calls(self, added.source);
        }
    }
    const piece *pieces = list.data;
    size_t count = list.size / sizeof *pieces;
    if (count > 0) {
        qsort(list.data, count, sizeof *pieces, compare_pieces);
    }
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_lines(pieces[first].source, pieces[end].source) == 0) {
            end++;
        }
        add_line(self, pieces + first, end - first);
    }
    free(list.data);
    return !list.failed && !self->made->lines.failed && !self->made->branches.failed;
}

wv_status wv_profile_coverage(const wv_profile *profile, const wv_symbols *symbols,
                              wv_coverage **coverage) {
    builder *self = calloc(1, sizeof *self);
    owned_coverage *made = calloc(1, sizeof *made);
    bool ok = self != NULL && made != NULL;
    if (ok) {
        self->profile = profile;
        self->symbols = symbols;
        self->made = made;
        ok = add_lines(self);
    }
    free(self);
    *coverage = (wv_coverage *)made;
    if (!ok) {
        wv_coverage_destroy(*coverage);
        *coverage = NULL;
        return WV_ERROR_MEMORY;
    }
    wv_covered_line *lines = made->lines.data;
    made->coverage = (wv_coverage){lines, made->lines.size / sizeof *lines};
    const wv_covered_branch *branches = made->branches.data;
    for (size_t i = 0; branches != NULL && i < made->coverage.line_count; i++) {
        lines[i].branches = branches;
        branches += lines[i].branch_count;
    }
    return WV_OK;
}

void wv_coverage_destroy(wv_coverage *coverage) {
    owned_coverage *made = (owned_coverage *)coverage;
    if (made != NULL) {
        free(made->lines.data);
        free(made->branches.data);
        free(made);
    }
}
