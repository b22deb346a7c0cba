// @ts-check
// Starts `rulerun lsp` for YAML files, and again whenever the path to it is changed.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

async function stop() {
  if (client?.isRunning()) await client.stop();
}

async function start() {
  await stop();
  const command = vscode.workspace.getConfiguration("rulerun").get("path", "rulerun");
  const documentSelector = [
    { scheme: "file", language: "yaml" },
    { scheme: "untitled", language: "yaml" },
    { scheme: "file", pattern: "**/*.{csv,tsv}" },
  ];
  client = new LanguageClient("rulerun", "rulerun", { command, args: ["lsp"] }, { documentSelector });
  await client.start().catch(() => {
    vscode.window.showErrorMessage(`"${command} lsp" did not start. Set rulerun.path to where rulerun is installed.`);
  });
}

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  const restart = vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("rulerun") && start());
  context.subscriptions.push(restart);
  return start();
}

module.exports = { activate, deactivate: stop };
