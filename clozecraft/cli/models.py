"""`clozecraft models`: what is installed, and downloading what is missing."""

from rich.console import Console
from rich.table import Table
from rich.text import Text
from typer import Context

from backends import registry
from backends.errors import BackendError
from backends.interface import ModelChoice
from backends.library import trained_models
from backends.options import option_defaults
from clozecraft.authoring.engine import Engine
from clozecraft.console import flags
from clozecraft.console.terminal import model_progress, new_app, say
from clozecraft.settings import Settings
from clozecraft.text import printable

app = new_app("List the backends, and whether their models are on this computer.")


@app.callback(invoke_without_command=True)
def list_backends(context: Context, research_data: flags.ResearchData = None) -> None:
    if context.invoked_subcommand:
        return
    table = Table(
        "Backend", "Role", "About", "Training data", "State", box=None, header_style="bold"
    )
    table.columns[2].overflow = "fold"  # an option's value may be longer than the column is wide
    for name in registry.names():
        try:
            cells = _describe(name, ModelChoice(research_data=research_data))
        except Exception as error:
            # Whatever a plug-in does wrong, the others are still listed.
            reason = error if isinstance(error, BackendError) else repr(error)
            cells = ["", str(reason), "", "unavailable"]
        label = f"{name} (default)" if name == Settings.backend else name
        table.add_row(*map(Text, [label, *cells]))
    Console().print(table)
    if trained := trained_models():
        table = Table("Your models (--model)", "Backend", "Training data", box=None)
        table.columns[0].overflow = "fold"
        for folder, manifest in trained.items():
            cells = [printable(str(folder)), manifest.recipe, _terms(manifest.research_data)]
            table.add_row(*map(Text, cells))
        Console().print("", table)


@app.command()
@flags.with_settings
def download(settings: Settings) -> None:
    """Download the models now, to work offline later."""
    with model_progress() as report:
        engine = Engine(settings, report)
        engine.download()
        engine.load()  # which prepares them for this computer
    say(f"Ready to work offline: {', '.join(engine.hub_models()) or 'nothing to download'}.")


def _terms(research_data: bool) -> str:
    return "non-commercial" if research_data else "open"


def _describe(name: str, choice: ModelChoice) -> list[str]:
    from backends.hub import local_folder

    backend = registry.backend_class(name)(choice, lambda progress: None)
    missing = [model for model in backend.hub_models() if not local_folder(model)]
    options = ", ".join(f"{key}={one}" for key, one in option_defaults(backend.Options).items())
    needed = "a server" if backend.address() else backend.missing_package()
    state = f"will download {', '.join(missing)}" if missing else "ready"
    return [
        ", ".join(title for role, title in registry.ROLES.items() if isinstance(backend, role)),
        backend.summary + (f". Options: {options}" if options else ""),
        _terms(backend.uses_research_data()),
        f"needs {needed}" if needed else state,
    ]
