/* verify: role=normalize flags="-std=c89 -pedantic-errors" refuse=1 */
