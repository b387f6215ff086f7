// Tables for a terminal of 80 columns. The first column is names, and the others are numbers.
#ifndef FRONTEND_PROFILE_TEXT_TABLE_H
#define FRONTEND_PROFILE_TEXT_TABLE_H

#include "cli/messages.h"

enum { PAGE_WIDTH = 80, MOST_COLUMNS = 10 };

typedef struct table_row {
    char *cells[MOST_COLUMNS]; // a row with only a name is a heading
    size_t count;
} table_row;

// It starts as {0}.
typedef struct table {
    table_row *rows;
    size_t count, capacity;
    bool ends_with_text; // its last column is flush left, and as long as it likes
} table;

// Adds a row of the titles in "one|two|three".
void table_titles(table *self, const char *titles);

// Adds a blank line and a line of text.
void table_heading(table *self, const char *text);

// Starts a row with its name. The others each add a cell to it.
PRINTF_LIKE(2, 3) void table_name(table *self, const char *format, ...);
PRINTF_LIKE(2, 3) void table_cell(table *self, const char *format, ...);
void table_number(table *self, uint64_t number);
void table_share(table *self, double share);

// A number that is cut to three digits and M, G or T from a million up.
void table_short_number(table *self, uint64_t number);

// A number, or for 0 a blank.
void table_count(table *self, uint64_t number);

// Prints it, without the columns that have nothing but a title, and frees it. A name that does not
// fit gets a line of its own.
void table_print(table *self);

// Prints a paragraph, which may hold the user's text.
PRINTF_LIKE(1, 2) void print_paragraph(const char *format, ...);

typedef struct number_text {
    char text[32];
} number_text;

// As 1,234,567.
number_text with_commas(uint64_t number);

// "s" unless the number is 1.
const char *plural(uint64_t number);

#endif
