"""The explorer: any search on any small problem, step by step."""
