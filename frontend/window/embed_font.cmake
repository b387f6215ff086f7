# Writes the font file FONT as the C source OUTPUT.
file(READ ${FONT} hex HEX)
string(REGEX REPLACE "(................................)" "\\1\n" hex "${hex}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${hex}")
file(WRITE ${OUTPUT} "const unsigned char font_file[] = {\n${bytes}\n};\n"
                     "const int font_file_size = sizeof font_file;\n")
