// Input scripts: keys and joysticks by field number, in the format of docs/input-scripts.md.
//
//     for (uint64_t field = 0; field < 500; field++) {
//         wv_input_apply(script, field, machine);
//         wv_run_fields(machine, 1);
//     }
#ifndef WYVERN_INPUT_H
#define WYVERN_INPUT_H

#include <wyvern/machine.h>

typedef struct wv_input wv_input;

enum { WV_MAX_INPUT_FILE = 64 << 20 };

// The caller owns the script, which starts empty.
WV_API wv_status wv_input_create(wv_input **input);
WV_API void wv_input_destroy(wv_input *input);

// Adds a script's events. A faulty or newer script is WV_ERROR_INPUT, and adds nothing.
WV_API wv_status wv_input_read(wv_input *input, const void *text, size_t size, wv_error *error);

// Adds key presses that type `text`, from `field` on. A new line, or the two characters \n, is
// Enter. A character that the keyboard lacks is WV_ERROR_INPUT, and adds nothing.
WV_API wv_status wv_input_type(wv_input *input, uint64_t field, const char *text, wv_error *error);

// Makes the changes that are due as `field` starts. Other keys stay as they are.
WV_API void wv_input_apply(const wv_input *input, uint64_t field, wv_machine *machine);

// The first field from `field` on that has an event, or UINT64_MAX.
WV_API uint64_t wv_input_next_field(const wv_input *input, uint64_t field);

// Notes the machine's keys and joysticks as `field` starts. It first forgets that field and all
// later ones, so recording may go on after a rewind.
WV_API wv_status wv_input_record(wv_input *input, uint64_t field, const wv_machine *machine);

// Whether the script names its machine, as every recording does. If so, `model` receives it.
WV_API bool wv_input_model(const wv_input *input, wv_model *model);

// The script as NUL-terminated text, which the caller frees with free().
WV_API wv_status wv_input_write(const wv_input *input, char **text);

// The key that types an ASCII character, and whether it needs Shift. Letters of either case need
// none. False if the keyboard has no such character.
WV_API bool wv_key_for_character(char character, wv_key *key, bool *shifted);

#endif
