#include "cli/values.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

const char *scan_number(const char *text, uint64_t max, uint64_t *value) {
    size_t prefix = text[0] == '$' ? 1 : strncasecmp(text, "0x", 2) == 0 ? 2 : 0;
    unsigned base = prefix > 0 ? 16 : 10;
    const char *at = text + prefix;
    uint64_t total = 0;
    for (; isxdigit((unsigned char)*at); at++) {
        int letter = tolower((unsigned char)*at);
        unsigned digit = (unsigned)(isdigit(letter) ? letter - '0' : letter - 'a' + 10);
        if (digit >= base || digit > max || total > (max - digit) / base) {
            return NULL;
        }
        total = total * base + digit;
    }
    if (at == text + prefix) {
        return NULL;
    }
    *value = total;
    return at;
}

bool parse_number(const char *text, uint64_t max, uint64_t *value) {
    const char *rest = scan_number(text, max, value);
    return rest != NULL && *rest == '\0';
}

int find_choice(const char *choices, const char *text) {
    for (int index = 0;; index++) {
        size_t length = strcspn(choices, "|");
        if (strlen(text) == length && strncasecmp(choices, text, length) == 0) {
            return index;
        }
        if (choices[length] == '\0') {
            return -1;
        }
        choices += length + 1;
    }
}

const char *flag_value(void *field, const char *text) {
    (void)text;
    *(bool *)field = true;
    return NULL;
}

const char *text_value(void *field, const char *text) {
    *(const char **)field = text;
    return *text == '\0' ? "a value" : NULL;
}

const char *text_list_value(void *field, const char *text) {
    text_list *list = field;
    if (list->count == MAX_REPEATS) {
        return TOO_MANY_REPEATS;
    }
    return text_value(&list->items[list->count++], text);
}

const char *number_value(void *field, const char *text) {
    uint64_t value;
    if (!parse_number(text, UINT32_MAX, &value)) {
        return "a number from 0 to 4294967295";
    }
    *(uint32_t *)field = (uint32_t)value;
    return NULL;
}

const char *count_value(void *field, const char *text) {
    bool valid = number_value(field, text) == NULL && *(uint32_t *)field > 0;
    return valid ? NULL : "a number from 1 to 4294967295";
}

const char *address_value(void *field, const char *text) {
    uint64_t value;
    if (!parse_number(text, UINT16_MAX, &value)) {
        return "an address up to $FFFF, such as 0x4000";
    }
    *(optional_address *)field = (optional_address){true, (uint16_t)value};
    return NULL;
}
