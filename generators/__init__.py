"""Random questions: graphs with their geometry, heuristics, and one file per kind."""
