"""Where word vectors come from, and the tables that stand in for them during training."""
