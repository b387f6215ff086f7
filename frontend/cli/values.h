// Numbers as users write them, and the common value_parsers.
#ifndef FRONTEND_CLI_VALUES_H
#define FRONTEND_CLI_VALUES_H

#include "cli/command.h"

#include <stdbool.h>
#include <stdint.h>

// Reads 31, 0x1F or $1F, up to `max`, and returns what follows it, or NULL if there is none.
const char *scan_number(const char *text, uint64_t max, uint64_t *value);

// The same, for a text that holds the number and nothing else.
bool parse_number(const char *text, uint64_t max, uint64_t *value);

// The index of `text`, in any letter case, among choices written "one|two|three", or -1.
int find_choice(const char *choices, const char *text);

typedef struct optional_address {
    bool given;
    uint16_t value;
} optional_address;

// The arguments of an option that may be repeated. The list lasts as long as the program.
enum { MAX_REPEATS = 256 };
#define TOO_MANY_REPEATS "at most 256 of these"
typedef struct text_list {
    const char *items[MAX_REPEATS];
    size_t count;
} text_list;

// Each with the type of its field.
value_parser flag_value;      // bool
value_parser text_value;      // const char *
value_parser text_list_value; // text_list
value_parser number_value;    // uint32_t
value_parser count_value;     // uint32_t, 1 or more
value_parser address_value;   // optional_address

#endif
