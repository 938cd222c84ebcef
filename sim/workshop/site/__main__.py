from pathlib import Path

from cribboard_sim import sources
from workshop.site.files import size_mb, write

folder = Path(sources.ROOT, "site")
write(folder)
print(f"Wrote {folder}, {size_mb(folder):.1f} MB. docs/page.md says how to publish it.")
