#include "c_source.h"

#include <inttypes.h>

void write_string(FILE *out, const char *text) {
    fputc('"', out);
    for (const unsigned char *at = (const unsigned char *)text; *at != '\0'; at++) {
        // A question mark could start a trigraph.
        bool is_plain = *at >= ' ' && *at <= '~' && *at != '"' && *at != '\\' && *at != '?';
        fprintf(out, is_plain ? "%c" : "\\%03o", *at);
    }
    fputc('"', out);
}

void write_bytes(FILE *out, const uint8_t *bytes, size_t size) {
    fputc('{', out);
    for (size_t i = 0; i < size; i++) {
        fprintf(out, "%s%d,", i % 24 == 0 ? "\n" : "", bytes[i]);
    }
    fputc('}', out);
}

// Each table ends with a spare item, because C has no empty arrays.
static void write_tables(FILE *out, const wv_assembly *assembly) {
    fputs("static const wv_asm_symbol symbols[] = {\n", out);
    for (size_t i = 0; i < assembly->symbol_count; i++) {
        const wv_asm_symbol *symbol = &assembly->symbols[i];
        fputc('{', out);
        write_string(out, symbol->name);
        fprintf(out, ", %" PRId32 ", %d, %" PRIu32 "},\n", symbol->value, (int)symbol->kind,
                symbol->next_line);
    }
    fputs("{0}};\nstatic const uint8_t line_bytes[] = {\n", out);
    for (size_t i = 0; i < assembly->line_count; i++) {
        for (size_t j = 0; j < assembly->lines[i].size; j++) {
            fprintf(out, "%d,", assembly->lines[i].bytes[j]);
        }
        fputc('\n', out);
    }
    fputs("0};\nstatic const wv_asm_line lines[] = {\n", out);
    size_t offset = 0;
    for (size_t i = 0; i < assembly->line_count; i++) {
        const wv_asm_line *line = &assembly->lines[i];
        fputc('{', out);
        write_string(out, line->text);
        fprintf(out, ", %" PRIu32 ", %" PRIu32 ", %" PRIu32 ", %d, %d, %d, %d, line_bytes + %zu",
                line->file, line->line, line->size, line->address, line->is_instruction,
                line->has_dp, line->dp, offset);
        fprintf(out, ", %d, %" PRIu32 ", %" PRIu32 "},\n", line->is_repeated, line->call_file,
                line->call_line);
        offset += line->size;
    }
    fputs("{0}};\nstatic const char *const files[] = {\n", out);
    for (size_t i = 0; i < assembly->file_count; i++) {
        write_string(out, assembly->files[i]);
        fputs(",\n", out);
    }
    fputs("0};\n", out);
}

void write_rom(FILE *out, const char *identifier, const wv_rom *rom) {
    const wv_assembly *assembly = rom->assembly;
    fputs("// Made by roms/tool.\n#include <wyvern/roms.h>\nstatic const uint8_t bytes[] = ", out);
    write_bytes(out, rom->bytes, rom->size);
    fprintf(out, ";\nstatic const wv_asm_segment segment = {bytes, sizeof bytes, %d};\n",
            rom->address);
    write_tables(out, assembly);
    fprintf(out,
            "static const wv_assembly assembly = {\n"
            ".segments = &segment, .segment_count = 1, .has_entry = %d, .entry = %d,\n"
            ".symbols = symbols, .symbol_count = %zu, .lines = lines, .line_count = %zu,\n"
            ".files = files, .file_count = %zu};\n"
            "const wv_rom %s = {\n.name = ",
            assembly->has_entry, assembly->entry, assembly->symbol_count, assembly->line_count,
            assembly->file_count, identifier);
    write_string(out, rom->name);
    fputs(", .description = ", out);
    write_string(out, rom->description);
    fprintf(out,
            ",\n.bytes = bytes, .size = sizeof bytes, .address = %d, .is_demo = %d,\n"
            ".needs_sprite_card = %d, .assembly = &assembly};\n",
            rom->address, rom->is_demo, rom->needs_sprite_card);
}
