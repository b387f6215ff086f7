#include "profile/reports/paths.h"

#include <wyvern/budget.h>

static const wv_laps *laps_of(wv_profile *profile, wv_routine_id routine) {
    const wv_routine_map *map = profile->map;
    bool is_code = wv_map_layer_of(map, routine) != NULL || wv_is_range(routine);
    for (size_t i = 0; is_code && i < profile->options.lap_count; i++) {
        if (profile->options.laps[i] == wv_map_first(map, routine) &&
            wv_map_is_under(map, routine, profile->options.lap_labels[i])) {
            return wv_profile_laps(profile, i);
        }
    }
    return NULL;
}

// A routine's entries, by its own label and with the labels that are within it.
static wv_status add_entries(wv_profile *profile, wv_routine_id routine, wv_figures *sum) {
    for (int grouped = 0; grouped < 2; grouped++) {
        wv_report *report;
        wv_report_options options = {.subtree = WV_NO_ROUTINE, .grouped = grouped};
        wv_status status = wv_profile_report_with(profile, &options, &report);
        if (status != WV_OK) {
            return status;
        }
        const wv_routine *row = wv_report_find(report, routine);
        if (row != NULL && row->id == routine &&
            !(grouped && wv_map_sprite_of(profile->map, routine) != WV_NO_ROUTINE)) {
            wv_add_figures(sum, &row->figures);
        }
        wv_report_destroy(report);
    }
    return WV_OK;
}

wv_status wv_check_budget(wv_profile *profile, wv_routine_id routine, uint64_t cycles,
                          wv_budget_result *result) {
    *result = (wv_budget_result){.verdict = WV_BUDGET_NEVER_RAN};
    wv_figures entries = {0};
    wv_status status = routine < WV_NO_ROUTINE ? add_entries(profile, routine, &entries) : WV_OK;
    if (status != WV_OK || routine >= WV_NO_ROUTINE) {
        return status;
    }
    const wv_laps *laps = laps_of(profile, routine);
    result->is_of_laps =
        laps != NULL && entries.calls == 0 && !profile->map->parts[routine].was_called;
    result->worst = result->is_of_laps ? laps->most_busy : entries.worst;
    if (result->worst > cycles) {
        result->verdict = WV_BUDGET_BROKEN;
    } else if (!result->is_of_laps && entries.began_unseen) {
        result->verdict = WV_BUDGET_BEGAN_UNSEEN;
    } else if (result->is_of_laps ? laps->any_has_ended : entries.any_has_ended) {
        result->verdict = WV_BUDGET_KEPT;
    } else if (result->worst > 0) {
        result->verdict = WV_BUDGET_NEVER_ENDED;
    }
    return WV_OK;
}
