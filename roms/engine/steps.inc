; Images that have fewer shifts than a byte has pixels.

; For the image at Y, gives A = how many shifts it has, and B = what to add to its width to find
; the bytes in a pre-shifted row. Clobbers X.
engine_image_step macro
        ldb     IMAGE_FORMAT,y
        andb    #FORMAT_STEP
        ldx     #image_steps
        ldd     b,x
        endm

image_steps
        fcb     SCREEN_SHIFTS,2*SCREEN_SHIFTS-2
        fcb     SCREEN_SHIFTS/2,2*SCREEN_SHIFTS-3
        fcb     SCREEN_SHIFTS/4,2*SCREEN_SHIFTS-5
        ifeq    SCREEN_SHIFTS-8
        fcb     1,7
        endc
