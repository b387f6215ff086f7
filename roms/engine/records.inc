; The engine's data: sprites, the kinds that they are made from, images, animations and sounds.

; A kind is a template that sprite_spawn copies. Its routines are called with X = the sprite, must
; keep X and DP, and may spawn and free any sprites.
KIND_VY         equ     0       ; word
KIND_VX         equ     2       ; word
KIND_ANIMATION  equ     4       ; word
KIND_BEHAVE     equ     6       ; word: the routine called in every frame, before the move
KIND_HIT        equ     8       ; word: the routine called by sprite_hit
KIND_LEAVE      equ     10      ; word: the routine called in every frame spent off the screen
KIND_SCORE      equ     12      ; word: four BCD digits, added by sprite_hit
KIND_SOUND      equ     14      ; word: played by sprite_hit, unless 0
KIND_GROUP      equ     16      ; byte: bits that sprite_find_overlap selects by
KIND_PRIORITY   equ     17      ; byte: for the multiplexers
KIND_SIZE       equ     18

; A sprite.
SPRITE_Y        equ     0       ; word: of the top left pixel
SPRITE_X        equ     2       ; word
SPRITE_IMAGE    equ     4       ; word; sprite_draw reads nothing after this
SPRITE_KIND     equ     6       ; its copy of the kind
SPRITE_VY       equ     SPRITE_KIND+KIND_VY
SPRITE_VX       equ     SPRITE_KIND+KIND_VX
SPRITE_ANIMATION equ    SPRITE_KIND+KIND_ANIMATION      ; the next step
SPRITE_BEHAVE   equ     SPRITE_KIND+KIND_BEHAVE
SPRITE_HIT      equ     SPRITE_KIND+KIND_HIT
SPRITE_LEAVE    equ     SPRITE_KIND+KIND_LEAVE
SPRITE_SCORE    equ     SPRITE_KIND+KIND_SCORE
SPRITE_SOUND    equ     SPRITE_KIND+KIND_SOUND
SPRITE_GROUP    equ     SPRITE_KIND+KIND_GROUP
SPRITE_PRIORITY equ     SPRITE_KIND+KIND_PRIORITY
SPRITE_NEXT     equ     24      ; word: the live sprite drawn after this one, or 0
SPRITE_PREVIOUS equ     26      ; word: the engine's own
SPRITE_TIMER    equ     28      ; byte: frames until the animation's next step
SPRITE_USER     equ     29      ; 3 bytes for the game, zero after sprite_spawn
SPRITE_MUX      equ     32      ; 8 bytes for the multiplexers; the first is zero likewise
SPRITE_SIZE     equ     40

FREED_Y         equ     $7F00   ; a freed sprite's y, which sorts last

; An image's descriptor. Its data is rows of mask and then as many rows of pixels. A clear pixel
; is ones in the mask and zeros in the pixels, and so is the padding at either end of a row.
; With P = SCREEN_SHIFTS, and a step of 1, 2, 4 or 8 pixels from one of its shifts to the next:
;   FORMAT_PLAIN       one copy, with rows of (width + P - 1) / P bytes: 72 bytes at 12x12
;   FORMAT_PRESHIFTED  a copy for each shift, with rows of (width + 2 * P - 1 - step) / P bytes
; Every method rounds x down to a multiple of the step.
;
; A compiled image has either kind of data, for use at the screen's edges. Its routines take U =
; the byte that holds the top left pixel, and write only bytes that the image's box reaches.
;
; An erase routine copies those bytes from the clean copy of a still background. It takes X = the
; same byte and, in the word at S, the distance from there to the copy plus 128. It may change D, X
; and Y, and ends with PULU X,PC, which goes on to the next.
IMAGE_Y_LIMIT   equ     0       ; word: the first y that is clipped, scaled; at least 0
IMAGE_X_LIMIT   equ     2       ; word: the same for x if compiled, otherwise 0
IMAGE_WIDTH     equ     4       ; byte: 1 to IMAGE_MAX_WIDTH pixels
IMAGE_HEIGHT    equ     5       ; byte: 1 to 255 rows
IMAGE_FORMAT    equ     6       ; byte
IMAGE_DATA      equ     7       ; word
IMAGE_ROUTINES  equ     9       ; a word for each of the P shifts; only if compiled
IMAGE_SIZE      equ     IMAGE_ROUTINES+2*SCREEN_SHIFTS
IMAGE_ERASERS   equ     IMAGE_SIZE      ; as many again; only with FORMAT_ERASERS
IMAGE_MAX_WIDTH equ     6*SCREEN_SHIFTS

FORMAT_PLAIN    equ     0
FORMAT_PRESHIFTED equ   1
FORMAT_STEP     equ     $06     ; 0, 2, 4 or 6 for a step of 1, 2, 4 or 8
FORMAT_ERASERS  equ     $40
FORMAT_SMALL    equ     $80     ; compiled, SMALL_SIDE or less each way, and its routines keep Y
SMALL_SIDE      equ     16

; An animation is a list of steps, each a byte and a word: 1 to 255 frames, and the image to show
; for that long. A byte of 0 ends it, and its word is the step to go on from, or one of these.
ANIMATION_STOP  equ     0       ; keep the image
ANIMATION_FREE  equ     1       ; free the sprite
STEP_SIZE       equ     3

; A sound is a square wave or noise whose pitch slides.
SOUND_FRAMES    equ     0       ; byte: how long it lasts
SOUND_PERIOD    equ     1       ; byte: 1 is the highest pitch
SOUND_SLIDE     equ     2       ; signed byte: added to the period in each frame
SOUND_NOISE     equ     3       ; byte: 0 for a tone, $FF for noise
SOUND_SIZE      equ     4
