#include "profile/calls/open_calls.h"
#include "profile/map/code.h"

#include <stdlib.h>
#include <string.h>

static wv_status check_options(const wv_profile_options *options) {
    if (options->range_count > WV_MAX_RANGES || options->lap_count > WV_MAX_LAPS) {
        return WV_ERROR_LIMIT;
    }
    for (size_t i = 0; i < options->range_count; i++) {
        if (options->ranges[i].name == NULL || options->ranges[i].first > options->ranges[i].last) {
            return WV_ERROR_ARGUMENT;
        }
    }
    return options->label_count > 0 && options->symbols == NULL ? WV_ERROR_ARGUMENT : WV_OK;
}

static const void *keep_array(char **room, const void *items, size_t size) {
    const void *copy = size > 0 ? memcpy(*room, items, size) : NULL;
    *room += size;
    return copy;
}

// A bank or an overlay that turns up later needs them again. The most aligned come first.
static bool keep_options(wv_profile *profile) {
    wv_profile_options *options = &profile->options;
    size_t ranges = options->range_count * sizeof(wv_named_range);
    size_t labels = options->label_count * sizeof(wv_symbol *);
    size_t addresses = options->idle_count + options->lap_count + options->routine_count;
    char *room = profile->option_arrays =
        malloc(ranges + labels + addresses * sizeof(uint16_t) + 1);
    if (room == NULL) {
        return false;
    }
    options->ranges = keep_array(&room, options->ranges, ranges);
    options->labels =
        (const wv_symbol *const *)keep_array(&room, (const void *)options->labels, labels);
    options->idle = keep_array(&room, options->idle, options->idle_count * sizeof(uint16_t));
    options->laps = keep_array(&room, options->laps, options->lap_count * sizeof(uint16_t));
    options->routines =
        keep_array(&room, options->routines, options->routine_count * sizeof(uint16_t));
    return true;
}

static bool allocate_parts(wv_profile *profile) {
    bool ok = keep_options(profile) && wv_tree_init(&profile->tree) &&
              wv_series_init(&profile->fields) && wv_series_init(&profile->game_frames.series);
    for (size_t i = 0; ok && i < profile->options.lap_count; i++) {
        ok = wv_series_init(&profile->laps[i]);
    }
    profile->map = ok ? wv_map_create(profile->target, &profile->options, &profile->meter) : NULL;
    return profile->map != NULL;
}

static void begin(wv_profile *profile) {
    wv_steps_attach(&profile->meter);
    wv_quick_steps_attach(&profile->meter, false);
    wv_host_attach(&profile->meter);
    profile->phase = profile->options.has_start ? WV_BEFORE_START : WV_MEASURING;
    profile->unposted = profile->game_frames.touched = profile->tree.nodes;
    profile->stop_depth = WV_NO_CALL_STOP;
    wv_stack_reset(&profile->calls, 0);
    wv_map_confirm(profile->map, wv_target_registers(profile->target).pc);

    // Being at the stop already is not arriving there.
    profile->is_starting = true;
    wv_host_restart(profile, profile->options.in_call, WV_BY_FALLING);
    profile->is_starting = false;
    profile->tree_began = profile->booked.ticks;
}

wv_status wv_profile_create_on(wv_target *target, const wv_profile_options *options,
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
    if (!wv_target_set_meter(target, &made->meter)) {
        free(made);
        return WV_ERROR_ARGUMENT;
    }
    made->target = target;
    made->options = chosen;
    if (!allocate_parts(made)) {
        wv_profile_destroy(made);
        return WV_ERROR_MEMORY;
    }
    begin(made);
    *profile = made;
    return WV_OK;
}

wv_status wv_profile_create(wv_machine *machine, const wv_profile_options *options,
                            wv_profile **profile) {
    return wv_profile_create_on(wv_machine_target(machine), options, profile);
}

void wv_profile_destroy(wv_profile *profile) {
    if (profile == NULL) {
        return;
    }
    wv_write_log_free(&profile->writes);
    wv_target_set_meter(profile->target, NULL);
    wv_forget_tasks(profile);
    wv_map_destroy(profile->map);
    wv_tree_free(&profile->tree);
    wv_histograms_clear(&profile->histograms);
    wv_series_free(&profile->fields);
    wv_series_free(&profile->game_frames.series);
    for (size_t i = 0; i < WV_MAX_LAPS; i++) {
        wv_series_free(&profile->laps[i]);
    }
    for (size_t i = 0; i < 2; i++) {
        free(profile->timelines[i].items);
        wv_report_destroy(profile->earlier[i]);
    }
    free(profile->row_notes);
    free(profile->flat);
    free(profile->option_arrays);
    free(profile);
}

wv_target *wv_profile_target(const wv_profile *profile) {
    return profile->target;
}

void wv_profile_clear(wv_profile *profile) {
    wv_ledger_catch_up(profile);
    wv_ledger_clear(profile);
}

void wv_profile_restart(wv_profile *profile, bool in_call) {
    wv_ledger_catch_up(profile);
    wv_host_restart(profile, in_call, WV_BY_RESUMING);
}

wv_profile_phase wv_profile_get_phase(const wv_profile *profile) {
    return profile->phase;
}

// Routines

bool wv_profile_has_routine(const wv_profile *profile, wv_routine_id routine) {
    return routine < WV_ROUTINE_RANGE + profile->options.range_count ||
           wv_map_layer_of(profile->map, routine) != NULL;
}

wv_routine_id wv_profile_routine_at(const wv_profile *profile, uint16_t address) {
    return wv_map_routine_at(profile->map, address);
}

wv_routine_id wv_profile_routine_named(const wv_profile *profile, const wv_symbol *label) {
    wv_routine_map *map = profile->map;
    return wv_map_routine_in(map, wv_map_layer_of_label(map, label), label->value);
}

wv_routine_id wv_profile_routine_of(const wv_profile *profile, wv_routine_id part) {
    return wv_map_routine_of(profile->map, part);
}

wv_routine_id wv_profile_group_of(const wv_profile *profile, wv_routine_id part) {
    return wv_map_group_of(profile->map, wv_map_routine_of(profile->map, part));
}

wv_location wv_profile_location(const wv_profile *profile, wv_routine_id routine) {
    const wv_layer *layer = wv_map_layer_of(profile->map, routine);
    uint16_t first = wv_map_first(profile->map, routine);
    return layer != NULL ? wv_layer_location(layer, first)
                         : wv_target_locate(profile->target, first);
}

// Instructions

wv_instruction_cost wv_profile_instruction(const wv_profile *profile, uint16_t address) {
    return wv_map_cost(profile->map, wv_map_resident(profile->map, address, WV_NO_ROUTINE),
                       address);
}

wv_instruction_cost wv_profile_line_instruction(const wv_profile *profile,
                                                const wv_source_line *line, uint16_t address) {
    const wv_routine_map *map = profile->map;
    wv_instruction_cost sum = {0};
    for (const wv_layer *layer = &map->first_layer; layer != NULL; layer = layer->next) {
        if ((wv_flags_at(layer, address) & WV_RAN) && wv_map_line(map, layer, address) == line) {
            wv_instruction_cost cost = wv_map_cost(map, layer, address);
            sum = (wv_instruction_cost){sum.runs + cost.runs, sum.cycles + cost.cycles,
                                        sum.taken + cost.taken};
        }
    }
    return sum;
}

wv_time_use wv_profile_use_of(const wv_profile *profile, uint16_t address) {
    uint32_t flags = wv_flags_at(wv_map_resident(profile->map, address, WV_NO_ROUTINE), address);
    return flags & WV_POLLING ? WV_TIME_WAITING : flags & WV_DELAY ? WV_TIME_DELAY : WV_TIME_WORK;
}

size_t wv_profile_open_calls(const wv_profile *profile, wv_call_frame *calls, size_t capacity) {
    size_t count = wv_stack_depth(&profile->calls);
    for (size_t i = 0; i < count && i < capacity; i++) {
        const wv_open_call *call = profile->calls.innermost - i;
        calls[i] = (wv_call_frame){
            .routine = wv_profile_routine_of(profile, wv_call_link(call)->to->part),
            .return_address = wv_word_at(profile->target, call->slot),
            .site = call->site,
            .slot = call->slot,
            .is_interrupt = call->kind == WV_CALL_INTERRUPT,
            .caller = wv_profile_routine_of(profile, call->caller->part),
        };
    }
    return count;
}

// Time

const wv_laps *wv_profile_fields(wv_profile *profile) {
    wv_ledger_catch_up(profile);
    return wv_series_read(&profile->fields, profile->map);
}

const wv_laps *wv_profile_laps(wv_profile *profile, size_t index) {
    if (index >= profile->options.lap_count) {
        return NULL;
    }
    wv_ledger_catch_up(profile);
    return wv_series_read(&profile->laps[index], profile->map);
}

const wv_time_span *wv_profile_timeline(wv_profile *profile, wv_timeline field, size_t *count) {
    wv_ledger_catch_up(profile);
    const wv_spans *spans = &profile->timelines[field == WV_LAST_FIELD];
    *count = spans->count;
    return spans->items;
}
