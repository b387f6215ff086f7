// Whether a pattern fits the instructions at some place.
#include "optimise/advice/rewrites/rules.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define BOUND(self, letter) ((self)->bound[(letter) - 'A'])

number wv_number_of(const code *program, const node *here) {
    const char *text = here->said->operand, *comma = strrchr(text, ',');
    const wv_decoded *op = &here->op;
    number found = {text + 1, op->has_address ? op->address : op->value,
                    here->reference_count == 0};
    if (op->mode == WV_MODE_INDEXED) {
        size_t size = comma != NULL ? (size_t)(comma - text) : 0;
        found.text = size > 0 ? wv_pool_copy(program->pool, text, size) : "0";
    }
    return found;
}

static bool is_immediate(const wv_decoded *op) {
    return op->mode == WV_MODE_IMMEDIATE8 || op->mode == WV_MODE_IMMEDIATE16;
}

static bool is_plain_memory(const wv_decoded *op) {
    return op->mode == WV_MODE_DIRECT || op->mode == WV_MODE_EXTENDED ||
           (op->mode == WV_MODE_INDEXED && op->offset == 0 && op->step == 0 && !op->is_indirect);
}

// Whether b's operand lies `distance` bytes after a's.
static bool lies_after(const node *a, const node *b, int distance) {
    const wv_decoded *first = &a->op, *second = &b->op;
    if (is_immediate(first) || is_immediate(second)) {
        return distance == 0 && strcmp(a->said->operand, b->said->operand) == 0;
    }
    // An address that moves with the code is next to no fixed one.
    if (first->has_address != second->has_address || first->base != second->base ||
        a->is_relocatable != b->is_relocatable) {
        return false;
    }
    return first->has_address ? second->address == first->address + distance
                              : second->value == first->value + distance;
}

static bool is_size_forced(const node *here) {
    const char *text = here->said->operand + (here->said->operand[0] == '#');
    return *text == '<' || *text == '>';
}

static bool fits_letter(char letter, const node *here) {
    const wv_decoded *op = &here->op;
    switch (letter) {
    case 'S':
        return op->step == 0;
    case 'I':
        return op->mode == WV_MODE_INDEXED && op->step == 0;
    case 'V':
        return is_immediate(op) || is_plain_memory(op);
    case 'M':
    case 'N':
        return is_plain_memory(op);
    case 'L':
    case 'E':
        return wv_has_fixed_target(op) && op->mode != WV_MODE_INDEXED &&
               !(op->mode == WV_MODE_EXTENDED && is_size_forced(here));
    case 'P':
    case 'Q':
        return op->source != 0 && (op->value & 0x80) == 0;
    default:
        return true;
    }
}

static bool bind(match *self, const char *name, const node *here) {
    const node **bound = name[1] == '+' ? &self->bound_after[*name - 'A'] : &BOUND(self, *name);
    if (*bound == NULL) {
        *bound = here;
        return true;
    }
    return lies_after(*bound, here, 0);
}

static bool fits_number(match *self, const form *wanted, const node *here) {
    if (isupper(wanted->number[0])) {
        return !is_size_forced(here) && bind(self, wanted->number, here);
    }
    return here->reference_count == 0 && !is_size_forced(here) &&
           here->op.value == strtol(wanted->number, NULL, 10);
}

static bool ends_with_pcr(const char *text) {
    size_t size = strlen(text);
    return size > 4 && tolower((unsigned char)text[size - 1]) == 'r';
}

static bool fits_operand(match *self, const form *wanted, const node *here) {
    const wv_decoded *op = &here->op;
    switch (wanted->kind) {
    case FORM_WHOLE:
        return fits_letter(wanted->operand[0], here) && bind(self, wanted->operand, here);
    case FORM_IMMEDIATE:
        return is_immediate(op) && fits_number(self, wanted, here);
    case FORM_INDEXED:
        return op->base == wanted->base && op->offset == wanted->offset &&
               op->step == wanted->step && op->is_indirect == wanted->is_indirect &&
               fits_number(self, wanted, here);
    case FORM_PC_RELATIVE:
        return op->mode == WV_MODE_INDEXED && op->has_address && !op->is_indirect &&
               here->is_relocatable && ends_with_pcr(here->said->operand) &&
               fits_number(self, wanted, here);
    case FORM_REGISTERS:
        return op->source == wanted->first && op->destination == wanted->second &&
               op->flow == WV_FLOW_NEXT && (op->mode == WV_MODE_PAIR || (op->value & 0x80) == 0);
    default:
        return op->mode == WV_MODE_INHERENT;
    }
}

static bool fits_mnemonic(const form *wanted, const node *here) {
    const wv_decoded *op = &here->op;
    if (wanted->mnemonic[0] == '_') {
        bool uses_memory = op->reads_memory || op->writes_memory || op->operation == WV_OP_jmp ||
                           op->operation == WV_OP_jsr;
        return uses_memory && (op->subject & (op->base | WV_REGISTER_S)) == 0;
    }
    if (wanted->mnemonic[1] == '?') {
        return op->flow == WV_FLOW_BRANCH;
    }
    return strcmp(wanted->mnemonic, here->opcode->mnemonic) == 0;
}

static bool is_instruction(const node *here) {
    return here->is_code && here->op.operation != WV_OP_undocumented;
}

static bool continues(const code *program, const node *here, bool may_have_label) {
    return is_instruction(here) && here[-1].next == index_of(program, here) &&
           (here->part > 0 || program->source->slots.items[here->slot].follows_closely) &&
           (may_have_label || (!here->starts_block && here->ways_in == 1 && !is_entry(here)));
}

static bool fits_instructions(match *self, const node *here) {
    const pattern *tried = self->pattern;
    for (int i = 0; i < tried->length; i++) {
        const form *wanted = &tried->from[i];
        self->nodes[i] = here;
        if (wanted->mnemonic[0] == '.') {
            while (here - self->nodes[i] < LONGEST_GAP && continues(self->program, here, false) &&
                   here->op.flow == WV_FLOW_NEXT &&
                   ((here->op.reads | here->op.writes) & wanted->first) == 0) {
                here++;
            }
            continue;
        }
        bool is_last = i + 1 == tried->length;
        if ((i > 0 && !continues(self->program, here, wanted->may_have_label)) ||
            !fits_mnemonic(wanted, here) || !fits_operand(self, wanted, here) ||
            (wanted->mnemonic[0] == '_' && !is_last && here->op.flow != WV_FLOW_NEXT)) {
            return false;
        }
        self->last = here++;
    }
    return true;
}

// M, N and V must mean the same memory throughout, in the old instructions and in the new.
static bool has_steady_memory(const match *self) {
    wv_register_set moved = self->pattern->spoils;
    for (const node *here = self->nodes[0]; here < self->last; here++) {
        moved |= here->op.writes;
    }
    for (const char *letter = "MNV"; *letter != '\0'; letter++) {
        const node *at = BOUND(self, *letter), *after = self->bound_after[*letter - 'A'];
        if (at != NULL && ((at->op.base & moved) != 0 || (after && !lies_after(at, after, 1)))) {
            return false;
        }
    }
    return true;
}

// Nothing may start to fall into the padding after a jump.
static bool goes_to_next_line(const match *self, const node *jump) {
    const node *after = self->last + 1;
    if (jump->target != index_of(self->program, after) || !after->is_code ||
        after->line->address != self->last->line->address + self->last->line->size) {
        return false;
    }
    for (int i = self->last->slot; i < after->slot; i++) {
        if (self->program->source->slots.items[i].is_padded) {
            return false;
        }
    }
    return true;
}

static const node *landing(const match *self, const node *jump) {
    return is_line(self->program, jump->target) ? &self->program->nodes[jump->target] : NULL;
}

static bool lands_on(match *self, bool is_jump) {
    const node *there = landing(self, self->last);
    if (there == NULL || there->pinned != NULL || there == self->nodes[0]) {
        return false;
    }
    if (!is_jump) {
        return there->op.operation == WV_OP_rts;
    }
    // Its operand must mean the same on another line.
    const wv_asm_reference *use = there->references;
    BOUND(self, 'T') = there;
    return there->op.flow == WV_FLOW_JUMP && fits_letter('L', there) && !there->is_taken &&
           there->reference_count == 1 && use->is_target && use->symbol != WV_ASM_NONE &&
           self->program->assembly->symbols[use->symbol].kind != WV_ASM_LOCAL &&
           self->program->source->slots.items[there->slot].fixed == NULL &&
           landing(self, there) != NULL && landing(self, there) != there;
}

static bool is_near(const match *self) {
    const node *jump = BOUND(self, 'T') != NULL ? BOUND(self, 'T') : self->last;
    int32_t start = self->nodes[0]->line->address, target = jump->op.address;
    int32_t end = self->last->line->address + (int32_t)self->last->line->size;
    const slot *slots = self->program->source->slots.items;
    return landing(self, jump) != NULL && jump->is_relocatable &&
           slots[landing(self, jump)->slot].section == slots[self->last->slot].section &&
           (target >= end ? target - end <= INT8_MAX : target - (start + 2) >= INT8_MIN);
}

static bool holds(const value *values, wv_register_set holder, int32_t wanted) {
    if (holder == WV_REGISTER_D) {
        return holds(values, WV_REGISTER_A, wanted >> 8) &&
               holds(values, WV_REGISTER_B, wanted & UINT8_MAX);
    }
    value held = values[wv_value_index(holder)];
    return (held.is_exact || held.most == 0) && held.most == wanted;
}

static bool is_word(const char *given, const char *word) {
    size_t size = strlen(word);
    return strncmp(given, word, size) == 0 && (given[size] == ' ' || given[size] == '\0');
}

// A condition that only the author could vouch for gives a reason, and holds.
static bool meets(match *self, const char *given, const value *values, bool trusts_symbols,
                  proposal *result) {
    const code *program = self->program;
    const node *first = self->nodes[0],
               *counted = BOUND(self, 'K') != NULL ? BOUND(self, 'K') : first;
    if (is_word(given, "near")) {
        return is_near(self);
    }
    if (is_word(given, "absolute")) {
        const char *text = first->said->operand;
        if (program->is_position_independent) {
            result->reason =
                "the program would no longer run at any address, which --fixed-address allows";
        } else if (first->size_fixed != NULL && (first->marks & SEEN_COMPUTED) == 0) {
            result->reason = "the code may be copied to another address";
        }
        return first->is_relocatable && *text != '<' && *text != '>';
    }
    if (is_word(given, "own-stack")) {
        return program->nodes[first->target].reach == 0 && first->op.base != WV_REGISTER_S;
    }
    if (is_word(given, "apart")) {
        bool has_stored = false;
        for (const node *here = first; here <= self->last; here++) {
            if (has_stored && here->op.reads_memory && (here->marks & SEEN_FRESH) != 0) {
                return false;
            }
            has_stored |= here->op.writes_memory;
        }
        return true;
    }
    if (is_word(given, "Q<P")) {
        bool pushes = first->op.operation == WV_OP_psh;
        unsigned upper = (unsigned)(pushes ? first : self->last)->op.value;
        return (unsigned)(pushes ? self->last : first)->op.value < (upper & (~upper + 1));
    }
    if (is_word(given, "a~b")) {
        return holds(values, WV_REGISTER_A, values[VALUE_B].most) &&
               holds(values, WV_REGISTER_B, values[VALUE_B].most);
    }
    if (given[0] == 'L') {
        return lands_on(self, is_word(given, "L:jump"));
    }
    int32_t limit = (int32_t)strtol(given + 2, NULL, 10);
    if (given[0] == 'K') {
        return counted->reference_count == 0 && counted->op.value < limit;
    }
    wv_register_set holder = wv_register_named(given[0]);
    if (given[1] == '<') {
        bool is_below = values[wv_value_index(holder)].most < limit;
        result->reason = is_below ? result->reason : "B may be negative here";
        return is_below || result->kind->is_explained;
    }
    if (given[2] == 'K') {
        return (counted->reference_count == 0 || (trusts_symbols && !counted->is_relocatable)) &&
               holds(values, holder, counted->op.value);
    }
    return holds(values, holder, limit);
}

bool wv_try_pattern(const code *program, const pattern *tried, int first, const value *values,
                    bool trusts_symbols, proposal *result) {
    const node *start = &program->nodes[first];
    const char *second = tried->from[1].mnemonic;
    if (islower(second[0]) && second[1] != '?' &&
        (start[1].opcode == NULL || strcmp(second, start[1].opcode->mnemonic) != 0)) {
        return false;
    }
    match found = {.program = program, .pattern = tried, .nodes = {start}, .last = start};
    if (!fits_instructions(&found, start) || !has_steady_memory(&found) ||
        (BOUND(&found, 'E') != NULL && !goes_to_next_line(&found, BOUND(&found, 'E')))) {
        return false;
    }
    *result = (proposal){.kind = tried->rule->kind, .origin = tried, .spoils = tried->spoils};
    if (tried->from[tried->length - 1].mnemonic[0] == '_') {
        result->spoils &= ~(found.last->op.writes & WV_REGISTER_CC);
    }
    wv_register_set in_use = result->spoils & found.last->live_out;
    if (in_use != 0 && !result->kind->is_explained) {
        return false;
    }
    for (const char *at = tried->given; *at != '\0'; at += strspn(at, " ")) {
        if (!meets(&found, at, values, trusts_symbols, result)) {
            return false;
        }
        at += strcspn(at, " ");
    }
    if (in_use != 0 && result->reason == NULL) {
        result->reason = wv_pool_print(program->pool, "it would change %s, which may be used later",
                                       wv_names_text(program, in_use));
    }
    return wv_rewrite(&found, result) && result->cycles > 0;
}

void wv_propose_rules(const code *program, const rule_book *book, proposals *found) {
    for (int i = 0; i < program->count; i++) {
        const node *here = &program->nodes[i];
        if (!is_instruction(here) || here->said->seen.runs == 0 || here->is_polling) {
            continue;
        }
        const pattern_list *list = &book->by_opcode[here->opcode - wv_opcodes];
        for (size_t k = 0; k < list->count; k++) {
            proposal result;
            if (wv_try_pattern(program, list->items[k], i, here->values, false, &result)) {
                *ADD(program->pool, *found) = result;
            }
        }
    }
}
