// A beam search. Drafts that have drawn the same number of cells compete on their cycles so far
// plus an estimate for the rest, and only the best few are taken a step further. Several narrow
// passes, each with slightly different estimates, find cheaper code than one wide pass.
#include "sprite/search/search.h"

#include "sprite/search/choices.h"
#include "sprite/search/tighten.h"

#include <stdlib.h>

enum {
    PASSES = 8,
    PASSES_FOR_MANY_BANDS = 3,
    NO_LINK = -1,
};

typedef struct search {
    wv_effort effort;
    wv_drawing drawing;
    wv_estimator guide;
    wv_beam_level best;                       // at the end of the last band
    wv_beam_level levels[MAX_BAND_CELLS + 1]; // by how much of the band is drawn
    wv_buffer trails;                         // every step that was taken further
} search;

// Enters the drafts of `from` in `to`, scored afresh for what is left.
static void carry(const search *self, const wv_beam_level *from, cell_set todo, wv_beam_level *to) {
    for (unsigned i = 0; i < from->count; i++) {
        wv_draft draft = from->drafts[i];
        draft.todo = todo;
        draft.writes = 0;
        wv_estimate_travel(&self->guide, &draft);
        wv_estimate_score(&self->guide, &draft);
        beam_enter(to, &draft);
    }
}

// Stores the draft's last step, to make way for another.
static void record(search *self, wv_draft *draft) {
    int32_t link = (int32_t)(self->trails.size / sizeof draft->last);
    wv_buffer_append(&self->trails, &draft->last, sizeof draft->last);
    draft->last = (wv_trail){.link = link};
}

static void search_band(search *self, unsigned passes) {
    const wv_band *band = &self->guide.band;
    wv_beam_level starts = self->best;
    self->best.count = 0;
    for (unsigned pass = 0; pass < passes; pass++) {
        wv_estimator_shake(&self->guide);
        for (unsigned drawn = 0; drawn <= band->count; drawn++) {
            self->levels[drawn].count = 0;
            self->levels[drawn].width = self->best.width;
        }
        carry(self, &starts, band->all, &self->levels[0]);
        for (wv_beam_level *level = self->levels; level < self->levels + band->count; level++) {
            for (unsigned i = 0; i < level->count; i++) {
                record(self, &level->drafts[i]);
                wv_sprite_extend(&self->guide, &level->drafts[i], level);
            }
        }
        carry(self, &self->levels[band->count], band->all & LATER_CELLS, &self->best);
    }
}

static void search_drawing(search *self) {
    wv_band *band = &self->guide.band;
    beam_enter(&self->best, &(wv_draft){.held.pointers = SET_U, .last.link = NO_LINK});
    for (unsigned first = 0; first < self->drawing.count; first += band->count) {
        wv_band_init(band, &self->drawing, first);
        wv_estimator_enter_band(&self->guide);
        unsigned passes = band->count == self->drawing.count ? PASSES : PASSES_FOR_MANY_BANDS;
        search_band(self, self->effort == EFFORT_QUICK ? 1 : passes);
    }
    record(self, &self->best.drafts[0]);
}

static void write_code(search *self, wv_buffer *code) {
    // The links are turned round to lead forwards, from the step after the empty start.
    wv_trail *trails = self->trails.data;
    int32_t next = NO_LINK;
    for (int32_t at = self->best.drafts[0].last.link; trails[at].link != NO_LINK;) {
        int32_t previous = trails[at].link;
        trails[at].link = next;
        next = at;
        at = previous;
    }
    holdings held = {.pointers = SET_U};
    coder out = {self->guide.timings, &held, code, 0};
    for (; next != NO_LINK; next = trails[next].link) {
        make_move(&out, trails[next].move);
        make_write(&out, trails[next].write, self->drawing.cells);
    }
    emit(&out, OP_RETURN, REG_A, 0, 0);
    size_t size = sizeof(wv_sprite_instruction);
    code->size = wv_sprite_tighten(code->data, code->size / size) * size;
}

bool wv_sprite_search(const wv_frame *frame, unsigned shift, wv_effort effort,
                      const wv_sprite_timings *timings, wv_buffer *code) {
    search *self = calloc(1, sizeof *self);
    if (self == NULL) {
        return false;
    }
    self->effort = effort;
    self->best.width = effort == EFFORT_QUICK ? 1 : BEAM_WIDTH;
    bool found = wv_drawing_open(&self->drawing, frame, shift) &&
                 wv_estimator_open(&self->guide, &self->drawing, timings);
    if (found) {
        search_drawing(self);
        found = !self->trails.failed;
    }
    if (found) {
        write_code(self, code);
    }
    wv_drawing_close(&self->drawing);
    free(self->guide.onward);
    free(self->trails.data);
    free(self);
    return found && !code->failed;
}
