"""How a model is judged: splits, metrics, intervals, paired comparisons and CatBoost."""
