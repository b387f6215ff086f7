wyvern_core_part(program
    formats/binary.c formats/builder.c formats/cassette.c formats/hex_records.c formats/program.c
    symbols/listing.c symbols/listing_columns.c symbols/read.c symbols/symbol_file.c symbols/table.c
    input/parse.c input/script.c input/keys.c
    launch.c words.c)
