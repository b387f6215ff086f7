// Only when a field is over is it known which memory it showed. So writes and calls are logged as
// they happen, and replayed then.
#include "support/scalar_options.h"

#include "profile/state.h"

#include <wyvern/tears.h>
#include <wyvern/video.h>

#include <stdlib.h>
#include <string.h>

enum {
    NO_ROW = UINT8_MAX,
    LONGEST_ROW = 32,                       // bytes
    LONGEST_STEP = 32 * WV_TICKS_PER_CYCLE, // of those that the CPU logs itself
    TRANSLATED = 0x20000,                   // in the subject of a write that is a place in RAM
};

typedef enum event_kind { CALL_BEGINS, JUMP_BEGINS, ENTRY_ENDS } event_kind;

// An entry's event has no size, its routine for a subject, and its kind for an instruction.
typedef wv_logged_write event;

// The fields in which some writes first showed.
typedef struct showing {
    bool any;
    uint8_t first_top, later_top; // the highest rows among those of the first field, and the rest
    uint64_t first, last;
} showing;

typedef struct open_call {
    wv_routine_id routine;
    uint64_t start_ticks;
    showing own, all;
    bool has_torn_callee;
    bool is_part_of_caller; // a label within it
} open_call;

// When each byte of RAM was fetched in a field. Ticks are counted from the field's start.
typedef struct picture_map {
    wv_row_source sources[WV_PICTURE_HEIGHT];
    uint32_t line_starts[WV_PICTURE_HEIGHT];
    uint8_t first_rows[WV_LOGGED_PLACES], last_rows[WV_LOGGED_PLACES]; // plus 1; 0 if not shown
} picture_map;

struct wv_tear_finder {
    wv_profile *profile;
    wv_machine *machine;
    wv_profile_listener listener;
    uint64_t field, field_start, field_end;
    size_t depth, users;
    event *untranslated;
    wv_tears found;
    picture_map map;
    open_call calls[3 * (1 + WV_MAX_OPEN_CALLS)]; // the first takes the writes that no call led to
    wv_tear tears[WV_MAX_TEARS];
    wv_tear_count counts[WV_NO_ROUTINE], sorted_counts[WV_NO_ROUTINE];
};

static uint8_t higher(uint8_t a, uint8_t b) {
    return a < b ? a : b;
}

static void merge(showing *sum, showing more) {
    if (!sum->any || !more.any) {
        *sum = more.any ? more : *sum;
        return;
    }
    showing early = more.first < sum->first ? more : *sum;
    showing late = more.first < sum->first ? *sum : more;
    *sum = early;
    uint8_t *top = late.first == early.first ? &sum->first_top : &sum->later_top;
    *top = higher(*top, late.first_top);
    sum->later_top = higher(sum->later_top, late.later_top);
    sum->last = late.last > early.last ? late.last : early.last;
}

// The picture

static void mark_row(uint8_t *rows, wv_row_source source, unsigned mark) {
    if (source.bytes == LONGEST_ROW && source.address <= WV_NOT_IN_RAM - LONGEST_ROW) {
        memset(&rows[source.address], (int)mark, LONGEST_ROW);
        return;
    }
    for (unsigned i = 0; i < source.bytes; i++) {
        rows[(uint16_t)(source.address + i)] = (uint8_t)mark;
    }
}

static void map_picture(picture_map *map, wv_machine *machine) {
    wv_row_source sources[WV_PICTURE_HEIGHT];
    for (unsigned row = 0; row < WV_PICTURE_HEIGHT; row++) {
        sources[row] = wv_machine_row_source(machine, row);
    }
    if (memcmp(sources, map->sources, sizeof sources) == 0) {
        return;
    }
    for (unsigned row = 0; row < WV_PICTURE_HEIGHT; row++) {
        mark_row(map->first_rows, map->sources[row], 0);
    }
    memcpy(map->sources, sources, sizeof sources);
    unsigned first_line = wv_model_describe(wv_machine_model(machine))->first_picture_line;
    for (unsigned row = 0; row < WV_PICTURE_HEIGHT; row++) {
        mark_row(map->first_rows, sources[WV_PICTURE_HEIGHT - 1 - row], WV_PICTURE_HEIGHT - row);
        mark_row(map->last_rows, sources[row], row + 1);
        map->line_starts[row] = (first_line + row) * WV_TICKS_PER_LINE;
    }
}

static bool is_fetched_by(const picture_map *map, unsigned row, uint32_t place, uint64_t tick) {
    wv_row_source source = map->sources[row];
    return tick >=
           map->line_starts[row] + wv_fetch_tick(source.bytes, (uint16_t)(place - source.address));
}

// Writes

WV_INLINE uint32_t place_of(const wv_tear_finder *self, uint32_t subject) {
    return subject >= TRANSLATED ? subject - TRANSLATED
                                 : wv_place_of(&self->profile->writes.map, subject);
}

// A write is in time for this field, or too late, or, as a byte is shown on up to twelve rows,
// between the two. `tops` has the highest row of each.
enum { IN_TIME, PARTLY_LATE, TOO_LATE, TIMINGS };

WV_NOINLINE static void time_each_byte(const picture_map *map, uint32_t place, uint64_t tick,
                                       const event *write, uint8_t tops[TIMINGS]) {
    for (unsigned i = 0; i < write->size; i++, place++, tick += (uint64_t)write->stride) {
        if (map->first_rows[place] != 0) {
            uint8_t row = (uint8_t)(map->first_rows[place] - 1);
            uint8_t *top = &tops[is_fetched_by(map, row, place, tick) +
                                 is_fetched_by(map, map->last_rows[place] - 1U, place, tick)];
            *top = higher(*top, row);
        }
    }
}

// A write is shorter than a row, so its two ends speak for all of it, except near the beam.
WV_INLINE void time_write(const wv_tear_finder *self, const event *write, uint8_t tops[TIMINGS]) {
    const picture_map *map = &self->map;
    uint32_t place = place_of(self, write->subject), end = place + write->size - 1;
    unsigned first = map->first_rows[place];
    if ((first | map->first_rows[end]) == 0) {
        return;
    }
    int64_t tick = (int64_t)(write->ticks - self->field_start);
    unsigned last = map->last_rows[place];
    bool is_in_one_row =
        first == map->first_rows[end] && last == map->last_rows[end] && tick > LONGEST_STEP;
    if (is_in_one_row && tick + LONGEST_STEP < map->line_starts[first - 1]) {
        tops[IN_TIME] = higher(tops[IN_TIME], (uint8_t)(first - 1));
    } else if (is_in_one_row &&
               tick - LONGEST_STEP > map->line_starts[last - 1] + WV_TICKS_PER_LINE) {
        tops[TOO_LATE] = higher(tops[TOO_LATE], (uint8_t)(first - 1));
    } else {
        time_each_byte(map, place, (uint64_t)tick, write, tops);
    }
}

// Returns the first event that is no write.
static const event *replay_writes(wv_tear_finder *self, const event *next, const event *end) {
    uint8_t tops[TIMINGS] = {NO_ROW, NO_ROW, NO_ROW};
    for (; next < end && next->size > 0; next++) {
        time_write(self, next, tops);
    }
    for (unsigned i = 0; i < TIMINGS; i++) {
        if (tops[i] != NO_ROW) {
            showing shows = {.any = true,
                             .first_top = tops[i],
                             .later_top = i == PARTLY_LATE ? tops[i] : (uint8_t)NO_ROW,
                             .first = self->field + (i == TOO_LATE),
                             .last = self->field + (i != IN_TIME)};
            merge(&self->calls[self->depth].own, shows);
            merge(&self->calls[self->depth].all, shows);
        }
    }
    return next;
}

// Entries

static bool is_brief(const wv_tear_finder *self, const open_call *call, uint64_t ticks) {
    return ticks - call->start_ticks < self->field_end - self->field_start;
}

static void replay_beginning(wv_tear_finder *self, const event *entry) {
    wv_routine_map *map = self->profile->map;
    wv_routine_id routine = wv_map_routine_of(map, entry->subject);
    wv_routine_id outer = self->depth > 0 ? self->calls[self->depth].routine : WV_NO_ROUTINE;
    self->calls[++self->depth] = (open_call){
        .routine = routine,
        .start_ticks = entry->ticks,
        .is_part_of_caller = entry->instruction == JUMP_BEGINS &&
                             wv_map_head_of(map, routine) == wv_map_head_of(map, outer)};
}

static void replay_end(wv_tear_finder *self, uint64_t ticks) {
    const open_call *call = &self->calls[self->depth--];
    open_call *caller = &self->calls[self->depth];

    // A label stands on its own only in a routine that goes on for fields, as a main loop does.
    if (call->is_part_of_caller &&
        (is_brief(self, caller, ticks) || call->routine == caller->routine)) {
        merge(&caller->own, call->own);
        merge(&caller->all, call->all);
        caller->has_torn_callee |= call->has_torn_callee;
        return;
    }
    bool is_torn = call->own.first != call->own.last ||
                   (is_brief(self, call, ticks) && !call->has_torn_callee &&
                    call->all.first != call->all.last);
    self->counts[call->routine].drawing_calls += call->all.any;
    self->counts[call->routine].torn_calls += is_torn;
    self->found.total += is_torn;
    if (is_torn && self->found.tear_count < WV_MAX_TEARS) {
        self->tears[self->found.tear_count++] =
            (wv_tear){call->routine,   call->start_ticks, ticks,
                      call->all.first, call->all.last,    call->all.later_top};
    }
    if (!wv_is_interrupt_row(call->routine)) {
        merge(&caller->all, call->all);
        caller->has_torn_callee |= is_torn || call->has_torn_callee;
    }
}

// The log

void wv_tears_replay(wv_tear_finder *self) {
    map_picture(&self->map, self->machine);
    const event *end = self->profile->meter.log_next;
    self->untranslated = self->profile->writes.items;
    for (const event *next = self->untranslated; (next = replay_writes(self, next, end)) < end;
         next++) {
        if (next->instruction == ENTRY_ENDS) {
            replay_end(self, next->ticks);
        } else {
            replay_beginning(self, next);
        }
    }
}

// The picture's sources change only by a write, so the first event of a field is soon enough.
bool wv_tears_are_in_field(const wv_tear_finder *self, uint64_t ticks) {
    return ticks < self->field_end && ticks + WV_TICKS_PER_LINE >= self->field_start;
}

void wv_tears_enter_field(wv_tear_finder *self, uint64_t ticks) {
    uint32_t period = wv_target_ticks_per_field(self->profile->target);
    self->field = ticks / period;
    self->field_start = self->field * period;
    self->field_end = self->field_start + period;
    self->profile->meter.log_until = self->field_end - LONGEST_STEP;
}

void wv_tears_translate(wv_tear_finder *self) {
    for (; self->untranslated < self->profile->meter.log_next; self->untranslated++) {
        if (self->untranslated->size > 0) {
            self->untranslated->subject = TRANSLATED + place_of(self, self->untranslated->subject);
        }
    }
}

static void log_event(wv_tear_finder *self, event_kind kind, uint32_t subject, uint64_t ticks) {
    wv_write_log_add(self->profile,
                     (event){.ticks = ticks, .subject = subject, .instruction = (uint16_t)kind});
}

static void on_call_begins(void *context, wv_routine_id routine, uint64_t ticks) {
    log_event(context, CALL_BEGINS, routine, ticks);
}

static void on_jump_begins(void *context, wv_routine_id routine, uint64_t ticks) {
    log_event(context, JUMP_BEGINS, routine, ticks);
}

static void on_entry_ends(void *context, uint64_t ticks) {
    log_event(context, ENTRY_ENDS, 0, ticks);
}

wv_status wv_tear_finder_create(wv_profile *profile, wv_tear_finder **finder) {
    *finder = NULL;
    if (wv_target_machine(profile->target) == NULL) {
        return WV_ERROR_ARGUMENT;
    }
    if (profile->tear_finder != NULL) {
        *finder = profile->tear_finder;
        profile->tear_finder->users++;
        return WV_OK;
    }
    wv_tear_finder *self = wv_write_log_open(profile) ? calloc(1, sizeof *self) : NULL;
    if (self == NULL) {
        return WV_ERROR_MEMORY;
    }
    self->profile = profile;
    self->users = 1;
    self->machine = wv_target_machine(profile->target);
    self->listener = (wv_profile_listener){.context = self,
                                           .call_begins = on_call_begins,
                                           .call_ends = on_entry_ends,
                                           .jump_begins = on_jump_begins,
                                           .jump_ends = on_entry_ends};
    self->untranslated = profile->writes.items;
    wv_write_log_flush(profile);
    profile->tear_finder = self;
    wv_write_log_review(profile);
    wv_tears_enter_field(self, wv_target_ticks(profile->target));
    wv_status status = wv_profile_add_listener(profile, &self->listener);
    if (status != WV_OK) {
        wv_tear_finder_destroy(self);
        return status;
    }
    *finder = self;
    return WV_OK;
}

void wv_tear_finder_destroy(wv_tear_finder *finder) {
    if (finder != NULL && --finder->users == 0) {
        wv_profile *profile = finder->profile;
        wv_profile_remove_listener(profile, &finder->listener);
        profile->tear_finder = NULL;
        wv_write_log_flush(profile);
        wv_write_log_review(profile);
        free(finder);
    }
}

static int most_torn_first(const void *left, const void *right) {
    const wv_tear_count *a = left, *b = right;
    if (a->torn_calls != b->torn_calls) {
        return a->torn_calls < b->torn_calls ? 1 : -1;
    }
    return (a->routine > b->routine) - (a->routine < b->routine);
}

// For the part of a field that is still to come, the last field's sources stand in.
const wv_tears *wv_tears_found(wv_tear_finder *finder) {
    wv_write_log_flush(finder->profile);
    size_t count = 0;
    for (wv_routine_id id = 0; id < WV_NO_ROUTINE; id++) {
        if (finder->counts[id].drawing_calls > 0) {
            finder->sorted_counts[count] = finder->counts[id];
            finder->sorted_counts[count++].routine = id;
        }
    }
    qsort(finder->sorted_counts, count, sizeof *finder->sorted_counts, most_torn_first);
    finder->found.tears = finder->tears;
    finder->found.routines = finder->sorted_counts;
    finder->found.routine_count = count;
    return &finder->found;
}
