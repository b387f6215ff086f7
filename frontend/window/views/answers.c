// What is done with the text of each prompt.
#include "window/transport.h"
#include "window/views/views.h"

#include <stdlib.h>
#include <string.h>
#include <wyvern/expression.h>
#include <wyvern/inspect.h>

static bool add_stop(workbench *bench, unsigned trap, const char *text) {
    wv_error error;
    if (wv_debugger_add_breakpoint_text(bench->guest->debugger, trap, text, NULL, &error) !=
        WV_OK) {
        return report("%s", error.message);
    }
    announce(bench, "Set the %s at %s", trap == WV_TRAP_EXECUTE ? "breakpoint" : "watchpoint",
             text);
    return true;
}

static bool go_to(workbench *bench, const char *place) {
    uint16_t address;
    if (!session_find_address(bench->guest->session, place, &address)) {
        return false;
    }
    if (bench->view.panel == PANEL_MEMORY) {
        show_panel(&bench->view, PANEL_MEMORY);
        bench->view.memory.top = address;
    } else {
        show_code(&bench->view, address);
    }
    return true;
}

static bool run_back_to_write(workbench *bench, const char *text) {
    const guest *run = bench->guest;
    uint16_t address;
    unsigned size;
    wv_error error;
    if (wv_find_value(run->session->symbols, run->target, text, &address, &size, &error) != WV_OK) {
        return report("%s", error.message);
    }
    transport_run_back_to_write(bench, address, size);
    return true;
}

static bool edit(workbench *bench, const char *text) {
    const char *equals = strchr(text, '=');
    if (equals == NULL) {
        return report("write what to set, then =, then its value");
    }
    // The prompt may have opened with what the pointer was on, and the user has typed another.
    if (strchr(equals + 1, '=') != NULL && strstr(equals + 1, "==") == NULL &&
        strpbrk(equals + 1, "<>!'") == NULL) {
        return edit(bench, equals + 1 + strspn(equals + 1, " "));
    }
    char *place = format_text("%.*s", (int)(equals - text), text);
    wv_error error;
    wv_status status = wv_debugger_assign(bench->guest->debugger, place, equals + 1, &error);
    free(place);
    if (status != WV_OK) {
        return report("%s", error.message);
    }
    bench->view.code.follows_pc = bench->is_paused;
    bench->owes_pause = true;
    announce(bench, "Set %s", text);
    return true;
}

static bool display_value(workbench *bench, const char *text) {
    values_state *values = &bench->view.values;
    wv_expression *expression;
    wv_error error;
    const wv_symbols *symbols = bench->guest->session->symbols;
    if (wv_expression_parse_in(symbols, wv_scope_at_pc(symbols, bench->guest->target), text,
                               &expression, &error) != WV_OK) {
        return report("%s", error.message);
    }
    wv_expression_destroy(expression);
    if (values->display_count == MOST_DISPLAYS) {
        return report("at most %d can be on display; remove one first", MOST_DISPLAYS);
    }
    wv_text *added = &values->displays[values->display_count++];
    SDL_utf8strlcpy(added->text, text, sizeof added->text);
    values->page = PAGE_VARIABLES;
    values->first_row[PAGE_VARIABLES] = 0;
    show_panel(&bench->view, PANEL_VALUES);
    announce(bench, "%s is %s", text, describe_expression(bench->guest, text).text);
    return true;
}

bool answer_prompt(workbench *bench, prompt_kind kind, const char *text) {
    // clang-format off
    switch (kind) {
    case PROMPT_BREAK:         return add_stop(bench, WV_TRAP_EXECUTE, text);
    case PROMPT_WATCH_WRITES:  return add_stop(bench, WV_TRAP_WRITE, text);
    case PROMPT_WATCH_READS:   return add_stop(bench, WV_TRAP_READ, text);
    case PROMPT_BACK_TO_WRITE: return run_back_to_write(bench, text);
    case PROMPT_EDIT:          return edit(bench, text);
    case PROMPT_DISPLAY:       return display_value(bench, text);
    default:                   return go_to(bench, text);
    }
    // clang-format on
}
