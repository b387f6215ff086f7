// Asks for a place or an expression, and offers the symbols that match.
#include "window/views/views.h"

#include <string.h>

enum {
    MOST_MATCHES = 8,
    PROMPT_COLUMNS = 60,
};

static const struct {
    const char *title, *example;
} kinds[] = {
    [PROMPT_BREAK] = {"Break at", "draw, game.asm:31 if a == 3, draw hit 5 log {x}"},
    [PROMPT_WATCH_WRITES] = {"Stop at writes to", "score, $0600:32, or lives if [lives] == 0"},
    [PROMPT_WATCH_READS] = {"Stop at reads of", "score, or $0600:32 for 32 bytes"},
    [PROMPT_BACK_TO_WRITE] = {"Run back to the last write to", "lives, $0600 or [score].w"},
    [PROMPT_EDIT] = {"Set", "a = 3, [lives] = 9 or [score].w = 1000"},
    [PROMPT_DISPLAY] = {"Keep on display", "[score].w, [x+2] or d*2"},
    [PROMPT_GO_TO] = {"Go to", "draw, draw+3, game.asm:31 or $4000"},
};

void point_at_value(workbench *bench, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(bench->view.pointed_value.text, sizeof bench->view.pointed_value.text, format,
              arguments);
    va_end(arguments);
}

void open_prompt(workbench *bench, prompt_kind kind) {
    prompt_state *prompt = &bench->view.prompt;
    const char *pointed = bench->view.pointed_value.text;
    *prompt = (prompt_state){.kind = kind, .choice = -1};
    if (kind == PROMPT_EDIT && *pointed != '\0') {
        snprintf(prompt->text, sizeof prompt->text, "%.200s = ", pointed);
    } else if (kind == PROMPT_DISPLAY || (kind == PROMPT_BACK_TO_WRITE && *pointed == '[')) {
        snprintf(prompt->text, sizeof prompt->text, "%s", pointed);
    }
    prompt->is_offer = prompt->text[0] != '\0' && kind != PROMPT_EDIT;
    bench->view.shows_help = false;
}

// Where the name that is being typed starts.
static size_t last_word(const prompt_state *prompt) {
    size_t start = strlen(prompt->text);
    while (start > 0 && strchr(" []()+-*/%&|^~!=<>{}", prompt->text[start - 1]) == NULL) {
        start--;
    }
    return start;
}

// The first few symbols that start with the last word.
static int find_matches(const workbench *bench, const wv_symbol *matches[MOST_MATCHES]) {
    const wv_symbols *symbols = bench->guest->session->symbols;
    const prompt_state *prompt = &bench->view.prompt;
    const char *word = prompt->text + last_word(prompt);
    size_t length = strlen(word);
    bool wants_code = prompt->kind == PROMPT_BREAK && word == prompt->text;
    int count = 0;
    for (size_t i = 0; length > 0 && count < MOST_MATCHES && i < wv_symbols_count(symbols); i++) {
        const wv_symbol *symbol = wv_symbols_get(symbols, i);
        bool is_code = symbol->kind != WV_SYMBOL_CONSTANT && !symbol->is_data;
        bool fits = symbol->kind != WV_SYMBOL_LOCAL && (is_code || !wants_code);
        if (fits && SDL_strncasecmp(symbol->name, word, length) == 0) {
            matches[count++] = symbol;
        }
    }
    return count;
}

static void submit(workbench *bench) {
    prompt_state *prompt = &bench->view.prompt;
    forget_reports();
    if (prompt->text[0] == '\0' || answer_prompt(bench, prompt->kind, prompt->text)) {
        prompt->kind = PROMPT_NONE;
    } else {
        SDL_strlcpy(prompt->complaint, recent_reports(), sizeof prompt->complaint);
    }
}

static void edited(workbench *bench) {
    bench->view.prompt.choice = -1;
    bench->view.prompt.is_offer = false;
    bench->view.prompt.complaint[0] = '\0';
    bench->needs_redraw = true;
}

static void take_match(workbench *bench, const wv_symbol *match) {
    prompt_state *prompt = &bench->view.prompt;
    size_t start = last_word(prompt);
    wv_symbols_unique_name(bench->guest->session->symbols, match, prompt->text + start,
                           sizeof prompt->text - start);
    edited(bench);
}

void prompt_key(workbench *bench, SDL_Keycode key) {
    prompt_state *prompt = &bench->view.prompt;
    const wv_symbol *matches[MOST_MATCHES];
    int count = find_matches(bench, matches);
    int choice = SDL_min(prompt->choice, count - 1);
    bench->needs_redraw = true;
    if (key == SDLK_ESCAPE) {
        prompt->kind = PROMPT_NONE;
    } else if (key == SDLK_RETURN || key == SDLK_KP_ENTER) {
        if (choice >= 0) {
            take_match(bench, matches[choice]);
        }
        submit(bench);
    } else if (key == SDLK_TAB && count > 0) {
        take_match(bench, matches[SDL_max(choice, 0)]);
    } else if (key == SDLK_UP || key == SDLK_DOWN) {
        choice += key == SDLK_UP ? -1 : 1;
        prompt->choice = SDL_clamp(choice, -1, count - 1);
    } else if (key == SDLK_RIGHT || key == SDLK_END) {
        edited(bench);
    } else if (key == SDLK_BACKSPACE) {
        prompt->text[utf8_prefix(prompt->text, utf8_length(prompt->text) - 1)] = '\0';
        edited(bench);
    }
}

void prompt_text(workbench *bench, const char *text) {
    prompt_state *prompt = &bench->view.prompt;
    if (prompt->is_offer) {
        prompt->text[0] = '\0';
    }
    size_t used = strlen(prompt->text);
    if (used > 0 || strcmp(text, " ") != 0) {
        SDL_utf8strlcpy(prompt->text + used, text, sizeof prompt->text - used);
        edited(bench);
    }
}

static void draw_field(ui *u, rect field, const prompt_state *prompt) {
    ui_card(u, field, BACKDROP);
    field = inset(field, u->gap, u->gap / 2);
    int hidden = utf8_length(prompt->text) - (field.w / u->column - 1);
    if (prompt->is_offer) {
        rect offered = field;
        canvas_fill(u->page, cut_left(&offered, utf8_length(prompt->text) * u->column), CHOSEN);
    }
    ui_next(u, &field, INK, "%s", prompt->text + utf8_prefix(prompt->text, hidden));
    canvas_fill(u->page, cut_left(&field, 2 * u->hairline), ACCENT);
    if (prompt->text[0] == '\0') {
        ui_left(u, field, FAINT, " %s", kinds[prompt->kind].example);
    }
}

void draw_prompt(workbench *bench, rect area) {
    ui *u = &bench->ui;
    prompt_state *prompt = &bench->view.prompt;
    const wv_symbol *matches[MOST_MATCHES];
    int count = find_matches(bench, matches);
    int width = SDL_min(PROMPT_COLUMNS * u->column, area.w);
    const char *footnote = prompt->complaint[0] != '\0'
                               ? prompt->complaint
                               : "Enter accepts, Tab completes, Esc cancels";
    int height = (2 + count) * u->row + 2 * u->gap + ui_paragraph_height(u, width, footnote);
    rect box = {area.x + (area.w - width) / 2, area.y + area.h / 5, width, height};
    rect card = inset(box, -2 * u->gap, -3 * u->gap / 2);
    ui_card(u, card, CARD);
    ui_left(u, cut_top(&box, u->row), INK, "%s", kinds[prompt->kind].title);
    cut_top(&box, u->gap / 2);
    draw_field(u, cut_top(&box, u->row + u->gap), prompt);
    cut_top(&box, u->gap / 2);
    const wv_symbol *clicked = NULL;
    for (int i = 0; i < count; i++) {
        rect line = inset(cut_top(&box, u->row), u->gap, 0);
        clicked = ui_row(u, line) ? matches[i] : clicked;
        if (i == prompt->choice) {
            ui_card(u, inset(line, -u->gap / 2, 0), CHOSEN);
        }
        ui_right(u, cut_right(&line, 6 * u->column), MUTED, "$%04X", matches[i]->value);
        ui_left(u, line, ACCENT, "%s", matches[i]->name);
    }
    ui_paragraph(u, &box, prompt->complaint[0] != '\0' ? BAD : FAINT, footnote);
    if (clicked != NULL) {
        take_match(bench, clicked);
        if (last_word(prompt) == 0 && prompt->kind != PROMPT_EDIT) {
            submit(bench);
        }
    } else if (u->clicked && !ui_hovers(u, card)) {
        prompt->kind = PROMPT_NONE;
    }
}
