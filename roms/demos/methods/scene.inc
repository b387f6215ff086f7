; The scene, its images and the lanes that it is drawn in.

sheet_images
        fdb     sheet_0,sheet_1,sheet_2,sheet_3,sheet_4,sheet_5,sheet_6,sheet_7

; At a pixel a frame, eight frames show each image twice at every shift.
step    macro
        fcb     8
        fdb     FORMS+\1*FORMS_SIZE
        endm

whole_sheet
        step    0
        step    1
        step    2
        step    3
        step    4
        step    5
        step    6
        step    7
        fcb     0
        fdb     whole_sheet

make_forms
        ldu     #FORMS
        ldy     #sheet_images
frame@  ldx     ,y++
        pshs    y
        leay    ,u
        ldb     #IMAGE_SIZE
        bsr     copy_bytes
        leax    ,y
        ldb     #IMAGE_SIZE
        bsr     copy_bytes
        clr     IMAGE_X_LIMIT,x         ; this is what marks an image as not compiled
        clr     IMAGE_X_LIMIT+1,x
        jsr     image_preshift
        leax    -4*COPY_BYTES,u
        ldb     #2*COPY_BYTES
        bsr     copy_bytes
        puls    y
        cmpy    #sheet_images+2*sheet_frames
        blo     frame@
        rts

; Copies B bytes from X to U, and moves both on.
copy_bytes
        lda     ,x+
        sta     ,u+
        decb
        bne     copy_bytes
        rts

; Onto the screen at U.
paint_labels
        leau    ROW_BYTES*2+1,u
        ldx     #labels
lane@   ldy     #LABEL_ROWS
row@    ldb     #LABEL_BYTES
        bsr     copy_bytes
        leau    ROW_BYTES-LABEL_BYTES,u
        leay    -1,y
        bne     row@
        leau    (LANE_ROWS-LABEL_ROWS)*ROW_BYTES,u
        cmpx    #labels+LANES*LABEL_ROWS*LABEL_BYTES
        blo     lane@
        rts

clear_lane macro
        ldu     <back_screen
        leau    (\1*LANE_ROWS+SCENE_TOP)*ROW_BYTES,u
        ldd     #ALL_GREEN*256+SCENE_ROWS
        jsr     screen_fill
        endm

clear_lanes
        clear_lane 0
        clear_lane 1
        clear_lane 2
        clear_lane 3
        rts

bouncer fdb     Y_SCALE/4,X_SCALE,whole_sheet,bounce,sprite_idle,sprite_idle,0,0
        fcb     0,0

; A sprite at x = \1 and y = \2 in its lane, starting at image \3.
actor   macro
        ldu     #bouncer
        jsr     sprite_spawn
        ldd     #\1*X_SCALE
        std     SPRITE_X,x
        ldd     #(SCENE_TOP+\2)*Y_SCALE
        std     SPRITE_Y,x
        ldu     #whole_sheet+\3*STEP_SIZE
        jsr     sprite_animate
        endm

spawn_scene
        actor   4,1,0
        actor   82,3,4
        rts

; Reverses velocity \2 if position \1 is at \3 or at \4.
turn_at macro
        ldd     \1,x
        cmpd    #\3
        beq     turn@
        cmpd    #\4
        bne     done@
turn@   ldd     #0
        subd    \2,x
        std     \2,x
done@
        endm

bounce  turn_at SPRITE_X,SPRITE_VX,0,(SCREEN_WIDTH-SIZE-4)*X_SCALE
        turn_at SPRITE_Y,SPRITE_VY,SCENE_TOP*Y_SCALE,(LANE_ROWS-SIZE)*Y_SCALE
        rts
