; A game's own buffers, and the checks that the assembler makes on where everything lies.

; Define GAME_RAM_TOP for a machine with other than 32K. The stack has the 512 bytes below it.
        ifndef  GAME_RAM_TOP
GAME_RAM_TOP    equ     $8000
        endc
GAME_RAM_LIMIT  equ     GAME_RAM_TOP-512

GAME_ROM_BUFFERS set    0               ; bytes that a cartridge's buffers have taken so far

; Gives the name \1 to \2 bytes of RAM, which hold anything at first. They follow a game that is in
; RAM, so this goes at its end. A cartridge's start at ENGINE_RAM_END.
game_buffer macro
        ifge    *-CARTRIDGE
\1      equ     ENGINE_RAM_END+GAME_ROM_BUFFERS
GAME_ROM_BUFFERS set GAME_ROM_BUFFERS+(\2)
        else
        ifgt    *+(\2)-GAME_RAM_LIMIT
        error   "buffer \1 passes the end of RAM, or reaches the stack: try a lower POOL_SPRITES, or --budget for the art"
\1      equ     *
        else
\1      rmb     \2
        endc
        endc
        endm

; Checks the game, whose first label is \1, and sets GAME_RAM_FREE to the bytes that it leaves
; below the stack. It goes after all else, just before END.
game_end macro
        ifndef  engine_init
        error   "the engine is missing: include engine_modules.inc after the images"
        endc
        ifge    \1-CARTRIDGE
GAME_RAM_FREE equ GAME_RAM_LIMIT-ENGINE_RAM_END-GAME_ROM_BUFFERS
        ifgt    *-CARTRIDGE_END
        error   "the game is too long for a cartridge"
        endc
        ifgt    ENGINE_RAM_END+GAME_ROM_BUFFERS-GAME_RAM_LIMIT
        error   "the buffers pass the end of RAM, or reach the stack"
        endc
        else
GAME_RAM_FREE equ GAME_RAM_LIMIT-*
        iflt    \1-ENGINE_BUFFERS_END
        error   "the game overlaps the engine's screens or sprites: begin with org ENGINE_RAM_END"
        endc
        ifgt    *-GAME_RAM_LIMIT
        error   "the game passes the end of RAM, or reaches the stack"
        endc
        endc
        ifdef   ENGINE_IMAGES_SEEN
        ifne    IMAGES_GO_BEFORE_ENGINE_MODULES
        error   "include all images before engine_modules.inc, which needs to know their methods"
        endc
        endc
        game_art_check IMAGES_128X96,SCREEN_HEIGHT-96,128x96
        game_art_check IMAGES_128X192,SCREEN_GREEN-ENGINE_CG6,128x192
        game_art_check IMAGES_256X192,SCREEN_WIDTH-256,256x192
        game_art_check TILES_4_COLOURS,SCREEN_PIXEL_BITS-2,128x96/128x192
        game_art_check TILES_2_COLOURS,SCREEN_PIXEL_BITS-1,256x192
        endm

; Refuses art that defines \1, and so is for mode \3, unless \2 is 0.
game_art_check macro
        ifdef   \1
        ifne    \2
        error   "some art is for another mode, \3: change its --mode, or the game's USE_128X192 or USE_256X192"
        endc
        endc
        endm
