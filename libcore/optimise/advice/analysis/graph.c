// From an assembly to nodes, and the edges between them.
#include "optimise/advice/analysis/code.h"

#include "program/words.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int compare_names(const void *a, const void *b) {
    return strcmp((*(const wv_asm_symbol *const *)a)->name,
                  (*(const wv_asm_symbol *const *)b)->name);
}

static const wv_asm_symbol *find_symbol(wv_span name, const wv_asm_symbol **sorted, size_t count) {
    char text[128];
    snprintf(text, sizeof text, "%.*s", (int)wv_span_length(name), name.start);
    const wv_asm_symbol *key = &(wv_asm_symbol){.name = text};
    const wv_asm_symbol **found =
        *text != '\0' ? bsearch(&key, sorted, count, sizeof(const wv_asm_symbol *), compare_names)
                      : NULL;
    return found != NULL ? *found : NULL;
}

// The constant that a line defines, or NULL.
static const wv_asm_symbol *defined_by(const source *from, const wv_asm_reference *use,
                                       const wv_asm_symbol **sorted, size_t count) {
    const source_file *file = &from->files[use->file];
    if (use->line == 0 || use->line > file->lines.count) {
        return NULL;
    }
    wv_span line = file->lines.items[use->line - 1], name = wv_take_word(&line);
    const char *end = name.start;
    while (end < name.end && *end != ':' && *end != '=') {
        end++;
    }
    return find_symbol((wv_span){name.start, end}, sorted, count);
}

const bool *wv_find_address_symbols(const source *from) {
    enum { LONGEST_CHAIN = 8 }; // of constants that are defined further on
    const wv_assembly *assembly = from->original;
    bool *is_address = NEW(from->pool, bool, assembly->symbol_count);
    const wv_asm_symbol **sorted = NEW(from->pool, const wv_asm_symbol *, assembly->symbol_count);
    size_t count = 0;
    for (size_t i = 0; i < assembly->symbol_count; i++) {
        is_address[i] = assembly->symbols[i].kind != WV_ASM_CONSTANT;
        if (!is_address[i]) {
            sorted[count++] = &assembly->symbols[i];
        }
    }
    qsort(sorted, count, sizeof(const wv_asm_symbol *), compare_names);
    bool has_grown = true;
    for (int pass = 0; has_grown && pass < LONGEST_CHAIN; pass++) {
        has_grown = false;
        for (size_t i = 0; i < assembly->reference_count; i++) {
            const wv_asm_reference *use = &assembly->references[i];
            if (use->line_index != WV_ASM_NONE ||
                (use->symbol != WV_ASM_NONE && !is_address[use->symbol])) {
                continue;
            }
            const wv_asm_symbol *made = defined_by(from, use, sorted, count);
            if (made != NULL && !is_address[made - assembly->symbols]) {
                is_address[made - assembly->symbols] = has_grown = true;
            }
        }
    }
    return is_address;
}

void wv_mark_exports(const code *self, source *original) {
    const wv_assembly *assembly = self->assembly;
    const wv_asm_symbol **sorted = NEW(self->pool, const wv_asm_symbol *, assembly->symbol_count);
    for (size_t i = 0; i < assembly->symbol_count; i++) {
        sorted[i] = &assembly->symbols[i];
    }
    qsort(sorted, assembly->symbol_count, sizeof(const wv_asm_symbol *), compare_names);
    for (const source_file *file = original->files; file < original->files + original->file_count;
         file++) {
        for (size_t i = 0; i < file->lines.count; i++) {
            wv_span name = wv_declared_name(file->lines.items[i], "export .globl .global");
            const wv_asm_symbol *symbol = find_symbol(name, sorted, assembly->symbol_count);
            int index = symbol != NULL ? self->at[(uint16_t)symbol->value] : NONE;
            if (index != NONE && self->nodes[index].is_code) {
                original->slots.items[self->nodes[index].slot].original.seen.marks |= SEEN_STRAY;
            }
        }
    }
}

static void decode(node *here) {
    const wv_asm_line *line = here->line;
    uint8_t bytes[WV_LONGEST_INSTRUCTION] = {0};
    memcpy(bytes, line->bytes, line->size < sizeof bytes ? line->size : sizeof bytes);
    here->op = wv_decode(bytes, line->address);
    if (here->op.size == line->size && here->op.operation != WV_OP_undocumented) {
        bool has_prefix = (bytes[0] & 0xFE) == 0x10;
        here->opcode = wv_opcode_find((uint16_t)(has_prefix ? bytes[0] << 8 | bytes[1] : bytes[0]));
    }
}

static void cover(code *self, int index) {
    static const char *const shared = "other code or data has the same address";
    node *here = &self->nodes[index];
    for (uint32_t i = 0; i < here->line->size; i++) {
        int *covering = &self->at[(here->line->address + i) % ADDRESSES];
        if (*covering != NONE) {
            here->pinned = self->nodes[*covering].pinned = shared;
            here->is_open = self->nodes[*covering].is_open = true;
        }
        *covering = index;
    }
}

static void attach_references(code *self) {
    const wv_assembly *assembly = self->assembly;
    for (size_t i = 0; i < assembly->reference_count; i++) {
        const wv_asm_reference *use = &assembly->references[i];
        if (use->line_index != WV_ASM_NONE) {
            node *here = &self->nodes[use->line_index];
            here->references = here->references != NULL ? here->references : use;
            here->reference_count++;
            here->is_relocatable |= use->symbol == WV_ASM_NONE || self->is_address[use->symbol];
        }
    }
}

bool wv_code_read(code *self) {
    const slot *slots = self->source->slots.items;
    int slot_count = (int)self->source->slots.count, current = 0, part = 0;
    if (self->assembly->symbol_count != self->source->original->symbol_count) {
        return false;
    }
    self->count = (int)self->assembly->line_count;
    self->nodes = NEW(self->pool, node, self->count + STAND_INS);
    self->at = NEW(self->pool, int, ADDRESSES);
    memset(self->at, NONE, ADDRESSES * sizeof *self->at);
    unsigned arrivals = 0;
    bool starts_block = false;
    for (int i = 0;; i++) {
        for (; current < slot_count; current++, part = 0) {
            if (part == 0) {
                arrivals |= slots[current].original.seen.marks & SEEN_ARRIVALS;
                starts_block |= slots[current].starts_block;
            }
            if (part < slots[current].count) {
                break;
            }
        }
        if (i == self->count + STAND_INS) {
            break;
        }
        node *here = &self->nodes[i];
        here->slot = here->next = here->target = NONE;
        if (i >= self->count) {
            continue;
        }
        here->line = &self->assembly->lines[i];
        here->is_code = here->line->is_instruction;
        cover(self, i);
        if (here->is_code) {
            if (current == slot_count) {
                return false;
            }
            here->slot = current;
            here->part = part;
            here->said = &slots[current].now[part++];
            here->marks = (here->said->seen.marks & ~(unsigned)SEEN_ARRIVALS) | arrivals;
            here->starts_block = starts_block;
            here->size_fixed = slots[current].size_fixed;
            arrivals = starts_block = false;
            decode(here);
        }
    }
    attach_references(self);
    self->entry = self->at[self->assembly->entry];
    return current == slot_count;
}

int32_t wv_operand_address(const node *here) {
    if (here->op.mode == WV_MODE_DIRECT) {
        return here->line->has_dp ? here->line->dp << 8 | here->op.value : NONE;
    }
    return here->op.has_address && !here->op.is_indirect ? here->op.address : NONE;
}

void wv_add_link(code *self, const link **list, int index) {
    link *added = NEW(self->pool, link, 1);
    *added = (link){index, *list};
    *list = added;
}

static bool adjoins(const code *self, int index) {
    const wv_asm_line *line = self->nodes[index].line;
    return index + 1 < self->count && line[1].address == line->address + line->size;
}

// BASIC's calls for the keyboard, the joysticks and text, on the Dragon and on the CoCo. They are
// called so often that taking them to read every register would hide most savings.
static int system_call(const code *self, const node *here) {
    static const struct {
        uint16_t address;
        bool is_indirect;
        int stand_in;
    } calls[] = {
        {0xA000, true, ROM_INPUT},   {0xA00A, true, ROM_INPUT},  {0xA002, true, ROM_OUTPUT},
        {0x8006, false, ROM_INPUT},  {0x8012, false, ROM_INPUT}, {0x800C, false, ROM_OUTPUT},
        {0xBBE5, false, ROM_INPUT},  {0xBD52, false, ROM_INPUT}, {0xB54A, false, ROM_OUTPUT},
        {0xA1C1, false, ROM_INPUT},  {0xA1CB, false, ROM_INPUT}, {0xA9DE, false, ROM_INPUT},
        {0xA282, false, ROM_OUTPUT}, {0xBA77, false, ROM_INPUT}, {0xA928, false, ROM_INPUT},
    };
    const wv_decoded *op = &here->op;
    for (size_t i = 0; op->has_address && i < WV_COUNT_OF(calls); i++) {
        if (calls[i].address == op->address && calls[i].is_indirect == op->is_indirect &&
            !here->is_relocatable && self->at[op->address] == NONE) {
            return self->count + calls[i].stand_in;
        }
    }
    return NONE;
}

// A game's way out to BASIC, after which no register matters.
static bool resets(const code *self, const node *here) {
    enum { RESET_VECTOR = 0xFFFE, DRAGON_RESET = 0xB3B4, COCO_RESET = 0xA027 };
    const wv_decoded *op = &here->op;
    return op->operation == WV_OP_jmp && op->has_address && (here->marks & SEEN_PATCHED) == 0 &&
           !here->is_relocatable && self->at[op->address] == NONE &&
           (op->is_indirect ? op->address == RESET_VECTOR
                            : op->address == DRAGON_RESET || op->address == COCO_RESET);
}

static int find_target(const code *self, const node *here) {
    if (resets(self, here)) {
        return NONE;
    }
    const sighting *seen = &here->said->seen;
    int known = system_call(self, here);
    if (known != NONE && (seen->marks & SEEN_PATCHED) == 0) {
        return known;
    }
    int32_t address = wv_operand_address(here);
    if (address == NONE || (seen->marks & SEEN_PATCHED) != 0) {
        bool stays = seen->runs > 0 && (seen->marks & SEEN_LEAVING) == 0 &&
                     (here->op.operation == WV_OP_jmp || here->op.operation == WV_OP_jsr);
        return self->count + (stays ? ANY_TAKEN : ANYWHERE);
    }
    int index = self->at[address];
    const node *there = index != NONE ? &self->nodes[index] : NULL;
    // Only sharing an address has pinned anything as open so far.
    bool is_plain = there != NULL && there->is_code && there->line->address == address &&
                    !(there->is_open && there->pinned != NULL);
    return is_plain ? index : self->count + ANYWHERE;
}

static int find_next(const code *self, int index) {
    const node *here = &self->nodes[index];
    if (!adjoins(self, index)) {
        return self->count + ANYWHERE;
    }
    // A call with its arguments after it comes back past them, as the run must have shown.
    while (here->op.flow == WV_FLOW_CALL && !self->nodes[index + 1].is_code &&
           adjoins(self, index + 1)) {
        index++;
    }
    const node *after = &self->nodes[index + 1];
    bool is_sure = after->is_code &&
                   (after == here + 1 || (here->said->seen.runs > 0 && after->said->seen.runs > 0));
    return is_sure ? index + 1 : self->count + ANYWHERE;
}

static void connect(code *self, int from, int to, bool is_call) {
    if (to != NONE) {
        wv_add_link(self, &self->nodes[to].dependents, from);
        self->nodes[to].ways_in += !is_call;
        self->nodes[to].is_called |= is_call;
    }
}

// A program that names one of its own addresses outright runs only where it was assembled.
static bool names_own_address(const node *here) {
    if (!here->is_relocatable || !here->is_code) {
        return false;
    }
    return here->op.mode == WV_MODE_EXTENDED ||
           (here->op.mode == WV_MODE_IMMEDIATE16 && here->reference_count == 1);
}

void wv_code_link(code *self) {
    for (int i = 0; i < self->count; i++) {
        node *here = &self->nodes[i];
        self->is_position_independent &= !names_own_address(here);
        if (!here->is_code) {
            continue;
        }
        if (here->opcode == NULL || (here->marks & SEEN_REPLACED) != 0) {
            // It may be any instruction, so it is taken as a call of unknown code.
            int address = wv_operand_address(here);
            here->op = (wv_decoded){.flow = WV_FLOW_CALL, .size = here->op.size};
            here->target = self->count + ANYWHERE;
            if (address != NONE && self->at[address] != NONE) {
                self->nodes[self->at[address]].is_open = true;
            }
        } else if (here->op.flow != WV_FLOW_NEXT && here->op.flow != WV_FLOW_RETURN) {
            here->target = find_target(self, here);
        }
        if (falls_through(&here->op)) {
            here->next = find_next(self, i);
        }
        connect(self, i, here->next, false);
        connect(self, i, here->target, here->op.flow == WV_FLOW_CALL);
    }
}

struct worklist {
    int *ring;
    bool *is_waiting;
    int size, first, count;
};

void wv_revisit(worklist *work, int index) {
    if (!work->is_waiting[index]) {
        work->is_waiting[index] = true;
        work->ring[(work->first + work->count++) % work->size] = index;
    }
}

static int take(worklist *work) {
    int index = work->ring[work->first];
    work->first = (work->first + 1) % work->size;
    work->count--;
    work->is_waiting[index] = false;
    return index;
}

static worklist every_node(code *self, bool is_backward) {
    int size = self->count + STAND_INS;
    worklist work = {NEW(self->pool, int, size), NEW(self->pool, bool, size), size, 0, 0};
    for (int i = 0; i < size; i++) {
        int index = is_backward ? size - 1 - i : i;
        if (index >= self->count || self->nodes[index].is_code) {
            wv_revisit(&work, index);
        }
    }
    return work;
}

void wv_solve_backward(code *self, bool (*update)(code *self, node *here)) {
    for (worklist work = every_node(self, true); work.count > 0;) {
        node *here = &self->nodes[take(&work)];
        if (update(self, here)) {
            for (const link *each = here->dependents; each != NULL; each = each->next) {
                wv_revisit(&work, each->node);
            }
        }
    }
}

void wv_solve_forward(code *self, void (*spread)(code *self, node *here, worklist *work)) {
    for (worklist work = every_node(self, false); work.count > 0;) {
        spread(self, &self->nodes[take(&work)], &work);
    }
}

void wv_pin_routine(code *self, int start, const char *reason, bool with_callees) {
    const link *pending = NULL;
    for (wv_add_link(self, &pending, start); pending != NULL;) {
        int index = pending->node;
        pending = pending->next;
        // Where the depth is lost, the routine has jumped into some other.
        if (is_line(self, index) && self->nodes[index].pinned != reason &&
            (with_callees || self->nodes[index].depth != UNKNOWN_DEPTH)) {
            node *here = &self->nodes[index];
            here->pinned = reason;
            wv_add_link(self, &pending, here->next);
            if (with_callees || here->op.flow != WV_FLOW_CALL) {
                wv_add_link(self, &pending, here->target);
            }
        }
    }
}
