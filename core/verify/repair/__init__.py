"""`c89 verify --repair`: the answers that are blamed go back to the agents, with the evidence."""
