// Each input is a BASIC loader, as text or in tokens, which is packed beside a game and followed.
#include "fuzz/media_checks.h"

#include <wyvern/launch.h>
#include <wyvern/loader.h>
#include <wyvern/pack.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const uint8_t code[] = {0x7C, 0x30, 0x00, 0x39};
    wv_program game = {
        WV_FORMAT_RAW, &(wv_segment){0x4000, sizeof code, code}, 1, 0x4000, false, ""};
    wv_pack_file files[] = {{"start.bas", NULL, data, size}, {"game", &game, NULL, 0}};
    wv_pack_options options = {.format = size > 0 && data[0] == 0xFF ? WV_PACK_RSDOS
                                         : size > 0 && data[0] == 0x55
                                             ? WV_PACK_DRAGONDOS
                                             : (wv_pack_format)(size % 3)};
    wv_packed packed;
    wv_error error = {0};
    if (wv_pack(files, 2, &options, &packed, &error) != WV_OK) {
        REQUIRE(error.message[0] != '\0');
        return 0;
    }
    wv_media *media;
    REQUIRE((options.format == WV_PACK_TAPE ? wv_media_read_tape : wv_media_read_disk)(
                packed.bytes, packed.size, &media, NULL) == WV_OK);
    REQUIRE(media->file_count >= 2 && media->files[0].damage[0] == '\0');
    wv_machine *machine;
    REQUIRE(wv_machine_create(options.format == WV_PACK_RSDOS ? WV_COCO2 : WV_DRAGON32, &machine) ==
            WV_OK);
    wv_boot(machine);
    wv_loader loader = {.media = media, .file = media->files};
    REQUIRE(wv_follow_loader(machine, &loader, &error) == WV_OK || error.message[0] != '\0');
    wv_machine_destroy(machine);
    check_media(media, &error);
    free(packed.bytes);
    return 0;
}
