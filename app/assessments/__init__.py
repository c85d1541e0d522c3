"""A course's exams and quizzes: setting them, and sitting them."""
