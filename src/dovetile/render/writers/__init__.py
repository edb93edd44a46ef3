"""Pictures and answers as SVG, PNG, CSV and text for a terminal."""
