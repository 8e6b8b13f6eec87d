"""`python -m c89`."""

import sys

if __name__ == "__main__":
    # `-m` puts the working directory first on the path, and nothing must be loaded from there.
    if not sys.flags.safe_path:
        del sys.path[0]

    from c89.core.driver.console import main

    sys.exit(main())
