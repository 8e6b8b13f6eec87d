"""The tests that go with the starters. `PLUGIN` is given the new name as they are copied."""
