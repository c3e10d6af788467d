"""Events and results as pandas DataFrames, and those as plotly figures."""
