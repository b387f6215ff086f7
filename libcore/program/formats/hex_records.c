// Motorola S-records and Intel hex: a record to a line, in pairs of hexadecimal digits.
#include "program/formats/formats.h"
#include "program/words.h"

#include <inttypes.h>
#include <string.h>

enum {
    LONGEST_RECORD = 260, // bytes: 255 of data, and Intel's five around them
    INTEL_OVERHEAD = 5,
    ENOUGH_TO_RECOGNISE = 6, // digits
};

typedef struct record {
    uint8_t bytes[LONGEST_RECORD];
    size_t size;
    uint8_t sum; // of all bytes, the checksum included
} record;

typedef struct record_reader {
    wv_builder *builder;
    uint32_t data_records;
    uint32_t base; // Intel's extended address
    bool ended;
    bool is_counted; // the last record was a count of all before it, so none is missing
} record_reader;

// Gives the next line that is neither blank nor a comment, or false at the end.
static bool next_record(wv_lines *lines, wv_span *line) {
    while (wv_lines_next(lines, line)) {
        *line = wv_span_trim(*line);
        if (!wv_span_is_empty(*line) &&
            (*line->start == '\0' || strchr(";#*/", *line->start) == NULL)) {
            return true;
        }
    }
    return false;
}

static bool starts_with_record(wv_bytes file, const char *mark) {
    wv_lines lines;
    wv_span line = {0};
    if (wv_lines_open(&lines, file.data, file.size, NULL) != WV_OK || !next_record(&lines, &line)) {
        return false;
    }
    uint64_t value;
    return wv_take_prefix(&line, mark) && wv_span_length(line) >= ENOUGH_TO_RECOGNISE &&
           wv_parse_digits((wv_span){line.start, line.start + ENOUGH_TO_RECOGNISE}, 16, &value);
}

// A record's first byte counts all its bytes but `uncounted`.
static wv_status decode(wv_builder *builder, wv_span digits, size_t uncounted, record *decoded) {
    size_t length = wv_span_length(digits);
    *decoded = (record){0};
    for (size_t i = 0; i < length; i++) {
        unsigned digit = wv_digit_value(digits.start[i]);
        if (digit > 15) {
            return WV_REJECT(builder, "the record has a character that is no hexadecimal digit");
        }
        if (i / 2 < LONGEST_RECORD) {
            decoded->bytes[i / 2] = (uint8_t)(decoded->bytes[i / 2] * 16U + digit);
        }
    }
    decoded->size = decoded->bytes[0] + uncounted;
    if (length != 2 * decoded->size) {
        return WV_REJECT(builder, "the record is %s: it has %zu digits and should have %zu",
                         length < 2 * decoded->size ? "truncated" : "too long", length,
                         2 * decoded->size);
    }
    for (size_t i = 0; i < decoded->size; i++) {
        decoded->sum = (uint8_t)(decoded->sum + decoded->bytes[i]);
    }
    return WV_OK;
}

static wv_status reject_checksum(wv_builder *builder, const record *decoded, uint8_t right_sum) {
    uint8_t found = decoded->bytes[decoded->size - 1];
    return WV_REJECT(builder, "bad checksum: the record has $%02X, but its bytes give $%02X", found,
                     (uint8_t)(found + right_sum - decoded->sum));
}

static uint32_t number_at(const uint8_t *bytes, size_t size) {
    uint32_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value = value << 8 | bytes[i];
    }
    return value;
}

static wv_status set_entry(wv_builder *builder, uint32_t entry) {
    if (entry >= WV_ADDRESS_SPACE) {
        return WV_REJECT(builder, "the entry address $%" PRIX32 " is past $FFFF", entry);
    }
    builder->program.entry = (uint16_t)entry;
    return WV_OK;
}

static wv_status read_records(wv_builder *builder, wv_bytes file,
                              wv_status (*read_record)(record_reader *reader, wv_span line)) {
    record_reader reader = {.builder = builder};
    wv_lines lines;
    wv_status status = wv_lines_open(&lines, file.data, file.size, builder->error);
    for (wv_span line; status == WV_OK && next_record(&lines, &line);) {
        builder->line = lines.number;
        status = reader.ended ? WV_REJECT(builder, "there is more after the end record")
                              : read_record(&reader, line);
    }
    if (status == WV_OK && !reader.ended && !reader.is_counted) {
        return WV_REJECT(builder, "the file is truncated: it has no end record");
    }
    return status;
}

// S, a digit for the type, then the count, an address, the data and the checksum.
static wv_status read_srecord(record_reader *reader, wv_span line) {
    static const uint8_t address_sizes[17] = {2, 2, 3, 4, 0, 2, 3, 4, 3, 2};
    wv_builder *builder = reader->builder;
    bool has_type = wv_take_prefix(&line, "S") && !wv_span_is_empty(line);
    unsigned type = has_type ? wv_digit_value(*line.start++) : 16;
    size_t address_size = address_sizes[type];
    if (address_size == 0) {
        return WV_REJECT(builder, "this line is not an S-record");
    }
    record decoded;
    wv_status status = decode(builder, line, 1, &decoded);
    if (status != WV_OK) {
        return status;
    }
    if (decoded.size < address_size + 2) {
        return WV_REJECT(builder, "the record is too short to hold an address");
    }
    if (decoded.sum != 0xFF) {
        return reject_checksum(builder, &decoded, 0xFF);
    }

    uint32_t address = number_at(decoded.bytes + 1, address_size);
    if (type >= 7) {
        reader->ended = true;
        return set_entry(builder, address);
    }
    if (type >= 5 && address != reader->data_records) {
        return WV_REJECT(builder, "the file should have %" PRIu32 " data records, but has %" PRIu32,
                         address, reader->data_records);
    }
    reader->is_counted = type >= 5;
    if (type >= 1 && type <= 3) {
        reader->data_records++;
        wv_bytes data = {decoded.bytes + 1 + address_size, decoded.size - address_size - 2};
        return wv_builder_add(builder, address, data);
    }
    return WV_OK;
}

bool wv_looks_like_srecords(wv_bytes file) {
    return starts_with_record(file, "S0") || starts_with_record(file, "S1") ||
           starts_with_record(file, "S2") || starts_with_record(file, "S3");
}

wv_status wv_read_srecords(wv_builder *builder, wv_bytes file) {
    return read_records(builder, file, read_srecord);
}

enum {
    INTEL_DATA,
    INTEL_END,
    INTEL_SEGMENT_BASE,
    INTEL_SEGMENT_ENTRY,
    INTEL_LINEAR_BASE,
    INTEL_LINEAR_ENTRY,
};

static wv_status use_intel_record(record_reader *reader, unsigned type, uint16_t address,
                                  wv_bytes data) {
    wv_builder *builder = reader->builder;
    if (type == INTEL_DATA) {
        return wv_builder_add(builder, reader->base + address, data);
    }
    if (type == INTEL_END) {
        reader->ended = true;
        return address != 0 ? set_entry(builder, address) : WV_OK;
    }
    if ((type == INTEL_SEGMENT_BASE || type == INTEL_LINEAR_BASE) && data.size == 2) {
        reader->base = number_at(data.data, 2) << (type == INTEL_SEGMENT_BASE ? 4 : 16);
        return WV_OK;
    }
    if (type == INTEL_SEGMENT_ENTRY && data.size == 4) {
        return set_entry(builder, number_at(data.data, 2) * 16 + number_at(data.data + 2, 2));
    }
    if (type == INTEL_LINEAR_ENTRY && data.size == 4) {
        return set_entry(builder, number_at(data.data, 4));
    }
    return WV_REJECT(builder, "Intel hex has no record of type %u and length %zu", type, data.size);
}

// A colon, then the count, the address, the type, the data and the checksum.
static wv_status read_intel_record(record_reader *reader, wv_span line) {
    if (!wv_take_prefix(&line, ":")) {
        return WV_REJECT(reader->builder, "this line is not an Intel hex record");
    }
    record decoded;
    wv_status status = decode(reader->builder, line, INTEL_OVERHEAD, &decoded);
    if (status != WV_OK) {
        return status;
    }
    unsigned type = decoded.bytes[3];

    // lwasm puts the entry in the end record, but leaves the checksum as it is for an entry of 0.
    bool is_lwasm_end = type == INTEL_END && decoded.bytes[0] == 0 && decoded.bytes[4] == 0xFF;
    if (decoded.sum != 0 && !is_lwasm_end) {
        return reject_checksum(reader->builder, &decoded, 0);
    }
    return use_intel_record(reader, type, wv_big_endian(decoded.bytes + 1),
                            (wv_bytes){decoded.bytes + 4, decoded.bytes[0]});
}

bool wv_looks_like_intel_hex(wv_bytes file) {
    return starts_with_record(file, ":");
}

wv_status wv_read_intel_hex(wv_builder *builder, wv_bytes file) {
    return read_records(builder, file, read_intel_record);
}
