// The steps that are worth trying next.
#ifndef WV_SPRITE_SEARCH_CHOICES_H
#define WV_SPRITE_SEARCH_CHOICES_H

#include "sprite/search/beam.h"

// Takes `draft` a step further in each promising way, and at least one. A result that has drawn n
// more cells is offered to levels[n].
void wv_sprite_extend(const wv_estimator *guide, const wv_draft *draft, wv_beam_level *levels);

#endif
