"""Seeded random 6809 sources, in lwasm's syntax, in asm6809's, or in what the two have in common.

An instruction that has several encodings sits alone in a slot from SLOTS on, so its size moves
nothing else, and two builds can be compared piece by piece.
"""

import random

SLOTS, SLOT_SIZE = 0x6000, 8
MEMORY = "lda ldb ldd ldx ldy sta std stu adda subd cmpx cmpu jsr jmp clr inc tst ror".split()
BYTE = "lda ldb adda andb cmpa eorb ora sbcb bita orcc".split()
WORD = "ldd ldx ldy lds addd cmpd cmpy".split()
INHERENT = "nop rts clra comb mul sex abx lsla rorb swi2 daa".split()
BRANCHES = "bra bne bhs blo bsr bge bvs".split()
REMARKS = ["the count", "* twice as many", "- see above", "* 2", "+ 1 more", "(rows)", "* K0"]


class Source:
    """`style` is lwasm, asm6809 or common. `pages` gives what DP really holds in each slot."""

    def __init__(self, style, seed):
        self.dice = dice = random.Random(f"{style} {seed}")
        self.style, self.pages, self.page = style, {}, 0
        # Few risky features in each source, or nearly all would be ambiguous.
        self.risks = set(dice.sample(
            ["divide", "bits", "octal", "escape", "gap", "argument", "dp", "point", "cut", "list",
             "pair", "complement"], dice.choice([0, 1, 1, 2, 3])))
        self.marks = dice.choice([0.02, 0.1, 0.5])  # how often to use what one tool alone has
        self.names, self.macros, self.lines = [], [], []
        for n in range(3):
            self.lines.append(f"K{n} equ {self.expression()}&255")
            self.names.append(f"K{n}")
        self.lines.append(" org $4000")
        self.labels = [f"L{n}" for n in range(dice.randint(1, 4))]
        if "dp" in self.risks:
            self.lines += [" lda #$20", *dice.choice([[" tfr a,dp"], [" pshs a", " puls dp"]])]
            self.page = 0x20
        for label in self.labels:
            self.lines.append(label)
            for _ in range(dice.randint(1, 5)):
                self.lines += self.statement()
        for slot in range(SLOTS, SLOTS + SLOT_SIZE * dice.randint(1, 6), SLOT_SIZE):
            if dice.random() < 0.15:
                self.page = dice.choice([0, 0x20, 0x40])
                self.lines.append(f" setdp {self.page}")
            self.pages[slot] = self.page
            self.lines += [f" org {slot}", self.line(dice.choice(MEMORY), self.address())]
        self.lines += [f"LATER equ {dice.choice([0, 5, 100, 300, 0x2010])}", " end L0"]

    def text(self):
        return "".join(line + "\n" for line in self.lines)

    def own(self, tool):
        return self.style == tool and self.dice.random() < self.marks

    def risky(self, risk):
        return risk in self.risks and self.dice.random() < 0.4

    def term(self):
        dice = self.dice
        n = dice.randint(1, 40)
        if self.risky("octal"):
            return f"0{n:o}"
        if self.own("lwasm"):
            return dice.choice([f"0{n:X}h", f"&{n}", f"{n:o}q", f"{n + 16:b}b"])
        if self.own("asm6809"):
            return dice.choice([f"0b{n:b}", f"({n}<<2)", f"({n}>7)", f"({n}.5*2)", f"(!{n})"])
        return dice.choice([f"{n}", f"${n:x}", f"%{n:b}", f"@{n:o}", f"0x{n:X}",
                            f"'{chr(64 + n % 26)}'", *self.names])

    def expression(self, depth=2):
        dice = self.dice
        text = self.term() if depth == 0 or dice.random() < 0.7 else \
            f"({self.expression(depth - 1)})"
        for _ in range(dice.choice([0, 0, 1, 2]) if depth else 0):
            if self.risky("divide"):
                text += f"/{dice.choice([2, 4, 8])}*{dice.randint(1, 9)}"
            elif self.risky("bits"):
                text += "".join(dice.choice("&|^") + f"{dice.randrange(64)}" for _ in range(2))
            else:
                text += dice.choice("+-*") + self.term()
        return text

    def sized(self, mask):
        if self.risky("complement"):
            return f"~{self.dice.randrange(256)}{self.dice.choice(['', '/2', '&15'])}"
        text = self.expression()
        if self.risky("cut"):
            return text
        if self.style != "lwasm" and self.risky("gap"):
            return f"(({text})&7) {self.dice.choice('+*')} {self.dice.choice(['2', 'K1&1'])}"
        return f"({text})&{mask}"

    def line(self, operation, operand=""):
        dice = self.dice
        comment = dice.choice(["", "", " ; why", "\t; 1 + 2"])
        if self.style != "asm6809" and self.risky("gap"):
            comment = dice.choice([" ", "   ", "\t"]) + dice.choice(REMARKS)
        operation = operation.upper() if dice.random() < 0.2 else operation
        return f"{dice.choice([' ', chr(9), '    '])}{operation} {operand}".rstrip() + comment

    def address(self):
        dice = self.dice
        index = dice.choice("xyus")
        place = dice.choice(["LATER", "$88", "$2010", "$FF22", "K0", *self.labels])
        offset = dice.choice(["0", "LATER", "K1", "-16", "15", "16", "-128", "128", "-129"])
        return dice.choice([
            place, place, place, f">{place}", f"<{place}", f"[{place}]", f"{offset},{index}",
            f"[{offset},{index}]", f">{offset},{index}", f"<5,{index}", f",{index}", f",{index}++",
            f",-{index}", f"[,--{index}]", f"{dice.choice('abd')},{index}", "L0,pcr", "*+9,pcr"])

    def data(self):
        dice = self.dice
        if self.risky("list"):
            return self.line("fcc", dice.choice(['0,"AB",0', "1,2,1", "$41,$42"]))
        if self.risky("pair"):
            return self.line(dice.choice(["fcb", "fdb"]), '"AB"')
        if self.own("lwasm"):
            return self.line(*dice.choice([("fcc", "!it!"), (".db", "1,2"), ("zmd", "2")]))
        if self.own("asm6809"):
            return self.line(*dice.choice([("fcc", '"HI",13'), ("fcv", '"A 1"'), ("rzb", "2,7")]))
        text = dice.choice(["a\\nb", "C:\\temp", "R&&D"] if self.risky("escape") else
                           ["HELLO", "a;b", "x y", "1,2 * 3"])
        return self.line(*dice.choice([
            ("fcb", ",".join(self.sized(255) for _ in range(dice.randint(1, 3)))),
            ("fdb", f"{dice.choice(self.labels)},{self.sized(65535)}"), ("fqb", self.expression()),
            (dice.choice(["fcc", "fcn", "fcs"]), dice.choice(['"%s"', "/%s/"]) % text),
            ("zmb", "3"), ("fill", "7,2"), ("rmb", "2"), ("align", "4,255")]))

    def branch(self):
        dice = self.dice
        branch = dice.choice(BRANCHES)
        if self.own("lwasm") and branch != "bsr":
            name = f"x{len(self.lines)}_{dice.randrange(10 ** 6)}@"
            return dice.choice([[f"{name} nop", f" {branch} {name}"],
                                [" pragma qrts", f" {branch} ?RTS"]])
        if self.own("asm6809"):
            gap = dice.choice([" ", "\t", "    "])
            return [f"1{gap}nop", f" {branch} 1b", f" l{branch} 2f", f"2{gap}rts"]
        if self.risky("point"):
            return ["! nop", f"! {branch} <", f"! {branch} >", "! rts"]
        return dice.choice([[self.line("l" + branch, dice.choice(self.labels))],
                            ["! nop", f" {branch} <", f" {branch} >", "! rts"]])

    def macro(self):
        name = f"m{len(self.macros)}"
        self.macros.append(name)
        argument = "1+2" if self.risky("argument") else self.dice.choice(["5", "K0&7", "$11"])
        argument = argument if "argument" in self.risks else f"({argument})"
        return [f"{name} macro", " ldd #\\1*2", " fcb \\2", " endm", f" {name} {argument},7"]

    def conditional(self):
        dice = self.dice
        opening = dice.choice(["ifeq", "ifgt", "iflt"]) if self.own("lwasm") else "if"
        lines = [f" {opening} {self.expression()}&1", self.data()]
        if self.own("asm6809"):
            lines += [f" elsif {self.term()} > 9", self.data()]
        lines += [" else", self.data(), " endc" if self.own("lwasm") else " endif"]
        return lines + ([" else", " nop", " endif"] if self.own("lwasm") else [])

    def statement(self):
        dice = self.dice
        return dice.choice([
            lambda: [self.line(dice.choice(BYTE), "#" + self.sized(255))],
            lambda: [self.line(dice.choice(WORD), "#" + self.sized(65535))],
            lambda: [self.line(dice.choice(INHERENT))],
            lambda: [self.line(*dice.choice([("tfr", "x,d"), ("exg", "a,b"), ("pshs", "a,x,u"),
                                             ("pulu", "d,pc")]))],
            lambda: [dice.choice(["* note", "; note", ""]), self.data()],
            lambda: [self.data()], self.branch, self.macro, self.conditional])()
