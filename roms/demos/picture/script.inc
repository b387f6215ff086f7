; A way to all the coins of the first round: a number of frames, and the controls for them.
script
        fcb     48,INPUT_RIGHT
        fcb     8,INPUT_FIRE
        fcb     24,INPUT_LEFT
        fcb     8,INPUT_LEFT+INPUT_FIRE
        fcb     16,INPUT_LEFT
        fcb     8,INPUT_RIGHT
        fcb     8,INPUT_RIGHT+INPUT_FIRE
        fcb     24,INPUT_RIGHT
        fcb     8,INPUT_RIGHT+INPUT_FIRE
        fcb     96,INPUT_RIGHT
        fcb     8,INPUT_LEFT+INPUT_FIRE
        fcb     24,INPUT_LEFT
        fcb     8,INPUT_RIGHT+INPUT_FIRE
        fcb     8,0
        fcb     8,INPUT_RIGHT
        fcb     50,0
script_end equ  *
