"""The host, the driver and the commands. Only `kit` is public."""
