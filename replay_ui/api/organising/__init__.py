"""The routes that set a tournament up and run its rounds."""
