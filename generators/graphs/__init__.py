"""Random graphs: their wiring, their drawing and their numbers."""
