// The index of instructions and directives by name, and the directives that assemble nothing.
#include "asm/assembler.h"

enum {
    HD6309,
    OS9,
};

enum { ROOM_FOR_OPERATIONS = 1024 }; // so that the index never has to grow

static void refuse(assembler *as, int reason) {
    static const char *const reasons[] = {
        [HD6309] = "a 6309 instruction, and the CPU is a 6809",
        [OS9] = "for OS-9 modules, which are not supported",
    };
    wv_asm_fail(as, "'%.*s' is %s", SPAN(as->statement.name), reasons[reason]);
}

static void ignore(assembler *as, int variant) {
    (void)variant;
    wv_asm_skip_operand(as);
}

static void report(assembler *as, int is_error) {
    if (is_error) {
        wv_asm_fail(as, "%s", *as->at != '\0' ? as->at : "stopped by `error`");
    }
    wv_asm_warn(as, "%s", as->at);
    wv_asm_skip_operand(as);
}

static void check_assertion(assembler *as, int variant) {
    (void)variant;
    wv_span text = {as->at, NULL};
    value condition = wv_asm_expression(as);
    text.end = as->at;
    if (wv_asm_accept(as, ',')) {
        if (*as->at != '"' && *as->at != '/') {
            wv_asm_expected(as, "a message in quotes");
        }
        text = *wv_asm_string(as).string;
    }
    if (condition.type != VALUE_UNKNOWN && condition.number == 0) {
        wv_asm_error(as, "assertion failed: %.*s", SPAN(text));
    }
}

static const directive other_directives[] = {
    {"assert", check_assertion, 0, NEITHER, IN_STRUCT},
    {"error", report, true, LWASM, IN_STRUCT},
    {"warning msg", report, false, LWASM, IN_STRUCT},
    {"nam page spc ttl", ignore, 0, EITHER, IN_STRUCT},
    {"pag .module .bank", ignore, 0, LWASM, IN_STRUCT},
    {"name sttl", ignore, 0, ASM6809, 0},
    {"adcd adcr adde addf addr addw aim andd andr band beor biand bieor bior bitd bitmd bor clre "
     "clrf clrw cmpe cmpf cmpr cmpw come comf comw decd dece decf decw divd divq eim eord eorr "
     "incd ince incf incw ldbt lde ldf ldmd ldq ldw lsrw muld oim ord orr pshsw pshuw pulsw puluw "
     "rold rolw rord rorw sbcd sbcr sexw stbt ste stf stq stw sube subf subr subw tfm tim tste "
     "tstf tstw asld asrq clrq comq lsle lslf lslq lsrq nege negf negw negq tstq tfrp tfrm tfrs "
     "tfrr copy+ copy- implode",
     refuse, HD6309, NEITHER, 0},
    {"os9 mod emod", refuse, OS9, NEITHER, 0},
    {0},
};

static operation *operation_named(assembler *as, wv_span name) {
    operation *found = wv_names_find(&as->common.operations, &(wv_name){.text = name});
    if (found == NULL) {
        found = wv_asm_allocate(as, &as->common.lasting, sizeof *found);
        found->name = (wv_name){.text = name, .any_case = true};
        wv_asm_add_name(as, &as->common.operations, &found->name);
    }
    return found;
}

static void index_instructions(assembler *as) {
    static const char *const second_names[][2] = {
        {"lsl", "asl"}, {"lsla", "asla"}, {"lslb", "aslb"}, {"bhs", "bcc"},
        {"blo", "bcs"}, {"lbhs", "lbcc"}, {"lblo", "lbcs"},
    };
    for (size_t i = 0; i < wv_opcode_count; i++) {
        const wv_opcode *opcode = &wv_opcodes[i];
        operation *instruction = operation_named(as, span_of(opcode->mnemonic));
        if (instruction->opcodes == NULL) {
            instruction->opcodes = wv_asm_allocate(
                as, &as->common.lasting, (WV_MODE_STACK_U + 1) * sizeof(const wv_opcode *));
        }
        instruction->opcodes[opcode->mode] = opcode;
        instruction->any_opcode = opcode;
    }
    for (size_t i = 0; i < WV_COUNT_OF(second_names); i++) {
        operation *second = operation_named(as, span_of(second_names[i][0]));
        wv_name name = second->name;
        *second = *operation_named(as, span_of(second_names[i][1]));
        second->name = name;
    }
}

void wv_asm_index_operations(assembler *as) {
    static const directive *const tables[] = {
        other_directives,         wv_asm_compound_directives, wv_asm_conditional_directives,
        wv_asm_data_directives,   wv_asm_macro_directives,    wv_asm_placement_directives,
        wv_asm_pragma_directives, wv_asm_section_directives,  wv_asm_source_directives,
        wv_asm_struct_directives, wv_asm_equate_directives,   wv_asm_string_directives,
    };
    if (!wv_names_reserve(&as->common.operations, ROOM_FOR_OPERATIONS)) {
        longjmp(as->escape, ESCAPE_MEMORY);
    }
    index_instructions(as);
    for (size_t i = 0; i < WV_COUNT_OF(tables); i++) {
        for (const directive *row = tables[i]; row->names != NULL; row++) {
            const char *names = row->names;
            for (wv_span name; next_word(&names, &name);) {
                operation_named(as, name)->directive = row;
            }
        }
    }
}

const operation *wv_asm_find_operation(const assembler *as, wv_span name) {
    return wv_names_find(&as->common.operations, &(wv_name){.text = name});
}
