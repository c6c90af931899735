"""Any other files that a lesson adds to the site."""

from pathlib import PureWindowsPath

from featurelift.site.cache import Files
from featurelift.site.steps.execution import Call
from featurelift.site.steps.step import FILES


def carry_out(call: Call) -> Files:
    declaration, files = call.run()
    if not isinstance(files, dict) or not all(isinstance(c, bytes) for c in files.values()):
        raise declaration.error("must return a dict of bytes by their address in the site.")
    for address in map(str, files):
        path = PureWindowsPath(address)  # the strictest reading: either slash, and drives
        if path.anchor or path.as_posix() != address or "/." in f"/{address}":
            raise declaration.error(f"gave '{address}', which is no plain address in the site.")
    return {f"{FILES}{address}": content for address, content in files.items()}
