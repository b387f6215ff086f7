// Where the code may shrink or grow.
//
// It never grows in all, so it cannot run into whatever lies after it. Shrinking moves what
// follows, which the assembler allows for, unless the program knows an address by number or by its
// page. Such a place is kept still by padding after the last jump or return before it.
#include "optimise/advice/adviser.h"

#include <ctype.h>

typedef struct anchors {
    const code *program;
    bool *holds;         // by node
    bool *has_label;     // by address
    bool holds_reserved; // something in the space of an RMB has to stay
} anchors;

static void hold(anchors *self, int32_t address) {
    int index = address >= 0 && address < ADDRESSES ? self->program->at[address] : NONE;
    if (index != NONE) {
        self->holds[index] = true;
    } else if (address >= 0 && address < ADDRESSES && self->has_label[address]) {
        self->holds_reserved = true;
    }
}

static void hold_labels(anchors *self, const node *here) {
    for (int i = 0; i < here->reference_count; i++) {
        const wv_asm_reference *use = &here->references[i];
        if (use->symbol == WV_ASM_NONE || self->program->is_address[use->symbol]) {
            // What lies below the program cannot be moved by it.
            hold(self, use->value >= self->program->nodes[0].line->address ? use->value : NONE);
        }
    }
}

static int count_labels(const code *program, const node *here) {
    int labels = 0;
    for (int i = 0; i < here->reference_count; i++) {
        uint32_t symbol = here->references[i].symbol;
        labels += symbol == WV_ASM_NONE || program->is_address[symbol];
    }
    return labels;
}

static void look_at_instruction(anchors *self, const node *here) {
    const wv_decoded *op = &here->op;
    if (here->is_relocatable) {
        bool is_byte = op->mode == WV_MODE_DIRECT ||
                       (op->mode == WV_MODE_IMMEDIATE8 && count_labels(self->program, here) == 1);
        if (is_byte) {
            hold_labels(self, here);
        }
    } else if (op->has_address || op->mode == WV_MODE_DIRECT) {
        hold(self, op->has_address ? op->address : wv_operand_address(here));
    } else if (op->mode == WV_MODE_IMMEDIATE16 && op->subject > WV_REGISTER_D &&
               op->subject != WV_REGISTER_S) {
        hold(self, op->value);
    }
}

static bool is_words(const char *text) {
    for (; text[0] != '\0' && text[0] != ';'; text++) {
        if (isspace((unsigned char)text[0]) && (text[1] | ' ') == 'f' && (text[2] | ' ') == 'd') {
            return true;
        }
    }
    return false;
}

static void look_at_data(anchors *self, const node *here) {
    const wv_asm_line *line = here->line;
    if (!is_words(line->text)) {
        if (count_labels(self->program, here) == 1) {
            hold_labels(self, here);
        }
        return;
    }
    for (uint32_t i = 0; !here->is_relocatable && i + 1 < line->size; i += 2) {
        int32_t word = line->bytes[i] << 8 | line->bytes[i + 1];
        if (self->has_label[word] && self->program->at[word] != NONE) {
            hold(self, word);
        }
    }
}

static anchors find_anchors(adviser *self, bool keeps_addresses) {
    const code *program = &self->program;
    anchors found = {program, NEW(program->pool, bool, program->count),
                     NEW(program->pool, bool, ADDRESSES), keeps_addresses};
    for (size_t i = 0; i < program->assembly->symbol_count; i++) {
        const wv_asm_symbol *symbol = &program->assembly->symbols[i];
        if (symbol->kind != WV_ASM_CONSTANT && symbol->value >= program->nodes[0].line->address) {
            found.has_label[symbol->value % ADDRESSES] = true;
        }
    }
    for (int i = 0; i < program->count; i++) {
        const node *here = &program->nodes[i];
        if (here->is_code) {
            look_at_instruction(&found, here);
        } else {
            look_at_data(&found, here);
        }
        bool starts_routine = i > 0 && here->ways_in == 0 && is_entry(here);
        bool is_argument = i > 0 && here[-1].is_code && falls_through(&here[-1].op);
        bool starts_data = i > 0 && !here->is_code && here[-1].is_code && !is_argument;
        found.holds[i] |= (here->marks & SEEN_READ) != 0;
        found.holds[i] |= keeps_addresses && (starts_routine || starts_data);
    }
    return found;
}

void wv_plan_layout(adviser *self, bool keeps_addresses) {
    const code *program = &self->program;
    anchors found = find_anchors(self, keeps_addresses);
    bool is_any_held = found.holds_reserved, needs_padding = false, starts_region = true;
    int section = 0;
    self->regions.count = 0;
    for (int i = program->count - 1; i >= 0; i--) {
        const node *here = &program->nodes[i];
        const wv_asm_line *line = here->line;
        bool is_last = i + 1 == program->count;
        bool ends_section = is_last || wv_source_places(&self->source, line, line + 1);
        if (ends_section || line[1].address != line->address + line->size) {
            bool runs_on =
                here->is_code && here->op.flow != WV_FLOW_CALL && falls_through(&here->op);
            needs_padding = is_any_held || (ends_section && runs_on);
        }
        starts_region |= ends_section;
        section += ends_section;
        if (here->is_code) {
            slot *own = &self->source.slots.items[here->slot];
            own->is_padded = needs_padding && !falls_through(&here->op) && own->fixed == NULL &&
                             here->pinned == NULL && here->size_fixed == NULL;
            needs_padding &= !own->is_padded;
            own->size_fixed = needs_padding ? "what follows it has to stay at its address" : NULL;
            if (starts_region || own->is_padded) {
                *ADD(&self->lasting, self->regions) = (region){0};
                starts_region = false;
            }
            own->section = section;
            own->region = (int)self->regions.count - 1;
            self->regions.items[own->region].size += (int)here->line->size;
        }
        needs_padding |= found.holds[i];
        is_any_held |= found.holds[i];
    }
}
