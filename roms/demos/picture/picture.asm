; A platform game over a still picture. It plays itself until a key or the joystick takes over.
USE_STILL       equ     1
USE_MAP         equ     1
USE_TEXT        equ     1
USE_COLLISION   equ     1
USE_INPUT       equ     1
POOL_SPRITES    equ     16
        include "engine/definitions.inc"

GROUP_COIN      equ     $01
GROUP_ENEMY     equ     $02
PANEL_ROW       equ     1

coins_left      equ     GAME_PAGE+0     ; byte
lives           equ     GAME_PAGE+1     ; 2 bytes: a digit, and the 0 that ends it
pace            equ     GAME_PAGE+3     ; word: the enemies' speed
is_human        equ     GAME_PAGE+5     ; byte
controls        equ     GAME_PAGE+6     ; byte: INPUT_ bits
script_next     equ     GAME_PAGE+7     ; word
script_frames   equ     GAME_PAGE+9     ; byte
is_hurt         equ     GAME_PAGE+10    ; byte
is_score_stale  equ     GAME_PAGE+11    ; byte

        org     CARTRIDGE
start   jsr     engine_init
        clr     <is_human
        ldu     #scene                  ; text changes the clean copy, so that must be in RAM
        ldx     #clean_copy
copy@   pulu    d,y
        std     ,x++
        sty     ,x++
        cmpx    #clean_copy+SCREEN_BYTES
        blo     copy@
        ldu     #ledges
        ldx     #TILE_SIZE
        ldy     #0
        jsr     map_start
        ldu     #clean_copy
        ldd     #still_ram
        jsr     still_start

new_game
        ldd     #0
        std     <score
        sta     <score+2
        ldd     #'3*256
        std     <lives
        ldd     #X_SCALE/4
        std     <pace
new_round
        jsr     sprites_clear
        ldy     #cast
        jsr     spawn_cast
        ldd     #script
        std     <script_next
        ldd     #1*256+0
        std     <script_frames          ; and is_hurt
        sta     <is_score_stale
        lda     #COINS
        sta     <coins_left
        ldu     #panel
        jsr     write_panel

main_loop
        bsr     read_controls
        jsr     still_update
        lsr     <is_score_stale
        bcc     flip@
        ldu     #score+1
        ldy     #2
        ldd     #PANEL_ROW*256+7
        jsr     text_digits
flip@   jsr     screen_flip
        tst     <is_hurt
        bne     hurt@
        tst     <coins_left
        bne     main_loop
        ldu     #cleared
        bsr     announce
        tst     <is_human
        lbeq    new_game
        ldd     <pace
        cmpd    #X_SCALE
        lbhs    new_round
        addd    #X_SCALE/8
        std     <pace
        jmp     new_round
hurt@   dec     <lives
        ldu     #ouch
        lda     <lives
        cmpa    #'0
        beq     over@
        bsr     announce
        jmp     new_round
over@   ldu     #game_over
        bsr     announce
        clr     <is_human
        jmp     new_game

; Shows the words at U in the panel for a second. Clobbers D, Y, U and CC.
announce
        ldd     #PANEL_ROW*256+12
        jsr     text_draw
        ldy     #50
wait@   jsr     field_wait
        leay    -1,y
        bne     wait@
        rts

; Sets `controls` from the player, or until there is one from the script. Clobbers D, U and CC.
read_controls
        jsr     input_read
        bne     human@
        lda     <is_human
        bne     set@
        dec     <script_frames
        bne     done@
        ldu     <script_next
        pulu    d
        sta     <script_frames
        cmpu    #script_end
        blo     more@
        ldu     #script
more@   stu     <script_next
        bra     set@
human@  stb     <is_human
set@    stb     <controls
done@   rts

; Writes the text at U across the panel, and then the lives. Clobbers D, Y, U and CC.
write_panel
        ldd     #PANEL_ROW*256+1
        jsr     text_draw
        ldu     #lives
        ldd     #PANEL_ROW*256+30
        jmp     text_draw

panel   fcn     "SCORE                  LIVES"
cleared fcn     "WELL DONE!"
ouch    fcn     "   OUCH!"
game_over
        fcn     "GAME OVER"

        include "script.inc"
        include "actors.inc"
        include "art/picture_actors.inc"
        include "art/picture_scene.inc"
        include "engine/engine_modules.inc"
        align   256                     ; XRoar takes any odd bytes for a header

        game_buffer clean_copy,SCREEN_BYTES
        game_buffer still_ram,STILL_RAM_SIZE
        game_end start
        end     start
