// Every handler of the fast CPU, made from the opcode table. The includer defines these two macros,
// and this file undefines them:
//
//     HANDLER(code, mode, operation, argument)
//     VARIANT(name, mask, value, code, mode, operation, argument)
//
// Each opcode has a handler. Before it come its variants: the same instruction, compiled for the
// post-bytes whose `mask` bits have `value`. The first that fits is the one to use.

// clang-format off

// Indexing, by form, and for the commonest forms by register too.
#define FORMS_OF(r, bits, ...)                                                                     \
    VARIANT(r##_offset5,     0xE0, (bits),        __VA_ARGS__)                                     \
    VARIANT(r##_no_offset,   0xFF, (bits) | 0x84, __VA_ARGS__)                                     \
    VARIANT(r##_offset8,     0xFF, (bits) | 0x88, __VA_ARGS__)                                     \
    VARIANT(r##_plus_one,    0xFF, (bits) | 0x80, __VA_ARGS__)                                     \
    VARIANT(r##_plus_two,    0xFF, (bits) | 0x81, __VA_ARGS__)
#define VARIANTS_INDEXED(...)                                                                      \
    FORMS_OF(x, 0x00, __VA_ARGS__)                                                                 \
    FORMS_OF(y, 0x20, __VA_ARGS__)                                                                 \
    FORMS_OF(u, 0x40, __VA_ARGS__)                                                                 \
    FORMS_OF(s, 0x60, __VA_ARGS__)                                                                 \
    VARIANT(minus,           0x9E, 0x82,          __VA_ARGS__)                                     \
    VARIANT(offset_b,        0x9F, 0x85,          __VA_ARGS__)                                     \
    VARIANT(offset_a,        0x9F, 0x86,          __VA_ARGS__)                                     \
    VARIANT(offset16,        0x9F, 0x89,          __VA_ARGS__)                                     \
    VARIANT(offset_d,        0x9F, 0x8B,          __VA_ARGS__)

// Pushes and pulls, by the words that they move, and then by the bytes.
#define BYTES_WITH(words, bits, ...)                                                               \
    VARIANT(words##_alone,   0xFF, (bits),        __VA_ARGS__)                                     \
    VARIANT(words##_a,       0xFF, (bits) | 0x02, __VA_ARGS__)                                     \
    VARIANT(words##_b,       0xFF, (bits) | 0x04, __VA_ARGS__)                                     \
    VARIANT(words##_d,       0xFF, (bits) | 0x06, __VA_ARGS__)                                     \
    VARIANT(words##_others,  0xF0, (bits),        __VA_ARGS__)
#define WORDS_WITH(pc, bits, ...)                                                                  \
    BYTES_WITH(pc##_none, (bits),        __VA_ARGS__)                                              \
    BYTES_WITH(pc##_x,    (bits) | 0x10, __VA_ARGS__)                                              \
    BYTES_WITH(pc##_y,    (bits) | 0x20, __VA_ARGS__)                                              \
    BYTES_WITH(pc##_xy,   (bits) | 0x30, __VA_ARGS__)                                              \
    BYTES_WITH(pc##_u,    (bits) | 0x40, __VA_ARGS__)                                              \
    BYTES_WITH(pc##_xu,   (bits) | 0x50, __VA_ARGS__)                                              \
    BYTES_WITH(pc##_yu,   (bits) | 0x60, __VA_ARGS__)                                              \
    BYTES_WITH(pc##_xyu,  (bits) | 0x70, __VA_ARGS__)
#define RETURNS_psh(...)
#define RETURNS_pul(...)      WORDS_WITH(pc, 0x80, __VA_ARGS__)
#define VARIANTS_STACK_U(...) WORDS_WITH(no_pc, 0x00, __VA_ARGS__)
#define VARIANTS_STACK_S(code, mode, operation, argument)                                          \
    VARIANTS_STACK_U(code, mode, operation, argument)                                              \
    RETURNS_##operation(code, mode, operation, argument)

// Transfers and exchanges, by their registers.
#define PAIRS_WITH(r, bits, ...)                                                                   \
    VARIANT(r##_d,           0xFF, (bits),        __VA_ARGS__)                                     \
    VARIANT(r##_x,           0xFF, (bits) | 0x01, __VA_ARGS__)                                     \
    VARIANT(r##_y,           0xFF, (bits) | 0x02, __VA_ARGS__)                                     \
    VARIANT(r##_u,           0xFF, (bits) | 0x03, __VA_ARGS__)
#define VARIANTS_PAIR(...)                                                                         \
    PAIRS_WITH(d, 0x00, __VA_ARGS__)                                                               \
    PAIRS_WITH(x, 0x10, __VA_ARGS__)                                                               \
    PAIRS_WITH(y, 0x20, __VA_ARGS__)                                                               \
    PAIRS_WITH(u, 0x30, __VA_ARGS__)                                                               \
    VARIANT(a_b,             0xFF, 0x89,          __VA_ARGS__)                                     \
    VARIANT(b_a,             0xFF, 0x98,          __VA_ARGS__)

// Input and output, in the last page.
#define VARIANTS_EXTENDED(...) VARIANT(last_page, 0xFF, 0xFF, __VA_ARGS__)

// A short branch that cannot leave its page.
#define VARIANTS_RELATIVE8(...) VARIANT(mid_page, WV_MID_PAGE, WV_MID_PAGE, __VA_ARGS__)

// clang-format on

#define VARIANTS_INHERENT(...)
#define VARIANTS_IMMEDIATE8(...)
#define VARIANTS_IMMEDIATE16(...)
#define VARIANTS_DIRECT(...)
#define VARIANTS_RELATIVE16(...)

#define UNDOCUMENTED(code, mode, operation, argument) HANDLER(code, mode, operation, argument)
#define OPCODE(code, mnemonic, mode, cycles, operation, argument)                                  \
    VARIANTS_##mode(code, mode, operation, argument) HANDLER(code, mode, operation, argument)
#include "cpu/opcode_table.h"

#undef HANDLER
#undef VARIANT
