"""Read a formula from its text."""

import math
import re
from typing import NamedTuple, NoReturn

from featurelift.formulas.operators import ATOM, KEYWORDS, OPERATORS, POWER, SIGN, Precedence
from featurelift.formulas.tree import WORD, Formula, among, apply, column, number

MAX_DEPTH = 120

_TOKEN = re.compile(
    rf"""(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)
       | (?P<word>{WORD.pattern})
       | (?P<name>`(?:[^`]|``)*`)
       | (?P<category>"(?:[^"]|"")*")
       | (?P<symbol>[<>=!]=|\S)""",
    re.VERBOSE,
)


class FormulaError(ValueError):
    """Text that is not a formula."""


class _Token(NamedTuple):
    kind: str
    text: str
    position: int

    @property
    def unquoted(self) -> str:
        mark = self.text[0]
        return self.text if self.kind == "word" else self.text[1:-1].replace(mark * 2, mark)


def parse(text: str) -> Formula:
    """The formula that `text` spells, so that `parse(str(formula)) == formula`."""
    parser = _Parser(text)
    formula = parser.expression()
    if parser.next.kind != "end":
        parser.fail("an operator")
    return formula


class _Parser:
    def __init__(self, text: str) -> None:
        found = [_Token(str(m.lastgroup), m.group(), m.start()) for m in _TOKEN.finditer(text)]
        self.stack = [_Token("end", "", len(text)), *reversed(found)]
        self.nesting = 0

    @property
    def next(self) -> _Token:
        return self.stack[-1]

    def fail(self, expected: str) -> NoReturn:
        found = repr(self.next.text) if self.next.text else "the end"
        raise FormulaError(
            f"Expected {expected} at character {self.next.position + 1}, found {found}."
        )

    def accept(self, text: str) -> bool:
        found = self.next.text == text
        if found:
            self.stack.pop()
        return found

    def expect(self, text: str) -> None:
        if not self.accept(text):
            self.fail(repr(text))

    def limit(self, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise FormulaError(f"A formula may be at most {MAX_DEPTH} levels deep.")

    def expression(self, least: int = Precedence.OR) -> Formula:
        """Precedence climbing: take operators that bind at least as tightly as `least`."""
        self.nesting += 1
        self.limit(self.nesting)
        left = self.operand(least)
        compared = False
        while least <= (rank := self.infix_precedence()):
            if rank == Precedence.COMPARISON and compared:
                self.fail("'and' between two comparisons")
            compared = rank == Precedence.COMPARISON
            left = self.infix(left, rank)
            self.limit(left.depth)
        self.nesting -= 1
        return left

    def infix_precedence(self) -> int:
        """How tightly the next token binds, or 0 if it is no infix operator."""
        operator = OPERATORS.get("==" if self.next.text == "in" else self.next.text)
        infix = operator and operator.arity == 2 and operator.precedence != ATOM
        return operator.precedence if operator and infix else 0

    def infix(self, left: Formula, rank: int) -> Formula:
        if self.next.text == "in" and left.op != "column":
            self.fail("a comparison (only a column can stand before 'in')")
        op = self.stack.pop().text
        if op == "in":
            self.expect("(")
            categories = [self.category()]
            while self.accept(","):
                categories.append(self.category())
            self.expect(")")
            return among(left.name, *categories)
        if op in ("==", "!=") and left.op == "column" and self.next.kind == "category":
            test = among(left.name, self.category())
            return test if op == "==" else apply("not", test)
        return apply(op, left, self.expression(SIGN if rank == POWER else rank + 1))

    def operand(self, least: int) -> Formula:
        if self.accept("-"):
            return apply("neg", self.expression(SIGN))
        if least <= Precedence.NOT and self.accept("not"):
            return apply("not", self.expression(Precedence.NOT))
        if self.accept("("):
            inner = self.expression()
            self.expect(")")
            return inner
        if self.next.kind == "number":
            if math.isinf(float(self.next.text)):
                self.fail("a smaller number")
            return number(float(self.stack.pop().text))
        if self.next.kind == "word" and self.stack[-2].text == "(":
            return self.call()
        return column(self.name("a number, a column or '('"))

    def call(self) -> Formula:
        op = self.next.text
        if op != "missing" and (op not in OPERATORS or OPERATORS[op].precedence != ATOM):
            self.fail("a known function")
        del self.stack[-2:]
        if op == "missing":
            result = Formula("missing", name=self.name("a column"))
        else:
            arity = OPERATORS[op].arity
            args = [self.expression()]
            while len(args) < (arity or 2) or (arity is None and self.next.text == ","):
                self.expect(",")
                args.append(self.expression())
            result = apply(op, *args)
        self.expect(")")
        return result

    def name(self, expected: str) -> str:
        kind, text, _ = self.next
        if kind != "name" and not (kind == "word" and text.isidentifier() and text not in KEYWORDS):
            self.fail(expected)
        return self.stack.pop().unquoted

    def category(self) -> str:
        if self.next.kind != "category":
            self.fail("a category in double quotes")
        return self.stack.pop().unquoted
