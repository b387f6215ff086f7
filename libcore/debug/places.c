#include "debug/expression/tree.h"
#include "program/words.h"
#include "support/error.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    FARTHEST_LABEL = 0x400, // past this, a label says little about an address
    LONGEST_NAME = 100,
};

static wv_status look_up_line(const wv_symbols *symbols, const char *name, wv_site *site,
                              wv_error *error) {
    const char *colon = strrchr(name, ':');
    uint64_t number;
    char file[WV_MAX_EXPRESSION + 1];
    if (colon == NULL || !wv_parse_digits(wv_span_of(colon + 1), 10, &number)) {
        return WV_ERROR_INPUT;
    }
    snprintf(file, sizeof file, "%.*s", (int)(colon - name), name);
    if (wv_symbols_find_line(symbols, file, 0, NULL) == NULL &&
        wv_symbols_find_use(symbols, file, 0) == NULL) {
        return WV_ERROR_INPUT;
    }
    uint32_t wanted = number < UINT32_MAX ? (uint32_t)number : UINT32_MAX;
    const wv_source_line *use = wv_symbols_find_use(symbols, file, wanted);
    site->line = wv_symbols_find_line(symbols, file, wanted, NULL);
    if (use != NULL && (site->line == NULL || use->use_number < site->line->number)) {
        *site = (wv_site){.address = use->address, .line = use, .is_use = true};
        return WV_OK;
    }
    if (site->line == NULL) {
        return wv_fail(error, WV_ERROR_ARGUMENT, 0, "%.160s has no code from line %" PRIu64 " on",
                       file, number);
    }
    // Two folders may each have a file of this name. One that is named in full needs no choosing.
    const wv_source_line *other = NULL;
    for (const wv_source_line *line = site->line; line != NULL;
         line = wv_symbols_find_line(symbols, file, line->number, line)) {
        if (strcmp(line->file, file) == 0) {
            *site = (wv_site){.address = line->address, .line = line};
            return WV_OK;
        }
        other = strcmp(line->file, site->line->file) != 0 ? line : other;
    }
    if (other != NULL) {
        return wv_fail(error, WV_ERROR_ARGUMENT, 0, "'%.40s' is ambiguous; write %.80s or %.80s",
                       file, site->line->file, other->file);
    }
    site->address = site->line->address;
    return WV_OK;
}

wv_status wv_look_up_name(const wv_symbols *symbols, const char *name, wv_site *site,
                          wv_error *error) {
    *site = (wv_site){0};
    wv_status status = WV_ERROR_INPUT;
    if (symbols != NULL) {
        status = wv_symbols_resolve(symbols, name, &site->symbol, error);
        if (status == WV_OK) {
            site->address = site->symbol->value;
        } else if (status == WV_ERROR_INPUT) {
            status = look_up_line(symbols, name, site, error);
        }
    }
    if (status == WV_ERROR_INPUT) {
        wv_fail(error, status, 0, "'%.80s' is neither an address nor a known symbol%s", name,
                strchr(name, '.') != NULL ? " or source file" : "");
    }
    return status;
}

wv_status wv_find_place(const wv_symbols *symbols, const wv_target *target, const char *text,
                        wv_site *site, wv_error *error) {
    // A name or a path may hold any characters, so the whole text is tried first.
    uint64_t number;
    *site = (wv_site){0};
    if (!wv_parse_number(wv_span_of(text), &number)) {
        wv_status status = wv_look_up_name(symbols, text, site, error);
        if (status != WV_ERROR_INPUT || *text == '\0') {
            return status == WV_OK ? WV_OK : WV_ERROR_INPUT;
        }
    }
    wv_expression *expression;
    wv_status status = wv_expression_parse_place(symbols, text, &expression, site, error);
    if (status != WV_OK) {
        return status;
    }
    int64_t value;
    status = wv_expression_evaluate(expression, target, &value, error);
    wv_expression_destroy(expression);
    if (status == WV_OK && (value < 0 || value > UINT16_MAX)) {
        return wv_fail(error, WV_ERROR_INPUT, 0, "'%.80s' is not an address from 0 to $FFFF", text);
    }
    if (value < site->address || value - site->address > FARTHEST_LABEL) {
        *site = (wv_site){0};
    }
    site->address = (uint16_t)value;
    return status;
}

bool wv_next_site(const wv_symbols *symbols, wv_site *site) {
    const wv_source_line *line = site->line;
    if (line == NULL || line->address != site->address || site->is_use) {
        return false;
    }
    do {
        line = wv_symbols_find_line(symbols, site->line->file, line->number, line);
    } while (line != NULL && strcmp(line->file, site->line->file) != 0);
    if (line != NULL) {
        *site = (wv_site){.address = line->address, .line = line};
    }
    return line != NULL;
}

bool wv_site_is_there(const wv_symbols *symbols, const wv_target *target, const wv_site *site) {
    if (site->line != NULL) {
        return wv_source_line_is_at(symbols, site->line,
                                    wv_symbols_locate(symbols, target, site->line->address));
    }
    return site->symbol == NULL ||
           wv_symbol_is_at(symbols, site->symbol,
                           wv_symbols_locate(symbols, target, site->symbol->value));
}

static wv_text name_by(const wv_symbols *symbols, const wv_symbol *label, uint16_t address) {
    wv_text name;
    snprintf(name.text, sizeof name.text, "$%04X", address);
    if (label == NULL || address - label->value > FARTHEST_LABEL) {
        return name;
    }
    char unique[LONGEST_NAME + 1];
    wv_symbols_unique_name(symbols, label, unique, sizeof unique);
    int offset = address - label->value;
    if (strlen(unique) < LONGEST_NAME) {
        snprintf(name.text, sizeof name.text, "%s%s%.0d", unique, offset > 0 ? "+" : "", offset);
    }
    return name;
}

static const wv_symbol *label_before(const wv_symbols *symbols, const wv_target *target,
                                     uint16_t address) {
    if (symbols == NULL) {
        return NULL;
    }
    return target == NULL
               ? wv_symbols_before(symbols, address)
               : wv_symbols_before_location(symbols, wv_symbols_locate(symbols, target, address));
}

wv_text wv_name_place(const wv_symbols *symbols, const wv_target *target, uint16_t address) {
    return name_by(symbols, label_before(symbols, target, address), address);
}

wv_text wv_name_location(const wv_symbols *symbols, wv_location location) {
    return name_by(symbols, symbols != NULL ? wv_symbols_before_location(symbols, location) : NULL,
                   location.address);
}

wv_text wv_name_data(const wv_symbols *symbols, const wv_target *target, uint16_t address) {
    wv_text name = wv_name_place(symbols, target, address);
    const wv_symbol *exact = symbols != NULL ? wv_symbols_at(symbols, address) : NULL;
    if (exact != NULL && exact->kind == WV_SYMBOL_CONSTANT) {
        snprintf(name.text, sizeof name.text, "$%04X (%.100s)", address, exact->name);
    }
    return name;
}

const wv_source_line *wv_line_at(const wv_symbols *symbols, const wv_target *target,
                                 uint16_t address) {
    if (symbols == NULL) {
        return NULL;
    }
    return target == NULL
               ? wv_symbols_line_at(symbols, address)
               : wv_symbols_line_at_location(symbols, wv_symbols_locate(symbols, target, address));
}

wv_text wv_describe_place(const wv_symbols *symbols, const wv_target *target, uint16_t address) {
    // The boot ROM's own labels and lines mean nothing to the user.
    const wv_symbol *label = label_before(symbols, target, address);
    const wv_source_line *line = wv_line_at(symbols, target, address);
    wv_text name = name_by(symbols, label != NULL && label->is_system ? NULL : label, address);
    bool has_name = name.text[0] != '$';
    wv_text place;
    if (line != NULL && !line->is_system && *line->file != '\0') {
        const char *slash = strlen(line->file) > LONGEST_NAME ? strrchr(line->file, '/') : NULL;
        snprintf(place.text, sizeof place.text, "$%04X (%.110s%s%.100s:%" PRIu32 ")", address,
                 has_name ? name.text : "", has_name ? ", " : "",
                 slash != NULL ? slash + 1 : line->file, line->number);
    } else {
        snprintf(place.text, sizeof place.text, has_name ? "$%04X (%.110s)" : "$%04X", address,
                 name.text);
    }
    return place;
}

wv_text wv_describe_access(const wv_symbols *symbols, const wv_target *target,
                           const wv_access *access) {
    wv_text said;
    snprintf(said.text, sizeof said.text, "%.110s %s $%02X %s %.110s",
             wv_name_place(symbols, target, access->instruction).text,
             access->is_write ? "wrote" : "read", access->value, access->is_write ? "to" : "from",
             wv_name_data(symbols, target, access->address).text);
    return said;
}

wv_instruction wv_disassemble_at(const wv_target *target, uint16_t address) {
    uint8_t bytes[WV_LONGEST_INSTRUCTION];
    wv_target_peek_bytes(target, address, bytes, sizeof bytes);
    return wv_disassemble(bytes, address);
}
