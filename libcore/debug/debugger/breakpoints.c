// Breakpoints and watchpoints. They are kept by name, and set as the target's traps.
#include "debug/debugger/debugger.h"
#include "debug/expression/tree.h"
#include "support/error.h"

#include <wyvern/inspect.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ADDRESS_COUNT = 0x10000, DATA_TRAPS = WV_TRAP_READ | WV_TRAP_WRITE };

static wv_breakpoint_entry *entry_at(const wv_debugger *debugger, size_t index) {
    wv_breakpoint_entry *entries = debugger->breakpoints.data;
    return index < debugger->breakpoints.size / sizeof *entries ? &entries[index] : NULL;
}

static wv_breakpoint_entry *find_entry(const wv_debugger *debugger, uint32_t id) {
    wv_breakpoint_entry *entry;
    for (size_t i = 0; (entry = entry_at(debugger, i)) != NULL && entry->shown.id != id; i++) {
    }
    return entry;
}

const wv_breakpoint *wv_debugger_breakpoint_at(const wv_debugger *debugger, size_t index) {
    return (const wv_breakpoint *)entry_at(debugger, index);
}

const wv_breakpoint *wv_debugger_find_breakpoint(const wv_debugger *debugger, uint32_t id) {
    return (const wv_breakpoint *)find_entry(debugger, id);
}

// Traps

static size_t site_count(const wv_breakpoint_entry *entry) {
    return entry->shown.is_found ? entry->sites.size / sizeof(wv_site) : 0;
}

static void switch_traps(const wv_debugger *debugger, const wv_breakpoint_entry *entry, bool on) {
    const wv_site *sites = entry->sites.data;
    unsigned traps = entry->shown.request.traps;
    for (size_t i = 0; i < site_count(entry); i++) {
        for (uint32_t offset = 0; offset < entry->shown.request.length; offset++) {
            uint16_t address = (uint16_t)(sites[i].address + offset);
            unsigned old = wv_target_get_traps(debugger->target, address);
            if ((old & traps) != (on ? traps : 0)) {
                wv_target_set_traps(debugger->target, address, on ? old | traps : old & ~traps);
            }
        }
    }
}

// `is_exact` asks for the very code that was named. Data is watched by its address, since a stray
// write is of interest wherever it lands.
static bool covers(const wv_debugger *debugger, const wv_breakpoint_entry *entry, unsigned traps,
                   uint16_t address, bool is_exact) {
    const wv_site *sites = entry->sites.data;
    const wv_breakpoint_request *request = &entry->shown.request;
    for (size_t i = 0; (request->traps & traps) != 0 && i < site_count(entry); i++) {
        if ((uint16_t)(address - sites[i].address) < request->length &&
            (!is_exact || request->traps != WV_TRAP_EXECUTE ||
             wv_site_is_there(debugger->options.symbols, debugger->target, &sites[i]))) {
            return true;
        }
    }
    return false;
}

bool wv_debugger_covers(const wv_debugger *debugger, uint32_t id, unsigned traps,
                        uint16_t address) {
    const wv_breakpoint_entry *entry = find_entry(debugger, id);
    return entry != NULL && covers(debugger, entry, traps, address, true);
}

// Adding and removing

static void free_entry(wv_breakpoint_entry *entry) {
    free(entry->strings);
    free(entry->sites.data);
    wv_expression_destroy(entry->condition);
}

static bool copy_strings(wv_breakpoint_entry *entry) {
    wv_breakpoint_request *request = &entry->shown.request;
    const char **strings[] = {&request->place, &request->condition, &request->count,
                              &request->message};
    size_t size = 0;
    for (size_t i = 0; i < WV_COUNT_OF(strings); i++) {
        *strings[i] = *strings[i] != NULL ? *strings[i] : "";
        size += strlen(*strings[i]) + 1;
    }
    char *next = entry->strings = malloc(size);
    for (size_t i = 0; next != NULL && i < WV_COUNT_OF(strings); i++) {
        size = strlen(*strings[i]) + 1;
        *strings[i] = memcpy(next, *strings[i], size);
        next += size;
    }
    return entry->strings != NULL;
}

// "lives == 0" would never stop, and never say why.
static wv_status check_condition(const wv_debugger *debugger, const wv_breakpoint_entry *entry,
                                 wv_error *error) {
    const wv_node *symbol = wv_expression_idle_symbol(entry->condition);
    if (symbol == NULL) {
        return WV_OK;
    }
    char name[81];
    snprintf(name, sizeof name, "%.*s", symbol->operands[1],
             entry->shown.request.condition + symbol->operands[0]);
    bool is_word = wv_find_variable(debugger->options.symbols, debugger->target, name).size == 2;
    return wv_fail(error, WV_ERROR_INPUT, 0,
                   "%s is always $%04X; to test what is stored there, write [%s]%s", name,
                   (unsigned)symbol->value, name, is_word ? ".w" : "");
}

static wv_status resolve(const wv_debugger *debugger, wv_breakpoint_entry *entry, wv_error *error) {
    const wv_symbols *symbols = debugger->options.symbols;
    const wv_breakpoint_request *request = &entry->shown.request;
    wv_site site;
    wv_status status = wv_find_place(symbols, debugger->target, request->place, &site, error);
    if (status != WV_OK) {
        return status;
    }
    entry->shown.site = site;
    entry->scope = wv_scope_at_pc(symbols, debugger->target);
    if (request->traps == WV_TRAP_EXECUTE) {
        entry->scope.line =
            site.line != NULL ? site.line : wv_line_at(symbols, debugger->target, site.address);
    } else { // the write may come from any function
        entry->scope.is_outer = true;
        entry->scope.frame = wv_target_registers(debugger->target).u;
    }
    do {
        wv_buffer_append(&entry->sites, &site, sizeof site);
    } while (wv_next_site(symbols, &site));
    if (*request->condition != '\0') {
        status = wv_expression_parse_in(symbols, entry->scope, request->condition,
                                        &entry->condition, error);
        status = status == WV_OK ? check_condition(debugger, entry, error) : status;
    }
    if (status == WV_OK) {
        status = wv_parse_hit_count(request->count, entry, error);
    }
    return status != WV_OK ? status : wv_expand_message(symbols, NULL, entry, NULL, error);
}

// With a `kept_id`, one that cannot be resolved is added all the same.
static wv_status add(wv_debugger *debugger, const wv_breakpoint_request *request, uint32_t kept_id,
                     wv_error *error) {
    // A pause does not count as a hit of what is set during it, unless nothing has run yet.
    bool has_run = debugger->past.states.end > 0;
    wv_breakpoint_entry entry = {.shown.request = *request,
                                 .counts_from = wv_now(debugger) + has_run};
    bool is_code = request->traps == WV_TRAP_EXECUTE;
    if ((!is_code && (request->traps == 0 || (request->traps & ~(unsigned)DATA_TRAPS) != 0)) ||
        request->length > ADDRESS_COUNT) {
        return wv_fail(error, WV_ERROR_ARGUMENT, 0, "the kind or the length is out of range");
    }
    entry.shown.request.length += request->length == 0;
    wv_status status = copy_strings(&entry) ? resolve(debugger, &entry, error) : WV_ERROR_MEMORY;
    entry.shown.is_found = status == WV_OK;
    status = kept_id != 0 && status != WV_ERROR_MEMORY ? WV_OK : status;
    if (status == WV_OK && !entry.sites.failed) {
        entry.shown.id = kept_id != 0 ? kept_id : ++debugger->last_id;
        wv_buffer_append(&debugger->breakpoints, &entry, sizeof entry);
    }
    if (status == WV_ERROR_MEMORY || entry.sites.failed || debugger->breakpoints.failed) {
        status = wv_fail(error, WV_ERROR_MEMORY, 0, "%s", wv_status_text(WV_ERROR_MEMORY));
    }
    if (status == WV_OK) {
        switch_traps(debugger, &entry, true);
    } else {
        free_entry(&entry);
    }
    return status;
}

wv_status wv_debugger_add_breakpoint(wv_debugger *debugger, const wv_breakpoint_request *request,
                                     uint32_t *id, wv_error *error) {
    wv_status status = add(debugger, request, 0, error);
    if (id != NULL) {
        *id = status == WV_OK ? debugger->last_id : 0;
    }
    return status;
}

wv_status wv_debugger_copy_breakpoints(wv_debugger *debugger, const wv_debugger *from) {
    wv_status status = WV_OK;
    const wv_breakpoint_entry *entry;
    for (size_t i = 0; status == WV_OK && (entry = entry_at(from, i)) != NULL; i++) {
        status = add(debugger, &entry->shown.request, entry->shown.id, NULL);
    }
    debugger->last_id = from->last_id;
    return status;
}

void wv_debugger_remove_breakpoint(wv_debugger *debugger, uint32_t id) {
    wv_breakpoint_entry *entry = find_entry(debugger, id);
    if (entry == NULL) {
        return;
    }
    switch_traps(debugger, entry, false);
    free_entry(entry);
    debugger->breakpoints.size -= sizeof *entry;
    memmove(entry, entry + 1,
            debugger->breakpoints.size -
                (size_t)((char *)entry - (char *)debugger->breakpoints.data));
    for (size_t i = 0; (entry = entry_at(debugger, i)) != NULL; i++) {
        switch_traps(debugger, entry, true); // they may overlap it
    }
}

void wv_remove_all_breakpoints(wv_debugger *debugger) {
    wv_breakpoint_entry *entry;
    for (size_t i = 0; (entry = entry_at(debugger, i)) != NULL; i++) {
        switch_traps(debugger, entry, false);
        free_entry(entry);
    }
    free(debugger->breakpoints.data);
    debugger->breakpoints = (wv_buffer){0};
}

// Hits

static void log_message(const wv_debugger *debugger, const wv_breakpoint_entry *entry) {
    if (debugger->mode != WV_LIVE || debugger->options.log == NULL) {
        return;
    }
    wv_buffer text = {0};
    wv_expand_message(debugger->options.symbols, debugger->target, entry, &text, NULL);
    if (!text.failed && text.data != NULL) {
        debugger->options.log(debugger->options.context, text.data);
    }
    free(text.data);
}

// Returns whether to pause. A condition that cannot be worked out counts as true.
static bool count_hit(const wv_debugger *debugger, wv_breakpoint_entry *entry) {
    int64_t value;
    if (entry->condition != NULL &&
        wv_expression_evaluate(entry->condition, debugger->target, &value, NULL) == WV_OK &&
        value == 0) {
        return false;
    }
    if (wv_now(debugger) >= entry->counts_from) {
        entry->shown.hits++;
    }
    uint64_t hits = entry->shown.hits;
    bool is_due = entry->count_rule == '='   ? hits == entry->count
                  : entry->count_rule == '%' ? hits > 0 && hits % entry->count == 0
                                             : hits >= entry->count;
    const char *message = entry->shown.request.message;
    if (is_due && *message != '\0') {
        log_message(debugger, entry);
    }
    return is_due && *message == '\0';
}

// An instruction counts once for each breakpoint, however many of its bytes it touches.
static wv_pause hit_all(wv_debugger *debugger, wv_pause_reason reason, const wv_access *accesses,
                        size_t count) {
    wv_pause pause = {0};
    bool is_ours = false;
    wv_breakpoint_entry *entry;
    for (size_t i = 0; (entry = entry_at(debugger, i)) != NULL; i++) {
        for (const wv_access *access = accesses; access < accesses + count; access++) {
            unsigned trap = reason == WV_PAUSE_BREAKPOINT ? WV_TRAP_EXECUTE
                            : access->is_write            ? WV_TRAP_WRITE
                                                          : WV_TRAP_READ;
            if (!covers(debugger, entry, trap, access->address, false)) {
                continue;
            }
            is_ours = true;
            if (covers(debugger, entry, trap, access->address, true) &&
                count_hit(debugger, entry) && pause.reason == WV_PAUSE_NONE) {
                pause = (wv_pause){reason, entry->shown.id, *access};
            }
            break;
        }
    }
    return is_ours ? pause : (wv_pause){.reason = WV_PAUSE_REQUESTED};
}

wv_pause wv_hit_breakpoints(wv_debugger *debugger) {
    wv_access fetch = {.address = wv_target_registers(debugger->target).pc};
    return hit_all(debugger, WV_PAUSE_BREAKPOINT, &fetch, 1);
}

wv_pause wv_hit_watchpoints(wv_debugger *debugger) {
    const wv_access *accesses;
    size_t count = wv_target_watch_hits(debugger->target, &accesses);
    return hit_all(debugger, WV_PAUSE_WATCHPOINT, accesses, count);
}

void wv_save_hit_counts(const wv_debugger *debugger, wv_buffer *counts) {
    const wv_breakpoint_entry *entry;
    for (size_t i = 0; (entry = entry_at(debugger, i)) != NULL; i++) {
        wv_buffer_append(counts, &(wv_hit_count){entry->shown.id, entry->shown.hits},
                         sizeof(wv_hit_count));
    }
}

// Both lists are in order of id.
void wv_restore_hit_counts(wv_debugger *debugger, const wv_buffer *counts) {
    const wv_hit_count *saved = counts->data;
    size_t count = counts->size / sizeof *saved;
    wv_breakpoint_entry *entry;
    for (size_t i = 0, at = 0; (entry = entry_at(debugger, i)) != NULL; i++) {
        while (at < count && saved[at].id < entry->shown.id) {
            at++;
        }
        entry->shown.hits = at < count && saved[at].id == entry->shown.id ? saved[at].hits : 0;
    }
}

void wv_count_hits_from_now(wv_debugger *debugger) {
    wv_breakpoint_entry *entry;
    for (size_t i = 0; (entry = entry_at(debugger, i)) != NULL; i++) {
        if (entry->counts_from > wv_now(debugger)) {
            entry->counts_from = wv_now(debugger) + 1;
        }
    }
}
