; Images that cross the edges get pre-shifted data in RAM, for which the cartridge has no room.

PRESHIFTED_SIZE equ     IMAGE_SIZE+384

in_ram  macro
        fdb     \1
        reserve \1_image,PRESHIFTED_SIZE
        endm

RAM_IMAGES      equ     FREE_RAM
plain_images
        in_ram  saucer_0
        in_ram  saucer_1
        in_ram  bat_0
        in_ram  bat_1
        in_ram  eye_0
        in_ram  eye_1
        in_ram  mine_0
        in_ram  mine_1
PLAIN_IMAGES_END equ    *

; Until preshift_actors, these stand in for them, and can be drawn away from the edges.
copy_actors
        ldy     #copy_image
        bra     for_each_actor

preshift_actors
        ldy     #image_preshift

; Calls Y with X = each plain image and U = its place in RAM.
for_each_actor
        ldx     #plain_images
        ldu     #RAM_IMAGES
next@   pshs    x,y,u
        ldx     ,x
        jsr     ,y
        puls    x,y,u
        leau    PRESHIFTED_SIZE,u
        leax    2,x
        cmpx    #PLAIN_IMAGES_END
        blo     next@
        rts

copy_image
        ldb     #IMAGE_SIZE-1
byte@   lda     b,x
        sta     b,u
        decb
        bpl     byte@
        rts

; An animation that shows images \2 and \3 in turn, for \1 frames each.
alternate macro
loop@   fcb     \1
        fdb     \2
        fcb     \1
        fdb     \3
        fcb     0
        fdb     loop@
        endm

wyvern_flaps
        alternate 7,wyvern_0,wyvern_1
saucer_spins
        alternate 6,saucer_0_image,saucer_1_image
bat_flaps
        alternate 5,bat_0_image,bat_1_image
eye_swims
        alternate 11,eye_0_image,eye_1_image
mine_spins
        alternate 9,mine_0_image,mine_1_image

blast_fades
        fcb     3
        fdb     blast_0
        fcb     5
        fdb     blast_1
        fcb     5
        fdb     blast_2
        fcb     0
        fdb     ANIMATION_FREE
