; Collisions between the boxes of sprites' images.

; The box being tested, in scaled coordinates on whole pixels
box_left        equ     scratch         ; word: one pixel inside its left edge
box_right       equ     scratch+2       ; word: just outside its right edge
box_top         equ     scratch+4
box_bottom      equ     scratch+6
box_groups      equ     scratch+8       ; byte
near_column     equ     scratch+9       ; byte: the first column from which an image can reach it
near_columns    equ     scratch+10      ; byte: how many can
MAX_COLUMNS     equ     IMAGE_MAX_WIDTH/SCREEN_SHIFTS

; sprite_find_overlap: find the first other sprite in some groups whose box shares a pixel with a
;           sprite's.
; in:       X = the sprite, A = the groups' bits
; out:      U = the other sprite, or 0 with Z set
; clobbers: D, Y, CC
; cycles:   178 + 25*others, if they are all 28 pixels or more to one side and it is in none of
;           the groups
sprite_find_overlap
        sta     <box_groups
        ldy     SPRITE_IMAGE,x
        ldd     SPRITE_Y,x
        andb    #ROW_BITS
        addd    #Y_SCALE
        std     <box_top
        lda     IMAGE_HEIGHT,y
        beq     none@                   ; a blank image touches nothing
        deca
        ldb     #Y_SCALE
        mul
        addd    <box_top
        std     <box_bottom
        ldd     SPRITE_X,x
        andb    #SHIFT_BITS
        addd    #X_SCALE
        std     <box_left
        suba    #MAX_COLUMNS
        sta     <near_column
        lda     IMAGE_WIDTH,y
        deca
        ldb     #X_SCALE
        mul
        addd    <box_left
        std     <box_right
        suba    <near_column
        inca
        sta     <near_columns
        ldu     <first_sprite
        beq     none@
test@   lda     SPRITE_X,u
        suba    <near_column
        cmpa    <near_columns
        blo     near@
next@   ldu     SPRITE_NEXT,u
        bne     test@
none@   ldu     #0
        rts
near@   lda     SPRITE_GROUP,u
        bita    <box_groups
        beq     next@
        ldd     SPRITE_Y,u
        subd    <box_bottom
        bge     next@
        ldy     SPRITE_IMAGE,u
        lda     IMAGE_HEIGHT,y
        beq     next@
        ldb     #Y_SCALE
        mul
        addd    SPRITE_Y,u
        subd    <box_top
        blt     next@
        ldd     SPRITE_X,u
        subd    <box_right
        bpl     next@
        lda     IMAGE_WIDTH,y
        ldb     #X_SCALE
        mul
        addd    SPRITE_X,u
        subd    <box_left
        bmi     next@
        pshs    x
        cmpu    ,s++
        beq     next@
        rts

; sprite_hit: add a sprite's score, play its sound and call its hit routine.
; in:       X = the sprite
; clobbers: D, Y, U, CC
; cycles:   81 to 115, and the hit routine
sprite_hit
        ldd     SPRITE_SCORE,x
        jsr     score_add
        ldu     SPRITE_SOUND,x
        beq     silent@
        jsr     sound_play
silent@ jmp     [SPRITE_HIT,x]
