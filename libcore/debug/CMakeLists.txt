wyvern_core_part(debug expression/evaluate.c expression/parse.c places.c)
