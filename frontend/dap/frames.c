// The one thread, its open calls, and the groups of values that go with them.
#include "dap/adapter.h"

#include <stdlib.h>
#include <string.h>
#include <wyvern/inspect.h>

enum { MOST_FRAMES = 1000 };

json_t *on_threads(adapter *self, const json_t *arguments) {
    (void)self;
    (void)arguments;
    return json_pack("{s[{si,ss}]}", "threads", "id", THE_THREAD, "name", "6809");
}

static json_t *frame_json(const adapter *self, size_t depth, uint16_t address, const char *remark) {
    const wv_symbols *symbols = self->program->symbols;
    const wv_source_line *line = wv_line_at(symbols, self->target, address);
    wv_text place = wv_name_place(symbols, self->target, address);
    char *offset = strrchr(place.text, '+');
    if (offset != NULL && line != NULL) {
        *offset = '\0'; // the line says where in the routine
    }
    char *name = format_text("%s%s", place.text, remark);
    json_t *frame =
        json_pack("{sI,so,si,si,so}", "id", (json_int_t)depth + 1, "name", text_json(name), "line",
                  0, "column", line != NULL ? self->column_base : 0, "instructionPointerReference",
                  address_json(address));
    set_source(self, frame, line);
    free(name);
    return frame;
}

// Code from a macro is two frames: the macro's line, and then the line that uses it. The id of
// the second is past those of the calls.
static void add_frames(const adapter *self, json_t *frames, size_t depth, uint16_t address,
                       const char *remark) {
    const wv_source_line *line = wv_line_at(self->program->symbols, self->target, address);
    json_t *frame = frame_json(self, depth, address, remark);
    if (line != NULL && line->use_number != 0 && !line->is_system) {
        if (depth > 0 || !self->shows_use || !line->starts_use) {
            json_array_append_new(frames, frame_json(self, depth, address, " (in a macro)"));
            json_object_set_new(frame, "id", json_integer((json_int_t)depth + 2 + MOST_FRAMES));
        }
        set_source_of_use(self, frame, line);
    }
    json_array_append_new(frames, frame);
}

json_t *on_stack_trace(adapter *self, const json_t *arguments) {
    wv_call_frame *calls = allocated(calloc(MOST_FRAMES, sizeof *calls));
    size_t open = wv_profile_open_calls(wv_debugger_profile(self->debugger), calls, MOST_FRAMES);
    json_t *all = json_array();
    add_frames(self, all, 0, wv_target_registers(self->target).pc, "");
    for (size_t i = 0; i < open && i < MOST_FRAMES; i++) {
        // The program's start is no place in it.
        if (wv_return_point(self->target, &calls[i]) != WV_RETURN_ADDRESS) {
            add_frames(self, all, i + 1, calls[i].site,
                       calls[i].is_interrupt ? " (interrupted)" : "");
        }
    }
    free(calls);
    json_int_t first = number_argument(self, arguments, "startFrame", 0);
    json_int_t levels = number_argument(self, arguments, "levels", 0);
    json_int_t total = (json_int_t)json_array_size(all);
    json_t *frames = json_array();
    for (json_int_t i = first > 0 ? first : 0;
         i < total && (levels <= 0 || (json_int_t)json_array_size(frames) < levels); i++) {
        json_array_append(frames, json_array_get(all, (size_t)i));
    }
    json_decref(all);
    return json_pack("{so,sI}", "stackFrames", frames, "totalFrames", total);
}

// CMOC's functions start with PSHS U and LEAU ,S, so a frame lies just below its return address.
wv_scope frame_scope(const adapter *self, json_int_t id) {
    const wv_symbols *symbols = self->program->symbols;
    if (id <= 1 || id >= MOST_FRAMES) {
        return wv_scope_at_pc(symbols, self->target);
    }
    wv_scope scope = {.is_outer = true};
    wv_call_frame *calls = allocated(calloc((size_t)id, sizeof *calls));
    if (wv_profile_open_calls(wv_debugger_profile(self->debugger), calls, (size_t)id) >=
        (size_t)id) {
        const wv_call_frame *made = &calls[id - 2];
        scope.line = wv_line_at(symbols, self->target, made->site);
        scope.frame = (uint16_t)(calls[id - 1].slot - 2);
    }
    free(calls);
    return scope;
}

const wv_local *frame_locals(const adapter *self, json_int_t id, size_t *count) {
    const wv_source_line *line = frame_scope(self, id).line;
    *count = 0;
    return line != NULL ? wv_symbols_locals_at(self->program->symbols, line, count) : NULL;
}

// Registers and memory are the same for every frame.
json_t *on_scopes(adapter *self, const json_t *arguments) {
    static const struct {
        const char *name, *hint;
        int reference;
    } scopes[] = {
        {"Registers", "registers", REGISTERS},
        {"Variables", NULL, VARIABLES},
        {"Stack", NULL, STACK},
        {"Chips", NULL, CHIPS},
        {"Last instructions", NULL, LAST_STEPS},
    };
    json_t *list = json_array();
    json_int_t id = number_argument(self, arguments, "frameId", 1);
    size_t count;
    frame_locals(self, id, &count);
    if (count > 0) {
        json_array_append_new(list, json_pack("{ss,ss,sI,sb}", "name", "Locals", "presentationHint",
                                              "locals", "variablesReference", FIRST_LOCALS + id,
                                              "expensive", false));
    }
    for (size_t i = 0; i < sizeof scopes / sizeof scopes[0]; i++) {
        json_array_append_new(list, json_pack("{ss,ss*,si,sb}", "name", scopes[i].name,
                                              "presentationHint", scopes[i].hint,
                                              "variablesReference", scopes[i].reference,
                                              "expensive", scopes[i].reference == LAST_STEPS));
    }
    return json_pack("{so}", "scopes", list);
}
