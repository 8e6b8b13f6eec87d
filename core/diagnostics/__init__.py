"""Turns findings into messages, and messages into text or JSON. A clean compile imports none of it.

`composing` orders the findings and adds their notes, with what `locating` finds out about each
place. `display` picks the form: `text_form` or `json_form`.
"""
