"""`rulerun mutate`: plants small changes in the rules, and sees which the tests miss."""
