// Encodings, and the choice between them.
#include "asm/check.h"
#include "cpu/opcodes.h"
#include "support/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wyvern/disassemble.h>

enum { ORIGIN = 0x4000 };

typedef struct batch {
    char source[1 << 17];
    uint8_t bytes[1 << 14];
    size_t text_size, size;
    unsigned documented;
} batch;

static void add_instruction(batch *to, const uint8_t bytes[WV_LONGEST_INSTRUCTION]) {
    wv_instruction text = wv_disassemble(bytes, (uint16_t)(ORIGIN + to->size));
    to->text_size += (size_t)snprintf(to->source + to->text_size, sizeof to->source - to->text_size,
                                      " %s %s\n", text.mnemonic, text.operand);
    memcpy(to->bytes + to->size, bytes, text.size);
    to->size += text.size;
    to->documented += strcmp(text.mnemonic, "fcb") != 0;
}

// Every byte after the opcode, with operands on each side of every change of size.
static void every_instruction_survives_disassembly(void **state) {
    (void)state;
    static const uint16_t operands[] = {0x0000, 0x000F, 0x0010, 0x007F, 0x0080, 0x0F00,
                                        0x7FFF, 0x8000, 0xF012, 0xFF80, 0xFFF0, 0xFFFF};
    static batch all;
    for (size_t i = 0; i < wv_opcode_count; i++) {
        uint16_t code = wv_opcodes[i].code;
        all.size = all.documented = 0;
        all.text_size = (size_t)snprintf(all.source, sizeof all.source, " org %d\n", ORIGIN);
        for (unsigned next = 0; next < 256; next++) {
            // A PC-relative post-byte ignores its register bits, so it has four spellings.
            if (wv_opcodes[i].mode == WV_MODE_INDEXED && (next & 0x8E) == 0x8C &&
                (next & 0x60) != 0) {
                continue;
            }
            for (size_t k = 0; k < COUNT_OF(operands); k++) {
                uint8_t bytes[] = {(uint8_t)(code >> 8),        (uint8_t)code,        (uint8_t)next,
                                   (uint8_t)(operands[k] >> 8), (uint8_t)operands[k], 0};
                add_instruction(&all, bytes + (code <= 0xFF));
            }
        }
        assert_true(all.documented > 0);
        wv_assembly *assembly = assemble_text(all.source, WV_DIALECT_AUTO);
        if (assembly->segment_count != 1) {
            fail_msg("opcode %X: %s", code, assembly->diagnostics[0].message);
        }
        assert_int_equal(assembly->segments[0].size, all.size);
        assert_memory_equal(assembly->segments[0].bytes, all.bytes, all.size);
        wv_assembly_free(assembly);
    }
}

static void both_tools_agree_on_these(void **state) {
    (void)state;
    static const bytes_case cases[] = {
        {" LDA #1\n LdY #$1234\n swi2\n", "8601 108E1234 103F"},
        {" lsla\n lsl ,x\n bhs *\n lblo *\n", "48 6884 24FE 1025FFFC"},
        {" lda 15,x\n lda 16,y\n lda -16,u\n lda -17,s\n", "A60F A6A810 A650 A6E8EF"},
        {" lda 127,x\n lda 128,x\n lda -128,x\n lda -129,x\n", "A6887F A6890080 A68880 A689FF7F"},
        {" lda [1,x]\n lda [,--y]\n lda [d,u]\n lda [$12]\n", "A69801 A6B3 A6DB A69F0012"},
        {" lda <<0,x\n lda <0,x\n lda >0,x\n", "A600 A68800 A6890000"},
        {" lda <$1234\n lda >$12\n", "9634 B60012"},
        {" setdp $FF\n lda $FF20\n lda $20\n", "9620 B60020"},
        {" org 200\n ldy *-124,pcr\n ldy *-125,pcr\n lda 5,pc\n", "10AE8C80 10AE8DFF7E A68C05"},
        {" pshs d,cc,u,pc\n pulu s,dp\n tfr a,dp\n exg d,y\n", "34C7 3748 1F8B 1E02"},
        {" org 200\n bra *+129\n bra *-126\n", "207F 2080"},
        {" andcc #~$80\n ldd #-1\n ldb #-128\n", "1C7F CCFFFF C680"},
    };
    check_cases(cases, COUNT_OF(cases), WV_DIALECT_LWASM);
    check_cases(cases, COUNT_OF(cases), WV_DIALECT_ASM6809);
}

static void each_dialect_gives_its_tools_bytes(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        // The source, then the default, lwasm and asm6809.
        {" lda 0,x\n", "A684", "A600", "A684"},
        {" lda [0,x]\n", "A694", "A69800", "A694"},
        {"n equ 0\n lda n,x\n", "A684", "A684", "A684"},
        {" lda $12\n", "9612", "9612", "B60012"},
        {" setdp 0\n lda n\nn equ 5\n", "9605", "B60005", "9605"},
        {" lda n,x\nn equ 5\n", "A605", "A6890005", "A605"},
        {" leax n,pcr\nn rts\n", "308C00 39", "308D0000 39", "308C00 39"},
        {"m equ n\nn equ 5\n lda m,x\n", "A605", "A605", "A605"},
        {"m equ n\n lda m,x\nn equ 5\n", "A605", "A6890005", "A605"},
        {"l leax l,pcr\n", "308CFD", "308DFFFC", "308CFD"},
        {" org $1234\n jmp *\n jmp *+3\n", "7E1234 7E123A", "0E34 0E03", "7E1234 7E123A"},
        {" nop\n align 4\n nop\n", "12000000 12", "12000000 12", "12 12"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int dialect = WV_DIALECT_AUTO; dialect <= WV_DIALECT_ASM6809; dialect++) {
            check_bytes(cases[i][0], (wv_dialect)dialect, cases[i][1 + dialect]);
        }
    }
}

static void a_dialect_cuts_what_its_tool_cuts(void **state) {
    (void)state;
    check_bytes(" fcb $1234\n ldd #$12345\n", WV_DIALECT_LWASM, "34 CC2345");
    check_bytes(" lda #$1234\n pshs\n", WV_DIALECT_ASM6809, "8634 3400");
    check_bytes(" puls x, pc\n", WV_DIALECT_LWASM, "3510");
    wv_assembly *assembly = assemble_text(" lda #256\n", WV_DIALECT_LWASM);
    assert_true(assembly->diagnostic_count == 1 && assembly->diagnostics[0].is_error);
    wv_assembly_free(assembly);
}

static void asm6809_source_that_moves_dp_gets_no_direct_page(void **state) {
    (void)state;
    check_bytes("1 lda $12\n bra 1b\n", WV_DIALECT_AUTO, "9612 20FC");
    check_bytes("1 lda $12\n tfr a,dp\n bra 1b\n", WV_DIALECT_AUTO, "B60012 1F8B 20F9");
}

static void sizes_that_depend_on_each_other_settle(void **state) {
    (void)state;
    check_bytes(" lda last-first,x\nfirst lda last-first,y\n rmb 13\nlast\n", WV_DIALECT_AUTO,
                "A60F A62F");
    // Short, the offset is 16 and needs a byte; with that byte, it is 15.
    check_bytes("first lda 18-(last-first),x\nlast\n", WV_DIALECT_AUTO, "A689000E");
}

// Growing from the shortest sizes until all fit gives the shortest program that there is.
static void dense_pc_relative_code_is_as_short_as_it_can_be(void **state) {
    (void)state;
    enum { LINES = 12000, SPREAD = 45 };
    static int target[LINES], size[LINES], address[LINES + 1];
    uint64_t seed = 6809;
    wv_buffer source = {0};
    for (int i = 0; i < LINES; i++) {
        target[i] = abs(i - SPREAD + (int)(test_random(&seed) % (2 * SPREAD))) % LINES;
        size[i] = 3;
        wv_buffer_print(&source, "l%d leax l%d,pcr\n", i, target[i]);
    }
    for (bool grew = true; grew;) {
        grew = false;
        for (int i = 0; i < LINES; i++) {
            address[i + 1] = address[i] + size[i];
        }
        for (int i = 0; i < LINES; i++) {
            int offset = address[target[i]] - address[i] - 3;
            if (size[i] == 3 && (offset < -128 || offset > 127)) {
                size[i] = 4;
                grew = true;
            }
        }
    }
    wv_assembly *assembly = assemble_text(source.data, WV_DIALECT_AUTO);
    assert_int_equal(assembly->segment_count, 1);
    assert_int_equal(assembly->segments[0].size, address[LINES]);
    wv_assembly_free(assembly);
    free(source.data);
}

static void motorolas_older_forms_assemble(void **state) {
    (void)state;
    check_bytes(" lda 0,x+\n ldd 0,--y\n", WV_DIALECT_AUTO, "A680 ECA3");
    check_bytes(" aba\n inx\n tab\n sei\n cpx #1\n", WV_DIALECT_AUTO,
                "3404ABE0 3001 1F894D 1A10 8C0001");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instruction_survives_disassembly),
        cmocka_unit_test(both_tools_agree_on_these),
        cmocka_unit_test(each_dialect_gives_its_tools_bytes),
        cmocka_unit_test(a_dialect_cuts_what_its_tool_cuts),
        cmocka_unit_test(asm6809_source_that_moves_dp_gets_no_direct_page),
        cmocka_unit_test(sizes_that_depend_on_each_other_settle),
        cmocka_unit_test(dense_pc_relative_code_is_as_short_as_it_can_be),
        cmocka_unit_test(motorolas_older_forms_assemble),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
