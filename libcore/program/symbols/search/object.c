// Takes symbols from lwasm's object files, for a program that was linked without a map. A section
// is placed by looking for its bytes. What the linker wrote into those then gives away the other
// sections, and the routines of libraries.
//
// After "LWOBJ16" and a NUL, each section has its name, flags, symbols, exports, references, length
// and bytes. A NUL ends each name and each list, and the file.
#include "program/symbols/search/image.h"

#include <stdlib.h>
#include <string.h>

enum {
    FLAG_BSS = 1,
    FLAG_CONSTANT = 2,
    TERM_NUMBER = 1,
    TERM_IMPORT = 2,
    TERM_LOCAL = 3,
    TERM_OPERATOR = 4,
    TERM_SECTION_BASE = 5,
    TERM_ONE_BYTE = 0xFF,
    OPERATOR_PLUS = 1,
    OPERATOR_MINUS = 2,
    OPERATOR_TIMES = 3,
    OPERATOR_NEGATE = 12,
    MOST_TERMS = 16,
    MOST_SECTIONS = 256,
    FEWEST_TELLING_BYTES = 6,
};

typedef struct cursor {
    const uint8_t *at, *end;
    bool failed;
} cursor;

typedef struct section_body {
    cursor references;
    const uint8_t *bytes; // NULL if it only reserves space
} section_body;

typedef struct object {
    wv_draft contents; // the values of its symbols count from their sections
    section_body bodies[MOST_SECTIONS];
    wv_wanted_byte wanted[ADDRESS_COUNT];
} object;

// `number`, plus `factor` times the address of one section or import.
typedef struct sum {
    wv_span import;
    wv_reference section;
    uint32_t number, factor;
    bool is_too_hard;
} sum;

typedef struct reference {
    sum value;
    uint16_t offset;
    size_t size;
} reference;

static uint8_t take_byte(cursor *self) {
    self->failed |= self->at == self->end;
    return self->failed ? 0 : *self->at++;
}

static uint16_t take_word(cursor *self) {
    uint8_t high = take_byte(self);
    return (uint16_t)(high << 8 | take_byte(self));
}

static wv_span take_name(cursor *self) {
    wv_span name = {(const char *)self->at, (const char *)self->at};
    while (take_byte(self) != 0) {
        name.end++;
    }
    return name;
}

static wv_draft_section *section_at(const object *self, wv_reference which) {
    return &WV_ITEMS(self->contents.sections, wv_draft_section)[which - 1];
}

static sum address_in(const object *self, wv_reference which, uint16_t offset) {
    if (which == 0 || section_at(self, which)->is_placed) {
        return (sum){.number = offset + (which != 0 ? section_at(self, which)->address : 0U)};
    }
    return (sum){.number = offset, .factor = 1, .section = which};
}

static sum operate(uint8_t operation, sum left, sum right) {
    sum result = left.factor != 0 ? left : right;
    result.is_too_hard = left.is_too_hard || right.is_too_hard ||
                         (left.factor != 0 && right.factor != 0) || operation < OPERATOR_PLUS ||
                         operation > OPERATOR_TIMES;
    uint32_t sign = operation == OPERATOR_MINUS ? UINT32_MAX : 1;
    if (operation == OPERATOR_TIMES) {
        result.number = left.number * right.number;
        result.factor = left.factor * right.number + right.factor * left.number;
    } else {
        result.number = left.number + sign * right.number;
        result.factor = left.factor + sign * right.factor;
    }
    return result;
}

// Reads an expression in reverse Polish order, and where it goes. Returns false after the last.
static bool take_reference(const object *self, cursor *from, wv_reference section,
                           reference *taken) {
    sum stack[MOST_TERMS];
    size_t depth = 0;
    uint8_t term = take_byte(from);
    bool exists = term != 0;
    taken->size = 2;
    for (; term != 0 && !from->failed; term = take_byte(from)) {
        sum next = {0};
        if (term == TERM_ONE_BYTE) {
            taken->size = take_byte(from) & 1 ? 1 : 2;
            continue;
        }
        if (term == TERM_NUMBER) {
            next.number = take_word(from);
        } else if (term == TERM_IMPORT) {
            next = (sum){.factor = 1, .import = take_name(from)};
        } else if (term == TERM_LOCAL) {
            const wv_draft_symbol *symbol = wv_draft_find(&self->contents, take_name(from), NULL);
            next = symbol != NULL ? address_in(self, symbol->section, symbol->value)
                                  : (sum){.is_too_hard = true};
        } else if (term == TERM_SECTION_BASE) {
            next = address_in(self, section, 0);
        } else if (term == TERM_OPERATOR && depth > 0) {
            uint8_t operation = take_byte(from);
            sum right = stack[--depth];
            bool is_unary = operation >= OPERATOR_NEGATE || depth == 0;
            sum left = is_unary ? (sum){0} : stack[--depth];
            next = operate(operation == OPERATOR_NEGATE ? OPERATOR_MINUS : operation, left, right);
        } else {
            from->failed = true;
        }
        from->failed |= depth == MOST_TERMS;
        if (!from->failed) {
            stack[depth++] = next;
        }
    }
    taken->value = depth == 1 ? stack[0] : (sum){.is_too_hard = true};
    taken->offset = exists ? take_word(from) : 0;
    return exists && !from->failed;
}

static void read_section(object *self, cursor *from, wv_span name, wv_span module) {
    wv_draft_section section = {.name = name, .module = module};
    wv_buffer_append(&self->contents.sections, &section, sizeof section);
    wv_reference which = (wv_reference)WV_ITEM_COUNT(self->contents.sections, wv_draft_section);
    if (self->contents.sections.failed || which > MOST_SECTIONS) {
        from->failed = true;
        return;
    }
    unsigned flags = 0;
    for (uint8_t flag; (flag = take_byte(from)) != 0;) {
        flags |= flag;
    }
    bool is_constant = (flags & FLAG_CONSTANT) != 0;
    while (!wv_span_is_empty(name = take_name(from))) {
        wv_draft_add_symbol(
            &self->contents,
            (wv_draft_symbol){.name = name,
                              .module = module,
                              .value = take_word(from),
                              .kind = is_constant ? WV_SYMBOL_CONSTANT : WV_SYMBOL_UNKNOWN,
                              .section = is_constant ? 0 : which});
    }
    while (!wv_span_is_empty(take_name(from))) {
        take_word(from); // the exports are among the symbols
    }
    section_body *body = &self->bodies[which - 1];
    body->references = *from;
    for (reference unused; take_reference(self, from, which, &unused);) {
    }
    uint32_t size = section_at(self, which)->size = take_word(from);
    if (flags == 0 && !from->failed) {
        from->failed = size > (size_t)(from->end - from->at);
        body->bytes = from->at;
        from->at += from->failed ? 0 : size;
    }
}

static wv_pattern pattern_of(object *self, wv_reference which, size_t *known) {
    const section_body *body = &self->bodies[which - 1];
    size_t size = body->bytes != NULL ? section_at(self, which)->size : 0;
    for (size_t i = 0; i < size; i++) {
        self->wanted[i] = body->bytes[i];
    }
    *known = size;
    cursor from = body->references;
    for (reference each; take_reference(self, &from, which, &each);) {
        for (size_t at = each.offset; at < each.offset + each.size && at < size; at++) {
            *known -= self->wanted[at] != WV_ANY_BYTE;
            self->wanted[at] = WV_ANY_BYTE;
        }
    }
    return (wv_pattern){self->wanted, size};
}

// Every section must be in the program, and one of them in just one place.
static bool place_by_bytes(object *self, wv_image *image) {
    bool any = false;
    for (wv_reference which = 1; which <= WV_ITEM_COUNT(self->contents.sections, wv_draft_section);
         which++) {
        wv_draft_section *section = section_at(self, which);
        size_t known;
        wv_pattern pattern = pattern_of(self, which, &known);
        size_t count = known > 0 ? wv_image_search(image, pattern, 2, &section->address) : 2;
        if (count == 0) {
            return false;
        }
        section->is_placed = count == 1 && known >= FEWEST_TELLING_BYTES;
        any |= section->is_placed;
    }
    return any;
}

static void follow_references(object *self, wv_reference which, const wv_image *image,
                              wv_draft *map) {
    const wv_draft_section *section = section_at(self, which);
    cursor from = self->bodies[which - 1].references;
    for (reference each; section->is_placed && take_reference(self, &from, which, &each);) {
        uint32_t at = section->address + (uint32_t)each.offset;
        if (each.size != 2 || each.value.is_too_hard || (uint16_t)each.value.factor != 1 ||
            at + 1 >= ADDRESS_COUNT || !image->is_loaded[at]) {
            continue;
        }
        uint16_t address = (uint16_t)((uint32_t)(image->bytes[at] << 8 | image->bytes[at + 1]) -
                                      each.value.number);
        if (each.value.section != 0) {
            section_at(self, each.value.section)->address = address;
            section_at(self, each.value.section)->is_placed = true;
        } else if (wv_draft_find(map, each.value.import, NULL) == NULL) {
            wv_draft_add_symbol(map, (wv_draft_symbol){.name = each.value.import,
                                                       .value = address,
                                                       .kind = WV_SYMBOL_UNKNOWN,
                                                       .is_doubtful = true});
        }
    }
}

static void add_to_map(const object *self, wv_draft *map) {
    wv_reference first_section = (wv_reference)WV_ITEM_COUNT(map->sections, wv_draft_section);
    wv_buffer_append(&map->sections, self->contents.sections.data, self->contents.sections.size);
    WV_FOR_EACH(const wv_draft_symbol, own, self->contents.symbols) {
        sum address = address_in(self, own->section, own->value);
        if (address.factor != 0 || *own->name.start == '\2') {
            continue;
        }
        // A local label has \1 and a number after its name.
        wv_draft_symbol symbol = *own;
        wv_span context = own->name;
        symbol.name = wv_take_until(&context, '\1');
        symbol.kind = wv_span_is_empty(context) ? own->kind : WV_SYMBOL_LOCAL;
        symbol.value = (uint16_t)address.number;
        symbol.section = own->section != 0 ? first_section + own->section : 0;
        wv_draft_symbol *imported = wv_draft_find(map, symbol.name, NULL);
        if (imported != NULL && imported->is_doubtful && imported->value == symbol.value) {
            imported->is_dropped = true;
        }
        wv_draft_add_symbol(map, symbol);
    }
}

bool wv_find_object(const uint8_t *bytes, size_t size, wv_span module, wv_image *image,
                    wv_draft *map) {
    static const char signature[] = WV_OBJECT_SIGNATURE;
    if (size < sizeof signature || memcmp(bytes, signature, sizeof signature) != 0) {
        return false;
    }
    object *self = calloc(1, sizeof *self);
    if (self == NULL || wv_draft_create(&self->contents, WV_DRAFT_MAP) != WV_OK) {
        map->failed = true;
        free(self);
        return false;
    }
    cursor from = {bytes + sizeof signature, bytes + size, false};
    for (wv_span name; !wv_span_is_empty(name = take_name(&from)) && !from.failed;) {
        read_section(self, &from, name, module);
    }
    map->failed |= wv_draft_status(&self->contents) != WV_OK;
    bool is_there = !from.failed && !map->failed && place_by_bytes(self, image);

    // A section that the first round places, such as a table of pointers, may place others.
    wv_reference count = (wv_reference)WV_ITEM_COUNT(self->contents.sections, wv_draft_section);
    for (wv_reference i = 0; is_there && i < 2 * count; i++) {
        follow_references(self, i % count + 1, image, map);
    }
    if (is_there) {
        add_to_map(self, map);
    }
    wv_draft_free(&self->contents);
    free(self);
    return is_there;
}
