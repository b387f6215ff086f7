#include "compare/subject.h"

#include <wyvern/expression.h>

#include <stdlib.h>
#include <string.h>

static bool is_screen(const char *text) {
    return find_choice("screen", text) == 0;
}

const char *range_value(void *field, const char *text) {
    const char *colon = strrchr(text, ':');
    bool is_whole = colon != NULL && colon != text && colon[1] != '\0';
    return is_whole ? text_list_value(field, text) : "ADDR:LEN, such as score:2";
}

static const char *memory_value(void *field, const char *text) {
    return (is_screen(text) ? text_list_value : range_value)(field, text);
}

const option comparison_options[] = {
    {"at", 0, "LABEL", "Compare at each arrival there; by default, once in each game frame",
     text_value, offsetof(compare_settings, at)},
    {"memory", 0, "ADDR:LEN",
     "Compare this memory in place of the screen; may be repeated, and 'screen' adds the screen",
     memory_value, offsetof(compare_settings, memory)},
    {0},
};

bool find_range(const char *text, const wv_symbols *symbols, wv_machine *machine,
                wv_memory_range *range, wv_error *error) {
    const char *colon = strrchr(text, ':');
    char *place = format_text("%.*s", (int)(colon - text), text);
    wv_site site;
    int64_t size = 0;
    bool ok = wv_find_place(symbols, wv_machine_target(machine), place, &site, error) == WV_OK &&
              wv_evaluate(symbols, NULL, colon + 1, &size, error) == WV_OK;
    free(place);
    if (!ok) {
        return false;
    }
    *range = (wv_memory_range){site.address, (uint32_t)size};
    int32_t most = 0x10000 - site.address;
    snprintf(error->message, sizeof error->message, "the length must be from 1 to %ld", (long)most);
    return size > 0 && size <= most;
}

bool find_build(const compare_settings *settings, const char *name, wv_build *build,
                wv_memory_range ranges[MAX_REPEATS], wv_compare_options *options) {
    wv_error error;
    options->has_at = settings->at != NULL;
    if (options->has_at && wv_find_place(build->symbols, wv_machine_target(build->machine),
                                         settings->at, &build->at, &error) != WV_OK) {
        return report("%s: %s", name, error.message);
    }
    build->ranges = ranges;
    options->range_count = 0;
    for (size_t i = 0; i < settings->memory.count; i++) {
        const char *text = settings->memory.items[i];
        options->screen_too |= is_screen(text);
        if (!is_screen(text) && !find_range(text, build->symbols, build->machine,
                                            &ranges[options->range_count++], &error)) {
            return report("%s: --memory %s: %s", name, text, error.message);
        }
    }
    return true;
}
