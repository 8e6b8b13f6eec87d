"""One checker per role, written apart from the role's implementations.

Each is a module or package named after its role, with:

- `check(request, answer)`, which raises `Breach` at the first fault;
- `RULES`, each rule's name and what it proves;
- `LIMITS`, what the checker cannot prove.
"""
