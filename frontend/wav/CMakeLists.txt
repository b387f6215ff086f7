pkg_check_modules(SNDFILE REQUIRED IMPORTED_TARGET sndfile)
wyvern_module(wav SOURCES wav_file.c LIBRARIES PkgConfig::SNDFILE)
