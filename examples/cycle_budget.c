// A cmocka test of a 6809 routine: its result for every input, and its cost against a budget.
#include <wyvern/assemble.h>
#include <wyvern/launch.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static const char source[] = "        org     $4000\n"
                             "; A = the number of bits that are set in B\n"
                             "count   clra\n"
                             "next    lsrb\n"
                             "        adca    #0\n"
                             "        tstb\n"
                             "        bne     next\n"
                             "        rts\n";

// The assembler reads through its caller. A real project would open `path` here.
static wv_status read_source(void *user, const char *path, void **bytes, size_t *size,
                             wv_error *error) {
    (void)user, (void)path, (void)error;
    *size = strlen(source);
    *bytes = malloc(*size);
    if (*bytes == NULL) {
        return WV_ERROR_MEMORY;
    }
    memcpy(*bytes, source, *size);
    return WV_OK;
}

static void count_is_right_and_within_budget(void **state) {
    (void)state;
    wv_assembly *code;
    wv_machine *machine;
    assert_int_equal(wv_assemble("count.asm", &(wv_asm_options){.read = read_source}, &code),
                     WV_OK);
    assert_int_equal(wv_machine_create(WV_DRAGON32, &machine), WV_OK);
    wv_boot(machine);
    const wv_asm_segment *segment = &code->segments[0];
    wv_machine_load_ram(machine, segment->address, segment->bytes, segment->size);

    for (unsigned input = 0; input < 256; input++) {
        wv_registers registers = wv_machine_registers(machine);
        registers.b = (uint8_t)input;
        registers.cc |= WV_CC_I; // or the field interrupt would be counted too
        wv_machine_set_registers(machine, &registers);

        uint64_t cycles;
        assert_int_equal(wv_call(machine, code->entry, 10000, &cycles), WV_STOP_RETURNED);
        assert_in_range(cycles, 0, 80);

        unsigned bits = 0;
        for (unsigned rest = input; rest != 0; rest >>= 1) {
            bits += rest & 1;
        }
        assert_int_equal(wv_machine_registers(machine).a, bits);
    }
    wv_machine_destroy(machine);
    wv_assembly_free(code);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(count_is_right_and_within_budget)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
