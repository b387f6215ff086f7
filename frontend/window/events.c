#include "window/events.h"

#include "window/actions.h"
#include "window/loading.h"
#include "window/transport.h"
#include "window/views/views.h"

enum {
    WHEEL_LINES = 3,
    PAGE_LINES = 16,
};

static void key_down(workbench *bench, const SDL_KeyboardEvent *event) {
    const SDL_Keysym *key = &event->keysym;
    if (bench->view.prompt.kind != PROMPT_NONE) {
        prompt_key(bench, key->sym);
        return;
    }
    action_id id =
        bench->view.shows_help && key->sym == SDLK_ESCAPE ? DO_HELP : action_for_key(key);
    if (id != ACTION_COUNT) {
        if (!event->repeat || action_repeats(id)) {
            action_perform(bench, id);
        }
        if (id == DO_REWIND || id == DO_FAST_FORWARD) {
            bench->winding_key = key->scancode;
        }
    } else if (key->sym == SDLK_PAGEUP || key->sym == SDLK_PAGEDOWN) {
        bench->ui.paged += key->sym == SDLK_PAGEUP ? -PAGE_LINES : PAGE_LINES;
        bench->needs_redraw = true;
    } else if (!event->repeat && !(key->mod & (KMOD_CTRL | KMOD_LALT | KMOD_GUI)) &&
               !joysticks_key(&bench->input.sticks, key->scancode, true)) {
        keyboard_press(&bench->input.keys, key);
    }
}

// SDL_SCANCODE_UNKNOWN stands for the mouse button.
static void stop_winding(workbench *bench, SDL_Scancode released) {
    if (released == bench->winding_key) {
        bench->winding_key = SDL_SCANCODE_UNKNOWN;
        if (bench->winding != WIND_NONE) {
            transport_wind(bench, WIND_NONE);
        }
    }
}

static void key_up(workbench *bench, SDL_Scancode scancode) {
    stop_winding(bench, scancode);
    joysticks_key(&bench->input.sticks, scancode, false);
    keyboard_release(&bench->input.keys, scancode);
}

static void move_pointer(workbench *bench, int x, int y) {
    float density = bench->screen.density;
    bench->ui.pointer = (SDL_Point){(int)((float)x * density), (int)((float)y * density)};
    joysticks_point(&bench->input.sticks, bench->ui.pointer, bench->view.picture.box);
    bench->needs_redraw = true;
}

static void mouse_button(workbench *bench, const SDL_MouseButtonEvent *event) {
    move_pointer(bench, event->x, event->y);
    bool pressed = event->state == SDL_PRESSED;
    if (event->button == SDL_BUTTON_LEFT) {
        joysticks_click(&bench->input.sticks,
                        pressed && SDL_PointInRect(&bench->ui.pointer, &bench->view.picture.box));
    }
    bench->ui.held_from = pressed ? bench->ui.pointer : NOWHERE;
    if (pressed) {
        bench->ui.clicked = event->button == SDL_BUTTON_LEFT;
        bench->ui.right_clicked = event->button == SDL_BUTTON_RIGHT;
        draw_window(bench); // now, while the pointer is where it was clicked
    } else {
        stop_winding(bench, SDL_SCANCODE_UNKNOWN);
    }
}

static void window_event(workbench *bench, const SDL_WindowEvent *event) {
    if (event->event == SDL_WINDOWEVENT_LEAVE) {
        bench->ui.pointer = NOWHERE;
    } else if (event->event == SDL_WINDOWEVENT_EXPOSED ||
               event->event == SDL_WINDOWEVENT_SIZE_CHANGED) {
        canvas_forget(bench->screen.page);
    }
    bench->needs_redraw = true;
}

static void plug_controllers(workbench *bench) {
    const char *name = joysticks_plug(&bench->input.sticks);
    if (name != NULL) {
        tell(bench, "Joystick plugged in: %s", name);
    }
}

void handle_event(workbench *bench, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        bench->is_closing = true;
        break;
    case SDL_WINDOWEVENT:
        window_event(bench, &event->window);
        break;
    case SDL_KEYDOWN:
        key_down(bench, &event->key);
        break;
    case SDL_KEYUP:
        key_up(bench, event->key.keysym.scancode);
        break;
    case SDL_TEXTINPUT:
        if (bench->view.prompt.kind != PROMPT_NONE) {
            prompt_text(bench, event->text.text);
        } else {
            keyboard_text(&bench->input.keys, event->text.text);
        }
        break;
    case SDL_MOUSEMOTION:
        move_pointer(bench, event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        mouse_button(bench, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        bench->ui.wheel -= SDL_clamp(event->wheel.y, -PAGE_LINES, PAGE_LINES) * WHEEL_LINES;
        bench->needs_redraw = true;
        break;
    case SDL_DROPFILE:
        load_file(bench, event->drop.file);
        SDL_free(event->drop.file);
        break;
    case SDL_DROPTEXT:
        SDL_free(event->drop.file);
        break;
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
        plug_controllers(bench);
        break;
    default:
        break;
    }
}
