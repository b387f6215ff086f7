// Code that is used as more than code, or reached by more than a branch: patched instructions,
// tables of jumps, sums on labels, and bytes that run as instructions.
#include "optimise/advice/analysis/code.h"

#include <stdlib.h>

enum { BRANCH_RANGE = 130, LONGEST_SUM = 512, LOOK_AHEAD = 4 };

static const char *const patched = "the program patches it";
static const char *const in_table = "it is in a table whose entries have a fixed size";

static node *instruction_covering(const code *self, int32_t address) {
    int index = address >= 0 && address < ADDRESSES ? self->at[address] : NONE;
    return index != NONE && self->nodes[index].is_code ? &self->nodes[index] : NULL;
}

static node *instruction_starting(const code *self, int32_t address) {
    node *found = instruction_covering(self, address);
    return found != NULL && found->line->address == address ? found : NULL;
}

static void pin_bytes(code *self, int32_t first, int32_t last, const char *reason, bool opens) {
    for (int32_t address = first; address <= last; address++) {
        node *covering = instruction_covering(self, address);
        if (covering != NULL) {
            covering->pinned = reason;
            covering->is_open |= opens;
        }
    }
}

// A label and a number make an address only while the instructions between keep their sizes.
static void pin_sum(code *self, int32_t label, int32_t sum) {
    if (label != sum && abs(sum - label) <= LONGEST_SUM) {
        pin_bytes(self, label < sum ? label : sum, (label < sum ? sum : label) - 1,
                  "an address is counted in bytes across it", false);
    }
}

static void note_use(code *self, int32_t address, bool is_by_instruction, bool *is_counted_from) {
    node *used = instruction_covering(self, address);
    if (used != NULL && used->line->address != address) {
        used->pinned = "the program points into it";
        used->is_relocatable = true; // so that its operand is no known value
    } else if (used != NULL) {
        used->is_taken = true;
        is_counted_from[index_of(self, used)] |= is_by_instruction;
    }
}

static bool is_address(const code *self, const wv_asm_reference *use) {
    return use->symbol == WV_ASM_NONE || self->is_address[use->symbol];
}

// The 16-bit number in an instruction's operand, or NONE.
static int32_t named_number(const node *here) {
    const wv_decoded *op = &here->op;
    if (op->has_address || op->mode == WV_MODE_DIRECT) {
        return op->has_address ? op->address : wv_operand_address(here);
    }
    bool is_wide = op->mode == WV_MODE_IMMEDIATE16 || (op->base != 0 && here->is_relocatable);
    return is_wide ? op->value & 0xFFFF : NONE;
}

// An address that is only kept, compared or made the stack's is not the base of a table.
static bool may_be_base(const code *self, const node *here) {
    wv_register_set holder = here->op.subject;
    if (holder == WV_REGISTER_S || here->op.operation == WV_OP_cmp16) {
        return false;
    }
    const node *after = here;
    for (int i = 0; i < LOOK_AHEAD && here->op.operation != WV_OP_add16; i++) {
        if (after->op.flow != WV_FLOW_NEXT || !is_line(self, after->next)) {
            break;
        }
        after = &self->nodes[after->next];
        if ((after->op.reads & holder) != 0) {
            return after->op.operation != WV_OP_st16 || after->op.subject != holder;
        }
    }
    return true;
}

static void note_operand(code *self, node *here, bool *is_counted_from) {
    int32_t number = named_number(here);
    int labels = 0;
    int32_t label = 0;
    for (int i = 0; i < here->reference_count; i++) {
        const wv_asm_reference *use = &here->references[i];
        if (is_address(self, use)) {
            labels++;
            label = use->value;
            if (use->symbol == WV_ASM_NONE && !use->is_target) {
                here->pinned = "its operand depends on its own address";
            }
        }
    }
    if (labels == 1 && number != NONE) {
        pin_sum(self, label, number);
    }
    const wv_decoded *op = &here->op;
    if (op->reads_memory || op->writes_memory || op->is_indirect) {
        if (number != NONE && op->base == 0) {
            int32_t last = number + (op->is_indirect ? 2 : op->width) - 1;
            pin_bytes(self, number, last, op->writes_memory ? patched : "it is read as data",
                      false);
        }
        if (op->base == 0) {
            return;
        }
    } else if (op->flow != WV_FLOW_NEXT && op->base == 0) {
        if (number != NONE && self->at[number] != NONE && !instruction_starting(self, number)) {
            pin_bytes(self, number, number + WV_LONGEST_INSTRUCTION,
                      "a jump lands in the middle of it, or in data before it", true);
        }
        return;
    }
    bool is_base = may_be_base(self, here);
    if (number != NONE && (labels == 1 || (labels == 0 && op->subject > WV_REGISTER_D &&
                                           instruction_starting(self, number) != NULL))) {
        note_use(self, number, is_base, is_counted_from);
    }
    for (int i = 0; (labels > 1 || number == NONE) && i < here->reference_count; i++) {
        if (is_address(self, &here->references[i])) {
            note_use(self, here->references[i].value, is_base, is_counted_from);
        }
    }
}

static void note_data(code *self, const node *here, bool *is_counted_from) {
    const wv_asm_line *line = here->line;
    bool is_list_of_words = line->size == 2 * (uint32_t)here->reference_count;
    for (int i = 0; i < here->reference_count; i++) {
        const wv_asm_reference *use = &here->references[i];
        if (is_address(self, use)) {
            note_use(self, use->value, false, is_counted_from);
            int32_t word = is_list_of_words ? line->bytes[2 * i] << 8 | line->bytes[2 * i + 1] : 0;
            if (word != use->value && instruction_covering(self, word) != NULL) {
                pin_sum(self, use->value, word);
                note_use(self, word, false, is_counted_from);
            }
        }
    }
}

// colour equ *-1, or colour equ load+1.
static void note_constants(code *self) {
    const wv_assembly *assembly = self->assembly;
    for (size_t i = 0; i < assembly->symbol_count; i++) {
        const wv_asm_symbol *symbol = &assembly->symbols[i];
        node *inside = instruction_covering(self, symbol->value);
        if (symbol->kind != WV_ASM_CONSTANT || !self->is_address[i] || inside == NULL) {
            continue;
        }
        if (symbol->next_line < assembly->line_count) {
            int32_t there = assembly->lines[symbol->next_line].address;
            if (abs(there - symbol->value) <= 2 * WV_LONGEST_INSTRUCTION) {
                pin_sum(self, there, symbol->value);
            }
        }
        if (inside->line->address != symbol->value) {
            inside->pinned = "the program points into it";
        }
    }
}

static void note_sighting(code *self, node *here) {
    unsigned marks = here->marks;
    here->is_open |= (marks & (SEEN_STRAY | SEEN_INTERRUPT | SEEN_FAST_INTERRUPT)) != 0;
    if ((marks & (SEEN_PATCHED | SEEN_READ)) != 0) {
        here->pinned = (marks & SEEN_PATCHED) != 0 ? patched : "it is read as data";
    }
    int32_t address = here->line->address;
    if (here->pinned == patched && here->op.mode == WV_MODE_RELATIVE8) {
        pin_bytes(self, address - BRANCH_RANGE, address + BRANCH_RANGE,
                  "a patched branch may land on it", true);
    }
    // FCB $8C and the like turn the instruction that follows into an operand.
    if (here->next == self->count + ANYWHERE && here->op.flow != WV_FLOW_CALL) {
        pin_bytes(self, address + here->op.size, address + here->op.size + WV_LONGEST_INSTRUCTION,
                  "the data before it runs as an instruction", true);
    }
}

static bool is_orphan(const node *here) {
    return here->ways_in == 0 && !is_entry(here);
}

static bool is_bare_jump(const node *here) {
    return here->is_code && here->op.flow == WV_FLOW_JUMP && here->op.has_address;
}

static void enter_in_table(node *here) {
    here->size_fixed = in_table;
    here->is_taken = true;
}

// A table goes on until code that something else leads to.
static int mark_table(code *self, int index) {
    for (;; index++) {
        enter_in_table(&self->nodes[index]);
        const node *here = &self->nodes[index], *after = here + 1;
        if (!after->is_code || (!falls_through(&here->op) && !is_orphan(after) &&
                                !(is_bare_jump(here) && is_bare_jump(after)))) {
            return index;
        }
    }
}

static void find_tables(code *self, const bool *is_counted_from) {
    for (int i = 0; i < self->count; i++) {
        node *here = &self->nodes[i];
        if (!here->is_code) {
            continue;
        }
        unsigned marks = here->marks;
        bool is_unnamed_entry = (marks & SEEN_COMPUTED) != 0 && !here->is_taken;
        bool is_vector = is_bare_jump(here) && is_bare_jump(here + 1) && here[1].ways_in == 0;
        bool has_unnamed_next =
            here->is_taken && !falls_through(&here->op) && here[1].is_code && is_orphan(here + 1);
        if (is_unnamed_entry) {
            for (int back = i - 1;
                 back >= 0 && self->nodes[back].is_code && self->nodes[back].size_fixed != in_table;
                 back--) {
                bool is_start = self->nodes[back].is_taken;
                enter_in_table(&self->nodes[back]);
                if (is_start || self->nodes[back].is_called) {
                    break;
                }
            }
        }
        if (is_counted_from[i] || is_unnamed_entry || is_vector || has_unnamed_next) {
            int last = mark_table(self, i);
            while (i < last && !is_counted_from[i + 1]) {
                i++;
            }
        }
    }
}

void wv_code_find_entries(code *self) {
    bool *is_counted_from = NEW(self->pool, bool, self->count);
    for (int i = 0; i < self->count; i++) {
        if (self->nodes[i].is_code) {
            note_operand(self, &self->nodes[i], is_counted_from);
        } else {
            note_data(self, &self->nodes[i], is_counted_from);
        }
    }
    note_constants(self);
    for (int i = 0; i < self->count; i++) {
        if (self->nodes[i].is_code) {
            note_sighting(self, &self->nodes[i]);
        }
    }
    find_tables(self, is_counted_from);
    for (int i = 0; i < self->count; i++) {
        node *here = &self->nodes[i];
        if (!here->is_code) {
            continue;
        }
        // An address that the run never jumped to may be handed to the ROM, or to anyone.
        bool is_unexplained = here->is_taken && (here->marks & SEEN_COMPUTED) == 0;
        here->is_open |= is_unexplained || (is_orphan(here) && i != self->entry);
        bool is_only_handler = (here->marks & (SEEN_INTERRUPT | SEEN_FAST_INTERRUPT)) != 0 &&
                               (here->marks & SEEN_COMPUTED) == 0;
        if (here->is_taken && !is_only_handler) {
            wv_add_link(self, &here->dependents, self->count + ANY_TAKEN);
            wv_add_link(self, &self->taken, i);
        }
        // An instruction that only unrun code patches may still be any instruction of its size.
        if (here->pinned == patched && (here->marks & SEEN_PATCHED) == 0) {
            here->op.reads = WV_EVERY_REGISTER;
            here->is_relocatable = true;
            if (is_line(self, here->next)) {
                self->nodes[here->next].is_open = true;
            }
        }
    }
}
