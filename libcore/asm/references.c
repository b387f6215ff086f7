// Cross-references: each use of a symbol's value, for a caller that asks.
#include "asm/assembler.h"

void wv_asm_refer(assembler *as, const symbol *referent, value meaning) {
    if (as->options->references && as->statement.line != 0) {
        *PUSH(as, as->referents, const symbol *) = referent;
        *PUSH(as, as->references, wv_asm_reference) = (wv_asm_reference){
            .value = (int32_t)(uint32_t)meaning.number,
            .file = as->statement.file,
            .line = as->statement.line,
            .line_index = WV_ASM_NONE,
        };
    }
}

// The statement branches, jumps or calls to the address that its operand gives.
void wv_asm_mark_target(assembler *as) {
    size_t count = ITEM_COUNT(as->references, wv_asm_reference);
    if (count == as->statement.first_reference + 1U && !as->statement.has_operator) {
        LAST_ITEM(as->references, wv_asm_reference)->is_target = true;
    }
}

// The statement has just been added to the lines.
void wv_asm_finish_references(assembler *as) {
    size_t count = ITEM_COUNT(as->references, wv_asm_reference);
    for (size_t i = as->statement.first_reference; i < count; i++) {
        ITEMS(as->references, wv_asm_reference)
        [i].line_index = (uint32_t)ITEM_COUNT(as->lines, wv_asm_line) - 1;
    }
}

void wv_asm_publish_references(assembler *as) {
    size_t count = ITEM_COUNT(as->references, wv_asm_reference);
    for (size_t i = 0; i < count; i++) {
        const symbol *referent = ITEMS(as->referents, const symbol *)[i];
        bool is_listed = referent != NULL && referent->index != 0;
        ITEMS(as->references, wv_asm_reference)
        [i].symbol = is_listed ? referent->index - 1 : WV_ASM_NONE;
    }
    as->result.references = as->references.data;
    as->result.reference_count = count;
}
