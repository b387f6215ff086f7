#include "target/fast/handlers.h"

enum {
    BEFORE_THE_FIRST = WV_NO_HANDLER,
#define HANDLER(code, ...)                    HANDLER_##code,
#define VARIANT(name, mask, value, code, ...) HANDLER_##code##_##name,
#include "target/fast/handler_list.h"
    HANDLER_COUNT
};

// The three pages of opcodes, one after another.
#define SLOT(code) ((code) < 0x100 ? (code) : (code)-0x0F00)

static const uint16_t by_opcode[0x300] = {
#define HANDLER(code, ...) [SLOT(code)] = HANDLER_##code,
#define VARIANT(...)
#include "target/fast/handler_list.h"
};

// Only a variant has a mask.
static const struct {
    uint16_t mask, value;
} post_bytes[HANDLER_COUNT] = {
#define HANDLER(...)
#define VARIANT(name, mask, value, code, ...) [HANDLER_##code##_##name] = {mask, value},
#include "target/fast/handler_list.h"
};

static bool has_prefix(const uint8_t *bytes) {
    return bytes[0] == 0x10 || bytes[0] == 0x11;
}

unsigned wv_general_handler(const uint8_t *bytes) {
    unsigned code = has_prefix(bytes) ? (unsigned)bytes[0] << 8 | bytes[1] : bytes[0];
    return by_opcode[SLOT(code)];
}

unsigned wv_best_handler(const uint8_t *bytes, bool is_mid_page) {
    unsigned post_byte = bytes[has_prefix(bytes) ? 2 : 1] | (is_mid_page ? WV_MID_PAGE : 0U);
    unsigned best = wv_general_handler(bytes);
    for (unsigned i = best; i-- > 0 && post_bytes[i].mask != 0;) {
        best = (post_byte & post_bytes[i].mask) == post_bytes[i].value ? i : best;
    }
    return best;
}
