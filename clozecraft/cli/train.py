"""`clozecraft train`: hands over to `python -m training.finetune`."""

import subprocess
import sys

import typer

from backends.errors import ClozecraftError

PASS_EVERYTHING_ON = {
    "allow_extra_args": True,
    "ignore_unknown_options": True,
    "help_option_names": [],
}


def train(context: typer.Context) -> None:
    """Train a model on your own questions or on published ones."""
    # With -P, a folder called `training` in the current one cannot stand in for ours.
    command = [sys.executable, "-P", "-m", "training.finetune", *(context.args or ["--help"])]
    with subprocess.Popen(command) as child:
        try:
            child.wait()
        except KeyboardInterrupt:
            child.terminate()
            raise
    # A signal gives a negative status, and a crash on Windows a huge one.
    if not 0 <= child.returncode < 256:
        raise ClozecraftError(
            "Training was killed, perhaps for lack of memory. Repeat the command to go on from "
            "its last checkpoint, or try a smaller --batch."
        )
    raise typer.Exit(child.returncode)
