"""One module for each topic. Its `draft` draws numbers, and writes the questions about them."""
