"""Ways in for people and scripts. Importing this package must not import Flask."""
