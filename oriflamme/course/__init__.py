"""What the lessons are made of: the outline, tasks, questions, puzzles and the learner's progress. No HTML."""
