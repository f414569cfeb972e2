"""`python -m sitewalk`."""

import sys

from sitewalk.cli.main import main

sys.exit(main())
