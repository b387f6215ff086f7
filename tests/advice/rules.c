// Runs the old and the new instructions of every rule on the CPU. Each register, flag and byte of
// memory that the rule does not say it spoils must come out the same.
#include "advice/instances.h"

#include "support/test.h"

#include <stdio.h>
#include <string.h>

enum { INSTANCES = 4, TRIES = 400, SEEDED = 64, MOST_WRITES = 32, STACK = 0x7000, DEAD_STACK = 16 };

// Memory is a function of the address, so that any pointer may point anywhere.
typedef struct board {
    wv_cpu *cpu;
    const build *built;
    unsigned fetches;
    uint8_t fill, salt;
    uint16_t written[MOST_WRITES];
    uint8_t values[MOST_WRITES];
    int write_count;
    bool reads_own_write, leaves_early;
    wv_registers registers;
    uint64_t cycles;
} board;

static uint8_t byte_at(const board *self, uint16_t address) {
    for (int i = self->write_count; i-- > 0;) {
        if (self->written[i] == address) {
            return self->values[i];
        }
    }
    return (uint8_t)(self->fill + (address * 40503U >> 7) * self->salt);
}

static uint8_t read_bus(void *context, uint16_t address) {
    board *self = context;
    if (self->fetches > 0) {
        self->fetches--;
        return self->built->bytes[address - CODE_START];
    }
    for (int i = 0; i < self->write_count; i++) {
        self->reads_own_write |= self->written[i] == address;
    }
    return byte_at(self, address);
}

static void write_bus(void *context, uint16_t address, uint8_t byte) {
    board *self = context;
    self->written[self->write_count] = address;
    self->values[self->write_count++] = byte;
}

static void run(board *self, const pattern *tried, const build *built, wv_registers start) {
    bool runs_far = strstr(tried->given, "L:") != NULL || strstr(tried->given, "own-") != NULL;
    self->built = built;
    self->write_count = 0;
    self->cycles = 0;
    self->reads_own_write = self->leaves_early = false;
    start.pc = built->start;
    wv_cpu_set_registers(self->cpu, &start);
    self->registers = start;
    for (uint16_t pc = start.pc;
         (pc >= start.pc && pc < AFTER) || (runs_far && pc >= FAR && pc < BEYOND);) {
        wv_decoded op = wv_decode(built->bytes + (pc - CODE_START), pc);
        self->fetches = op.size;
        self->cycles += wv_cpu_run(self->cpu, 1);
        self->registers = wv_cpu_registers(self->cpu);
        self->leaves_early |=
            op.flow == WV_FLOW_BRANCH && self->registers.pc != pc + op.size && pc + op.size < AFTER;
        bool is_computed = op.flow != WV_FLOW_NEXT && !wv_has_fixed_target(&op);
        if (is_computed &&
            !(op.flow == WV_FLOW_RETURN && pc >= FAR && self->registers.s == start.s)) {
            return;
        }
        pc = self->registers.pc;
    }
}

static wv_register_set differences(wv_registers a, wv_registers b) {
    return (a.a != b.a ? WV_REGISTER_A : 0U) | (a.b != b.b ? WV_REGISTER_B : 0U) |
           (a.x != b.x ? WV_REGISTER_X : 0U) | (a.y != b.y ? WV_REGISTER_Y : 0U) |
           (a.u != b.u ? WV_REGISTER_U : 0U) | (a.s != b.s ? WV_REGISTER_S : 0U) |
           (a.dp != b.dp ? WV_REGISTER_DP : 0U) | (unsigned)(a.cc ^ b.cc) << WV_FLAG_SHIFT;
}

static bool has_same_writes(const board *self, const board *other) {
    for (int i = 0; i < self->write_count; i++) {
        uint16_t address = self->written[i];
        bool is_dead = (uint16_t)(self->registers.s - 1 - address) < DEAD_STACK;
        if (!is_dead && byte_at(self, address) != byte_at(other, address)) {
            return false;
        }
    }
    return true;
}

typedef struct checker {
    board old, new;
    uint64_t random;
    char fault[1600];
} checker;

static uint16_t within(uint32_t chosen, value given) {
    return given.is_exact ? given.most : (uint16_t)(chosen & given.most);
}

// An input of -1 is chosen at random.
static bool try_once(checker *self, const pattern *tried, const instance *made,
                     const int inputs[3]) {
    static const uint16_t edges[] = {0, 1, 0x7F, 0x80, 0xFF, 0x100, 0x7FFF, 0x8000, 0xFFFF};
    uint32_t bits = test_random(&self->random), pointers[3];
    for (int i = 0; i < 3; i++) {
        uint32_t chosen = test_random(&self->random);
        // Pointers are often at an edge, or meet.
        pointers[i] = bits % 4 == 0   ? edges[chosen % WV_COUNT_OF(edges)]
                      : bits % 4 == 1 ? 0x1FFE + chosen % 4
                                      : chosen & 0xBFFF;
    }
    wv_registers start = {
        .a =
            (uint8_t)within(inputs[0] >= 0 ? (uint32_t)inputs[0] : bits >> 8, made->given[VALUE_A]),
        .b = (uint8_t)within(inputs[1] >= 0 ? (uint32_t)inputs[1] : bits >> 16,
                             made->given[VALUE_B]),
        .x = within(pointers[0], made->given[VALUE_X]),
        .y = within(pointers[1], made->given[VALUE_Y]),
        .u = within(pointers[2], made->given[VALUE_U]),
        .s = STACK,
        .cc = (uint8_t)(bits >> 24),
    };
    uint32_t more = test_random(&self->random);
    self->old.fill = self->new.fill = (uint8_t)(inputs[2] >= 0 ? (uint32_t)inputs[2] : more);
    bool is_in_pair = inputs[2] >= 0 && inputs[0] + inputs[1] > -2;
    self->old.salt = self->new.salt = is_in_pair ? 0 : (uint8_t)(more >> 8 | 1);
    run(&self->old, tried, &made->old, start);
    run(&self->new, tried, &made->new, start);
    if (self->old.reads_own_write && strstr(tried->given, "apart") != NULL) {
        return true;
    }
    wv_register_set spoiled = differences(self->old.registers, self->new.registers) &
                              ~(self->old.leaves_early ? 0 : made->spoils);
    bool has_branch = strstr(tried->text, "L") != NULL || strstr(tried->text, "E") != NULL ||
                      strstr(tried->text, "|") != NULL;
    int64_t saved = (int64_t)self->old.cycles - (int64_t)self->new.cycles;
    const char *wrong =
        spoiled != 0                                       ? "a register"
        : self->old.registers.pc != self->new.registers.pc ? "where it goes"
        : !has_same_writes(&self->old, &self->new) || !has_same_writes(&self->new, &self->old)
            ? "memory"
        : !has_branch &&saved != made->cycles              ? "the cycles saved"
        : made->new.start - made->old.start != made->bytes ? "the bytes saved"
                                                           : NULL;
    if (wrong != NULL) {
        snprintf(self->fault, sizeof self->fault,
                 "\"%s\" is wrong in %s (set $%04X) for A=$%02X B=$%02X CC=$%02X:\n%.*s=>\n%.*s",
                 tried->text, wrong, spoiled, start.a, start.b, start.cc,
                 (int)(strstr(made->old.text, "after ldx") - made->old.text), made->old.text,
                 (int)(strstr(made->new.text, "after ldx") - made->new.text), made->new.text);
    }
    return wrong == NULL;
}

// Every value of A, B and the byte in memory; and with `in_pairs`, of each two that it reads.
static bool check_instance(checker *self, const pattern *tried, const instance *made,
                           bool in_pairs) {
    const bool is_read[3] = {made->reads & WV_REGISTER_A, made->reads & WV_REGISTER_B,
                             made->reads_memory};
    bool ok = true;
    for (int i = 0; ok && i < SEEDED; i++) {
        ok = try_once(self, tried, made, (const int[]){-1, -1, -1});
    }
    for (int first = 0; first < 3; first++) {
        for (int second = first; second < 3 && is_read[first]; second++) {
            int count = second == first ? 0x100 : in_pairs && is_read[second] ? 0x10000 : 0;
            for (int i = 0; ok && i < count; i++) {
                int inputs[3] = {-1, -1, -1};
                inputs[second] = i >> 8;
                inputs[first] = i & UINT8_MAX;
                ok = try_once(self, tried, made, inputs);
            }
        }
    }
    return ok;
}

// The first fault, or NULL.
static const char *check_rules(const rule *rules, size_t count) {
    static checker self;
    self = (checker){.random = 6809};
    jmp_buf escape;
    wv_pool pool = {.escape = &escape};
    const rule_book *book = wv_compile_rules(&pool, rules, count);
    assert_int_equal(wv_cpu_create(&(wv_bus){&self.old, read_bus, write_bus}, &self.old.cpu),
                     WV_OK);
    assert_int_equal(wv_cpu_create(&(wv_bus){&self.new, read_bus, write_bus}, &self.new.cpu),
                     WV_OK);
    bool ok = true;
    for (size_t i = 0; ok && i < book->patterns.count; i++) {
        const pattern *tried = book->patterns.items[i];
        // Pairs are slow, and need not be tried again for another pointer.
        bool is_new = i == 0 || (!strstr(tried->text, ",y") && !strstr(tried->text, ",u") &&
                                 !strstr(tried->text, "_"));
        int found = 0, wanted = tried->rule->each[0] == '\0' ? 8 * INSTANCES : INSTANCES;
        for (int tries = 0; ok && found < wanted && tries < TRIES; tries++) {
            instance made;
            if (make_instance(tried, &self.random, &made)) {
                ok = check_instance(&self, tried, &made, is_new && found == 0);
                found++;
            }
        }
        if (found == 0) {
            snprintf(self.fault, sizeof self.fault, "\"%s\" fits nothing", tried->text);
            ok = false;
        }
    }
    wv_cpu_destroy(self.old.cpu);
    wv_cpu_destroy(self.new.cpu);
    wv_pool_empty(&pool);
    return ok ? NULL : self.fault;
}

static void every_rule_keeps_what_it_claims(void **state) {
    (void)state;
    int faults = 0;
    for (size_t i = 0; i < wv_rule_count; i++) {
        const char *fault = check_rules(&wv_rules[i], 1);
        if (fault != NULL) {
            print_error("%s\n", fault);
            faults++;
        }
    }
    assert_int_equal(faults, 0);
}

static void a_wrong_rule_is_caught(void **state) {
    (void)state;
    static const kind wrong = {"wrong", "", STAGE_SPEND, false};
    static const struct {
        rule rule;
        const char *fault;
    } cases[] = {
        {{&wrong, "leax b,x", "abx", "Z", "", ""}, "a register"},             // B may be negative
        {{&wrong, "lda M; cmpa #0", "=; -", "", "", ""}, "(set $0100)"},      // the carry
        {{&wrong, "deca; tsta", "=; -", "", "", ""}, "(set $0200)"},          // V, for $80 alone
        {{&wrong, "lda M; ldb M+1", "ldd M; -", "N", "", ""}, "(set $0400)"}, // Z
        {{&wrong, "stb M; sta M+1", "std M; -", "NZ", "", ""}, "memory"},     // the wrong way round
        {{&wrong, "lbhi L", "bcc L", "", "", "near"}, "where it goes"},       // when equal
        {{&wrong, "lda ,x+; sta ,y+; lda ,x+; sta ,y+", "ldd ,x++; std ,y++; -; -", "dNZ", "", ""},
         "memory"}, // when they overlap
    };
    for (size_t i = 0; i < WV_COUNT_OF(cases); i++) {
        const char *fault = check_rules(&cases[i].rule, 1);
        if (fault == NULL || strstr(fault, cases[i].fault) == NULL) {
            fail_msg("%s: %s", cases[i].rule.from, fault != NULL ? fault : "passed");
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_rule_keeps_what_it_claims),
        cmocka_unit_test(a_wrong_rule_is_caught),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
