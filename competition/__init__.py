"""What is given (data, rules, brackets and odds) and the maths that both sides need."""
