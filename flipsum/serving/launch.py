"""`python -m flipsum.serving.launch MODULE …` runs a module that may not import from the folder."""

import runpy
import sys

from flipsum.config.import_path import ignore_current_folder

# Outside the block below, as a worker that is spawned rather than forked imports this again.
ignore_current_folder()

if __name__ == "__main__":
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__")
