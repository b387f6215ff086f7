// lwasm's structs: names for offsets, such as ship.x and sizeof{ship}.
#include "asm/assembler.h"

enum { MAX_STRUCT_DEPTH = 32 };

typedef struct field {
    wv_span name;
    int64_t offset;
    const structure *type; // or NULL
} field;

struct structure {
    wv_name name;
    size_t first_field, field_count; // in the assembler's `fields`
    int64_t size;
    unsigned depth;
    int64_t outer_pc;
};

static wv_span join(assembler *as, const char *before, wv_span first, const char *between,
                    wv_span second) {
    as->scratch.size = 0;
    wv_asm_append(as, &as->scratch, span_of(before));
    wv_asm_append(as, &as->scratch, first);
    wv_asm_append(as, &as->scratch, span_of(between));
    wv_asm_append(as, &as->scratch, second);
    wv_asm_charge(as, as->scratch.size);
    return wv_asm_copy(as, &as->pass_memory, span_of(as->scratch.data));
}

static void define_fields(assembler *as, const structure *type, wv_span prefix, value base,
                          wv_asm_symbol_kind kind) {
    for (size_t i = 0; i < type->field_count; i++) {
        const field *each = &ITEMS(as->fields, field)[type->first_field + i];
        wv_span name = join(as, "", prefix, ".", each->name);
        value address = base;
        address.number += each->offset;
        wv_asm_define(as, name, address, kind);
        if (each->type != NULL) {
            define_fields(as, each->type, name, address, kind);
        }
    }
    wv_asm_define(as, join(as, "sizeof{", prefix, "}", span_of("")), integer_value(type->size),
                  WV_ASM_CONSTANT);
}

void wv_asm_add_field(assembler *as, int64_t size, const structure *type) {
    structure *open = as->now.open_struct;
    statement *line = &as->statement;
    line->label_pending = false;
    line->shown = (int32_t)(open->size & 0xFFFF);
    if (open->size + size > ADDRESS_SPACE || (type != NULL && type->depth == MAX_STRUCT_DEPTH)) {
        wv_asm_fail(as, "a struct may take 64 KiB, and nest %d deep", MAX_STRUCT_DEPTH);
    }
    if (type != NULL && type->depth >= open->depth) {
        open->depth = type->depth + 1;
    }
    if (!is_empty(line->label)) {
        *PUSH(as, as->fields, field) = (field){line->label, open->size, type};
        open->field_count++;
    }
    as->now.here.pc = open->size += size;
}

bool wv_asm_place_struct(assembler *as) {
    const structure *type = wv_names_find(&as->structs, &(wv_name){.text = as->statement.name});
    if (type == NULL) {
        return false;
    }
    if (as->now.open_struct != NULL) {
        wv_asm_add_field(as, type->size, type);
        return true;
    }
    wv_asm_define_label(as, pc_value(as), WV_ASM_DATA);
    if (!is_empty(as->statement.label)) {
        define_fields(as, type, as->statement.label, pc_value(as), WV_ASM_DATA);
    }
    wv_asm_reserve(as, type->size);
    return true;
}

static void begin_struct(assembler *as, int variant) {
    (void)variant;
    wv_name name = {.text = as->statement.label};
    as->statement.label_pending = false;
    if (is_empty(name.text) || wv_names_find(&as->structs, &name) != NULL) {
        wv_asm_error(as, "a struct needs a name of its own, at the start of the line");
    }
    structure *open = wv_asm_allocate(as, &as->pass_memory, sizeof *open);
    *open = (structure){
        .name = name, .first_field = ITEM_COUNT(as->fields, field), .outer_pc = as->now.here.pc};
    as->now.open_struct = open;
    as->now.struct_start = as->statement;
    as->now.here.pc = 0;
    wv_asm_skip_operand(as);
}

static void end_struct(assembler *as, int variant) {
    (void)variant;
    structure *open = as->now.open_struct;
    if (open == NULL) {
        wv_asm_fail(as, "'%.*s' without 'struct'", SPAN(as->statement.name));
    }
    as->now.open_struct = NULL;
    as->now.here.pc = open->outer_pc;
    wv_asm_add_name(as, &as->structs, &open->name);
    define_fields(as, open, open->name.text, integer_value(0), WV_ASM_CONSTANT);
    wv_asm_skip_operand(as);
}

const directive wv_asm_struct_directives[] = {
    {"struct", begin_struct, 0, LWASM, OWNS_LABEL},
    {"endstruct ends", end_struct, 0, LWASM, IN_STRUCT},
    {0},
};
