# Writes wyvern.1 from the program's own --help, so that the two cannot drift apart.

function(help_as_roff result)
    execute_process(COMMAND ${WYVERN} ${ARGN} --help OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
    string(REPLACE "\\" "\\e" text "${text}")
    string(REGEX REPLACE "\n([.'])" "\n\\\\&\\1" text "${text}")
    string(REGEX REPLACE "\n            +" "  " text "${text}")
    string(REGEX REPLACE "\n  +([^ \n]+( [^ \n]+)*)  +([^\n]*)" "\n.TP\n\\\\fB\\1\\\\fR\n\\\\&\\3"
           text "${text}")
    string(REGEX REPLACE "^Usage: ([^\n]*)" "\\\\fB\\1\\\\fR\n.PP" text "${text}")
    string(REGEX REPLACE "\n\n+" "\n.PP\n" text "${text}")
    string(REGEX REPLACE "  +" " " text "${text}")
    string(REPLACE "-" "\\-" text "${text}")
    set(${result} "${text}" PARENT_SCOPE)
endfunction()

help_as_roff(overview)
set(page ".TH WYVERN 1 \"\" \"wyvern ${VERSION}\"
.SH NAME
wyvern \\- run and profile 6809 programs for the Dragon and the Tandy CoCo
.SH DESCRIPTION
${overview}")

string(REGEX MATCHALL "\\\\fB[a-z]+\\\\fR" commands "${overview}")
list(TRANSFORM commands REPLACE "\\\\f." "")
foreach(command IN LISTS commands)
    help_as_roff(section ${command})
    string(TOUPPER ${command} title)
    string(APPEND page ".SH WYVERN ${title}\n${section}")
endforeach()

file(WRITE wyvern.1 "${page}.SH SEE ALSO\nThe manual is in \\fIshare/doc/wyvern/docs\\fR.\n")
