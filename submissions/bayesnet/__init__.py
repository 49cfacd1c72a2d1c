"""BayesianBracket's game model."""
