// Only when a field is over is it known which memory it showed. So writes and calls are logged as
// they happen, and replayed then.
#include "profile/scalar_options.h"

#include "profile/state.h"

#include <wyvern/tears.h>
#include <wyvern/video.h>

#include <stdlib.h>

enum {
    // More than the fast cycles of a field; a full log is replayed early.
    LOG_SIZE = 40000,
    NO_ROW = UINT8_MAX,

    BLOCK_SIZE = 0x1000, // the least that the SAM maps
    IO_START = 0xFF00,
    UNSHOWN = 0x10000, // past all RAM
};

typedef enum event_kind {
    WRITE,
    CALL_BEGINS,
    JUMP_BEGINS,
    ENTRY_ENDS,
} event_kind;

// The subject of an entry's event is its routine.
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

typedef struct shown_byte {
    uint32_t first_fetch, last_fetch; // ticks into the field; 0 if it was not shown
    uint8_t row;
} shown_byte;

// When each byte of RAM was fetched in a field.
typedef struct picture_map {
    wv_row_source sources[WV_PICTURE_HEIGHT];
    shown_byte bytes[UNSHOWN + BLOCK_SIZE];
} picture_map;

struct wv_tear_finder {
    wv_profile *profile;
    wv_machine *machine;
    wv_profile_listener listener;
    uint64_t field, field_start, field_end;
    size_t depth, users;
    uint32_t ram_blocks[0x10000 / BLOCK_SIZE];
    event *untranslated;
    wv_tears found;
    event events[LOG_SIZE];
    picture_map maps[2], *map;                    // two, for a game that flips pages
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

static bool is_map_of(const picture_map *map, const wv_row_source *sources) {
    for (unsigned row = 0; row < WV_PICTURE_HEIGHT; row++) {
        if (map->sources[row].address != sources[row].address ||
            map->sources[row].bytes != sources[row].bytes) {
            return false;
        }
    }
    return true;
}

static void draw_map(picture_map *map, const wv_row_source *sources, unsigned first_line) {
    for (unsigned row = 0; row < WV_PICTURE_HEIGHT; row++) {
        for (unsigned i = 0; i < map->sources[row].bytes; i++) {
            map->bytes[(uint16_t)(map->sources[row].address + i)] = (shown_byte){0};
        }
    }
    for (unsigned row = 0; row < WV_PICTURE_HEIGHT; row++) {
        wv_row_source source = map->sources[row] = sources[row];
        uint32_t fetch = (first_line + row) * WV_TICKS_PER_LINE + wv_fetch_tick(source.bytes, 0);
        uint32_t period = wv_fetch_tick(source.bytes, 1) - wv_fetch_tick(source.bytes, 0);
        for (unsigned i = 0; i < source.bytes; i++, fetch += period) {
            shown_byte *byte = &map->bytes[(uint16_t)(source.address + i)];
            if (byte->first_fetch == 0) {
                *byte = (shown_byte){.first_fetch = fetch, .row = (uint8_t)row};
            }
            byte->last_fetch = fetch;
        }
    }
}

static void map_picture(wv_tear_finder *self) {
    wv_row_source sources[WV_PICTURE_HEIGHT];
    for (unsigned row = 0; row < WV_PICTURE_HEIGHT; row++) {
        sources[row] = wv_machine_row_source(self->machine, row);
    }
    if (!is_map_of(self->map, sources)) {
        self->map = &self->maps[self->map == self->maps];
    }
    if (!is_map_of(self->map, sources)) {
        draw_map(self->map, sources,
                 wv_model_describe(wv_machine_model(self->machine))->first_picture_line);
    }
}

// A logged address, or UNSHOWN more than one that has been translated.
WV_INLINE uint32_t ram_address(const wv_tear_finder *self, uint32_t subject) {
    return subject >= UNSHOWN    ? subject - UNSHOWN
           : subject >= IO_START ? UNSHOWN
                                 : self->ram_blocks[subject / BLOCK_SIZE] + subject % BLOCK_SIZE;
}

// Returns the first event that is no write. A write is in time for this field, or too late, or, as
// a byte is shown on up to twelve rows, between the two.
static const event *replay_writes(wv_tear_finder *self, const event *next, const event *end) {
    uint8_t tops[3] = {NO_ROW, NO_ROW, NO_ROW};
    for (; next < end && next->kind == WRITE; next++) {
        const shown_byte *byte = &self->map->bytes[ram_address(self, next->subject)];
        if (byte->first_fetch != 0) {
            uint64_t tick = next->ticks - self->field_start;
            uint8_t *top = &tops[(tick >= byte->first_fetch) + (tick >= byte->last_fetch)];
            *top = higher(*top, byte->row);
        }
    }
    for (unsigned i = 0; i < WV_COUNT_OF(tops); i++) {
        if (tops[i] != NO_ROW) {
            showing shows = {.any = true,
                             .first_top = tops[i],
                             .later_top = i == 1 ? tops[i] : (uint8_t)NO_ROW,
                             .first = self->field + (i == 2),
                             .last = self->field + (i > 0)};
            merge(&self->calls[self->depth].own, shows);
            merge(&self->calls[self->depth].all, shows);
        }
    }
    return next;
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
    const event *end = self->profile->meter.log_next;
    for (const event *next = self->events; (next = replay_writes(self, next, end)) < end; next++) {
        if (next->kind == ENTRY_ENDS) {
            replay_end(self, next->ticks);
        } else {
            replay_beginning(self, next);
        }
    }
    self->profile->meter.log_next = self->untranslated = self->events;
}

static void enter_field(wv_tear_finder *self, uint64_t ticks) {
    uint32_t period = wv_target_ticks_per_field(self->profile->target);
    self->field = ticks / period;
    self->field_start = self->field * period;
    self->field_end = self->profile->meter.log_until = self->field_start + period;
}

// The picture's sources change only by a write, so the first event of a field is soon enough.
static void keep_up(wv_tear_finder *self, uint64_t ticks) {
    if (WV_UNLIKELY(ticks >= self->field_end || ticks + WV_TICKS_PER_LINE < self->field_start ||
                    self->profile->meter.log_next == self->profile->meter.log_end)) {
        replay(self);
        enter_field(self, ticks);
    }
}

static void log_event(wv_tear_finder *self, event_kind kind, uint32_t subject, uint64_t ticks) {
    keep_up(self, ticks);
    *self->profile->meter.log_next++ = (event){ticks, subject, kind};
}

void wv_tears_log_write(wv_tear_finder *self, uint16_t address, uint64_t ticks) {
    log_event(self, WRITE, address, ticks);
}

// The log has the CPU's addresses, so what was written under the old map is translated now.
void wv_tears_remapped(wv_tear_finder *self) {
    for (event *next = self->untranslated; next < self->profile->meter.log_next; next++) {
        if (next->kind == WRITE) {
            next->subject = UNSHOWN + ram_address(self, next->subject);
        }
    }
    self->untranslated = self->profile->meter.log_next;
    for (size_t block = 0; block < WV_COUNT_OF(self->ram_blocks); block++) {
        int32_t start = wv_ram_address(self->machine, (uint16_t)(block * BLOCK_SIZE));
        self->ram_blocks[block] = start < 0 ? UNSHOWN : (uint32_t)start;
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

static void watch_writes(wv_meter *meter, bool watches) {
    for (size_t i = 0; i < WV_COUNT_OF(meter->watched); i++) {
        meter->watched[i] = (meter->watched[i] & WV_WATCH_CODE) | (watches ? WV_WATCH_DATA : 0);
    }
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
    wv_tear_finder *self = calloc(1, sizeof *self);
    if (self == NULL) {
        return WV_ERROR_MEMORY;
    }
    self->profile = profile;
    self->users = 1;
    self->map = self->maps;
    self->machine = wv_target_machine(profile->target);
    self->listener = (wv_profile_listener){.context = self,
                                           .call_begins = on_call_begins,
                                           .call_ends = on_entry_ends,
                                           .jump_begins = on_jump_begins,
                                           .jump_ends = on_entry_ends};
    profile->meter.log_next = self->untranslated = self->events;
    profile->meter.log_end = self->events + LOG_SIZE;
    enter_field(self, wv_target_ticks(profile->target));
    wv_tears_remapped(self);
    wv_status status = wv_profile_add_listener(profile, &self->listener);
    if (status != WV_OK) {
        free(self);
        return status;
    }
    *finder = profile->tear_finder = self;
    watch_writes(&profile->meter, true);
    return WV_OK;
}

void wv_tear_finder_destroy(wv_tear_finder *finder) {
    if (finder != NULL && --finder->users == 0) {
        wv_profile_remove_listener(finder->profile, &finder->listener);
        watch_writes(&finder->profile->meter, false);
        finder->profile->tear_finder = NULL;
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
