// Finding the moment to go back to. Each search replays the past, the newest stretch first.
#include "debug/debugger/debugger.h"

#include <wyvern/crash.h>

bool wv_has_past(wv_debugger *debugger) {
    wv_notice_moves(debugger);
    return wv_past_oldest(debugger) < wv_now(debugger);
}

// The last steps

// The steps before a moment are searched a field at a time, since a field's start is the only
// moment that is known to lie between two of them. Returns that start.
static uint64_t visit_field_before(wv_debugger *debugger, uint64_t end, uint64_t oldest) {
    uint32_t period = wv_target_ticks_per_field(debugger->target);
    for (uint64_t start = end;;) {
        start = (start - 1) / period * period;
        start = start > oldest ? start : oldest;
        wv_past_visit(debugger, wv_past_before(&debugger->past, start + 1));
        wv_past_replay_to(debugger, start);
        if (wv_now(debugger) < end || start == oldest) {
            return wv_now(debugger);
        }
    }
}

bool wv_replay_step(wv_debugger *debugger, wv_past_step *noted, wv_step *step) {
    uint64_t cycles = wv_target_cycles(debugger->target);
    noted->ticks = wv_now(debugger);
    noted->registers = wv_target_registers(debugger->target);
    uint16_t pc = noted->registers.pc;
    const wv_symbols *symbols = debugger->options.symbols;
    noted->location = symbols != NULL ? wv_symbols_locate(symbols, debugger->target, pc)
                                      : wv_target_locate(debugger->target, pc);
    wv_target_peek_bytes(debugger->target, pc, noted->bytes, sizeof noted->bytes);
    wv_past_replay(debugger, WV_NO_MOMENT, step);
    noted->kind = step->kind;
    noted->cycles = (uint32_t)(wv_target_cycles(debugger->target) - cycles);
    return wv_now(debugger) > noted->ticks;
}

static void reverse(wv_past_step *steps, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        wv_past_step other = steps[i];
        steps[i] = steps[count - 1 - i];
        steps[count - 1 - i] = other;
    }
}

size_t wv_search_steps(wv_debugger *debugger, uint64_t end, wv_past_step *steps, size_t capacity) {
    uint64_t oldest = wv_past_oldest(debugger);
    size_t count = 0;
    while (count < capacity && end > oldest) {
        uint64_t start = visit_field_before(debugger, end, oldest);
        wv_past_step *ring = steps + count;
        size_t room = capacity - count;
        size_t seen = 0;
        wv_step step;
        for (wv_past_step noted; wv_now(debugger) < end && wv_replay_step(debugger, &noted, &step);
             seen++) {
            ring[seen % room] = noted;
        }
        // Two reversals put a ring in order, the newest first.
        size_t kept = seen < room ? seen : room;
        reverse(ring, seen % room);
        reverse(ring + seen % room, kept - seen % room);
        count += kept;
        end = start;
    }
    return count;
}

size_t wv_debugger_last_steps(wv_debugger *debugger, wv_past_step *steps, size_t capacity) {
    if (!wv_has_past(debugger)) {
        return 0;
    }
    uint64_t now = wv_now(debugger);
    size_t count = wv_search_steps(debugger, now, steps, capacity);
    wv_past_return(debugger, now);
    return count;
}

uint64_t wv_step_before(wv_debugger *debugger, uint64_t moment) {
    wv_past_step step = {.ticks = wv_past_oldest(debugger)};
    wv_search_steps(debugger, moment, &step, 1);
    return step.ticks;
}

// The last run of a line in a stretch of the past. A line of C is several instructions.
typedef struct line_run {
    const wv_debugger *debugger;
    const wv_source_line *last; // of its instructions
    const wv_source_line *first;
    uint64_t began;
    bool is_whole; // another line ran before it in the stretch
} line_run;

static bool goes_on(const wv_source_line *before, const wv_source_line *line) {
    return wv_is_same_line(before, line) && line->address > before->address;
}

static void note_line(void *context, wv_machine *machine, const wv_step *step) {
    (void)machine;
    line_run *run = context;
    const wv_symbols *symbols = run->debugger->options.symbols;
    // Locating is dear, and most of a long search is in code that has no line of the user's.
    const wv_source_line *line = wv_symbols_line_at(symbols, step->from);
    if (line == NULL || line->is_system || step->kind != WV_STEP_INSTRUCTION) {
        return;
    }
    line = wv_line_at(symbols, run->debugger->target, step->from);
    if (line == NULL || line->is_system || line->address != step->from) {
        return;
    }
    if (!goes_on(run->last, line)) {
        run->is_whole = run->last != NULL;
        run->first = line;
        run->began = step->end_ticks - step->ticks;
    }
    run->last = line;
}

// The last moment at which a line of source began to run, or the step before if none has lately.
static uint64_t line_before(wv_debugger *debugger) {
    enum { MOST_FIELDS = 50 };
    uint64_t now = wv_now(debugger);
    uint64_t oldest = wv_past_oldest(debugger);
    uint64_t span = (uint64_t)MOST_FIELDS * wv_target_ticks_per_field(debugger->target);
    line_run found = {0};
    for (uint64_t end = now; end > oldest && now - end < span && !found.is_whole;) {
        // The last field nearly always has it, so that is searched by itself.
        if (end == now) {
            visit_field_before(debugger, end, oldest);
        } else {
            wv_past_visit(debugger, wv_past_before(&debugger->past, end));
        }
        uint64_t start = wv_now(debugger);
        line_run run = {.debugger = debugger};
        wv_observer observer = {.context = &run, .step = note_line};
        wv_target_add_observer(debugger->target, &observer);
        wv_past_replay_to(debugger, end);
        wv_target_remove_observer(debugger->target, &observer);
        if (run.last != NULL && found.first != NULL && !goes_on(run.last, found.first)) {
            break;
        }
        found = run.last != NULL ? run : found;
        found.is_whole |= found.first != NULL && found.first->assembly == NULL;
        end = start;
    }
    return found.last != NULL ? found.began : wv_step_before(debugger, now);
}

wv_pause wv_debugger_step_back(wv_debugger *debugger, wv_step_size size) {
    if (!wv_has_past(debugger)) {
        return (wv_pause){.reason = WV_PAUSE_OLDEST};
    }
    const wv_taken_step *last = &debugger->taken[(debugger->end_taken - 1) % WV_MOST_UNDONE_STEPS];
    bool undoes = debugger->end_taken > debugger->first_taken && last->to == wv_now(debugger) &&
                  last->from >= wv_past_oldest(debugger) &&
                  (size != WV_BY_INSTRUCTION || last->is_single);
    const wv_source_line *line;
    wv_is_at_line(debugger, &line);
    size = line != NULL ? size : WV_BY_INSTRUCTION;
    wv_past_go_to(debugger, undoes ? last->from
                            : size != WV_BY_INSTRUCTION
                                ? line_before(debugger)
                                : wv_step_before(debugger, wv_now(debugger)));
    return (wv_pause){.reason = WV_PAUSE_ARRIVED};
}

// The last pause, and the last write

typedef struct search {
    wv_pause found;
    uint64_t moment;
    uint16_t address; // of the bytes whose writes are wanted
    uint32_t length;  // 0 for a search for pauses
} search;

static void note_write(void *context, wv_machine *machine, const wv_access *access) {
    (void)machine;
    search *wanted = context;
    if ((uint16_t)(access->address - wanted->address) < wanted->length) {
        wanted->found = (wv_pause){.reason = WV_PAUSE_ARRIVED, .access = *access};
    }
}

static bool search_past(wv_debugger *debugger, search *wanted) {
    uint64_t now = wv_now(debugger);
    uint64_t oldest = wv_past_oldest(debugger);
    for (uint64_t end = now; wanted->found.reason == WV_PAUSE_NONE && end > oldest;) {
        wv_past_visit(debugger, wv_past_before(&debugger->past, end));
        uint64_t start = wv_now(debugger);
        for (wv_pause pause = {0}; wv_now(debugger) < end && pause.reason != WV_PAUSE_LOCKED;) {
            pause = wv_past_replay(debugger, end, NULL);
            if (wanted->length == 0 && pause.breakpoint != 0 && wv_now(debugger) < now) {
                wanted->found = pause;
                wanted->moment = wv_now(debugger);
            }
        }
        end = start;
    }
    return wanted->found.reason != WV_PAUSE_NONE;
}

wv_pause wv_debugger_run_back(wv_debugger *debugger) {
    if (debugger->breakpoints.size == 0 && wv_debugger_run_back_to_cause(debugger)) {
        return (wv_pause){.reason = WV_PAUSE_ARRIVED};
    }
    search wanted = {0};
    if (wv_has_past(debugger)) {
        bool is_found = debugger->breakpoints.size > 0 && search_past(debugger, &wanted);
        wv_past_go_to(debugger, is_found ? wanted.moment : wv_past_oldest(debugger));
    }
    return wanted.found.reason != WV_PAUSE_NONE ? wanted.found
                                                : (wv_pause){.reason = WV_PAUSE_OLDEST};
}

bool wv_search_write(wv_debugger *debugger, uint16_t address, uint32_t length, wv_access *write) {
    search wanted = {.address = address, .length = length > 0 ? length : 1};
    wv_observer observer = {.context = &wanted, .write = note_write};
    bool is_found = wv_target_add_observer(debugger->target, &observer) == WV_OK &&
                    search_past(debugger, &wanted);
    wv_target_remove_observer(debugger->target, &observer);
    *write = wanted.found.access;
    return is_found;
}

wv_pause wv_debugger_run_back_to_write(wv_debugger *debugger, uint16_t address, uint32_t length) {
    wv_pause pause = {0};
    if (!wv_has_past(debugger)) {
        return pause;
    }
    uint64_t now = wv_now(debugger);
    if (wv_search_write(debugger, address, length, &pause.access)) {
        pause.reason = WV_PAUSE_ARRIVED;
        wv_past_go_to(debugger, wv_step_before(debugger, pause.access.ticks));
    } else {
        wv_past_return(debugger, now);
    }
    return pause;
}

bool wv_debugger_rewind(wv_debugger *debugger, uint64_t field) {
    uint64_t period = wv_target_ticks_per_field(debugger->target);
    const wv_feed *feed = debugger->options.feed;
    if (!wv_has_past(debugger) ||
        field >= wv_feed_field(feed, debugger->target) + wv_feed_is_fed(feed, debugger->target)) {
        return false;
    }
    uint64_t start = (feed->first_field + field) * period;
    uint64_t oldest = wv_past_oldest(debugger);
    wv_past_go_to(debugger, start > oldest ? start : oldest);
    debugger->recorded_until = 0;
    return true;
}
