wyvern_core_part(sprite choices.c colours.c drawing.c estimate.c frame.c instructions.c
                 search.c source.c tighten.c)
