# The manual links programs against the library, which a sanitized one does not allow.
if(NOT WYVERN_SANITIZE)
    wyvern_end_to_end_test(manual manual_test.py)
endif()
