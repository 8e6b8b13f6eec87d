"""The host's side of the `verify` role: finding cases, and building and running them confined."""
