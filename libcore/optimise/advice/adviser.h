// The state of wv_advise, and its parts.
//
// It works in rounds. Each assembles the source as edited so far, analyses that build afresh, and
// makes the best rewrites that do not overlap. When no more are found, the last build is played
// beside the original; if they differ, the first edit to blame is banned and the rounds go on.
#ifndef WV_OPTIMISE_ADVICE_ADVISER_H
#define WV_OPTIMISE_ADVICE_ADVISER_H

#include "optimise/advice/rewrites/rules.h"

#include <wyvern/advice.h>

// What a slot holds after an edit.
typedef struct change {
    int slot, count;
    const statement *now;
} change;

// A proposal in terms of slots, which outlasts its round.
typedef struct edit {
    const kind *kind;
    const void *origin;
    const char *summary, *reason;
    int64_t cycles;
    int bytes;
    int slot; // to point the user at
    LIST(change) changes;
} edit;

typedef struct ban {
    const void *origin;
    const char *reason;
    const struct ban *next;
} ban;

// Code that may not grow: it runs up to a gap in the addresses, or to something that has to stay.
typedef struct region {
    int size; // of its original instructions
    int room; // bytes saved so far
} region;

typedef struct adviser {
    jmp_buf escape;
    wv_pool lasting, round, results;
    wv_advice_options options;
    source source;
    const bool *is_address;
    const rule_book *book;
    bool returns_results;

    wv_assembly *assembly; // of the edits so far; NULL for the original
    wv_assembly *trial;
    code program; // of that build, in the round's pool
    wv_build builds[2];
    wv_symbols *symbols[2]; // of builds that the caller did not open
    wv_buffer scratch;

    LIST(edit) edits;
    const ban **bans;    // by slot
    const char *embargo; // a reason against every edit from now on, or NULL
    LIST(region) regions;

    uint64_t frames;
    bool is_compared, changes_pace, was_held_in_step;
    double old_busy, new_busy;
} adviser;

// rounds.c

// Builds the source with its first `count` edits, and reads that into `program`. False if it does
// not assemble; `trial` then has the errors, if it is they that are to blame.
bool wv_rebuild(adviser *self, size_t count);

void wv_analyse(code *program);
void wv_run_rounds(adviser *self);
void wv_ban(adviser *self, const edit *banned, const char *reason);

// Adds what could not be made, with the reasons, and the hints.
typedef LIST(edit) edit_list;
void wv_collect_rest(adviser *self, edit_list *unsafe, edit_list *hints);

// layout.c: needs the original build, analysed.
void wv_plan_layout(adviser *self, bool keeps_addresses);

// playing.c

wv_status wv_watch_original(adviser *self, wv_error *error);

// Whether the present build plays as the original does. If not, `reason` says what happened.
wv_status wv_play_both(adviser *self, const char **reason, wv_error *error);
void wv_close_machines(adviser *self);

// report.c: the advice, in the pool of results.
void wv_write_advice(adviser *self, wv_advice *advice);

#endif
