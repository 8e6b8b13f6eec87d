"""`c89 agents eval`: scores a model in each role, on the cases in `cases/`."""
