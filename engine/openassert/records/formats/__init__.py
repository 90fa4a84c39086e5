"""Each kind of input to a grid of text, a typed scan or cells of JSON."""
