#include "window/run/stops.h"

#include "window/memory.h"
#include "window/run/places.h"

#include <string.h>

enum { ADDRESS_COUNT = 0x10000 };

static bool covers(const stop_point *point, unsigned trap, uint16_t address) {
    return point->is_found && point->trap == trap &&
           (uint16_t)(address - point->address) < point->length;
}

static void set_traps(const stop_list *stops, wv_machine *machine) {
    for (uint32_t address = 0; address < ADDRESS_COUNT; address++) {
        if (wv_get_traps(machine, (uint16_t)address) != 0) {
            wv_set_traps(machine, (uint16_t)address, 0);
        }
    }
    for (size_t i = 0; i < stops->count; i++) {
        const stop_point *point = &stops->points[i];
        for (uint32_t offset = 0; point->is_found && offset < point->length; offset++) {
            uint16_t address = (uint16_t)(point->address + offset);
            wv_set_traps(machine, address, wv_get_traps(machine, address) | point->trap);
        }
    }
}

static bool is_listed(const stop_list *stops, const stop_point *point) {
    for (size_t i = 0; i < stops->count; i++) {
        const stop_point *other = &stops->points[i];
        if (covers(other, point->trap, point->address) && other->address == point->address &&
            other->length == point->length) {
            return true;
        }
    }
    return false;
}

static void append(stop_list *stops, const session *run, stop_point point) {
    RESERVE(stops->points, stops->capacity, stops->count + 1);
    stops->points[stops->count++] = point;
    set_traps(stops, run->machine);
}

bool stops_add(stop_list *stops, const session *run, unsigned trap, const char *text) {
    const char *colon = strrchr(text, ':');
    uint64_t length = 1;
    if (colon != NULL && (!parse_number(colon + 1, ADDRESS_COUNT, &length) || length == 0)) {
        return report("%s: the length must be a number from 1 to %d", text, ADDRESS_COUNT);
    }
    stop_point point = {.trap = trap, .length = (uint32_t)length};
    point.place = allocated(strndup(text, colon != NULL ? (size_t)(colon - text) : strlen(text)));
    point.is_found = session_find_address(run, point.place, &point.address);
    if (point.is_found && !is_listed(stops, &point)) {
        append(stops, run, point);
    } else {
        free(point.place);
    }
    return point.is_found;
}

void stops_remove(stop_list *stops, const session *run, size_t index) {
    free(stops->points[index].place);
    memmove(&stops->points[index], &stops->points[index + 1],
            (--stops->count - index) * sizeof *stops->points);
    set_traps(stops, run->machine);
}

void stops_clear(stop_list *stops) {
    for (size_t i = 0; i < stops->count; i++) {
        free(stops->points[i].place);
    }
    free(stops->points);
    *stops = (stop_list){0};
}

void stops_toggle(stop_list *stops, const session *run, unsigned trap, uint16_t address) {
    size_t count_before = stops->count;
    for (size_t i = stops->count; i-- > 0;) {
        if (covers(&stops->points[i], trap, address)) {
            stops_remove(stops, run, i);
        }
    }
    if (stops->count == count_before) {
        char *place = allocated(strdup(name_place(run->symbols, address).text));
        append(stops, run, (stop_point){place, trap, address, .length = 1, .is_found = true});
    }
}

void stops_move_to(stop_list *stops, const session *run) {
    for (size_t i = 0; i < stops->count; i++) {
        stop_point *point = &stops->points[i];
        point->is_found = session_find_address(run, point->place, &point->address);
    }
    set_traps(stops, run->machine);
}
