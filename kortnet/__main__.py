import sys

from kortnet.cli import main

sys.exit(main())
