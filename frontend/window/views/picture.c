// The machine's picture, with the beam, the byte grid and the story of the pixel under the pointer.
#include "window/views/views.h"

#include <inttypes.h>

enum {
    NTSC_LINES = 262,
    FIRST_FRAME_TICK = WV_FIRST_PIXEL_TICK - WV_PICTURE_LEFT * WV_TICKS_PER_PIXEL,
    BOTTOM_BORDER_ROW = WV_PICTURE_TOP + WV_PICTURE_HEIGHT,
    GRID_ROWS = 8,
};

// A PAL pixel is within 3% of square. An NTSC one is six sevenths as wide as it is tall.
rect fit_frame(const workbench *bench, rect area) {
    double width =
        WV_FRAME_WIDTH * (bench->guest->model->lines_per_field == NTSC_LINES ? 6.0 / 7 : 1);
    double scale = SDL_min(area.w / width, (double)area.h / WV_FRAME_HEIGHT);
    if (!bench->view.is_picture_only && SDL_floor(scale) > scale * 0.92) {
        scale = SDL_floor(scale); // a whole number is sharpest, and worth a little room
    }
    return (rect){0, 0, SDL_max(1, (int)(width * scale + 0.001)),
                  SDL_max(1, (int)(WV_FRAME_HEIGHT * scale + 0.001))};
}

// Frame pixels as window pixels.
static rect on_screen(rect frame, int x, int y, int width, int height) {
    rect box = {.x = frame.x + x * frame.w / WV_FRAME_WIDTH,
                .y = frame.y + y * frame.h / WV_FRAME_HEIGHT};
    box.w = frame.x + (x + width) * frame.w / WV_FRAME_WIDTH - box.x;
    box.h = frame.y + (y + height) * frame.h / WV_FRAME_HEIGHT - box.y;
    return box;
}

// The row of the frame that a scan line draws, or -1 in the blanking.
static int row_of_line(const wv_model_info *model, int line) {
    int row = line - model->first_picture_line + WV_PICTURE_TOP;
    return row >= 0                                     ? row
           : line < WV_FRAME_HEIGHT - BOTTOM_BORDER_ROW ? BOTTOM_BORDER_ROW + line
                                                        : -1;
}

static int column_of_tick(int tick) {
    int column = (tick - FIRST_FRAME_TICK) / WV_TICKS_PER_PIXEL;
    return SDL_clamp(column, 0, WV_FRAME_WIDTH);
}

// Shades what the beam passes between two ticks of a field.
static void shade(workbench *bench, int from, int to, int new_shade) {
    for (int line = from / WV_TICKS_PER_LINE; line * WV_TICKS_PER_LINE < to; line++) {
        int row = row_of_line(bench->guest->model, line);
        if (row < 0 || row >= WV_FRAME_HEIGHT) {
            continue;
        }
        uint8_t *pixels = bench->view.picture.pixels + row * WV_FRAME_WIDTH;
        int end = column_of_tick(to - line * WV_TICKS_PER_LINE);
        for (int x = column_of_tick(from - line * WV_TICKS_PER_LINE); x < end; x++) {
            pixels[x] = (uint8_t)(pixels[x] % SHADE_STEP + new_shade * SHADE_STEP);
        }
    }
}

static void light_routine(workbench *bench, wv_routine_id routine) {
    for (size_t i = 0; i < bench->view.raster.count; i++) {
        const raster_mark *mark = &bench->view.raster.marks[i];
        if (mark->routine == routine && mark->swatch != SWATCH_WAITING && !mark->is_stale) {
            shade(bench, mark->start, mark->end, SHADE_LIT);
        }
    }
}

static void draw_beam(workbench *bench, rect frame) {
    ui *u = &bench->ui;
    wv_beam beam = wv_machine_beam(bench->guest->machine);
    int row = row_of_line(bench->guest->model, beam.line);
    if (row >= 0) {
        int column = column_of_tick(beam.tick);
        rect trail = on_screen(frame, 0, row, column, 1);
        canvas_fill(u->page, trail, SEE_THROUGH(0xFFFFFF, 140));
        int size = u->gap / 2 * 2;
        rect spot = centred(on_screen(frame, column, row, 0, 1), size, size);
        canvas_rounded(u->page, inset(spot, -u->hairline, -u->hairline), size / 2 + u->hairline,
                       0x000000);
        canvas_rounded(u->page, spot, size / 2, 0xFFFFFF);
    }
    if (bench->view.is_picture_only) {
        return;
    }
    // The caption keeps to whichever border the beam is not in.
    const char *caption =
        row < 0 ? "Beam in the blanking. Dim: not yet redrawn" : "Dim: not yet redrawn by the beam";
    rect border = on_screen(frame, 0, row >= BOTTOM_BORDER_ROW ? 0 : BOTTOM_BORDER_ROW,
                            WV_FRAME_WIDTH, WV_PICTURE_TOP);
    int width = SDL_min(utf8_length(caption) * u->small.advance + u->gap, frame.w);
    rect label = centred(border, width, u->row);
    ui_card(u, label, SEE_THROUGH(CARD, 40));
    ui_write(u, &u->small, label, ALIGN_CENTRE, INK, caption);
}

// Rows may differ in how many bytes they have, so each band of like rows is ruled by itself.
static void draw_grid(workbench *bench, rect frame) {
    ui *u = &bench->ui;
    colour ink = SEE_THROUGH(0x808080, 110);
    for (int top = 0, bottom = 0; top < WV_PICTURE_HEIGHT; top = bottom) {
        int bytes = wv_machine_row_source(bench->guest->machine, (unsigned)top).bytes;
        while (bottom < WV_PICTURE_HEIGHT &&
               wv_machine_row_source(bench->guest->machine, (unsigned)bottom).bytes == bytes) {
            bottom++;
        }
        for (int byte = 0; bytes > 0 && byte <= bytes; byte++) {
            rect line = on_screen(frame, WV_PICTURE_LEFT + byte * WV_PICTURE_WIDTH / bytes,
                                  WV_PICTURE_TOP + top, 0, bottom - top);
            line.w = u->hairline;
            canvas_fill(u->page, line, ink);
        }
    }
    // One rule for each row of memory, or for every few where those are thin.
    for (int row = 0, last = -GRID_ROWS; row <= WV_PICTURE_HEIGHT; row++) {
        bool is_edge = row == 0 || row == WV_PICTURE_HEIGHT;
        if (is_edge ||
            (row - last >= GRID_ROWS &&
             wv_machine_row_source(bench->guest->machine, (unsigned)row).address !=
                 wv_machine_row_source(bench->guest->machine, (unsigned)row - 1).address)) {
            rect line =
                on_screen(frame, WV_PICTURE_LEFT, WV_PICTURE_TOP + row, WV_PICTURE_WIDTH, 0);
            line.h = u->hairline;
            canvas_fill(u->page, line, ink);
            last = row;
        }
    }
}

void tip_last_write(workbench *bench, const wv_last_write *write) {
    const guest *run = bench->guest;
    if (write->ticks == 0) {
        ui_tip(&bench->ui, write->is_undone ? "Ctrl+B runs back to its last write"
                                            : "No write to it has been seen");
        return;
    }
    wv_beam beam = wv_beam_at(wv_machine_model(run->machine), write->ticks - 1);
    ui_tip(&bench->ui, "Written by %s", name_place(run, write->instruction).text);
    ui_tip(&bench->ui, "in field %" PRIu64 ", line %u, cycle %u",
           beam.field - run->session->first_field, beam.line, beam.tick / WV_TICKS_PER_CYCLE);
}

static void outline(ui *u, rect box, colour ink) {
    box = inset(box, -u->hairline, -u->hairline);
    canvas_fill(u->page, cut_top(&box, u->hairline), ink);
    canvas_fill(u->page, cut_bottom(&box, u->hairline), ink);
    canvas_fill(u->page, cut_left(&box, u->hairline), ink);
    canvas_fill(u->page, cut_right(&box, u->hairline), ink);
}

// The rows around `row` that show the same bytes, as a rectangle's y and height.
static rect repeated_rows(wv_machine *machine, int row) {
    uint16_t address = wv_machine_row_source(machine, (unsigned)row).address;
    int top = row;
    int bottom = row + 1;
    while (top > 0 && wv_machine_row_source(machine, (unsigned)top - 1).address == address) {
        top--;
    }
    while (bottom < WV_PICTURE_HEIGHT &&
           wv_machine_row_source(machine, (unsigned)bottom).address == address) {
        bottom++;
    }
    return (rect){.y = top, .h = bottom - top};
}

// Whether a write has come since the VDG last fetched the byte, at this tick of a row's line.
static bool is_unseen(const guest *run, const wv_last_write *write, int row, unsigned fetch_tick) {
    uint64_t now = wv_machine_ticks(run->machine);
    int since = guest_tick_in_field(run, now) -
                (run->model->first_picture_line + row) * WV_TICKS_PER_LINE - (int)fetch_tick;
    return write->ticks != 0 &&
           now - write->ticks <=
               (uint32_t)(since < 0 ? since + (int)run->model->ticks_per_field : since);
}

static void inspect_pixel(workbench *bench, rect frame) {
    ui *u = &bench->ui;
    guest *run = bench->guest;
    rect picture = bench->view.picture.box;
    int x = (u->pointer.x - picture.x) * WV_PICTURE_WIDTH / picture.w;
    int y = (u->pointer.y - picture.y) * WV_PICTURE_HEIGHT / picture.h;
    wv_row_source source = wv_machine_row_source(run->machine, (unsigned)y);
    if (source.bytes == 0) {
        return;
    }
    int byte_width = WV_PICTURE_WIDTH / source.bytes;
    rect rows = repeated_rows(run->machine, y);
    rect cell = on_screen(frame, WV_PICTURE_LEFT + x / byte_width * byte_width,
                          WV_PICTURE_TOP + rows.y, byte_width, rows.h);
    outline(u, inset(cell, -u->hairline, -u->hairline), 0x000000);
    outline(u, cell, 0xFFFFFF);

    uint16_t address = (uint16_t)(source.address + x / byte_width);
    uint8_t value = wv_peek_ram(run->machine, address);
    wv_last_write last = wv_debugger_last_write(
        run->debugger, (wv_location){.memory = WV_MEMORY_RAM, .offset = address});
    const wv_last_write *write = &last;
    uint16_t cpu_address = write->ticks != 0 ? write->address : address;
    point_at_value(bench, "[$%04X]", cpu_address);
    ui_tip(u, "$%04X = $%02X   x %d, y %d", address, value, x, y);
    tip_last_write(bench, write);
    if (is_unseen(run, write, y, wv_fetch_tick(source.bytes, (unsigned)(x / byte_width)))) {
        ui_tip(u, "That was after the beam drew it");
    }
    ui_hint(u, picture,
            "Click for the code that wrote this byte; right-click to stop at writes to it");
    if (u->clicked && write->ticks != 0) {
        show_code(&bench->view, write->instruction);
    } else if (u->right_clicked) {
        toggle_stop(bench, WV_TRAP_WRITE, cpu_address);
    }
}

void draw_picture(workbench *bench, rect frame) {
    const guest *run = bench->guest;
    view_state *view = &bench->view;
    guest_picture(run, view->picture.pixels);
    bool shows_beam = view->shows_beam && guest_is_mid_field(run);
    if (shows_beam) {
        shade(bench, guest_tick_in_field(run, wv_machine_ticks(run->machine)),
              (int)run->model->ticks_per_field, SHADE_DIM);
    }
    if (view->shows_beam && view->pointed_routine != WV_NO_ROUTINE) {
        light_routine(bench, view->pointed_routine);
    }
    canvas_image(bench->ui.page, frame,
                 (image){view->picture.pixels, WV_FRAME_WIDTH, WV_FRAME_HEIGHT,
                         view->picture.palette, SHADED_COLOURS});
    view->picture.box =
        on_screen(frame, WV_PICTURE_LEFT, WV_PICTURE_TOP, WV_PICTURE_WIDTH, WV_PICTURE_HEIGHT);
    if (view->shows_grid) {
        draw_grid(bench, frame);
    }
    if (shows_beam) {
        draw_beam(bench, frame);
    }
    bool is_steering = bench->input.sticks.source == JOYSTICK_MOUSE && !bench->is_paused;
    if (!view->is_picture_only && !is_steering && ui_hovers(&bench->ui, view->picture.box)) {
        inspect_pixel(bench, frame);
    }
}
