"""The entry point of the S-CNN-BiLSTM ranker."""

from pathlib import Path

from backends.interface import Progress, Ranker, RankerBackend
from backends.manifest import TrainedFolder
from backends.scnn import design
from backends.scnn.design import Design
from backends.weights import loading

BUNDLED = Path(__file__).with_name("weights")


class ScnnBackend(TrainedFolder, RankerBackend):
    summary = "S-CNN-BiLSTM: scores any word against stem, key and passage"
    recipe, bundled = "scnn", BUNDLED

    def ranker(self) -> Ranker:
        self.check_terms("ranker 'scnn'")
        self.report(Progress("Loading the ranker"))
        from safetensors.torch import load_file

        from backends.scnn.model import TrainedRanker, new_network

        with loading(self.folder):
            chosen = Design.model_validate_json((self.folder / design.FILE).read_bytes())
        network = new_network(chosen, self.report)
        with loading(path := self.folder / "ranker.safetensors"):
            network.load_state_dict(load_file(path))
        return TrainedRanker(chosen, network)
