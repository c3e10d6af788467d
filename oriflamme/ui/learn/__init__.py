"""The learner's screens: tasks, questions, the reference, puzzles and games against bots."""
