#include "dap/adapter.h"

#include <stdlib.h>
#include <string.h>

json_t *refuse(adapter *self, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (self->failure == NULL) {
        self->failure = format_text("%s", text);
    }
    return NULL;
}

const char *text_argument(adapter *self, const json_t *object, const char *name,
                          const char *usual) {
    const json_t *value = json_object_get(object, name);
    if (value != NULL && !json_is_null(value) && !json_is_string(value)) {
        refuse(self, "'%s' must be a string", name);
    }
    return json_is_string(value) ? json_string_value(value) : usual;
}

json_int_t number_argument(adapter *self, const json_t *object, const char *name,
                           json_int_t usual) {
    const json_t *value = json_object_get(object, name);
    json_int_t number = json_integer_value(value);
    bool is_number = json_is_integer(value) && number >= INT32_MIN && number <= INT32_MAX;
    if (value != NULL && !json_is_null(value) && !is_number) {
        refuse(self, "'%s' must be a whole number of 32 bits", name);
    }
    return is_number ? number : usual;
}

json_t *address_json(uint16_t address) {
    return json_sprintf("0x%04X", address);
}

bool address_argument(adapter *self, const json_t *object, const char *name, json_int_t *address) {
    wv_site site;
    wv_error error;
    if (wv_find_place(self->program->symbols, self->target, text_argument(self, object, name, ""),
                      &site, &error) != WV_OK) {
        refuse(self, "%s", error.message);
    }
    *address = site.address + number_argument(self, object, "offset", 0);
    return self->failure == NULL;
}

void send_output(void *context, const char *message) {
    adapter *self = context;
    char *text = harmless_text(message);
    channel_send_event(&self->editor, "output",
                       json_pack("{ss,ss+}", "category", "console", "output", text, "\n"));
    free(text);
}

void send_reports(adapter *self) {
    for (const char *rest = recent_reports(); *rest != '\0';) {
        size_t length = strcspn(rest, "\n");
        char *line = format_text("%.*s", (int)length, rest);
        send_output(self, line);
        free(line);
        rest += length + (rest[length] != '\0');
    }
    forget_reports();
}

static json_t *on_initialize(adapter *self, const json_t *arguments) {
    static const char *const capabilities[] = {
        "supportsConfigurationDoneRequest",
        "supportsFunctionBreakpoints",
        "supportsInstructionBreakpoints",
        "supportsDataBreakpoints",
        "supportsDataBreakpointBytes",
        "supportsConditionalBreakpoints",
        "supportsHitConditionalBreakpoints",
        "supportsLogPoints",
        "supportsStepBack",
        "supportsSteppingGranularity",
        "supportsEvaluateForHovers",
        "supportsSetVariable",
        "supportsSetExpression",
        "supportsReadMemoryRequest",
        "supportsWriteMemoryRequest",
        "supportsDisassembleRequest",
        "supportsExceptionInfoRequest",
        "supportsTerminateRequest",
    };
    if (strcmp(text_argument(self, arguments, "pathFormat", "path"), "path") != 0) {
        return refuse(self, "wyvern takes paths, not URIs");
    }
    self->line_base = !json_is_false(json_object_get(arguments, "linesStartAt1"));
    self->column_base = !json_is_false(json_object_get(arguments, "columnsStartAt1"));
    json_t *body = json_object();
    for (size_t i = 0; i < sizeof capabilities / sizeof capabilities[0]; i++) {
        json_object_set_new(body, capabilities[i], json_true());
    }
    return body;
}

// A crash always stops.
static json_t *on_set_exception_breakpoints(adapter *self, const json_t *arguments) {
    (void)self;
    (void)arguments;
    return NULL;
}

static const struct request_kind {
    const char *name;
    request_handler *handle;
    enum { ANY_TIME, ONCE_LAUNCHED, WHILE_STOPPED } when;
} KINDS[] = {
    {"initialize", on_initialize, ANY_TIME},
    {"launch", on_launch, ANY_TIME},
    {"disconnect", on_disconnect, ANY_TIME},
    {"threads", on_threads, ANY_TIME},
    {"setExceptionBreakpoints", on_set_exception_breakpoints, ANY_TIME},
    {"configurationDone", on_configuration_done, ONCE_LAUNCHED},
    {"terminate", on_terminate, ONCE_LAUNCHED},
    {"setBreakpoints", on_set_breakpoints, ONCE_LAUNCHED},
    {"setFunctionBreakpoints", on_set_function_breakpoints, ONCE_LAUNCHED},
    {"setInstructionBreakpoints", on_set_instruction_breakpoints, ONCE_LAUNCHED},
    {"setDataBreakpoints", on_set_data_breakpoints, ONCE_LAUNCHED},
    {"dataBreakpointInfo", on_data_breakpoint_info, ONCE_LAUNCHED},
    {"pause", on_pause, ONCE_LAUNCHED},
    {"continue", on_continue, ONCE_LAUNCHED},
    {"next", on_next, WHILE_STOPPED},
    {"stepIn", on_step_in, WHILE_STOPPED},
    {"stepOut", on_step_out, WHILE_STOPPED},
    {"stepBack", on_step_back, WHILE_STOPPED},
    {"reverseContinue", on_reverse_continue, WHILE_STOPPED},
    {"exceptionInfo", on_exception_info, WHILE_STOPPED},
    {"stackTrace", on_stack_trace, ONCE_LAUNCHED},
    {"scopes", on_scopes, ONCE_LAUNCHED},
    {"variables", on_variables, ONCE_LAUNCHED},
    {"setVariable", on_set_variable, ONCE_LAUNCHED},
    {"evaluate", on_evaluate, ONCE_LAUNCHED},
    {"setExpression", on_set_expression, ONCE_LAUNCHED},
    {"readMemory", on_read_memory, ONCE_LAUNCHED},
    {"writeMemory", on_write_memory, ONCE_LAUNCHED},
    {"disassemble", on_disassemble, ONCE_LAUNCHED},
    {"source", on_source, ONCE_LAUNCHED},
};

static json_t *dispatch(adapter *self, const json_t *request) {
    const char *name = json_string_value(json_object_get(request, "command"));
    for (const struct request_kind *kind = KINDS; kind < KINDS + sizeof KINDS / sizeof *kind;
         kind++) {
        if (strcmp(kind->name, name) != 0) {
            continue;
        }
        if (kind->when != ANY_TIME && self->program == NULL) {
            return refuse(self, "no program has been launched");
        }
        if (kind->when == WHILE_STOPPED && self->is_running) {
            return refuse(self, "the program is running; pause it first");
        }
        return kind->handle(self, json_object_get(request, "arguments"));
    }
    return refuse(self, "wyvern has no request '%.80s'", name);
}

void handle_request(adapter *self, json_t *request) {
    bool was_launching = self->words != NULL;
    json_t *body = dispatch(self, request);
    if (self->words != NULL && !was_launching) {
        self->launch = request; // it is answered once the program has been opened
        return;
    }
    if (self->failure != NULL) {
        json_decref(body);
        body = NULL;
    }
    channel_respond(&self->editor, request, body, self->failure);
    free(self->failure);
    self->failure = NULL;
    json_decref(request);
}
