#include "support/scalar_options.h"

#include "profile/calls/open_calls.h"

#include <string.h>

enum {
    // In cycles. A wait that has never been longer is for a line, or for something that is ready.
    SHORTEST_REAL_WAIT = 150,

    // Two waits with less work between them are one: a game that waits for two fields.
    LEAST_WORK = 64,
    MOST_NEEDED_WORK = 600,
    SHARE_OF_LAST_FRAME = 16,

    LEAST_FRAMES = 3,
    MOST_FRAMES_BEFORE_FLIPS = 8,
    LONGEST_FIRST_FRAME = 8, // fields
    SAM_PAGE_SHIFT = 3,
    SAM_PAGE_MASK = 0x7F,
};

static uint64_t field_at(const wv_profile *profile, uint64_t ticks) {
    return ticks / wv_target_ticks_per_field(profile->target);
}

// Takes what has run since the frame began into the figures of whole frames, or leaves it out.
static void settle_tree(wv_profile *profile, bool is_whole) {
    wv_game_frames *frames = &profile->game_frames;
    while (frames->touched != profile->tree.nodes) {
        wv_node *node = frames->touched;
        frames->touched = node->next_in_frame;
        node->next_in_frame = NULL;
        node->framed.cycles += is_whole ? node->self.cycles - node->before_frame.cycles : 0;
        node->framed.ticks += is_whole ? node->self.ticks - node->before_frame.ticks : 0;
        node->before_frame = node->self;
        for (wv_link *link = node->first_link; link != NULL; link = link->next_to_node) {
            link->framed_count += is_whole ? link->count - link->count_before_frame : 0;
            link->count_before_frame = link->count;
        }
    }
}

// Writes the heads that have been open for longer than so many cycles, and returns how many.
static size_t find_lasting_heads(wv_profile *profile, uint64_t cycles,
                                 wv_routine_id heads[WV_MOST_MAIN_LOOPS]) {
    size_t count = 0;
    for (size_t depth = 0;
         depth <= wv_stack_depth(&profile->calls) && depth < WV_MOST_MAIN_LOOPS / 2; depth++) {
        const wv_open_call *call = &profile->calls.calls[depth];
        for (wv_scope scope = WV_SCOPE_HEAD; scope <= WV_SCOPE_CALL; scope++) {
            const wv_open_entry *entry = &call->entries[scope];
            bool is_open = scope == WV_SCOPE_CALL ? depth > 0 : call->pending >> scope & 1;
            if (is_open && wv_task_clock(profile) - entry->start > cycles) {
                heads[count++] = wv_map_head_of(
                    profile->map, wv_map_routine_of(profile->map, entry->link->to->part));
            }
        }
    }
    return count;
}

static void mark_main_loops(wv_profile *profile) {
    wv_routine_id heads[WV_MOST_MAIN_LOOPS];
    uint64_t frame = wv_task_clock(profile) - profile->game_frames.start_clock;
    for (size_t i = find_lasting_heads(profile, frame, heads); i-- > 0;) {
        profile->map->parts[heads[i]].holds_main_loop = true;
    }
}

void wv_find_endless_routines(wv_profile *profile) {
    wv_game_frames *frames = &profile->game_frames;
    wv_part *parts = profile->map->parts;
    while (frames->endless_count > 0) {
        parts[frames->endless[--frames->endless_count]].seems_endless = false;
    }
    uint64_t half = (wv_task_clock(profile) - frames->first_clock) / 2;
    frames->endless_count = find_lasting_heads(profile, half, frames->endless);
    for (size_t i = 0; i < frames->endless_count; i++) {
        parts[frames->endless[i]].seems_endless = true;
    }
}

// Returns whether the frame was a whole one.
static bool end_frame(wv_profile *profile) {
    wv_game_frames *frames = &profile->game_frames;
    uint64_t period = wv_target_ticks_per_field(profile->target), now = profile->booked.ticks;
    uint64_t fields = (now - frames->start_ticks + period / 2) / period;

    // Before the pace is known, a long frame is set-up, unless the one before was as long.
    bool is_set_up = !frames->has_pace && fields > LONGEST_FIRST_FRAME &&
                     (4 * frames->last_fields < 3 * fields || 3 * frames->last_fields > 4 * fields);
    bool is_whole = frames->series.is_open && fields <= WV_LONGEST_GAME_FRAME && !is_set_up;
    frames->last_fields = frames->series.is_open ? fields : 0;
    frames->has_pace |= is_whole && frames->series.laps.count + 1 >= LEAST_FRAMES;
    if (is_whole) {
        frames->lengths[fields > 0 ? fields : 1]++;
        frames->frames_by_flips += frames->is_flipping;
        mark_main_loops(profile);
    }
    frames->series.is_open = is_whole;
    wv_series_turn(&frames->series, now);
    settle_tree(profile, is_whole);
    frames->serial++;
    frames->start_ticks = now;
    frames->start_clock = wv_task_clock(profile);
    frames->last_work =
        is_whole ? frames->series.laps.last.cycles - frames->series.laps.last.waiting : 0;
    for (size_t i = 0; is_whole && i < wv_active_listeners(profile); i++) {
        const wv_profile_listener *listener = profile->listeners[i];
        if (listener->game_frame_ends != NULL) {
            listener->game_frame_ends(listener->context, &frames->series.laps.last);
        }
    }
    return is_whole;
}

static void forget_frames(wv_game_frames *frames) {
    wv_series_clear(&frames->series);
    frames->series.is_open = false;
    frames->frames_by_flips = 0;
    memset(frames->lengths, 0, sizeof frames->lengths);
    for (size_t i = 0; i < WV_COUNT_OF(frames->sites); i++) {
        frames->sites[i].frames_ended = 0;
    }
}

// It takes two flips to know that a game flips. The few frames that its waits showed until then
// were wrong, if they were shorter.
static void check_first_frames(wv_profile *profile, uint64_t flip_ticks) {
    wv_game_frames *frames = &profile->game_frames;
    const wv_laps *laps = &frames->series.laps;
    if (frames->frames_by_flips == 0 && laps->count > 0 &&
        laps->count <= MOST_FRAMES_BEFORE_FLIPS && 3 * laps->last.ticks < 2 * flip_ticks) {
        forget_frames(frames);
        wv_tree_forget_frames(&profile->tree);
    }
}

// A flip goes back to a page that was on show just before. Scrolling does not.
static void look_for_flip(wv_profile *profile) {
    wv_game_frames *frames = &profile->game_frames;
    const wv_machine *machine = wv_target_machine(profile->target);
    if (machine == NULL) {
        return;
    }
    uint64_t now = profile->booked.ticks;
    unsigned page = (wv_machine_chips(machine).sam >> SAM_PAGE_SHIFT & SAM_PAGE_MASK) + 1U;
    bool is_recent = field_at(profile, now - frames->last_flip_ticks) <= WV_LONGEST_GAME_FRAME;
    frames->is_flipping &= is_recent;
    if (page == frames->pages[0]) {
        return;
    }
    frames->is_flipping = is_recent && (page == frames->pages[1] || page == frames->pages[2]);
    if (frames->is_flipping) {
        check_first_frames(profile, now - frames->last_flip_ticks);
    }
    frames->last_flip_ticks = now;
    memmove(frames->pages + 1, frames->pages, sizeof frames->pages - sizeof frames->pages[0]);
    frames->pages[0] = page;
    if (frames->is_flipping && frames->has_flipped && now != frames->start_ticks) {
        end_frame(profile); // with no wait since the last flip
    }
    frames->has_flipped = frames->is_flipping;
}

void wv_game_frames_turn_field(wv_profile *profile) {
    look_for_flip(profile);
}

static wv_wait_site *find_site(wv_game_frames *frames, bool adds) {
    const wv_wait_site *wait = &frames->wait;
    for (wv_wait_site *site = frames->sites; site < frames->sites + WV_COUNT_OF(frames->sites);
         site++) {
        if (site->last_frame != 0 && site->address == wait->address &&
            memcmp(site->calls, wait->calls, sizeof wait->calls) == 0) {
            return site;
        }
    }
    if (!adds) {
        return NULL;
    }
    wv_wait_site *site = &frames->sites[frames->next_site++ % WV_COUNT_OF(frames->sites)];
    *site = *wait;
    return site;
}

static void begin_wait(wv_profile *profile) {
    wv_game_frames *frames = &profile->game_frames;
    const wv_open_call *call = profile->calls.innermost;
    size_t depth = wv_stack_depth(&profile->calls);
    frames->wait = (wv_wait_site){
        .address = profile->node->part == WV_ROUTINE_WAIT ? profile->meter.wait_address
                   : profile->last_link != NULL           ? profile->last_link->move.address
                                                          : 0,
        .calls = {depth > 0 ? call->site : 0, depth > 1 ? call[-1].site : 0}};
    frames->wait_start = profile->booked.cycles;
    frames->work += wv_task_clock(profile) - frames->work_start;
}

static void end_wait(wv_profile *profile) {
    wv_game_frames *frames = &profile->game_frames;
    frames->work_start = wv_task_clock(profile);
    wv_wait_site *site =
        find_site(frames, profile->booked.cycles - frames->wait_start >= SHORTEST_REAL_WAIT);
    if (site == NULL) {
        return;
    }
    look_for_flip(profile);
    uint64_t needed = frames->last_work / SHARE_OF_LAST_FRAME;
    needed = needed < LEAST_WORK         ? LEAST_WORK
             : needed < MOST_NEEDED_WORK ? needed
                                         : MOST_NEEDED_WORK;
    bool is_new_field =
        field_at(profile, profile->booked.ticks) != field_at(profile, frames->start_ticks);
    bool repeats =
        (site->last_frame == frames->serial && frames->work >= needed) || !frames->series.is_open;
    if (is_new_field && (frames->is_flipping ? frames->has_flipped : repeats)) {
        site->frames_ended += end_frame(profile);
        frames->has_flipped = false;
    }
    site->last_frame = frames->serial;
    frames->work = is_new_field ? 0 : frames->work;
}

void wv_game_frames_change_state(wv_profile *profile) {
    profile->game_frames.is_waiting = !profile->game_frames.is_waiting;
    (profile->game_frames.is_waiting ? begin_wait : end_wait)(profile);
}

void wv_game_frames_lose_tree(wv_profile *profile) {
    settle_tree(profile, false);
}

void wv_game_frames_break(wv_profile *profile) {
    wv_game_frames *frames = &profile->game_frames;
    settle_tree(profile, false);
    frames->series.is_open = false;
    frames->serial++;
    frames->start_ticks = frames->last_flip_ticks = profile->booked.ticks;
    frames->wait_start = profile->booked.cycles;
    frames->work_start = wv_task_clock(profile);
}

void wv_game_frames_clear(wv_profile *profile) {
    settle_tree(profile, false);
    forget_frames(&profile->game_frames);
}

const wv_laps *wv_profile_game_frames(wv_profile *profile) {
    wv_ledger_catch_up(profile);
    return wv_series_read(&profile->game_frames.series, profile->map);
}

wv_game_pace wv_profile_game_pace(wv_profile *profile) {
    wv_ledger_catch_up(profile);
    const wv_game_frames *frames = &profile->game_frames;
    const wv_laps *laps = &frames->series.laps;
    const wv_lap *all = &profile->fields.laps.total;
    wv_game_pace pace = {.flips_pages = 2 * frames->frames_by_flips > laps->count};

    // A title screen that waits says nothing of a long run that does not.
    if (laps->count < LEAST_FRAMES ||
        (3 * laps->total.ticks < all->ticks &&
         2 * (laps->total.cycles - laps->total.waiting) < all->cycles - all->waiting)) {
        return pace;
    }
    for (unsigned fields = 1; fields <= WV_LONGEST_GAME_FRAME; fields++) {
        pace.fields = frames->lengths[fields] > frames->lengths[pace.fields] ? fields : pace.fields;
    }
    for (unsigned fields = pace.fields + 1; fields <= WV_LONGEST_GAME_FRAME; fields++) {
        pace.late_frames += frames->lengths[fields];
    }
    const wv_wait_site *usual = frames->sites;
    for (size_t i = 1; i < WV_COUNT_OF(frames->sites); i++) {
        usual = frames->sites[i].frames_ended > usual->frames_ended ? &frames->sites[i] : usual;
    }
    pace.has_wait = 2 * usual->frames_ended > laps->count;
    pace.wait = usual->address;
    pace.call_to_wait = usual->calls[0];
    return pace;
}
