"""Seeded programs in a beginner's style, in which registers and flags flow between routines by
accident. Everything that they work out ends up in the text screen.

Some of their paths first run in frame LATE, so advice taken from a shorter run has to be right
about code that it never saw.
"""

import random

LATE = 24
BYTES, POINTERS, WORDS = "ab", "xyu", "dxyu"
CONDITIONS = "eq ne cc cs pl mi hi ls ge lt gt le vc vs".split()

START = """\
screen  equ     $0400
vars    equ     $0500
buffer  equ     $0540
frames  equ     $05FF
        org     $1000
start   orcc    #$50
        clr     frames
        ldd     #$1234
        ldx     #$5678
        ldy     #$9ABC
        ldu     #$DEF0
frame   tst     $FF03
        bpl     frame
        tst     $FF02
        inc     frames
"""


class Writer:
    def __init__(self, seed, routines):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.routines = routines
        self.lines, self.tails = [], []
        self.labels = self.current = self.calls = 0

    def say(self, *statements):
        for statement in statements:
            mnemonic, _, operand = statement.partition(" ")
            self.lines.append(f"        {mnemonic:8}{operand}".rstrip())

    def label(self):
        self.labels += 1
        return f"L{self.labels}"

    def place(self):
        return f"vars+{self.random.randrange(12)}"

    def byte(self):
        return f"#{self.pick([0, 0, 1, 2, 4, 32, 64, 127, 128, 255, self.random.randrange(256)])}"

    def value(self):
        return self.pick([self.byte(), self.place()])

    def arithmetic(self):
        r, w, x = self.pick(BYTES), self.pick(WORDS), self.pick(POINTERS)
        other = self.pick(WORDS.replace(w, ""))
        place = self.place()
        unary = self.pick("inc dec neg com asl asr lsr rol ror".split())
        self.say(*self.pick([
            [f"ld{r} {self.value()}"], [f"ld{w} {self.value()}"], [f"clr{r}"], [f"{unary}{r}"],
            [f"{self.pick('add sub adc sbc and or eor cmp'.split())}{r} {self.value()}"],
            [f"{unary}{r}", f"cmp{r} #0"], [f"ld{r} {place}", f"tst{r}"], [f"tst {place}"],
            [f"ld{r} {place}", f"{unary}{r}", f"st{r} {place}"],
            [f"st{r} {place}", f"ld{r} {place}"], [f"lda {place}", f"ldb {place}+1"],
            [f"sta {place}", f"stb {place}+1"], [f"clr {place}", f"clr {place}+1"],
            [f"tfr {w},{other}"], [f"exg {w},{other}"], [f"cmp{w} {self.value()}"],
            [f"tfr {x},d", f"addd {self.byte()}", f"tfr d,{x}"],
            [f"ld{r} {self.byte()}", "mul"], ["lsrb", "leax b,x"], ["leax b,x"],
            ["clra", f"lea{x} d,{x}"], [f"andb {self.byte()}"], ["adda #7", "daa"],
            [f"lea{x} {self.random.randrange(-40, 40)},{self.pick(POINTERS)}"],
            [f"pshs {w}", f"puls {other}"], ["pshs d", f"ldd {place}", "addd ,s++"],
        ]))

    def show(self):
        cell = f"screen+{self.random.randrange(250)}"
        r = self.pick(BYTES)
        self.say(*self.pick([[f"st{self.pick(WORDS)} {cell}"], [f"add{r} {cell}", f"st{r} {cell}"],
                             [f"rol {cell}"]]))

    def pointers(self):
        x, y = self.random.sample(POINTERS, 2)
        r = self.pick(BYTES)
        self.say(f"ld{x} #buffer+{self.random.randrange(8)}",
                 f"ld{y} #buffer+{self.random.randrange(8)}")
        self.say(*self.pick([
            [f"ld{r} ,{x}+", f"st{r} ,{y}+"] * 2, [f"st{r} ,{x}", "incb", f"lea{x} 1,{x}"],
            [f"lea{x} 3,{x}", f"st{r} 2,{x}"], [f"sta ,{x}+", f"stb ,{x}", f"lea{x} 31,{x}"],
            [f"inc ,{x}", f"ldd ,{y}++"]]))

    def loop(self):
        top, r = self.label(), self.pick(BYTES)
        other = BYTES.replace(r, "")
        in_memory = self.random.random() < 0.3
        self.say("ldx #buffer", f"ld{r} #{self.random.randrange(2, 5)}")
        self.say(*["st" + r + " vars+20"] * in_memory)
        self.say(*[f"ld{other} {self.value()}"] * (self.random.random() < 0.3))
        self.lines.append(top)
        self.say(*self.pick([["clr ,x", "clr 1,x"], ["clr 2,x"], ["inc 1,x"], ["stu ,x"],
                             [f"st{other} ,x", f"st{other} 1,x"], ["clr ,x+", "clr ,x"],
                             [f"ld{other} 5,x", f"st{other} ,x", f"ld{other} 6,x",
                              f"st{other} 1,x"],
                             [f"ld{other} {self.byte()}", f"st{other} 3,x"], [f"st{r} ,x"]]))
        self.say("leax 32,x", "dec vars+20" if in_memory else f"dec{r}", f"bne {top}")
        self.say(*self.pick([[], [], [f"ldd {self.value()}"], [f"ld{r} {self.value()}"]]))

    def condition(self, depth):
        end = self.label()
        if self.random.random() < 0.4:
            self.say("tst frames", "pshs a", "lda frames", f"cmpa #{LATE}", "puls a", f"lblo {end}")
        elif self.random.random() < 0.3:
            over = self.label()
            self.say(f"b{self.pick(CONDITIONS)} {over}", f"lbra {end}")
            self.lines.append(over)
        else:
            self.say(f"lb{self.pick(CONDITIONS)} {end}")
        self.block(depth + 1)
        self.lines.append(end)

    def saved(self, depth):
        registers = self.random.sample("abxyu", self.random.randrange(1, 4))
        apart = self.random.random() < 0.4
        self.say(*[f"pshs {r}" for r in registers] if apart else [f"pshs {','.join(registers)}"])
        self.block(depth + 1)
        if self.random.random() < 0.4:
            offset = self.random.randrange(sum(1 + (r in POINTERS) for r in registers))
            self.say(f"{self.pick(['lda', 'addb', 'inc'])} {offset},s")
        self.say(*[f"puls {r}" for r in registers[::-1]] if apart
                 else [f"puls {','.join(registers)}"])

    def callee(self):
        return f"R{self.random.randrange(self.current + 1, self.routines + 1)}"

    def call(self):
        if self.calls == 2:
            return
        self.calls += 1
        name, how = self.label(), self.random.random()
        if how < 0.75:
            self.say(f"{self.pick(['lbsr', 'jsr'])} {self.callee()}")
        elif how < 0.85:  # through a table of jumps, with the pointer kept out of sight
            self.say("ldb frames", "andb #1", "lda #3", "mul", f"ldx #{name}", "leax b,x", "jsr ,x")
            self.tails += [f"{name}"] + [f"        lbra    {name}_{i}" for i in range(2)]
            for i in range(2):
                self.tails += [f"{name}_{i}  ldx     #{i}", f"        jmp     {self.callee()}"]
        elif how < 0.89:  # with a byte after the call
            self.say(f"lbsr {name}", f"fcb {self.random.randrange(256)}")
            self.tails += [f"{name}   pshs    b,x", "        ldx     3,s", "        lda     ,x+",
                           "        stx     3,s", "        puls    b,x,pc"]
        elif how < 0.93:  # with an argument on the stack
            self.say("pshs b,x", f"lbsr {name}", "puls b,x")
            self.tails += [f"{name}   pshs    y", "        adda    4,s", "        puls    y,pc"]
        else:  # one that may return for its caller too
            self.say(f"lbsr {name}")
            self.tails += [f"{name}   lbsr    {name}_1", "        inca", "        rts",
                           f"{name}_1  bcc     {name}_2", "        leas    2,s", f"{name}_2  rts"]

    def patched(self):
        name, r = self.label(), self.pick(BYTES)
        self.say(f"stb {name}+1")
        self.lines.append(f"{name}   ld{r}     #0")

    def block(self, depth):
        for _ in range(self.random.randrange(1, 7 - depth)):
            choices = [self.arithmetic] * 9 + [self.show] * 3 + [self.pointers, self.loop]
            choices += [self.call] * 2 * (self.current < self.routines)
            choices += [self.patched] * (self.random.random() < 0.3)
            if depth < 3:
                choices += [lambda: self.condition(depth), lambda: self.saved(depth)] * 2
            self.pick(choices)()

    def routine(self, number):
        self.current, self.calls = number, 0
        self.lines.append(f"R{number}")
        saves = ",".join(r for r in "abxyu" if self.random.random() < 0.5)
        is_saving = saves and self.random.random() < 0.6
        self.say(*[f"pshs {saves}"] * bool(is_saving))
        self.block(0)
        self.say(*self.pick([[f"puls {saves},pc"], [f"puls {saves}", "rts"]]) if is_saving
                 else ["rts"])
        self.lines += self.tails
        self.tails = []


def random_program(seed, routines=8):
    writer = Writer(seed, routines)
    writer.say("lbsr R1", "lbsr R2", "lbsr R3", "lbra frame")
    for number in range(1, routines + 1):
        writer.routine(number)
    return START + "\n".join(writer.lines) + "\n        end     start\n"


def large_program(lines):
    """About that many lines, in groups of routines that are all called in each frame."""
    writer, calls, number = Writer(lines, 0), [], 0
    while len(writer.lines) < lines:
        writer.routines += 3
        calls += [f"        lbsr    R{number + i}" for i in (1, 2, 3)]
        for number in range(number + 1, writer.routines + 1):
            writer.routine(number)
    return START + "\n".join(calls + ["        lbra    frame"] + writer.lines) + "\n"
