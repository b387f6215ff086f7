; BASIC's variables, as a cold start sets them.

USR_COUNT       equ     10

; rom_set_variables: set all that is not 0, except what rom_warm_start sets.
rom_set_variables
                ldx     #HOOKS
                lda     #RTS_OPCODE
hook@           sta     ,x+
                cmpx    #HOOKS_END
                blo     hook@
                ldx     #USR_VECTORS
                ldd     #FC_ENTRY
usr@            std     ,x++
                cmpx    #USR_VECTORS+2*USR_COUNT
                blo     usr@
                ldu     #rom_first_values
run@            pulu    b,x
byte@           lda     ,u+
                sta     ,x+
                decb
                bne     byte@
                tst     ,u
                bne     run@
                rts

; values ADDRESS,COUNT: heads a run of bytes in rom_first_values.
values          macro
                fcb     \2
                fdb     \1
                endm

; jump_at ADDRESS,TARGET: a run that is one JMP.
jump_at         macro
                values  \1,3
                fcb     JMP_OPCODE
                fdb     \2
                endm

rom_first_values
                values  $19,12          ; an empty BASIC program, the stack and the strings
                fdb     $1E01,$1E03,$1E03,$1E03,$7F36,$7FFE
                values  $1E00,3
                fcb     0,0,0
                values  $27,2           ; the top of BASIC's memory
                fdb     $7FFE
                values  $74,2           ; the top of RAM
                fdb     $7FFE
                values  $9D,11          ; the address for EXEC, then NEXT_CHARACTER
                fdb     FC_ENTRY
                inc     <TEXT_POINTER+1
                bne     *+4
                inc     <TEXT_POINTER
                lda     >$1E00
                jump_at $A8,CLASSIFY_ENTRY
                values  $B0,3           ; the foreground colour is the last
                fdb     USR_VECTORS
                fcb     3
                values  $B7,6           ; the graphics screen's end, line and start, and page 1
                fcb     $0C,$00,$10,$06,$00,$06
                values  $C7,4           ; the graphics cursor
                fdb     128,96
                values  RANDOM,4
                fcb     $4F,$C7,$52,$59
                values  CASE_FLAG,1
                fcb     $FF
                jump_at SWI3_VECTOR,rom_no_handler
                jump_at SWI2_VECTOR,rom_no_handler
                jump_at SWI_VECTOR,rom_no_handler
                jump_at NMI_VECTOR,rom_no_handler
                jump_at IRQ_VECTOR,IRQ_ENTRY
                jump_at FIRQ_VECTOR,FIRQ_ENTRY
                ifdef   COCO
                values  $E7,1           ; CMOC's screen width, on a CoCo 3
                fcb     5
                jump_at OUTPUT_HOOK,rom_output_hook_8273
                jump_at INPUT_HOOK,rom_empty_hook_8CF1
                jump_at CLOSE_HOOK,rom_empty_hook_8286
                jump_at $0179,rom_empty_hook_8E90
                jump_at $018B,rom_empty_hook_8846
                jump_at ERROR_HOOK,rom_empty_hook_88F0
                jump_at $0194,rom_empty_hook_829C
                jump_at $0197,rom_empty_hook_87E5
                jump_at $019A,rom_empty_hook_82B9
                jump_at $01A3,rom_empty_hook_8304
                endc
                fcb     0
