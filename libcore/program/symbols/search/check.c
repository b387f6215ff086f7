// Checks that a listing or a map is of the same build as the program.
#include "program/symbols/search/image.h"

#include <wyvern/disassemble.h>

#include <stdlib.h>
#include <string.h>

// Listings

typedef struct listing_check {
    wv_image *image;
    const wv_draft *listing;
    bool is_agreed[ADDRESS_COUNT]; // some line has the program's byte: a later `org` may patch one
    wv_wanted_byte wanted[ADDRESS_COUNT];
} listing_check;

// Lines whose bytes load one after another.
typedef struct run {
    const wv_draft_line *first, *end;
    size_t size;
    bool has_code;
} run;

static const uint8_t *bytes_of(const wv_draft *listing, const wv_draft_line *line) {
    return WV_ITEMS(listing->bytes, uint8_t) + line->first_byte;
}

static run take_run(listing_check *self, const wv_draft_line *first, const wv_draft_line *end) {
    run taken = {first, first, 0, false};
    do {
        for (size_t i = 0; i < taken.end->source.size; i++) {
            self->wanted[taken.size++] = bytes_of(self->listing, taken.end)[i];
        }
        taken.has_code |= taken.end->source.is_code;
        taken.end++;
    } while (taken.end < end && !taken.end->starts_run &&
             taken.end->source.address == first->source.address + taken.size);
    return taken;
}

// The first line that is not at its own address, or NULL. Data outside the program passes, since a
// source may write its own file header.
static const wv_draft_line *first_difference(const listing_check *self, run lines, bool *touches) {
    const wv_draft_line *different = NULL;
    for (const wv_draft_line *line = lines.first; line < lines.end; line++) {
        for (uint32_t at = line->source.address; at < line->source.address + line->source.size;
             at++) {
            bool is_loaded = self->image->is_loaded[at];
            *touches |= is_loaded;
            if (different == NULL && (is_loaded ? !self->is_agreed[at] : line->source.is_code)) {
                different = line;
            }
        }
    }
    return different;
}

static wv_status check_runs(listing_check *self, bool is_named, wv_error *error) {
    const wv_draft *listing = self->listing;
    const wv_draft_line *first = listing->lines.data;
    const wv_draft_line *end = first + WV_ITEM_COUNT(listing->lines, wv_draft_line);

    // lwasm's raw output has each `org` straight after the last, for the program to copy.
    wv_format format = self->image->program->format;
    bool may_move = is_named || listing->loads_elsewhere || format == WV_FORMAT_RAW ||
                    format == WV_FORMAT_CARTRIDGE || format == WV_FORMAT_DRAGONDOS;
    bool is_anchored = is_named || format == WV_FORMAT_CARTRIDGE; // which may be a system ROM
    for (run lines = {.end = first}; lines.end < end;) {
        lines = take_run(self, lines.end, end);
        wv_pattern pattern = {self->wanted, lines.size};
        bool touches = false;
        const wv_draft_line *different = first_difference(self, lines, &touches);
        uint16_t address;
        if (different == NULL ||
            wv_image_has_at(self->image, pattern, lines.first->source.address)) {
            is_anchored |= touches;
        } else if (may_move && wv_image_search(self->image, pattern, 1, &address) > 0) {
            is_anchored |= listing->loads_elsewhere;
        } else if (touches || !is_named) {
            return wv_fail(error, WV_ERROR_INPUT, different->row,
                           "the listing is of another build: the program does not have this line's "
                           "bytes at $%04X",
                           different->source.address);
        }
    }
    return is_anchored
               ? WV_OK
               : wv_fail(
                     error, WV_ERROR_INPUT, 0,
                     "the listing is of another build: the program loads none of its addresses");
}

wv_status wv_check_listing(wv_image *image, const wv_draft *listing, bool is_named,
                           wv_error *error) {
    if (listing->lines.size == 0) {
        return is_named ? WV_OK : wv_fail(error, WV_ERROR_INPUT, 0, "the listing shows no bytes");
    }
    listing_check *self = calloc(1, sizeof *self);
    if (self == NULL) {
        return WV_ERROR_MEMORY;
    }
    self->image = image;
    self->listing = listing;
    WV_FOR_EACH(const wv_draft_line, line, listing->lines) {
        for (size_t i = 0; i < line->source.size; i++) {
            size_t at = line->source.address + i;
            self->is_agreed[at] |= bytes_of(listing, line)[i] == image->bytes[at];
        }
    }
    wv_status status = check_runs(self, is_named, error);
    free(self);
    return status;
}

// Maps have no bytes, but they have a name for everything that the program calls.

typedef struct map_check {
    const wv_image *image;
    bool is_named[ADDRESS_COUNT], is_seen[ADDRESS_COUNT], is_called[ADDRESS_COUNT];
    uint16_t to_visit[ADDRESS_COUNT];
    size_t waiting, named_calls, unnamed_calls;
    uint16_t first_unnamed;
} map_check;

static wv_instruction decode(const wv_image *image, uint16_t address) {
    uint8_t bytes[WV_LONGEST_INSTRUCTION];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = image->bytes[(uint16_t)(address + i)];
    }
    return wv_disassemble(bytes, address);
}

static void visit(map_check *self, uint16_t address) {
    if (self->image->is_loaded[address] && !self->is_seen[address]) {
        self->is_seen[address] = true;
        self->to_visit[self->waiting++] = address;
    }
}

// A slot of a jump table is often called as table+3.
static void count_call(map_check *self, uint16_t goal) {
    if (!self->image->is_loaded[goal] || self->is_called[goal]) {
        return;
    }
    self->is_called[goal] = true;
    if (self->is_named[goal]) {
        self->named_calls++;
    } else if (decode(self->image, goal).flow != WV_FLOW_JUMP && self->unnamed_calls++ == 0) {
        self->first_unnamed = goal;
    }
}

static void follow_code(map_check *self) {
    visit(self, self->image->program->entry);
    while (self->waiting > 0) {
        uint16_t address = self->to_visit[--self->waiting];
        wv_instruction next = decode(self->image, address);
        if (next.flow != WV_FLOW_NEXT && next.has_target && strchr(next.operand, '[') == NULL) {
            visit(self, next.target);
            if (next.flow == WV_FLOW_CALL) {
                count_call(self, next.target);
            }
        }
        if (next.cycles > 0 && next.flow != WV_FLOW_JUMP && next.flow != WV_FLOW_RETURN) {
            visit(self, (uint16_t)(address + next.size));
        }
    }
}

// A linker writes each section whole, so the program cannot end inside one.
static const wv_draft_section *find_cut_section(const wv_image *image, const wv_draft *map) {
    WV_FOR_EACH(const wv_draft_section, section, map->sections) {
        uint32_t end = section->address + section->size;
        if (section->size > 0 && end <= ADDRESS_COUNT && image->is_loaded[section->address] &&
            !image->is_loaded[end - 1] && !wv_word_is_among(section->name, "bss .bss")) {
            return section;
        }
    }
    return NULL;
}

wv_status wv_check_map(const wv_image *image, const wv_draft *map, wv_error *error) {
    const wv_draft_section *cut =
        image->program->format == WV_FORMAT_DECB ? find_cut_section(image, map) : NULL;
    if (cut != NULL) {
        return wv_fail(error, WV_ERROR_INPUT, 0,
                       "the map is of another build: the program ends inside its section at $%04X",
                       cut->address);
    }
    map_check *self = calloc(1, sizeof *self);
    if (self == NULL) {
        return WV_ERROR_MEMORY;
    }
    self->image = image;
    size_t inside = 0;
    WV_FOR_EACH(const wv_draft_symbol, symbol, map->symbols) {
        self->is_named[symbol->value] = true;
        inside += image->is_loaded[symbol->value];
    }
    follow_code(self);

    // A few names written by hand, or those of a program that unpacks itself, show nothing.
    size_t calls = self->named_calls + self->unnamed_calls;
    bool is_whole = self->named_calls > 0 || self->is_named[image->program->entry];
    is_whole =
        map->kind == WV_DRAFT_EQUATES ? is_whole && inside > calls : is_whole || inside > calls;
    wv_status status = WV_OK;
    if (is_whole && self->unnamed_calls * 3 > calls) {
        status = wv_fail(error, WV_ERROR_INPUT, 0,
                         "the symbols are of another build: of %zu routines that the program "
                         "calls, they lack %zu, such as $%04X",
                         calls, self->unnamed_calls, self->first_unnamed);
    }
    free(self);
    return status;
}

bool wv_is_same_build(const wv_draft *map, const wv_draft *listing) {
    bool has_one = false;
    WV_FOR_EACH(const wv_draft_symbol, label, listing->symbols) {
        const wv_draft_symbol *same = label->kind == WV_SYMBOL_LABEL && !label->is_dropped
                                          ? wv_draft_find(map, label->name, NULL)
                                          : NULL;
        if (same != NULL && same->value != label->value) {
            return false;
        }
        has_one |= same != NULL;
    }
    return has_one;
}
