// The best few drafts among those that have drawn the same number of cells.
#ifndef WV_SPRITE_SEARCH_BEAM_H
#define WV_SPRITE_SEARCH_BEAM_H

#include "sprite/search/estimate.h"

enum { BEAM_WIDTH = 16 };

typedef struct wv_beam_level {
    wv_draft drafts[BEAM_WIDTH]; // by score, and of equals the earliest first
    unsigned count, width;       // how many it has, and may have
} wv_beam_level;

// A draft must score less than this to get in.
static inline int32_t beam_cutoff(const wv_beam_level *level) {
    return level->count < level->width ? INT32_MAX : level->drafts[level->width - 1].score;
}

// Of two drafts that have the same left to do and hold the same, only the better stays.
static inline void beam_enter(wv_beam_level *level, const wv_draft *entrant) {
    if (entrant->score >= beam_cutoff(level)) {
        return;
    }
    wv_draft *drafts = level->drafts;
    unsigned at = 0;
    while (at < level->count &&
           !(drafts[at].todo == entrant->todo && same_holdings(&drafts[at].held, &entrant->held))) {
        at++;
    }
    if (at == level->width) {
        at--;
    } else if (at == level->count) {
        level->count++;
    } else if (drafts[at].score <= entrant->score) {
        return;
    }
    for (; at > 0 && drafts[at - 1].score > entrant->score; at--) {
        drafts[at] = drafts[at - 1];
    }
    drafts[at] = *entrant;
}

#endif
