// Checks that a listing is of the same build as the program.
#include "program/symbols/search/image.h"

#include <stdlib.h>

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
        for (size_t i = 0; i < taken.end->size; i++) {
            self->wanted[taken.size++] = bytes_of(self->listing, taken.end)[i];
        }
        taken.has_code |= taken.end->is_code;
        taken.end++;
    } while (taken.end < end && !taken.end->starts_run &&
             taken.end->address == first->address + taken.size);
    return taken;
}

// The first line that is not at its own address, or NULL. Data outside the program passes, since a
// source may write its own file header.
static const wv_draft_line *first_difference(const listing_check *self, run lines, bool *touches) {
    const wv_draft_line *different = NULL;
    for (const wv_draft_line *line = lines.first; line < lines.end; line++) {
        for (uint32_t at = line->address; at < line->address + line->size; at++) {
            bool is_loaded = self->image->is_loaded[at];
            *touches |= is_loaded;
            bool must_load = line->is_code && !self->image->may_be_part;
            if (different == NULL && (is_loaded ? !self->is_agreed[at] : must_load)) {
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
        if (different == NULL || wv_image_has_at(self->image, pattern, lines.first->address)) {
            is_anchored |= touches;
        } else if (may_move && wv_image_search(self->image, pattern, 1, &address) > 0) {
            is_anchored |= listing->loads_elsewhere;
        } else if (touches || !is_named) {
            return wv_fail(error, WV_ERROR_INPUT, different->row,
                           "the listing is of another build: the program does not have this line's "
                           "bytes at $%04X",
                           different->address);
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
        for (size_t i = 0; i < line->size; i++) {
            size_t at = line->address + i;
            self->is_agreed[at] |= bytes_of(listing, line)[i] == image->bytes[at];
        }
    }
    wv_status status = check_runs(self, is_named, error);
    free(self);
    return status;
}

size_t wv_count_code_in_place(const wv_image *image, const wv_draft *listing) {
    size_t count = 0;
    WV_FOR_EACH(const wv_draft_line, line, listing->lines) {
        for (size_t i = 0; line->is_code && i < line->size; i++, count++) {
            size_t at = line->address + i;
            if (!image->is_loaded[at] || image->bytes[at] != bytes_of(listing, line)[i]) {
                return 0;
            }
        }
    }
    return count;
}
