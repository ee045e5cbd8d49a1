"""The reader of printed text, from edition 2: Spanish as designers write it, into a script or nothing."""
