"""A chat model as generator, judge and writer of feedback. A request covers many gaps."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from backends.interface import Candidate, Cloze, Explainer, FitJudge, Generator
from backends.llm import prompts, replies
from backends.llm.chat import Chat, Schema

Words = Sequence[Sequence[str]]
"""For each gap."""
_RISKS = {"wrong": 0.03, "arguable": 0.35, "right": 0.9}
_BEST_SCORE, _DECAY = 0.3, 0.8
"""A chat model gives only an order. Its first word scores about as another generator's does."""
_VARIETY = 0.8
"""The temperature for options. With none, a small model fills its list with repeats."""
_WORDS_PER_GAP = 8
"""A request about options holds this many for each gap that it may cover."""


class LanguageModel(Generator, FitJudge, Explainer):
    def __init__(self, chat: Chat, candidates: int, gaps: int) -> None:
        self._chat, self._candidates, self._gaps = chat, candidates, gaps
        # A passage is asked about again for a deeper search, and after each edit of an option.
        self._options = lru_cache(maxsize=64)(self._ask_for_options)
        self._verdicts: Callable[[Cloze], dict[tuple[int, str], float]]
        self._verdicts = lru_cache(maxsize=64)(lambda cloze: {})

    def generate(self, cloze: Cloze, top: int) -> list[list[Candidate]]:
        return [
            [Candidate(word, _BEST_SCORE * _DECAY**rank) for rank, word in enumerate(words[:top])]
            for words in self._options(cloze)
        ]

    def also_fits(self, cloze: Cloze, words: Words) -> list[list[float]]:
        known, schema = self._verdicts(cloze), {"type": "string", "enum": list(_RISKS)}
        new = [pair for pair in _pairs(words) if pair not in known]
        for pair, said in self._ask_about_each(prompts.JUDGE, cloze, new, schema):
            # A word that got no verdict must not pass for a safe one.
            if not isinstance(said, str) or (verdict := said.strip().lower()) not in _RISKS:
                raise self._chat.nonsense()
            known[pair] = _RISKS[verdict]
        return [[known[gap, word] for word in own] for gap, own in enumerate(words)]

    def explain(self, cloze: Cloze, words: Words) -> list[list[str]]:
        schema = {"type": "string", "maxLength": replies.LONGEST_FEEDBACK}
        # A line is several times as long as a verdict.
        said = self._ask_about_each(prompts.EXPLAIN, cloze, _pairs(words), schema, per_gap=3)
        lines = {pair: self._chat.server.without_key(replies.feedback_in(x)) for pair, x in said}
        if lines and not any(lines.values()):
            raise self._chat.nonsense()
        return [[lines[gap, word] for word in own] for gap, own in enumerate(words)]

    def _ask_for_options(self, cloze: Cloze) -> list[list[str]]:
        keys, lists = cloze.keys, []
        for first in range(0, len(keys), self._gaps):
            gaps = range(first, min(len(keys), first + self._gaps))
            labels = {gap: prompts.label(str(gap + 1), keys[gap]) for gap in gaps}
            form = {labels[gap]: self._list_schema(keys[gap]) for gap in gaps}
            question = prompts.question(cloze, ((gap, ()) for gap in gaps))
            question += f"\n\nWrite a list of {self._candidates} wrong options for each gap."
            said = self._chat.fill(prompts.GENERATE, question, form, _VARIETY)
            if not any(isinstance(said.get(label), list) for label in form):
                raise self._chat.nonsense()
            lists += [replies.options_in(said.get(labels[gap]), keys[gap]) for gap in gaps]
        hidden = self._chat.server.without_key
        return [[word for word in own if hidden(word) == word] for own in lists]

    def _list_schema(self, key: str) -> Schema:
        word = {"type": "string", "maxLength": replies.longest_option(key)}
        size = self._candidates
        return {"type": "array", "items": word, "minItems": size, "maxItems": size}

    def _ask_about_each(
        self,
        instruction: str,
        cloze: Cloze,
        pairs: Sequence[tuple[int, str]],
        schema: Schema,
        per_gap: int = _WORDS_PER_GAP,
    ) -> Iterator[tuple[tuple[int, str], object]]:
        """Yield each gap and word with what the model said of it, or None."""
        size = self._gaps * per_gap
        for first in range(0, len(pairs), size):
            options: dict[int, list[str]] = {}
            labels = {}
            for gap, word in pairs[first : first + size]:
                options.setdefault(gap, []).append(word)
                labels[gap, word] = prompts.label(f"{gap + 1}.{len(options[gap])}", word)
            form = dict.fromkeys(labels.values(), schema)
            said = self._chat.fill(instruction, prompts.question(cloze, options.items()), form)
            yield from ((pair, said.get(label)) for pair, label in labels.items())


def _pairs(words: Words) -> list[tuple[int, str]]:
    return [(gap, word) for gap, own in enumerate(words) for word in dict.fromkeys(own)]
