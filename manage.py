#!/usr/bin/env python
"""The `mathpro` command, for a checkout."""

from mathpro.cli import main

if __name__ == "__main__":
    main()
