"""The local page. Nothing here is public; see ``docs/page.md``."""
