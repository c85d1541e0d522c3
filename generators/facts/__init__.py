"""What the questions in words draw on: claims, terms and proofs, each with its reason."""
