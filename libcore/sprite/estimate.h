// What the rest of a routine is likely to cost, so that half-finished ones can be compared.
// Estimates are in sixteenths of a cycle. They only steer the search: any code that it finds is
// right, and its cycles are counted from its instructions.
#ifndef WV_SPRITE_ESTIMATE_H
#define WV_SPRITE_ESTIMATE_H

#include "sprite/steps.h"

#ifdef TUNE
extern int P[32];
#else
static const int P[32] = {16, 24, 8, 16, 16, 8, 12, 0, 40, 32, 0, 0, 0, 64, 24, 16, 0, 48, 40};
#endif

enum {
    CYCLE = 16,
    MAX_BAND_CELLS = 62,
    MAX_PUSH = 6,
};

// A bit for each cell of a band. The top two stand for all that later bands draw.
typedef uint64_t cell_set;
#define LATER_CELLS (UINT64_C(3) << MAX_BAND_CELLS)

// A frame at one shift.
typedef struct wv_drawing {
    const wv_sprite_timings *timings;
    wv_cell *cells; // those that are not wholly clear, in order of offset
    unsigned count;
    int span;               // the positions that a pointer may take are below this
    uint16_t *cells_before; // by position
    int32_t (*travel)[2];   // to reach what lies beyond a position, from Y or U and from X
} wv_drawing;

// Whole rows of a drawing. The search finishes one band before it starts on the next.
typedef struct wv_band {
    const wv_drawing *drawing;
    const wv_cell *cells;
    unsigned first, count;
    cell_set all;
    cell_set solid;
    cell_set joined;                  // the next cell is the next byte of the row
    cell_set with_value[256];         // solid cells
    cell_set suited[256];             // cells that an accumulator with this value suits
    cell_set repeats[MAX_BAND_CELLS]; // where a word that recurs also starts
    int32_t run[MAX_BAND_CELLS + 1][ROW_BYTES + 1]; // to draw neighbours, by first and count
} wv_band;

// False if memory ran out. Either way, the caller closes it.
bool wv_drawing_open(wv_drawing *drawing, const wv_frame *frame, unsigned shift,
                     const wv_sprite_timings *timings);
void wv_drawing_close(wv_drawing *drawing);

// The band that starts at cell `first`.
void wv_band_init(wv_band *band, const wv_drawing *drawing, unsigned first);

static inline cell_set cell_range(unsigned first, unsigned count) {
    return ((UINT64_C(1) << count) - 1) << first;
}

static inline int count_cells(cell_set set) {
    set -= set >> 1 & 0x5555555555555555U;
    set = (set & 0x3333333333333333U) + (set >> 2 & 0x3333333333333333U);
    return (int)(((set + (set >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}

static inline unsigned lowest_cell(cell_set set) {
#ifdef __GNUC__
    return (unsigned)__builtin_ctzll(set);
#else
    return (unsigned)count_cells(~set & (set - 1));
#endif
}

// The cells of `set` whose next neighbour is in it too.
static inline cell_set pairs_in(const wv_band *band, cell_set set) {
    return set & set >> 1 & band->joined;
}

static inline cell_set word_starts(const wv_band *band, unsigned word) {
    return band->with_value[word >> 8] & band->with_value[word & UINT8_MAX] >> 1 & band->joined;
}

// How many of the band's cells lie before a position.
static inline unsigned band_cells_before(const wv_band *band, int position) {
    const wv_drawing *drawing = band->drawing;
    unsigned before = position < 0               ? 0
                      : position < drawing->span ? drawing->cells_before[position]
                                                 : drawing->count;
    before = before > band->first ? before - band->first : 0;
    return before < band->count ? before : band->count;
}

// The cells that a pointer reaches with 8-bit offsets.
static inline cell_set cells_near(const wv_band *band, int position) {
    return cell_range(0, band_cells_before(band, position + INT8_MAX + 2)) &
           ~cell_range(0, band_cells_before(band, position + INT8_MIN));
}

#endif
