// Only when a field is over is it known which memory it showed. So writes and calls are logged as
// they happen, and replayed then.
#include "profile/state.h"

#include <wyvern/tears.h>
#include <wyvern/video.h>

#include <stdlib.h>

enum {
    // More than the fast cycles of a field; a full log is replayed early.
    LOG_SIZE = 40000,
    NO_ROW = UINT8_MAX,
};

typedef enum event_kind {
    WRITE,
    CALL_BEGINS,
    JUMP_BEGINS,
    ENTRY_ENDS,
} event_kind;

typedef struct event {
    uint64_t ticks;
    uint32_t subject; // the address in RAM, or the routine
    event_kind kind;
} event;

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

typedef struct shown_byte {
    uint32_t first_fetch, last_fetch; // ticks into the field; 0 if it was not shown
    uint8_t row;
} shown_byte;

struct wv_tear_finder {
    wv_profile *profile;
    wv_machine *machine;
    wv_observer observer;
    wv_profile_listener listener;
    uint64_t field, field_start, field_end;
    size_t event_count, depth;
    wv_tears found;
    wv_row_source sources[WV_PICTURE_HEIGHT]; // that `shown` was made from
    event events[LOG_SIZE];
    shown_byte shown[0x10000];
    open_call calls[3 * (1 + WV_MAX_OPEN_CALLS)]; // the first takes the writes of code that no call
                                                  // led to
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

static void map_picture(wv_tear_finder *self) {
    wv_machine *machine = self->machine;
    for (unsigned row = 0; row < WV_PICTURE_HEIGHT; row++) {
        for (unsigned i = 0; i < self->sources[row].bytes; i++) {
            self->shown[(uint16_t)(self->sources[row].address + i)] = (shown_byte){0};
        }
    }
    unsigned first_line = wv_model_describe(wv_machine_model(machine))->first_picture_line;
    for (unsigned row = 0; row < WV_PICTURE_HEIGHT; row++) {
        wv_row_source source = self->sources[row] = wv_machine_row_source(machine, row);
        for (unsigned i = 0; i < source.bytes; i++) {
            shown_byte *byte = &self->shown[(uint16_t)(source.address + i)];
            uint32_t fetch =
                (first_line + row) * WV_TICKS_PER_LINE + wv_fetch_tick(source.bytes, i);
            if (byte->first_fetch == 0) {
                *byte = (shown_byte){.first_fetch = fetch, .row = (uint8_t)row};
            }
            byte->last_fetch = fetch;
        }
    }
}

static void replay_write(wv_tear_finder *self, const event *write) {
    const shown_byte *byte = &self->shown[write->subject];
    if (byte->first_fetch == 0) {
        return;
    }
    // A byte is shown on up to twelve rows, so even one write can be split.
    uint64_t tick = write->ticks - self->field_start;
    showing shows = {.any = true,
                     .first_top = byte->row,
                     .first = self->field + (tick >= byte->last_fetch),
                     .last = self->field + (tick >= byte->first_fetch)};
    shows.later_top = shows.first == shows.last ? NO_ROW : byte->row;
    merge(&self->calls[self->depth].own, shows);
    merge(&self->calls[self->depth].all, shows);
}

static bool is_brief(const wv_tear_finder *self, const open_call *call, uint64_t ticks) {
    return ticks - call->start_ticks < self->field_end - self->field_start;
}

static void replay_beginning(wv_tear_finder *self, const event *entry) {
    wv_routine_map *map = self->profile->map;
    wv_routine_id routine = wv_map_routine_of(map, entry->subject);
    wv_routine_id outer = self->depth > 0 ? self->calls[self->depth].routine : WV_NO_ROUTINE;
    self->calls[++self->depth] = (open_call){.routine = routine,
                                             .start_ticks = entry->ticks,
                                             .is_part_of_caller = entry->kind == JUMP_BEGINS &&
                                                                  wv_map_head_of(map, routine) ==
                                                                      wv_map_head_of(map, outer)};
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

static void replay(wv_tear_finder *self) {
    map_picture(self);
    for (const event *next = self->events; next < self->events + self->event_count; next++) {
        if (next->kind == WRITE) {
            replay_write(self, next);
        } else if (next->kind == ENTRY_ENDS) {
            replay_end(self, next->ticks);
        } else {
            replay_beginning(self, next);
        }
    }
    self->event_count = 0;
}

static void enter_field(wv_tear_finder *self, uint64_t ticks) {
    uint32_t period = wv_target_ticks_per_field(self->profile->target);
    self->field = ticks / period;
    self->field_start = self->field * period;
    self->field_end = self->field_start + period;
}

// The picture's sources change only by a write, so the first event of a field is soon enough.
static void keep_up(wv_tear_finder *self, uint64_t ticks) {
    if (WV_UNLIKELY(ticks >= self->field_end || ticks + WV_TICKS_PER_LINE < self->field_start ||
                    self->event_count == LOG_SIZE)) {
        replay(self);
        enter_field(self, ticks);
    }
}

static void log_event(wv_tear_finder *self, event_kind kind, uint32_t subject, uint64_t ticks) {
    keep_up(self, ticks);
    self->events[self->event_count++] = (event){ticks, subject, kind};
}

static void on_write(void *context, wv_machine *machine, const wv_access *access) {
    (void)machine;
    wv_tear_finder *self = context;
    if (access->ram_address >= 0 && wv_active_listeners(self->profile) > 0) {
        log_event(self, WRITE, (uint32_t)access->ram_address, access->ticks);
    } else {
        keep_up(self, access->ticks);
    }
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
    wv_tear_finder *self = *finder = calloc(1, sizeof *self);
    if (self == NULL) {
        return WV_ERROR_MEMORY;
    }
    self->profile = profile;
    self->machine = wv_target_machine(profile->target);
    self->observer = (wv_observer){.context = self, .write = on_write};
    self->listener = (wv_profile_listener){.context = self,
                                           .call_begins = on_call_begins,
                                           .call_ends = on_entry_ends,
                                           .jump_begins = on_jump_begins,
                                           .jump_ends = on_entry_ends};
    enter_field(self, wv_target_ticks(profile->target));
    wv_status status = wv_target_add_observer(profile->target, &self->observer);
    status = status == WV_OK ? wv_profile_add_listener(profile, &self->listener) : status;
    if (status != WV_OK) {
        wv_tear_finder_destroy(self);
        *finder = NULL;
    }
    return status;
}

void wv_tear_finder_destroy(wv_tear_finder *finder) {
    if (finder != NULL) {
        wv_target_remove_observer(finder->profile->target, &finder->observer);
        wv_profile_remove_listener(finder->profile, &finder->listener);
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
    replay(finder);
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
