import sys

from cribboard_sim import sources
from cribboard_sim.errors import InputError
from workshop.site.files import size_mb, write

folder = sources.ROOT / "site"
try:
    write(folder)
except InputError as error:
    sys.exit(str(error))
print(f"Wrote {folder}, of which a visitor downloads {size_mb(folder):.1f} MB.")
print("docs/page.md says how to publish it.")
