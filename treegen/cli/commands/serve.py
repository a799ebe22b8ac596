"""`serve`."""

from typing import Annotated

import typer

from treegen.cli import options
from treegen.cli.terminal import note


def serve(
    host: Annotated[
        str,
        typer.Option(
            metavar="ADDRESS", help="The address to listen on. The default serves this machine only."
        ),
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="N", help="The port; 0 takes any free one.")] = 8000,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ORIGIN", help="Let pages at this origin, such as https://example.org, call the API."
        ),
    ] = None,
    store: options.SourceStore = None,
) -> None:
    """Serve the web page and the HTTP API."""
    import treegen_server

    options.chosen_store(store)
    treegen_server.serve(
        store,
        host,
        port,
        lambda url: note(f"Serving {url} until Ctrl-C."),
        allow_origin=allow_origin or (),
    )
