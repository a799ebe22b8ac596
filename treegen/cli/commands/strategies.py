"""`strategies`."""

from typing import Any

from rich.padding import Padding
from rich.text import Text

from treegen.cli import options
from treegen.cli.terminal import setting_text, show, show_json, table
from treegen.strategies import DEFAULT_STRATEGIES, STRATEGIES, Strategy, strategy_named


def strategies(as_json: options.Json = False) -> None:
    """List the strategies, with their settings and defaults."""
    if as_json:
        show_json({"strategies": [_described(each) for each in map(strategy_named, STRATEGIES)]})
        return
    for strategy in map(strategy_named, STRATEGIES):
        remark = "  (built by default)" if strategy.name in DEFAULT_STRATEGIES else ""
        show(Text.assemble((strategy.name, "bold"), (remark, "dim")), Padding.indent(strategy.summary, 2))
        rows = [
            (Text(setting_text(each.name, each.default), "cyan"), each.help) for each in strategy.settings
        ]
        show(*([Padding.indent(table(("", ""), rows), 4)] if rows else []), "")
    show("Change a setting with: treegen build -s STRATEGY --set KEY=VALUE")


def _described(strategy: Strategy) -> dict[str, Any]:
    default = strategy.name in DEFAULT_STRATEGIES
    settings = [{"name": each.name, "default": each.default, "help": each.help} for each in strategy.settings]
    return {"name": strategy.name, "summary": strategy.summary, "default": default, "settings": settings}
