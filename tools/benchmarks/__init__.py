"""Speed, measured beside a peer in the same run. docs/speed.md has the method and the figures."""
