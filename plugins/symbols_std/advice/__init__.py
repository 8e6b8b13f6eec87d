"""The warnings of `-Wall`, one kind a file. They start in `review`, once the walk is over."""
