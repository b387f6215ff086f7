#include "sprite/tiled/cells.h"

#include "cli/values.h"
#include "sprite/tiled/xml.h"

#include <stdlib.h>
#include <string.h>

#define SPACES " \t\r\n"

static bool wrong_count(const char *place, size_t count) {
    return report("%s: the data is not a list of %zu tile numbers", place, count);
}

// Of numbers in JSON, or of <tile> elements in XML.
static bool read_list(const char *place, const json_t *list, uint32_t *cells, size_t count) {
    bool whole = json_array_size(list) == count;
    for (size_t at = 0; whole && at < count; at++) {
        const json_t *item = json_array_get(list, at);
        const json_t *number = json_is_object(item) ? json_object_get(item, "gid") : item;
        cells[at] = 0;
        whole = number == NULL || read_number(number, &cells[at]);
    }
    return whole || wrong_count(place, count);
}

static bool read_csv(const char *place, const char *text, uint32_t *cells, size_t count) {
    for (size_t at = 0; at < count; at++) {
        uint64_t number = 0;
        text = scan_number(text + strspn(text, SPACES), UINT32_MAX, &number);
        if (text == NULL) {
            return wrong_count(place, count);
        }
        cells[at] = (uint32_t)number;
        text += strspn(text, SPACES);
        text += *text == ',';
    }
    return text[strspn(text, SPACES)] == '\0' || wrong_count(place, count);
}

// Returns how many bytes it made, or 0 if there is a stray character.
static size_t from_base64(const char *text, uint8_t *bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t size = 0;
    uint32_t bits = 0;
    for (unsigned held = 0; *(text += strspn(text, SPACES "=")) != '\0'; text++) {
        const char *digit = strchr(digits, *text);
        if (digit == NULL) {
            return 0;
        }
        bits = bits << 6 | (uint32_t)(digit - digits);
        held += 6;
        if (held >= 8) {
            held -= 8;
            bytes[size++] = (uint8_t)(bits >> held);
        }
    }
    return size;
}

static bool read_base64(const char *place, const char *text, bool compressed, uint32_t *cells,
                        size_t count) {
    uint8_t *decoded = allocated(malloc(strlen(text) + 1));
    uint8_t *inflated = allocated(calloc(count + 1, sizeof *cells));
    size_t size = from_base64(text, decoded);
    bool whole = compressed ? inflate_exactly(decoded, size, inflated, count * sizeof *cells)
                            : size == count * sizeof *cells;
    const uint8_t *next = compressed ? inflated : decoded;
    for (size_t at = 0; whole && at < count; at++, next += sizeof *cells) {
        cells[at] =
            next[0] | (uint32_t)next[1] << 8 | (uint32_t)next[2] << 16 | (uint32_t)next[3] << 24;
    }
    free(decoded);
    free(inflated);
    return whole || wrong_count(place, count);
}

bool decode_cells(const char *place, const json_t *layer, uint32_t *cells, size_t count) {
    const json_t *data = json_object_get(layer, "data");
    if (!json_is_string(data)) {
        return read_list(place, data != NULL ? data : json_object_get(layer, "tiles"), cells,
                         count);
    }
    if (!has_text(layer, "encoding", "base64")) {
        return read_csv(place, json_string_value(data), cells, count);
    }
    bool compressed = !has_text(layer, "compression", "");
    if (compressed && !has_text(layer, "compression", "zlib") &&
        !has_text(layer, "compression", "gzip")) {
        return report("%s: wyvern does not read %s compression; in the map's properties, set the "
                      "tile layer format to CSV or zlib",
                      place, text_member(layer, "compression"));
    }
    return read_base64(place, json_string_value(data), compressed, cells, count);
}
