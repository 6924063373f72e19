"""The results as JSON, CSV, DOT, SVG and TikZ."""
