// Addresses and routines of the running program, by the names that the user knows.
#ifndef WINDOW_RUN_PLACES_H
#define WINDOW_RUN_PLACES_H

#include <wyvern/place.h>
#include <wyvern/profile.h>

struct guest;

// As wv_name_place and wv_name_data.
wv_text name_place(const struct guest *run, uint16_t address);
wv_text name_data(const struct guest *run, uint16_t address);

// Its value now, or why it has none.
wv_text describe_expression(const struct guest *run, const char *text);

// A row of the table, which is a group of the profile's.
wv_text name_routine(const wv_profile *profile, wv_routine_id routine);

#endif
