; Assembles each module whose ENGINE_ setting is not 0, and those that it needs.

ENGINE_MUX      set     ENGINE_BEAM|ENGINE_CARD
ENGINE_ANY_STILL set    ENGINE_STILL|ENGINE_SAVE_UNDER
ENGINE_DRAW     set     ENGINE_SPRITES|ENGINE_ANY_STILL|ENGINE_BEAM|ENGINE_PRESHIFT
ENGINE_POOL     set     ENGINE_DRAW|ENGINE_COLLISION|ENGINE_MUX
ENGINE_SCORE    set     ENGINE_SCORE|ENGINE_COLLISION
ENGINE_SOUND    set     ENGINE_SOUND|ENGINE_COLLISION|ENGINE_MUX
ENGINE_ANY_WIDTH set    ENGINE_PLAIN|ENGINE_ANY_SIZE
        ifne    SCREEN_SHIFTS-4
ENGINE_TUNED_12 set     0
ENGINE_BOX_12   set     0
        endc
        ifne    ENGINE_MUX&&(SCREEN_HEIGHT-96)
        error   "the multiplexers are for 128x96 only"
        endc

ENGINE_CODE_START equ   *
        include "variables.inc"
        include "screen.inc"
        ifne    ENGINE_SOUND
        include "sound.inc"
        endc
        ifne    ENGINE_INPUT
        include "input.inc"
        endc
        ifne    ENGINE_RANDOM
        include "random.inc"
        endc
        ifne    ENGINE_SCORE
        include "score.inc"
        endc
        ifne    ENGINE_POOL
        include "pool.inc"
        include "animation.inc"
        include "move.inc"
        endc
        ifne    ENGINE_COLLISION
        include "collision.inc"
        endc

        ifne    ENGINE_DRAW
        include "draw.inc"
        include "preshifted.inc"
        include "masked.inc"
        ifne    ENGINE_ANY_WIDTH|ENGINE_PRESHIFT
        include "steps.inc"
        endc
        ifne    ENGINE_ANY_WIDTH
        include "any_size.inc"
        else
draw_any_size equ off_screen
        endc
        ifne    ENGINE_PLAIN
        include "shifted.inc"
        else
draw_shifted equ off_screen
        endc
        endc
        ifne    ENGINE_PRESHIFT
        include "preshift.inc"
        endc
        ifne    ENGINE_SPRITES
        include "update.inc"
        endc

        ifne    ENGINE_ANY_STILL
        include "still.inc"
        endc
        ifne    ENGINE_STILL
        include "still_copy.inc"
        endc
        ifne    ENGINE_SAVE_UNDER
        include "still_save.inc"
        endc
        ifne    ENGINE_TEXT|ENGINE_MAP
        include "background.inc"
        endc
        ifne    ENGINE_TEXT
        include "text.inc"
        endc
        ifne    ENGINE_MAP
        include "map.inc"
        include "map_search.inc"
        endc
        ifne    ENGINE_SCROLL
        include "tiles.inc"
        endc

        ifne    ENGINE_MUX
        include "mux_common.inc"
        endc
        ifne    ENGINE_BEAM
        include "beam.inc"
        endc
        ifne    ENGINE_CARD
        include "card.inc"
        endc
ENGINE_CODE_END equ     *

        ifgt    ENGINE_CODE_END-SCREEN_0
        ifgt    ENGINE_POOL_END-ENGINE_CODE_START
        error   "the game overlaps the engine's screens or sprites: begin with org ENGINE_RAM_END"
        endc
        endc
