"""treegen's HTTP API and web page, served or as a static site."""

from treegen_server.app import create_app
from treegen_server.runner import serve
from treegen_server.site import write_site

__all__ = ["create_app", "serve", "write_site"]
