rulerun: 1
extends: definitions/kuhn.yaml
replace:
  win: {highest: 1}
