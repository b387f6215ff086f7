// Prints a hash of everything that the library makes. Every host must print the same.
#include "exercise.h"

#include <wyvern/roms.h>

#include <inttypes.h>
#include <stdio.h>

int main(void) {
    uint64_t hash = 1;
    bool works = exercise_tools(&hash) == WV_OK;
    printf("%016" PRIx64 " tools\n", hash);

    const wv_rom *rom;
    for (size_t i = 0; (rom = wv_rom_at(i)) != NULL; i++) {
        hash = 1;
        hash_bytes(&hash, rom->bytes, rom->size);
        for (wv_model model = 0; model < WV_MODEL_COUNT && rom->is_demo; model++) {
            works &= exercise_demo(rom->name, model, 300, &hash) == WV_OK;
        }
        printf("%016" PRIx64 " %s\n", hash, rom->name);
    }
    return works ? 0 : 1;
}
