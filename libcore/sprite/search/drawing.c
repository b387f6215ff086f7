#include "sprite/search/drawing.h"

#include <stdlib.h>
#include <string.h>

bool wv_drawing_open(wv_drawing *drawing, const wv_frame *frame, unsigned shift) {
    unsigned columns = wv_frame_columns(frame, shift);
    unsigned span = frame->height * ROW_BYTES + UINT8_MAX;
    *drawing = (wv_drawing){
        .cells = calloc(frame->height, columns * sizeof *drawing->cells),
        .span = (int)span,
        .cells_before = calloc(span, sizeof *drawing->cells_before),
        .spared = wv_frame_is_small(frame) ? SET_Y : 0,
    };
    if (drawing->cells == NULL || drawing->cells_before == NULL) {
        return false;
    }
    for (unsigned offset = 0; offset < span; offset++) {
        drawing->cells_before[offset] = (uint16_t)drawing->count;
        if (offset / ROW_BYTES < frame->height && offset % ROW_BYTES < columns) {
            wv_cell cell = wv_frame_cell(frame, shift, offset / ROW_BYTES, offset % ROW_BYTES);
            if (cell.keep != UINT8_MAX) {
                drawing->cells[drawing->count++] = cell;
            }
        }
    }
    return true;
}

void wv_drawing_close(wv_drawing *drawing) {
    free(drawing->cells);
    free(drawing->cells_before);
}

static unsigned band_size(const wv_drawing *drawing, unsigned first) {
    if (drawing->count - first <= MAX_BAND_CELLS) {
        return drawing->count - first;
    }
    int row = drawing->cells[first + MAX_BAND_CELLS].offset / ROW_BYTES;
    return cells_before(drawing, row * ROW_BYTES) - first;
}

static void index_cell(wv_band *band, unsigned at, cell_set bit) {
    wv_cell cell = band->cells[at];
    band->all |= bit;
    if (band->first + at + 1 < band->drawing->count && is_joined(&band->cells[at])) {
        band->joined |= bit;
    }
    if (cell.keep == 0) {
        band->solid |= bit;
        band->with_value[cell.value] |= bit;
    }
    for (unsigned constant = 0; constant <= UINT8_MAX; constant++) {
        band->suited[constant] |= suits(cell, constant) ? bit : 0;
    }
}

void wv_band_init(wv_band *band, const wv_drawing *drawing, unsigned first) {
    memset(band, 0, sizeof *band);
    band->drawing = drawing;
    band->cells = drawing->cells + first;
    band->first = first;
    band->count = band_size(drawing, first);
    unsigned in_view = band->count + MAX_BAND_CELLS / 2;
    for (unsigned at = 0; first + at < drawing->count && at < in_view; at++) {
        index_cell(band, at, at < band->count ? cell_range(at, 1) : LATER_CELLS);
    }
    for (cell_set pairs = pairs_in(band, band->solid & ~LATER_CELLS); pairs != 0;
         pairs &= pairs - 1) {
        unsigned at = lowest_cell(pairs);
        cell_set starts = word_starts(band, word_at(&band->cells[at]));
        cell_set overlapping = cell_range(at, 2) | cell_range(at, 1) >> 1;
        band->repeats[at] = (starts & ~overlapping) != 0 ? starts : 0;
    }
}
