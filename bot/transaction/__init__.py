"""One command's hold on a table, and what it comes to."""
