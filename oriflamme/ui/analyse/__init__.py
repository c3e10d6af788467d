"""The analyst's screens: reviews, experiments and charts that follow a board."""
