// At full resolution, two pixels last one period of the NTSC colour carrier, so a television takes
// alternating pixels for a colour. This is the usual picture of that, not a signal simulation.
#include "machine/video/video.h"

void wv_add_artifacts(uint8_t *pixels, wv_artifacts artifacts) {
    enum { MARGIN = 2 };
    bool lit[MARGIN + WV_PICTURE_WIDTH + MARGIN] = {false};
    for (size_t x = 0; x < WV_PICTURE_WIDTH; x++) {
        lit[MARGIN + x] = pixels[x] == WV_BUFF;
    }
    size_t blue_phase = artifacts == WV_ARTIFACTS_BLUE_RED ? 0 : 1;
    for (size_t x = 0; x < WV_PICTURE_WIDTH; x++) {
        const bool *at = &lit[MARGIN + x];
        bool is_lone_dot = at[0] && !at[-1] && !at[1];

        // A gap between two dots takes their colour, unless both are the ends of white runs.
        bool is_gap = !at[0] && at[-1] && at[1] && !(at[-2] && at[2]);
        if (is_lone_dot || is_gap) {
            size_t phase = is_gap ? ~x & 1 : x & 1;
            pixels[x] = phase == blue_phase ? WV_ARTIFACT_BLUE : WV_ARTIFACT_RED;
        }
    }
}
