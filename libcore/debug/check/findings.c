// Suspects and findings, each kept once.
#include "debug/check/checker.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *wv_finding_kind_name(wv_finding_kind kind) {
    static const char *const names[WV_FINDING_KIND_COUNT] = {
        [WV_FINDING_UNSET_READ] = "unset-read",
        [WV_FINDING_UNSET_SHOWN] = "unset-shown",
        [WV_FINDING_ROM_WRITE] = "rom-write",
        [WV_FINDING_ABSENT_WRITE] = "absent-write",
        [WV_FINDING_STACK_OVERRUN] = "stack-overrun",
        [WV_FINDING_UNBALANCED_RETURN] = "unbalanced-return",
        [WV_FINDING_RETURN_OVERWRITTEN] = "return-overwritten",
        [WV_FINDING_RUNS_DATA] = "runs-data",
        [WV_FINDING_WRONG_DP] = "wrong-dp",
        [WV_FINDING_HANDLER_CHANGES] = "handler-changes-register",
        [WV_FINDING_BORROWED_STACK] = "interrupt-on-borrowed-stack",
        [WV_FINDING_FAST_RATE] = "fast-rate",
    };
    return (unsigned)kind < WV_FINDING_KIND_COUNT ? names[kind] : "";
}

static wv_location locate(const wv_checker *self, uint16_t address) {
    const wv_symbols *symbols = self->options.symbols;
    return symbols != NULL ? wv_symbols_locate(symbols, self->target, address)
                           : wv_target_locate(self->target, address);
}

// Returns how many are open, less the host's own call of the program.
static size_t take_calls(const wv_checker *self, wv_finding_call *calls) {
    wv_call_frame frames[WV_MAX_FINDING_CALLS];
    size_t depth = wv_profile_open_calls(self->profile, frames, WV_MAX_FINDING_CALLS);
    for (size_t i = 0; i < depth && i < WV_MAX_FINDING_CALLS; i++) {
        if (frames[i].caller == WV_NO_ROUTINE) {
            return i;
        }
        calls[i] = (wv_finding_call){locate(self, frames[i].site), frames[i].is_interrupt};
    }
    return depth;
}

wv_suspect_id wv_check_suspect(wv_checker *self, uint16_t address) {
    wv_location at = locate(self, address);
    for (wv_suspect_id id = self->suspect_at[address]; id != 0;
         id = wv_suspect_of(self, id)->next) {
        wv_location known = wv_suspect_of(self, id)->at;
        if (wv_same_byte(known, at) && known.overlay == at.overlay) {
            return id;
        }
    }
    size_t id = self->suspects.size / sizeof(wv_suspect);
    wv_suspect *made = id <= UINT16_MAX ? wv_buffer_extend(&self->suspects, sizeof *made) : NULL;
    if (made == NULL) {
        self->status = id <= UINT16_MAX ? WV_ERROR_MEMORY : WV_ERROR_LIMIT;
        return 0;
    }
    made->at = at;
    made->next = self->suspect_at[address];
    made->depth = take_calls(self, made->calls);
    return self->suspect_at[address] = (wv_suspect_id)id;
}

// BASIC probes RAM and ROM as it starts. It is to blame only for what a program asks of it.
static bool is_systems_own(const wv_checker *self, const wv_suspect *suspect) {
    bool is_own = self->machine != NULL && suspect->at.memory == WV_MEMORY_SYSTEM_ROM;
    for (size_t i = 0; i < suspect->depth && i < WV_MAX_FINDING_CALLS; i++) {
        is_own = is_own && suspect->calls[i].site.memory == WV_MEMORY_SYSTEM_ROM;
    }
    return is_own;
}

static const wv_source_line *line_of(const wv_checker *self, const wv_suspect *suspect) {
    const wv_symbols *symbols = self->options.symbols;
    return symbols != NULL ? wv_symbols_line_at_location(symbols, suspect->at) : NULL;
}

// A line of a macro or of C makes many instructions, and is one mistake. The index is from 1.
static size_t find_by_line(const wv_checker *self, wv_finding_kind kind,
                           const wv_source_line *line) {
    const wv_finding *known;
    for (size_t i = 0; line != NULL && (known = wv_checker_finding(self, i)) != NULL; i++) {
        if (known->kind == kind && known->line != NULL && known->line->number == line->number &&
            strcmp(known->line->file, line->file) == 0) {
            return i + 1;
        }
    }
    return 0;
}

static wv_finding *add_finding(wv_checker *self, wv_finding_kind kind, wv_suspect *suspect) {
    size_t count = wv_checker_count(self);
    wv_finding *made =
        count < WV_MAX_FINDINGS ? wv_buffer_extend(&self->findings, sizeof *made) : NULL;
    if (made == NULL) {
        self->status = count < WV_MAX_FINDINGS ? WV_ERROR_MEMORY : WV_ERROR_LIMIT;
        return NULL;
    }
    suspect->findings[kind] = (uint16_t)(count + 1);
    *made = (wv_finding){
        .kind = kind,
        .at = suspect->at,
        .line = line_of(self, suspect),
        .count = 1,
        .first_ticks = wv_target_ticks(self->target),
        .last_ticks = wv_target_ticks(self->target),
    };
    if (self->options.stops) {
        wv_target_request_stop(self->target);
    }
    return made;
}

static wv_finding *blame(wv_checker *self, wv_finding_kind kind, wv_suspect_id id) {
    wv_suspect *suspect = wv_suspect_of(self, id);
    bool is_counted = suspect->counted_in == self->step && suspect->counted_kind == kind;
    if (id == 0 || is_counted || is_systems_own(self, suspect)) {
        return NULL;
    }
    suspect->counted_in = self->step;
    suspect->counted_kind = kind;
    wv_target_keep_turns(self->target);
    if (suspect->findings[kind] == 0 && self->status == WV_OK) {
        suspect->findings[kind] = (uint16_t)find_by_line(self, kind, line_of(self, suspect));
    }
    if (suspect->findings[kind] == 0) {
        return add_finding(self, kind, suspect);
    }
    wv_finding *known = (wv_finding *)self->findings.data + suspect->findings[kind] - 1;
    known->count++;
    known->last_ticks = wv_target_ticks(self->target);
    return NULL;
}

static void set_depth(wv_finding *finding, size_t depth) {
    finding->depth = depth;
    finding->call_count = depth < WV_MAX_FINDING_CALLS ? depth : WV_MAX_FINDING_CALLS;
}

wv_finding *wv_check_blame(wv_checker *self, wv_finding_kind kind, wv_suspect_id id) {
    bool is_lost = self->is_astray || (self->is_in_data && kind != WV_FINDING_RUNS_DATA);
    wv_finding *made = is_lost ? NULL : blame(self, kind, id);
    if (made != NULL) {
        made->seen_at = locate(self, self->now.pc);
        set_depth(made, take_calls(self, made->calls));
    }
    return made;
}

wv_finding *wv_check_blame_past(wv_checker *self, wv_finding_kind kind, wv_suspect_id id) {
    wv_finding *made = blame(self, kind, id);
    if (made != NULL) {
        const wv_suspect *suspect = wv_suspect_of(self, id);
        made->seen_at = suspect->at;
        memcpy(made->calls, suspect->calls, sizeof made->calls);
        set_depth(made, suspect->depth);
    }
    return made;
}

void wv_check_say(wv_finding *finding, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(finding->text, sizeof finding->text, format, arguments);
    va_end(arguments);
}

wv_text wv_check_name_code(const wv_checker *self, uint16_t address) {
    return wv_describe_place(self->options.symbols, self->target, address);
}

wv_text wv_check_name_data(const wv_checker *self, uint16_t address) {
    bool is_system = self->machine != NULL &&
                     wv_target_locate(self->target, address).memory == WV_MEMORY_SYSTEM_ROM;
    wv_text name = wv_name_data(is_system ? NULL : self->options.symbols, self->target, address);
    wv_text whole = name;
    if (name.text[0] != '$') {
        snprintf(whole.text, sizeof whole.text, "$%04X (%.240s)", address, name.text);
    }
    return whole;
}

size_t wv_checker_count(const wv_checker *self) {
    return self->findings.size / sizeof(wv_finding);
}

const wv_finding *wv_checker_finding(const wv_checker *self, size_t index) {
    return index < wv_checker_count(self) ? (const wv_finding *)self->findings.data + index : NULL;
}
