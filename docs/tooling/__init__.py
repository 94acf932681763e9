"""What the site's code blocks call, and what prepares its files. No page's text lives here."""

from pathlib import Path

DOCS = Path(__file__).resolve().parents[1]
ROOT = DOCS.parent
