// --expect, and the options that go with --against.
#include "compare/subject.h"
#include "time/job.h"

#include <wyvern/inspect.h>

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// In the order of their bits.
#define FLAGS "cc.c|cc.v|cc.z|cc.n|cc.i|cc.h|cc.f|cc.e"

const char *registers_value(void *field, const char *text) {
    compared_registers *compared = field;
    compared->given = true;
    for (bool is_last = false; !is_last; text++) {
        char *name = format_text("%.*s", (int)strcspn(text, ","), text);
        int place = *name == '\0' ? -1 : find_choice(REGISTERS, name),
            flag = find_choice(FLAGS, name);
        bool is_known = place >= 0 || flag >= 0 || find_choice("none", name) == 0;
        text += strlen(name);
        free(name);
        if (!is_known) {
            return "a list such as a,x,cc.z, or 'none'";
        }
        compared->registers |= place >= 0 ? 1U << place : 0;
        compared->flags |= (uint8_t)(place == WV_IN_CC ? UINT8_MAX : flag >= 0 ? 1 << flag : 0);
        is_last = *text == '\0';
    }
    return NULL;
}

// "$4012 (score+1)"
static wv_text name_memory(const job *self, uint16_t address) {
    wv_text name = wv_name_data(self->run->symbols, wv_machine_target(self->run->machine), address);
    wv_text both;
    snprintf(both.text, sizeof both.text, "$%04X (%.200s)", address, name.text);
    return *name.text == '$' ? name : both;
}

static bool add_expectation(const job *self, const char *setting, char *name, const char *place,
                            const char *value, expectations *list) {
    if (list->count == WV_MAX_EXPECTATIONS) {
        free(name);
        return report("--expect can check at most %d values", WV_MAX_EXPECTATIONS);
    }
    wv_expression **parsed = &list->expressions[2 * list->count];
    wv_error error;
    bool ok = wv_expression_parse(self->run->symbols, place, &parsed[0], &error) == WV_OK &&
              wv_expression_parse(self->run->symbols, value, &parsed[1], &error) == WV_OK;
    list->names[list->count] = name;
    list->items[list->count++] = (wv_expectation){parsed[0], parsed[1]};
    return ok || report("--expect %s: %s", setting, error.message);
}

// Memory takes a list, as it does for --set.
static bool expect_memory(const job *self, const char *setting, expectations *list) {
    wv_sweep_input input = {0};
    bool ok = read_place(self, setting, &input);
    bool is_word = input.place == WV_IN_WORD;
    for (const char *text = setting + place_length(setting); ok && *text != '\0';) {
        char place[sizeof "[$FFFF].w"];
        snprintf(place, sizeof place, "[$%04X]%s", input.address, is_word ? ".w" : "");
        size_t length = strcspn(++text, ",");
        char *value = format_text("%.*s", (int)length, text);
        wv_text name = name_memory(self, input.address);
        ok = add_expectation(self, setting, format_text("%s", name.text), place, value, list);
        free(value);
        input.address = (uint16_t)(input.address + (is_word ? 2 : 1));
        text += length;
    }
    return ok;
}

static bool read_expectation(const job *self, const char *setting, expectations *list) {
    char *place = format_text("%.*s", place_length(setting), setting);
    int flag = find_choice(FLAGS, place);
    if (flag < 0 && find_choice(REGISTERS, place) < 0 && *place != '[' && *place != '(') {
        free(place);
        return expect_memory(self, setting, list);
    }
    char bit[sizeof "%cc>>0&1"];
    snprintf(bit, sizeof bit, "%%cc>>%d&1", flag & 7);
    char *text = format_text("%s%s", flag < 0 && isalpha((unsigned char)*place) ? "%" : "",
                             flag >= 0 ? bit : place);
    bool ok =
        add_expectation(self, setting, place, text, setting + place_length(setting) + 1, list);
    free(text);
    return ok;
}

bool read_expectations(const job *self, expectations *list) {
    const text_list *settings = &self->settings->expectations;
    bool ok = true;
    for (size_t i = 0; ok && i < settings->count; i++) {
        ok = read_expectation(self, settings->items[i], list);
    }
    return ok;
}

void free_expectations(expectations *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->names[i]);
        wv_expression_destroy(list->expressions[2 * i]);
        wv_expression_destroy(list->expressions[2 * i + 1]);
    }
}

bool read_ignored(job jobs[2], wv_routine_test *test) {
    const text_list *settings = &jobs[WV_NEW].settings->ignored;
    for (size_t n = 0; n < settings->count; n++) {
        wv_error error;
        bool is_found = false;
        for (size_t i = 0; i < 2; i++) {
            wv_routine_version *version = &test->versions[i];
            bool is_here =
                find_range(settings->items[n], jobs[i].run->symbols, jobs[i].run->machine,
                           &jobs[i].ignored[version->ignored_count], &error);
            version->ignored = jobs[i].ignored;
            version->ignored_count += is_here;
            is_found |= is_here;
        }
        if (!is_found) {
            return report("--ignore %s: %s", settings->items[n], error.message);
        }
    }
    return true;
}

static wv_text describe_output(const wv_test_result *result, size_t version) {
    wv_text text = {"missing"};
    if (result->values[version] >= 0) {
        snprintf(text.text, sizeof text.text, "$%02X to $%04X", (unsigned)result->values[version],
                 result->addresses[version]);
    }
    return text;
}

static char *describe_register(const time_settings *settings, const wv_test_result *result) {
    static const char *const names[] = {"A", "B", "DP", "CC", "", "", "D", "X", "Y", "U", "S"};
    unsigned old = (unsigned)result->values[WV_OLD], new = (unsigned)result->values[WV_NEW];
    const char *hint = settings->compared.given ? "" : "; --registers names those that matter";
    if (result->index == WV_IN_CC) {
        return format_text("CC is %s, but %s in %s%s", wv_describe_flags((uint8_t) new).text,
                           wv_describe_flags((uint8_t)old).text, settings->against, hint);
    }
    int digits = result->index > WV_IN_BYTE ? 4 : 2;
    return format_text("%s is $%0*X, but $%0*X in %s%s", names[result->index], digits, new, digits,
                       old, settings->against, hint);
}

static char *describe_values(const job *self, const expectations *list,
                             const wv_test_result *result) {
    const char *against = self->settings->against;
    int64_t old = result->values[WV_OLD], new = result->values[WV_NEW];
    switch (result->fault) {
    case WV_UNEXPECTED:
        return format_text("%s is %" PRId64 " ($%02" PRIX64 "), but %" PRId64 " was expected",
                           list->names[result->index], new, (uint64_t) new, old);
    case WV_NOT_WORKED_OUT:
        return format_text("what is expected of %s divides by zero", list->names[result->index]);
    case WV_OTHER_REGISTER:
        return describe_register(self->settings, result);
    case WV_OTHER_MEMORY:
        return format_text("%s is $%02X, but $%02X in %s",
                           name_memory(self, result->addresses[WV_NEW]).text, (unsigned)new,
                           (unsigned)old, against);
    case WV_LONE_STORE:
        return format_text(
            "%s is %s %s, and is the same only because it held $%02X before; --ignore "
            "names memory that does not matter",
            name_memory(self, result->addresses[WV_NEW]).text,
            result->index == WV_OLD ? "written only in" : "not written in", against, (unsigned)old);
    default:
        return format_text("write %zu to I/O is %s, but %s in %s", result->index + 1,
                           describe_output(result, WV_NEW).text,
                           describe_output(result, WV_OLD).text, against);
    }
}

char *describe_fault(const job jobs[2], const expectations *list, const wv_test_result *result) {
    char *inputs = describe_inputs(&jobs[WV_NEW], result->sweeps[WV_NEW].stopped_on);
    char *values = describe_values(&jobs[WV_NEW], list, result);
    char *text =
        *inputs == '\0' ? format_text("%s", values) : format_text("with %s, %s", inputs, values);
    free(inputs);
    free(values);
    return text;
}
