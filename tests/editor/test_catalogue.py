from dataclasses import replace

from helpers import exam_of
from hypothesis import given
from hypothesis import strategies as st

from clozecraft.editor.catalogue import Catalogue

EXAM = exam_of("A [[b]] c.", "No gap.", "D [[e]] and [[f]].", "G [[h]].", "I [[j]] or [[k]].")


@given(st.lists(st.lists(st.sampled_from(range(5)), unique=True), max_size=5))
def test_it_follows_passages_that_come_go_and_move(states):
    catalogue = Catalogue()
    for state in states:
        known = set(catalogue.entries)
        exam = replace(EXAM, passages=tuple(EXAM.passages[at] for at in state))
        changes = catalogue.update(exam)
        places = [(gap.id, at) for at, one in enumerate(exam.passages) for gap in one.gaps]
        ids = [gap_id for gap_id, _ in places]
        assert [*catalogue.passage_indexes.items()] == places
        assert [(key, e.gap.id) for key, e in catalogue.entries.items()] == [(n, n) for n in ids]
        assert catalogue.numbers == {gap_id: n for n, gap_id in enumerate(ids, start=1)}
        assert {new.gap.id for _, new in changes} == set(ids) - known
