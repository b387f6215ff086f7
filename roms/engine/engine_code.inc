; All that the engine has for sprites over a background that is painted afresh, for a program that
; carries its own copy. engine_modules.inc gives only what a game asks for, and so is smaller.
; Include definitions.inc first.
ENGINE_SPRITES  set     1
ENGINE_COLLISION set    1
ENGINE_PRESHIFT set     1
ENGINE_INPUT    set     1
ENGINE_RANDOM   set     1

; A program short of room can define ENGINE_TUNED_ONLY. Then only pre-shifted 12x12 data is drawn,
; and any other image counts as off the screen wherever compiled code cannot draw it.
        ifdef   ENGINE_TUNED_ONLY
        engine_methods 0,0,1,0
ENGINE_SMALL    set     0
        else
        engine_methods 1,1,1,0
        endc
        include "module_list.inc"
