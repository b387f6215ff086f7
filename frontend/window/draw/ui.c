#include "window/draw/ui.h"

#include <string.h>

enum {
    SMALLEST_TEXT = 10,
    USUAL_TEXT = 13,
    NARROWEST_WINDOW = 64, // times the text size, for about 100 columns
};

// Formats the arguments that follow `format` into a new array called `text`.
#define FORMAT_ARGUMENTS(text, format)                                                             \
    char text[UI_TEXT_SIZE];                                                                       \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    vsnprintf(text, sizeof(text), format, arguments);                                              \
    va_end(arguments)

// Text grows more slowly than the window, so a larger window also shows more.
static int text_size(rect bounds, float density) {
    float across = (float)bounds.w / (bounds.w > bounds.h ? 1200.0F : 820.0F);
    float fit = SDL_min(across, (float)bounds.h / 720) / density;
    float size = USUAL_TEXT * (1 + fit) / 2;
    size = SDL_min(size, (float)bounds.w / density / NARROWEST_WINDOW);
    return (int)(SDL_max(size, SMALLEST_TEXT) * density);
}

bool ui_begin(ui *self, canvas *page, rect bounds, float density) {
    int size = text_size(bounds, density);
    if (!font_set_size(&self->body, size) ||
        !font_set_size(&self->small, size * 7 / 8 + (size < 12)) ||
        !font_set_size(&self->large, size * 2)) {
        return false;
    }
    self->page = page;
    self->column = self->body.advance;
    self->row = self->body.height + size / 4;
    self->gap = size * 3 / 4;
    self->hairline = SDL_max(1, size / USUAL_TEXT);
    self->hint[0] = self->tip[0] = '\0';
    return true;
}

void ui_end(ui *self) {
    self->clicked = self->right_clicked = false;
    self->wheel = self->paged = 0;
}

void ui_close(ui *self) {
    font_close(&self->body);
    font_close(&self->small);
    font_close(&self->large);
}

// Layout

rect cut_left(rect *area, int width) {
    rect strip = {area->x, area->y, SDL_min(width, area->w), area->h};
    area->x += strip.w;
    area->w -= strip.w;
    return strip;
}

rect cut_right(rect *area, int width) {
    width = SDL_min(width, area->w);
    area->w -= width;
    return (rect){area->x + area->w, area->y, width, area->h};
}

rect cut_top(rect *area, int height) {
    rect strip = {area->x, area->y, area->w, SDL_min(height, area->h)};
    area->y += strip.h;
    area->h -= strip.h;
    return strip;
}

rect cut_bottom(rect *area, int height) {
    height = SDL_min(height, area->h);
    area->h -= height;
    return (rect){area->x, area->y + area->h, area->w, height};
}

rect inset(rect area, int across, int down) {
    return (rect){area.x + across, area.y + down, SDL_max(0, area.w - 2 * across),
                  SDL_max(0, area.h - 2 * down)};
}

rect centred(rect area, int width, int height) {
    return (rect){area.x + (area.w - width) / 2, area.y + (area.h - height) / 2, width, height};
}

rect ui_cell(rect row, rect column) {
    return (rect){column.x, row.y, column.w, row.h};
}

rect ui_cut_footer(const ui *self, rect *area) {
    rect footer = cut_bottom(area, self->row + 2 * self->hairline);
    cut_bottom(area, self->gap / 2);
    return footer;
}

// The pointer

bool ui_hovers(const ui *self, rect area) {
    return !self->is_blocked && SDL_PointInRect(&self->pointer, &area);
}

bool ui_clicks(const ui *self, rect area) {
    return self->clicked && ui_hovers(self, area);
}

int ui_scrolls(const ui *self, rect area) {
    return (ui_hovers(self, area) ? self->wheel : 0) + (self->is_blocked ? 0 : self->paged);
}

// Text

void ui_write(ui *self, font *face, rect box, alignment align, colour ink, const char *text) {
    int room = SDL_min(box.w / face->advance, UI_TEXT_SIZE / 4 - 1);
    int length = utf8_length(text);
    char shortened[UI_TEXT_SIZE];
    if (length == 0 || room == 0 || box.h < face->size) {
        return;
    }
    if (length > room) {
        snprintf(shortened, sizeof shortened, "%.*s…", (int)utf8_prefix(text, room - 1), text);
        text = shortened;
        length = room;
    }
    SDL_Point at = {box.x + (box.w - length * face->advance) * (int)align / 2,
                    box.y + (box.h - face->height) / 2};
    canvas_text(self->page, face, at, text, ink);
}

void ui_left(ui *self, rect box, colour ink, const char *format, ...) {
    FORMAT_ARGUMENTS(text, format);
    ui_write(self, &self->body, box, ALIGN_LEFT, ink, text);
}

void ui_right(ui *self, rect box, colour ink, const char *format, ...) {
    FORMAT_ARGUMENTS(text, format);
    ui_write(self, &self->body, box, ALIGN_RIGHT, ink, text);
}

void ui_next(ui *self, rect *line, colour ink, const char *format, ...) {
    FORMAT_ARGUMENTS(text, format);
    ui_write(self, &self->body, cut_left(line, utf8_length(text) * self->column), ALIGN_LEFT, ink,
             text);
}

// Takes the next line of at most `columns` characters, broken at a space if it can be.
static void next_line(const char **text, int columns, char line[UI_TEXT_SIZE]) {
    const char *start = *text;
    size_t whole = strcspn(start, "\n");
    size_t size = utf8_prefix(start, SDL_clamp(columns, 1, UI_TEXT_SIZE / 4 - 1));
    size_t space = size = SDL_min(size, whole);
    while (size < whole && space > 0 && start[space] != ' ') {
        space--;
    }
    size = space > 0 ? space : size;
    for (size_t i = 0; i < size; i++) {
        line[i] = (char)(start[i] == '\t' ? ' ' : start[i]);
    }
    line[size] = '\0';
    *text = start + size + (start[size] == ' ' || start[size] == '\n');
}

void ui_paragraph(ui *self, rect *area, colour ink, const char *text) {
    char line[UI_TEXT_SIZE];
    while (*text != '\0' && area->h >= self->row) {
        next_line(&text, area->w / self->column, line);
        bool is_cut_short = *text != '\0' && area->h < 2 * self->row;
        ui_left(self, cut_top(area, self->row), ink, "%s", is_cut_short ? "…" : line);
    }
}

int ui_paragraph_height(const ui *self, int width, const char *text) {
    char line[UI_TEXT_SIZE];
    int height = 0;
    for (; *text != '\0'; height += self->row) {
        next_line(&text, width / self->column, line);
    }
    return height;
}

number_text format_number(double value) {
    number_text number;
    uint64_t tenths = (uint64_t)(value * 10 + 0.5);
    uint64_t whole = (uint64_t)(value + 0.5);
    if (whole >= 10000000) {
        bool giga = value >= 1e9;
        snprintf(number.text, sizeof number.text, "%.1f%c", value / (giga ? 1e9 : 1e6),
                 giga ? 'G' : 'M');
    } else if (whole >= 1000000) {
        snprintf(number.text, sizeof number.text, "%u,%03u,%03u", (unsigned)(whole / 1000000),
                 (unsigned)(whole / 1000 % 1000), (unsigned)(whole % 1000));
    } else if (whole >= 1000) {
        snprintf(number.text, sizeof number.text, "%u,%03u", (unsigned)(whole / 1000),
                 (unsigned)(whole % 1000));
    } else if (value > 0 && tenths == 0) {
        strcpy(number.text, "<0.1");
    } else {
        snprintf(number.text, sizeof number.text, "%.*f", tenths < 1000 && tenths % 10 != 0, value);
    }
    return number;
}

number_text format_cycles(double value) {
    return format_number(value < 1 ? value : SDL_round(value));
}

// Hints and tips

void ui_hint(ui *self, rect area, const char *format, ...) {
    if (ui_hovers(self, area)) {
        FORMAT_ARGUMENTS(text, format);
        memcpy(self->hint, text, sizeof text);
    }
}

void ui_tip(ui *self, const char *format, ...) {
    FORMAT_ARGUMENTS(text, format);
    SDL_strlcat(self->tip, text, sizeof self->tip);
    SDL_strlcat(self->tip, "\n", sizeof self->tip);
}

// On whichever side of the pointer has room.
static int beside(int pointer, int distance, int size, int start, int length) {
    int position = pointer + distance + size <= start + length ? pointer + distance
                                                               : pointer - distance - size;
    return SDL_clamp(position, start, start + length - size);
}

void ui_draw_tip(ui *self, rect within) {
    int most_columns = (within.w - 2 * self->gap) / self->column;
    int columns = 0;
    char line[UI_TEXT_SIZE];
    for (const char *text = self->tip; *text != '\0';) {
        next_line(&text, most_columns, line);
        columns = SDL_max(columns, utf8_length(line));
    }
    if (columns == 0) {
        return;
    }
    rect box = {.w = columns * self->column + 2 * self->gap};
    box.h = ui_paragraph_height(self, columns * self->column, self->tip) + self->gap;
    box.x = beside(self->pointer.x, self->row, box.w, within.x, within.w);
    box.y = beside(self->pointer.y, self->row, box.h, within.y, within.h);
    ui_card(self, box, FAINT);
    ui_card(self, inset(box, self->hairline, self->hairline), RAISED);
    box = inset(box, self->gap, self->gap / 2);
    ui_paragraph(self, &box, INK, self->tip);
    self->tip[0] = '\0';
}

// Widgets

void ui_card(ui *self, rect box, colour ink) {
    canvas_rounded(self->page, box, SDL_min(self->gap / 2, SDL_min(box.w, box.h) / 2), ink);
}

void ui_rule(ui *self, rect *area) {
    rect space = cut_top(area, self->gap);
    canvas_fill(self->page, centred(space, space.w, self->hairline), RULE);
}

bool ui_row(ui *self, rect box) {
    if (ui_hovers(self, box)) {
        ui_card(self, inset(box, -self->gap / 2, 0), RAISED);
    }
    return ui_clicks(self, box);
}

int ui_button_width(const ui *self, const char *label) {
    return (utf8_length(label) + 2) * self->column;
}

bool ui_button(ui *self, rect box, const char *label, bool is_on) {
    rect face = inset(box, self->hairline, 0);
    ui_card(self, face, is_on ? CHOSEN : ui_hovers(self, box) ? HOVERED : RAISED);
    ui_write(self, &self->body, face, ALIGN_CENTRE, is_on ? ACCENT : INK, label);
    return ui_clicks(self, box);
}

bool ui_next_button(ui *self, rect *line, const char *label, bool is_on, const char *hint) {
    rect box = cut_left(line, ui_button_width(self, label));
    ui_hint(self, box, "%s", hint);
    return ui_button(self, box, label, is_on);
}

int ui_list(ui *self, rect area, int count, int *first) {
    int shown = SDL_min(count, area.h / self->row);
    int hidden = count - shown;
    int wanted = *first + ui_scrolls(self, area);
    rect track = {area.x + area.w, area.y, self->gap * 4 / 3, area.h};
    int height = hidden > 0 ? SDL_max(self->gap, area.h * shown / count) : 0;
    int travel = SDL_max(1, area.h - height);
    if (!self->is_blocked && SDL_PointInRect(&self->held_from, &track)) {
        wanted = (self->pointer.y - track.y - height / 2) * hidden / travel;
    }
    *first = SDL_clamp(wanted, 0, hidden);
    if (hidden > 0) {
        rect thumb = {track.x + track.w / 2, track.y + travel * *first / hidden, 3 * self->hairline,
                      height};
        ui_card(self, thumb, ui_hovers(self, track) ? MUTED : HOVERED);
    }
    return shown;
}
