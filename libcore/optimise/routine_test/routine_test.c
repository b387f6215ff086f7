// Keeps the sweeps of two versions in step, and checks each run.
#include "optimise/routine_test/effects.h"
#include "profile/sweep/sweeper.h"

#include <stdlib.h>
#include <string.h>

typedef struct tester {
    const wv_routine_test *test;
    wv_test_result *result;
    size_t first; // WV_OLD, or WV_NEW if there is no old version
    wv_sweeper sweepers[2];
    wv_effects *effects;       // two, or NULL
    wv_test_result lone_store; // the first, if it has that fault
    int64_t expected[WV_MAX_EXPECTATIONS];
} tester;

static bool work_out(tester *self, size_t index, const wv_expression *expression, int64_t *value) {
    if (wv_expression_evaluate(expression, self->sweepers[WV_NEW].target, value, NULL) != WV_OK) {
        self->result->fault = WV_NOT_WORKED_OUT;
        self->result->index = index;
    }
    return self->result->fault == WV_NO_FAULT;
}

static bool meets_expectation(tester *self, size_t index) {
    const wv_expression *place = self->test->expectations[index].place;
    int64_t found, expected = self->expected[index];
    if (!work_out(self, index, place, &found)) {
        return false;
    }
    int64_t range = (int64_t)1 << 8 * wv_expression_size(place);
    if (found == expected ||
        (expected < 0 && expected >= -range / 2 && found == expected + range)) {
        return true;
    }
    self->result->fault = WV_UNEXPECTED;
    self->result->index = index;
    self->result->values[WV_OLD] = expected;
    self->result->values[WV_NEW] = found;
    return false;
}

static void note_inputs(const tester *self, wv_test_result *result) {
    for (size_t i = self->first; i < 2; i++) {
        memcpy(result->sweeps[i].stopped_on, self->sweepers[i].values,
               sizeof self->sweepers[i].values);
    }
}

// A later input may show the same mistake by a wrong value, which says more.
static void put_off_lone_store(tester *self) {
    if (self->lone_store.fault == WV_NO_FAULT) {
        self->lone_store = *self->result;
        note_inputs(self, &self->lone_store);
    }
    self->result->fault = WV_NO_FAULT;
}

static bool test_once(tester *self) {
    const wv_routine_test *test = self->test;
    bool ok = true;
    for (size_t i = self->first; i < 2; i++) {
        ok &= wv_sweeper_prepare(&self->sweepers[i]);
    }
    for (size_t i = 0; ok && i < test->expectation_count; i++) {
        ok = work_out(self, i, test->expectations[i].value, &self->expected[i]);
    }
    for (size_t i = self->first; ok && i < 2; i++) {
        if (self->effects != NULL) {
            wv_effects_begin_run(&self->effects[i], self->sweepers[i].sweep);
        }
        ok = wv_sweeper_run(&self->sweepers[i]);
    }
    for (size_t i = 0; ok && i < test->expectation_count; i++) {
        ok = meets_expectation(self, i);
    }
    if (ok && self->effects != NULL) {
        wv_compare_effects(self->effects, test, self->result);
    }
    if (self->result->fault == WV_LONE_STORE) {
        put_off_lone_store(self);
    }
    return ok && self->result->fault == WV_NO_FAULT;
}

static bool do_match(const wv_sweep *old, const wv_sweep *new) {
    bool match = old->input_count == new->input_count && old->random_runs == new->random_runs &&
                 old->seed == new->seed;
    for (size_t i = 0; match && i < old->input_count; i++) {
        const wv_sweep_input *a = &old->inputs[i], *b = &new->inputs[i];
        match = (a->last - a->first) / a->step == (b->last - b->first) / b->step;
    }
    return match;
}

static wv_status begin(tester *self) {
    const wv_routine_version *versions = self->test->versions;
    wv_status status = WV_OK;
    for (size_t i = self->first; status == WV_OK && i < 2; i++) {
        status = wv_sweeper_begin(&self->sweepers[i], versions[i].profile, versions[i].sweep,
                                  &self->result->sweeps[i]);
    }
    if (status != WV_OK || self->first == WV_NEW) {
        return status;
    }
    if (!do_match(versions[WV_OLD].sweep, versions[WV_NEW].sweep)) {
        return WV_ERROR_ARGUMENT;
    }
    self->effects = calloc(2, sizeof *self->effects);
    if (self->effects == NULL) {
        return WV_ERROR_MEMORY;
    }
    for (size_t i = 0; status == WV_OK && i < 2; i++) {
        wv_effects_init(&self->effects[i], &versions[i], &versions[1 - i]);
        if (i == WV_OLD && self->test->finds_flags) {
            wv_effects_find_flags(&self->effects[i], &versions[i]);
        }
        status = wv_target_add_observer(self->sweepers[i].target, &self->effects[i].observer);
    }
    return status;
}

wv_status wv_test_routine(const wv_routine_test *test, wv_test_result *result) {
    *result = (wv_test_result){.sweeps = {{.stop = WV_STOP_RETURNED}, {.stop = WV_STOP_RETURNED}}};
    if (test->expectation_count > WV_MAX_EXPECTATIONS) {
        return WV_ERROR_LIMIT;
    }
    tester self = {.test = test,
                   .result = result,
                   .first = test->versions[WV_OLD].profile != NULL ? WV_OLD : WV_NEW};
    wv_status status = begin(&self);
    while (status == WV_OK && test_once(&self)) {
    }
    if (result->fault != WV_NO_FAULT) {
        note_inputs(&self, result);
    } else if (self.lone_store.fault != WV_NO_FAULT &&
               result->sweeps[WV_OLD].stop == WV_STOP_RETURNED &&
               result->sweeps[WV_NEW].stop == WV_STOP_RETURNED) {
        *result = self.lone_store;
    }
    for (size_t i = self.first; i < 2; i++) {
        if (self.effects != NULL) {
            wv_target_remove_observer(self.sweepers[i].target, &self.effects[i].observer);
            status = self.effects[i].outputs.failed ? WV_ERROR_MEMORY : status;
            free(self.effects[i].outputs.data);
        }
        wv_sweeper_end(&self.sweepers[i]);
    }
    free(self.effects);
    return status;
}
