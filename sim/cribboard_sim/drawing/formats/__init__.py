"""One drawing, written as SVG, DXF or PDF. Each module loads its own library."""
