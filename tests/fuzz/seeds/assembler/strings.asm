 setstr a=" nop"
 setstr a="%(a)\n%(a)"
 includestr "%(a)\x41"
q equ v+1
v set 1
 fcb q
v set 2
 tfr 1,2
