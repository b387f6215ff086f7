#include "profile/text/table.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    NARROWEST_NAMES = 16 // while the columns can be given two spaces between them
};

PRINTF_LIKE(1, 0) static char *format_list(const char *format, va_list arguments) {
    char *text = NULL;
    size_t size;
    FILE *stream = allocated(open_memstream(&text, &size));
    vfprintf(stream, format, arguments);
    fclose(stream);
    return allocated(text);
}

static void add_cell(table *self, char *text) {
    table_row *row = &self->rows[self->count - 1];
    row->cells[row->count++] = text;
}

static void add_row(table *self) {
    if (self->count == self->capacity) {
        self->capacity = 2 * self->capacity + 16;
        self->rows = allocated(realloc(self->rows, self->capacity * sizeof *self->rows));
    }
    self->rows[self->count++] = (table_row){0};
}

void table_titles(table *self, const char *titles) {
    add_row(self);
    for (const char *end; (end = strchr(titles, '|')) != NULL; titles = end + 1) {
        table_cell(self, "%.*s", (int)(end - titles), titles);
    }
    table_cell(self, "%s", titles);
}

void table_name(table *self, const char *format, ...) {
    add_row(self);
    va_list arguments;
    va_start(arguments, format);
    add_cell(self, format_list(format, arguments));
    va_end(arguments);
}

void table_heading(table *self, const char *text) {
    table_name(self, "%s", "");
    table_name(self, "%s", text);
}

void table_cell(table *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_cell(self, format_list(format, arguments));
    va_end(arguments);
}

void table_number(table *self, uint64_t number) {
    table_cell(self, "%" PRIu64, number);
}

void table_count(table *self, uint64_t number) {
    table_cell(self, "%.0" PRIu64, number);
}

void table_share(table *self, double share) {
    table_cell(self, "%.*f%%", share < 0.9995 ? 1 : 0, 100 * share);
}

void table_short_number(table *self, uint64_t number) {
    if (number < 1000000) {
        table_number(self, number);
        return;
    }
    double scaled = (double)number / 1e6;
    const char *unit = "MGTPE";
    for (; scaled >= 999.5; unit++) {
        scaled /= 1000;
    }
    table_cell(self, "%.*f%c", scaled < 9.995 ? 2 : scaled < 99.95, scaled, *unit);
}

static size_t width_of(const char *text) {
    return print_safely(NULL, text);
}

typedef struct layout {
    size_t widths[MOST_COLUMNS]; // 0 for a column that is left out
    size_t gap;
} layout;

static layout lay_out(const table *self) {
    layout page = {.gap = 2};
    size_t columns = self->rows[0].count, shown = 0, numbers = 0;
    for (size_t column = 0; column < columns; column++) {
        for (size_t i = self->count; i-- > 0 && (i > 0 || page.widths[column] > 0);) {
            const table_row *row = &self->rows[i];
            size_t width = row->count > 1 && column < row->count ? width_of(row->cells[column]) : 0;
            page.widths[column] = width > page.widths[column] ? width : page.widths[column];
        }
        shown += column > 0 && page.widths[column] > 0;
        numbers += column > 0 ? page.widths[column] : 0;
    }
    if (self->ends_with_text) {
        return page;
    }
    size_t wanted = page.widths[0] < NARROWEST_NAMES ? page.widths[0] : NARROWEST_NAMES;
    page.gap = numbers + 2 * shown + wanted <= PAGE_WIDTH ? 2 : 1;
    size_t used = numbers + page.gap * shown;
    size_t room = used < PAGE_WIDTH ? PAGE_WIDTH - used : 0;
    page.widths[0] = page.widths[0] < room ? page.widths[0] : room;
    return page;
}

// Prints as much as fits in `room` columns, and returns the rest.
static const char *print_part(const char *text, size_t room) {
    size_t size = strnlen(text, 4 * room);
    char *part = format_text("%.*s", (int)size, text);
    while (size > 1 && (width_of(part) > room || (text[size] & 0xC0) == 0x80)) {
        part[--size] = '\0';
    }
    print_safely(stdout, part);
    free(part);
    return text + size;
}

static void print_row(const table *self, const table_row *row, const layout *page) {
    const char *name = row->cells[0];
    size_t column_end = page->widths[0], at = width_of(name);
    while (at > PAGE_WIDTH) {
        name = print_part(name, PAGE_WIDTH);
        putchar('\n');
        at = width_of(name);
    }
    print_safely(stdout, name);
    for (size_t i = 1; i < row->count; i++) {
        size_t width = width_of(row->cells[i]);
        bool is_text = self->ends_with_text && i == self->rows[0].count - 1;
        column_end += page->widths[i] == 0 ? 0 : page->gap + (is_text ? width : page->widths[i]);
        if (width == 0 || page->widths[i] == 0) {
            continue;
        }
        if (at + width >= column_end && at > 0) {
            putchar('\n');
            at = 0;
        }
        printf("%*s", (int)(column_end - width - at), "");
        print_safely(stdout, row->cells[i]);
        at = column_end;
    }
    putchar('\n');
}

void table_print(table *self) {
    layout page = lay_out(self);
    for (size_t i = 0; i < self->count; i++) {
        print_row(self, &self->rows[i], &page);
    }
    for (size_t i = 0; i < self->count; i++) {
        for (size_t column = 0; column < self->rows[i].count; column++) {
            free(self->rows[i].cells[column]);
        }
    }
    free(self->rows);
    *self = (table){0};
}

void print_paragraph(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = format_list(format, arguments);
    va_end(arguments);
    size_t at = 0;
    char *position;
    for (const char *word = strtok_r(text, " ", &position); word != NULL;
         word = strtok_r(NULL, " ", &position)) {
        if (at > 0) {
            bool fits = at + 1 + width_of(word) <= PAGE_WIDTH;
            putchar(fits ? ' ' : '\n');
            at = fits ? at + 1 : 0;
        }
        while (width_of(word) > PAGE_WIDTH) {
            word = print_part(word, PAGE_WIDTH);
            putchar('\n');
        }
        at += print_safely(stdout, word);
    }
    putchar('\n');
    free(text);
}

number_text with_commas(uint64_t number) {
    char digits[24];
    int count = snprintf(digits, sizeof digits, "%" PRIu64, number);
    number_text result = {{0}};
    char *out = result.text;
    for (int i = 0; i < count; i++) {
        if (i > 0 && (count - i) % 3 == 0) {
            *out++ = ',';
        }
        *out++ = digits[i];
    }
    return result;
}

const char *plural(uint64_t number) {
    return number == 1 ? "" : "s";
}
