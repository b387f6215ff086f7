// The pictures that the host can ask for.
#include "machine/video/drawing.h"

#include <stdlib.h>
#include <string.h>

const uint8_t *wv_machine_frame(const wv_machine *m) {
    return m->screen.frames[m->video.drawing ^ 1];
}

void wv_machine_partial_frame(wv_machine *m, uint8_t *frame) {
    wv_video_catch_up(m);
    const uint8_t *drawing = m->screen.frames[m->video.drawing];
    memcpy(frame, wv_machine_frame(m), WV_FRAME_SIZE);

    // The bottom border is drawn first.
    unsigned y = m->video.y;
    size_t bottom = (size_t)PICTURE_BOTTOM * WV_FRAME_WIDTH;
    size_t reached = y < WV_FRAME_HEIGHT ? y * WV_FRAME_WIDTH + wv_beam_x(m->video.tick) : 0;
    bool in_bottom_border = y >= PICTURE_BOTTOM && y < WV_FRAME_HEIGHT;
    memcpy(frame + bottom, drawing + bottom, (in_bottom_border ? reached : WV_FRAME_SIZE) - bottom);
    if (!in_bottom_border) {
        memcpy(frame, drawing, reached);
    }
}

void wv_machine_set_artifacts(wv_machine *m, wv_artifacts artifacts) {
    wv_video_catch_up(m);
    m->video.artifacts = artifacts;
}

wv_row_source wv_machine_row_source(wv_machine *m, unsigned row) {
    wv_video_catch_up(m);
    return m->video.sources[wv_earlier(row, WV_PICTURE_HEIGHT - 1)];
}

// The beam runs on in a copy of the machine, without its CPU. The devices are not copied, so they
// are put back afterwards.
wv_status wv_machine_still_frame(wv_machine *m, uint8_t *frame) {
    wv_machine *copy = malloc(sizeof *copy);
    uint8_t(*states)[WV_MAX_DEVICE_STATE] = calloc(WV_MAX_DEVICES, sizeof *states);
    if (copy == NULL || states == NULL) {
        free(copy);
        free(states);
        return WV_ERROR_MEMORY;
    }
    wv_video_catch_up(m);
    for (unsigned i = 0; i < m->devices.count; i++) {
        const wv_device *device = m->devices.slots[i].device;
        if (device->overlay != NULL && device->save != NULL) {
            device->save(device->context, states[i]);
        }
    }
    *copy = *m;
    copy->clock.ticks = m->video.field_end + m->timing->info.ticks_per_field;
    wv_video_finish_lines(copy);
    memcpy(frame, wv_machine_frame(copy), WV_FRAME_SIZE);
    for (unsigned i = 0; i < m->devices.count; i++) {
        const wv_device *device = m->devices.slots[i].device;
        if (device->overlay != NULL && device->restore != NULL) {
            device->restore(device->context, states[i]);
        }
    }
    free(copy);
    free(states);
    return WV_OK;
}
