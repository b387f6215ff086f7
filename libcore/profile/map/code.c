#include "profile/map/code.h"

wv_decoded wv_decode_at(const wv_target *target, uint16_t address) {
    uint8_t bytes[WV_LONGEST_INSTRUCTION];
    wv_target_peek_bytes(target, address, bytes, sizeof bytes);
    return wv_decode(bytes, address);
}

const wv_decoded *wv_read_code(wv_code_reader *reader, uint16_t address) {
    struct wv_read_instruction *known = &reader->recent[address % WV_COUNT_OF(reader->recent)];
    bool is_same = known->address == address && known->code.operation != WV_OP_undocumented;
    for (unsigned i = 0; is_same && i < known->code.size; i++) {
        is_same = known->bytes[i] == wv_target_peek(reader->target, (uint16_t)(address + i));
    }
    if (!is_same) {
        known->address = address;
        wv_target_peek_bytes(reader->target, address, known->bytes, sizeof known->bytes);
        known->code = wv_decode(known->bytes, address);
    }
    return &known->code;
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
