"""The side that has work to give.

The `dispatcher` queues tickets and watches their leases. On it, `remote` plugins send requests down
`lines`, and a `crew` sends trials in `parcels` and keeps what is finished in a `campaign`.
"""
