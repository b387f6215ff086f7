#include <wyvern/feed.h>

uint64_t wv_feed_field(const wv_feed *feed, const wv_target *target) {
    uint64_t field = wv_target_ticks(target) / wv_target_ticks_per_field(target);
    return field > feed->first_field ? field - feed->first_field : 0;
}

bool wv_feed_is_fed(const wv_feed *feed, const wv_target *target) {
    return feed->fed_until == wv_feed_field(feed, target) + 1;
}

void wv_feed_input(wv_feed *feed, wv_target *target) {
    uint64_t field = wv_feed_field(feed, target);
    wv_machine *machine = wv_target_machine(target);
    if (!wv_feed_is_fed(feed, target) && feed->script != NULL && machine != NULL) {
        wv_input_apply(feed->script, field, machine);
    }
    feed->fed_until = field + 1;
}
