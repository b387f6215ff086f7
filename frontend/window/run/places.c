#include "window/run/places.h"

#include "window/run/guest.h"

#include <wyvern/inspect.h>

wv_text name_place(const guest *run, uint16_t address) {
    return wv_name_place(run->session->symbols, run->target, address);
}

wv_text name_data(const guest *run, uint16_t address) {
    return wv_name_data(run->session->symbols, run->target, address);
}

wv_text describe_expression(const guest *run, const char *text) {
    wv_text said;
    wv_error error;
    wv_scope scope = wv_scope_at_pc(run->session->symbols, run->target);
    if (wv_describe_expression(run->session->symbols, run->target, scope, text, &said, &error) !=
        WV_OK) {
        snprintf(said.text, sizeof said.text, "%s", error.message);
    }
    return said;
}

wv_text name_routine(const wv_profile *profile, wv_routine_id routine) {
    wv_text name;
    wv_profile_group_name(profile, routine, name.text, sizeof name.text);
    return name;
}
