"""Taking a quiz: issuing it, saving drafts, marking, and reading the results."""
