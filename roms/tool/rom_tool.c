// The build's tool for ROMs, run by roms/CMakeLists.txt:
//
//     rom SOURCE STEM EMBEDDED IDENTIFIER NAME DESCRIPTION IS_DEMO NEEDS_CARD
//             [-IFOLDER] [-DSYMBOL] [-SPREFIX]...
//         writes STEM.rom, STEM.map and EMBEDDED.c. -S strips a prefix from the embedded file
//         names, so that they do not depend on where the build was done.
//     includes OUTPUT FILE...
//         writes the files as the rows of a C table.
#include "c_source.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    SOURCE = 2,
    STEM,
    EMBEDDED,
    IDENTIFIER,
    NAME,
    DESCRIPTION,
    IS_DEMO,
    NEEDS_CARD,
    FIRST_OPTION,
};

enum {
    LONGEST_LIST = 256,
    LONGEST_PATH = 4096,
    LARGEST_FILE = 4 << 20,
};

typedef struct list {
    const char *items[LONGEST_LIST];
    size_t count;
} list;

static void require(bool holds, const char *subject, const char *problem) {
    if (!holds) {
        fprintf(stderr, "%s: %s\n", subject, problem);
        exit(EXIT_FAILURE);
    }
}

static void add(list *to, const char *item) {
    require(to->count < LONGEST_LIST, item, "the list is too long");
    to->items[to->count++] = item;
}

static wv_status read_file(void *user, const char *path, void **bytes, size_t *size,
                           wv_error *error) {
    (void)user;
    FILE *in = fopen(path, "rb");
    if (in == NULL) {
        snprintf(error->message, sizeof error->message, "%s", strerror(errno));
        return WV_ERROR_INPUT;
    }
    *bytes = malloc(LARGEST_FILE);
    require(*bytes != NULL, path, "out of memory");
    *size = fread(*bytes, 1, LARGEST_FILE, in);
    require(feof(in), path, "cannot read all of it");
    fclose(in);
    return WV_OK;
}

static FILE *create(const char *stem, const char *extension) {
    char path[LONGEST_PATH];
    snprintf(path, sizeof path, "%s%s", stem, extension);
    FILE *out = fopen(path, "wb");
    require(out != NULL, path, "cannot create it");
    return out;
}

static void finish(FILE *out, const char *stem) {
    require(!ferror(out) && fclose(out) == 0, stem, "cannot write it");
}

// Returns the contents, which the caller frees.
static void *save(const wv_assembly *assembly, wv_asm_format format, const char *stem,
                  size_t *size) {
    void *bytes = NULL;
    require(wv_assembly_write(assembly, format, &bytes, size, NULL) == WV_OK && *size > 0, stem,
            "nothing to write");
    FILE *out = create(stem, format == WV_ASM_MAP ? ".map" : ".rom");
    fwrite(bytes, 1, *size, out);
    finish(out, stem);
    return bytes;
}

static const char *without_prefix(const char *path, const list *prefixes) {
    for (size_t i = 0; i < prefixes->count; i++) {
        if (strncmp(path, prefixes->items[i], strlen(prefixes->items[i])) == 0) {
            return path + strlen(prefixes->items[i]);
        }
    }
    return path;
}

static void save_rom(const wv_assembly *assembly, char **argv, const list *prefixes) {
    list files = {0};
    for (size_t i = 0; i < assembly->file_count; i++) {
        add(&files, without_prefix(assembly->files[i], prefixes));
    }
    wv_assembly embedded = *assembly;
    embedded.files = files.items;
    wv_rom rom = {.name = argv[NAME],
                  .description = argv[DESCRIPTION],
                  .address = UINT16_MAX,
                  .is_demo = *argv[IS_DEMO] == '1',
                  .needs_sprite_card = *argv[NEEDS_CARD] == '1',
                  .assembly = &embedded};
    for (size_t i = 0; i < assembly->segment_count; i++) {
        uint16_t address = assembly->segments[i].address;
        rom.address = address < rom.address ? address : rom.address;
    }
    size_t map_size = 0;
    free(save(assembly, WV_ASM_MAP, argv[STEM], &map_size));
    void *bytes = save(assembly, WV_ASM_RAW, argv[STEM], &rom.size);
    rom.bytes = bytes;
    FILE *out = create(argv[EMBEDDED], ".c");
    write_rom(out, argv[IDENTIFIER], &rom);
    finish(out, argv[EMBEDDED]);
    free(bytes);
}

static int make_rom(int argc, char **argv) {
    list folders = {0};
    list defines = {0};
    list prefixes = {0};
    for (int i = FIRST_OPTION; i < argc; i++) {
        add(argv[i][1] == 'I' ? &folders : argv[i][1] == 'D' ? &defines : &prefixes, argv[i] + 2);
    }
    wv_asm_options options = {.read = read_file,
                              .include_paths = folders.items,
                              .include_path_count = folders.count,
                              .defines = defines.items,
                              .define_count = defines.count};
    wv_assembly *assembly = NULL;
    wv_status status = wv_assemble(argv[SOURCE], &options, &assembly);
    require(assembly != NULL, argv[SOURCE], wv_status_text(status));
    // In our own ROMs a warning is a fault.
    for (size_t i = 0; i < assembly->diagnostic_count; i++) {
        const wv_asm_diagnostic *each = &assembly->diagnostics[i];
        fprintf(stderr, "%s:%lu: error: %s\n", each->file, (unsigned long)each->line,
                each->message);
    }
    bool is_clean = assembly->diagnostic_count == 0;
    if (is_clean) {
        save_rom(assembly, argv, &prefixes);
    }
    wv_assembly_free(assembly);
    return is_clean ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int make_includes(const char *output, char **paths) {
    FILE *out = create(output, "");
    for (; *paths != NULL; paths++) {
        void *bytes = NULL;
        size_t size = 0;
        wv_error error = {0};
        require(read_file(NULL, *paths, &bytes, &size, &error) == WV_OK, *paths, error.message);
        fputc('{', out);
        write_string(out, *paths);
        fputs(", (const uint8_t[])", out);
        write_bytes(out, bytes, size);
        fprintf(out, ", %zu},\n", size);
        free(bytes);
    }
    finish(out, output);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    if (argc > 2 && strcmp(argv[1], "includes") == 0) {
        return make_includes(argv[2], argv + 3);
    }
    require(argc >= FIRST_OPTION && strcmp(argv[1], "rom") == 0, argv[0], "wrong arguments");
    return make_rom(argc, argv);
}
