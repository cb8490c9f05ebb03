"""Says in words why the pinned packages would not install. Any Python 3 can run this."""

import platform
import sys

if not (3, 11) <= sys.version_info[:2] <= (3, 13):
    sys.exit(
        "humansearch needs Python 3.11, 3.12 or 3.13, and this is "
        + platform.python_version()
        + ". Name one of those, as in: make PYTHON=python3.13"
    )
if (platform.system(), platform.machine()) == ("Darwin", "x86_64"):
    sys.exit(
        "JAX has no build for Intel Macs. On Apple silicon, use a Python built for arm64. "
        "On an Intel Mac, use a Linux container or another computer."
    )
