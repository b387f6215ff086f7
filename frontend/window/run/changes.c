#include "window/run/changes.h"

#include "window/memory.h"
#include "window/run/places.h"

#include <string.h>

enum { FIRST_MILESTONE = 25 };

static const tally NOTHING;

void build_record_note(build_record *build, const figures *costs) {
    if (build->milestone_count < MILESTONE_COUNT && costs->first_field == 0 && !costs->is_final &&
        costs->fields == (uint64_t)FIRST_MILESTONE << build->milestone_count) {
        tally_subtract(&build->milestones[build->milestone_count++], figures_latest(costs),
                       &NOTHING);
    }
}

static int by_name(const void *left, const void *right) {
    const struct named_routine *a = left;
    const struct named_routine *b = right;
    return strcmp(a->name, b->name);
}

void build_record_close(build_record *build, const figures *costs) {
    figures_over(costs, SPAN_WHOLE_RUN, &build->last);
    build->names = allocate(build->last.routines.count, sizeof *build->names);
    for (size_t i = 0; i < build->last.routines.count; i++) {
        wv_routine_id id = build->last.routines.items[i].id;
        build->names[i] =
            (struct named_routine){allocated(strdup(name_routine(costs->profile, id).text)), id};
    }
    qsort(build->names, build->last.routines.count, sizeof *build->names, by_name);
}

void build_record_free(build_record *build) {
    for (size_t i = 0; i < build->milestone_count; i++) {
        tally_free(&build->milestones[i]);
    }
    for (size_t i = 0; i < build->last.routines.count; i++) {
        free(build->names[i].name);
    }
    free(build->names);
    tally_free(&build->last);
    *build = (build_record){0};
}

bool build_is_measured(const build_record *build, const figures *costs) {
    return build->milestone_count > 0 || costs->is_final || costs->fields >= FIRST_MILESTONE;
}

static cost_change compare(const tally *old_totals, wv_routine_id old_id, const tally *new_totals,
                           wv_routine_id new_id, bool is_active) {
    const routine_tally *old = tally_find(&old_totals->routines, old_id);
    const routine_tally *new = tally_find(&new_totals->routines, new_id);
    if (old == NULL || new == NULL) {
        return (cost_change){.kind = CHANGE_UNKNOWN};
    }
    if (is_active && new->calls + new->jumps <= 1 && old_totals->fields > 0) {
        return (cost_change){CHANGE_PER_FIELD, (double)old->self / (double)old_totals->fields,
                             (double)new->self / (double)new_totals->fields};
    }
    uint64_t old_entries = old->calls + old->jumps;
    uint64_t new_entries = new->calls + new->jumps;
    return (cost_change){CHANGE_PER_CALL,
                         (double)old->inclusive / (double)(old_entries + !old_entries),
                         (double)new->inclusive / (double)(new_entries + !new_entries)};
}

cost_change change_since(const build_record *before, const build_record *now, const figures *costs,
                         wv_routine_id routine) {
    cost_change change = {.kind = CHANGE_UNKNOWN};
    if (before->names == NULL || !build_is_measured(now, costs)) {
        return change;
    }
    wv_text name = name_routine(costs->profile, routine);
    struct named_routine key = {.name = name.text};
    const struct named_routine *old =
        bsearch(&key, before->names, before->last.routines.count, sizeof key, by_name);
    if (old == NULL) {
        return (cost_change){.kind = CHANGE_NEW};
    }
    bool is_active = figures_is_active(costs, routine);
    size_t shared = before->milestone_count < now->milestone_count ? before->milestone_count
                                                                   : now->milestone_count;
    if (shared > 0 && !costs->is_final) {
        change = compare(&before->milestones[shared - 1], old->id, &now->milestones[shared - 1],
                         routine, is_active);
    }
    if (change.kind == CHANGE_UNKNOWN) {
        change = compare(&before->last, old->id, figures_latest(costs), routine, is_active);
    }
    return change;
}
