- id: rulerun-check
  name: rulerun check
  description: Finds mistakes in changed card game definitions, and in their variants.
  entry: rulerun check --changed
  language: python
  files: (^|/)(games|gamedefs)/.*\.(ya?ml|[ct]sv)$
  require_serial: true

- id: rulerun-test
  name: rulerun test
  description: Checks changed card game definitions and their variants, runs their scenarios and claims, and plays them at random.
  entry: rulerun test --changed
  language: python
  files: (^|/)(games|gamedefs)/.*\.(ya?ml|[ct]sv)$
  require_serial: true
