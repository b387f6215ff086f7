#include "optimise/routine_test/effects.h"

#include "target/tools.h"

enum {
    LONGEST_PUSH = 12,
    LARGEST_FRAME = 512, // of local variables; S that moves further has left the stack
    LARGEST_VARIABLE = 2,
    LARGEST_TABLE = 256,
    LARGEST_BUFFER = 0x2000,
    SYSTEM_PAGES_END = 0x400,
    SAM_REGISTERS = 0xFFC0, // the value of a write there means nothing
    CLR_DIRECT = 0x0F,
    CLR_INDEXED = 0x6F,
    CLR_EXTENDED = 0x7F,
};

// Matching memory

static bool is_label(const wv_symbol *symbol) {
    return symbol->kind <= WV_SYMBOL_UNKNOWN && !symbol->is_system;
}

static bool has_label_at(const wv_symbols *symbols, uint32_t address) {
    const wv_symbol *symbol = wv_symbols_at(symbols, (uint16_t)address);
    return symbol != NULL && is_label(symbol);
}

// Reserved space has no lines, so the last of a block has no known end. Within the system's pages
// it is taken to end with its page, and elsewhere at a named address, such as the screen's.
static uint32_t end_of_last_label(const wv_symbols *symbols, uint32_t label, uint32_t next) {
    uint32_t most = label < SYSTEM_PAGES_END ? (label | 0xFF) + 1 : label + LARGEST_BUFFER;
    uint32_t end = label + 1;
    while (end < most && end < next &&
           (end < label + LARGEST_VARIABLE || wv_symbols_at(symbols, (uint16_t)end) == NULL)) {
        end++;
    }
    return end;
}

// As far as the next label, or the end of its lines. `namesake` may be NULL.
static uint32_t end_of_label(const wv_symbols *symbols, const wv_symbol *label,
                             const wv_symbols *other, const wv_symbol *namesake) {
    bool has_lines = wv_symbols_line_at(symbols, label->value) != NULL;
    uint32_t first = label->value, end = first + 1;
    while (end < WV_ADDRESSES && !has_label_at(symbols, end) &&
           (!has_lines || wv_symbols_line_at(symbols, (uint16_t)end) != NULL)) {
        end++;
    }
    if (has_lines || end - first <= LARGEST_TABLE ||
        (namesake != NULL && end < WV_ADDRESSES &&
         has_label_at(other, namesake->value + end - first))) {
        return end;
    }
    end = end_of_last_label(symbols, first, end);
    return namesake != NULL || end - first < LARGEST_VARIABLE ? end : first + LARGEST_VARIABLE;
}

// Labels that the other version lacks come first, so that a second name at their address wins.
static void match_labels(wv_effects *self, const wv_symbols *own, const wv_symbols *other,
                         bool shared) {
    for (size_t i = 0; i < wv_symbols_count(own); i++) {
        const wv_symbol *label = wv_symbols_get(own, i), *namesake = NULL;
        if (!is_label(label) ||
            (wv_symbols_resolve(other, label->name, &namesake, NULL) == WV_OK) != shared) {
            continue;
        }
        for (uint32_t at = label->value,
                      end = end_of_label(own, label, other, shared ? namesake : NULL);
             at < end; at++) {
            self->counterparts[at] =
                shared ? (uint16_t)(namesake->value + at - label->value) : WV_UNMATCHED;
        }
    }
}

// A routine that patches its own operands does so as it pleases. One with a name is a variable.
static void ignore_patches(wv_effects *self, const wv_symbols *own, const wv_symbols *other) {
    for (size_t i = 0; i < wv_symbols_line_count(own); i++) {
        const wv_source_line *line = wv_symbols_get_line(own, i);
        const wv_symbol *name = NULL, *namesake = NULL;
        for (uint32_t at = line->address + 1U;
             line->is_code && !line->is_system && at < line->address + line->size + 0U &&
             at < WV_ADDRESSES;
             at++) {
            const wv_symbol *here = wv_symbols_at(own, (uint16_t)at);
            if (here != NULL && wv_symbols_resolve(other, here->name, &namesake, NULL) == WV_OK) {
                name = here;
            }
            self->is_ignored[at] |= name == NULL;
            if (name != NULL && namesake != NULL) {
                self->counterparts[at] = (uint16_t)(namesake->value + at - name->value);
            }
        }
    }
}

static void on_write(void *context, wv_machine *machine, const wv_access *access) {
    wv_effects *self = context;
    uint16_t address = access->address;
    if (access->ram_address < 0) {
        bool is_sam = machine != NULL && address >= SAM_REGISTERS;
        wv_output_write write = {address, is_sam ? 0 : access->value};
        if (!self->is_ignored[address]) {
            wv_buffer_append(&self->outputs, &write, sizeof write);
        }
        return;
    }
    if (address < self->stack_floor && address + LARGEST_FRAME >= self->stack_floor) {
        uint16_t s = wv_target_registers(self->target).s;
        bool is_on_stack = address + LONGEST_PUSH >= s && s + LARGEST_FRAME >= self->stack_floor;
        self->stack_floor = is_on_stack ? address : self->stack_floor;
    }
    if (!self->is_written[address]) {
        self->is_written[address] = true;
        self->written[self->written_count++] = address;
    }
}

// CLR fetches the byte that it is about to clear, and makes no use of it.
static bool is_clearing(const wv_effects *self, uint16_t instruction) {
    uint8_t opcode = wv_target_peek(self->target, instruction);
    return opcode == CLR_DIRECT || opcode == CLR_INDEXED || opcode == CLR_EXTENDED;
}

static void on_read(void *context, wv_machine *machine, const wv_access *access) {
    (void)machine;
    wv_effects *self = context;
    if (!self->is_written[access->address] && !is_clearing(self, access->instruction)) {
        self->last_used[access->address] = self->run;
    }
}

static void on_step(void *context, wv_machine *machine, const wv_step *step) {
    (void)machine;
    wv_effects *self = context;
    wv_follow_flags(&self->flags, self->target, step);
}

static bool has_own_labels(const wv_symbols *symbols) {
    for (size_t i = 0; symbols != NULL && i < wv_symbols_count(symbols); i++) {
        if (is_label(wv_symbols_get(symbols, i))) {
            return true;
        }
    }
    return false;
}

void wv_effects_init(wv_effects *self, const wv_routine_version *own,
                     const wv_routine_version *other) {
    self->observer = (wv_observer){.context = self, .read = on_read, .write = on_write};
    self->target = wv_profile_target(own->profile);
    for (int32_t at = 0; at < WV_ADDRESSES; at++) {
        self->counterparts[at] = at;
    }
    if (has_own_labels(own->symbols) && has_own_labels(other->symbols)) {
        match_labels(self, own->symbols, other->symbols, false);
        match_labels(self, own->symbols, other->symbols, true);
        ignore_patches(self, own->symbols, other->symbols);
    }
    for (const wv_memory_range *range = own->ignored;
         range != NULL && range < own->ignored + own->ignored_count; range++) {
        for (uint32_t i = 0; i < range->size && i < WV_ADDRESSES; i++) {
            self->is_ignored[(uint16_t)(range->address + i)] = true;
        }
    }
}

void wv_effects_find_flags(wv_effects *self, const wv_routine_version *own) {
    self->observer.step = on_step;
    self->flags.used_by_callers =
        wv_flags_callers_use(own->symbols, self->target, own->sweep->routine);
}

void wv_effects_begin_run(wv_effects *self, const wv_sweep *sweep) {
    self->run++;
    self->flags.left_unused = 0;
    for (size_t i = 0; i < sweep->input_count; i++) {
        const wv_sweep_input *input = &sweep->inputs[i];
        unsigned bytes = input->place == WV_IN_WORD ? 2 : input->place == WV_IN_BYTE;
        for (unsigned at = 0; at < bytes; at++) {
            self->last_used[(uint16_t)(input->address + at)] = self->run;
        }
    }
    while (self->written_count > 0) {
        self->is_written[self->written[--self->written_count]] = false;
    }
    self->outputs.size = 0;
    self->first_s = self->stack_floor = wv_target_registers(self->target).s;
}

// Comparing

// A pointer may be just past the end of what it went through.
static bool are_same_word(const wv_effects *old, unsigned old_word, unsigned new_word) {
    return old_word == new_word || old->counterparts[old_word] == (int32_t)new_word ||
           (old_word > 0 && new_word > 0 &&
            old->counterparts[old_word - 1] + 1 == (int32_t)new_word);
}

static void find_fault(wv_test_result *result, wv_test_fault fault, size_t index, int64_t old,
                       int64_t new) {
    if (result->fault == WV_NO_FAULT) {
        result->fault = fault;
        result->index = index;
        result->values[WV_OLD] = old;
        result->values[WV_NEW] = new;
    }
}

static void compare_registers(const wv_effects effects[2], const wv_routine_test *test,
                              wv_test_result *result) {
    unsigned values[2][WV_IN_S + 1];
    for (size_t i = 0; i < 2; i++) {
        wv_registers r = wv_target_registers(effects[i].target);
        const unsigned all[] = {r.a, r.b, r.dp, r.cc, 0, 0, (unsigned)r.a << 8 | r.b,
                                r.x, r.y, r.u,  r.s};
        for (size_t place = 0; place <= WV_IN_S; place++) {
            values[i][place] = all[place];
        }
    }
    const wv_returned_flags *returned = &effects[WV_OLD].flags;
    unsigned flags = test->flags | returned->used_by_callers | returned->left_unused;
    for (size_t place = 0; place <= WV_IN_S; place++) {
        unsigned old = values[WV_OLD][place], new = values[WV_NEW][place];
        bool is_same = place == WV_IN_CC ? ((old ^ new) & flags) == 0
                       : place == WV_IN_S
                           ? old - effects[WV_OLD].first_s == new - effects[WV_NEW].first_s
                       : place > WV_IN_D ? are_same_word(&effects[WV_OLD], old, new)
                                         : old == new;
        if (!is_same && (place == WV_IN_CC || (test->registers >> place & 1) != 0)) {
            find_fault(result, WV_OTHER_REGISTER, place, old, new);
        }
    }
}

static bool is_left_out(const wv_effects *self, uint16_t address) {
    return self->is_ignored[address] || (address >= self->stack_floor && address < self->first_s);
}

// Both versions wrote a whole word, and it points at the same thing.
static bool holds_pointer(const wv_effects effects[2], unsigned old, unsigned new) {
    const wv_effects *first = &effects[WV_OLD], *second = &effects[WV_NEW];
    return first->is_written[(uint16_t)old] && first->is_written[(uint16_t)(old + 1)] &&
           are_same_word(first, wv_word_at(first->target, old), wv_word_at(second->target, new));
}

static bool has_used(const wv_effects *self, uint16_t address) {
    return self->last_used[address] == self->run;
}

// `fault` is WV_OTHER_MEMORY or WV_LONE_STORE.
static bool has_fault(const wv_effects effects[2], const uint16_t at[2], wv_test_fault fault) {
    const wv_effects *old = &effects[WV_OLD], *new = &effects[WV_NEW];
    if (fault == WV_LONE_STORE) {
        return old->is_written[at[WV_OLD]] != new->is_written[at[WV_NEW]] &&
               !has_used(old, at[WV_OLD]) && !has_used(new, at[WV_NEW]);
    }
    return wv_target_peek(old->target, at[WV_OLD]) != wv_target_peek(new->target, at[WV_NEW]) &&
           !holds_pointer(effects, at[WV_OLD], at[WV_NEW]) &&
           !holds_pointer(effects, at[WV_OLD] - 1U, at[WV_NEW] - 1U);
}

static void compare_memory(const wv_effects effects[2], size_t writer, wv_test_fault fault,
                           wv_test_result *result) {
    const wv_effects *own = &effects[writer], *other = &effects[1 - writer];
    for (size_t i = 0; i < own->written_count && result->fault == WV_NO_FAULT; i++) {
        uint16_t at[2];
        at[writer] = own->written[i];
        int32_t counterpart = own->counterparts[at[writer]];
        if (counterpart == WV_UNMATCHED || is_left_out(own, at[writer]) ||
            other->is_ignored[counterpart]) {
            continue;
        }
        at[1 - writer] = (uint16_t)counterpart;
        if (has_fault(effects, at, fault)) {
            find_fault(result, fault, writer, wv_target_peek(effects[WV_OLD].target, at[WV_OLD]),
                       wv_target_peek(effects[WV_NEW].target, at[WV_NEW]));
            result->addresses[WV_OLD] = at[WV_OLD];
            result->addresses[WV_NEW] = at[WV_NEW];
        }
    }
}

static void compare_outputs(const wv_effects effects[2], wv_test_result *result) {
    for (size_t n = 0; result->fault == WV_NO_FAULT; n++) {
        int64_t values[2];
        for (size_t i = 0; i < 2; i++) {
            const wv_output_write *writes = effects[i].outputs.data;
            bool is_made = n < effects[i].outputs.size / sizeof *writes;
            values[i] = is_made ? writes[n].value : -1;
            result->addresses[i] = is_made ? writes[n].address : 0;
        }
        if (values[WV_OLD] != values[WV_NEW] ||
            result->addresses[WV_OLD] != result->addresses[WV_NEW]) {
            find_fault(result, WV_OTHER_OUTPUT, n, values[WV_OLD], values[WV_NEW]);
        } else if (values[WV_OLD] < 0) {
            return;
        }
    }
}

void wv_compare_effects(const wv_effects effects[2], const wv_routine_test *test,
                        wv_test_result *result) {
    compare_registers(effects, test, result);
    compare_memory(effects, WV_OLD, WV_OTHER_MEMORY, result);
    compare_memory(effects, WV_NEW, WV_OTHER_MEMORY, result);
    compare_outputs(effects, result);
    compare_memory(effects, WV_OLD, WV_LONE_STORE, result);
    compare_memory(effects, WV_NEW, WV_LONE_STORE, result);
}
