"""The agents: the one that writes the plugin, its sub-agents, and the one that summarises.

A `dialogue` is pydantic-ai's loop, with its `history` made from a journal, kept within the context
by a `summary`, and paid for through the `meter`. `helpers` are dialogues in the background.
"""
