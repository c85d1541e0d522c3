"""One file per kind of question. Each defines KIND, and the file name is the kind's name."""
