"""Talks to `rulerun lsp` as an editor does. In a text, `|` is the cursor."""

import asyncio
import re
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path

PATIENCE = 60
_LINE_END = re.compile(r"\r\n|\n")


def units(text):
    return len(text.encode("utf-16-le")) // 2


def position(text, offset):
    *above, line = _LINE_END.split(text[:offset])
    return types.Position(len(above), units(line))


def offset(text, place):
    start = [0, *(found.end() for found in _LINE_END.finditer(text))][place.line]
    return start + len(text[start:].encode("utf-16-le")[: 2 * place.character].decode("utf-16-le"))


class Editor:
    def __init__(self, client, folder):
        self.client, self.folder, self.texts, self._version = client, folder, {}, 0

    def uri(self, name):
        return (self.folder / name).as_uri()

    def text_of(self, uri):
        return self.texts.get(uri) or Path(to_fs_path(uri)).read_bytes().decode("utf-8-sig")

    def covered(self, uri, where):
        text = self.text_of(uri)
        return text[offset(text, where.start) : offset(text, where.end)]

    def save(self, name, text):
        (self.folder / name).write_bytes(text.encode())

    def type(self, name, text):
        """Opens or changes it, and saves nothing. Gives what a request at the cursor needs."""
        uri, cursor, text = self.uri(name), text.find("|"), text.replace("|", "", 1)
        self._version += 1
        self.client.diagnostics.pop(uri, None)
        if uri in self.texts:
            edited = types.VersionedTextDocumentIdentifier(self._version, uri)
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(
                types.DidChangeTextDocumentParams(edited, [change])
            )
        else:
            item = types.TextDocumentItem(uri, "yaml", self._version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[uri] = text
        document = types.TextDocumentIdentifier(uri)
        return {"text_document": document, "position": position(text, max(cursor, 0))}

    def close(self, uri):
        del self.texts[uri]
        closing = types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri))
        self.client.text_document_did_close(closing)

    async def findings(self, name, until=lambda _: True):
        async with asyncio.timeout(PATIENCE):
            while (found := self.client.diagnostics.get(self.uri(name))) is None or not until(
                found
            ):
                await asyncio.sleep(0.005)
        return list(found)

    def edited(self, edit):
        """Each file's text after a workspace edit, by its name."""
        texts = {}
        for uri, edits in edit.changes.items():
            text = old = self.text_of(uri)
            for each in sorted(edits, key=lambda each: each.range.start, reverse=True):
                start, end = offset(old, each.range.start), offset(old, each.range.end)
                text = text[:start] + each.new_text + text[end:]
            texts[Path(to_fs_path(uri)).name] = text
        return texts

    async def completions(self, name, text):
        asked = types.CompletionParams(**self.type(name, text))
        return {
            each.label: each
            for each in await self.client.text_document_completion_async(asked) or ()
        }
