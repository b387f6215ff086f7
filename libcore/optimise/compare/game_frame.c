// Finds a place that each build reaches once in a game frame.
//
// The profiler's frames go by time, so two builds of different speeds need not agree on them. An
// instruction is a step of the program's own logic, and both must reach it equally often.
#include "optimise/compare/parts.h"
#include "profile/state.h"

#include <wyvern/feed.h>

#include <stdlib.h>

enum {
    ADDRESSES = 0x10000,
    RAM_VECTORS = 0x100, // the system ROM's jumps to the interrupts' handlers
    RAM_VECTORS_END = 0x112,
    LONGEST_SEARCH = 3000,  // fields
    LONGEST_WAIT_LOOP = 24, // instructions
    LEAST_FRAMES = 3,
    MOST_FRAMES_IN_A_FIELD = 4,
    DEEPEST_LEVEL = 8,
    STAGES = 32, // into which a run is cut, to see when a place is reached
};

typedef struct scout {
    const wv_build *build;
    wv_profile *profile;
    uint64_t fields;
    wv_game_pace pace;
    uint64_t frames;

    // For each address: the stages in which it ran, and its runs as the last stage ended.
    uint8_t *stages;
    uint32_t *earlier_runs;
} scout;

static uint64_t runs_at(const scout *self, uint16_t address) {
    return wv_profile_instruction(self->profile, address).runs;
}

static void end_stage(scout *self) {
    for (size_t at = 0; self->stages != NULL && at < ADDRESSES; at++) {
        uint32_t runs = (uint32_t)(wv_meter_count_at(&self->profile->meter, at) / WV_ONE_RUN);
        self->stages[at] = (uint8_t)(self->stages[at] + (runs != self->earlier_runs[at]));
        self->earlier_runs[at] = runs;
    }
}

static wv_status play(scout *self, const wv_compare_options *options) {
    wv_machine *machine = self->build->machine;
    wv_target *target = wv_machine_target(machine);
    wv_status status = wv_profile_build(self->build, NULL, &self->profile);
    if (status != WV_OK) {
        return status;
    }
    wv_feed feed = {.script = options->input, .first_field = wv_machine_beam(machine).field};
    uint64_t limit = options->fields < LONGEST_SEARCH ? options->fields : LONGEST_SEARCH;
    for (wv_stop stop = WV_STOP_DONE; stop == WV_STOP_DONE && self->fields < limit;
         self->fields++) {
        wv_feed_input(&feed, target);
        stop = wv_run_fields(machine, 1);
        if ((self->fields + 1) % (limit / STAGES + 1) == 0 || stop != WV_STOP_DONE) {
            end_stage(self);
        }
    }
    self->pace = wv_profile_game_pace(self->profile);
    self->frames = self->pace.fields > 0 ? wv_profile_game_frames(self->profile)->count : 0;
    return WV_OK;
}

// Within an eighth.
static bool is_once_a_frame(const scout *self, uint64_t runs) {
    uint64_t slack = self->frames / 8 + 2;
    return runs >= LEAST_FRAMES && runs + slack >= self->frames && runs <= self->frames + slack;
}

// The first instruction past the loop that waits. It runs as often as the program waits there,
// which is once a frame or, with `any_count`, up to once a field.
static bool find_end_of_wait(const scout *self, bool any_count, uint16_t *address) {
    const wv_target *target = wv_machine_target(self->build->machine);
    *address = self->pace.wait;
    for (unsigned i = 0; i < LONGEST_WAIT_LOOP; i++) {
        uint64_t runs = runs_at(self, *address);
        bool is_work = runs > 0 && wv_profile_use_of(self->profile, *address) == WV_TIME_WORK;
        if (is_work && (any_count ? runs <= self->fields + 1 : is_once_a_frame(self, runs))) {
            return true;
        }
        wv_instruction instruction = wv_disassemble_at(target, *address);
        if (instruction.flow == WV_FLOW_RETURN || instruction.flow == WV_FLOW_CALL) {
            break;
        }
        *address = (uint16_t)(*address + instruction.size);
    }
    return false;
}

// A game has several waits, and a faster build may have spent most of its run at another.
static bool are_under_one_label(const scout scouts[2], uint16_t in_old, uint16_t in_new) {
    const wv_symbols *old = scouts[WV_OLD].build->symbols, *new = scouts[WV_NEW].build->symbols;
    const wv_symbol *first = old != NULL ? wv_symbols_before(old, in_old) : NULL;
    const wv_symbol *second = new != NULL ? wv_symbols_before(new, in_new) : NULL;
    const wv_symbol *namesake =
        first != NULL && second != NULL ? wv_symbols_find(new, first->name) : NULL;
    return namesake == NULL || namesake->value == second->value;
}

static bool find_by_waits(const scout scouts[2], wv_site sites[2]) {
    const scout *old = &scouts[WV_OLD], *new = &scouts[WV_NEW];
    uint16_t *in_old = &sites[WV_OLD].address, *in_new = &sites[WV_NEW].address;
    if (old->frames == 0 || new->frames == 0 || !old->pace.has_wait || !new->pace.has_wait) {
        return false;
    }
    if (find_end_of_wait(old, false, in_old) && find_end_of_wait(new, false, in_new)) {
        return true;
    }
    *in_old = old->pace.call_to_wait;
    *in_new = new->pace.call_to_wait;
    return (is_once_a_frame(old, runs_at(old, *in_old)) &&
            is_once_a_frame(new, runs_at(new, *in_new))) ||
           (find_end_of_wait(old, true, in_old) && find_end_of_wait(new, true, in_new));
}

typedef struct candidate {
    wv_site sites[2];
    uint64_t runs; // in the old build
    size_t order;
} candidate;

static int compare_candidates(const void *left, const void *right) {
    const candidate *a = left, *b = right;
    if (a->runs != b->runs) {
        return a->runs < b->runs ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

static void consider(const scout scouts[2], wv_site old, wv_site new, wv_buffer *candidates) {
    const scout *self = &scouts[WV_OLD];
    candidate added = {{old, new}, runs_at(self, old.address), candidates->size};
    bool is_vector = old.address >= RAM_VECTORS && old.address < RAM_VECTORS_END;
    if (!is_vector && self->stages[old.address] >= LEAST_FRAMES &&
        wv_profile_use_of(self->profile, old.address) == WV_TIME_WORK &&
        runs_at(&scouts[WV_NEW], new.address) > 0) {
        wv_buffer_append(candidates, &added, sizeof added);
    }
}

static void list_shared_labels(const scout scouts[2], wv_buffer *candidates) {
    const wv_symbols *old = scouts[WV_OLD].build->symbols, *new = scouts[WV_NEW].build->symbols;
    for (size_t i = 0; old != NULL && new != NULL &&i < wv_symbols_count(old); i++) {
        const wv_symbol *label = wv_symbols_get(old, i), *namesake;
        if (label->kind <= WV_SYMBOL_UNKNOWN && !label->is_system &&
            runs_at(&scouts[WV_OLD], label->value) > 0 &&
            wv_symbols_resolve(new, label->name, &namesake, NULL) == WV_OK) {
            consider(scouts, (wv_site){.address = label->value, .symbol = label},
                     (wv_site){.address = namesake->value, .symbol = namesake}, candidates);
        }
    }
}

// Without labels, code that has not moved is all there is to go by.
static void list_shared_calls(const scout scouts[2], wv_buffer *candidates) {
    const wv_target *old = wv_machine_target(scouts[WV_OLD].build->machine);
    const wv_target *new = wv_machine_target(scouts[WV_NEW].build->machine);
    for (uint32_t at = 0; at <= UINT16_MAX; at++) {
        wv_site site = {.address = (uint16_t)at};
        if (runs_at(&scouts[WV_OLD], site.address) > 0 &&
            wv_target_locate(old, site.address).memory != WV_MEMORY_SYSTEM_ROM &&
            wv_disassemble_at(old, site.address).flow != WV_FLOW_NEXT &&
            wv_target_peek(old, site.address) == wv_target_peek(new, site.address)) {
            consider(scouts, site, site, candidates);
        }
    }
}

typedef struct standing {
    bool is_served; // an interrupt has led to it
    uint8_t level;  // 1 more than the fewest calls that have led to it, or 0
} standing;

// For each routine's first address. The caller frees them.
static standing *find_standings(wv_profile *profile) {
    wv_report *report;
    if (wv_profile_report(profile, WV_NO_ROUTINE, &report) != WV_OK) {
        return NULL;
    }
    standing *all = calloc(ADDRESSES, sizeof *all);
    bool in_interrupt = false;
    for (size_t i = 0; all != NULL && i < report->tree_size; i++) {
        const wv_routine *routine = &report->routines[report->tree[i].routine];
        size_t depth = report->tree[i].depth;
        if (depth == 0) {
            in_interrupt = routine->id >= WV_ROUTINE_IRQ && routine->id <= WV_ROUTINE_NMI;
        }
        standing *own = &all[routine->first];
        uint8_t level = depth < DEEPEST_LEVEL ? (uint8_t)(depth + 1) : DEEPEST_LEVEL;
        own->is_served |= in_interrupt && depth > 0;
        own->level = own->level == 0 || level < own->level ? level : own->level;
    }
    wv_report_destroy(report);
    return all;
}

// An interrupt's handler goes by the clock, so it is the frame only if nothing else is. A place
// that is reached many times in a field is most likely an inner loop, so there the rarest wins.
static uint64_t rate(const scout *old, const candidate *place, size_t equals,
                     const standing *standings) {
    uint16_t address = place->sites[WV_OLD].address;
    wv_routine_id routine = wv_profile_routine_at(old->profile, address);
    uint64_t often = old->fields / 16 + 1, stages = old->stages[address];
    standing own = standings[wv_profile_location(old->profile, routine).address];
    uint64_t level = own.level > 0 ? own.level : DEEPEST_LEVEL;
    uint64_t score = equals * (place->runs < often ? place->runs : often) * stages * stages;
    score = place->runs > MOST_FRAMES_IN_A_FIELD * old->fields
                ? (stages << 32) + UINT32_MAX / place->runs
                : (score << 2 * (DEEPEST_LEVEL - level)) + ((uint64_t)1 << 49);
    score += (uint64_t)is_once_a_frame(old, place->runs) << 50;
    return score + ((uint64_t)!own.is_served << 51);
}

// Where the waits do not tell, the main loop is known by the many places that run equally often,
// and all through the run, in a routine that few calls lead to.
static wv_status find_by_counts(const scout scouts[2], wv_site sites[2], bool *found) {
    wv_buffer list = {0};
    list_shared_labels(scouts, &list);
    if (list.size == 0) {
        list_shared_calls(scouts, &list);
    }
    const candidate *all = list.data;
    size_t count = list.size / sizeof *all;
    if (count > 0) {
        qsort(list.data, count, sizeof *all, compare_candidates);
    }
    standing *standings = find_standings(scouts[WV_OLD].profile);
    uint64_t best = 0;
    for (size_t first = 0, end = 0; standings != NULL && first < count; first++) {
        // The run may have ended in the middle of a frame.
        while (end < count && all[end].runs <= all[first].runs + 1) {
            end++;
        }
        uint64_t score = rate(&scouts[WV_OLD], &all[first], end - first, standings);
        if (score > best) {
            best = score;
            sites[WV_OLD] = all[first].sites[WV_OLD];
            sites[WV_NEW] = all[first].sites[WV_NEW];
        }
    }
    *found = best > 0;
    wv_status status = list.failed || standings == NULL ? WV_ERROR_MEMORY : WV_OK;
    free(list.data);
    free(standings);
    return status;
}

wv_status wv_find_game_frame(const wv_build builds[2], const wv_compare_options *options,
                             wv_site sites[2], bool *found) {
    scout scouts[2] = {{.build = &builds[WV_OLD]}, {.build = &builds[WV_NEW]}};
    sites[WV_OLD] = sites[WV_NEW] = (wv_site){0};
    scout *old = &scouts[WV_OLD];
    old->stages = calloc(ADDRESSES, sizeof *old->stages);
    old->earlier_runs = calloc(ADDRESSES, sizeof *old->earlier_runs);
    wv_status status =
        old->stages != NULL && old->earlier_runs != NULL ? play(old, options) : WV_ERROR_MEMORY;
    status = status == WV_OK ? play(&scouts[WV_NEW], options) : status;
    *found = status == WV_OK && find_by_waits(scouts, sites) &&
             are_under_one_label(scouts, sites[WV_OLD].address, sites[WV_NEW].address);
    if (status == WV_OK && !*found) {
        status = find_by_counts(scouts, sites, found);
    }
    free(old->stages);
    free(old->earlier_runs);
    wv_profile_destroy(old->profile);
    wv_profile_destroy(scouts[WV_NEW].profile);
    return status;
}
