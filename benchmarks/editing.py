"""How long `rulerun lsp` takes to answer a keystroke, over its protocol.

Each keystroke changes one condition of Napoleon, which is sound after every other one. The larger
file has ten times the text: nine more copies of the game's rules, phases and scenarios.
"""

import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

from rulerun.syntax.sources import shipped_games

KEYSTROKES = 20
CONDITION = "when: may_bid(number)"


def tenfold(text: str) -> str:
    def section(name: str) -> str:
        found = re.search(rf"(?ms)^{name}:\n(.*?)(?=^\S|\Z)", text)
        assert found
        return found[1]

    rules, phases, scenarios = section("rules"), section("phases"), section("scenarios")
    names = "|".join([*re.findall(r"(?m)^  (\w+)", rules), *re.findall(r"(?m)^  (\w+)", phases)])
    names = names.replace("|napoleon", "").replace("|tricks", "")
    grown, copy = text, 0
    while len(grown) < 10 * len(text):
        copy += 1

        def renamed(part: str, copy: int = copy) -> str:
            part = re.sub(rf"\b({names})\b", rf"\1_{copy}", part)
            return re.sub(r"(?m)^  (tricks|napoleon):", rf"  \1_{copy}:", part)

        more = re.sub(r"(?m)^  (\w.*):$", rf"  \1 {copy}:", scenarios)
        grown = grown.replace("\nrules:\n", f"\nrules:\n{renamed(rules)}", 1)
        grown = grown.replace("\nwin:\n", f"{renamed(phases)}\nwin:\n", 1)
        grown = grown.replace("\nscenarios:\n", f"\nscenarios:\n{more}", 1)
    return grown


class Client:
    def __init__(self, server: "subprocess.Popen[bytes]") -> None:
        assert server.stdin and server.stdout
        self._in, self._out = server.stdin, server.stdout

    def send(self, method: str, params: object, is_request: bool = False) -> None:
        message = {"jsonrpc": "2.0", "method": method, "params": params}
        body = json.dumps(message | ({"id": method} if is_request else {})).encode()
        self._in.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._in.flush()

    def until(self, method: str) -> Any:
        while True:
            headers = b"".join(iter(self._out.readline, b"\r\n"))
            message = json.loads(self._out.read(int(re.findall(rb"Length: (\d+)", headers)[0])))
            if method in (message.get("method"), message.get("id")):
                return message.get("result") or message["params"]


def timed(client: Client, path: Path, text: str) -> dict[str, list[float]]:
    document = {"uri": path.as_uri(), "version": 0}
    client.send(
        "textDocument/didOpen", {"textDocument": document | {"languageId": "", "text": text}}
    )
    client.until("textDocument/publishDiagnostics")
    end = text.index(CONDITION)
    line = text.count("\n", 0, end)
    times: dict[str, list[float]] = {"sound": [], "mistaken": [], "completion": []}
    for key in range(KEYSTROKES):
        for kind, found in times.items():
            typed = CONDITION + (f" and stake > {key}" if kind == "sound" else f" and stak{key}")
            changes = [{"text": text.replace(CONDITION, typed)}]
            began = time.perf_counter()
            client.send(
                "textDocument/didChange", {"textDocument": document, "contentChanges": changes}
            )
            if kind == "completion":
                place = {
                    "line": line,
                    "character": end - text.rindex("\n", 0, end) - 1 + len(typed),
                }
                client.send(
                    "textDocument/completion", {"textDocument": document, "position": place}, True
                )
                assert "stake" in [
                    each["label"] for each in client.until("textDocument/completion")
                ]
                found.append(time.perf_counter() - began)
            findings = client.until("textDocument/publishDiagnostics")["diagnostics"]
            if kind != "completion":
                found.append(time.perf_counter() - began)
            assert any(each["severity"] == 1 for each in findings) == (kind != "sound"), findings
    return times


def main() -> None:
    text = shipped_games()["napoleon"].read_text("utf-8")
    command = [sys.executable, "-m", "rulerun", "lsp"]
    print("| File | Lines | Findings, sound | Findings, with a mistake | Completion |")
    print("|---|---|---|---|---|")
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server,
    ):
        client = Client(server)
        client.send("initialize", {"capabilities": {}, "processId": None, "rootUri": None}, True)
        client.until("initialize")
        for name, each in (("napoleon.yaml", text), ("tenfold.yaml", tenfold(text))):
            times = timed(client, Path(folder, name), each).values()
            cells = (f"{1000 * median(own):,.0f} ({1000 * max(own):,.0f})" for own in times)
            print(f"| {name} | {len(each.splitlines()):,} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
