// A program's bytes, against which listings, maps and object files are checked.
#ifndef WV_PROGRAM_IMAGE_H
#define WV_PROGRAM_IMAGE_H

#include "program/symbols/files/draft.h"

#include <wyvern/program.h>

typedef struct wv_image {
    const wv_program *program;
    uint8_t bytes[ADDRESS_COUNT]; // once all of it has loaded
    bool is_loaded[ADDRESS_COUNT];
    uint32_t end; // after its highest byte
    bool has_overlaps;
    bool may_be_part;  // other files of its disk or tape may hold the rest
    size_t steps_left; // for all searches; one that runs out finds nothing

    // The first call to each routine in the program, found when a map is first checked.
    bool has_found_calls;
    size_t call_count;
    uint16_t calls[ADDRESS_COUNT];
} wv_image;

// A byte to look for, or WV_ANY_BYTE.
typedef int16_t wv_wanted_byte;
enum { WV_ANY_BYTE = -1 };

typedef struct wv_pattern {
    const wv_wanted_byte *bytes;
    size_t size;
} wv_pattern;

// image.c

// NULL if memory ran out. The caller frees it with free().
wv_image *wv_image_create(const wv_program *program);

// Whether the program, or one of its segments that another loads over, has a pattern at an address.
bool wv_image_has_at(wv_image *image, wv_pattern pattern, uint16_t address);

// At how many addresses the program has a pattern, counting no further than `most`, and the first.
size_t wv_image_search(wv_image *image, wv_pattern pattern, size_t most, uint16_t *address);

// check.c and map_check.c. A check returns WV_ERROR_INPUT for a file of another build, and says how
// it differs.

// A listing that the user named may be of code that is loaded later, so it must only not disagree.
wv_status wv_check_listing(wv_image *image, const wv_draft *listing, bool is_named,
                           wv_error *error);
wv_status wv_check_map(wv_image *image, const wv_draft *map, wv_error *error);

// For a file that only its content ties to the program. The count is of bytes, and is 0 unless the
// program has every instruction of the listing at its address.
size_t wv_count_code_in_place(const wv_image *image, const wv_draft *listing);
bool wv_map_names_every_call(wv_image *image, const wv_draft *map);

// Whether a map has labels of a listing, and all at the same addresses.
bool wv_is_same_build(const wv_draft *map, const wv_draft *listing);

// moved.c

// Moves a listing to where the program has its code, if that runs at any address and was loaded at
// another than its own.
void wv_follow_moved_code(wv_image *image, wv_draft *listing);

// link.c

// Moves a module's listing to where the map has `module`, and gives it the linked bytes. The map
// loses the symbols that the listing has. If the two disagree, it is WV_ERROR_INPUT. So is a
// listing that disagrees with the program, and `map_is_stale` then says whether the map is of its
// build. `image` may be NULL.
wv_status wv_link_module(wv_draft *listing, wv_draft *map, wv_span module, wv_image *image,
                         bool *map_is_stale, wv_error *error);

// Adds to a map each section of a module's listing that is in the program just once. Returns
// whether there was one.
bool wv_find_module(const wv_draft *listing, wv_span module, wv_image *image, wv_draft *map);

// object.c

#define WV_OBJECT_SIGNATURE "LWOBJ16" // a file starts with this and its NUL

// Adds to a map the sections and symbols of an lwasm object file, if the program has its code. The
// map borrows the file. Returns whether it was added.
bool wv_find_object(const uint8_t *bytes, size_t size, wv_span module, wv_image *image,
                    wv_draft *map);

#endif
