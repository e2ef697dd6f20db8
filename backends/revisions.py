"""Which commit of a hub model a name means. `NAME@REVISION` asks for a particular one."""

from pathlib import Path

PINNED = {
    "FacebookAI/roberta-base": "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    "FacebookAI/roberta-large": "722cf37b1afa9454edce342e7895e588b6ff1d59",
    "facebook/bart-base": "aadd2ab0ae0c8268c7c9693540e9904811f36177",
    "google-bert/bert-base-uncased": "86b5e0934494bd15c9632b12f734a8a67f723594",
    "google-t5/t5-base": "a9723ea7f1b39c1eae772870f3b547bf6ef7e6c1",
    "google-t5/t5-small": "df1b051c49625cf57a3d0d8d3863ed4d13564fe4",
    "google/bert_uncased_L-2_H-128_A-2": "30b0a37ccaaa32f332884b96992754e246e48c5f",
    "google/flan-t5-base": "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
}
"""Every model that is loaded without the user's naming it. Weights that were trained on top of one
give nonsense with any other commit."""


def split_revision(model: str) -> tuple[str, str | None]:
    """The name and the revision, which is None for a path and for a name that is not pinned."""
    if Path(model).is_absolute() or Path(model).exists():
        return model, None
    name, _, revision = model.partition("@")
    return name, revision or PINNED.get(name)


def at_revision(name: str, revision: str | None) -> str:
    """The shortest name for that revision."""
    return name if revision in (None, PINNED.get(name)) else f"{name}@{revision}"
