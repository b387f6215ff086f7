// The editor sets all the breakpoints of one file, or of one other kind, at a time.
#include "dap/adapter.h"

#include <stdlib.h>
#include <string.h>
#include <wyvern/inspect.h>

// Fills in the place, which the caller frees, and the traps. Or it refuses.
typedef char *place_reader(adapter *self, const json_t *item, const char *file,
                           wv_breakpoint_request *request);

static bool is_same_request(const wv_breakpoint_request *a, const wv_breakpoint_request *b) {
    return strcmp(a->place, b->place) == 0 && a->traps == b->traps && a->length == b->length &&
           strcmp(a->condition, b->condition) == 0 && strcmp(a->count, b->count) == 0 &&
           strcmp(a->message, b->message) == 0;
}

// One that has not changed is kept, with its count of hits.
static uint32_t take_unchanged(const adapter *self, json_t *old_ids,
                               const wv_breakpoint_request *request) {
    for (size_t i = 0; i < json_array_size(old_ids); i++) {
        const wv_breakpoint *old = wv_debugger_find_breakpoint(
            self->debugger, (uint32_t)json_integer_value(json_array_get(old_ids, i)));
        if (old != NULL && old->is_found && is_same_request(&old->request, request)) {
            json_array_remove(old_ids, i);
            return old->id;
        }
    }
    return 0;
}

static uint32_t add(adapter *self, const json_t *item, place_reader *read_place, const char *file,
                    json_t *old_ids) {
    wv_breakpoint_request request = {
        .traps = WV_TRAP_EXECUTE,
        .length = 1,
        .condition = text_argument(self, item, "condition", ""),
        .count = text_argument(self, item, "hitCondition", ""),
        .message = text_argument(self, item, "logMessage", ""),
    };
    char *place = read_place(self, item, file, &request);
    request.place = place;
    uint32_t id = 0;
    wv_error error;
    if (self->failure == NULL && (id = take_unchanged(self, old_ids, &request)) == 0 &&
        wv_debugger_add_breakpoint(self->debugger, &request, &id, &error) != WV_OK) {
        refuse(self, "%s", error.message);
    }
    free(place);
    return id;
}

// A breakpoint that is refused does not fail the request: it is shown as not verified.
static json_t *describe(adapter *self, uint32_t id) {
    const wv_breakpoint *point = wv_debugger_find_breakpoint(self->debugger, id);
    if (point == NULL) {
        json_t *result =
            json_pack("{sb,so}", "verified", false, "message", text_json(self->failure));
        free(self->failure);
        self->failure = NULL;
        return result;
    }
    json_t *result = json_pack("{sI,sb}", "id", (json_int_t)id, "verified", true);
    const wv_site *site = &point->site;
    if (point->request.traps != WV_TRAP_EXECUTE) {
        return result;
    }
    json_object_set_new(result, "instructionReference", address_json(site->address));
    if (site->is_use) {
        set_source_of_use(self, result, site->line);
    } else {
        set_source(self, result,
                   site->line != NULL
                       ? site->line
                       : wv_line_at(self->program->symbols, self->target, site->address));
    }
    return result;
}

static json_t *replace_group(adapter *self, const char *group, const json_t *items,
                             place_reader *read_place, const char *file) {
    if (self->failure != NULL || (items != NULL && !json_is_array(items))) {
        return refuse(self, "'breakpoints' must be a list");
    }
    json_t *old_ids = json_object_get(self->breakpoint_ids, group);
    json_t *ids = json_array();
    json_t *results = json_array();
    for (size_t i = 0; i < json_array_size(items); i++) {
        uint32_t id = add(self, json_array_get(items, i), read_place, file, old_ids);
        json_array_append_new(ids, json_integer(id));
        json_array_append_new(results, describe(self, id));
    }
    for (size_t i = 0; i < json_array_size(old_ids); i++) {
        wv_debugger_remove_breakpoint(self->debugger,
                                      (uint32_t)json_integer_value(json_array_get(old_ids, i)));
    }
    json_object_set_new_nocheck(self->breakpoint_ids, group, ids);
    return json_pack("{so}", "breakpoints", results);
}

static char *read_line(adapter *self, const json_t *item, const char *file,
                       wv_breakpoint_request *request) {
    (void)request;
    json_int_t line =
        json_is_integer(item) ? json_integer_value(item) : number_argument(self, item, "line", -1);
    if (file == NULL) {
        refuse(self, "the program has no code from this file");
    } else if (line < self->line_base || line > INT32_MAX) {
        refuse(self, "a breakpoint needs a line");
    } else {
        return format_text("%s:%" JSON_INTEGER_FORMAT, file, line + 1 - self->line_base);
    }
    return NULL;
}

json_t *on_set_breakpoints(adapter *self, const json_t *arguments) {
    const json_t *source = json_object_get(arguments, "source");
    const json_t *items = json_object_get(arguments, "breakpoints");
    if (!json_is_object(source)) {
        return refuse(self, "setBreakpoints needs a 'source'");
    }
    const char *file = source_name(self, source);
    char *group = format_text("file %s", file != NULL ? file : "");
    json_t *body = replace_group(
        self, group, items != NULL ? items : json_object_get(arguments, "lines"), read_line, file);
    free(group);
    return body;
}

static char *read_function(adapter *self, const json_t *item, const char *file,
                           wv_breakpoint_request *request) {
    (void)file;
    (void)request;
    return format_text("%s", text_argument(self, item, "name", ""));
}

json_t *on_set_function_breakpoints(adapter *self, const json_t *arguments) {
    return replace_group(self, "function", json_object_get(arguments, "breakpoints"), read_function,
                         NULL);
}

static char *read_instruction(adapter *self, const json_t *item, const char *file,
                              wv_breakpoint_request *request) {
    (void)file;
    (void)request;
    json_int_t address;
    address_argument(self, item, "instructionReference", &address);
    return format_text("%" JSON_INTEGER_FORMAT, address);
}

json_t *on_set_instruction_breakpoints(adapter *self, const json_t *arguments) {
    return replace_group(self, "instruction", json_object_get(arguments, "breakpoints"),
                         read_instruction, NULL);
}

// A data breakpoint's id is "PLACE:LENGTH".
static char *read_data(adapter *self, const json_t *item, const char *file,
                       wv_breakpoint_request *request) {
    static const unsigned traps[] = {WV_TRAP_WRITE, WV_TRAP_READ, WV_TRAP_READ | WV_TRAP_WRITE};
    (void)file;
    int access =
        find_choice("write|read|readWrite", text_argument(self, item, "accessType", "write"));
    const char *id = text_argument(self, item, "dataId", "");
    const char *colon = strrchr(id, ':');
    uint64_t length;
    if (access < 0 || colon == NULL || !parse_number(colon + 1, UINT32_MAX, &length)) {
        refuse(self, "a data breakpoint needs an accessType, and a dataId from dataBreakpointInfo");
        return NULL;
    }
    request->traps = traps[access];
    request->length = (uint32_t)length;
    return format_text("%.*s", (int)(colon - id), id);
}

json_t *on_set_data_breakpoints(adapter *self, const json_t *arguments) {
    return replace_group(self, "data", json_object_get(arguments, "breakpoints"), read_data, NULL);
}

json_t *on_data_breakpoint_info(adapter *self, const json_t *arguments) {
    const wv_symbols *symbols = self->program->symbols;
    json_int_t reference = number_argument(self, arguments, "variablesReference", 0);
    const char *name = text_argument(self, arguments, "name", "");
    char *text = reference > VARIABLES ? variable_expression(self, reference, name)
                                       : format_text("%s", name);
    uint16_t address;
    unsigned size;
    wv_error error = {.message = "only memory can be watched"};
    bool is_memory = reference != REGISTERS &&
                     wv_find_value(symbols, self->target, text, &address, &size, &error) == WV_OK;
    free(text);
    if (!is_memory) {
        return json_pack("{sn,so}", "dataId", "description", text_json(error.message));
    }
    wv_text place = wv_name_place(symbols, self->target, address);
    const wv_symbol *named = wv_find_variable(symbols, self->target, name).symbol;
    if (named != NULL && named->value == address) { // which may be a constant
        wv_symbols_unique_name(symbols, named, place.text, sizeof place.text);
    }
    char *id = format_text("%s:%" JSON_INTEGER_FORMAT, place.text,
                           number_argument(self, arguments, "bytes", size));
    json_t *body = json_pack("{so,so,s[sss],sb}", "dataId", text_json(id), "description",
                             text_json(place.text), "accessTypes", "write", "read", "readWrite",
                             "canPersist", true);
    free(id);
    return body;
}
