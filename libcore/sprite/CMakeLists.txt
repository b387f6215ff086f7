wyvern_core_part(sprite
    animations.c budget.c erase.c frame.c instructions.c labels.c make.c plan.c source.c
    art/colours.c art/cutting.c art/palettes.c
    search/choices.c search/drawing.c search/estimate.c search/search.c search/shrinkage.c
    search/tighten.c
    tiles/tile_source.c tiles/tiles.c)
