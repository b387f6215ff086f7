#include "run/media_info.h"

#include <wyvern/launch.h>

#include <inttypes.h>
#include <string.h>

static void print_addresses(const wv_media *media, const wv_media_file *file) {
    wv_program *program;
    wv_error error;
    if (wv_media_program(media, file, &program, &error) != WV_OK) {
        fputs("  ", stdout);
        print_safely(stdout, error.message);
        return;
    }
    uint32_t start = UINT16_MAX;
    uint32_t end = 0;
    // On a tape, the screens that come before it have lines of their own.
    bool has_screens = media->kind == WV_MEDIA_TAPE &&
                       program->segments[program->segment_count - 1].size == file->size;
    for (size_t i = has_screens ? program->segment_count - 1 : 0; i < program->segment_count; i++) {
        const wv_segment *each = &program->segments[i];
        start = each->address < start ? each->address : start;
        end = each->address + each->size > end ? each->address + each->size : end;
    }
    printf("  $%04" PRIX32 "-$%04" PRIX32 ", entry $%04X%s", start, end - 1, program->entry,
           wv_media_starts_itself(media, file) ? ", starts itself" : "");
    wv_program_destroy(program);
}

static bool print_file(const wv_media *media, const wv_media_file *file) {
    static const char *const kinds[] = {[WV_FILE_DATA] = "data",
                                        [WV_FILE_BASIC] = "BASIC",
                                        [WV_FILE_CODE] = "code",
                                        [WV_FILE_BOOT] = "boot"};
    printf("%-10s", "File");
    size_t width = print_safely(stdout, file->name);
    printf("%*s%7zu  %s", (int)(width < 12 ? 12 - width : 0), "", file->size, kinds[file->kind]);
    if (file->damage[0] != '\0') {
        fputs("  damaged", stdout);
    } else if (file->kind >= WV_FILE_CODE) {
        print_addresses(media, file);
    }
    putchar('\n');
    return file->damage[0] == '\0';
}

bool print_directory(const char *path, const wv_media *media) {
    printf("%-10s%s", "Format",
           media->kind == WV_MEDIA_TAPE ? wv_format_text(WV_FORMAT_CASSETTE)
                                        : wv_media_text(media->kind));
    if (media->kind == WV_MEDIA_TAPE) {
        uint64_t microseconds = 0;
        for (size_t i = 0; i < media->tape.count; i++) {
            microseconds += media->tape.pulses[i];
        }
        unsigned seconds = (unsigned)((microseconds + 500000) / 1000000);
        printf(", %u:%02u long\n", seconds / 60, seconds % 60);
    } else {
        printf(", %u tracks, %u side%s", media->disk.tracks, media->disk.sides,
               media->disk.sides == 1 ? "" : "s");
        printf(media->kind == WV_MEDIA_OTHER_DISK ? "\n" : ", %zu bytes free\n", media->free_bytes);
    }
    bool ok = true;
    for (size_t i = 0; i < media->file_count; i++) {
        ok &= print_file(media, &media->files[i]);
    }
    fflush(stdout);
    for (size_t i = 0; i < media->file_count; i++) {
        if (media->files[i].damage[0] != '\0') {
            report("%s: %s: %s", path, media->files[i].name, media->files[i].damage);
        }
    }
    return ok;
}

static void print_start(const char *text) {
    printf("%-10s", "Starts");
    print_safely(stdout, text);
}

bool print_choice(content *file, const char *name) {
    const wv_media_file *chosen;
    wv_error error;
    if (name == NULL && file->media->kind != WV_MEDIA_TAPE &&
        wv_media_choose(file->media, NULL, &chosen, &error) != WV_OK) {
        print_start("nothing by itself: ");
        print_safely(stdout, error.message);
        putchar('\n');
        return true;
    }
    if (!content_choose(file, name)) {
        return false;
    }
    print_start(file->chosen->name);
    if (file->chosen->kind == WV_FILE_BASIC) {
        wv_model model = WV_DRAGON32;
        wv_machine *machine;
        wv_media_model(file->media, &model);
        check_memory(wv_machine_create(model, &machine));
        wv_boot(machine);
        if (content_follow_loader(file, machine, &(wv_loader){0}, &error)) {
            printf(", which calls $%04X%s", wv_machine_registers(machine).pc,
                   file->program != NULL ? " in " : "");
            print_safely(stdout, file->program != NULL ? file->chosen->name : "");
        } else {
            bool needs_coco3 = strstr(error.message, "needs a CoCo 3") != NULL;
            fputs(needs_coco3 ? ", but not here: " : ", but only under --rom: ", stdout);
            print_safely(stdout, error.message);
        }
        wv_machine_destroy(machine);
    }
    putchar('\n');
    return true;
}
