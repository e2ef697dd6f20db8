"""Recognises a teacher's instruction at the top of a passage."""

import re
from itertools import islice

from backends.interface import Span

_LONGEST, _OPENING_LINES = 500, 3
_NAMED = r"(?:instructions?|directions|instrucciones|consignes?|anweisung|istruzioni|instruções) ?:"
_LEAD_IN = (
    r"(?:(?:for|in) (?:each )?(?:questions?|items?|gaps?)\b[^,.]{0,20},? |please |\w{1,2}[.)] )?"
)
# An order, and soon after it a word for what is on the sheet.
_ENGLISH = (
    r"(?:read|choose|complete|fill|circle|underline|select|write|use|put|decide|think of)\b.{0,80}?"
    r"\b(?:gaps?|blanks?|(?:the|each|following) (?:text|passage|sentences?)"
    r"|(?:correct|right|best|missing|suitable) (?:answer|word|option|form)s?)"
)
_OTHERS = (
    "(?:lee|lea|completa|elige|elija|rellena|lis|lisez|complète|complétez|choisis|choisissez"
    "|lies|lesen sie|ergänze|ergänzen sie|wähle|wählen sie|setze|fülle|leggi|scegli|leia|escolha"
    "|preencha|lees|kies|vul|przeczytaj|uzupełnij|wybierz|прочитай(?:те)?|выбери(?:те)?"
    r"|заполни(?:те)?|вставь(?:те)?|اقرأ|اختر|أكمل|املأ|קראו?|בחרו?|השלימו|השלם)\b.{0,60}?"
    r"\b(?:texto|huecos?|espacios|texte|trous|blancs|réponse|text|lücken?|testo|spazi|lacunas"
    r"|tekst|luki|текст|пропуски|النص|الفراغ\w*|הטקסט|הקטע|המשפטים)"
)
_INSTRUCTION = re.compile(rf"{_NAMED}|{_LEAD_IN}(?:{_ENGLISH}|{_OTHERS})\b", re.IGNORECASE)


def opening_instruction(text: str) -> int:
    """Return where the instruction on the first line ends, with its line breaks, or else 0."""
    line = re.match(r"([^\n]*)\n*", text)
    assert line
    return line.end() if len(line[1]) <= _LONGEST and _INSTRUCTION.match(line[1]) else 0


def instruction_lines(text: str) -> list[Span]:
    """Find instructions among the first lines, where one may follow a heading or a picture."""
    # The last line has nothing after it to be about.
    lines = [*islice(re.finditer(r"[^\n]+", text), _OPENING_LINES + 1)][:-1]
    return [Span(*line.span()) for line in lines if opening_instruction(line[0])]
