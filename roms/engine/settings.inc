; What a game has asked for. Each USE_NAME that it defines becomes ENGINE_NAME, which is otherwise 0.

engine_setting macro
ENGINE_\1 set   0
        ifdef   USE_\1
ENGINE_\1 set   USE_\1
        endc
        endm

; Uses macro \1 on each. The screen is 128x96 unless one of the first two is chosen, and the rest
; are modules.
engine_each_setting macro
        \1      128X192
        \1      256X192
        \1      SPRITES
        \1      STILL
        \1      SAVE_UNDER
        \1      COLLISION
        \1      PRESHIFT
        \1      MAP
        \1      SCROLL
        \1      TEXT
        \1      SCORE
        \1      SOUND
        \1      INPUT
        \1      RANDOM
        \1      BEAM
        \1      CARD
        endm
        engine_each_setting engine_setting

; Refuses a setting that came too late to count.
engine_check_setting macro
        ifdef   USE_\1
        ifne    USE_\1
        ifeq    ENGINE_\1
        error   "USE_\1 must come before the first include"
        endc
        endc
        endc
        endm

        ifne    ENGINE_128X192&&ENGINE_256X192
        error   "choose one of USE_128X192 and USE_256X192"
        endc

; Sets ENGINE_\1 to whether \2 is defined.
engine_needed macro
ENGINE_\1 set   0
        ifdef   \2
ENGINE_\1 set   1
        endc
        endm

; Which ways of drawing from data to assemble: plain, pre-shifted of any size, and the unrolled rows
; for pre-shifted 12x12 and 16x16.
engine_methods macro
ENGINE_PLAIN set \1
ENGINE_ANY_SIZE set \2
ENGINE_TUNED_12 set \3
ENGINE_TUNED_16 set \4
        endm
        engine_methods 1,1,1,1

; Quick loops, which a game can do without: sprites_update's for small images, and
; still_update's for images with erase routines, and for 12x12 and 16x16 ones without.
ENGINE_SMALL    set     1
ENGINE_ERASE    set     1
ENGINE_BOX_12   set     1
ENGINE_BOX_16   set     1
