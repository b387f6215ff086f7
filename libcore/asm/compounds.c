// Mnemonics that stand for other instructions: Motorola's for 6800 source, and lwasm's for D
// and for undocumented opcodes.
#include "asm/assembler.h"

enum {
    FROM_6800,
    CONVENIENCE,
};

static const char *const expansions[][2] = {
    {"aba", "pshs b;adda ,s+"}, {"cba", "pshs b;cmpa ,s+"}, {"sba", "pshs b;suba ,s+"},
    {"clc", "andcc #$FE"},      {"clv", "andcc #$FD"},      {"cli", "andcc #$EF"},
    {"clf", "andcc #$BF"},      {"clif", "andcc #$AF"},     {"sec", "orcc #$01"},
    {"sev", "orcc #$02"},       {"sei", "orcc #$10"},       {"sef", "orcc #$40"},
    {"seif", "orcc #$50"},      {"des", "leas -1,s"},       {"dex", "leax -1,x"},
    {"dey", "leay -1,y"},       {"ins", "leas 1,s"},        {"inx", "leax 1,x"},
    {"iny", "leay 1,y"},        {"tab", "tfr a,b;tsta"},    {"tba", "tfr b,a;tsta"},
    {"tap", "tfr a,cc"},        {"tpa", "tfr cc,a"},        {"tsx", "tfr s,x"},
    {"txs", "tfr x,s"},         {"wai", "cwai #$FF"},       {"asrd", "asra;rorb"},
    {"clrd", "clra;clrb"},      {"comd", "coma;comb"},      {"lsld", "aslb;rola"},
    {"lsrd", "lsra;rorb"},      {"tstd", "std -2,s"},       {"negd", "coma;comb;subd #-1"},
};

static void run_instructions(assembler *as, const char *text) {
    as->at = text;
    do {
        wv_span name = field_at(as->at, "");
        const char *end = name.end + strcspn(name.end, ";");
        as->at = skip_spaces(name.end);
        wv_asm_instruction(as, wv_asm_find_operation(as, name));
        as->at = end;
    } while (accept(as, ';'));
}

static void expand(assembler *as, int family) {
    wv_span name = as->statement.name;
    if (family == CONVENIENCE && !has_pragma(as, PRAGMA_CONVENIENCE)) {
        wv_asm_fail(as, "'%.*s' is a 6309 instruction; the pragma 6809conv gives a 6809 form",
                    SPAN(name));
    }
    for (size_t i = 0; i < WV_COUNT_OF(expansions); i++) {
        if (span_is(name, expansions[i][0])) {
            run_instructions(as, expansions[i][1]);
        }
    }
}

static void compare_x(assembler *as, int variant) {
    (void)variant;
    wv_asm_instruction(as, wv_asm_find_operation(as, span_of("cmpx")));
}

static void give_undocumented(assembler *as, int code) {
    if (code > 0xFF && !wv_asm_pragma_holds(as, span_of("emuext"))) {
        wv_asm_fail(as, "'%.*s' is an emulator's hook, which needs the pragma emuext",
                    SPAN(as->statement.name));
    }
    wv_asm_skip_operand(as);
    as->statement.is_instruction = true;
    wv_asm_emit(as, (uint32_t)code, code > 0xFF ? 2 : 1);
}

const directive wv_asm_compound_directives[] = {
    {"aba cba sba clc clv cli clf clif sec sev sei sef seif des dex dey ins inx iny tab tba tap "
     "tpa tsx txs wai",
     expand, FROM_6800, NEITHER, 0},
    {"asrd clrd comd lsld lsrd negd tstd", expand, CONVENIENCE, NEITHER, 0},
    {"cpx", compare_x, 0, LWASM, 0},
    {"hcf rhf", give_undocumented, 0x14, LWASM, YIELDS},
    {"reset", give_undocumented, 0x3E, LWASM, YIELDS},
    {"log", give_undocumented, 0x103E, LWASM, YIELDS},
    {"break", give_undocumented, 0x113E, LWASM, YIELDS},
    {0},
};
