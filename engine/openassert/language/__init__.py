"""Policy books: YAML with source positions, the parser, the type checker and the graph."""
