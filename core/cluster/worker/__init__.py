"""`c89 worker`.

The `service` is a Celery worker, which says what it has on `offer`. Each of its processes is a
`slot`, which claims a ticket and forks for it: `playing` answers requests, with `hosting` for
the plugin's host, and `trying` runs a trial.
"""
