// Registers, variables, the stack, the chips and expressions: showing them and setting them.
#include "dap/adapter.h"

#include <stdlib.h>
#include <string.h>
#include <wyvern/expression.h>
#include <wyvern/inspect.h>

enum {
    STACK_WORDS = 16,
    STEPS_SHOWN = 50,
    CHIP_COUNT = 4,
};

static const char *const CHIP_NAMES[CHIP_COUNT] = {"SAM", "VDG", "PIA0", "PIA1"};

static json_t *add_value(json_t *list, const char *name, const char *value, json_int_t children) {
    json_t *item = json_pack("{so,so,sI}", "name", text_json(name), "value", text_json(value),
                             "variablesReference", children);
    json_array_append_new(list, item);
    return item;
}

// The caller frees the list.
static wv_variable *list_variables(const adapter *self, size_t *count) {
    *count = wv_list_variables(self->program->symbols, self->target, NULL, 0);
    wv_variable *variables = allocated(calloc(*count + 1, sizeof *variables));
    wv_list_variables(self->program->symbols, self->target, variables, *count);
    return variables;
}

// An array's reference holds its address and its size.
static json_int_t array_reference(uint16_t address, uint16_t size) {
    return FIRST_ARRAY + ((json_int_t)size << 16 | address);
}

static uint16_t local_address(const adapter *self, json_int_t frame, const wv_local *local) {
    wv_scope scope = frame_scope(self, frame);
    return (uint16_t)((scope.is_outer ? scope.frame : wv_target_registers(self->target).u) +
                      local->offset);
}

// By its address, which means the same in any frame. Any other text is left as it is.
static char *local_expression(const adapter *self, json_int_t frame, const char *name) {
    size_t count = 0;
    const wv_local *locals = frame > 0 ? frame_locals(self, frame, &count) : NULL;
    for (size_t i = 0; i < count; i++) {
        if (strcmp(locals[i].name, name) == 0) {
            return format_text("[$%04X]%s", local_address(self, frame, &locals[i]),
                               locals[i].size == 1 ? "" : ".w");
        }
    }
    return format_text("%s", name);
}

char *variable_expression(const adapter *self, json_int_t reference, const char *name) {
    uint16_t address;
    unsigned size = 1;
    switch (reference) {
    case REGISTERS:
        return format_text("%%%s", name);
    case VARIABLES:
        wv_find_value(self->program->symbols, self->target, name, &address, &size, NULL);
        return format_text("[\"%s\"]%s", name, size == 2 ? ".w" : "");
    case STACK:
        return format_text("[%%s+%d].w", (uint8_t)strtoul(name, NULL, 10));
    default:
        return reference >= FIRST_ARRAY
                   ? format_text("[$%04X+%s]", (uint16_t)(reference - FIRST_ARRAY), name)
                   : local_expression(self, reference - FIRST_LOCALS, name);
    }
}

static void add_named(const adapter *self, json_t *list, json_int_t reference, const char *name) {
    const wv_symbols *symbols = self->program->symbols;
    char *expression = variable_expression(self, reference, name);
    wv_text value = {""};
    int64_t number = 0;
    wv_describe_expression(symbols, self->target, (wv_scope){0}, expression, &value, NULL);
    wv_evaluate(symbols, self->target, expression, &number, NULL);
    if (strcmp(name, "CC") == 0) {
        snprintf(value.text, sizeof value.text, "%d ($%02X, %.8s)", (int)number, (unsigned)number,
                 wv_describe_flags((uint8_t)number).text);
    }
    json_t *item = add_value(list, name, value.text, 0);
    json_object_set_new(item, "evaluateName", text_json(expression));
    if (reference == REGISTERS && number > UINT8_MAX) {
        json_object_set_new(item, "memoryReference", address_json((uint16_t)number));
    }
    free(expression);
}

static void add_registers(const adapter *self, json_t *list) {
    static const char *const names[] = {"A", "B", "D", "X", "Y", "U", "S", "PC", "DP", "CC"};
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        add_named(self, list, REGISTERS, names[i]);
    }
}

static void add_variables(const adapter *self, json_t *list) {
    size_t count;
    wv_variable *variables = list_variables(self, &count);
    for (const wv_variable *variable = variables; variable < variables + count; variable++) {
        uint16_t address = variable->symbol->value;
        wv_text name;
        wv_symbols_unique_name(self->program->symbols, variable->symbol, name.text,
                               sizeof name.text);
        json_t *item = add_value(list, name.text, wv_describe_variable(self->target, variable).text,
                                 variable->size > 2 ? array_reference(address, variable->size) : 0);
        char *expression = variable_expression(self, VARIABLES, name.text);
        json_object_set_new(item, "evaluateName", text_json(expression));
        json_object_set_new(item, "memoryReference", address_json(address));
        free(expression);
    }
    free(variables);
}

static void add_locals(const adapter *self, json_t *list, json_int_t frame) {
    size_t count;
    const wv_local *locals = frame_locals(self, frame, &count);
    for (size_t i = 0; i < count; i++) {
        const wv_local *local = &locals[i];
        uint16_t address = local_address(self, frame, local);
        wv_text value = wv_describe_variable(
            self->target, &(wv_variable){&(wv_symbol){.value = address}, local->size});
        if (local->size <= 2) {
            wv_describe_expression(self->program->symbols, self->target, frame_scope(self, frame),
                                   local->name, &value, NULL);
        }
        json_t *item = add_value(list, local->name, value.text,
                                 local->size > 2 ? array_reference(address, local->size) : 0);
        json_object_set_new(item, "type", text_json(local->type));
        json_object_set_new(item, "evaluateName", text_json(local->name));
        json_object_set_new(item, "memoryReference", address_json(address));
    }
}

static void add_numbered(const adapter *self, json_t *list, json_int_t reference, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        char *name = reference == STACK ? format_text("%u,s", 2 * i) : format_text("%u", i);
        add_named(self, list, reference, name);
        free(name);
    }
}

static void add_chip(const adapter *self, json_t *list, const char *chip) {
    wv_chip_fact facts[WV_CHIP_FACTS];
    wv_describe_chips(self->program->machine, facts);
    for (size_t i = 0; i < WV_CHIP_FACTS; i++) {
        if (strcmp(facts[i].chip, chip) == 0) {
            add_value(list, facts[i].name, facts[i].value, 0);
        }
    }
}

static void add_chips(const adapter *self, json_t *list) {
    wv_beam beam = wv_machine_beam(self->program->machine);
    char *text = format_text("field %llu, line %u, cycle %u",
                             (unsigned long long)session_field(self->program), beam.line,
                             beam.tick / WV_TICKS_PER_CYCLE);
    add_value(list, "beam", text, 0);
    free(text);
    for (int i = 0; i < CHIP_COUNT; i++) {
        add_value(list, CHIP_NAMES[i], "", FIRST_CHIP + i);
    }
}

static void add_last_steps(const adapter *self, json_t *list) {
    wv_past_step steps[STEPS_SHOWN];
    size_t count =
        self->is_running ? 0 : wv_debugger_last_steps(self->debugger, steps, STEPS_SHOWN);
    for (size_t i = 0; i < count; i++) {
        char *name = format_text("-%zu %s", i + 1,
                                 wv_name_location(self->program->symbols, steps[i].location).text);
        char *value = format_text("%-20s %s", wv_describe_step(&steps[i]).text,
                                  wv_describe_registers(&steps[i].registers).text);
        add_value(list, name, value, 0);
        free(name);
        free(value);
    }
}

json_t *on_variables(adapter *self, const json_t *arguments) {
    json_int_t reference = number_argument(self, arguments, "variablesReference", 0);
    json_t *list = json_array();
    if (reference == REGISTERS) {
        add_registers(self, list);
    } else if (reference == VARIABLES) {
        add_variables(self, list);
    } else if (reference == STACK) {
        add_numbered(self, list, STACK, STACK_WORDS);
    } else if (reference == CHIPS) {
        add_chips(self, list);
    } else if (reference == LAST_STEPS) {
        add_last_steps(self, list);
    } else if (reference >= FIRST_CHIP && reference < FIRST_CHIP + CHIP_COUNT) {
        add_chip(self, list, CHIP_NAMES[reference - FIRST_CHIP]);
    } else if (reference >= FIRST_ARRAY) {
        add_numbered(self, list, reference, (unsigned)((reference - FIRST_ARRAY) >> 16));
    } else if (reference > FIRST_LOCALS) {
        add_locals(self, list, reference - FIRST_LOCALS);
    } else {
        refuse(self, "there are no such variables");
    }
    return json_pack("{so}", "variables", list);
}

static json_t *describe(adapter *self, const char *key, wv_scope scope, const char *expression) {
    wv_text value;
    wv_error error;
    if (wv_describe_expression(self->program->symbols, self->target, scope, expression, &value,
                               &error) != WV_OK) {
        return refuse(self, "%s", error.message);
    }
    return json_pack("{so,si}", key, text_json(value.text), "variablesReference", 0);
}

// The editor offers a value for editing as it was shown, so "18 ($12)" is taken for 18.
static json_t *assign(adapter *self, const char *place, const char *value) {
    size_t digits = strspn(value, "0123456789");
    bool is_as_shown = digits > 0 && strncmp(value + digits, " ($", 3) == 0;
    char *number = format_text("%.*s", (int)(is_as_shown ? digits : strlen(value)), value);
    wv_error error;
    if (self->failure == NULL &&
        wv_debugger_assign(self->debugger, place, number, &error) != WV_OK) {
        refuse(self, "%s", error.message);
    }
    free(number);
    self->order = self->is_running ? self->order : REMOTE_PAUSE;
    json_t *body = describe(self, "value", frame_scope(self, 1), place);
    const char *shown = json_string_value(json_object_get(body, "value"));
    wv_variable variable = wv_find_variable(self->program->symbols, self->target, place);
    if (shown != NULL && variable.symbol != NULL && strstr(shown, "which holds") != NULL) {
        json_object_set_new(body, "value",
                            text_json(wv_describe_variable(self->target, &variable).text));
    }
    return body;
}

json_t *on_set_variable(adapter *self, const json_t *arguments) {
    char *place =
        variable_expression(self, number_argument(self, arguments, "variablesReference", 0),
                            text_argument(self, arguments, "name", ""));
    json_t *body = assign(self, place, text_argument(self, arguments, "value", ""));
    free(place);
    return body;
}

static json_t *assign_in_frame(adapter *self, const json_t *arguments, const char *text,
                               const char *value) {
    json_int_t frame = number_argument(self, arguments, "frameId", 1);
    char *local = frame > 1 ? local_expression(self, frame, text) : NULL;
    json_t *body = assign(self, local != NULL ? local : text, value);
    free(local);
    return body;
}

json_t *on_set_expression(adapter *self, const json_t *arguments) {
    return assign_in_frame(self, arguments, text_argument(self, arguments, "expression", ""),
                           text_argument(self, arguments, "value", ""));
}

// The = of "a = 3", and not one of "==", "<=", ">=", "!=" or '='. NULL if there is none.
static const char *find_assignment(const char *text) {
    const char *equals = strchr(text, '=');
    return equals != NULL && equals > text && equals[1] != '=' && strchr("<>!'", equals[-1]) == NULL
               ? equals
               : NULL;
}

// In the console, and never on a hover.
static json_t *evaluate_assignment(adapter *self, const json_t *arguments, const char *text,
                                   const char *equals) {
    int length = (int)(equals - text);
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    char *place = format_text("%.*s", length, text);
    json_t *body = assign_in_frame(self, arguments, place, equals + 1);
    free(place);
    if (self->failure == NULL) {
        json_object_set(body, "result", json_object_get(body, "value"));
        json_object_del(body, "value");
        channel_send_event(&self->editor, "invalidated", json_object());
    }
    return body;
}

json_t *on_evaluate(adapter *self, const json_t *arguments) {
    const char *expression = text_argument(self, arguments, "expression", "");
    const char *equals = find_assignment(expression);
    if (equals != NULL && strcmp(text_argument(self, arguments, "context", ""), "repl") == 0) {
        return evaluate_assignment(self, arguments, expression, equals);
    }
    wv_scope scope = frame_scope(self, number_argument(self, arguments, "frameId", 1));
    json_t *body = describe(self, "result", scope, expression);
    const char *result = json_string_value(json_object_get(body, "result"));
    uint64_t value;
    if (result != NULL && scan_number(result, UINT16_MAX, &value) != NULL) {
        json_object_set_new(body, "memoryReference", address_json((uint16_t)value));
    }
    return body;
}
