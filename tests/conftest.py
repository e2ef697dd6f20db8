import os
import signal
from pathlib import Path

import pytest
from hypothesis import settings
from mock_hub import MockHub
from mock_llm import MockLlm
from platformdirs import user_cache_path

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100)
settings.load_profile("seeded")

# The downloaded and prepared models stay where they are;
# everything else that is the user's is isolated.
os.environ.setdefault(
    "HF_HOME", str(Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "huggingface")
)
os.environ.setdefault("CLOZECRAFT_CACHE", str(user_cache_path("clozecraft")))
USER_FOLDERS = [
    *("HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"),
    # platformdirs asks Windows itself, unless it is given these.
    *("WIN_PD_OVERRIDE_LOCAL_APPDATA", "WIN_PD_OVERRIDE_APPDATA"),
    *("USERPROFILE", "LOCALAPPDATA", "APPDATA", "CLOZECRAFT_WORK"),
]

# A shell starts a background job deaf to Ctrl+C, which the tests' own children would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    for name in USER_FOLDERS:
        monkeypatch.setenv(name, str(tmp_path / ".home"))
    monkeypatch.setenv("CLOZECRAFT_CONFIG", str(tmp_path / "config.toml"))
    # Child processes run this checkout, whichever is installed.
    tests = Path(__file__).parent
    monkeypatch.setenv("PYTHONPATH", f"{tests / 'plugin'}{os.pathsep}{tests.parent}")
    for name in ("CLOZECRAFT_RESEARCH_DATA", "CLOZECRAFT_LLM_KEY", "NO_COLOR", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def control(tmp_path, monkeypatch):
    """The folder whose files steer the fake backends."""
    folder = tmp_path / ".control"
    folder.mkdir()
    monkeypatch.setenv("FAKE_CONTROL", str(folder))
    return folder


@pytest.fixture
def hub():
    """A model hub on this computer, with no proxy in the way."""
    server = MockHub()
    server.start()
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            patch.delenv(name)
        yield server
    server.stop()


@pytest.fixture
def llm():
    """A language model's server on this computer."""
    with MockLlm() as server:
        yield server


@pytest.fixture
def cli(monkeypatch, capsys):
    """Runs `clozecraft` in this process, so that real models load once for all the tests."""
    from helpers import Result

    from clozecraft.cli.main import main

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["clozecraft", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return Result(stopped.value.code or 0, *capsys.readouterr())

    return run
