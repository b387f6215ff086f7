; The modules that a game has asked for with USE_ settings, and only the ways of drawing that its
; images need. Include definitions.inc at the top of the game, and this after the images.
        engine_each_setting engine_check_setting

; Images that say nothing of their needs get every method.
        ifdef   IMAGES_GO_BEFORE_ENGINE_MODULES
        engine_needed PLAIN,IMAGES_PLAIN
        engine_needed ANY_SIZE,IMAGES_PRESHIFTED_ANY
        engine_needed TUNED_12,IMAGES_PRESHIFTED_12
        engine_needed TUNED_16,IMAGES_PRESHIFTED_16
        engine_needed SMALL,IMAGES_SMALL
        engine_needed ERASE,IMAGES_ERASE
        engine_needed BOX_12,IMAGES_BOX_12
        engine_needed BOX_16,IMAGES_BOX_16
ENGINE_ANY_SIZE set     ENGINE_ANY_SIZE|ENGINE_PRESHIFT
ENGINE_TUNED_12 set     ENGINE_TUNED_12|ENGINE_PRESHIFT|ENGINE_BEAM
ENGINE_IMAGES_SEEN equ  IMAGES_GO_BEFORE_ENGINE_MODULES
IMAGES_GO_BEFORE_ENGINE_MODULES set 0   ; game_end refuses images that set it again
        endc

        ifdef   engine_init
        error   "the game has the engine already: with engine_modules.inc, begin with definitions.inc"
        else
        include "module_list.inc"
        endc
