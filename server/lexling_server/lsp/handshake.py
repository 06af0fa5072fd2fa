"""What the editor and the server tell each other at the start."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import attrs
from lsprotocol import types
from pygls.capabilities import ServerCapabilitiesBuilder

from lexling import __version__
from lexling_server.lsp.protocol import Protocol


@attrs.define
class Greeting:
    """The parameters of `initialize`. Capabilities stay JSON: a flaw in one that is not used must not matter."""

    capabilities: Any
    process_id: int | None = None
    root_path: str | None = None
    root_uri: str | None = None
    workspace_folders: Sequence[types.WorkspaceFolder] | None = None
    initialization_options: Any = None

    def folder_uris(self) -> list[str]:
        """From the newest of the three ways to name them."""
        if self.workspace_folders:
            return [folder.uri for folder in self.workspace_folders]
        if self.root_uri:
            return [self.root_uri]
        return [Path(self.root_path).as_uri()] if self.root_path and Path(self.root_path).is_absolute() else []


def welcome(protocol: Protocol, encoding: str) -> types.InitializeResult:
    """The server's capabilities follow from the handlers that are registered."""
    capabilities = ServerCapabilitiesBuilder(
        types.ClientCapabilities(),
        set(protocol.fm.features),
        protocol.fm.feature_options,
        list(protocol.fm.commands),
        types.TextDocumentSyncKind.Incremental,
        position_encoding=encoding,
    ).build()  # type: ignore[no-untyped-call]
    for name in protocol.unadvertised:
        setattr(capabilities, name, None)
    return types.InitializeResult(capabilities, types.ServerInfo("lexling", __version__))
