// A report while it is being made.
#ifndef WV_PROFILE_REPORTS_BUILDER_H
#define WV_PROFILE_REPORTS_BUILDER_H

#include "profile/reports/paths.h"
#include "support/buffer.h"

typedef struct wv_owned_report {
    wv_report report; // first, so that a pointer to it is one to the whole
    wv_buffer routines, tree, edges, sites, bins, names;
} wv_owned_report;

// Until it is finished, the tree, the edges and the sites hold ids in place of indices.
typedef struct wv_report_builder {
    wv_paths paths;
    wv_owned_report *out;
    wv_routine spare; // stands in for a row once memory has run out
} wv_report_builder;

// Sorts and names what report.c has added up, and gives it its histograms. In finish.c.
void wv_finish_report(wv_report_builder *self);

#endif
