wyvern_core_part(symbols
    table.c pieces.c by_location.c names.c assembly.c
    read.c symbol_file.c listing.c listing_columns.c locate.c)
