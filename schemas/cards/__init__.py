"""Card files, the fixed form, and the readers of printed text."""
