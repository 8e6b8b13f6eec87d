"""`c89 fuzz`: Csmith's random programs, judged against the reference compiler."""
