// wv_advise: the rounds, and the search for an edit that changes how the program plays.
#include "optimise/advice/adviser.h"

#include "support/error.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CULPRITS = 8 };

typedef struct owned_advice {
    wv_advice advice;
    wv_pool pool;
} owned_advice;

static void start_afresh(adviser *self, bool keeps_addresses) {
    self->edits.count = 0;
    self->bans = NEW(&self->lasting, const ban *, self->source.slots.count);
    for (size_t i = 0; i < self->source.slots.count; i++) {
        self->source.slots.items[i].size_fixed = NULL;
    }
    wv_rebuild(self, 0);
    wv_analyse(&self->program);
    wv_plan_layout(self, keeps_addresses);
    wv_rebuild(self, 0);
}

// The edits before `*good` are known to play the same, and all of them are known not to. Finds the
// first to blame, and leaves `*good` at it.
static wv_status find_culprit(adviser *self, size_t *good, const char **reason, wv_error *error) {
    size_t bad = self->edits.count;
    while (bad - *good > 1) {
        size_t middle = *good + (bad - *good) / 2;
        const char *found = "the source would no longer assemble";
        wv_status status = wv_rebuild(self, middle) ? wv_play_both(self, &found, error) : WV_OK;
        if (status != WV_OK) {
            return status;
        }
        *(found == NULL ? good : &bad) = middle;
        *reason = found != NULL ? found : *reason;
    }
    return WV_OK;
}

static wv_status optimise(adviser *self, wv_error *error) {
    bool keeps_addresses = self->options.keep_addresses;
    int culprits = 0, movers = 0;
    size_t good = 0;
    for (start_afresh(self, keeps_addresses);;) {
        wv_run_rounds(self);
        const char *reason = NULL;
        wv_status status = self->is_compared ? wv_play_both(self, &reason, error) : WV_OK;
        if (status != WV_OK || reason == NULL || good == self->edits.count) {
            return status;
        }
        status = find_culprit(self, &good, &reason, error);
        if (status != WV_OK) {
            return status;
        }
        const edit *culprit = &self->edits.items[good];
        movers += culprit->bytes != 0;
        if (movers == 2 && !keeps_addresses) {
            // It may be not the edits but the moving that the program minds.
            keeps_addresses = true;
            good = 0;
            start_afresh(self, true);
            continue;
        }
        wv_ban(self, culprit, reason);
        if (++culprits == MOST_CULPRITS) {
            self->embargo = "it was not tried, as so many others changed how the program plays";
        }
        self->edits.count = good;
        wv_rebuild(self, good);
    }
}

static wv_status advise(adviser *self, wv_advice *advice, wv_error *error) {
    if (setjmp(self->escape) != 0) {
        return wv_fail(error, WV_ERROR_MEMORY, 0, "%s", wv_status_text(WV_ERROR_MEMORY));
    }
    wv_status status = wv_source_open(&self->source, error);
    if (status != WV_OK) {
        return status;
    }
    if (self->source.slots.count == 0) {
        return wv_fail(error, WV_ERROR_INPUT, 0, "the source has no instructions");
    }
    self->is_address = wv_find_address_symbols(&self->source);
    self->book = wv_compile_rules(&self->lasting, wv_rules, wv_rule_count);
    wv_rebuild(self, 0);
    status = wv_watch_original(self, error);
    status = status == WV_OK ? optimise(self, error) : status;
    if (status == WV_OK) {
        wv_write_advice(self, advice);
    }
    return status;
}

wv_status wv_advise(const char *path, const wv_advice_options *options, wv_advice **advice,
                    wv_error *error) {
    *advice = NULL;
    if (options->assembler.read == NULL || (options->open == NULL) != (options->close == NULL)) {
        return wv_fail(error, WV_ERROR_ARGUMENT, 0, "a callback is missing");
    }
    adviser *self = calloc(1, sizeof *self);
    owned_advice *result = calloc(1, sizeof *result);
    if (self == NULL || result == NULL) {
        free(self);
        free(result);
        return wv_fail(error, WV_ERROR_MEMORY, 0, "%s", wv_status_text(WV_ERROR_MEMORY));
    }
    self->lasting.escape = self->round.escape = self->results.escape = &self->escape;
    self->options = *options;
    self->options.fields = options->fields != 0 ? options->fields : WV_ADVICE_DEFAULT_FIELDS;
    self->source = (source){&self->lasting, path, options->assembler, .linked = options->linked};

    wv_status status = advise(self, &result->advice, error);
    result->pool = self->results;
    wv_close_machines(self);
    wv_assembly_free(self->assembly);
    wv_assembly_free(self->trial);
    wv_source_close(&self->source);
    wv_pool_empty(&self->round);
    wv_pool_empty(&self->lasting);
    free(self->scratch.data);
    free(self);
    if (status == WV_OK) {
        *advice = &result->advice;
    } else {
        wv_advice_free(&result->advice);
    }
    return status;
}

void wv_advice_free(wv_advice *advice) {
    if (advice != NULL) {
        wv_pool_empty(&((owned_advice *)advice)->pool);
        free(advice);
    }
}
