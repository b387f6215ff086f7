#include "optimise/screen.h"

#include <wyvern/video.h>

enum { SAM_MODE_BITS = 7, SAM_PAGE_BITS = 0x3F8, SAM_PAGE_TO_ADDRESS = 6, VDG_BITS = 0xF8 };

wv_shown_screen wv_find_screen(wv_machine *machine) {
    static const uint16_t sizes[] = {512, 1024, 2048, 1536, 3072, 3072, 6144, 6144};
    wv_chips chips = wv_machine_chips(machine);
    const wv_pia_registers *port = &chips.pia[1][1];
    uint32_t ram_size = wv_model_describe(wv_machine_model(machine))->ram_size;
    wv_shown_screen screen = {
        .address =
            (uint16_t)((uint32_t)((chips.sam & SAM_PAGE_BITS) << SAM_PAGE_TO_ADDRESS) % ram_size),
        .size = sizes[chips.sam & SAM_MODE_BITS],
        .sam_mode = chips.sam & SAM_MODE_BITS,
        .vdg_mode = port->output & port->direction & VDG_BITS,
    };
    wv_row_source last = wv_machine_row_source(machine, WV_PICTURE_HEIGHT - 1);
    uint16_t scanned = (uint16_t)(last.address + last.bytes - screen.address);
    if (wv_machine_row_source(machine, 0).address == screen.address &&
        scanned <= WV_LARGEST_SCREEN) {
        screen.scanned_size = scanned;
    }
    return screen;
}
