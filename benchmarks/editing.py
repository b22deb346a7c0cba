"""How long `rulerun lsp` takes to answer a keystroke, over its protocol.

Each keystroke changes one condition of Napoleon, which is sound after every other one. The larger
file repeats the game's prose, rules, phases and tests, to ten times the size.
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
COPIES = 12
"""Of each part that can be repeated. That makes the file ten times as long."""
PAUSE = 0.2
"""Between one answer and the next keystroke, in seconds."""
CONDITION = "when: may_bid(number)"


def tenfold(text: str) -> str:
    def section(name: str) -> str:
        found = re.search(rf"(?ms)^{name}:\n(.*?)(?=^\S|\Z)", text)
        assert found
        return found[1]

    names = set(re.findall(r"(?m)^  (\w+)", section("rules") + section("phases")))
    # These two are also the names of a move and of a variable.
    used = re.compile(rf"\b({'|'.join(names - {'napoleon', 'tricks'})})\b")
    grown = text
    for name in ("about", "rulings", "rules", "phases", "invariants", "claims", "scenarios"):
        copies = [part := section(name)]
        for copy in range(1, COPIES):
            if name in ("rules", "phases"):
                own = used.sub(rf"\1_{copy}", part)
                copies.append(re.sub(r"(?m)^  (tricks|napoleon):", rf"  \1_{copy}:", own))
            else:
                copies.append(re.sub(r"(?m)^  (- \([^)]*|\w[^:]*)", rf"  \1 {copy}", part))
        grown = grown.replace(part, "".join(copies), 1)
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
            time.sleep(PAUSE)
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
    print("| File | Characters | Findings, sound | Findings, with a mistake | Completion |")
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
            print(f"| {name} | {len(each):,} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
