"""Playing a file or a log through the engine, under its own readings or others."""
