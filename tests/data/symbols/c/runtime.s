; Stands in for CMOC's runtime, which is not ours. The files beside this one were made by
;     cmoc -c --intermediate game.c
;     cmoc -c --intermediate twice.c
;     lwasm --obj -o runtime.o runtime.s
;     lwlink --decb --script=game.link --map=game.map -o game.bin game.o twice.o runtime.o
        section code
INILIB  export
_exit   export
INILIB  rts
_exit   leas    4,s             ; main's result, and the call
        rts
        endsection
