; Shorthand for the kinds and animations of the multiplexers' demos.

; A kind with animation \1, behaviour \2 and priority \3, that stands still and touches nothing.
plain_kind macro
        fdb     0,0,\1,\2,sprite_idle,sprite_idle,0,0
        fcb     0,\3
        endm

; Descriptors for the card's images \1 and \2, and an animation that shows each for \3 frames.
; The animation comes first, and takes the line's label.
card_flipbook macro
start@  fcb     \3
        fdb     first@
        fcb     \3
        fdb     second@
        fcb     0
        fdb     start@
first@  card_image \1,1
second@ card_image \2,1
        endm
FLIPBOOK_SIZE   equ     3*STEP_SIZE+2*CARD_IMAGE_SIZE

; Copies the card images from label \1 up to label \2 to the card, as images 0 and on.
upload_all macro
        ldx     #\1
        ldd     #(\2-\1)/CARD_IMAGE_BYTES
        jsr     card_upload
        endm
