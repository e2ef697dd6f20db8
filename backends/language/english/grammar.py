"""Options that test grammar: other forms of the key, or other words of its closed class."""

from backends.language.english.words import inflected, readings, zipf

_CLASSES = [
    frozenset(words.split())
    for words in (
        "about at by for from in into of off on over through to under up with",
        "above across against along among around at behind below beside between from in into near "
        "on onto over past through towards under with within without",
        "after at before by during for from since until while",
        "although because despite if since so than that unless until when whether while",
        "and but nor or so yet",
        "although besides however instead moreover otherwise therefore",
        "how that what when where which who whom whose why",
        "can could may might must ought shall should will would",
        "aren't can't couldn't didn't doesn't don't hadn't hasn't haven't isn't mustn't needn't "
        "shouldn't wasn't weren't won't wouldn't",
        "am are be been being is was were",
        "had has have having is was",
        "did do does doing done has is",
        "a an any some the",
        "that these this those",
        "any each every few little many much some",
        "all both each either every neither none",
        "another other others",
        "enough so such too very",
        "as like so than",
        "few fewer least less more most",
        "already ever since still yet",
        "anybody anything everything nobody nothing somebody something",
        "i me mine my myself",
        "you your yours yourself",
        "he him himself his",
        "her hers herself she",
        "it it's its itself their",
        "our ours ourselves us we",
        "their theirs them themselves there they",
    )
]
CLOSED = frozenset().union(*_CLASSES)
AUXILIARIES = frozenset(
    "am are be been being is was were had has have having did do does doing done".split()
)
LINKERS = frozenset(
    "although besides consequently despite however instead moreover nevertheless nor otherwise "
    "since therefore though unless unlike until whenever whereas wherever whether while without "
    "yet".split()
)
BEFORE_ING = frozenset(
    "admit avoid consider deny enjoy finish imagine involve keep mind miss practice practise "
    "recommend risk suggest worth".split()
)
BEFORE_TO = frozenset(
    "afford agree appear arrange attempt choose decide expect fail hope learn manage offer plan "
    "pretend promise refuse seem tend threaten want".split()
)
FORMS = {"V": ("VB", "VBZ", "VBD", "VBG", "VBN"), "J": ("JJ", "JJR", "JJS"), "N": ("NN", "NNS")}


def grammar_options(key: str, is_noun: bool = False) -> dict[str, float]:
    """Return the options for a folded key, each with its worth from 0 to 1."""
    if key in CLOSED:
        return {word: 1 for words in _CLASSES if key in words for word in sorted(words - {key})}
    verb, _, rest = key.partition(" ")
    if verb == "to" and (rest, "VB") in readings(rest):
        ing = inflected(rest, "VBG") or rest
        plain = {form: worth / 2 for form, worth in grammar_options(rest).items() if worth == 1}
        return plain | dict.fromkeys((rest, ing, f"to {ing}", f"for {ing}"), 1)
    options: dict[str, float] = {}
    for lemma, tag in sorted(readings(key)):
        if is_noun and tag[0] != "N":
            continue
        lemma = lemma.partition(" ")[0]
        if tag[0] == "V":
            # For a verb with few forms. A phrase among single words would stand out a little.
            for form in (
                f"to {lemma}",
                f"is {inflected(lemma, 'VBG')}",
                f"has {inflected(lemma, 'VBN')}",
            ):
                options[f"{form} {rest}".strip()] = 0.05
        if rest and tag[0] != "V":
            continue
        if tag[0] == "R" and lemma.endswith("ly"):
            lemma, tag = _adjective(lemma), "JJ"
        forms = [inflected(lemma, other) for other in FORMS.get(tag[0], ())]
        if tag[0] == "J":
            stem = lemma[:-1] + "i" if lemma.endswith("y") else lemma
            forms += [stem + "ly", stem + "ness", lemma[:-1] + "y" * lemma.endswith("le") or None]
        least = 1 if tag[0] == "V" else 2.5
        known = (form for form in forms if form and zipf(form) > least and readings(form))
        options |= {f"{form} {rest}".strip(): 1 for form in known}
    return {word: worth for word, worth in options.items() if word not in (key, verb)}


def _adjective(adverb: str) -> str:
    guesses = (adverb[:-2], adverb[:-3] + "y", adverb[:-1] + "e", adverb[:-4])
    return next((guess for guess in guesses if (guess, "JJ") in readings(guess)), adverb)
