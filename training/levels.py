"""Fits the weights by which a passage's level is estimated: `python -m training.levels`."""

import numpy as np

from backends.language.english.levels import LEVELS, features, passage_level
from training.data.labelled import CORPUS, read_splits


def main() -> None:
    train, valid = (
        {passage.cloze.text: LEVELS.index(passage.level) for passage in passages}
        for passages in read_splits(CORPUS).values()
    )
    weights, *_ = np.linalg.lstsq([features(text) for text in train], list(train.values()))
    print("Fitted weights:", weights.round(2).tolist())
    misses = np.array(
        [abs(LEVELS.index(one) - n) for text, n in valid.items() if (one := passage_level(text))]
    )
    print(
        f"The weights in use are exact for {np.mean(misses == 0):.0%} of {len(misses)} held-out "
        f"passages, and within one level for {np.mean(misses <= 1):.0%}."
    )


if __name__ == "__main__":
    main()
