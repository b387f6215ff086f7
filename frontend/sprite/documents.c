#include "sprite/documents.h"

#include "cli/messages.h"
#include "cli/values.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

char first_character(const file_contents *file) {
    const char *text = (const char *)file->bytes;
    size_t start = strspn(text, " \t\r\n\xFF\xFE" BYTE_ORDER_MARK);
    bool is_big_endian_utf16 = start == 2 && file->size > 2 && text[2] == '\0';
    return text[start + is_big_endian_utf16];
}

size_t unpadded_size(const file_contents *file) {
    size_t size = file->size;
    while (size > 0 && (file->bytes[size - 1] == '\0' || file->bytes[size - 1] == '\x1A')) {
        size--;
    }
    return size;
}

json_t *parse_json(const char *path, const file_contents *file) {
    const char *text = (const char *)file->bytes;
    if (file->bytes[0] >= 0xFE) {
        report("%s: the file is UTF-16; save it as UTF-8", path);
        return NULL;
    }
    size_t start = strspn(text, BYTE_ORDER_MARK);
    size_t end = unpadded_size(file);
    json_error_t error;
    // A second frame of one name would silently take the place of the first.
    json_t *document = json_loadb(text + start, end - start, JSON_REJECT_DUPLICATES, &error);
    if (document == NULL) {
        report("%s:%d: bad JSON: %s", path, error.line, error.text);
    }
    return document;
}

bool read_number(const json_t *value, uint32_t *number) {
    if (json_is_string(value)) {
        uint64_t parsed = 0;
        bool is_number = parse_number(json_string_value(value), UINT32_MAX, &parsed);
        *number = (uint32_t)parsed;
        return is_number;
    }
    double real = json_is_number(value) ? json_number_value(value) : -1;
    *number = real >= 0 && real <= UINT32_MAX ? (uint32_t)real : 0;
    return *number == real;
}

bool optional_number(const char *place, const json_t *object, const char *key, uint32_t *number) {
    const json_t *value = json_object_get(object, key);
    return value == NULL || read_number(value, number) ||
           report("%s: \"%s\" is not a whole number of 0 or more", place, key);
}

bool required_number(const char *place, const json_t *object, const char *key, uint32_t *number) {
    return json_object_get(object, key) != NULL ? optional_number(place, object, key, number)
                                                : report("%s: \"%s\" is missing", place, key);
}

double real_member(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return json_is_string(value) ? strtod(json_string_value(value), NULL)
                                 : json_number_value(value);
}

const char *text_member(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "";
}

bool has_text(const json_t *object, const char *key, const char *text) {
    return strcasecmp(text_member(object, key), text) == 0;
}

bool flag_member(const json_t *object, const char *key, bool usual) {
    const json_t *value = json_object_get(object, key);
    uint32_t number = 0;
    return value == NULL ? usual
                         : json_is_true(value) || has_text(object, key, "true") ||
                               (read_number(value, &number) && number != 0);
}

char *path_beside(const char *document, const char *name) {
    int folder = name[0] == '/' ? 0 : (int)(path_name(document) - document);
    char *path = format_text("%.*s%s", folder, document, name);
    for (char *slash = strchr(path + folder, '\\'); slash != NULL; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    return path;
}
