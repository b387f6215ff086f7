// Compares lwasm's reading of a source with asm6809's, and finds the lines that set them apart.
#include "asm/assembler.h"

#include <stdio.h>

enum { MOST_REPORTED = 20, BYTES_SHOWN = 6 };

// What a statement came to. lwasm's reading keeps those in doubt, and its rival all.
typedef struct meaning {
    const char *doubt;
    uint32_t ordinal; // among the lines that were run
    uint32_t file, line, call_file, call_line;
    uint32_t digest;
    uint32_t first_byte, byte_count;
} meaning;

void wv_asm_doubt(assembler *as, const char *why) {
    if (!as->statement.is_built_in && as->statement.doubt == NULL) {
        as->statement.doubt = why;
        as->now.has_doubt = true;
    }
}

void wv_asm_record_meaning(assembler *as) {
    const statement *line = &as->statement;
    if (as->is_rival || line->doubt != NULL) {
        *PUSH(as, as->meanings, meaning) =
            (meaning){line->doubt,     as->now.lines_run, line->file,   line->line,
                      line->call_file, line->call_line,   line->digest, (uint32_t)line->first_byte,
                      line->byte_count};
    }
    as->now.lines_run++;
}

bool wv_asm_is_in_doubt(const assembler *as) {
    return as->now.has_doubt || (as->dp.is_assumed && as->dp.is_changed);
}

static const meaning *meanings_end(const assembler *as) {
    return as->meanings.size > 0 ? LAST_ITEM(as->meanings, meaning) + 1 : as->meanings.data;
}

static bool same_bytes(const assembler *a, size_t in_a, const assembler *b, size_t in_b,
                       size_t size) {
    return size == 0 ||
           memcmp(ITEMS(a->bytes, uint8_t) + in_a, ITEMS(b->bytes, uint8_t) + in_b, size) == 0;
}

// Each reading has the shortest encodings, so the same meaning is the same bytes.
bool wv_asm_same_program(const assembler *lwasm, const assembler *asm6809) {
    return lwasm->now.has_entry == asm6809->now.has_entry &&
           lwasm->now.entry == asm6809->now.entry &&
           lwasm->now.placement_digest == asm6809->now.placement_digest &&
           lwasm->bytes.size == asm6809->bytes.size &&
           same_bytes(lwasm, 0, asm6809, 0, lwasm->bytes.size);
}

static void write_bytes(char *text, const assembler *as, const meaning *of) {
    for (size_t i = 0; i < of->byte_count && i < BYTES_SHOWN; i++) {
        snprintf(text + 2 * i, 6, "%02X%s", ITEMS(as->bytes, uint8_t)[of->first_byte + i],
                 i == BYTES_SHOWN - 1 && of->byte_count > BYTES_SHOWN ? "..." : "");
    }
}

static void report(assembler *as, const meaning *ours, const assembler *rival,
                   const meaning *theirs) {
    char bytes[2][2 * BYTES_SHOWN + 4] = {"nothing", "nothing"};
    char results[64] = "";
    if (theirs != NULL && ours->byte_count + theirs->byte_count > 0) {
        write_bytes(bytes[0], as, ours);
        write_bytes(bytes[1], rival, theirs);
        snprintf(results, sizeof results, " (lwasm gives %s, asm6809 %s)", bytes[0], bytes[1]);
    }
    char call[200] = "";
    if (ours->call_line != 0) {
        snprintf(call, sizeof call, " (in a macro used at %s:%lu)",
                 ITEMS(as->common.file_names, const char *)[ours->call_file],
                 (unsigned long)ours->call_line);
    }
    as->statement = (statement){.file = ours->file, .line = ours->line};
    wv_asm_error(as,
                 "ambiguous: %s%s. Say whose source this is: add the line ' opt lwasm' or "
                 "' opt asm6809', or use --dialect%s",
                 ours->doubt, results, call);
}

static bool differ(const assembler *as, const meaning *ours, const assembler *rival,
                   const meaning *theirs) {
    if (ours->byte_count != theirs->byte_count) {
        return true;
    }
    if (ours->doubt == wv_asm_direct_page_doubt) {
        return false; // it is its size that is in doubt, and its address has only moved
    }
    return ours->byte_count == 0
               ? ours->digest != theirs->digest
               : !same_bytes(as, ours->first_byte, rival, theirs->first_byte, ours->byte_count);
}

// Blames the lines in doubt that came out differently, for as long as the readings keep in step.
// Failing that, the last doubt before they part is what parted them.
void wv_asm_report_ambiguity(assembler *as, const assembler *rival) {
    as->diagnostics.size = 0;
    const meaning *last = NULL;
    for (const meaning *ours = as->meanings.data;
         ours != meanings_end(as) && as->now.errors < MOST_REPORTED; ours++) {
        if (ours->ordinal >= ITEM_COUNT(rival->meanings, meaning)) {
            break;
        }
        const meaning *theirs = ITEMS(rival->meanings, meaning) + ours->ordinal;
        if (theirs->file != ours->file || theirs->line != ours->line) {
            break;
        }
        if (differ(as, ours, rival, theirs)) {
            report(as, ours, rival, theirs);
        } else if (last == NULL || ours->digest == 0) {
            last = ours;
        }
    }
    if (as->now.errors == 0) {
        const meaning unplaced = {.doubt = "lwasm and asm6809 give different programs"};
        report(as, last != NULL ? last : &unplaced, rival, NULL);
    }
}
