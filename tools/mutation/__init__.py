"""Breaking the engine on purpose, to see how much the tests notice."""
