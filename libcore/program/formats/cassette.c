// A .cas image holds a tape's bits, lowest first. One made from a recording need not keep blocks on
// byte boundaries, so each block is found bit by bit, as the ROM finds it.
#include "program/formats/formats.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEADER = 0x55,
    SHIFTED_LEADER = 0xAA,
    SYNC = 0x3C,

    NAME_BLOCK = 0x00,
    DATA_BLOCK = 0x01,
    END_BLOCK = 0xFF,

    // Offsets in a name block.
    NAME_LENGTH = 8,
    FILE_TYPE = 8,
    GAP_FLAG = 10,
    ENTRY_ADDRESS = 11,
    LOAD_ADDRESS = 13,
    NAME_BLOCK_SIZE = 15,

    BASIC_FILE = 0,
    MACHINE_CODE_FILE = 2,
    GAPPED = 0xFF,
};

typedef struct cassette {
    wv_bytes file;
    size_t bit;
    unsigned blocks_read;
} cassette;

typedef struct tape_block {
    uint8_t type, size;
    uint8_t bytes[UINT8_MAX];
} tape_block;

static bool has_bytes(const cassette *tape, size_t count) {
    return tape->bit + 8 * count <= 8 * tape->file.size;
}

static uint8_t byte_at(const cassette *tape, size_t bit) {
    const uint8_t *at = tape->file.data + bit / 8;
    unsigned both = bit % 8 == 0 ? at[0] : at[0] + at[1] * 256U;
    return (uint8_t)(both >> bit % 8);
}

static uint8_t take_byte(cassette *tape) {
    tape->bit += 8;
    return byte_at(tape, tape->bit - 8);
}

// Moves past the next sync byte that follows some leader.
static bool find_block(cassette *tape) {
    for (; has_bytes(tape, 2); tape->bit++) {
        if (byte_at(tape, tape->bit) == LEADER && byte_at(tape, tape->bit + 8) == SYNC) {
            tape->bit += 16;
            return true;
        }
    }
    return false;
}

// After its sync byte, a block has a type, a size, the bytes, and the sum of all those.
static wv_status read_block(wv_builder *builder, cassette *tape, tape_block *block) {
    tape->blocks_read++;
    if (!has_bytes(tape, 2) || !has_bytes(tape, 3U + byte_at(tape, tape->bit + 8))) {
        return WV_REJECT(builder, "the tape is truncated in block %u", tape->blocks_read);
    }
    block->type = take_byte(tape);
    block->size = take_byte(tape);
    uint8_t sum = (uint8_t)(block->type + block->size);
    for (size_t i = 0; i < block->size; i++) {
        block->bytes[i] = take_byte(tape);
        sum = (uint8_t)(sum + block->bytes[i]);
    }
    uint8_t checksum = take_byte(tape);
    if (checksum != sum) {
        return WV_REJECT(builder,
                         "bad checksum in block %u of the tape: it has $%02X, but its bytes give "
                         "$%02X",
                         tape->blocks_read, checksum, sum);
    }
    return WV_OK;
}

// Passes over other files, such as a loader in BASIC.
static wv_status find_machine_code(wv_builder *builder, cassette *tape, tape_block *header) {
    const char *problem = "the tape is truncated or blank: it has no name block";
    while (find_block(tape)) {
        wv_status status = read_block(builder, tape, header);
        if (status != WV_OK) {
            return status;
        }
        if (header->type != NAME_BLOCK || header->size < NAME_BLOCK_SIZE) {
            continue;
        }
        if (header->bytes[FILE_TYPE] == MACHINE_CODE_FILE) {
            return WV_OK;
        }
        problem = header->bytes[FILE_TYPE] == BASIC_FILE
                      ? "the tape holds a BASIC program, and only machine code can be loaded"
                      : "the tape holds a BASIC data file, and only machine code can be loaded";
    }
    return WV_REJECT(builder, "%s", problem);
}

static wv_status gather_data(wv_builder *builder, cassette *tape, wv_buffer *contents) {
    while (find_block(tape)) {
        tape_block block = {0};
        wv_status status = read_block(builder, tape, &block);
        if (status != WV_OK) {
            return status;
        }
        if (block.type != DATA_BLOCK && block.type != END_BLOCK) {
            break;
        }
        wv_buffer_append(contents, block.bytes, block.size);
        if (block.type == END_BLOCK) {
            return WV_OK;
        }
    }
    return WV_REJECT(builder, "the tape is truncated: its program has no end block");
}

static wv_status add_contents(wv_builder *builder, const tape_block *header, wv_bytes contents) {
    // A CoCo reads a gapped file as it reads a disk's, with a header on each segment.
    if (header->bytes[GAP_FLAG] == GAPPED && wv_looks_like_decb(contents)) {
        wv_builder trial = {0};
        wv_program *program;
        wv_status status = wv_builder_finish(&trial, wv_read_decb(&trial, contents), &program);
        wv_program_destroy(program);
        if (status == WV_OK || status == WV_ERROR_MEMORY) {
            return wv_read_decb(builder, contents);
        }
    }
    builder->program.entry = wv_big_endian(header->bytes + ENTRY_ADDRESS);
    return wv_builder_add(builder, wv_big_endian(header->bytes + LOAD_ADDRESS), contents);
}

bool wv_looks_like_cassette(wv_bytes file) {
    if (file.size < 2) {
        return false;
    }
    uint8_t first = file.data[0];
    return (first == LEADER && file.data[1] == SYNC) ||
           ((first == LEADER || first == SHIFTED_LEADER) && file.data[1] == first);
}

wv_status wv_read_cassette(wv_builder *builder, wv_bytes file) {
    cassette tape = {.file = file};
    tape_block header = {0};
    wv_status status = find_machine_code(builder, &tape, &header);
    if (status != WV_OK) {
        return status;
    }
    size_t length = NAME_LENGTH;
    while (length > 0 && header.bytes[length - 1] == ' ') {
        length--;
    }
    memcpy(builder->program.name, header.bytes, length);

    wv_buffer contents = {0};
    status = gather_data(builder, &tape, &contents);
    if (status == WV_OK) {
        builder->contents.failed = contents.failed;
        status = add_contents(builder, &header, (wv_bytes){contents.data, contents.size});
    }
    free(contents.data);
    return status;
}
