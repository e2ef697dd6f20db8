"""Fine-tunes a transformer with the library's Trainer: validation, early stopping and resuming."""

import gc
import math
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from rich import progress
from safetensors.torch import load_file
from torch import Tensor
from transformers import (
    EarlyStoppingCallback,
    PrinterCallback,
    Trainer,
    TrainerCallback,
    TrainerState,
    TrainingArguments,
)

from backends.errors import ClozecraftError
from backends.text2text.loading import best_device, has_bfloat16
from training.checkpoint import save_whole
from training.display import console
from training.memory import Room, free_bytes, ran_out
from training.processes import is_main_process, process_count
from training.schedule import NOT_FINITE, PATIENCE, Schedule

_OUT_OF_MEMORY = (
    "There is not enough memory. Close other programs, or try a smaller --base, or for Text2Text "
    "--method qlora or a shorter --context."
)


@dataclass(frozen=True)
class Job:
    """Each example has its input's word pieces in `source`."""

    model: Any
    examples: Sequence[Any]
    held_out: Sequence[Any]
    loss: Callable[[Any, Sequence[Any]], Tensor]
    """Of some examples, given the model in training's wrappers."""
    save: Callable[[Path], None]
    """Writes a folder that the backend can load. Every checkpoint is one."""
    recompute: Callable[[], None]
    """Turns on gradient checkpointing."""


def fine_tune(job: Job, schedule: Schedule, checkpoints: Path) -> None:
    """Leaves the model as it was at its best validation."""
    finished = checkpoints / "finished.safetensors"
    if finished.exists():
        job.model.load_state_dict(load_file(finished), strict=False)
        return
    trainer = _Trainer(job, schedule, checkpoints)
    if last := _last_checkpoint(checkpoints):
        console.print(f"Going on from {last.name}.")
    with _Display() as display, _advice(checkpoints):
        trainer.add_callback(display)
        trainer.train(resume_from_checkpoint=str(last) if last else None)
    trainer.accelerator.wait_for_everyone()
    if is_main_process():
        trained = {n: p.detach().cpu() for n, p in job.model.named_parameters() if p.requires_grad}
        save_whole(trained, finished)


@contextmanager
def checkpoint_folder(path: Path) -> Iterator[Path]:
    """It is kept unless the whole run succeeds."""
    path.mkdir(parents=True, exist_ok=True)
    yield path
    if is_main_process():
        shutil.rmtree(path)


class _Arguments(TrainingArguments):
    @property
    def n_gpu(self) -> int:
        """Several GPUs take a process each. Within one process the Trainer would copy the model."""
        return min(1, super().n_gpu)


def cpu_has_bfloat16() -> bool:
    """Such a CPU trains three times as fast in it. An older torch cannot tell."""
    capabilities: dict[str, Any] = getattr(torch.cpu, "get_capabilities", dict)()
    return best_device().type == "cpu" and bool(capabilities.get("avx512_bf16"))


def _arguments(job: Job, schedule: Schedule, checkpoints: Path) -> TrainingArguments:
    per_process = math.ceil(schedule.batch / process_count())
    steps = math.ceil(len(job.examples) / schedule.batch)
    interval = min(steps, max(200, steps * schedule.epochs // 40))
    return _Arguments(
        output_dir=str(checkpoints),
        num_train_epochs=schedule.epochs,
        learning_rate=schedule.learning_rate,
        warmup_steps=steps * schedule.epochs // 25,
        weight_decay=0.01,
        seed=schedule.seed,
        per_device_train_batch_size=per_process,
        per_device_eval_batch_size=per_process,
        train_sampling_strategy="group_by_length",
        eval_strategy="steps",
        eval_steps=interval,
        save_steps=interval,
        save_total_limit=2,
        load_best_model_at_end=True,
        restore_callback_states_from_checkpoint=True,
        use_cpu=best_device().type == "cpu",
        bf16=has_bfloat16() or cpu_has_bfloat16(),
        ddp_find_unused_parameters=False,
        prediction_loss_only=True,
        remove_unused_columns=False,
        dataloader_pin_memory=False,
        logging_strategy="no",
        disable_tqdm=True,
        report_to="none",
    )


class _Trainer(Trainer):
    """Its data sets hold only the numbers of the examples, and their pieces to sort by.

    It cuts a batch into parts itself, so that steps and checkpoints do not depend on free memory.
    """

    def __init__(self, job: Job, schedule: Schedule, checkpoints: Path) -> None:
        self._job = job
        held_out = job.held_out[:: 1 + len(job.held_out) // max(400, len(job.examples) // 50)]
        self._examples = [*job.examples, *held_out]
        rows = [{"row": n, "input_ids": ex.source} for n, ex in enumerate(self._examples)]
        super().__init__(
            job.model,
            _arguments(job, schedule, checkpoints),
            data_collator=lambda batch: {"rows": torch.tensor([row["row"] for row in batch])},
            train_dataset=rows[: len(job.examples)],
            eval_dataset=rows[len(job.examples) :],
            callbacks=[EarlyStoppingCallback(PATIENCE)],
        )
        self.remove_callback(PrinterCallback)
        self._room = Room(job.model, free_bytes(self.args.device), job.recompute)
        if self._room.recomputes:
            self._tell_of_room()

    def training_step(self, model: Any, inputs: dict[str, Tensor], *_: Any) -> Tensor:
        return self._loss_with_retries(model.train(), inputs)

    @torch.no_grad()
    def prediction_step(self, model: Any, inputs: dict[str, Tensor], *_: Any, **__: Any) -> Any:
        return self._loss_with_retries(model, inputs), None, None

    def _loss_with_retries(self, model: Any, inputs: dict[str, Tensor]) -> Tensor:
        batch = [self._examples[row] for row in inputs["rows"].tolist()]
        mode = model.training
        while True:
            try:
                return self._loss_in_parts(model.train(mode), batch)
            except (MemoryError, RuntimeError) as error:
                # Other processes may be waiting for this one's gradients already.
                if not ran_out(error) or process_count() > 1 or not self._room.shrink(batch):
                    raise
            # Only here has the error let go of the failed pass's tensors.
            model.zero_grad()
            gc.collect()
            self._tell_of_room()

    def _loss_in_parts(self, model: Any, batch: Sequence[Any]) -> Tensor:
        """Return the mean loss. In training, its gradients are left in the model."""
        parts, total = list(self._room.parts(batch)), torch.zeros((), device=self.args.device)
        for part in parts:
            with nullcontext() if part is parts[-1] else self.accelerator.no_sync(model):
                loss = self._job.loss(model, part) * (len(part) / len(batch))
                # Validation comes before saving, so a broken model is never a checkpoint.
                if not loss.isfinite():
                    raise FloatingPointError
                if torch.is_grad_enabled():
                    self.accelerator.backward(loss)
            total += loss.detach()
        return total

    def _tell_of_room(self) -> None:
        console.print(
            f"Memory is short, so layers are computed twice, {self._room.pieces:,} word pieces at "
            "a time. That is slower, and learns as much."
        )

    def save_model(self, output_dir: str, **_: Any) -> None:
        if is_main_process():
            Path(output_dir).mkdir(exist_ok=True)
            self._job.save(Path(output_dir))


class _Display(TrainerCallback):
    def __enter__(self) -> "_Display":
        self._bar = progress.Progress(
            *progress.Progress.get_default_columns(), progress.MofNCompleteColumn(), console=console
        )
        self._task = self._bar.add_task("Training")
        self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._bar.stop()

    def on_step_end(self, _: Any, state: Any, control: Any, **__: Any) -> None:
        self._bar.update(self._task, completed=state.global_step, total=state.max_steps)
        if state.global_step == state.max_steps:
            control.should_evaluate = True

    def on_evaluate(self, _: Any, state: Any, control: Any, metrics: Any, **__: Any) -> None:
        early = control.should_training_stop and state.global_step < state.max_steps
        console.print(
            f"Step {state.global_step:,} of {state.max_steps:,}: "
            f"held-out loss {metrics['eval_loss']:.3f}"
            + (". It has stopped falling, so the best model so far is kept." if early else "")
        )


def _last_checkpoint(checkpoints: Path) -> Path | None:
    """The Trainer writes its state last, so one that has it is whole."""
    for path in sorted(checkpoints.glob("checkpoint-*"), key=lambda path: -int(path.name[11:])):
        try:
            TrainerState.load_from_json(path / "trainer_state.json")
        except (OSError, ValueError):
            continue
        return path
    return None


@contextmanager
def _advice(checkpoints: Path) -> Iterator[None]:
    try:
        yield
    except (FloatingPointError, MemoryError, RuntimeError) as error:
        if isinstance(error, RuntimeError) and not ran_out(error):
            raise
        advice = NOT_FINITE if isinstance(error, FloatingPointError) else _OUT_OF_MEMORY
        if last := _last_checkpoint(checkpoints):
            advice += f" The last good checkpoint works as --model or as --base: {last}"
        raise ClozecraftError(advice) from error
