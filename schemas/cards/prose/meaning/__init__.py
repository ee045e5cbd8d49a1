"""What parsed words come to: what pronouns point to, who does what, and how far each word reaches."""
