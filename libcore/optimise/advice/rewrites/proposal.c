#include "optimise/advice/rewrites/proposal.h"

#include <ctype.h>
#include <string.h>

patch *wv_patch_replace(const code *program, proposal *self, int index) {
    patch *added = ADD(program->pool, self->patches);
    *added = (patch){.node = index};
    return added;
}

patch *wv_patch_keep(const code *program, proposal *self, int index) {
    patch *added = wv_patch_replace(program, self, index);
    added->is_kept = true;
    return added;
}

const char *wv_in_case(const code *program, const node *like, const char *text) {
    char *cased = wv_pool_copy(program->pool, text, strlen(text));
    for (char *at = cased; *at != '\0' && program->source->slots.items[like->slot].is_upper_case;
         at++) {
        *at = (char)toupper((unsigned char)*at);
    }
    return cased;
}

void wv_patch_add(const code *program, patch *self, const node *like, const char *mnemonic,
                  const char *operand) {
    *ADD(program->pool, self->statements) =
        (statement){wv_in_case(program, &program->nodes[self->node], mnemonic), operand,
                    like->said->seen, NULL};
}

void wv_patch_add_same(const code *program, patch *self) {
    *ADD(program->pool, self->statements) = *program->nodes[self->node].said;
}

typedef struct named {
    wv_register_set registers;
    const char *name;
} named;

static const char *join(const code *program, wv_register_set registers, const named *names,
                        const char *comma, const char *last_comma) {
    const char *text = "";
    for (; names->name != NULL; names++) {
        if ((registers & names->registers) != 0) {
            registers &= ~names->registers;
            const char *between = *text == '\0' ? "" : registers == 0 ? last_comma : comma;
            text = wv_pool_print(program->pool, "%s%s%s", text, between, names->name);
        }
    }
    return text;
}

const char *wv_list_text(const code *program, wv_register_set registers, bool with_pc) {
    enum { PC = 1 << 7 };
    static const named names[] = {
        {WV_REGISTER_CC, "cc"}, {WV_REGISTER_A, "a"}, {WV_REGISTER_B, "b"},
        {WV_REGISTER_DP, "dp"}, {WV_REGISTER_X, "x"}, {WV_REGISTER_Y, "y"},
        {WV_REGISTER_U, "u"},   {PC, "pc"},           {0, NULL}};
    return join(program, registers | (with_pc ? PC : 0), names, ",", ",");
}

const char *wv_names_text(const code *program, wv_register_set registers) {
    static const named names[] = {{WV_REGISTER_A, "A"},
                                  {WV_REGISTER_B, "B"},
                                  {WV_REGISTER_X, "X"},
                                  {WV_REGISTER_Y, "Y"},
                                  {WV_REGISTER_U, "U"},
                                  {WV_FLAG_N, "the N flag"},
                                  {WV_FLAG_Z, "the Z flag"},
                                  {WV_FLAG_V, "the V flag"},
                                  {WV_FLAG_C, "the carry"},
                                  {WV_FLAG_H, "the H flag"},
                                  {0, NULL}};
    return join(program, registers, names, ", ", " and ");
}

const char *wv_find_obstacle(const code *program, const proposal *self) {
    size_t changed = 0;
    const char *size_fixed = NULL;
    for (size_t i = 0; i < self->patches.count; i++) {
        const patch *each = &self->patches.items[i];
        const node *here = &program->nodes[each->node];
        const char *fixed = program->source->slots.items[here->slot].fixed;
        if ((!each->is_kept || here->op.writes_memory) && touches_io(here)) {
            return "it reads or writes I/O";
        }
        if (here->pinned != NULL || (!each->is_kept && fixed != NULL)) {
            return here->pinned != NULL ? here->pinned : fixed;
        }
        changed += !each->is_kept;
        size_fixed = size_fixed != NULL || each->is_kept ? size_fixed : here->size_fixed;
    }
    return self->bytes != 0 || changed > 1 ? size_fixed : NULL;
}

int wv_cycles_once(const node *here) {
    if (here->opcode == NULL) {
        return 0;
    }
    uint32_t post_byte_at = here->opcode->code > UINT8_MAX ? 2 : 1;
    return (int)wv_opcode_cycles(
        here->opcode, post_byte_at < here->line->size ? here->line->bytes[post_byte_at] : 0);
}

int64_t wv_cycles_spent(const node *here) {
    const sighting *seen = &here->said->seen;
    int64_t extra = here->opcode != NULL ? wv_opcode_extra_cycles(here->opcode) : 0;
    return (int64_t)seen->runs * wv_cycles_once(here) + (int64_t)seen->taken * extra;
}

int wv_offset_size(int32_t offset) {
    return offset >= -16 && offset < 16 ? 0 : offset >= INT8_MIN && offset <= INT8_MAX ? 1 : 2;
}

int wv_offset_cycles(int32_t offset) {
    return offset == 0 ? 0 : wv_offset_size(offset) < 2 ? 1 : 4;
}
