#include "advice/instances.h"

#include "support/test.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PICK(random, choices) (choices)[test_random(random) % WV_COUNT_OF(choices)]

typedef struct chooser {
    uint64_t *random;
    int k, j;
    size_t memory[2]; // for M and V, and for N
} chooser;

static const char *const places[][2] = {
    {"$2000", "$2001"}, {"<$30", "<$31"},
    {",x", "1,x"},      {"-1,y", ",y"},
    {"15,u", "16,u"},   {"3,s", "4,s"},
    {"127,x", "128,x"}, {"FIELD,y", "FIELD+1,y"},
    {"data", "data+1"}, {"data,pcr", "data+1,pcr"},
    {"1,x", "2,x"},
};

static const char *operand_for(chooser *self, const form *wanted, const pattern *tried) {
    static const char *const indexed[] = {",x",  "5,y",  "-200,u", "a,x",      "b,y",   "d,u",
                                          "2,s", "[,x]", "[3,y]",  "data,pcr", "[data]"};
    static const char *const any[] = {"#0",  "#1",  "#$80", "#$FF", "$2000", "<$30",
                                      ",x",  ",y+", ",x++", ",-u",  "b,x",   "[2,y]",
                                      "d,u", "1,s", ",s+",  "",     ""};
    static const char *const lists[] = {"cc", "a", "b", "a,b", "dp", "x", "b,x", "y", "x,y,u", "u"};
    const char *name = wanted->operand;
    switch (*name) {
    case 'V':
        if (self->k % 2 != 0) {
            return "#$7F";
        }
        return places[self->memory[1]][0];
    case 'M':
    case 'N':
        return places[self->memory[*name == 'N']][name[1] == '+'];
    case 'I':
        return strstr(tried->given, "own-stack") ? "far,pcr" : PICK(self->random, indexed);
    case 'L':
        return "far";
    case 'E':
        return "after";
    case 'P':
    case 'Q':
        return PICK(self->random, lists);
    default:
        return PICK(self->random, any);
    }
}

static void write_form(chooser *self, const form *wanted, const pattern *tried, wv_buffer *text) {
    static const char *const users[] = {"lda", "stb", "ldd", "std", "sty", "ldu", "adca", "cmpx",
                                        "inc", "clr", "rol", "tst", "jsr", "jmp", "subd", "orb"};
    static const char *const branches[] = {"beq", "bhi", "bmi", "lbge", "bcs", "bvc", "ble"};
    static const char *const gaps[] = {"inca", "ldb ,y+",  "sta 2,u",
                                       "rolb", "leax 3,x", "tfr cc,a"};
    if (wanted->mnemonic[0] == '.') {
        for (uint32_t i = test_random(self->random) % 3; i > 0; i--) {
            wv_buffer_print(text, " %s\n", PICK(self->random, gaps));
        }
        return;
    }
    const char *mnemonic = wanted->mnemonic[0] == '_'   ? PICK(self->random, users)
                           : wanted->mnemonic[1] == '?' ? PICK(self->random, branches)
                                                        : wanted->mnemonic;
    wv_buffer_print(text, "%s %s ", wanted->may_have_label ? "label" : "", mnemonic);
    const char *at =
        wanted->kind == FORM_WHOLE ? operand_for(self, wanted, tried) : wanted->operand;
    for (; *at != '\0'; at++) {
        int chosen = *at == 'K' ? self->k : self->j;
        if (wanted->kind == FORM_WHOLE || !isupper(*at)) {
            wv_buffer_print(text, "%c", *at);
        } else if (wanted->kind == FORM_PC_RELATIVE) {
            wv_buffer_print(text, "data");
        } else {
            wv_buffer_print(text, chosen == 7 ? "FIELD" : chosen % 3 == 1 ? "$%X" : "%d", chosen);
        }
    }
    wv_buffer_print(text, "\n");
}

static wv_status read_text(void *user, const char *path, void **bytes, size_t *size,
                           wv_error *error) {
    (void)path, (void)error;
    *size = strlen(user);
    *bytes = memcpy(malloc(*size + 1), user, *size);
    return WV_OK;
}

// Assembles the instructions so that they end at AFTER.
static bool build_around(const char *instructions, const pattern *tried, build *made) {
    const char *there = strstr(tried->given, "L:rts")       ? "rts"
                        : strstr(tried->given, "L:jump")    ? "jmp beyond"
                        : strstr(tried->given, "own-stack") ? "inca\n rts"
                                                            : "nop";
    const int guess = AFTER - 32; // from where a short branch reaches
    made->start = guess;
    for (int pass = 0; pass < 2; pass++) {
        snprintf(made->text, sizeof made->text,
                 "FIELD equ 7\n org %d\n%safter ldx #after\n org %d\nfar %s\n org %d\nbeyond nop\n"
                 " org $2800\ndata rmb 2\n",
                 made->start, instructions, FAR, there, BEYOND);
        wv_assembly *assembly;
        wv_asm_options options = {read_text, .user = made->text, .dialect = WV_DIALECT_LWASM};
        bool ok =
            wv_assemble("rule", &options, &assembly) == WV_OK && assembly->diagnostic_count == 0;
        for (size_t i = 0; ok && pass == 1 && i < assembly->segment_count; i++) {
            const wv_asm_segment *each = &assembly->segments[i];
            memcpy(made->bytes + (each->address - CODE_START), each->bytes, each->size);
        }
        for (size_t i = 0; ok && pass == 0 && i < assembly->symbol_count; i++) {
            if (strcmp(assembly->symbols[i].name, "after") == 0) {
                made->start = (uint16_t)(AFTER - (assembly->symbols[i].value - guess));
            }
        }
        wv_assembly_free(assembly);
        if (!ok) {
            return false;
        }
    }
    return true;
}

static void set_given(const char *given, int k, value *values) {
    for (int i = 0; i < VALUE_COUNT; i++) {
        values[i] = (value){i <= VALUE_B ? UINT8_MAX : UINT16_MAX, false};
    }
    if (strchr(given, '~') != NULL) {
        values[VALUE_A] = values[VALUE_B] = (value){(uint16_t)(k & UINT8_MAX), true};
    }
    for (const char *at = given; (at = strpbrk(at, "=<")) != NULL; at++) {
        int chosen = at[1] == 'K' ? k : (int)strtol(at + 1, NULL, 10) - (*at == '<');
        if (at[-1] == 'd') {
            values[VALUE_A] = (value){(uint16_t)(chosen >> 8 & UINT8_MAX), true};
            values[VALUE_B] = (value){(uint16_t)(chosen & UINT8_MAX), true};
        } else if (islower(at[-1])) {
            int which = wv_value_index(wv_register_named(at[-1]));
            values[which] = (value){(uint16_t)(chosen & values[which].most), *at == '='};
        }
    }
}

// With nothing in use afterwards, a rule applies wherever it fits.
static bool run_matcher(source *opened, const pattern *tried, instance *made, wv_buffer *text) {
    code program = {opened->pool, opened, opened->original,
                    .is_address = wv_find_address_symbols(opened)};
    for (size_t i = 0; i < opened->slots.count; i++) {
        opened->slots.items[i].original.seen =
            (sighting){.runs = 1, .taken = strstr(tried->given, "L:") != NULL};
    }
    assert_true(wv_code_read(&program));
    wv_code_link(&program);
    proposal result;
    if (!wv_try_pattern(&program, tried, 0, made->given, false, &result) || result.reason != NULL ||
        program.nodes[result.patches.count].line->address != AFTER) {
        return false;
    }
    for (size_t i = 0; i < result.patches.count; i++) {
        const patch *each = &result.patches.items[i];
        const node *old = &program.nodes[each->node];
        made->reads |= old->op.reads;
        made->reads_memory |= old->op.reads_memory;
        for (size_t k = 0; k < (each->is_kept ? 1 : each->statements.count); k++) {
            const statement *said = each->is_kept ? old->said : &each->statements.items[k];
            wv_buffer_print(text, " %s %s\n", said->mnemonic, said->operand);
        }
    }
    made->spoils = result.spoils;
    made->cycles = result.cycles;
    made->bytes = result.bytes;
    return true;
}

bool make_instance(const pattern *tried, uint64_t *random, instance *made) {
    static const int numbers[] = {0, 1, 2, 7, 15, 16, 32, 127, 128, 254, 255, -1, -17, 300, 0x7FFF};
    chooser choice = {random, PICK(random, numbers), 0, {0}};
    choice.j = PICK(random, numbers);
    choice.memory[0] = test_random(random) % WV_COUNT_OF(places);
    choice.memory[1] = test_random(random) % WV_COUNT_OF(places);
    wv_buffer old = {0}, new = {0};
    wv_buffer_print(&new, "%s", "");
    bool has_offset_zero = tried->length == 1 && tried->from[0].mnemonic[0] == '_' &&
                           strcmp(tried->from[0].operand, tried->to[0].operand) == 0;
    for (int i = 0; i < tried->length; i++) {
        form wanted = tried->from[i];
        char zero[8];
        snprintf(zero, sizeof zero, "0%s", wanted.operand);
        wanted.operand = has_offset_zero ? zero : wanted.operand;
        write_form(&choice, &wanted, tried, &old);
    }
    *made = (instance){0};
    set_given(tried->given, choice.k, made->given);

    jmp_buf escape;
    wv_pool pool = {.escape = &escape};
    source opened = {&pool, "rule",
                     .options = {read_text, .user = made->old.text, .dialect = WV_DIALECT_LWASM}};
    bool ok = build_around(old.data, tried, &made->old) && wv_source_open(&opened, NULL) == WV_OK &&
              run_matcher(&opened, tried, made, &new);
    if (ok && !build_around(new.data != NULL ? new.data : "", tried, &made->new)) {
        fail_msg("\"%s\" makes\n%s\ninto what does not assemble:\n%s", tried->text, made->old.text,
                 made->new.text);
    }
    wv_source_close(&opened);
    wv_pool_empty(&pool);
    free(old.data);
    free(new.data);
    return ok;
}
