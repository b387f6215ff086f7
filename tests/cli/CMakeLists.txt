foreach(subject usage programs running files)
    wyvern_end_to_end_test(cli_${subject} ${subject}_test.py)
endforeach()
