"""Results as terminal text, JSON, charts, HTML and SVG. Nothing here computes a result."""
