"""Keeps the model libraries from reporting to their makers and from fetching code.

They read these settings as they are imported, and every process that uses one imports this first.
"""

import os
import sys

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # transformers and hf-xet obey it too
# Windows allows few users to make links, and the cache works without them.
os.environ.setdefault("HF_HUB_DISABLE_SYMLINKS_WARNING", "1")
# transformers and bitsandbytes would download compiled code through the package `kernels`, and run
# it. bitsandbytes has no setting against that, but does without a package that cannot be imported.
os.environ["USE_HUB_KERNELS"] = "NO"
sys.modules.setdefault("kernels", None)  # type: ignore[arg-type]
