"""From cells of text to numbers, dates and levels. Nothing ambiguous is guessed."""
