"""The protocol's requests, each handed to the part that answers it."""

import gc
import logging
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from rulerun.editor import highlighting
from rulerun.editor.analysis import Mention
from rulerun.editor.checking import Checking
from rulerun.editor.completion import completions
from rulerun.editor.descriptions import hover_text
from rulerun.editor.documents import Document, Documents
from rulerun.editor.findings import quick_fixes
from rulerun.editor.keys import cursor_in, keys_at
from rulerun.editor.outline import outline
from rulerun.editor.symbols import NotRenamed, Symbol, check_renamable

_WATCHED = "**/*.{yaml,yml,csv,tsv}"

AtPosition = (
    types.HoverParams
    | types.DefinitionParams
    | types.ReferenceParams
    | types.PrepareRenameParams
    | types.RenameParams
)


class Server(LanguageServer):
    def __init__(self) -> None:
        # pygls applies a partial change by `str.splitlines`, whose lines are not the protocol's.
        super().__init__("rulerun", version("rulerun"), types.TextDocumentSyncKind.Full)
        self.documents = Documents(
            lambda text: self.workspace.position_codec.client_num_units(text)
        )
        self.checking = Checking(self.documents, self._publish)

    def _publish(self, uri: str, diagnostics: list[types.Diagnostic]) -> None:
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics))

    def mention_at(self, params: AtPosition) -> tuple[Document, Mention] | None:
        if document := self.documents.ours_at(params.text_document.uri):
            analysis = self.checking.understood(document.path)
            if mention := analysis.mention_at(document.path, document.offset(params.position)):
                return document, mention
        return None

    def symbol_at(self, params: AtPosition) -> Symbol | None:
        """It is looked for in the workspace's folders, or else in the file's own."""
        if not (found := self.mention_at(params)):
            return None
        document, mention = found
        uris = [*self.workspace.folders, self.workspace.root_uri]
        folders = [self.documents.path_of(uri) for uri in uris if uri]
        folders = [each for each in folders if document.path.is_relative_to(each)]
        texts = self.documents.texts
        return Symbol(mention, document.path, texts, folders or [document.path.parent])


def _initialized(ls: Server, _: types.InitializedParams) -> None:
    workspace = ls.client_capabilities.workspace
    watching = workspace and workspace.did_change_watched_files
    if watching and watching.dynamic_registration:
        files = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher(_WATCHED)])
        wish = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, files)
        ls.client_register_capability(types.RegistrationParams([wish]))


def _edited(
    ls: Server, params: types.DidOpenTextDocumentParams | types.DidChangeTextDocumentParams
) -> None:
    uri = params.text_document.uri
    ls.checking.changed(ls.documents.update(uri, ls.workspace.get_text_document(uri).source))


def _closed(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    ls.checking.changed(ls.documents.close(params.text_document.uri))


def _saved_elsewhere(ls: Server, params: types.DidChangeWatchedFilesParams) -> None:
    for path in {ls.documents.path_of(each.uri) for each in params.changes}:
        if path not in ls.documents.open:
            ls.checking.changed(path)


def _completion(ls: Server, params: types.CompletionParams) -> list[types.CompletionItem] | None:
    if not (document := ls.documents.ours_at(params.text_document.uri)):
        return None
    offset = document.offset(params.position)
    start, offers = completions(document.source, offset, ls.documents.texts)
    replaced = document.range(start, offset)
    return [
        types.CompletionItem(
            each.label,
            kind=each.icon,
            detail=each.detail or None,
            documentation=each.documentation or None,
            sort_text=f"{each.rank} {each.label}",
            text_edit=types.TextEdit(replaced, each.label + each.suffix),
        )
        for each in sorted(offers, key=lambda each: (each.rank, each.label))
    ]


def _hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    text, where = "", None
    if found := ls.mention_at(params):
        document, mention = found
        text = hover_text(mention, ls.checking.understood(document.path))
        where = document.range(mention.span.start, mention.span.end)
    elif own := ls.documents.ours_at(params.text_document.uri):
        cursor = cursor_in(own.source, own.offset(params.position))
        text = keys_at(cursor.route).get(cursor.text, "") if cursor and cursor.is_key else ""
    # An author's words are not Markdown.
    contents = types.MarkupContent(types.MarkupKind.PlainText, text)
    return types.Hover(contents, where) if text else None


def _definition(ls: Server, params: types.DefinitionParams) -> list[types.Location] | None:
    if found := ls.mention_at(params):
        declared_at = found[1].declared_at
        is_written = declared_at and declared_at.end > declared_at.start
        return ls.documents.locations([declared_at]) if declared_at and is_written else None
    if not (document := ls.documents.ours_at(params.text_document.uri)):
        return None
    cursor = cursor_in(document.source, document.offset(params.position))
    if cursor is None or cursor.is_key or cursor.route[:1] not in (["extends"], ["use"], ["cards"]):
        return None
    files = ls.checking.understood(document.path).files - {document.path}
    named = [path for path in files if path.stem == Path(cursor.text).stem and path.is_file()]
    top = types.Range(types.Position(0, 0), types.Position(0, 0))
    return [types.Location(path.as_uri(), top) for path in sorted(named)]


def _references(ls: Server, params: types.ReferenceParams) -> list[types.Location] | None:
    if not (symbol := ls.symbol_at(params)):
        return None
    left_out = set() if params.context.include_declaration else symbol.declarations
    return ls.documents.locations(
        [symbol.spans[at] for at in sorted(symbol.spans.keys() - left_out)]
    )


def _refusal(error: NotRenamed) -> JsonRpcException:
    return JsonRpcException(f"Not renamed: {error}.", types.LSPErrorCodes.RequestFailed.value)


def _prepare_rename(ls: Server, params: types.PrepareRenameParams) -> types.Range | None:
    if not (found := ls.mention_at(params)):
        return None
    document, mention = found
    try:
        check_renamable(mention)
    except NotRenamed as error:
        raise _refusal(error) from None
    return document.range(mention.span.start, mention.span.end)


def _rename(ls: Server, params: types.RenameParams) -> types.WorkspaceEdit | None:
    if not (symbol := ls.symbol_at(params)):
        return None
    try:
        spans = symbol.renamed(new := params.new_name.strip())
    except NotRenamed as error:
        raise _refusal(error) from None
    changes: dict[str, list[types.TextEdit]] = {}
    for each in ls.documents.locations(spans):
        changes.setdefault(each.uri, []).append(types.TextEdit(each.range, new))
    return types.WorkspaceEdit(changes)


def _code_actions(ls: Server, params: types.CodeActionParams) -> list[types.CodeAction] | None:
    if not (document := ls.documents.ours_at(params.text_document.uri)):
        return None
    return list(quick_fixes(ls.checking.checked(document.path), document, params.range))


def _outline(ls: Server, params: types.DocumentSymbolParams) -> list[types.DocumentSymbol] | None:
    document = ls.documents.ours_at(params.text_document.uri)
    return outline(document) if document else None


def _tokens(ls: Server, params: types.SemanticTokensParams) -> types.SemanticTokens | None:
    if not (document := ls.documents.ours_at(params.text_document.uri)):
        return None
    analysis = ls.checking.understood(document.path)
    return types.SemanticTokens(highlighting.tokens(analysis, document))


def _is_a_fault(record: logging.LogRecord) -> bool:
    """pygls logs a refusal with its traceback, like any other exception."""
    return not (record.exc_info and isinstance(record.exc_info[1], JsonRpcException))


def serve_editor() -> None:
    """On standard input and output, until the editor says to stop."""
    logging.basicConfig(level=logging.ERROR)
    logging.root.handlers[0].addFilter(_is_a_fault)
    server = _new_server()
    # Garbage is collected once findings are out, and seldom while somebody waits for them.
    gc.freeze()
    gc.set_threshold(2_000_000)
    server.start_io()


def _new_server() -> Server:
    server, fixes = Server(), types.CodeActionOptions([types.CodeActionKind.QuickFix])
    server.feature(types.INITIALIZED)(_initialized)
    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(_edited)
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(_edited)
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(_closed)
    server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)(_saved_elsewhere)
    server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(["."]))(_completion)
    server.feature(types.TEXT_DOCUMENT_HOVER)(_hover)
    server.feature(types.TEXT_DOCUMENT_DEFINITION)(_definition)
    server.feature(types.TEXT_DOCUMENT_REFERENCES)(_references)
    server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)(_prepare_rename)
    server.feature(types.TEXT_DOCUMENT_RENAME)(_rename)
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, fixes)(_code_actions)
    server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)(_outline)
    server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, highlighting.LEGEND)(_tokens)
    return server
