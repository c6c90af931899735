"""What the site and the report both need to write pages: words, Jinja, plots, Quarto."""
