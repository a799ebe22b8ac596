"""The page as a static site. `scripts/` answers the API's routes in the browser."""

from collections.abc import Iterable
from pathlib import Path

from treegen import Store, open_store
from treegen.game.arguments import checked
from treegen.game.resources import PREBUILT_STORE
from treegen.game.rules import MODES
from treegen_server.site.contents import site_files
from treegen_server.site.folder import replace_site


@checked
def write_site(
    folder: str | Path, store: str | Path | None = None, *, trees: str | Iterable[str] = ()
) -> list[str]:
    """Write the page for any static host, and return the names of the trees in it.

    `store` is found as by `open_store`. Without `trees`, the site has your own trees and those that the page
    starts on. An earlier site in `folder` is replaced, or on any failure kept.
    Raises InputError for a folder that holds files but no site, UnknownTreeError, and StoreError.
    """
    opened = open_store(store)
    names = list(dict.fromkeys([trees] if isinstance(trees, str) else trees)) or _default_trees(opened)
    replace_site(Path(folder), site_files(opened, names))
    return names


def _default_trees(store: Store) -> list[str]:
    own = () if store.path.resolve() == PREBUILT_STORE.resolve() else store.own
    starts = [tree.name for mode in MODES for tree in store.suited_to(mode)[:1]]
    return list(dict.fromkeys([*own, *starts]))
