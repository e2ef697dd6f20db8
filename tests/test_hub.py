"""Revisions and failed downloads, against a hub on this computer."""

import errno
import json
import os
import re
import shutil
import ssl
import sys
from pathlib import Path

import huggingface_hub
import pytest
from helpers import ROOT, write
from huggingface_hub import constants, file_download, hf_api

from backends import registry
from backends.errors import BackendError
from backends.hub import fetch, local_folder
from backends.interface import ModelChoice
from backends.manifest import Manifest, read_manifest
from backends.revisions import PINNED

BASE = "FacebookAI/roberta-base"
OLD, NEW = "a" * 40, "b" * 40


@pytest.fixture(autouse=True)
def client(hub, monkeypatch, tmp_path):
    """The client has read its settings already."""
    template = hub.url + "/{repo_id}/resolve/{revision}/{filename}"
    monkeypatch.setattr(constants, "ENDPOINT", hub.url)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(hf_api.api, "endpoint", hub.url)
    huggingface_hub.close_session()
    yield
    huggingface_hub.close_session()


def commit_of(model):
    return (fetch(model, print) / "model.safetensors").read_text()


def refusal(model="a/model"):
    with pytest.raises(BackendError) as raised:
        fetch(model, print)
    return str(raised.value)


def record(recipe, base):
    return Manifest(recipe=recipe, base=base, research_data=False, data={}, epochs=1, seed=0)


def test_a_default_model_stays_at_its_commit_and_works_offline_after_main_has_moved(hub):
    assert commit_of(BASE) == PINNED[BASE]
    assert commit_of(f"{BASE}@main") == OLD
    hub.requests.clear()
    assert commit_of(BASE) == PINNED[BASE] and not hub.requests


def test_any_model_is_still_found_after_another_program_looked_at_a_newer_commit(hub):
    fetch("a/model", print)
    hub.main = NEW
    huggingface_hub.hf_hub_download("a/model", "config.json")
    hub.requests.clear()
    assert commit_of("a/model") == OLD and not hub.requests


def test_every_model_that_the_code_or_bundled_weights_name_is_pinned():
    owners = "|".join({name.partition("/")[0] for name in PINNED})
    for package in ("backends", "clozecraft", "training"):
        for path in (ROOT / package).rglob("*.py"):
            named = re.findall(rf'"((?:{owners})/[\w.-]+)"', path.read_text("utf-8"))
            assert set(named) <= set(PINNED), path
    for record in ROOT.glob("backends/*/*/clozecraft.json"):
        manifest = read_manifest(record.parent)
        assert manifest.revision == PINNED[manifest.base]


@pytest.mark.parametrize("recipe", ["cgr", "fit", "gaps", "scnn", "text2text"])
def test_a_trained_model_keeps_the_commit_that_it_was_trained_on(hub, recipe):
    fetch("a/model", print)
    (folder := Path("mine")).mkdir()
    record(recipe, "a/model").save(folder)
    assert json.loads((folder / "clozecraft.json").read_bytes())["revision"] == OLD
    if recipe == "text2text":
        write(folder / "adapter_config.json", '{"base_model_name_or_path": "a/model"}')
        write(folder / "prompt.json", "{}")
    hub.main = NEW
    shutil.rmtree("cache")
    backend = registry.backend_class(recipe)(ModelChoice("mine"), print)
    assert commit_of(backend.hub_models()[-1]) == OLD


def test_a_record_without_a_revision_still_loads():
    for base, commit in ((BASE, PINNED[BASE]), ("a/model", OLD)):
        write("clozecraft.json", record("cgr", base).model_dump_json(exclude={"revision"}))
        assert commit_of(read_manifest(Path()).exact_base) == commit


def test_a_folder_has_no_revision_whatever_its_name():
    (folder := Path("me@school").resolve()).mkdir()
    record("cgr", str(folder)).save(Path())
    assert fetch(read_manifest(Path()).exact_base, print) == folder


@pytest.mark.parametrize(
    ("status", "headers", "cause"),
    [
        (401, {"X-Error-Code": "GatedRepo"}, "is gated"),
        (403, {"X-Error-Code": "GatedRepo"}, "is gated"),
        (404, {"X-Error-Code": "RepoNotFound"}, "Check its spelling"),
        (404, {"X-Error-Code": "RevisionNotFound"}, "does not have the revision"),
        (401, {"X-Error-Message": "Invalid credentials in Authorization header"}, "your token"),
        (429, {}, "too many requests"),
        (503, {}, "out of order"),
        (403, {}, "filter or sign-in page"),
        (200, {}, "filter or sign-in page"),
    ],
)
def test_a_refusal_is_named(hub, status, headers, cause):
    hub.refusal = status, headers
    assert cause in refusal(BASE)


def test_offline_mode_is_named(hub, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert "HF_HUB_OFFLINE" in refusal() and not hub.requests


@pytest.mark.parametrize(("scheme", "cause"), [("socks5", "SOCKS"), ("http", "the proxy 127.0")])
def test_a_proxy_is_named_without_its_password(hub, monkeypatch, scheme, cause):
    monkeypatch.setitem(sys.modules, "socksio", None)
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://ann:secret@127.0.0.1:{hub.server_port}")
    hub.refusal = 407, {}
    assert cause in (message := refusal()) and "secret" not in message


def test_an_untrusted_certificate_is_named(monkeypatch):
    def distrust(*arguments, **options):
        raise ssl.SSLCertVerificationError(1, "self-signed certificate in certificate chain")

    monkeypatch.setattr("socket.create_connection", distrust)
    assert "SSL_CERT_FILE" in refusal()


def test_a_full_disk_is_named(monkeypatch):
    def fail(*arguments, **options):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(file_download, "http_get", fail)
    assert "is full" in refusal()


def test_an_unknown_failure_is_quoted_and_not_blamed_on_the_connection(monkeypatch):
    monkeypatch.setattr(file_download, "http_get", lambda *arguments, **options: 1 / 0)
    assert "division by zero" in refusal()


def test_a_cache_that_cannot_be_written_is_named():
    write("cache", "a file in the folder's place")
    assert "cannot be written" in refusal()


def test_a_download_that_was_cut_short_is_not_taken_for_the_model(hub, monkeypatch):
    def unplugged(*arguments, **options):
        raise OSError(errno.ENETUNREACH, "Network is unreachable")

    huggingface_hub.hf_hub_download("a/model", "config.json")
    huggingface_hub.hf_hub_download("a/model", "tokenizer.json")
    monkeypatch.setattr("socket.create_connection", unplugged)
    assert "internet connection" in refusal() and not local_folder("a/model")


def test_one_part_of_the_weights_is_not_taken_for_all(hub):
    hub.weights = "model-00001-of-00002.safetensors"
    assert refusal() and hub.sending_weights.is_set()


def test_pickled_weights_are_never_downloaded(hub):
    hub.weights = "pytorch_model.bin"
    assert "no safetensors" in refusal() and not hub.sending_weights.is_set()


def test_a_download_tells_the_hub_nothing_about_this_computer(hub):
    fetch("a/model", print)
    assert all("/a/model" in path and "torch" not in agent for path, agent in hub.requests)
