; The engine's own part of the direct page.

last_sprite     equ     ENGINE_PRIVATE+0        ; word: LIST_HEAD if there is none
free_sprites    equ     ENGINE_PRIVATE+2        ; word: a list through SPRITE_PREVIOUS
dying_sprites   equ     ENGINE_PRIVATE+4        ; word: the same, freed since sprites_recycle
current_sprite  equ     ENGINE_PRIVATE+6        ; word: the one that sprites_update is at
random_seed     equ     ENGINE_PRIVATE+8        ; word
arrow_row       equ     ENGINE_PRIVATE+10       ; byte: the key row of the arrows and space
sound_now       equ     ENGINE_PRIVATE+11       ; what is left of the sound being played
sound_swing     equ     ENGINE_PRIVATE+15       ; byte: the DAC bits that it flips
sound_noise     equ     ENGINE_PRIVATE+16       ; byte
left_screen     equ     ENGINE_PRIVATE+17       ; byte: 1 from off_screen until its caller looks

; While an image is drawn or pre-shifted
draw_rows       equ     ENGINE_PRIVATE+18       ; byte: rows on the screen
draw_rows_above equ     ENGINE_PRIVATE+19       ; byte: rows above it
draw_column     equ     ENGINE_PRIVATE+20       ; signed byte
draw_shift      equ     ENGINE_PRIVATE+21       ; byte: x's low byte, so these two are x
draw_stride     equ     ENGINE_PRIVATE+22       ; byte: bytes in a row of data
draw_plane      equ     ENGINE_PRIVATE+23       ; word: bytes from the mask to the pixels
draw_entry      equ     ENGINE_PRIVATE+25       ; word: where to jump

; These last only as long as one call.
scratch         equ     ENGINE_PRIVATE+27       ; 12 bytes
cell_bytes      equ     scratch                 ; 8 bytes: what background_put writes, top first
cell_rows       equ     scratch+8               ; byte

update_scrolls  equ     scratch+12              ; byte: $80 once a behaviour has begun a scroll
still_clean     equ     scratch+13              ; word: the clean copy, or 0 with no still background
still_next      equ     scratch+15              ; word: the newest entry of the back screen's list
still_saving    equ     scratch+17              ; byte: not 0 if there is no clean copy
still_first_loop equ    scratch+18              ; word: the loop that still_update starts in
ENGINE_PAGE_END equ     TILES_PAGE

        ifne    ENGINE_ANY_STILL
still_floor     equ     TILES_PAGE+22   ; word: no entry of still_next's list may go below this
still_screen    equ     TILES_PAGE+24   ; byte: the high byte of the screen that it is for
still_other     equ     TILES_PAGE+25   ; 2 words: the other screen's still_next and still_floor
still_distance  equ     TILES_PAGE+29   ; word: from still_screen to the clean copy, and ERASE_BIAS
        endc

; A make-believe sprite whose SPRITE_NEXT is first_sprite, so that the list's ends need no tests.
LIST_HEAD       equ     (first_sprite-SPRITE_NEXT)&$FFFF
