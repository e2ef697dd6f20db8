"""Says what each column of a table is for, by its header or by the user's word."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from backends.errors import ClozecraftError
from clozecraft.banks.answers import Holds
from clozecraft.banks.labels import place_of

Role = Literal["stem", "answer", "option", "distractor", "marks", "feedback", "type", "number"]
_USERS_ROLES = get_args(Role)[:6]
HINT = (
    "Say which column is which, as in `clozecraft import --column stem=HEADER "
    "--column answer=HEADER --column option=HEADER`"
)
_LABEL = r"(?:\d{1,2}|[a-h])"
_ANSWER = "(?:answer|respuesta|reponse|antwort|risposta|resposta|antwoord|odpowiedz)"
_OPTION = "(?:option|opt|choice|alternative|opcion|opzione|opcao|alternativa|choix|optie)"
_RIGHT = "(?:correct[aeo]?|right|richtige?|bonne|corretta|correta|juiste|poprawna)"
_WRONG = "(?:wrong|incorrect[aeo]?|falsche?|mauvaise)"
_NAMES: tuple[tuple[Role, str], ...] = (
    ("number", r"(?:question|item|q)?(?:#|no|nr|num|number)|sn|sno"),
    ("type", "(?:question)?type"),
    (
        "stem",
        "(?:question|stem|sentence|prompt)s?(?:text|stem)?"
        "|pregunta|frage|domanda|pergunta|vraag|pytanie|enunciado",
    ),
    (
        "answer",
        f"{_ANSWER}s?|ans|solution|losung|label|(?:{_ANSWER}|{_RIGHT})?(?:key|letter|index|idx)"
        f"|{_RIGHT}(?:{_ANSWER}|{_OPTION}|ans)?s?(?:index|number|letter)?|{_ANSWER}{_RIGHT}",
    ),
    (
        "distractor",
        f"(?:distra[ck]t(?:o|e|eu)r|{_WRONG}(?:{_ANSWER}|{_OPTION})?|{_ANSWER}{_WRONG})s?{_LABEL}?",
    ),
    ("option", f"(?:{_ANSWER})?{_OPTION}s?{_LABEL}?|{_ANSWER}{_LABEL}|[a-h1-8]"),
    ("marks", "marks?|points?"),
    ("feedback", "feedback|(?:answer)?explanation"),
)


@dataclass(frozen=True)
class Layout:
    """What the user says about a table."""

    columns: tuple[tuple[Role, str], ...] = ()
    answers: Holds | None = None

    @classmethod
    def of(cls, columns: Sequence[str], answers: Holds | None) -> "Layout":
        """Each of `columns` is ROLE=HEADER."""
        named = []
        for typed in columns:
            word, _, header = typed.partition("=")
            role = _usual_role(word)
            if role is None or role not in _USERS_ROLES or not header.strip():
                raise ClozecraftError(
                    f"--column takes ROLE=HEADER, not “{typed}”. "
                    f"The roles are {', '.join(_USERS_ROLES)}."
                )
            named.append((role, header))
        return cls(tuple(named), answers)

    def missing(self, header: Sequence[str]) -> list[str]:
        return [said for _, said in self.columns if not any(_means(said, n) for n in header)]

    def roles(self, header: Sequence[str]) -> list[Role | None]:
        """A role that the user gave to some columns is given to no other."""
        roles = _usual_roles(header)
        taken = {role for role, _ in self.columns}
        roles = [None if role in taken else role for role in roles]
        for role, said in self.columns:
            exact = [n for n, name in enumerate(header) if _plain(name) == _plain(said)]
            for at in exact or [n for n, name in enumerate(header) if _means(said, name)]:
                roles[at] = role
        return roles


def in_order(header: Sequence[str], columns: Sequence[int]) -> list[int]:
    """The option columns by their letters or numbers, if they all have one."""
    names = [_plain(header[at]) for at in columns]
    labels = [re.search("[a-h0-8]$", name) for name in names]
    places = [place_of(label[0]) for label in labels if label]
    if len(set(places)) < len(columns) or any(re.search(r"\d\d", name) for name in names):
        return list(columns)
    return [at for _, at in sorted(zip(places, columns, strict=True))]


def is_quiz_game(header: Sequence[str]) -> bool:
    """True of the sheets of Kahoot, Blooket and Quizizz, whose answers count from 1."""
    names = set(map(_plain, header))
    return bool(names & {"timelimit", "timeinseconds"} and names & {"answer1", "option1"})


def is_programs(header: Sequence[str]) -> bool:
    """True if the names are a programmer's, whose answers may count from 0."""
    return any(re.search(r"(?:index|idx|^label|\D0)$", _plain(name)) for name in header)


def _usual_roles(header: Sequence[str]) -> list[Role | None]:
    roles = [_usual_role(name) for name in header]
    answers = [at for at, role in enumerate(roles) if role == "answer"]
    plain = [at for at in answers if re.fullmatch(f"{_ANSWER}s?", _plain(header[at]))]
    # Beside "Correct", "Answers" are the options.
    if len(plain) < len(answers) and not {"option", "distractor"} & set(roles):
        return ["option" if at in plain else role for at, role in enumerate(roles)]
    # Of several, the one that says most is believed.
    key = max(answers, key=lambda at: at not in plain and header[at] != "label", default=None)
    alike = [at for at in answers if key is not None and (at in plain) == (key in plain)]
    return [None if at in answers and at not in alike else r for at, r in enumerate(roles)]


def _usual_role(name: str) -> Role | None:
    plain = _plain(name)
    return next((role for role, pattern in _NAMES if re.fullmatch(pattern, plain)), None)


def _means(said: str, name: str) -> bool:
    """ "Choice" also means "Choice 1" and "Choice B"."""
    return bool(re.fullmatch(f"{re.escape(_plain(said))}{_LABEL}?", _plain(name)))


def _plain(name: str) -> str:
    """Without case, accents, spaces, or a remark such as "(optional)" or "- max 75 characters"."""
    name = unicodedata.normalize("NFKD", name[:200].casefold())
    name = re.sub(r"\((?![a-h1-8]\))[^()]*\)| [-–] .{3,}", "", name)
    return re.sub(r"[^\w#]|_", "", name)
