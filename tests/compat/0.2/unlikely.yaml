rulerun: 1
extends: definitions/kuhn.yaml
claims:
  seat 0 always wins: {share: seat(0) in winners, between: 95..100}
