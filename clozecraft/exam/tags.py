"""Tags, which belong to a passage or to the whole exam. As in Moodle, case does not count."""

from collections.abc import Container, Iterable
from dataclasses import replace

from backends.language.spelling import fold
from clozecraft.exam.model import Exam
from clozecraft.text import one_line


def distinct_tags(typed: Iterable[str]) -> tuple[str, ...]:
    tags: dict[str, str] = {}
    for tag in filter(None, map(one_line, typed)):
        tags.setdefault(fold(tag), tag)
    return tuple(tags.values())


def with_shared_tags(exam: Exam) -> Exam:
    """Move the tags that every passage has to the exam."""
    first = exam.passages[0].tags if exam.passages else ()
    if not (shared := [tag for tag in first if all(tag in p.tags for p in exam.passages)]):
        return exam
    passages = (replace(p, tags=tuple(t for t in p.tags if t not in shared)) for p in exam.passages)
    return replace(exam, tags=distinct_tags([*exam.tags, *shared]), passages=tuple(passages))


def retag(exam: Exam, indexes: Container[int], add: Iterable[str], remove: Iterable[str]) -> Exam:
    """Change the tags of these passages. The others keep an exam's tag that these lose."""
    added, gone = distinct_tags(add), {fold(tag) for tag in remove}
    handed_down = [tag for tag in exam.tags if fold(tag) in gone]
    passages = []
    for index, passage in enumerate(exam.passages):
        tags = passage.tags
        if index in indexes:
            tags = distinct_tags([*(tag for tag in tags if fold(tag) not in gone), *added])
        elif handed_down:
            tags = distinct_tags([*handed_down, *tags])
        passages.append(passage if tags == passage.tags else replace(passage, tags=tags))
    kept = tuple(tag for tag in exam.tags if tag not in handed_down)
    return replace(exam, tags=kept, passages=tuple(passages))
