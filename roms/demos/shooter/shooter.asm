; A shooter on the sprite engine. Below the panel, every frame is painted afresh.
        include "engine/definitions.inc"

ENGINE_TUNED_ONLY equ   1               ; compiled art leaves no room for more

GROUND_SPEED    equ     X_SCALE         ; the meadow's; a sprite needs this much to hold its place
GROUP_ENEMY     equ     $01
GROUP_DART      equ     $02

; The dear jobs take turns, by frame_count, so that no frame has too many. The even frames read the
; controls and search for what a flame has hit. The panel has the odd ones but the player's.
SPAWN_TURN      equ     1               ; of every four frames
PLAYER_TURN     equ     3               ; of every eight: the player's search
DART_TURN       equ     7               ; of every 64

paint_end       equ     GAME_PAGE+0     ; word: the lowest screen address painted so far
paint_pairs     equ     GAME_PAGE+2     ; byte: pairs of rows still to paint
paint_stack     equ     GAME_PAGE+3     ; word: S, while it is borrowed
player          equ     GAME_PAGE+5     ; word
is_human        equ     GAME_PAGE+7     ; byte
last_input      equ     GAME_PAGE+8     ; byte
hearts          equ     GAME_PAGE+9     ; byte
safe_time       equ     GAME_PAGE+10    ; byte: until the player can be hurt again
reload_time     equ     GAME_PAGE+11    ; byte: until the next flame
flame_turn      equ     GAME_PAGE+12    ; byte
dart_count      equ     GAME_PAGE+13    ; byte
enemy_count     equ     GAME_PAGE+14    ; byte
spare_count     equ     GAME_PAGE+15    ; byte: sprites wholly on the screen, less CROWD
next_entrance   equ     GAME_PAGE+16    ; word
stale_columns   equ     GAME_PAGE+18    ; byte: the parts of the panel that need drawing
score_columns   equ     GAME_PAGE+19    ; byte: those of the score, or 0 while a final score stands
deaf_time       equ     GAME_PAGE+20    ; byte: until a human can take over again
wants_fire      equ     GAME_PAGE+21    ; byte: keeps a short press until the turn to spawn
GAME_PAGE_END   equ     GAME_PAGE+22

; Gives name \1 to the next \2 bytes of RAM.
reserve macro
\1      equ     FREE_RAM
FREE_RAM set    FREE_RAM+\2
        endm
FREE_RAM set    ENGINE_RAM_END

odd_frames_to macro
        lda     <frame_count+1
        lsra
        bcs     \1
        endm

        org     CARTRIDGE
start   jsr     engine_init
        ldx     #GAME_PAGE
clear@  clr     ,x+
        cmpx    #GAME_PAGE_END
        blo     clear@
        jsr     copy_actors
        jsr     copy_strips
        jsr     build_panel
        ldd     #-GROUND_SPEED
        std     <scroll_vx
        jsr     spawn_player
        jsr     spawn_crowd
        bsr     play_frame              ; the first picture needs none of the slow set-up
        jsr     preshift_actors
        jsr     shift_strips
        jsr     choose_cpu_rate

main_loop
        bsr     play_frame
        bra     main_loop

play_frame
        jsr     paint_ground
        jsr     paint_sky
        jsr     paint_stars
        jsr     paint_panel
        jsr     admit_enemy
        jsr     sprites_update
        jmp     screen_flip

        include "demos/cpu_rate.inc"
        include "images.inc"
        include "scenery.inc"
        include "panel.inc"
        include "player.inc"
        include "enemies.inc"
        include "engine/engine_code.inc"
        include "art/actors.inc"
        include "art/scenery.inc"
        align   256                     ; XRoar takes any odd bytes for a header

        assert  *<=CARTRIDGE_END,"the shooter outgrows its cartridge"
        assert  FREE_RAM<=$7E00,"the shooter's RAM reaches the stack"
