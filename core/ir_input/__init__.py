"""IR text as a source file. Nothing that `reading` lets through may trouble a pass."""
