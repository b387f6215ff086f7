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
        fdb     0

preshift_actors
        ldu     #RAM_IMAGES
        ldy     #plain_images
next@   ldx     ,y++
        beq     done@
        pshs    y
        jsr     image_preshift
        puls    y
        bra     next@
done@   rts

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
