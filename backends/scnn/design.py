"""The settings that make a ranker the paper's full model, or one of its baselines."""

from typing import Literal

from pydantic import BaseModel, Field

FILE = "design.json"
Architecture = Literal["full", "cnn-bilstm", "cnn", "bilstm", "bert", "distance"]
Pooling = Literal["attention", "last"]


class Design(BaseModel, frozen=True):
    architecture: Architecture = "full"
    pooling: Pooling = "attention"
    """How a BiLSTM's states become one vector. A CNN alone takes their maximum."""
    embeddings: str = "FacebookAI/roberta-base"
    """A GloVe or fastText file, or a transformer encoder. For `bert`, the model to fine-tune."""
    contextual: bool = False
    """An encoder gives its last layer's states, and not the embeddings of its word pieces."""
    hidden: int = Field(default=128, ge=2, le=4096, multiple_of=2)
    dropout: float = Field(default=0.1, ge=0, lt=1)
    support: bool = True
    """False if the training data had no supporting text, so that the channel learned nothing."""
