"""An example feature: get the best score that you can in three moves."""
