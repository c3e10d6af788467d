"""The lessons' tasks and the questions that check a learner, without their widgets."""
