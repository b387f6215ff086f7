#include "target/codec.h"

#include "target/target.h"

#include <string.h>

bool wv_code_skip(wv_codec *codec, size_t size) {
    if (codec->in != NULL && (codec->at > codec->size || size > codec->size - codec->at)) {
        codec->is_out_of_range = true;
        return false;
    }
    codec->at += size;
    return true;
}

uint64_t wv_code_number(wv_codec *codec, uint64_t value, unsigned size, uint64_t max) {
    size_t at = codec->at;
    if (!wv_code_skip(codec, size)) {
        return value;
    }
    if (codec->pass == WV_PASS_SAVE) {
        for (unsigned i = 0; i < size; i++) {
            codec->out[at + i] = (uint8_t)(value >> 8 * (size - 1 - i));
        }
    }
    if (codec->in == NULL) {
        return value;
    }
    uint64_t stored = 0;
    for (unsigned i = 0; i < size; i++) {
        stored = stored << 8 | codec->in[at + i];
    }
    codec->is_out_of_range |= stored > max;
    return codec->pass == WV_PASS_LOAD ? stored : value;
}

size_t wv_code_size(wv_codec *codec, size_t value, size_t max) {
    wv_pass pass = codec->pass;
    codec->pass = pass == WV_PASS_CHECK ? WV_PASS_LOAD : pass;
    size_t size = (size_t)wv_code_number(codec, value, 4, max);
    codec->pass = pass;
    return size;
}

static uint8_t largest(const uint8_t *bytes, size_t size) {
    uint8_t most = 0;
    for (size_t i = 0; i < size; i++) {
        most = bytes[i] > most ? bytes[i] : most;
    }
    return most;
}

void wv_code_bytes(wv_codec *codec, uint8_t *bytes, size_t size, uint8_t max) {
    size_t at = codec->at;
    if (size == 0 || !wv_code_skip(codec, size)) {
        return;
    }
    if (codec->pass == WV_PASS_SAVE) {
        memcpy(codec->out + at, bytes, size);
    } else if (codec->pass == WV_PASS_LOAD) {
        memcpy(bytes, codec->in + at, size);
    } else if (codec->pass == WV_PASS_CHECK && max < UINT8_MAX) {
        codec->is_out_of_range |= largest(codec->in + at, size) > max;
    }
}

void wv_code_processor(wv_codec *codec, wv_target *target) {
    wv_processor *cpu = target->cpu;
    wv_registers registers = wv_processor_registers(cpu);
    WV_CODE_WORD(registers.pc);
    WV_CODE_WORD(registers.x);
    WV_CODE_WORD(registers.y);
    WV_CODE_WORD(registers.u);
    WV_CODE_WORD(registers.s);
    WV_CODE_BYTE(registers.a, 0xFF);
    WV_CODE_BYTE(registers.b, 0xFF);
    WV_CODE_BYTE(registers.dp, 0xFF);
    WV_CODE_BYTE(registers.cc, 0xFF);
    if (codec->pass == WV_PASS_LOAD) {
        wv_processor_set_registers(cpu, &registers);
    }
    WV_CODE_BYTE(cpu->state, WV_CPU_LOCKED);
    WV_CODE_FLAG(cpu->nmi_armed);
    WV_CODE_FLAG(cpu->nmi_pending);
    WV_CODE_FLAG(cpu->cwai_waited);
    WV_CODE_WORD(cpu->last_jump);
    WV_CODE_FLAG(target->call.is_open);
    WV_CODE_WORD(target->call.resume_pc);
}

// Fletcher's two running sums, over little-endian 32-bit words: a rewind buffer saves many times a
// second, and a CRC would cost ten times as much.
static void write_checksum(const uint8_t *bytes, size_t size, wv_codec *out) {
    uint64_t sum = 0;
    uint64_t sum_of_sums = 0;
    size_t at = 0;
    WV_UNROLLED
    for (; at + 4 <= size; at += 4) {
        const uint8_t *word = bytes + at;
        sum += word[0] | (uint32_t)word[1] << 8 | (uint32_t)word[2] << 16 | (uint32_t)word[3] << 24;
        sum_of_sums += sum;
    }
    for (; at < size; at++) {
        sum += bytes[at];
        sum_of_sums += sum;
    }
    wv_code_number(out, sum, 8, UINT64_MAX);
    wv_code_number(out, sum_of_sums, 8, UINT64_MAX);
}

void wv_append_checksum(uint8_t *bytes, size_t size) {
    write_checksum(bytes, size, &(wv_codec){.pass = WV_PASS_SAVE, .out = bytes, .at = size});
}

bool wv_checksum_matches(const uint8_t *bytes, size_t size) {
    if (size < WV_CHECKSUM_SIZE) {
        return false;
    }
    uint8_t expected[WV_CHECKSUM_SIZE];
    size -= WV_CHECKSUM_SIZE;
    write_checksum(bytes, size, &(wv_codec){.pass = WV_PASS_SAVE, .out = expected});
    return memcmp(expected, bytes + size, WV_CHECKSUM_SIZE) == 0;
}
