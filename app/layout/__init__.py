"""Drawing a graph that someone typed. Points are complex numbers."""
