"""The whole server in its own process, under the capabilities that pytest-lsp has recorded from real editors."""

import asyncio
import sys

import pytest
import pytest_lsp
from lsprotocol import types

COMMAND = [sys.executable, "-c", "from lexling_server.cli.main import main; main()", "serve"]


@pytest_lsp.fixture(config=pytest_lsp.ClientServerConfig(COMMAND), params=["visual-studio-code", "neovim", "emacs"])
async def client(lsp_client: pytest_lsp.LanguageClient, request):
    for method in types.CLIENT_REGISTER_CAPABILITY, types.WORKSPACE_CODE_LENS_REFRESH:
        lsp_client.feature(method)(lambda _: None)
    await lsp_client.initialize_session(types.InitializeParams(pytest_lsp.client_capabilities(request.param)))
    yield
    await lsp_client.shutdown_session()


@pytest.mark.filterwarnings("error::pytest_lsp.LspSpecificationWarning")
async def test_a_misspelling_is_shown_and_has_a_fix(client):
    uri = "untitled:1"
    item = types.TextDocumentItem(uri, "markdown", 1, "We recieve the mail.")
    client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    await asyncio.wait_for(client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS), 60)
    [found] = client.diagnostics[uri]
    params = types.CodeActionParams(types.TextDocumentIdentifier(uri), found.range, types.CodeActionContext([found]))
    assert (await client.text_document_code_action_async(params))[0].title == 'Change "recieve" to "receive"'
    assert not client.messages
