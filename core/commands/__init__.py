"""The subcommands and `--help`, on typer. A plain compile never imports this package."""
