wyvern_test(media_drives drives_test.c)
foreach(subject disks tapes controller pack clips)
    wyvern_end_to_end_test(media_${subject} ${subject}_test.py)
endforeach()
