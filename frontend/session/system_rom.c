// A user's own system ROM, as one file or two.
#include "session/content.h"
#include "session/parts.h"

#include <string.h>

enum {
    HALF_ROM_SIZE = WV_ROM_SIZE / 2,
    DGN_HEADER_SIZE = 16, // before the image, in dumps made for PC-Dragon
};

static file_contents image_of(const content *rom) {
    size_t header = rom->file.size % HALF_ROM_SIZE == DGN_HEADER_SIZE ? DGN_HEADER_SIZE : 0;
    return (file_contents){rom->file.bytes + header, rom->file.size - header};
}

// Whether the image ends with a reset vector into $8000-$BFFF. Extended BASIC, which starts with
// "EX", could seem to by chance.
static bool can_start(file_contents image) {
    return image.bytes[image.size - 2] >> 6 == 2 &&
           (image.size != HALF_ROM_SIZE || memcmp(image.bytes, "EX", 2) != 0);
}

// Two halves go in order of address, and the Dragon 64's two ROMs in order of use.
static bool join_pair(const content roms[2], uint8_t *joined, size_t *size) {
    file_contents first = image_of(&roms[0]);
    file_contents second = image_of(&roms[1]);
    if (first.size != second.size || (first.size != HALF_ROM_SIZE && first.size != WV_ROM_SIZE)) {
        return report(
            "%s, %s: a ROM in two files needs two of 8192 bytes, or for the Dragon 64 two "
            "of 16384; these have %zu and %zu",
            roms[0].path, roms[1].path, first.size, second.size);
    }
    bool swap = can_start(first) != can_start(second) &&
                can_start(first.size == HALF_ROM_SIZE ? first : second);
    memcpy(joined, swap ? second.bytes : first.bytes, first.size);
    memcpy(joined + first.size, swap ? first.bytes : second.bytes, first.size);
    *size = 2 * first.size;
    return true;
}

static bool set_rom(session *self, const content *roms, size_t count, const wv_program *program) {
    uint8_t joined[2 * WV_ROM_SIZE];
    file_contents image = image_of(&roms[0]);
    if (count == 2) {
        image.bytes = joined;
        if (!join_pair(roms, joined, &image.size)) {
            return false;
        }
    }
    if (!is_model_settled(self)) {
        wv_choice choice = wv_choose_model_for_rom(image.bytes, image.size, program);
        use_choice(self, &choice);
    }
    return wv_machine_set_rom(self->machine, image.bytes, image.size) == WV_OK ||
           report("%s: a system ROM has 16384 bytes, or 8192 for Color BASIC alone, or 32768 with "
                  "--machine dragon64; this one has %zu",
                  roms[0].path, image.size);
}

bool load_system_rom(session *self, const wv_program *program) {
    const text_list *paths = &self->options->roms;
    content *roms = self->parts->roms;
    bool ok = content_read_rom(&roms[0], paths->items[0], self->options) &&
              (paths->count == 1 || content_read_rom(&roms[1], paths->items[1], self->options)) &&
              set_rom(self, roms, paths->count, program);
    for (size_t i = 0; ok && i < paths->count; i++) {
        add_symbol_source(self, (symbol_source){.file = &roms[i]});
    }
    return ok;
}

bool is_mapped_in(const wv_machine *machine, const wv_rom *rom) {
    enum { IO_ADDRESS = 0xFF00 };
    for (size_t i = 0; i < rom->size && rom->address + i < IO_ADDRESS; i++) {
        if (wv_peek(machine, (uint16_t)(rom->address + i)) != rom->bytes[i]) {
            return false;
        }
    }
    return true;
}
