// Where bytes go: the address directives, and the segments that the bytes form.
#include "asm/assembler.h"

typedef struct run {
    size_t first_byte;
    uint32_t size;
    uint16_t address;
    uint32_t file, line;
} run;

static void extend_segments(assembler *as, int64_t address, size_t size) {
    run *last = as->runs.size > 0 ? LAST_ITEM(as->runs, run) : NULL;
    if (last == NULL || last->address + last->size != address ||
        last->first_byte + last->size != as->bytes.size) {
        as->now.placement_digest = as->now.placement_digest * 1099511628211U +
                                   ((uint64_t)as->bytes.size << 16) + (uint64_t)address;
        last = PUSH(as, as->runs, run);
        *last = (run){as->bytes.size, 0, (uint16_t)address, as->statement.file, as->statement.line};
    }
    last->size += (uint32_t)size;
}

static uint8_t *extend_bytes(assembler *as, size_t size) {
    as->now.output_size += size;
    if (as->now.output_size > MAX_OUTPUT) {
        wv_asm_fatal(as, "the program is larger than %d MiB", MAX_OUTPUT >> 20);
    }
    return wv_asm_extend(as, &as->bytes, size);
}

static bool in_memory(int64_t address, size_t size) {
    return address >= 0 && address + (int64_t)size <= ADDRESS_SPACE;
}

// Room for the statement's next bytes, of which there must be some.
uint8_t *wv_asm_emit_run(assembler *as, size_t size) {
    location *here = &as->now.here;
    statement *line = &as->statement;
    int64_t pc = here->pc;
    here->pc += (int64_t)size;
    if (!in_memory(pc, size) || !in_memory(pc + here->load_offset, size)) {
        if (!here->has_overflowed) {
            wv_asm_error(as, "the program runs outside addresses $0000 to $FFFF");
        }
        here->has_overflowed = true;
    } else if (wv_asm_section_is_blank(as)) {
        wv_asm_error(as, "a bss or constant section may only reserve space");
    } else if (!has_pragma(as, PRAGMA_NO_OUTPUT)) {
        if (line->byte_count == 0) {
            line->shown = (int32_t)pc;
            line->first_byte = as->bytes.size;
        }
        line->byte_count += (uint32_t)size;
        extend_segments(as, pc + here->load_offset, size);
    }
    return extend_bytes(as, size);
}

// High byte first.
void wv_asm_emit(assembler *as, uint32_t number, unsigned size) {
    uint8_t *bytes = wv_asm_emit_run(as, size);
    for (unsigned i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(number >> 8 * (size - 1 - i));
    }
}

void wv_asm_reserve(assembler *as, int64_t size) {
    as->statement.shown = (int32_t)(as->now.here.pc & 0xFFFF);
    as->now.here.pc += size;
    if (as->options->dialect == WV_DIALECT_LWASM) {
        extend_bytes(as, (size_t)size);
    }
}

// A cartridge's bank is filled to $FFFF, and the next begins at $C000 again.
bool wv_asm_starts_bank(const wv_asm_segment *segments, size_t index) {
    return index > 0 && segments[index].address == BANK_ADDRESS &&
           segments[index - 1].address >= BANK_ADDRESS &&
           segments[index - 1].address + segments[index - 1].size == ADDRESS_SPACE;
}

static void warn_of_overlaps(assembler *as) {
    uint8_t *used = wv_asm_allocate(as, &as->pass_memory, ADDRESS_SPACE);
    for (size_t i = 0; i < ITEM_COUNT(as->runs, run); i++) {
        const run *each = &ITEMS(as->runs, run)[i];
        if (wv_asm_starts_bank(as->result.segments, i)) {
            memset(used + BANK_ADDRESS, false, ADDRESS_SPACE - BANK_ADDRESS);
        }
        const uint8_t *again = memchr(used + each->address, true, each->size);
        if (again != NULL) {
            as->statement = (statement){.file = each->file, .line = each->line};
            wv_asm_warn(as, "the bytes from here replace earlier ones at $%04X",
                        (unsigned)(again - used));
        }
        memset(used + each->address, true, each->size);
    }
}

void wv_asm_publish_segments(assembler *as) {
    size_t count = ITEM_COUNT(as->runs, run);
    wv_asm_segment *segments = wv_asm_allocate(as, &as->pass_memory, count * sizeof *segments);
    for (size_t i = 0; i < count; i++) {
        const run *each = &ITEMS(as->runs, run)[i];
        segments[i] = (wv_asm_segment){ITEMS(as->bytes, uint8_t) + each->first_byte, each->size,
                                       each->address};
    }
    as->result.segments = segments;
    as->result.segment_count = count;
    as->result.has_entry = as->now.has_entry;
    as->result.entry = as->now.has_entry || count == 0 ? as->now.entry : segments[0].address;
    if (as->options->dialect == WV_DIALECT_LWASM) {
        as->result.stream = as->bytes.data;
        as->result.stream_size = as->bytes.size;
    } else if (count > 1) {
        warn_of_overlaps(as);
    }
}

// Some sources lay out offsets from a negative origin.
static value address(assembler *as) {
    value target = wv_asm_expression(as);
    target.number = wv_asm_bounded(as, target, -ADDRESS_SPACE, ADDRESS_SPACE, "the address");
    return target;
}

static void move_to(assembler *as, int64_t pc) {
    as->now.here.pc = pc;
    as->now.here.drift = 0;
    as->now.here.has_overflowed = false;
    wv_asm_section_has_origin(as);
    wv_asm_define_label(as, pc_value(as), WV_ASM_DATA);
    as->statement.shown = (int32_t)(pc & 0xFFFF);
}

static void set_origin(assembler *as, int variant) {
    (void)variant;
    value origin = address(as);
    as->now.before_org = as->now.here.pc;
    as->now.here.ready = origin.ready;
    if (as->phases.size == 0) {
        as->now.here.load_offset = 0;
    }
    if (as->runs.size == 0) {
        as->bytes.size = 0; // lwasm's raw file leaves out what was reserved before
    }
    move_to(as, origin.number);
}

static void restore_origin(assembler *as, int variant) {
    (void)variant;
    wv_asm_skip_operand(as);
    move_to(as, as->now.before_org);
}

static void set_load_address(assembler *as, int variant) {
    (void)variant;
    as->now.here.load_offset = address(as).number - as->now.here.pc;
    wv_asm_section_has_origin(as);
}

// What `dephase` puts back.
typedef struct phase {
    int64_t shift;
    int direct_page;
} phase;

static void shift_pc(assembler *as, int64_t shift) {
    as->now.here.pc += shift;
    as->now.here.load_offset -= shift;
}

static void begin_phase(assembler *as, int variant) {
    (void)variant;
    int64_t shift = address(as).number - as->now.here.pc;
    *PUSH(as, as->phases, phase) = (phase){shift, as->now.here.direct_page};
    shift_pc(as, shift);
}

static void end_phase(assembler *as, int variant) {
    (void)variant;
    if (as->phases.size == 0) {
        wv_asm_fail(as, "'dephase' without 'phase'");
    }
    const phase *last = LAST_ITEM(as->phases, phase);
    as->phases.size -= sizeof *last;
    as->now.here.direct_page = last->direct_page;
    shift_pc(as, -last->shift);
    wv_asm_define_label(as, pc_value(as), WV_ASM_DATA);
    wv_asm_skip_operand(as);
}

static void set_direct_page(assembler *as, int variant) {
    (void)variant;
    value page = wv_asm_expression(as);
    as->now.has_set_direct_page = true;
    if (page.ready > as->now.statements) {
        wv_asm_refused_by(as, LWASM);
    }
    bool is_none =
        page.type == VALUE_UNKNOWN || (page.number < 0 && as->options->dialect != WV_DIALECT_LWASM);
    as->now.here.direct_page = is_none ? -1 : (int)wv_asm_fit(as, page, 1);
}

const directive wv_asm_placement_directives[] = {
    {"org", set_origin, 0, EITHER, OWNS_LABEL},
    {"reorg", restore_origin, 0, LWASM, OWNS_LABEL},
    {"put", set_load_address, 0, ASM6809, 0},
    {"phase", begin_phase, 0, ASM6809, 0},
    {"dephase", end_phase, 0, ASM6809, OWNS_LABEL},
    {"setdp", set_direct_page, 0, EITHER, 0},
    {0},
};
