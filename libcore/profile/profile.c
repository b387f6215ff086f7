#include "profile/code.h"
#include "profile/state.h"

#include <stdlib.h>

enum {
    // A field of the longest kind, with a span for every fast cycle.
    MOST_SPANS = 312 * WV_TICKS_PER_LINE / (WV_TICKS_PER_CYCLE / 2) + 1
};

static bool allocate_parts(wv_profile *profile) {
    bool ok = wv_tree_init(&profile->tree) && wv_series_init(&profile->fields);
    for (size_t i = 0; ok && i < profile->options.lap_count; i++) {
        ok = wv_series_init(&profile->laps[i]);
    }
    for (size_t i = 0; ok && profile->options.timeline && i < WV_COUNT_OF(profile->timelines);
         i++) {
        profile->timelines[i].items = malloc(MOST_SPANS * sizeof(wv_time_span));
        ok = profile->timelines[i].items != NULL;
    }
    return ok;
}

static wv_status check_options(const wv_profile_options *options) {
    if (options->range_count > WV_MAX_RANGES || options->lap_count > WV_MAX_LAPS) {
        return WV_ERROR_LIMIT;
    }
    for (size_t i = 0; i < options->range_count; i++) {
        if (options->ranges[i].name == NULL || options->ranges[i].first > options->ranges[i].last) {
            return WV_ERROR_ARGUMENT;
        }
    }
    return WV_OK;
}

wv_status wv_profile_create(wv_machine *machine, const wv_profile_options *options,
                            wv_profile **profile) {
    wv_profile_options chosen = options == NULL ? (wv_profile_options){0} : *options;
    *profile = NULL;
    wv_status status = check_options(&chosen);
    if (status != WV_OK) {
        return status;
    }
    wv_profile *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return WV_ERROR_MEMORY;
    }
    made->options = chosen;
    if (!allocate_parts(made)) {
        wv_profile_destroy(made);
        return WV_ERROR_MEMORY;
    }
    for (size_t i = 0; i < chosen.lap_count; i++) {
        made->lap_addresses[i] = chosen.laps[i];
    }
    wv_steps_connect(&made->meter);
    if (!wv_target_set_meter(wv_machine_target(machine), &made->meter)) {
        wv_profile_destroy(made);
        return WV_ERROR_LIMIT;
    }
    made->machine = machine;
    made->phase = chosen.has_start ? WV_BEFORE_START : WV_MEASURING;
    made->unposted = made->tree.nodes;
    wv_stack_reset(&made->calls, 0);
    wv_map_init(&made->map, machine, &chosen, made->meter.zone_at);
    wv_map_confirm(&made->map, wv_machine_registers(machine).pc);

    // Being at the stop already is not arriving there.
    made->options.has_stop = false;
    wv_steps_restart(made, chosen.in_call, WV_BY_FALLING);
    made->options.has_stop = chosen.has_stop;
    *profile = made;
    return WV_OK;
}

void wv_profile_destroy(wv_profile *profile) {
    if (profile == NULL) {
        return;
    }
    if (profile->machine != NULL) {
        wv_target_set_meter(wv_machine_target(profile->machine), NULL);
    }
    wv_tree_free(&profile->tree);
    wv_series_free(&profile->fields);
    for (size_t i = 0; i < WV_MAX_LAPS; i++) {
        wv_series_free(&profile->laps[i]);
    }
    free(profile->timelines[WV_THIS_FIELD].items);
    free(profile->timelines[WV_LAST_FIELD].items);
    wv_report_destroy(profile->earlier);
    free(profile);
}

void wv_profile_clear(wv_profile *profile) {
    wv_ledger_catch_up(profile);
    wv_ledger_clear(profile);
}

void wv_profile_restart(wv_profile *profile, bool in_call) {
    wv_steps_restart(profile, in_call, WV_BY_RESUMING);
}

wv_profile_phase wv_profile_get_phase(const wv_profile *profile) {
    return profile->phase;
}

wv_routine_id wv_profile_routine_at(const wv_profile *profile, uint16_t address) {
    return wv_map_routine_at(&profile->map, address);
}

wv_routine_id wv_profile_routine_of(const wv_profile *profile, wv_routine_id part) {
    return wv_map_routine_of(&profile->map, part);
}

wv_instruction_cost wv_profile_instruction(const wv_profile *profile, uint16_t address) {
    const wv_meter *meter = &profile->meter;
    return (wv_instruction_cost){meter->runs[address], meter->cycles[address],
                                 meter->taken[address]};
}

size_t wv_profile_open_calls(const wv_profile *profile, wv_call_frame *calls, size_t capacity) {
    size_t count = (size_t)(profile->calls.innermost - profile->calls.frames);
    for (size_t i = 0; i < count && i < capacity; i++) {
        const wv_frame *frame = profile->calls.innermost - i;
        calls[i] = (wv_call_frame){wv_profile_routine_of(profile, frame->link->to->part),
                                   wv_word_at(profile->machine, frame->slot)};
    }
    return count;
}

const wv_laps *wv_profile_fields(wv_profile *profile) {
    wv_ledger_catch_up(profile);
    return wv_series_read(&profile->fields, &profile->map);
}

const wv_laps *wv_profile_laps(wv_profile *profile, size_t index) {
    if (index >= profile->options.lap_count) {
        return NULL;
    }
    return wv_series_read(&profile->laps[index], &profile->map);
}

const wv_time_span *wv_profile_timeline(wv_profile *profile, wv_timeline field, size_t *count) {
    wv_ledger_catch_up(profile);
    const wv_spans *spans = &profile->timelines[field == WV_LAST_FIELD];
    *count = spans->count;
    return spans->items;
}
