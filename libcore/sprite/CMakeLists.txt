wyvern_core_part(sprite colours.c estimate.c frame.c instructions.c search.c source.c tighten.c)
