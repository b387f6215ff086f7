wyvern_core_part(symbols
    table.c pieces.c names.c name_index.c texts.c by_location.c locate.c assembly.c
    files/read.c files/draft.c files/symbol_file.c files/cmoc.c
    files/listing_columns.c files/listing.c files/statement.c files/conditionals.c files/macros.c
    files/other_listing.c
    search/search.c search/finder.c search/modules.c search/link.c search/check.c search/image.c
    search/object.c search/nearby.c search/moved.c search/map_check.c ../load.c)
