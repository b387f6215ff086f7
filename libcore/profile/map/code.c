#include "profile/map/code.h"

wv_decoded wv_decode_at(const wv_target *target, uint16_t address) {
    uint8_t bytes[WV_LONGEST_INSTRUCTION];
    wv_target_peek_bytes(target, address, bytes, sizeof bytes);
    return wv_decode(bytes, address);
}

bool wv_is_long_jump(const wv_target *target, uint16_t address) {
    wv_decoded jump = wv_decode_at(target, address);
    return jump.operation == WV_OP_jmp ||
           (jump.flow == WV_FLOW_JUMP && jump.mode == WV_MODE_RELATIVE16);
}

bool wv_follows_call(const wv_target *target, uint16_t address) {
    for (unsigned size = 2; size < WV_LONGEST_INSTRUCTION; size++) {
        wv_decoded before = wv_decode_at(target, (uint16_t)(address - size));
        if (before.flow == WV_FLOW_CALL && before.size == size) {
            return true;
        }
    }
    return false;
}
