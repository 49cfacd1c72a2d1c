"""Where games come from: Kaggle's downloads, a plain table, or the synthetic league."""
