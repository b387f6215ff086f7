// What one routine has to draw, indexed for the search.
#ifndef WV_SPRITE_SEARCH_DRAWING_H
#define WV_SPRITE_SEARCH_DRAWING_H

#include "sprite/search/steps.h"
#include "support/bits.h"

enum { MAX_BAND_CELLS = 62 };

// A bit for each cell of a band. The top two stand for the cells that follow the band.
typedef uint64_t cell_set;
#define LATER_CELLS (UINT64_C(3) << MAX_BAND_CELLS)

// A frame at one shift.
typedef struct wv_drawing {
    wv_cell *cells; // those that are not wholly clear, in order of offset
    unsigned count;
    int span;               // every position that a pointer may take is below this
    uint16_t *cells_before; // by position
    uint8_t spared;         // the set of registers that the routine must keep
} wv_drawing;

// Whole rows of a drawing. The search finishes one band before it starts on the next, so its time
// grows only in step with the sprite's area. A 12x12 or 16x12 sprite is a single band.
typedef struct wv_band {
    const wv_drawing *drawing;
    const wv_cell *cells;
    unsigned first, count;
    cell_set all;
    cell_set solid;
    cell_set joined;                    // the next cell is the next byte of the row
    cell_set with_value[UINT8_MAX + 1]; // solid cells
    cell_set suited[UINT8_MAX + 1];     // by the constant in an accumulator
    cell_set repeats[MAX_BAND_CELLS];   // for a solid pair that recurs: wherever it starts
} wv_band;

// False if memory ran out. Either way, the caller closes it.
bool wv_drawing_open(wv_drawing *drawing, const wv_frame *frame, unsigned shift);
void wv_drawing_close(wv_drawing *drawing);

// The band that starts at cell `first`.
void wv_band_init(wv_band *band, const wv_drawing *drawing, unsigned first);

static inline bool is_joined(const wv_cell *cell) {
    return cell[1].offset == cell[0].offset + 1 && cell[1].offset % ROW_BYTES != 0;
}

static inline unsigned cells_before(const wv_drawing *drawing, int position) {
    return position < 0               ? 0
           : position < drawing->span ? drawing->cells_before[position]
                                      : drawing->count;
}

static inline cell_set cell_range(unsigned first, unsigned count) {
    return ((UINT64_C(1) << count) - 1) << first;
}

static inline bool has_cell(cell_set set, unsigned cell) {
    return (set >> cell & 1) != 0;
}

// The set must not be empty.
static inline unsigned lowest_cell(cell_set set) {
    return (unsigned)wv_first_bit(set, 1);
}

// The cells of `set` whose next neighbour is in it too.
static inline cell_set pairs_in(const wv_band *band, cell_set set) {
    return set & set >> 1 & band->joined;
}

static inline cell_set word_starts(const wv_band *band, unsigned word) {
    return band->with_value[word >> 8] & band->with_value[word & UINT8_MAX] >> 1 & band->joined;
}

// The band's cells that lie before a position.
static inline cell_set band_before(const wv_band *band, int position) {
    unsigned before = cells_before(band->drawing, position);
    before = before > band->first ? before - band->first : 0;
    return cell_range(0, before < band->count ? before : band->count);
}

#endif
