// Named sections. Without an `org` of its own, each starts where an earlier one ends.
#include "asm/assembler.h"

struct section {
    wv_name name;
    uint32_t index;
    uint32_t pass; // in which it was last entered
    const section *opened_from;
    location start; // as the last pass worked it out
    location here;
    bool has_origin;  // so its end does not move with its start
    bool is_blank;    // it may only reserve space
    bool is_constant; // it gives offsets, and takes no memory
};

enum {
    NAMED_BY_OPERAND,
    NAMED_BY_DIRECTIVE,
    DEFAULT_SECTION,
};

static section *section_named(assembler *as, wv_span name) {
    section *found = wv_names_find(&as->section_names, &(wv_name){.text = name});
    if (found == NULL) {
        found = wv_asm_allocate(as, &as->symbol_memory, sizeof *found);
        found->name.text = wv_asm_copy(as, &as->symbol_memory, name);
        found->index = (uint32_t)as->section_names.count;
        wv_asm_add_name(as, &as->section_names, &found->name);
    }
    return found;
}

static void open_section(assembler *as, section *opened) {
    opened->pass = as->pass;
    opened->has_origin = opened->is_blank = opened->is_constant = false;
    opened->opened_from = as->now.section;
    opened->here = (location){.pc = opened->start.pc,
                              .load_offset = opened->start.load_offset,
                              .direct_page = wv_asm_first_direct_page(as)};
    *PUSH(as, as->sections, section *) = opened;
}

void wv_asm_enter_section(assembler *as, section *next) {
    section *last = as->now.section;
    if (last != NULL) {
        last->here = as->now.here;
    }
    if (next->pass != as->pass) {
        open_section(as, next);
    }
    as->now.section = next;
    as->now.here = next->here;
    if (as->reading == LWASM && last != NULL) {
        as->now.here.direct_page = last->here.direct_page;
    }
}

void wv_asm_start_sections(assembler *as) {
    wv_asm_enter_section(as, section_named(as, span_of("CODE")));
}

uint32_t wv_asm_section_index(const assembler *as) {
    return as->now.section->index;
}

bool wv_asm_section_is_blank(const assembler *as) {
    return as->now.section->is_blank;
}

void wv_asm_section_has_origin(assembler *as) {
    as->now.section->has_origin = true;
}

// Moves the section's end with its start, so that a chain of sections settles in one pass.
static void place_after(assembler *as, section *later, const section *earlier) {
    const location *end = &earlier->here;
    if (end->pc != later->start.pc || end->load_offset != later->start.load_offset) {
        as->now.unsettled = true;
        if (!later->has_origin) {
            later->here.pc += end->pc - later->start.pc;
            later->here.load_offset = end->load_offset;
        }
        later->start = *end;
    }
}

// For asm6809 a section follows the one that it was opened from. lwasm's linker takes them in
// order, with the bss sections last.
void wv_asm_finish_sections(assembler *as) {
    as->now.section->here = as->now.here;
    section **all = ITEMS(as->sections, section *);
    const section *last = all[0];
    for (int blank = false; blank <= true; blank++) {
        for (size_t i = 1; i < ITEM_COUNT(as->sections, section *); i++) {
            if (all[i]->is_blank == blank && !all[i]->is_constant) {
                place_after(as, all[i], as->reading == ASM6809 ? all[i]->opened_from : last);
                last = all[i];
            }
        }
    }
}

static wv_span section_name(assembler *as) {
    if (*as->at == '"' || *as->at == '/') {
        wv_asm_only_in(as, ASM6809);
        return *wv_asm_string(as).string;
    }
    wv_span name = field_at(as->at, ",");
    if (is_empty(name)) {
        wv_asm_expected(as, "a section name");
    }
    as->at = name.end;
    if (as->reading == ASM6809 && wv_asm_is_defined(as, name)) {
        value held = wv_asm_symbol_value(as, name);
        return held.type == VALUE_STRING ? *held.string : name;
    }
    wv_asm_only_in(as, LWASM);
    return name;
}

// lwasm's flags, which some names imply. A constant section counts from 0 each time.
static void apply_flags(assembler *as, wv_span name) {
    bool is_bss = span_is(name, "bss") || span_is(name, ".bss");
    bool is_constant = span_is(name, "_constant") || span_is(name, "_constants");
    while (accept(as, ',')) {
        wv_span flag = field_at(as->at, ",");
        as->at = flag.end;
        bool holds = *flag.start != '!';
        flag.start += !holds;
        if (span_is(flag, "bss")) {
            is_bss = holds;
        } else if (span_is(flag, "constant")) {
            is_constant = holds;
        } else {
            wv_asm_fail(as, "unknown section flag '%.*s'", SPAN(flag));
        }
    }
    as->now.section->is_blank |= is_bss || is_constant;
    as->now.section->is_constant |= is_constant;
    if (as->now.section->is_constant) {
        as->now.here.pc = 0;
    }
}

static void switch_section(assembler *as, int naming) {
    if (naming == NAMED_BY_OPERAND) {
        bool is_bare = *as->at != '"' && *as->at != '/';
        wv_span name = section_name(as);
        wv_asm_enter_section(as, section_named(as, name));
        if (is_bare && as->reading == LWASM) {
            apply_flags(as, name);
        }
    } else {
        wv_asm_skip_operand(as);
        wv_asm_enter_section(as, naming == DEFAULT_SECTION ? ITEMS(as->sections, section *)[0]
                                                           : section_named(as, as->statement.name));
    }
    wv_asm_define_label(as, pc_value(as), WV_ASM_DATA);
}

const directive wv_asm_section_directives[] = {
    {"section", switch_section, NAMED_BY_OPERAND, EITHER, OWNS_LABEL},
    {"sect .area", switch_section, NAMED_BY_OPERAND, LWASM, OWNS_LABEL},
    {"code data bss ram auto", switch_section, NAMED_BY_DIRECTIVE, ASM6809, OWNS_LABEL},
    {"endsect endsection", switch_section, DEFAULT_SECTION, LWASM, 0},
    {0},
};
