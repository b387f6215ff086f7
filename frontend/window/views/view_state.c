#include "window/views/view_state.h"

#include "window/draw/theme.h"

#include <stdlib.h>

static const colour SWATCHES[SWATCH_COUNT] = {
    0x5B9DFF, 0xFF9F5A, 0x5CCB8A, 0xF06C8E, 0xB08CFF, 0xEFD35F, 0x4CCFD9,
    0xE58BE0, 0xA9CF54, 0xBF8A66, 0x3F6FC4, 0x2E9180, 0x7C8496, 0x20242F,
};

static void set_shades(colour *palette, size_t index, colour plain) {
    palette[SHADE_PLAIN * SHADE_STEP + index] = plain;
    palette[SHADE_DIM * SHADE_STEP + index] = paint_mix(plain, BACKDROP, 150);
    palette[SHADE_LIT * SHADE_STEP + index] = paint_mix(plain, 0xFFFFFF, 130);
}

void view_state_start(view_state *view, bool is_picture_only) {
    view->is_picture_only = is_picture_only;
    view->shows_bars = view->shows_beam = true;
    view->pointed_routine = WV_NO_ROUTINE;
    view->clicked_action = -1;
    view->table.open_row = WV_NO_ROUTINE;
    view->table.sorted_by = COLUMN_SELF;
    for (size_t i = 0; i < WV_COLOUR_COUNT; i++) {
        set_shades(view->picture.palette, i, wv_colour_rgb((wv_colour)i));
    }
    for (size_t i = 0; i < SWATCH_COUNT; i++) {
        set_shades(view->swatches, i, SWATCHES[i]);
    }
    set_shades(view->swatches, SWATCH_COUNT, CARD); // where there is nothing to show
}

void view_state_free(view_state *view) {
    tally_free(&view->table.totals);
    free(view->table.rows);
    free(view->graph.pixels);
    free(view->raster.marks);
    free(view->problem.text);
}

void show_panel(view_state *view, panel_kind panel) {
    view->panel = panel;
    view->is_picture_only = false;
}

void show_code(view_state *view, uint16_t address) {
    show_panel(view, PANEL_CODE);
    view->code.follows_pc = false;
    view->code.has_mark = view->code.seeks_mark = true;
    view->code.mark = address;
}
