#include "cli/messages.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_REPORT = 8192 };

static char recent[LONGEST_REPORT];
static bool is_silenced;

// The length of the printable UTF-8 character that starts `text`, or 0.
static size_t printable_length(const unsigned char *text) {
    static const uint32_t least[] = {0, 0, 0xA0, 0x800, 0x10000}; // $80-$9F are controls
    if (text[0] < 0xC0 || text[0] >= 0xF8) {
        return text[0] >= ' ' && text[0] < 0x7F;
    }
    size_t length = text[0] < 0xE0 ? 2 : text[0] < 0xF0 ? 3 : 4;
    uint32_t code = text[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (text[i] & 0x3FU);
    }
    bool reorders_text = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < least[length] || code > 0x10FFFF || reorders_text || is_surrogate ? 0 : length;
}

size_t print_safely(FILE *stream, const char *text) {
    size_t width = 0;
    for (const unsigned char *at = (const unsigned char *)text; *at != '\0';) {
        size_t length = printable_length(at);
        if (stream != NULL && length > 0) {
            fwrite(at, 1, length, stream);
        } else if (stream != NULL) {
            fprintf(stream, "\\x%02X", *at);
        }
        width += length > 0 ? 1 : sizeof "\\xNN" - 1;
        at += length > 0 ? length : 1;
    }
    return width;
}

PRINTF_LIKE(2, 0)
static void print_line(const char *prefix, const char *format, va_list arguments) {
    if (is_silenced) {
        return;
    }
    char line[LONGEST_REPORT];
    vsnprintf(line, sizeof line, format, arguments);
    fputs(prefix, stderr);
    print_safely(stderr, line);
    fputc('\n', stderr);
    size_t used = strlen(recent);
    if (snprintf(recent + used, sizeof recent - used, "%s\n", line) < 0) {
        recent[used] = '\0';
    }
}

void report_list(const char *format, va_list arguments) {
    print_line("wyvern: ", format, arguments);
}

void report_plainly(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line("", format, arguments);
    va_end(arguments);
}

bool report(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_list(format, arguments);
    va_end(arguments);
    return false;
}

bool report_error(const char *path, const wv_error *error) {
    if (error->line == 0) {
        return report("%s: %s", path, error->message);
    }
    return report("%s:%" PRIu32 ": %s", path, error->line, error->message);
}

const char *recent_reports(void) {
    return recent;
}

void forget_reports(void) {
    recent[0] = '\0';
}

void silence_reports(bool on) {
    is_silenced = on;
}

void check_memory(wv_status status) {
    if (status != WV_OK) {
        report("%s", wv_status_text(status));
        exit(EXIT_FAILURE);
    }
}

void *allocated(void *memory) {
    check_memory(memory != NULL ? WV_OK : WV_ERROR_MEMORY);
    return memory;
}

char *format_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = allocated(malloc(size));
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}
