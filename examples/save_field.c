// Runs the demo for five seconds and saves the last field as demo.ppm.
#include <wyvern/launch.h>
#include <wyvern/video.h>

#include <stdio.h>

int main(void) {
    wv_machine *machine;
    FILE *file = fopen("demo.ppm", "wb");
    if (file == NULL || wv_machine_create(WV_DRAGON32, &machine) != WV_OK) {
        return 1;
    }
    wv_launch_demo(machine, NULL, NULL);
    wv_run_fields(machine, 250);

    fprintf(file, "P6 %d %d 255\n", WV_FRAME_WIDTH, WV_FRAME_HEIGHT);
    for (int i = 0; i < WV_FRAME_WIDTH * WV_FRAME_HEIGHT; i++) {
        uint32_t rgb = wv_colour_rgb(wv_machine_frame(machine)[i]);
        fwrite((uint8_t[]){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb}, 1, 3, file);
    }
    wv_machine_destroy(machine);
    return fclose(file) != 0;
}
