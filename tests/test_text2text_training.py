"""Really trains T5 and BART, shrunk to one thin layer and a hundred word pieces."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from helpers import cloze, run_app, write
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers
from transformers import (
    AutoModelForSeq2SeqLM,
    BartConfig,
    PreTrainedTokenizerFast,
    T5Config,
)

from backends.errors import ClozecraftError
from backends.interface import GeneratorBackend, ModelChoice
from backends.manifest import read_manifest
from backends.registry import open_backend
from backends.text2text.loading import load_checkpoint
from backends.text2text.network import Network
from backends.text2text.prompts import Prompt, Target
from backends.text2text.source import Source
from training import finetune, loop
from training.data.bank import read_bank
from training.recipes.text2text import hardware, pkl, recipe
from training.recipes.text2text.examples import main_examples, task_examples
from training.recipes.text2text.hardware import fit
from training.recipes.text2text.plan import Method, Order, Plan, Task
from training.schedule import Schedule

BANK = " ".join(f"Ship {n} [[left|sank|broke down|slept]] at dawn." for n in range(16))
WRONG = ["sank", "broke down", "slept"]
LOSS = recipe.loss
QUICK = ["--data", "bank.txt", "--batch", 7, "--learning-rate", 0.02]


def make_tiny(kind, folder):
    pieces = Tokenizer(models.BPE())
    pieces.pre_tokenizer, pieces.decoder = pre_tokenizers.ByteLevel(), decoders.ByteLevel()
    special = ["<pad>", "</s>", "<s>", "<mask>", "<extra_id_0>", "<extra_id_1>"]
    text = [BANK.replace("|", " ").replace("[[", ""), "distractors: answer: a; a | (1) came went _"]
    pieces.train_from_iterator(
        text, trainers.BpeTrainer(special_tokens=special, show_progress=False)
    )
    names = {"pad_token": "<pad>", "eos_token": "</s>", "bos_token": "<s>"}
    PreTrainedTokenizerFast(tokenizer_object=pieces, **names).save_pretrained(folder)
    shared = {"vocab_size": pieces.get_vocab_size(), "d_model": 64, "decoder_start_token_id": 0}
    if kind == "t5":
        config = T5Config(**shared, d_ff=64, d_kv=16, num_heads=4, num_layers=1)
    else:
        sizes = {"layers": 1, "ffn_dim": 64, "attention_heads": 4}
        halves = {f"{h}_{k}": v for h in ("encoder", "decoder") for k, v in sizes.items()}
        config = BartConfig(**shared, **halves, pad_token_id=0, eos_token_id=1, bos_token_id=2)
    torch.manual_seed(0)
    AutoModelForSeq2SeqLM.from_config(config).save_pretrained(folder)


@pytest.fixture(autouse=True)
def tiny(isolated):
    write("bank.txt", BANK)
    for kind in ("t5", "bart"):
        make_tiny(kind, kind)


def train(*flags, base="t5", out="model"):
    return run_app(finetune.app, "text2text", *QUICK, "--base", base, "-o", out, *flags).stderr


def losses(log):
    return [float(loss) for loss in re.findall(r"held-out loss ([\d.]+\d)", log)]


def best_three(model, passage="Ship 3 [[left]] at dawn."):
    backend = open_backend("text2text", GeneratorBackend, ModelChoice(str(model)), print)
    return [word.text for word in backend.generator().generate(cloze(passage), 3)[-1]]


def examples(**settings):
    network = Network(*load_checkpoint(Path("t5")))
    prompt = Prompt(target=settings.pop("target", Target.ROW))
    plan = Plan("t5", Method.FULL, prompt, Schedule(1, 1, 1), **settings)
    return network, plan, main_examples(network.vocabulary, plan, read_bank(Path("bank.txt")), [[]])


@pytest.mark.parametrize(
    ("base", "method"), [("t5", "lora"), ("t5", "qlora"), ("t5", "full"), ("bart", "full")]
)
def test_each_method_lowers_the_loss_and_loads_back(base, method, cli):
    log = train("--method", method, "--epochs", 20, base=base)
    assert min(losses(log)) < 0.8 * losses(log)[0]
    assert "Before" in log
    assert sorted(best_three("model")) == sorted(WRONG)
    assert Path("model/adapter_model.safetensors").exists() == (method != "full")
    assert re.search(r"text2text +open", cli("models").out.partition("Your models")[2])


def test_the_folder_decides_how_the_model_is_asked():
    train("--method", "full", "--epochs", 25, "--target", "row", "--order", "alphabetical")
    assert best_three("model") == sorted(WRONG)
    train("--epochs", 1, "--context", "three", base="model", out="further")
    recorded = json.loads(Path("further/prompt.json").read_text())
    assert (recorded["target"], recorded["context"]) == ("row", "three")
    assert json.loads(Path("further/clozecraft.json").read_text())["data"]["own train"] == 28


@pytest.mark.parametrize("target", ["row", "single"])
def test_a_passage_is_answered_gap_by_gap(target):
    write("bank.txt", "Ship [[left|sank|slept]] at [[dawn|came|went]].")
    more = [
        write(f"{n}.txt", f"Ship {n} [[left|sank|slept]] at [[dawn|came|went]].") for n in range(20)
    ]
    flags = [flag for path in more for flag in ("--data", path)]
    train(
        *flags,
        "--method",
        "full",
        "--context",
        "passage",
        "--target",
        target,
        "--epochs",
        30,
        "--learning-rate",
        0.005,
    )
    assert set(best_three("model", "Ship 3 [[left]] at [[dawn]].")[:2]) == {"came", "went"}


def test_a_preset_gives_the_papers_settings_and_augmentation_passes_on_its_terms():
    flags = ["--preset", "paper-t5-mcq", "--base", "t5", "--epochs", 1, "--method", "full", "-k", 2]
    command = [finetune.app, "text2text", "--data", "bank.txt", *flags]
    run_app(*command, "-o", "free")
    assert not read_manifest(Path("free")).research_data
    run_app(*command, "--research-data", "-o", "model")
    manifest = read_manifest(Path("model"))
    assert (manifest.settings["batch"], manifest.settings["learning_rate"]) == (32, 1e-4)
    assert manifest.research_data
    model = open_backend("text2text", GeneratorBackend, ModelChoice("model"), print).load()
    (question,) = model.questions(cloze("We [[left]]."))
    assert re.search(r"answer: left candidates: \w+, \w+$", question.source)
    with pytest.raises(ClozecraftError, match="--no-research-data forbids"):
        train("--no-research-data", base="model", out="further")


def test_orders_and_task_mixes():
    network, plan, main = examples(order=Order.LENGTH, tasks=(Task.DF, Task.CTA))
    text = network.vocabulary.texts
    assert text([main[0].outputs[0].pieces]) == ["sank; slept; broke down"]
    extra = task_examples(network.vocabulary, plan, main)
    answers = text([example.outputs[0].pieces for example in extra])
    assert len(extra) == len(main)
    assert set(answers[::2]) <= set(WRONG)
    assert set(answers[1::2]) == {"left"}
    assert f"Ship 0 {answers[0]} at dawn" in text([extra[0].source])[0]


@pytest.mark.parametrize("target", list(Target))
@pytest.mark.parametrize("judge", ["t5", "bart"])
def test_the_pkl_term_alone_moves_the_weights_and_lowers_the_divergence(target, judge):
    network, _, main = examples(target=target)
    likelihoods = pkl.Likelihoods(*load_checkpoint(Path(judge)))
    (pool,) = pkl.pools(network, likelihoods, target, main[:1])
    start = [weight.clone() for weight in network.model.parameters()]
    optimiser = torch.optim.AdamW(network.model.parameters(), 1e-3, weight_decay=0)
    history = []
    for _ in range(40):
        term = pkl.divergence(pool, network.log_probabilities([main[0].source], pool.outputs))
        optimiser.zero_grad()
        term.backward()
        optimiser.step()
        history.append(term.item())
    assert -1e-6 < history[-1] < 0.8 * history[0]
    assert not all(map(torch.equal, start, network.model.parameters()))


def test_the_pkl_stage_follows_the_first():
    log = train("--epochs", 2, "--df", "--cta", "--pkl", "--pkl-model", "bart")
    assert len(losses(log.partition("second stage")[2])) == 1
    assert len(best_three("model")) == 3


def fail_on_step(monkeypatch, step, failure):
    real, calls = recipe.loss, []

    def loss(*arguments, **named):
        calls.extend([1] * torch.is_grad_enabled())
        return real(*arguments, **named) * (failure() if len(calls) >= step else 1)

    monkeypatch.setattr(recipe, "loss", loss)


def test_a_killed_run_resumes_to_the_same_weights(monkeypatch):
    train("--epochs", 4, out="whole")
    fail_on_step(monkeypatch, 6, lambda: sys.exit(137))
    train("--epochs", 4)
    assert not Path("model").exists()
    monkeypatch.setattr(recipe, "loss", LOSS)
    assert "Going on from checkpoint-4" in train("--epochs", 4)
    weights = (Path(name, "adapter_model.safetensors").read_bytes() for name in ("whole", "model"))
    assert len(set(weights)) == 1


@pytest.mark.parametrize(
    ("failure", "advice"),
    [(lambda: float("nan"), "--learning-rate"), (lambda: torch.empty(2**50), "not enough memory")],
)
def test_a_failure_stops_with_advice_and_a_usable_checkpoint(monkeypatch, failure, advice):
    fail_on_step(monkeypatch, 4, failure)
    with pytest.raises(ClozecraftError, match=advice) as stopped:
        train("--epochs", 4)
    assert len(best_three(str(stopped.value).rpartition(": ")[2])) == 3


@pytest.mark.parametrize(("base", "method"), [("t5", "qlora"), ("t5", "full"), ("bart", "lora")])
def test_checkpointing_gives_the_same_gradients_and_keeps_less(base, method):
    network = Network(*recipe.trainable(Source(base), Path(base), Method(method)))
    plan = Plan(base, Method(method), Prompt(), Schedule(1, 1, 1))
    batch = main_examples(network.vocabulary, plan, read_bank(Path("bank.txt")), [[]])[8:12]
    gradients, kept = [], []
    for _ in ("plain", "recomputed"):
        network.model.train().zero_grad()
        kept.append([])
        with torch.autograd.graph.saved_tensors_hooks(
            lambda saved: kept[-1].append(saved.nbytes) or saved, lambda saved: saved
        ):
            value = recipe.loss(network, network.model, batch)
        value.backward()
        gradients.append([w.grad for w in network.model.parameters() if w.requires_grad])
        network.recompute()
    torch.testing.assert_close(*gradients)
    assert sum(kept[1]) < sum(kept[0]) / 2


def test_a_batch_that_does_not_fit_is_taken_again_in_smaller_parts(monkeypatch):
    expected = losses(train("--epochs", 2, out="roomy"))

    def cramped(network, wrapped, batch):
        if len(batch) > 2:
            raise torch.OutOfMemoryError
        return LOSS(network, wrapped, batch)

    monkeypatch.setattr(recipe, "loss", cramped)
    log = train("--epochs", 2)
    assert "Memory is short" in log
    assert losses(log) == pytest.approx(expected, abs=0.01)


def test_with_little_free_memory_both_stages_start_small(monkeypatch):
    monkeypatch.setattr(loop, "free_bytes", lambda device: 0)
    log = train("--epochs", 1, "--pkl", "--pkl-model", "bart")
    assert log.count("Memory is short") == len(losses(log)) == 2


def test_a_card_that_torch_was_built_without_gets_the_command(monkeypatch):
    monkeypatch.setattr(hardware, "best_device", lambda: torch.device("cpu"))
    monkeypatch.setattr(hardware.shutil, "which", lambda name: name)
    monkeypatch.setattr(torch.version, "cuda", None)
    assert "pip install" in hardware.unused_card()


def test_training_stops_early_when_validation_stalls():
    log = train("--epochs", 50, "--learning-rate", 1e-30)
    assert "stopped falling" in log
    assert len(losses(log)) == 5


def test_two_processes_train_one_model():
    launch = ["-m", "accelerate.commands.launch", "--multi_gpu", "--num_processes", "2"]
    flags = [*QUICK, "--base", "t5", "--method", "full", "--epochs", 20, "-o", "model"]
    command = [*launch, "--main_process_port", 0, "-m", "training.finetune", "text2text", *flags]
    cpu_only = os.environ | {"CUDA_VISIBLE_DEVICES": "", "OMP_NUM_THREADS": "1"}
    done = subprocess.run(
        [sys.executable, *map(str, command)], capture_output=True, encoding="utf-8", env=cpu_only
    )
    assert done.returncode == 0, done.stderr
    assert done.stderr.count("Saved the model") == 1
    # 14 examples, 4 to a step in each of two processes. One process alone would need 80 steps.
    assert " of 40:" in done.stderr
    assert sorted(best_three("model")) == sorted(WRONG)


@pytest.mark.parametrize(
    ("device", "gigabytes", "method"),
    [("cuda", 23.7, "full"), ("cuda", 11.8, "lora"), ("cuda", 5.8, "qlora"), ("cpu", 0, "lora")],
)
def test_the_method_suits_the_hardware(device, gigabytes, method):
    assert fit(device, gigabytes).method == method
