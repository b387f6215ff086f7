#include "profile/histogram.h"

size_t make_bars(const wv_lap_bin *bins, size_t bin_count, wv_lap_bin *bars, size_t most) {
    for (double spread = 0;; spread = spread == 0 ? 0.0001 : spread * 1.2) {
        size_t count = 0, used = 0;
        for (; used < bin_count; used++) {
            const wv_lap_bin *bin = &bins[used];
            if (count > 0 &&
                (double)(bin->max - bars[count - 1].min) <= spread * (double)bin->max) {
                bars[count - 1].max = bin->max;
                bars[count - 1].count += bin->count;
            } else if (count < most) {
                bars[count++] = *bin;
            } else {
                break;
            }
        }
        if (used == bin_count) {
            return count;
        }
    }
}
