// Advice as text, whose FILE:LINE: lines an editor can jump to, and as JSON.
#include "advise/advise.h"
#include "cli/messages.h"
#include "profile/export/export.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { TAB_WIDTH = 8, HINTS_SHOWN = 12 };

static const char *const safety_names[] = {"safe", "unsafe", "hint"};

static void print_source(const char *start, size_t size) {
    char *text = format_text("%.*s", (int)size, start), *part = text;
    size_t column = 0;
    for (char *tab; (tab = strchr(part, '\t')) != NULL; part = tab + 1) {
        *tab = '\0';
        column += print_safely(stdout, part);
        column += (size_t)printf("%*s", (int)(TAB_WIDTH - column % TAB_WIDTH), "");
    }
    print_safely(stdout, part);
    putchar('\n');
    free(text);
}

static void print_lines(const char *text, char sign, uint32_t line) {
    while (*text != '\0') {
        size_t size = strcspn(text, "\n");
        printf("%7" PRIu32 " %c ", line, sign);
        print_source(text, size);
        text += size + (text[size] == '\n');
    }
}

static void print_changes(const wv_saving *saving) {
    for (size_t first = 0, end; first < saving->change_count; first = end) {
        const wv_line_change *changes = saving->changes;
        for (end = first + 1;
             end < saving->change_count && changes[end].line == changes[end - 1].line + 1;) {
            end++;
        }
        // A line that only gains others after it is shown once.
        size_t size = strlen(changes[first].before);
        const char *added = changes[first].after;
        bool stays =
            size > 0 && !strncmp(added, changes[first].before, size) && added[size] == '\n';
        end = stays ? first + 1 : end;
        for (size_t i = first; i < end; i++) {
            print_lines(changes[i].before, stays ? ' ' : '-', changes[i].line);
        }
        for (size_t i = first; i < end; i++) {
            print_lines(changes[i].after + (stays ? size + 1 : 0), '+', changes[i].line);
        }
    }
}

static void print_saving(const wv_advice *advice, const wv_saving *saving) {
    int bytes = abs(saving->bytes);
    print_safely(stdout, advice->sources[saving->file].path);
    printf(":%" PRIu32 ": saves %s%.*f cycles a frame", saving->line,
           saving->safety == WV_SAVING_HINT ? "about " : "",
           saving->cycles < 0.1 ? 3 : saving->safety != WV_SAVING_HINT, saving->cycles);
    if (bytes != 0) {
        printf("%s %d byte%s", saving->bytes > 0 ? " and" : ", costs", bytes, bytes > 1 ? "s" : "");
    }
    fputs(": ", stdout);
    print_safely(stdout, saving->summary);
    printf(" [%s]\n", saving->kind);
    if (saving->reason != NULL) {
        printf("        Not safe: %s.\n", saving->reason);
    }
    print_changes(saving);
}

static size_t print_sort(const wv_advice *advice, wv_safety safety, const char *title, size_t top) {
    size_t count = 0;
    for (size_t i = 0; i < advice->saving_count; i++) {
        if (advice->savings[i].safety == safety && count++ < top) {
            printf("%s", count == 1 ? title : "");
            print_saving(advice, &advice->savings[i]);
        }
    }
    if (count > top) {
        printf("... and %zu smaller; --top shows more\n", count - top);
    }
    printf("%s", count > 0 ? "\n" : "");
    return count;
}

void print_advice(const wv_advice *advice, uint32_t top, bool is_applied) {
    size_t most = top != 0 ? top : SIZE_MAX;
    size_t safe = print_sort(advice, WV_SAVING_SAFE, "Safe\n", most);
    print_sort(advice, WV_SAVING_UNSAFE, "Left alone\n", most);
    print_sort(advice, WV_SAVING_HINT, "For you to judge\n", top != 0 ? top : HINTS_SHOWN);
    if (safe == 0) {
        printf("No safe saving was found in %" PRIu64 " frame%s.\n", advice->frames,
               advice->frames == 1 ? "" : "s");
        return;
    }
    printf("%zu safe saving%s: %.1f busy cycles a frame become %.1f", safe, safe == 1 ? "" : "s",
           advice->old_busy, advice->new_busy);
    if (advice->new_busy < advice->old_busy) {
        printf(", which is %.1f%% less", 100 - 100 * advice->new_busy / advice->old_busy);
    }
    printf(". The code is %d byte%s shorter.\n", (int)advice->bytes, advice->bytes == 1 ? "" : "s");
    printf("The two builds played the same for %" PRIu64 " frame%s.%s\n", advice->frames,
           advice->frames == 1 ? "" : "s",
           is_applied ? "" : " --apply OUT.asm writes the new one.");
    if (advice->was_held_in_step) {
        puts("Its play depends on the time, so the new build was held to the old one's pace.");
    } else if (advice->changes_pace) {
        puts("Its frames now take fewer fields, so the game runs faster.");
    }
}

static json_t *saving_json(const wv_advice *advice, const wv_saving *saving) {
    json_t *changes = json_array();
    for (size_t i = 0; i < saving->change_count; i++) {
        const wv_line_change *each = &saving->changes[i];
        json_array_append_new(
            changes, json_pack("{so sI so so}", "file", text_json(advice->sources[each->file].path),
                               "line", (json_int_t)each->line, "before", text_json(each->before),
                               "after", text_json(each->after)));
    }
    return json_pack("{ss ss so sI sf si so ss? so}", "safety", safety_names[saving->safety],
                     "kind", saving->kind, "file", text_json(advice->sources[saving->file].path),
                     "line", (json_int_t)saving->line, "cycles", saving->cycles, "bytes",
                     (int)saving->bytes, "summary", text_json(saving->summary), "reason",
                     saving->reason, "changes", changes);
}

void print_advice_json(const wv_advice *advice) {
    json_t *savings = json_array();
    for (size_t i = 0; i < advice->saving_count; i++) {
        json_array_append_new(savings, saving_json(advice, &advice->savings[i]));
    }
    json_t *all =
        allocated(json_pack("{sI sb s{sf sf} si so}", "frames", (json_int_t)advice->frames,
                            "compared", advice->is_compared, "busy", "old", advice->old_busy, "new",
                            advice->new_busy, "bytes", (int)advice->bytes, "savings", savings));
    write_json(stdout, all);
    json_decref(all);
}
