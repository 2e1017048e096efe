"""`--int8`: rewrite a graph by a plan. Whoever makes the plan may run the model; nothing here does."""
