"""`c89 bench`: builds programs in several ways, and compares the results.

`sides` and `workloads` read the command line into a `plan`, and `campaign` carries it out. c89's
own builds are made and timed in a child process, the `worker`, and a program's `behaviour` must be
the same on every side. `comparison` judges the samples, with `estimates`, and `tables` lays out
what `text_report` and `html_report` show.
"""

from pathlib import Path

SHIPPED = Path(__file__).with_name("programs")
