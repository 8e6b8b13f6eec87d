"""Work on other machines, through Celery and Redis. It is loaded only if a broker is used.

A client queues a ticket, and one worker claims it and holds a lease while it works. All that comes
back goes to the client's mailbox. If a lease runs out, the client queues a new ticket.

| module | job |
|---|---|
| `address`, `broker` | the URL; the connection, the keys and Celery's settings |
| `messages`, `roster` | the JSON that is sent; who serves what, and on which queue |
| `client/` | sends a role's requests or a campaign's trials, and sees that they are done |
| `worker/` | `c89 worker` |
| `store/` | the agents' ledger and cache, shared in Redis |
"""

from importlib.util import find_spec

from c89.core.errors import UsageError

if not all(map(find_spec, ("celery", "redis"))):
    raise UsageError(
        "a broker needs c89's extra 'cluster': in its checkout, pip install '.[cluster]'"
    )
