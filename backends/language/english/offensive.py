"""Words that are never offered as options. A teacher may still type them."""

import re

from backends.language.spelling import fold

# Whole words only, so that "assess" and "cocktail" pass. Plain terms of biology are not here.
_STEMS = (
    "arse arsehole ass asshole bastard bitch blowjob bollock boner boob bugger chink cock coon "
    "crap cum cunt dago damn dick dickhead dildo douche dyke fag faggot goddamn gook handjob "
    "honky hooker horny jackass jizz kike milf negro nigga nigger orgy paki pervert piss porn "
    "porno pussy rape rapist retard sexy shag skank slut spastic spic tit titty tranny turd twat "
    "wank wanker wetback whore wog wop"
).split()
_ANYWHERE = re.compile(
    r"fuck|shit|\b(?:(?:jack|jerk|suck|toss|beat)\w* off|(?:knock|screw|feel|felt)\w* up)\b"
)
_INNOCENT = {"cocked", "cocking", "cocky", "spiced", "spices", "spicing", "spicy"}


def _forms(stem: str) -> set[str]:
    bases = {stem, stem.removesuffix("e"), stem + stem[-1]} if stem != "ass" else {stem}
    endings = {base + ending for base in bases for ending in ("ed", "ing", "y")}
    return {stem, stem + "s", re.sub("y$", "i", stem.removesuffix("e")) + "es", *endings}


_BLOCKED = {form for stem in _STEMS for form in _forms(stem)} - _INNOCENT


def is_offensive(text: str) -> bool:
    text = fold(text)
    return bool(_ANYWHERE.search(text)) or not _BLOCKED.isdisjoint(re.split(r"\W", text))
