#include "profile/state.h"

static void tell_beginnings(const wv_profile *profile, const wv_profile_listener *listener,
                            const wv_open_call *call, unsigned scopes) {
    if ((scopes >> WV_SCOPE_CALL & 1) && listener->call_begins != NULL) {
        listener->call_begins(listener->context, wv_call_link(call)->to->part,
                              profile->booked.ticks);
    }
    for (wv_scope scope = WV_SCOPE_HEAD; scope >= WV_SCOPE_STAGE; scope--) {
        if ((scopes >> scope & 1) && listener->jump_begins != NULL) {
            wv_routine_map *map = profile->map;
            wv_routine_id routine = wv_map_routine_of(map, call->entries[scope].link->to->part);
            listener->jump_begins(listener->context,
                                  scope == WV_SCOPE_HEAD ? wv_map_head_of(map, routine)
                                                         : wv_map_stage_of(map, routine),
                                  profile->booked.ticks);
        }
    }
}

static void tell_ends(const wv_profile *profile, const wv_profile_listener *listener,
                      unsigned scopes) {
    for (wv_scope scope = WV_SCOPE_STAGE; scope <= WV_SCOPE_HEAD; scope++) {
        if ((scopes >> scope & 1) && listener->jump_ends != NULL) {
            listener->jump_ends(listener->context, profile->booked.ticks);
        }
    }
    if ((scopes >> WV_SCOPE_CALL & 1) && listener->call_ends != NULL) {
        listener->call_ends(listener->context, profile->booked.ticks);
    }
}

static void tell_all_begin(const wv_profile *profile, const wv_profile_listener *listener) {
    for (size_t depth = 0; depth <= wv_stack_depth(&profile->calls); depth++) {
        tell_beginnings(profile, listener, &profile->calls.calls[depth],
                        wv_open_scopes(&profile->calls, depth));
    }
}

static void tell_all_end(const wv_profile *profile, const wv_profile_listener *listener) {
    for (size_t depth = wv_stack_depth(&profile->calls) + 1; depth-- > 0;) {
        tell_ends(profile, listener, wv_open_scopes(&profile->calls, depth));
    }
}

void wv_tell_of_beginnings(const wv_profile *profile, const wv_open_call *call, unsigned scopes) {
    if (profile->flat != NULL) {
        wv_flat_begin(profile, call, scopes);
    }
    for (size_t i = 0; i < wv_active_listeners(profile); i++) {
        tell_beginnings(profile, profile->listeners[i], call, scopes);
    }
}

void wv_tell_of_ends(const wv_profile *profile, unsigned scopes) {
    if (profile->flat != NULL) {
        wv_flat_end(profile->flat, scopes);
    }
    for (size_t i = 0; i < wv_active_listeners(profile); i++) {
        tell_ends(profile, profile->listeners[i], scopes);
    }
}

void wv_tell_all_begin(const wv_profile *profile) {
    if (profile->flat != NULL) {
        wv_flat_end_all(profile->flat);
        wv_flat_begin_all(profile);
    }
    for (size_t i = 0; i < wv_active_listeners(profile); i++) {
        tell_all_begin(profile, profile->listeners[i]);
    }
}

void wv_tell_all_end(const wv_profile *profile) {
    if (profile->flat != NULL) {
        wv_flat_end_all(profile->flat);
    }
    for (size_t i = 0; i < wv_active_listeners(profile); i++) {
        tell_all_end(profile, profile->listeners[i]);
    }
}

wv_status wv_profile_add_listener(wv_profile *profile, const wv_profile_listener *listener) {
    if (profile->listener_count == WV_MAX_LISTENERS) {
        return WV_ERROR_LIMIT;
    }
    wv_ledger_catch_up(profile);
    profile->listeners[profile->listener_count++] = listener;
    if (wv_active_listeners(profile) > 0) {
        tell_all_begin(profile, listener);
    }
    wv_ledger_set_deadline(profile);
    return WV_OK;
}

void wv_profile_remove_listener(wv_profile *profile, const wv_profile_listener *listener) {
    wv_ledger_catch_up(profile);
    for (size_t i = 0; i < profile->listener_count; i++) {
        if (profile->listeners[i] == listener) {
            if (wv_active_listeners(profile) > 0) {
                tell_all_end(profile, listener);
            }
            profile->listeners[i] = profile->listeners[--profile->listener_count];
            break;
        }
    }
    wv_ledger_set_deadline(profile);
}
