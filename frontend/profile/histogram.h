#ifndef FRONTEND_PROFILE_HISTOGRAM_H
#define FRONTEND_PROFILE_HISTOGRAM_H

#include <wyvern/profile_report.h>

// Merges neighbouring bins into at most `most` bars, and returns how many. A bar's width grows with
// its cycles, so that a few very long laps do not squeeze all the others into one.
size_t make_bars(const wv_lap_bin *bins, size_t bin_count, wv_lap_bin *bars, size_t most);

#endif
