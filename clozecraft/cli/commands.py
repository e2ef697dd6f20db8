"""The commands, and where in this package each one is."""

PLACES = {
    "edit": "edit:edit",
    "generate": "generate:generate",
    "suggest": "suggest:suggest",
    "check": "check:check",
    "export": "export:export",
    "analyze": "analyze:analyze",
    "import": "bank:import_bank",
    "search": "picking:search",
    "pick": "picking:pick",
    "join": "picking:join",
    "train": "train:train",
    "config": "config:config",
    "models": "models:app",
}
"""In the order of the help."""
